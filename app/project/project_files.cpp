#include "project/project_files.hpp"

#include <algorithm>
#include <set>

#include "art/art_walk.hpp"
#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/formats/unread_levels.hpp"
#include "os/os.hpp"
#include "recording/tick_reader.hpp"
#include "scene/scene_audit.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// A game's folder is full of JSON of its own, some of which does not parse. A scene has certain words. A
/// file that was emptied, cut short or left in the middle of a merge may have been one.
bool is_worth_reading_as_a_scene(const fs::path& file) {
  const std::string text = lower_case(text_of_head(read_file(file, limits::text_bytes)));
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  const bool is_damaged = std::ranges::count(text, '{') > std::ranges::count(text, '}') ||
                          trimmed(text).empty() || has("<<<<<<< ");
  return is_damaged || has("\"hitlens-scene\"") || (has("\"sprites\"") && has("\"asset\""));
}

/// What a recorder leaves when it fails at once: nothing, or the start of a header.
bool is_barely_begun_recording(const fs::path& file) {
  constexpr std::string_view header = R"({"format":"hitlens-recording")";
  std::string text = read_file(file, 2 * header.size());
  std::erase_if(text, [](char c) { return c == ' ' || c == '\r' || c == '\n'; });
  return header.starts_with(text);
}

/// For `check`, whose folders are meant to hold scenes.
bool is_scene_in_folder(const fs::path& file) {
  // A link to nothing may have been a folder of scenes.
  if (!file.has_extension()) return os::file_info(file).kind == os::FileInfo::Kind::absent;
  return extension_of(file) == ".json" && file.filename() != project_file_name && !is_art_file(file) &&
         !is_level_file(file) && !is_recording_file(file) && may_be_scene(file);
}

/// Nothing for art, which ArtWalk finds. Throws Error when the file cannot be read.
std::optional<FileKind> kind_in_folder(const fs::path& file) {
  if (const auto level = level_kind_of(file))
    // A world's maps are found by themselves, and each then finds the world.
    return *level == LevelKind::ldtk_part || *level == LevelKind::tiled_world
               ? std::nullopt
               : std::optional(FileKind::level);
  if (is_recording_file(file))
    return is_surely_a_recording(file) || is_barely_begun_recording(file) ? std::optional(FileKind::recording)
                                                                          : std::nullopt;
  if (extension_of(file) == ".json" && is_worth_reading_as_a_scene(file) && is_scene_in_folder(file))
    return FileKind::scene;
  return std::nullopt;
}

class FileLister {
 public:
  FileLister(const FileSelection& selection, const Exclusions& exclusions)
      : selection_(selection), exclusions_(exclusions) {}

  FileList list() && {
    std::vector<std::string> with_art;
    for (const std::string& path : selection_.paths) {
      const bool has_files = is_folder(path);
      const FileKind kind = selection_.only_kind ? *selection_.only_kind
                            : has_files          ? FileKind::art
                                                 : kind_of_named(path);
      if (kind == FileKind::art) with_art.push_back(path);
      if (selection_.only_kind == FileKind::art || leaves_out(path)) continue;
      if (has_files)
        add_folder(path);
      else if (kind != FileKind::art)
        add(path, kind);
    }
    if (!with_art.empty()) add_art(std::move(with_art));
    if (!selection_.only_kind && selection_.paths == std::vector<std::string>{"."}) {
      for (ListedFile& file : list_.files) file.path = file.path.generic_string().substr(std::size("./") - 1);
    }
    std::ranges::stable_sort(list_.files, {}, &ListedFile::kind);
    return std::move(list_);
  }

 private:
  bool leaves_out(const fs::path& path) {
    stop_if_cancelled();
    const bool is_excluded = exclusions_.covers(path);
    list_.is_any_excluded = list_.is_any_excluded || is_excluded;
    return is_excluded;
  }

