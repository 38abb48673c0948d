#include "level/formats/tiled_project.hpp"

#include <mutex>
#include <regex>

#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/json_value.hpp"
#include "level/formats/level_list.hpp"

namespace hitlens::app {
namespace {

/// In order. None for a folder that cannot be listed.
std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code unlisted;
  for (fs::directory_iterator entry(folder, unlisted); !unlisted && entry != fs::directory_iterator();
       entry.increment(unlisted))
    files.push_back(entry->path());
  std::ranges::sort(files);
  return files;
}

/// The projects and the worlds in a folder. Each of a thousand maps asks, so the answer is kept until the
/// folder changes.
std::vector<fs::path> tiled_side_files_in(const fs::path& folder) {
  static std::mutex mutex;
  static std::map<fs::path, std::pair<FileStamp, std::vector<fs::path>>> known;
  const FileStamp now = stamp_of(folder);
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = known.try_emplace(folder);
  auto& [stamp, files] = entry->second;
  if (is_new || std::exchange(stamp, now) != now) {
    stamp = now;
    files = files_in(folder);
    std::erase_if(files, [](const fs::path& file) {
      return extension_of(file) != ".tiled-project" && extension_of(file) != ".world";
    });
  }
  return files;
}

/// Those with one extension, from a map's folder upwards.
std::vector<fs::path> tiled_side_files_of(const fs::path& map, std::string_view extension) {
  std::vector<fs::path> found;
  for (fs::path folder = real_path(map).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    for (const fs::path& file : tiled_side_files_in(folder)) {
      if (extension_of(file) == extension) found.push_back(file);
    }
  }
  return found;
}

std::vector<JsonValue> tiled_list(JsonObject& object, std::string_view key) {
  const auto list = object.find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

int world_number(JsonObject& object, std::string_view key, int fallback = 0) {
  const auto field = object.find(key);
  return field ? static_cast<int>(std::lround(field->number(-limits::coordinate, limits::coordinate)))
               : fallback;
}

/// A world's maps, with their places.
class TiledWorld {
 public:
  std::vector<ListedLevel> levels;  ///< `other_name` is the path as it is written.
  std::vector<fs::path> files;

  explicit TiledWorld(ParseContext& context) : context_(context), folder_(home_folder(context.file)) {
    const Json json = read_json(context);
    JsonObject world(JsonValue(json, context));
    for (const JsonValue& item : tiled_list(world, "maps")) {
      JsonObject map(item);
      add(map.need("fileName").text(), {world_number(map, "x"), world_number(map, "y"),
                                        world_number(map, "width"), world_number(map, "height")});
    }
    for (const JsonValue& item : tiled_list(world, "patterns")) add_pattern(JsonObject(item));
    std::map<std::string, int> uses;
    for (const ListedLevel& level : levels) ++uses[level.name];
    for (ListedLevel& level : levels) level.name = uses[level.name] > 1 ? level.other_name : level.name;
  }

  /// Early worlds give no sizes. Tiled takes those from the maps.
  void measure_maps() {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      Rect& place = levels[i].place.value();
      if (!place.empty()) continue;
      // A map that cannot be read is named when it is opened.
      static_cast<void>(failure_of([&] {
        const Point size = tiled_map_size(files[i]);
        place = {place.x, place.y, size.x, size.y};
      }));
    }
  }

 private:
  void add(const std::string& written, Rect place) {
    files.push_back(resolve_path(written, folder_, context_));
    levels.push_back({files.back().stem().string(), written, place});
  }

  /// The two numbers that the expression takes from a file's name give its place.
  void add_pattern(JsonObject pattern) {
    constexpr std::size_t longest = 200;  // The library's compiler uses the stack for each character.
    const JsonValue written = pattern.need("regexp");
    if (written.text().size() > longest) written.fail("is longer than the limit of 200 characters");
    const Point step{world_number(pattern, "multiplierX", 1), world_number(pattern, "multiplierY", 1)};
    const Point offset{world_number(pattern, "offsetX"), world_number(pattern, "offsetY")};
    const Point size{world_number(pattern, "mapWidth", std::abs(step.x)),
                     world_number(pattern, "mapHeight", std::abs(step.y))};
    try {
      const std::regex expression(written.text());
      if (expression.mark_count() != 2) written.fail("needs two groups, for x and y");
      for (const fs::path& file : files_in(folder_)) {
        const std::string name = file.filename().string();
        std::smatch match;
        if (!std::regex_search(name, match, expression)) continue;
        const auto along = [&](std::size_t group, int by, int from) {
          return static_cast<int>(std::clamp<double>(parse_number(match.str(group)).value_or(0) * by + from,
                                                     -limits::coordinate, limits::coordinate));
        };
        add(name, {along(1, step.x, offset.x), along(2, step.y, offset.y), size.x, size.y});
      }
    } catch (const std::regex_error&) {
      written.fail("is not a regular expression that hitlens can read");
    }
  }

  ParseContext& context_;
  fs::path folder_;
};

}  // namespace

