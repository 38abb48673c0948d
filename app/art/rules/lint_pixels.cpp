// The rules that look at one frame. A warning is for what the artist cannot see, or plainly did not mean.
// The numbers come from looking at real games' art.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <hitlens/hitlens.hpp>

#include "art/rules/lint_rules.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

constexpr int faint_alpha = 25;  ///< Under a tenth of full alpha.

Rect box_of(const PlacedMask& part) { return part.mask.bounds().moved(part.origin); }
std::string tight_size(Rect box) { return fmt::format("{}x{}", box.w, box.h); }
std::string at_pixel(Rect box) { return fmt::format("({},{})", box.x, box.y); }

/// The parts of a mask, or none for one so speckled that its specks are plainly a texture.
std::vector<PlacedMask> parts_unless_speckled(const Mask& mask, Connectivity connectivity) {
  // A run of solid pixels starts wherever the pixel to the left is empty.
  const std::int64_t run_starts = mask.count() - overlap_area(mask, mask, {1, 0});
  return run_starts > 50'000 ? std::vector<PlacedMask>{} : components(mask, connectivity);
}

/// A frame's connected parts, sorted by what they are.
struct FrameParts {
  std::vector<PlacedMask> seen_specks;
  std::vector<PlacedMask> faint_specks;
  Rect body;
  std::int64_t body_pixels = 0;
};

FrameParts sorted_parts(std::vector<PlacedMask> all, const Mask& visible) {
  FrameParts parts;
  for (PlacedMask& part : all) {
    const std::int64_t size = part.mask.count();
    // What an eraser left may be a smear, so a faint speck can be larger than one that is seen.
    if (size <= std::max<std::int64_t>(4, visible.count() / 20) &&
        !overlaps(visible, part.mask, part.origin)) {
      parts.faint_specks.push_back(std::move(part));
    } else if (size <= 4) {
      parts.seen_specks.push_back(std::move(part));
    } else {
      parts.body = united(parts.body, box_of(part));
      parts.body_pixels += size;
    }
  }
  const auto is_square = [](const PlacedMask& speck) { return speck.mask.count() == 4; };
  if (parts.body.empty() && std::ranges::any_of(parts.seen_specks, is_square)) {
    // A 2 x 2 bullet is a body beside single pixels.
    for (const PlacedMask& speck : parts.seen_specks)
      parts.body = speck.mask.count() > 1 ? united(parts.body, box_of(speck)) : parts.body;
  }
  return parts;
}

/// Whether the tight box grows by enough for a player to feel, on a body of this size.
bool is_felt_stretch(Rect stretched, Rect body) {
  const int growth = growth_past(stretched, body);
  return growth >= 3 && growth * 32 >= std::max(body.w, body.h);
}

/// Adds a finding for each speck that stretches the body's tight box.
void add_specks(Findings& found, const std::vector<PlacedMask>& specks, Rect body, bool faint,
                bool accident) {
  for (const PlacedMask& speck : specks) {
    const Rect at = box_of(speck);
    const Rect stretched = united(body, at);
    if (growth_past(stretched, body) < 2) continue;
    found.push_back({.severity = warning_if(accident && is_felt_stretch(stretched, body)),
                     .message = fmt::format(
                         "A {}speck of {} at {} grows the tight box from {} to {}, and hits by itself. {}",
                         faint ? "nearly invisible " : "", counted(speck.mask.count(), "pixel"), at_pixel(at),
                         tight_size(body), tight_size(stretched),
                         faint ? "Erase it." : "Erase it, unless it is part of the picture."),
                     .at = at,
                     .cause = "a speck of " + rect_text(at)});
  }
}

