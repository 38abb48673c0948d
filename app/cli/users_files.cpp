#include "cli/users_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "assets/asset.hpp"
#include "assets/file_head.hpp"
#include "assets/formats.hpp"
#include "assets/image/own_pictures.hpp"
#include "assets/tiled/tileset.hpp"
#include "base/text.hpp"
#include "io/json.hpp"
#include "os/os.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

/// "a scene", or nothing for a file that an output may replace.
using UsersKind = std::optional<std::string>;

bool head_mentions(std::string_view head, std::string_view part) {
  return head.find(part) != std::string_view::npos;
}

UsersKind kind_by_name(const fs::path& file) {
  static const std::set<std::string> of_editors{".tx",    ".world",  ".tiled-project",
                                                ".godot", ".import", ".yyp"};
  static const std::set<std::string> of_code{".py", ".lua", ".gd", ".js",  ".ts",
                                             ".cs", ".c",   ".h",  ".cpp", ".hpp"};
  const std::string name = lower_case(file.filename().string());
  if (name.ends_with(".hitboxes.json")) return "a hitbox file";
  if (name == "hitlens.json") return "a project file";
  if (of_editors.contains(extension_of(file))) return "an editor's own file";
  return of_code.contains(extension_of(file)) ? UsersKind("source code") : std::nullopt;
}

/// Every JSON document that hitlens writes as a result starts in this way. It may be too large to parse.
bool is_own_json(std::string head) {
  std::erase_if(head, [](char c) { return c == ' ' || c == '\n' || c == '\t'; });
  for (const char* format : {"report", "audit", "lint", "inspect", "shapes", "box2d"}) {
    if (head.starts_with(std::string(R"({"format":"hitlens-)") + format + '"')) return true;
  }
  return head.starts_with(R"({"generator_info":"hitlens-)");
}

UsersKind kind_of_json(const fs::path& file, std::string_view head) {
  static const std::map<std::string_view, const char*> by_format{{"hitlens-scene", "a scene"},
                                                                 {"hitlens-hitboxes", "a hitbox file"},
                                                                 {"hitlens-project", "a project file"},
                                                                 {"hitlens-lint-baseline", "a baseline"}};
  static const std::map<std::string_view, const char*> by_key{{"sprites", "a scene"},
                                                              {"expect", "a scene"},
                                                              {"groups", "a hitbox file"},
                                                              {"generator_info", "a shape editor's file"}};
  for (const auto& [format, kind] : by_format) {
    if (head_mentions(head, format)) return kind;
  }
  for (const std::string_view key : outer_keys_in_head(head)) {
    if (by_key.contains(key)) return by_key.at(key);
  }
  // The keys may come after the user's own. A file that does not parse may be a scene in the middle of an
  // edit.
  ParseContext context{file};
  Json document;
  if (failure_of([&] { document = read_json(context); })) return "a JSON file that hitlens did not write";
  for (auto member = document.begin(); document.is_object() && member != document.end(); ++member) {
    if (const auto kind = by_key.find(lower_case(member.key())); kind != by_key.end()) return kind->second;
  }
  return std::nullopt;
}

/// An exported Godot scene has only bodies and shapes. Godot 4 adds a uid when it saves one, and a script or
/// a picture needs an outside resource.
bool is_exported_godot_scene(std::string_view head) {
  static const std::set<std::string_view> exported_types{
      "node2d",           "staticbody2d",    "area2d",           "collisionpolygon2d",
      "collisionshape2d", "animationplayer", "animation",        "animationlibrary",
      "circleshape2d",    "capsuleshape2d",  "rectangleshape2d", "convexpolygonshape2d"};
  if (!head.starts_with("[gd_scene") || head_mentions(head, "uid=") || head_mentions(head, "[ext_resource"))
    return false;
  constexpr std::string_view type_key = " type=\"";
  for (std::size_t at = 0; (at = head.find(type_key, at)) != std::string_view::npos;) {
    at += type_key.size();
    const std::size_t end = head.find('"', at);  // The head may end in the middle of a name.
    if (end != std::string_view::npos && !exported_types.contains(head.substr(at, end - at))) return false;
  }
  return head_mentions(head, "body2d") || head_mentions(head, "shape2d") || head_mentions(head, "_shapes");
}

/// Tiled writes its version into whatever it saves.
bool is_exported_for_tiled(const fs::path& file, std::string_view head) {
  if (first_character(head) != '<' || head_mentions(head, "tiledversion")) return false;
  if (!starts_with_element(head, "map")) return is_exported_tileset(file);
  return head_mentions(head, R"(name="merged outlines")") && !head_mentions(head, "<tileset");
}

UsersKind users_kind_of(const fs::path& file) {
  if (UsersKind kind = kind_by_name(file)) return kind;
  const std::string head = searchable_head(file);
  if (is_own_json(head) || is_exported_godot_scene(head) || is_exported_for_tiled(file, head))
    return std::nullopt;
  const Format format = format_of(file);
  if (format == Format::level) return "a level";
  if (format == Format::engine) return "an engine's own file";
  if (first_character(head) == '{' && is_recording_file(file)) return "a recording";
  if (is_art_file(file)) {
    const bool is_render = format == Format::image && is_signed_png(read_file(file), {});
    return is_render ? std::nullopt : UsersKind("art");
  }
  return format == Format::json ? kind_of_json(file, head) : std::nullopt;
}

}  // namespace

void refuse_replacing_users_file(const fs::path& file) {
  const os::FileInfo info = os::file_info(file);
  if (info.kind != os::FileInfo::Kind::regular || info.size == 0) return;
  // Under both names, since a link's own may say nothing of what lies behind it.
  for (const fs::path& name : std::set{file, real_path(file)}) {
    if (const UsersKind kind = users_kind_of(name))
      throw Error(file, "is " + *kind + ", so it is not overwritten; choose another output, or add --force");
  }
}

}  // namespace hitlens::app
