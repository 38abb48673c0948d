#include "art/art_walk.hpp"

#include <algorithm>
#include <utility>

#include "art/asset.hpp"
#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/godot/godot_search.hpp"
#include "art/sequence.hpp"
#include "os/os.hpp"

namespace hitlens::app {
namespace {

/// Whether a file that cannot even be opened, such as a link to nothing, may be art or a folder of it.
bool is_unreadable_art(const fs::path& file) {
  static const std::set<std::string> extensions{"",      ".json", ".xml", ".plist", ".txt", ".tscn",
                                                ".tres", ".meta", ".yy",  ".tsx",   ".tsj"};
  return extensions.contains(extension_of(file)) && os::file_info(file).kind != os::FileInfo::Kind::other &&
         failure_of([&] { read_file(file, 1); });
}

/// In a folder, a file counts by its content, or by its name, so that a damaged image is not passed over.
bool is_art_in_folder(const fs::path& file) {
  if (!has_name_of_art(file)) return is_art_file(file) || is_unreadable_art(file);
  bool palette = false;  // Adobe's colour swatches share an extension with Aseprite.
  // A file that cannot be read counts as art, so that loading it reports the cause.
  static_cast<void>(
      failure_of([&] { palette = extension_of(file) == ".ase" && read_file(file, 4) == "ASEF"; }));
  return !palette;
}

/// Whether a .meta only makes one sprite of an image that is a frame of a sequence.
bool is_meta_of_sequence_frame(const ImageUser& user) {
  if (user.kind != ImageUser::Kind::unity_meta || !sequence_around(user.images[0])) return false;
  bool one_sprite = false;
  // A damaged .meta stays in the walk, so that loading it reports the cause.
  static_cast<void>(failure_of([&] { one_sprite = load_asset({user.file.string()}).frames.size() == 1; }));
  return one_sprite;
}

/// Whether hitboxes were saved for the image itself, which reading it through its .meta would hide.
bool is_meta_of_image_with_hitboxes(const ImageUser& user) {
  return user.kind == ImageUser::Kind::unity_meta && is_on_disk(hitbox_file_of(user.images[0].string())) &&
         !is_on_disk(hitbox_file_of(user.file.string()));
}

void refuse_overwriting_sequence(const fs::path& output, const fs::path& file) {
  const auto names = sequence_around(file);
  if (names && std::ranges::find(*names, real_path(output).filename().string()) != names->end())
    refuse_overwriting(output, {file.parent_path() / real_path(output).filename()});
}

}  // namespace

bool has_name_of_art(const fs::path& file) {
  static const std::set<std::string> extensions{".png",  ".gif", ".bmp", ".tga",      ".jpg",   ".jpeg",
                                                ".webp", ".qoi", ".ase", ".aseprite", ".atlas", ".apng",
                                                ".avif", ".jxl", ".tif", ".tiff",     ".pcx",   ".xcf",
                                                ".xpm",  ".pnm", ".ppm", ".pgm",      ".pbm"};
  return extensions.contains(extension_of(file));
}

ArtWalk::ArtWalk(std::vector<std::string> paths, const fs::path& output, WalkOptions options)
    : paths_(std::move(paths)), options_(std::move(options)) {
  require(!paths_.empty(), "a walk has a path");
  forget_godot_searches();
  std::vector<ImageUser> users;
  std::set<fs::path> listed;  // One of the paths may lie in another, and a file does not repeat itself.
  each_file(
      [&](const fs::path& file, bool named) {
        std::optional<ImageUser> user = survey(file, named);
        if (!user) return;
        ++size_;
        if (!output.empty()) {
          refuse_overwriting(output, {file});
          refuse_overwriting(output, user->images);
          if (named && options_.sequences) refuse_overwriting_sequence(output, file);
        }
        if (is_meta_of_image_with_hitboxes(*user) ||
            (options_.sequences && is_meta_of_sequence_frame(*user))) {
          engine_files_[file.string()] = false;
        } else if (!user->images.empty() && listed.insert(real_path(file)).second) {
          pages_.insert(user->images.begin(), user->images.end());
          users.push_back(std::move(*user));
        }
      },
      [](const Diagnostic&) {},  // The caller's own for_each() gets the folders' errors.
      [&](const fs::path& excluded) {
        // An excluded atlas's image is left out too, or it would be visited as a plain image.
        for (const fs::path& page : atlas_pages(excluded)) pages_.insert(real_path(page));
      });
  for (const fs::path& file : repeated_users(users, options_.pixels_only))
    engine_files_[file.string()] = false;
  // Count again: an image may have been counted before the file that uses it was seen.
  if (!pages_.empty() || !engine_files_.empty() || options_.sequences) {
    size_ = 0;
    // This only counts. The caller's own for_each() gets the folders' errors.
    for_each([&](const fs::path&) { ++size_; }, [](const Diagnostic&) {});
  }
  if (size_ == 0 && !options_.may_be_empty)
    throw Error(paths_[0], "holds no art in a format that hitlens reads");
}

std::optional<ImageUser> ArtWalk::survey(const fs::path& file, bool named) {
  ImageUser user;
  user.file = file;
  Format format = Format::unknown;
  // The survey only looks for shared images. Loading the file reports why it cannot be read.
  static_cast<void>(failure_of([&] { format = format_of(file); }));
  if (format == Format::engine) {
    const bool damaged =
        failure_of([&] {
          const EngineFormat& engine = engine_format_of(file);
          ParseContext context{file};
          user.images = engine.images(context);
          if (named || user.images.empty()) return;
          user.kind = &engine == &unity_format ? ImageUser::Kind::unity_meta : ImageUser::Kind::engine;
        }).has_value();
    const bool is_art = damaged || !user.images.empty();
    engine_files_[file.string()] = is_art;
    if (!named && !is_art) return std::nullopt;
  } else if (!named && !is_art_in_folder(file)) {
    return std::nullopt;
  } else if (format != Format::image) {
    user.images = atlas_pages(file);
  }
  for (fs::path& image : user.images) image = real_path(image);
  return user;
}

bool ArtWalk::is_excluded(const fs::path& path) const {
  if (!options_.excluded) return false;
  // Excluding an image excludes its .meta too.
  return options_.excluded(path) ||
         (extension_of(path) == ".meta" && options_.excluded(path.parent_path() / path.stem()));
}

bool ArtWalk::is_page(const fs::path& file) const {
  return !pages_.empty() && pages_.contains(real_path(file));
}

bool ArtWalk::stands_for_itself(const fs::path& file) const {
  if (const auto known = engine_files_.find(file.string()); known != engine_files_.end())
    return known->second;
  if (!is_art_in_folder(file) || is_page(file)) return false;
  const auto names = options_.sequences ? sequence_around(file) : nullptr;
  if (!names) return true;
  const auto first = std::ranges::find_if(*names, [&](const std::string& name) {
    const fs::path member = file.parent_path() / name;
    return !is_excluded(member) && !is_page(member);
  });
  return first != names->end() && *first == file.filename().string();
}

void ArtWalk::each_file(const std::function<void(const fs::path&, bool named)>& visit,
                        const std::function<void(const Diagnostic&)>& unreadable,
                        const std::function<void(const fs::path&)>& excluded) const {
  const auto leaves_out = [&](const fs::path& path) {
    stop_if_cancelled();
    if (!is_excluded(path)) return false;
    excluded(path);
    return true;
  };
  const std::string hitbox_ending = hitbox_file_of("").string();
  for (const std::string& path : paths_) {
    if (leaves_out(path)) continue;
    if (!is_folder(path)) {
      visit(path, true);
      continue;
    }
    walk_folder(
        path,
        [&](const fs::path& file) {
          if (!options_.unseen.empty() && real_path(file) == options_.unseen) return;
          // Looking into each of these would cost as much as reading the art beside it.
          if (file.filename().string().ends_with(hitbox_ending)) return;
          if (!is_generated_image(file) && !leaves_out(file)) visit(file, false);
        },
        unreadable,
        [&](const fs::path& folder) { return is_generated_folder(folder) || leaves_out(folder); });
  }
}

void ArtWalk::for_each(const std::function<void(const fs::path&)>& visit,
                       const std::function<void(const Diagnostic&)>& unreadable) const {
  std::set<fs::path> sequences;  // A shell turns walk_*.png into every member.
  const auto is_new_sequence = [&](const fs::path& file) {
    const auto names = options_.sequences ? sequence_around(file) : nullptr;
    return !names || sequences.insert(full_path(file).parent_path() / names->front()).second;
  };
  each_file(
      [&](const fs::path& file, bool named) {
        if ((named || stands_for_itself(file)) && is_new_sequence(file)) visit(file);
      },
      unreadable, [](const fs::path&) {});
}

}  // namespace hitlens::app
