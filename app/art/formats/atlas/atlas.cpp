#include "art/formats/atlas/atlas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "art/formats/atlas/entries.hpp"
#include "art/formats/atlas/mesh.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

void check_region(Region& region, const fs::path& file) {
  if (region.crop.w < 0 || region.crop.h < 0) throw Error(file, "its size is negative");
  // As in HaxeFlixel, an entry with no pixels and no size is an empty frame of 1 x 1.
  if (region.crop.empty() && (region.size.x == 0 || region.size.y == 0)) region.size = {1, 1};
  check_image_size(file, region.size.x, region.size.y);
}

/// Empties each frame that cannot be read, unless that is all of them.
void empty_bad_regions(std::vector<Region>& regions, ParseContext& context) {
  bool first_is_over_limit = false;
  for (Region& region : regions) {
    try {
      if (!region.fault) check_region(region, context.file);
    } catch (const Error& error) {
      region.fault = error.diagnostic();
      first_is_over_limit |= &region == regions.data() && dynamic_cast<const OverLimit*>(&error) != nullptr;
    }
  }
  const auto fault_in = [&](const Region& region) {
    return region.fault->within({context.file, place_of(region)});
  };
  if (std::ranges::all_of(regions, [](const Region& region) { return region.fault.has_value(); })) {
    if (first_is_over_limit) throw OverLimit(fault_in(regions[0]));
    throw Error(fault_in(regions[0]));
  }
  for (Region& region : regions) {
    if (!region.fault) continue;
    context.lose(fault_in(region).followed_by("; the frame is left empty"));
    region = {.frame = std::move(region.frame), .page = region.page, .size{1, 1}};
  }
}

void check_plan(AtlasPlan& plan, ParseContext& context) {
  if (plan.regions.empty()) throw Error(context.file, "the atlas has no frames");
  check_image_size(context.file, 1, 1, std::ssize(plan.regions));
  empty_bad_regions(plan.regions, context);
  std::int64_t pixels = 0;
  for (const Region& region : plan.regions) pixels += std::int64_t{region.size.x} * region.size.y;
  if (pixels > limits::asset_pixels) {
    throw OverLimit(context.file,
                    fmt::format("its frames have {} pixels, over the limit of 2^28 for one asset", pixels));
  }
}

/// Where a pixel of the upright crop lies in the crop as it is stored.
Point stored_pixel(const Region& region, Point p) {
  const Point last{region.crop.w - 1, region.crop.h - 1};
  if (region.stored == Stored::upright) return p;
  if (region.stored == Stored::upside_down) return last - p;
  return region.stored == Stored::clockwise ? Point{last.y - p.y, p.x} : Point{p.y, last.x - p.x};
}

/// The part of the whole frame that the crop fills.
Rect kept_part(const Region& region) {
  return intersection({region.offset.x, region.offset.y, region.crop.w, region.crop.h},
                      {0, 0, region.size.x, region.size.y});
}

void warn_if_cut_short(const Region& region, const Image& sheet, const std::string& page,
                       ParseContext& context) {
  const Rect crop = region.crop;
  const bool sideways = region.stored == Stored::clockwise || region.stored == Stored::counter_clockwise;
  const Rect on_sheet = sideways ? Rect{crop.x, crop.y, crop.h, crop.w} : crop;
  if (!crop.empty() && intersection(on_sheet, sheet.rect()) != on_sheet) {
    // Engines draw a frame that only overhangs. Of one that is all outside, nothing is left to judge.
    if (!intersects(on_sheet, sheet.rect())) context.is_whole = false;
    context.warn(
        place_of(region),
        fmt::format("{} x {} at ({}, {}) reaches outside its sheet{}, which is {} x {}; that part is "
                    "left empty",
                    on_sheet.w, on_sheet.h, crop.x, crop.y, page.empty() ? "" : " " + in_quotes(page),
                    sheet.w, sheet.h));
  } else if (area_of(kept_part(region)) != area_of(crop)) {
    context.warn(place_of(region), "its pixels reach past its stated size, and are cut off there");
  }
}

Image cut_frame(const Region& region, const Image& sheet) {
  Image frame(region.size.x, region.size.y);
  const Rect kept = kept_part(region);
  for (int y = kept.y; y < kept.y + kept.h; ++y) {
    for (int x = kept.x; x < kept.x + kept.w; ++x) {
      const Point from = region.crop.origin() + stored_pixel(region, Point{x, y} - region.offset);
      if (from.x >= 0 && from.y >= 0 && from.x < sheet.w && from.y < sheet.h)
        frame.at(x, y) = sheet.at(from.x, from.y);
    }
  }
  return frame;
}

void mirror_frame(Image& frame, bool flip_x, bool flip_y) {
  // Reversing all the pixels mirrors both ways.
  if (flip_y) std::ranges::reverse(frame.pixels);
  for (int y = 0; flip_x != flip_y && y < frame.h; ++y)
    std::reverse(&frame.at(0, y), &frame.at(0, y) + frame.w);
}

/// Equal for regions of one page that give the same pixels, unless they have meshes.
using CutKey = std::array<int, 11>;
CutKey cut_key(const Region& r) {
  return {r.crop.x,         r.crop.y,        r.crop.w,
          r.crop.h,         r.offset.x,      r.offset.y,
          r.size.x,         r.size.y,        static_cast<int>(r.stored),
          r.flip_x ? 1 : 0, r.flip_y ? 1 : 0};
}

}  // namespace

Asset unpack_atlas(AtlasPlan plan, ParseContext& context, Progress& progress,
                   const std::function<OpenPage(std::size_t)>& open_page) {
  check_plan(plan, context);
  Asset asset;
  asset.animations = std::move(plan.animations);
  asset.frames.resize(plan.regions.size());
  std::vector<std::size_t> by_page(plan.regions.size());
  std::iota(by_page.begin(), by_page.end(), 0);
  std::ranges::stable_sort(by_page, {}, [&](std::size_t i) { return plan.regions[i].page; });
  OpenPage sheet;
  std::optional<std::size_t> open;
  MeshCutter cutter(context.file);
  const auto picture_of = [&](const Region& region) {
    Image frame = cut_frame(region, *sheet.image);
    if (!region.mesh.empty()) frame = cutter.inside(frame, region.mesh);
    mirror_frame(frame, region.flip_x, region.flip_y);
    remove_color(frame, sheet.key);
    return std::make_shared<const Image>(std::move(frame));
  };
  // Many frames may show one part of the open page, and then they share its pixels.
  std::map<CutKey, std::shared_ptr<const Image>> cut;
  for (std::size_t done = 0; done < by_page.size(); ++done) {
    progress.report(done, by_page.size());
    Region& region = plan.regions[by_page[done]];
    if (open != region.page) {
      sheet = open_page(region.page);
      cut.clear();
    }
    open = region.page;
    warn_if_cut_short(region, *sheet.image, plan.pages[region.page], context);
    if (region.mesh.empty()) {
      std::shared_ptr<const Image>& shared = cut[cut_key(region)];
      if (!shared) shared = picture_of(region);
      region.frame.image = shared;
    } else {
      region.frame.image = picture_of(region);
    }
    asset.frames[by_page[done]] = std::move(region.frame);
  }
  return asset;
}

}  // namespace hitlens::app
