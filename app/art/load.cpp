// Reads a file in whichever format it has, and applies the colour key and the grid.
#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "art/formats/aseprite/aseprite.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "art/sequence.hpp"
#include "base/text.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// Aseprite lets two tags share a name, and a scene chooses by name: the second "walk" becomes "walk_2".
void number_repeated_names(std::vector<Animation>& animations) {
  std::set<std::string> taken;
  std::map<std::string, int> repeats;  // So that each repeat goes on from the last one's number.
  for (Animation& animation : animations) {
    const std::string name = animation.name;
    while (!taken.insert(animation.name).second)
      animation.name = name + "_" + std::to_string(++repeats[name] + 1);
  }
}

/// One load of one asset.
class Loader final : ArtSource {
 public:
  Loader(const AssetRef& ref, Progress& progress, FileTrail& trail, PageCache& pages)
      : ArtSource(ref.path, ref.color_key, progress, trail, pages), ref_(ref) {}

  Asset load() {
    Asset asset = ref_.embedded ? from_pictures(decode_image(ref_.embedded->bytes(), context_.file))
                                : read(format_of(noted(context_.file)));
    if (ref_.grid) asset = sliced(asset, *ref_.grid);
    for (std::size_t i = 0; i < asset.frames.size(); ++i) {
      std::string& name = asset.frames[i].name;
      if (!name.empty()) continue;
      name = asset.frames.size() == 1 ? os::as_on_disk(context_.file, 1).stem().string() : std::to_string(i);
    }
    number_repeated_names(asset.animations);
    if (ref_.embedded) asset.files.push_back(context_.file);
    finish(asset);
    return asset;
  }

  std::vector<fs::path> pages() {
    const Format format = format_of(context_.file);
    if (format == Format::engine) return engine_format_of(context_.file).images(context_);
    std::vector<fs::path> files;
    const std::vector<std::string> names = read_plan(format).value_or(AtlasPlan{}).pages;
    // A missing page is left out. Loading the atlas reports it.
    for (const std::string& name : names)
      static_cast<void>(failure_of([&] { files.push_back(find_page(name, names.size() == 1)); }));
    return files;
  }

 private:
  std::optional<AtlasPlan> read_plan(Format format) {
    if (format == Format::json) return read_json_atlas(read_atlas_json(context_), context_);
    if (format == Format::xml) return read_xml_atlas(read_text(context_), context_);
    if (format == Format::libgdx) return read_libgdx_atlas(read_text(context_), context_);
    return std::nullopt;
  }

  Asset read(Format format) {
    if (format == Format::image && ref_.sequence) {
      if (auto sequence = read_sequence(*this)) return keyed(std::move(*sequence));
    }
    if (format == Format::image) return from_pictures(read_image(context_.file));
    if (format == Format::aseprite)
      return keyed(read_aseprite(read_file(context_.file), context_.file, progress(), ref_.layers));
    if (format == Format::engine) return engine_format_of(context_.file).read(*this);
    if (format == Format::level)
      throw Error(context_.file, "is a level, not art; hitlens audit finds its faults");
    if (auto plan = read_plan(format)) return unpack(std::move(*plan));
    // A text file in a wrong encoding fits no format. read_text() then throws, and names the encoding.
    const std::string extension = extension_of(context_.file);
    if (extension == ".json" || extension == ".xml" || extension == ".txt") read_text(context_);
    // Not every SDL2_image reads JPEG XL, but the limits are the same with all.
    if (extension == ".jxl") jpeg_xl_size(read_file(context_.file, image_head_size), context_.file);
    throw Error(context_.file,
                "is not an image, an atlas or an Aseprite file in a format that hitlens reads");
  }

  [[nodiscard]] Asset from_pictures(std::vector<Picture> pictures) const {
    const auto key = key_for(pictures[0].image);
    Asset asset;
    for (Picture& picture : pictures) {
      remove_color(picture.image, key);
      asset.frames.push_back({"", std::make_shared<Image>(std::move(picture.image)), picture.duration_ms});
    }
    return asset;
  }

  [[nodiscard]] Asset keyed(Asset asset) const {
    const auto key = key_for(*asset.frames[0].image);
    for (std::size_t i = 0; key && i < asset.frames.size(); ++i) {
      const auto image = std::make_shared<Image>(*asset.frames[i].image);
      remove_color(*image, key);
      asset.frames[i].image = image;
    }
    return asset;
  }