  void add(const fs::path& file, FileKind kind) {
    // Only several paths, or links, can lead to a file twice. Art may be linted twice unharmed, and is spared
    // the cost.
    const bool may_repeat = kind != FileKind::art || selection_.paths.size() > 1;
    if (!may_repeat || seen_.emplace(kind == FileKind::art ? full_path(file) : real_path(file), kind).second)
      list_.files.push_back({file, kind});
  }

  void add_error(const Diagnostic& error) {
    if (std::ranges::count(list_.errors, error) == 0) list_.errors.push_back(error);
  }

  void add_art(std::vector<std::string> paths) {
    const ArtWalk walk(std::move(paths), selection_.guarded_output,
                       {.sequences = selection_.sequences,
                        .pixels_only = true,
                        .excluded = [this](const fs::path& path) { return leaves_out(path); },
                        .may_be_empty = true});
    walk.for_each([&](const fs::path& file) { add(file, FileKind::art); },
                  [&](const Diagnostic& error) { add_error(error); });
  }

  void add_folder(const fs::path& folder) {
    walk_folder(
        folder,
        [&](const fs::path& file) {
          if (!has_name_of_art(file) && !leaves_out(file)) add_if_wanted(file);
        },
        [&](const Diagnostic& error) { add_error(error); },
        [&](const fs::path& inner) { return is_generated_folder(inner) || leaves_out(inner); });
  }

  void add_if_wanted(const fs::path& file) {
    if (selection_.only_kind) {
      if (is_scene_in_folder(file)) add(file, FileKind::scene);
      return;
    }
    static const std::set<std::string> own_extensions{".tmx", ".tmj", ".ldtk", ".jsonl"};
    std::optional<FileKind> kind;
    const auto failure = failure_of([&] { kind = kind_in_folder(file); });
    if (kind) add(file, *kind);
    // The walk for art reports other names that cannot be read, such as those of JSON. The rest are not ours.
    if (failure && own_extensions.contains(extension_of(file))) list_.errors.push_back(*failure);
  }

  const FileSelection& selection_;
  const Exclusions& exclusions_;
  FileList list_;
  std::set<std::pair<fs::path, FileKind>> seen_;  ///< A Godot scene may be both a level and art.
};

}  // namespace

FileKind kind_of_named(const fs::path& file) {
  if (is_level_file(file) || unread_level_kind(file) != nullptr) return FileKind::level;
  if (is_recording_file(file)) return FileKind::recording;
  if (has_name_of_art(file) || is_art_file(file)) return FileKind::art;
  // The reader says what such a file lacks.
  if (extension_of(file) == ".tscn" || extension_of(file) == ".world") return FileKind::level;
  // A game that has only just started has written too little to tell, so all the rest goes to that reader.
  return is_scene_file(file) && (extension_of(file) == ".json" || may_be_scene(file)) ? FileKind::scene
                                                                                      : FileKind::recording;
}

std::vector<fs::path> pattern_starts(const FileSelection& selection) {
  std::vector<fs::path> starts{"."};
  for (std::size_t i = 0; i < selection.paths.size() && !selection.exclude.empty(); ++i) {
    const fs::path whole = full_path(selection.paths[i]);
    starts.push_back(is_folder(whole) ? whole : whole.parent_path());
  }
  return starts;
}

Exclusions::Exclusions(const FileSelection& selection, ProjectFinder projects)
    : own_(selection.exclude, pattern_starts(selection)), projects_(std::move(projects)) {
  for (const std::string& path : selection.paths) {
    if (is_folder(path)) named_folders_.insert(path);
  }
}

bool Exclusions::covers(const fs::path& path) const {
  if (own_.covers(path)) return true;
  // A folder that the user named is its own project's, and never that of a project above that one.
  const Project* project = named_folders_.contains(path) ? projects_.in_folder(path) : projects_.above(path);
  return project != nullptr && project->exclude.covers(path);
}

FileList list_files(const FileSelection& selection, const Exclusions& exclusions) {
  return FileLister(selection, exclusions).list();
}

}  // namespace hitlens::app