/// One finding for more faint specks than anyone would erase one by one.
void add_dust(Findings& found, const std::vector<PlacedMask>& specks, Rect body) {
  Rect at;
  for (const PlacedMask& speck : specks) at = united(at, box_of(speck));
  const Rect stretched = united(body, at);
  if (!is_felt_stretch(stretched, body)) return;
  found.push_back(
      {.severity = Severity::warning,
       .message = fmt::format("{} nearly invisible specks grow the tight box from {} to {}, and hit by "
                              "themselves. Raise the threshold to {}, or erase them.",
                              specks.size(), tight_size(body), tight_size(stretched), faint_alpha + 1),
       .at = at,
       .cause = "nearly invisible specks"});
}

/// The mean alpha of the image under a mask that is not empty.
std::int64_t mean_alpha(const Image& image, const Mask& where) {
  std::int64_t sum = 0;
  const Rect box = where.bounds();
  for (int y = box.y; y < box.y + box.h; ++y) {
    for (int x = box.x; x < box.x + box.w; ++x) sum += where.get({x, y}) ? image.at(x, y).a : 0;
  }
  return sum / where.count();
}

}  // namespace

Findings stray_pixels(const LintedFrame& frame) {
  std::vector<PlacedMask> all = parts_unless_speckled(frame.solid, Connectivity::edges_and_corners);
  if (all.size() < 2) return {};
  const Mask visible = frame.image.mask(faint_alpha + 1);
  const FrameParts parts = sorted_parts(std::move(all), visible);
  if (parts.body.empty()) return {};
  constexpr std::size_t few = 6;
  if (parts.seen_specks.size() > few) return {};  // Sparks, some of which may be fading.
  // Beside fire, a glow or a soft shadow, faint specks are only where its rim breaks up. Such a body has
  // a large share of pixels that are not fully opaque.
  constexpr int full_alpha = 230;
  const bool crisp =
      parts.body_pixels > 0 && frame.image.mask(full_alpha).count() * 100 >= parts.body_pixels * 65;
  Findings found;
  add_specks(found, parts.seen_specks, parts.body, false, false);  // The artist saw these, and kept them.
  if (parts.faint_specks.size() <= few) {
    add_specks(found, parts.faint_specks, parts.body, true, crisp);
  } else if (crisp) {
    add_dust(found, parts.faint_specks, parts.body);
  }
  return found;
}

Findings faint_halo(const LintedFrame& frame) {
  if (frame.threshold > faint_alpha) return {};
  const Mask visible = frame.image.mask(faint_alpha + 1);
  Mask halo = frame.solid;
  halo.erase(visible, {});
  if (halo.count() == 0 || std::max(visible.width(), visible.height()) > Mask::max_side - 4) return {};
  Mask far = halo;  // Anti-aliasing stays within two pixels of the shape.
  far.erase(grown(visible, 2), {-2, -2});
  const std::int64_t body = frame.image.mask(128).count();
  // Near the shape a halo counts too, when it is half as large as a body that is itself nearly opaque.
  const bool thick_rim = body > 0 && halo.count() * 2 >= body && body * 10 >= visible.count() * 9;
  if ((far.count() < 4 || far.count() * 20 < body) && !thick_rim) return {};
  const Mask& excess = thick_rim ? halo : far;
  // A glow or a shadow that was drawn fades through the alphas between faint and opaque. A film that a
  // background's removal left starts right at a hard edge, and is too thin to have been seen.
  const std::int64_t alpha = mean_alpha(frame.image, halo);
  const bool film = excess.count() >= 4 * (visible.count() - body) && alpha <= 12;
  // Within the tight box it may be glass or netting, unless there is next to nothing of it.
  const bool unmeant = alpha <= 4 || is_felt_stretch(frame.solid.bounds(), visible.bounds());
  const bool has_body = body > 0 && body * 3 >= visible.count() * 2;
  return {{.severity = warning_if(film && unmeant && has_body && excess.count() * 10 >= body),
           .message = fmt::format("{} in {} are nearly invisible but solid, so it hits before it seems to "
                                  "touch. Raise the threshold to {}, or erase them.",
                                  counted(halo.count(), "pixel"), rect_text(halo.bounds()), faint_alpha + 1),
           .at = excess.bounds(),
           .cause = "a faint halo"}};
}

