#include "art/formats/engine/sheet_set.hpp"

#include <utility>

#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

std::optional<Region> SheetSet::whole(const fs::path& image) {
  const auto [entry, is_new] = known_.try_emplace(image);
  if (!is_new) return entry->second;
  ParseContext& context = source_.context();
  const std::string name = relative_name(image, home_folder(context.file));
  if (!is_on_disk(image)) {
    source_.noted(image);
    context.lose("", "its image " + in_quotes(name) + " is missing");
    return std::nullopt;
  }
  const Image& sheet = *pages_.emplace_back(source_.open(image)).image;
  names_.push_back(name);
  pixels_ += std::ssize(sheet.pixels);
  if (pixels_ > limits::asset_pixels)
    throw OverLimit(context.file, "its images are over the limit of 2^28 pixels for one asset");
  entry->second = Region{.page = pages_.size() - 1, .crop = sheet.rect(), .size{sheet.w, sheet.h}};
  return entry->second;
}

Asset SheetSet::unpack(std::vector<Region> regions, std::vector<Animation> animations) {
  ParseContext& context = source_.context();
  if (regions.empty())
    throw context.warnings.empty() ? Error(context.file, "holds no sprite") : Error(context.warnings[0]);
  AtlasPlan plan;
  plan.pages = names_;
  plan.regions = std::move(regions);
  plan.animations = std::move(animations);
  return unpack_atlas(std::move(plan), context, source_.progress(),
                      [&](std::size_t page) { return pages_[page]; });
}

Region part_of_region(const Region& region, Rect part) {
  Region cut{.page = region.page, .size{part.w, part.h}};
  const Rect shown = intersection(part, {region.offset.x, region.offset.y, region.crop.w, region.crop.h});
  if (shown.empty()) return cut;
  cut.crop = shown.moved(region.crop.origin() - region.offset);
  cut.offset = shown.origin() - part.origin();
  return cut;
}

}  // namespace hitlens::app
