#include "art/report/asset_cards.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ostream>

#include "art/report/thumbnail.hpp"
#include "art/report/web_picture.hpp"
#include "art/rules/lint.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"

namespace hitlens::app {
namespace {

// Past these, one asset makes the page slow to open. A card says what it left out.
constexpr std::size_t card_frames = 2000;
constexpr std::size_t card_findings = 48;

/// "3 of 10", or empty when all are shown.
std::string count_left_out(std::size_t most, std::size_t all) {
  return all > most ? fmt::format("{} of {}", all - most, all) : "";
}

const char* error_tone(std::optional<double> error) {
  // A circle's tight box adds 27%, so up to a quarter is a deliberate fit, and over a half is worth a look.
  return !error ? "muted" : *error > 0.5 ? "bad" : *error > 0.25 ? "warn" : "good";
}

/// The frame and its shapes, which may reach outside it.
ShapeBounds frame_view(const Inspection& inspection, std::size_t index) {
  const Image& art = *inspection.asset->frames[index].image;
  ShapeBounds view{0, 0, 1.0 * art.w, 1.0 * art.h};
  for (const FrameHitbox& hitbox : inspection.hitboxes[index]) {
    const ShapeBounds b = shape_bounds(hitbox.shapes);
    view = {std::min(view.left, std::floor(b.left)), std::min(view.top, std::floor(b.top)),
            std::max(view.right, std::ceil(b.right)), std::max(view.bottom, std::ceil(b.bottom))};
  }
  return view;
}

/// One long, low picture, such as a sheet that was not cut. It would be a line in a card of the usual width.
bool is_strip(const Asset& asset) {
  const Image& art = *asset.frames[0].image;
  return asset.frames.size() == 1 && art.w > 200 && art.w >= 4 * art.h;
}

Json group_caption(const std::string& group, const HitboxError& error, const GroupColors& colors) {
  Json values{{"group", group},
              {"color", css_color(colors.of(group))},
              {"error", fmt::format("misses {}, adds {}", error.missed, error.added)}};
  // With more shapes than a line holds, their tooltips have the figures.
  if (const auto& each = error.added_by_shape; each.size() > 1 && each.size() <= 8)
    values["each"] = fmt::format("{}", fmt::join(each, ", "));
  return values;
}

/// `zoom` is screen pixels to a frame pixel, and `side` the most pixels that the stored picture has each way.
std::string frame_figure(const Inspection& inspection, std::size_t index, const GroupColors& colors,
                         double zoom, int side) {
  static const HtmlTemplate form(
#include "art/report/frame_figure.mustache.inc"
  );
  const Frame& frame = inspection.asset->frames[index];
  const InspectedFrame& figures = inspection.frames[index];
  const std::vector<FrameHitbox>& hitboxes = inspection.hitboxes[index];
  const ShapeBounds view = frame_view(inspection, index);
  const double w = view.right - view.left;
  const double h = view.bottom - view.top;
  const Rect tight = figures.tight_box;
  std::string shapes;
  // Backwards by name, which puts "hit" over "hurt" over "push".
  for (std::size_t k = hitboxes.size(); k-- > 0;)
    shapes += svg_group(hitboxes[k], css_color(colors.of(hitboxes[k].group)), nullptr, &figures.errors[k]);
  Json groups = Json::array();
  for (std::size_t k = 0; k < hitboxes.size(); ++k)
    groups.push_back(group_caption(hitboxes[k].group, figures.errors[k], colors));
  const std::string number = std::to_string(index);
  return form.filled(
      {{"view", fmt::format("{} {} {} {}", view.left, view.top, w, h)},
       {"width", std::llround(std::ceil(w * zoom))},
       {"height", std::llround(std::ceil(h * zoom))},
       {"w", frame.image->w},
       {"h", frame.image->h},
       {"is_shrunk", std::max(frame.image->w, frame.image->h) > side},
       {"png", png_address(shrunk_to_fit(*frame.image, side))},
       {"tight_x", tight.x},
       {"tight_y", tight.y},
       {"tight_w", tight.w},
       {"tight_h", tight.h},
       {"tight", rect_text(tight)},
       {"shapes", std::move(shapes)},
       {"number", inspection.frames.size() == 1 ? ""
                  : frame.name == number        ? "Frame"
                                                : number},
       {"name", frame.name},
       {"figures", fmt::format("{}, {} solid{}", size_text(frame.image->rect()), figures.solid_pixels,
                               frame.duration_ms ? fmt::format(", {} ms", *frame.duration_ms) : "")},
       {"groups", std::move(groups)}});
}

std::string frame_figures(const Inspection& inspection, const GroupColors& colors, std::size_t assets) {
  const std::size_t shown = std::min(inspection.frames.size(), card_frames);
  // At worst a picture takes 4 bytes a pixel. Sharing out about 8 million pixels keeps a page of
  // photographs under 50 MB for as long as the lower bound allows; pixel art takes a small part of that.
  const int stretch = is_strip(*inspection.asset) ? 4 : 1;
  const int side =
      stretch * std::clamp(static_cast<int>(std::sqrt(8e6 / static_cast<double>(assets * shown))), 48, 256);
  const double room = shown > 1 ? 160 : 200 * stretch;  // In screen pixels.
  const auto zoom_for = [&](std::size_t frame) {
    const ShapeBounds view = frame_view(inspection, frame);
    const double fit = room / std::max(view.right - view.left, view.bottom - view.top);
    return fit < 1 ? fit : std::min(std::floor(fit), 12.0);
  };
  double common = 12;
  for (std::size_t i = 0; i < shown; ++i) common = std::min(common, zoom_for(i));
  std::string figures;
  for (std::size_t i = 0; i < shown; ++i) {
    stop_if_cancelled();
    // Frames share one zoom so that they can be compared, unless an atlas's largest would dwarf the rest.
    figures += frame_figure(inspection, i, colors, zoom_for(i) > 2 * common ? zoom_for(i) : common, side);
  }
  return figures;
}

/// A cell for each step of the animation, which is on where the group has shapes.
Json phase_cells(const Inspection& inspection, const Animation& animation, const GroupPhases& phases) {
  constexpr std::size_t most_cells = 120;  // More would be thinner than the gaps between them.
  Json cells = Json::array();
  if (animation.frames.size() > most_cells) {
    for (const Phase* phase : {&phases.startup, &phases.active, &phases.recovery})
      cells.push_back({{"is_on", phase == &phases.active}, {"length", phase->frames}});
    return cells;
  }
  for (const int frame : animation.frames) {
    const bool is_on = std::ranges::count(inspection.hitboxes[frame], phases.group, &FrameHitbox::group) > 0;
    cells.push_back({{"is_on", is_on}, {"frame", frame}});
  }
  return cells;
}

void add_frame_data(Json& card, const Inspection& inspection, const GroupColors& colors) {
  static const HtmlTemplate form(
#include "art/report/phase_row.mustache.inc"
  );
  const Asset& asset = *inspection.asset;
  std::vector<Animation> whole;  // A sheet with no animations plays all its frames.
  if (asset.animations.empty() && asset.frames.size() > 1) {
    whole.push_back({"All frames", std::vector<int>(asset.frames.size())});
    std::iota(whole[0].frames.begin(), whole[0].frames.end(), 0);
  }
  std::string rows;
  std::size_t count = 0;
  for (const Animation& animation : asset.animations.empty() ? whole : asset.animations) {
    for (const GroupPhases& phases : phases_of(asset, inspection.hitboxes, animation.frames)) {
      if (++count > card_frames) continue;
      rows += form.filled({{"animation", animation.name},
                           {"group", phases.group},
                           {"color", css_color(colors.of(phases.group))},
                           {"startup", phase_text(phases.startup)},
                           {"active", phase_text(phases.active)},
                           {"recovery", phase_text(phases.recovery)},
                           {"cells", phase_cells(inspection, animation, phases)}});
    }
  }
  if (rows.empty()) return;
  card["rows_left_out"] = count_left_out(card_frames, count);
  card["phase_rows"] = std::move(rows);
}

void add_card_findings(Json& card, const Asset& asset, std::vector<Finding> findings) {
  if (findings.empty()) return;
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.is_warning(); });
  Json listed = Json::array();
  for (std::size_t i = 0; i < std::min(findings.size(), card_findings); ++i) {
    const Finding& finding = findings[i];
    const std::string frame =
        asset.frames.size() > 1 ? asset.frames[finding.in_frames().frame].name + ": " : "";
    listed.push_back({{"tone", tone_of(name_of(finding.severity))},
                      {"severity", name_of(finding.severity)},
                      {"rule", finding.rule->name},
                      {"text", frame + full_message(finding)}});
  }
  card["findings_title"] = counted(std::ssize(findings), "lint finding");
  card["findings_left_out"] = count_left_out(card_findings, findings.size());
  card["findings"] = std::move(listed);
}

}  // namespace

