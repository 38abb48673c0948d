#include "editor/file_previews.hpp"

#include <algorithm>

#include "art/formats/atlas/page_cache.hpp"
#include "art/formats/formats.hpp"
#include "level/level_file.hpp"
#include "level/level_picture.hpp"

namespace hitlens::app {
namespace {

constexpr const char* listed_image_extensions =
    ".png .apng .gif .webp .jpg .jpeg .bmp .tga .qoi .svg .tif .tiff .avif .jxl .pcx .ico .cur .pnm .pbm "
    ".pgm "
    ".ppm .xpm .xcf .lbm .iff";

/// A decoder cannot be stopped half-way, so art that would keep a thread for seconds gets no picture.
bool too_large_to_preview(const fs::path& file) {
  constexpr std::int64_t most_bytes = std::int64_t{16} << 20;
  constexpr double most_pixels = 4096.0 * 4096;
  if (stamp_of(file).size > most_bytes) return true;
  // A PNG of a few kilobytes can be huge. Its width and height are at bytes 16 and 20, high byte first.
  const std::string head = read_file(file, 24);
  if (head.size() < 24 || !head.starts_with("\x89PNG")) return false;
  const auto side_at = [&](std::size_t at) {
    double side = 0;
    for (const char byte : head.substr(at, 4)) side = side * 256 + static_cast<unsigned char>(byte);
    return side;
  };
  return side_at(16) * side_at(20) > most_pixels;
}

Image shrunk_for_preview(const Image& image) {
  constexpr int side = 64;  // A row's picture at twice the usual scale.
  const int longest = std::max(image.w, image.h);
  if (longest <= side) return image;
  Image small(std::max(1, image.w * side / longest), std::max(1, image.h * side / longest));
  for (int y = 0; y < small.h; ++y) {
    for (int x = 0; x < small.w; ++x)
      small.at(x, y) = image.at((2 * x + 1) * image.w / (2 * small.w), (2 * y + 1) * image.h / (2 * small.h));
  }
  return small;
}

FilePreview preview_level(const fs::path& file, Progress& progress) {
  FileTrail trail;
  PageCache pages(0);
  const LevelFile loaded = load_levels({.path = file.string(), .first_only = true}, progress, trail, pages);
  const Level& level = *loaded.levels[0];
  const Rect shown = level.bounds.empty() ? Rect{0, 0, 1, 1} : level.bounds;
  return {shrunk_for_preview(draw_level(level, {shown, step_to_fit(shown, 128)})),
          std::to_string(level.bounds.w) + " x " + std::to_string(level.bounds.h)};
}

}  // namespace

std::vector<FileRequest::Type> art_file_types() {
  const std::string images = listed_image_extensions;
  const std::string atlases = ".json .xml .atlas .plist";
  const std::string aseprite = ".ase .aseprite";
  const std::string engines = ".meta .yy .tscn .tres .tsx .tsj";
  const std::string levels = ".tmx .tmj .world .ldtk";
  return {{"All art", images + " " + atlases + " " + aseprite + " " + engines + " " + levels},
          {"Images", images},
          {"Atlases", atlases},
          {"Aseprite files", aseprite},
          {"Engines' files", engines},
          {"Levels", levels + " .json .tscn"},
          {"All files", ""}};
}

bool has_listed_type(std::string_view name, std::string_view extensions) {
  if (extensions.empty()) return true;
  const std::string lower = lower_case(name);
  // Unity gives every script and folder a .meta too.
  if (lower.ends_with(".meta") && !has_listed_type(name.substr(0, name.size() - 5), listed_image_extensions))
    return false;
  return !lower.ends_with(".hitboxes.json") &&
         std::ranges::any_of(split(extensions, ' '),
                             [&](std::string_view end) { return lower.ends_with(end); });
}

FilePreview preview_file(const fs::path& file, Progress& progress) {
  FilePreview preview;
  const auto failure = failure_of([&] {
    if (!fs::is_regular_file(file)) return;
    const bool named_as_image = has_listed_type(file.filename().string(), listed_image_extensions);
    if (too_large_to_preview(file)) {
      preview.words = "too large to preview";
      return;
    }
    if (is_level_file(file)) {
      preview = preview_level(file, progress);
      return;
    }
    if (!named_as_image && !is_art_file(file)) return;
    if (std::ranges::any_of(atlas_pages(file), too_large_to_preview)) {
      preview.words = "too large to preview";
      return;
    }
    FileTrail trail;
    const Asset asset = load_asset({file.string()}, progress, trail);
    const Image& first = *asset.frames[0].image;
    preview.picture = shrunk_for_preview(first);
    preview.words = std::to_string(first.w) + " x " + std::to_string(first.h) +
                    (asset.frames.size() > 1 ? ", " + counted(std::ssize(asset.frames), "frame") : "");
  });
  return failure ? FilePreview{{}, "cannot be read", printable(*failure)} : preview;
}

}  // namespace hitlens::app