// Always notes: nearly all are gaps where outlines meet, and only a point test can tell.
Findings pinholes(const LintedFrame& frame) {
  Mask empty = frame.solid;
  empty.invert();
  Findings found;
  for (const PlacedMask& hole : parts_unless_speckled(empty, Connectivity::edges)) {
    if (hole.mask.count() > 4) continue;
    const Rect at = box_of(hole);
    const Rect around = inflated(at, 1);
    if (overlap_area(frame.solid, Mask(around.w, around.h, true), around.origin()) + hole.mask.count() <
        area_of(around))
      continue;
    found.push_back(
        {.severity = Severity::note,
         .message = fmt::format(
             "A hole of {} at {} lets a point test or a tiny bullet miss inside the body. Fill it.",
             counted(hole.mask.count(), "pixel"), at_pixel(at)),
         .at = at,
         .cause = "a hole of " + rect_text(at)});
    if (found.size() > 8) return {};  // A pattern.
  }
  return found;
}

Findings empty_mask(const LintedFrame& frame) {
  if (frame.solid.count() > 0) return {};
  const int highest = std::ranges::max(frame.image.pixels, {}, &Color::a).a;
  if (highest == 0) return {};
  return {{.severity = Severity::warning,
           .message = fmt::format("It is visible, but no pixel is solid at threshold {}, so it never hits. "
                                  "Lower the threshold to {} or less, or give it a mask_asset.",
                                  frame.threshold, highest),
           .at = frame.image.mask(1).bounds(),
           .cause = "no solid pixel",
           .place = FramePlace{.weight = -highest}}};
}

Findings missing_color_key(const LintedFrame& frame) {
  const Image& image = frame.image;
  const Color corner = image.at(0, 0);
  if (frame.ref.color_key || std::ranges::any_of(image.pixels, [](Color c) { return c.a != 255; })) return {};
  std::int64_t on_border = 0;
  for (int x = 0; x < image.w; ++x)
    on_border += (image.at(x, 0) == corner ? 1 : 0) + (image.at(x, image.h - 1) == corner ? 1 : 0);
  for (int y = 0; y < image.h; ++y)
    on_border += (image.at(0, y) == corner ? 1 : 0) + (image.at(image.w - 1, y) == corner ? 1 : 0);
  const std::int64_t border = 2 * (std::int64_t{image.w} + image.h);
  const std::int64_t covered = std::ranges::count(image.pixels, corner);
  const bool garish = std::ranges::count(std::array{rgb(0xFF00FF), rgb(0x00FFFF), rgb(0x00FF00)}, corner) > 0;
  // A key fills most of the border, or less of it in a colour that art avoids, and a tenth of the picture.
  if (on_border * 10 < border * (garish ? 3 : 6) || covered * 10 < area_of(image.rect()) ||
      covered == area_of(image.rect()))
    return {};
  // A BMP usually cannot hold alpha, so a key is how it gets transparency. One with little of the colour is
  // a panel with a border, and one on a mixed colour is a tile with its ground.
  const bool pure = corner.r % 255 == 0 && corner.g % 255 == 0 && corner.b % 255 == 0;
  const bool keyed_bitmap =
      extension_of(frame.ref.path) == ".bmp" && pure && covered * 3 >= area_of(image.rect());
  return {{.severity = warning_if(garish || keyed_bitmap),
           .message = fmt::format("It is opaque, on {0} from its corner, which looks like a key colour, so "
                                  "the whole rectangle hits. Set color_key to {0}.",
                                  ColorKey::of(corner).text()),
           .at = image.rect(),
           .cause = "an opaque background of " + ColorKey::of(corner).text(),
           .cause_is_shared = true,
           .color_key = ColorKey::of(corner).text()}};
}

}  // namespace hitlens::app