std::optional<double> frame_error(const InspectedFrame& frame) {
  std::optional<double> least;
  for (const HitboxError& error : frame.errors) {
    const double share = static_cast<double>(error.missed + error.added) /
                         static_cast<double>(std::max<std::int64_t>(frame.solid_pixels, 1));
    least = std::min(least.value_or(share), share);
  }
  return least;
}

AssetCard asset_card(const Inspection& inspection, const GroupColors& colors, std::size_t assets) {
  static const HtmlTemplate form(
#include "art/report/asset_card.mustache.inc"
  );
  AssetCard card;
  card.faulty = inspection.hitbox_fault.has_value();
  card.threshold = inspection.threshold;
  card.frames = inspection.frames.size();
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < card.frames; ++i) {
    card.error = std::max(card.error, frame_error(inspection.frames[i]));
    for (const FrameHitbox& hitbox : inspection.hitboxes[i]) {
      vertices += vertex_count(hitbox.shapes);
      card.legend.emplace(hitbox.group, css_color(colors.of(hitbox.group)));
    }
  }
  std::vector<Finding> findings = lint_asset(*inspection.asset, inspection.ref, inspection.threshold);
  card.warnings = static_cast<int>(std::ranges::count(findings, true, &Finding::is_warning));

  Json facts = Json::array();
  if (card.frames > 1) facts.push_back(fmt::format("{} frames", card.frames));
  if (vertices > 0) facts.push_back(fmt::format("{} vertices", vertices));
  if (card.threshold != 1) facts.push_back(fmt::format("threshold {}", card.threshold));
  Json values{{"path", inspection.path},
              {"is_wide", card.frames > 1 || is_strip(*inspection.asset)},
              {"vertices", vertices},
              {"finding_count", findings.size()},
              {"bare", card.error ? 0 : 1},
              {"threshold", card.threshold},
              {"error", card.error ? "error " + number_text(100 * *card.error, 0) + "%" : "no shapes"},
              {"error_tone", error_tone(card.error)},
              {"warnings", card.warnings > 0 ? counted(card.warnings, "warning") : ""},
              {"facts", std::move(facts)},
              {"fault", inspection.hitbox_fault ? inspection.hitbox_fault->text() : ""},
              {"frames_left_out", count_left_out(card_frames, card.frames)}};
  add_frame_data(values, inspection, colors);
  add_card_findings(values, *inspection.asset, std::move(findings));
  // Last, because a JSON object copies its members when it grows.
  values["frames"] = frame_figures(inspection, colors, assets);
  card.html = form.filled(values);
  return card;
}