TiledClasses::TiledClasses(FileLoad& load, const fs::path& map) {
  const std::vector<fs::path> projects = tiled_side_files_of(map, ".tiled-project");
  if (projects.empty()) return;
  const auto failure = failure_of([&] {
    ParseContext context{load.noted(projects[0])};
    const Json json = read_json(context);
    JsonObject project(JsonValue(json, context));
    for (const JsonValue& item : tiled_list(project, "propertyTypes")) {
      JsonObject type(item);
      for (const JsonValue& entry : tiled_list(type, "members")) {
        JsonObject member(entry);
        const auto value = member.find("value");
        defaults_[type.need("name").text()][member.need("name").text()] = !value ? ""
                                                                          : value->json().is_string()
                                                                              ? value->text()
                                                                              : compact_json(value->json());
      }
    }
  });
  if (failure) load.context().lose(failure->within({map, "its classes' defaults are left out"}));
}

Properties TiledClasses::complete(Properties own, const std::string& label) const {
  const auto found = defaults_.find(label);
  return found != defaults_.end() ? with_defaults(std::move(own), found->second) : own;
}

std::vector<LevelBuilder> read_tiled_world(FileLoad& load, const LevelRef& ref) {
  TiledWorld world(load.context());
  world.measure_maps();
  LevelImages images(load);
  return read_listed_levels(load, ref, world.levels, [&](std::size_t i) {
    ParseContext map{load.noted(world.files[i])};
    if (!is_file_on_disk(map.file))
      throw Error("its file " + in_quotes(world.levels[i].other_name) + " is missing");
    LevelBuilder builder = read_tiled_map(load, map, images);
    for (Diagnostic& warning : map.warnings) load.context().warn(std::move(warning));
    return builder;
  });
}

LevelBuilder read_lone_tiled_map(FileLoad& load) {
  LevelImages images(load);
  LevelBuilder builder = read_tiled_map(load, load.context(), images);
  const fs::path own = real_path(load.context().file);
  for (const fs::path& file : tiled_side_files_of(own, ".world")) {
    const auto failure = failure_of([&] {
      if (level_kind_of(file) != LevelKind::tiled_world) return;  // Other programs use the extension too.
      ParseContext context{load.noted(file)};
      TiledWorld world(context);
      const auto is_own = [&](const fs::path& map) {
        return map.filename() == own.filename() && real_path(map) == own;
      };
      const auto found = std::ranges::find_if(world.files, is_own);
      if (found == world.files.end()) return;
      world.measure_maps();
      for (const Rect place :
           neighbours_among(world.levels, static_cast<std::size_t>(found - world.files.begin())))
        builder.level.neighbours.push_back(place);
    });
    if (failure) load.context().warn(failure->within({load.context().file, "its neighbours are not known"}));
  }
  return builder;
}

}  // namespace hitlens::app