  /// Real atlases often name an image that was renamed with them; it then lies beside them, with their stem.
  fs::path find_page(const std::string& written, bool only_page) {
    const fs::path folder = home_folder(context_.file);
    fs::path named = written.empty() ? "" : resolve_path(written, folder, context_);
    if (!written.empty() && is_on_disk(noted(named))) return named;

    std::vector<std::string> guesses;
    if (named.has_filename()) guesses.push_back(named.filename().string());
    // "hero.atlas.txt" may go with "hero.atlas.png" or with "hero.png".
    for (fs::path stem = context_.file.filename(); only_page && stem.has_extension();) {
      stem = stem.stem();
      for (const char* extension : {".png", ".webp", ".gif", ".bmp", ".tga", ".jpg"})
        guesses.push_back(stem.string() + extension);
    }
    for (const std::string& guess : guesses) {
      fs::path beside = resolve_path(guess, folder, context_);
      if (!is_file_on_disk(beside)) continue;
      if (!written.empty())
        context_.warn("", "its page " + in_quotes(written) + " is missing, so " + in_quotes(guess) +
                              " beside it is used");
      return noted(beside);
    }
    throw Error(context_.file, written.empty() ? "names no image, and none with its name lies beside it"
                                               : "its page " + in_quotes(written) + " is missing");
  }

  Asset unpack(AtlasPlan plan) override {
    const std::vector<std::string> names = plan.pages;
    return unpack_atlas(std::move(plan), context_, progress(),
                        [&](std::size_t index) { return page(find_page(names[index], names.size() == 1)); });
  }

  Asset sliced(const Asset& whole, Grid grid) {
    if (whole.frames.size() > 1)
      throw Error(context_.file,
                  fmt::format("already has {} frames, so a grid cannot cut it", whole.frames.size()));
    const Image& sheet = *whole.frames[0].image;
    const Point cells = grid.cells_in(sheet);
    if (cells.x == 0 || cells.y == 0) {
      throw Error(context_.file,
                  fmt::format("no {} x {} cell fits in its {} x {} pixels, with a margin of {}", grid.w,
                              grid.h, sheet.w, sheet.h, grid.margin));
    }
    check_image_size(context_.file, grid.w, grid.h, std::int64_t{cells.x} * cells.y);
    // A grid is an atlas with one page, which has had its colour key already.
    AtlasPlan plan{{""}};
    for (int i = 0; i < cells.x * cells.y; ++i)
      plan.regions.push_back({.crop = grid.cell(i % cells.x, i / cells.x), .size{grid.w, grid.h}});
    Asset cut = unpack_atlas(std::move(plan), context_, progress(),
                             [&](std::size_t) { return OpenPage{whole.frames[0].image}; });
    cut.layers = whole.layers;
    return cut;
  }

  const AssetRef& ref_;
};

}  // namespace

const fs::path& FileLoad::noted(const fs::path& file) {
  trail_.emplace_back(file, stamp_of(file));
  return file;
}

OpenPage FileLoad::page(const fs::path& image) {
  const auto sheet = pages_.get(image);
  return {sheet, key_for(*sheet)};
}

std::optional<Color> FileLoad::key_for(const Image& image) const {
  return color_key_ ? color_key_->color_in(image) : std::nullopt;
}

void FileLoad::finish(LoadedFile& loaded) const {
  std::set<fs::path> listed;
  for (const auto& [file, stamp] : trail_) {
    // The trail also has folders and files that were missing, so that a file's arrival causes a reload.
    if (stamp != FileStamp{} && listed.insert(file).second && !is_folder(file)) loaded.files.push_back(file);
  }
  loaded.warnings.insert(loaded.warnings.end(), context_.warnings.begin(), context_.warnings.end());
  loaded.is_whole = loaded.is_whole && context_.is_whole;
}

Asset load_asset(const AssetRef& ref, Progress& progress, FileTrail& trail, PageCache& pages) {
  try {
    return Loader(ref, progress, trail, pages).load();
  } catch (const std::bad_alloc&) {
    throw Error(ref.path, "there is not enough memory to read it");
  }
}

Asset load_asset(const AssetRef& ref, Progress& progress, FileTrail& trail) {
  PageCache latest_only(0);
  return load_asset(ref, progress, trail, latest_only);
}

Asset load_asset(const AssetRef& ref) {
  Progress progress;
  FileTrail trail;
  return load_asset(ref, progress, trail);
}

std::vector<fs::path> atlas_pages(const fs::path& file) {
  const AssetRef ref{file.string()};
  Progress progress;
  FileTrail trail;
  PageCache unused;
  std::vector<fs::path> pages;
  // A damaged atlas has no known pages. Loading it reports the damage.
  static_cast<void>(failure_of([&] { pages = Loader(ref, progress, trail, unused).pages(); }));
  return pages;
}

}  // namespace hitlens::app
