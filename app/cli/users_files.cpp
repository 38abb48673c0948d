// Tells what a user made from what hitlens wrote, so that an output replaces only the second.
#include "cli/output.hpp"

#include <algorithm>
#include <set>

#include "art/asset.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/image/own_pictures.hpp"
#include "art/formats/tiled/tileset.hpp"
#include "base/text.hpp"
#include "io/text_file.hpp"
#include "os/os.hpp"
#include "recording/line_source.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

// Each `head` is the start of a file in lower case, as searchable_head() gives it.

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// JSON, HTML, JUnit, Markdown or CSV, which each start in a way of their own.
bool is_own_document(std::string head) {
  if (head.starts_with("<!doctype html>\n<html lang=\"en\">\n<meta charset"))
    return mentions_any(head, {"default-src 'none'; img-src data:"});
  std::erase_if(head, [](char c) { return c == ' ' || c == '\n' || c == '\t'; });
  for (const char* format : {"report", "audit", "lint", "check", "inspect", "shapes", "box2d"}) {
    if (head.starts_with(std::string(R"({"format":"hitlens-)") + format + '"')) return true;
  }
  // A tuning file that a user typed has no list of recordings.
  if (head.starts_with(R"({"format":"hitlens-tuning","version":1,"recordings":)")) return true;
  if (head.starts_with(R"({"$schema":"https://docs.oasis-open.org/sarif/)"))
    return mentions_any(head, {R"("driver":{"name":"hitlens")"});
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{
          R"({"generator_info":"hitlens-)", R"(<?xmlversion="1.0"?><testsuitesname="hitlens")",
          "#hitboxreport:", "a,b,verdict,intersection_x,", "path,frame,name,w,h,solid_pixels,"},
      [&](std::string_view start) { return head.starts_with(start); });
}

/// A text report has no mark, since people read it. So a file counts as one by its name, by the summary on
/// its first or last lines, or by holding only a word or two that keep its place.
bool is_text_report(const fs::path& file, std::string_view head) {
  static const std::set<std::string> for_reports{".txt", ".log", ".out"};
  static const std::set<std::string> for_results{".json", ".html", ".xml", ".md", ".csv",
                                                 ".png",  ".tscn", ".tsx", ".tmx"};
  if (mentions_any(head, {std::string_view("\0", 1)}) || first_character(head) == '{' ||
      first_character(head) == '<')
    return false;
  if (for_reports.contains(extension_of(file)) ||
      (head.starts_with("::") && mentions_any(head, {"title=hitlens%3a "})))
    return true;
  constexpr std::size_t longest_placeholder = 40;
  const std::string_view words = trimmed(head);
  if (words.size() <= longest_placeholder &&
      words.find_first_not_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos)
    return for_results.contains(extension_of(file));
  constexpr std::size_t summary_bytes = 400;
  const auto size = static_cast<std::size_t>(stamp_of(file).size);
  const std::string tail = read_part(file, size - std::min(size, summary_bytes), summary_bytes);
  return mentions_any(head.substr(0, summary_bytes),
                      {". alpha threshold ", "\n  frame  name ", "\n  solid: "}) ||
         mentions_any(tail, {"othing was judged", " after, missed hits "}) ||
         (mentions_any(tail, {" warning, ", " warnings, "}) && mentions_any(tail, {" note"})) ||
         (mentions_any(tail, {" passed, "}) && mentions_any(tail, {" failed, "}));
}

/// By the names that the exports give their nodes, and by the lack of what people add. Godot 4 also adds a
/// uid when it saves a scene, and a script or a picture needs an outside resource.
bool is_exported_godot_scene(const fs::path& file, std::string_view head) {
  static const std::set<std::string_view> exported_types{
      "node2d",           "staticbody2d",    "area2d",           "collisionpolygon2d",
      "collisionshape2d", "animationplayer", "animation",        "animationlibrary",
      "circleshape2d",    "capsuleshape2d",  "rectangleshape2d", "convexpolygonshape2d"};
  if (!head.starts_with("[gd_scene")) return false;
  const std::string text = lower_case(read_file(file));
  if (mentions_any(text, {" uid=", "[ext_resource", "[connection", " groups=", "\ncollision_", "\none_way_"}))
    return false;
  constexpr std::string_view type_key = " type=\"";
  for (std::size_t at = 0; (at = text.find(type_key, at)) != std::string::npos;) {
    at += type_key.size();
    if (!exported_types.contains(std::string_view(text).substr(at, text.find('"', at) - at))) return false;
  }
  return mentions_any(
      text, {R"(_shapes" type="node2d"])", R"(_hitboxes" type="node2d"])", R"([node name="outline0" )"});
}

/// Tiled writes its version into whatever it saves.
bool is_exported_for_tiled(const fs::path& file, std::string_view head) {
  if (first_character(head) != '<' || mentions_any(head, {"tiledversion"})) return false;
  if (!starts_with_element(head, "map")) return is_exported_tileset(file);
  return mentions_any(head, {R"(name="merged outlines")"}) && !mentions_any(head, {"<tileset"});
}

bool is_own_output(const fs::path& file, const std::string& head) {
  if (is_own_document(head) || is_exported_godot_scene(file, head) || is_exported_for_tiled(file, head))
    return true;
  const Format format = format_of(file);
  if (format == Format::image) return is_signed_png(read_file(file), {});
  return (format == Format::unknown || format == Format::libgdx) && !is_art_file(file) &&
         is_text_report(file, head);
}

/// For the message only.
const char* users_kind_of(const fs::path& file, std::string_view head) {
  if (is_only_a_level(file)) return "a level";
  if (is_art_file(file)) return "art";
  if (first_character(head) == '{') {
    if (is_recording_file(file)) return "a recording";
    const std::set<std::string_view> keys = outer_keys_in_head(head);
    if (keys.contains("sprites")) return "a scene";
    if (mentions_any(head, {"\"hitlens-project\""}) || file.filename() == "hitlens.json")
      return "a project file";
    if (keys.contains("groups")) return "a hitbox file";
  }
  return "not an earlier output of hitlens";
}

}  // namespace

void refuse_replacing_users_file(const fs::path& file) {
  const os::FileInfo info = os::file_info(file);
  if (info.kind != os::FileInfo::Kind::regular || info.size == 0) return;
  const fs::path real = real_path(file);  // A link's own name may say nothing of what lies behind it.
  const std::string head = searchable_head(real);
  if (is_own_output(real, head)) return;
  throw Error(file, std::string("is ") + users_kind_of(real, head) +
                        ", so it is not overwritten; choose another output, or add --force");
}

}  // namespace hitlens::app