AssetCard faulty_card(const std::string& path, const std::string& message) {
  static const HtmlTemplate form(
#include "art/report/faulty_card.mustache.inc"
  );
  return {.html = form.filled({{"path", path}, {"message", message}}), .faulty = true};
}

void write_asset_cards(std::ostream& out, std::vector<AssetCard> cards) {
  static const HtmlTemplate form(
#include "art/report/assets_start.mustache.inc"
  );
  std::stable_sort(cards.begin(), cards.end(), [](const AssetCard& a, const AssetCard& b) {
    return std::tie(a.faulty, a.error, a.warnings) > std::tie(b.faulty, b.error, b.warnings);
  });
  Legend legend;
  std::set<int> thresholds;
  for (const AssetCard& card : cards) {
    legend.insert(card.legend.begin(), card.legend.end());
    thresholds.insert(card.threshold);
  }
  // A filter for each threshold shows the pixels at or over it in one colour, so that masks take no bytes.
  Json masks = Json::array();
  for (const int threshold : thresholds)
    masks.push_back({{"threshold", threshold}, {"offset", 1 - threshold}});
  form.write(out, {{"legend", legend_html(legend)}, {"masks", std::move(masks)}});
  // The cards may be 50 MB, so they do not go through the template, which would copy them.
  for (const AssetCard& card : cards) out << card.html;
  out << "</div>\n";
}

void write_assets_page(std::ostream& out, const std::string& title, int threshold,
                       std::vector<AssetCard> cards) {
  std::int64_t frames = 0;
  int with_hitboxes = 0;
  int faulty = 0;
  for (const AssetCard& card : cards) {
    frames += static_cast<std::int64_t>(card.frames);
    with_hitboxes += card.error ? 1 : 0;
    faulty += card.faulty ? 1 : 0;
  }
  write_page_start(
      out, "Hitbox report: " + title,
      fmt::format("{}, {} with hitboxes; {}.{} Alpha threshold {}.", counted(std::ssize(cards), "asset"),
                  with_hitboxes, counted(frames, "frame"),
                  faulty > 0 ? " " + counted(faulty, "file") + " could not be read." : "", threshold),
      {});
  write_asset_cards(out, std::move(cards));
  write_page_end(out);
}

}  // namespace hitlens::app
