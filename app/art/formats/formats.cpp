#include "art/formats/formats.hpp"

#include <algorithm>
#include <set>

#include "art/formats/aseprite/aseprite.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "art/formats/engine/engine_format.hpp"
#include "art/formats/godot/godot_tree.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Enough to get past a licence comment, and little enough to look at every file of a folder.
constexpr std::size_t sniffed_bytes = 8192;

/// The start of a file. UTF-16 without a mark loses its zeros here, so that its format is recognised and its
/// reader names the encoding as the fault. Otherwise a folder's walk would pass over it in silence.
std::string sniffed_head(const fs::path& file) {
  std::string head = read_file(file, sniffed_bytes);
  constexpr std::size_t tried = 16;  // No image starts with eight characters and a zero beside each.
  bool utf16 = head.size() >= tried;
  for (std::size_t i = 0; utf16 && i < tried; ++i) {
    const bool high_byte = (i % 2 == 0) == (head[0] == '\0');
    utf16 = high_byte ? head[i] == '\0' : static_cast<unsigned char>(head[i]) >= '\t';
  }
  if (utf16) std::erase(head, '\0');
  return head;
}

/// The start of a file as lower-case text, in which every line ends with a line feed.
std::string searchable_text(std::string_view head) {
  std::string text = lower_case(text_of_head(head));
  std::ranges::replace(text, '\r', '\n');
  return text;
}

/// A line that names an image, and later one that places a region; or the list that the same reader takes.
bool looks_like_libgdx(std::string_view text) {
  if (is_list_atlas(text)) return true;
  bool has_page = false;
  for (const std::string_view raw : split(text, '\n')) {
    const std::string_view line = trimmed(raw);
    const std::size_t colon = line.find(':');
    if (line.empty() || line.starts_with("# ") || line.starts_with("//")) continue;
    if (!has_page && colon != std::string_view::npos) return false;
    has_page = true;
    if (colon == std::string_view::npos) continue;
    const std::string_view key = trimmed(line.substr(0, colon));
    const auto values = split(line.substr(colon + 1), ',');
    if ((key == "bounds" || key == "xy") && values.size() >= 2 && parse_number(values[0])) return true;
    if (key == "filter" && (line.ends_with("nearest") || line.ends_with("linear"))) return true;
  }
  return false;
}

std::optional<LevelKind> json_level_kind(const fs::path& file, std::string_view head) {
  const std::set<std::string_view> keys = outer_keys_in_head(head);
  const auto has = [&](const char* key) { return keys.contains(key); };
  const auto mentions = [&](const char* part) { return head.find(part) != std::string_view::npos; };
  if (has("format") && has("cell") && mentions("\"hitlens-tile-map\"")) return LevelKind::tile_map;
  if (has("sprites") || has("frames") || has("format")) return std::nullopt;
  const std::string extension = extension_of(file);
  if (extension == ".world" && (has("maps") || has("patterns"))) return LevelKind::tiled_world;
  if (extension == ".ldtkl" || has("layerinstances")) return LevelKind::ldtk_part;
  if (extension == ".ldtk" ||
      (has("jsonversion") && (has("defs") || has("defaultgridsize") || has("worldlayout"))) ||
      (has("__header__") && mentions("ldtk project json")))
    return LevelKind::ldtk;
  // Tiled sorts its keys, so those after the first layer's cells may lie past the head that was read.
  const bool has_layer = mentions("\"data\"") || mentions("\"chunks\"") || mentions("\"objects\"");
  const bool is_map =
      (has("tilesets") && has("tilewidth")) || (has("orientation") && has("tilewidth")) ||
      (has("layers") && (has("infinite") || has("tilewidth") || (has("height") && has_layer)));
  return extension == ".tmj" || is_map ? std::optional(LevelKind::tiled) : std::nullopt;
}

std::optional<LevelKind> level_kind_in(const fs::path& file, std::string_view head) {
  const char first = first_character(head);
  if (first == '{') return json_level_kind(file, head);
  if (first == '<' && starts_with_element(head, "map")) return LevelKind::tiled;
  // By its name, so that a damaged one gets its reader's message.
  const std::string extension = extension_of(file);
  if (extension == ".tmx" || extension == ".tmj") return LevelKind::tiled;
  return extension == ".ldtk" ? std::optional(LevelKind::ldtk) : std::nullopt;
}

const EngineFormat* find_engine_format(const fs::path& file, std::string_view text) {
  for (const EngineFormat* format :
       {&cocos_format, &gamemaker_format, &godot_format, &tileset_format, &unity_format}) {
    if (format->recognises(file, text)) return format;
  }
  return nullptr;
}

}  // namespace

bool is_on_disk(const fs::path& path) {
  std::error_code counts_as_missing;
  return fs::exists(path, counts_as_missing);
}

bool is_file_on_disk(const fs::path& path) {
  std::error_code counts_as_missing;
  return fs::is_regular_file(path, counts_as_missing);
}

std::string searchable_head(const fs::path& file) { return searchable_text(sniffed_head(file)); }

const EngineFormat& engine_format_of(const fs::path& file) {
  const EngineFormat* format = find_engine_format(file, searchable_head(file));
  if (format == nullptr) throw Error(file, "changed while it was being read");
  return *format;
}

Format format_of(const fs::path& file) {
  const std::string head = sniffed_head(file);
  if (is_aseprite(head)) return Format::aseprite;
  // Most files are these, and trying each as every text format is a tenth of the work on a small sprite.
  if (head.starts_with("\x89PNG") && extension_of(file) == ".png") return Format::image;
  // Text comes before images, because SDL2_image takes any text that mentions <svg for one.
  const std::string text = searchable_text(head);
  if (level_kind_in(file, text)) return Format::level;
  if (find_engine_format(file, text) != nullptr) return Format::engine;
  const auto mentions = [&](const char* part) { return text.find(part) != std::string::npos; };
  // A TGA starts with the length of its comment, which may be the code of '{' or '<'.
  const char first = extension_of(file) == ".tga" ? '\0' : first_character(head);
  if (first == '{') return Format::json;
  if (first == '<' && (!mentions("<svg") || mentions("<textureatlas") || mentions("<tileset")))
    return Format::xml;
  if (looks_like_libgdx(text)) return Format::libgdx;
  // The image decoder has the message for an empty file.
  if (head.empty() || is_image(head, file)) return Format::image;
  return extension_of(file) == ".atlas" ? Format::libgdx : Format::unknown;
}

std::optional<LevelKind> level_kind_of(const fs::path& file) {
  const std::string head = sniffed_head(file);
  if (is_aseprite(head)) return std::nullopt;
  const std::string text = searchable_text(head);
  if (godot_format.recognises(file, text))
    return holds_godot_tile_map(file) ? std::optional(LevelKind::godot) : std::nullopt;
  return level_kind_in(file, text);
}

bool is_only_a_level(const fs::path& file) {
  bool level = false;
  static_cast<void>(failure_of([&] { level = format_of(file) == Format::level; }));  // As below.
  return level;
}

bool is_level_file(const fs::path& file) {
  bool level = false;
  // The caller goes on to read the file as something else, and that reader says why it cannot be read.
  static_cast<void>(failure_of([&] { level = level_kind_of(file).has_value(); }));
  return level;
}

bool is_art_file(const fs::path& file) {
  bool art = false;
  // On a failure, the answer so far stands. A damaged file then counts as art, and loading it says why.
  static_cast<void>(failure_of([&] {
    const Format format = format_of(file);
    const std::string head = sniffed_head(file);
    const std::string text = searchable_text(head);
    const auto mentions = [&](const char* part) { return text.find(part) != std::string::npos; };
    if (format == Format::level) return;
    if (format == Format::engine) {
      art = true;  // Stays when images() throws, since a damaged file counts as art.
      ParseContext context{file};
      art = !engine_format_of(file).images(context).empty();
    } else if (format == Format::xml) {
      art = mentions("<textureatlas");
    } else if (format == Format::json) {
      if (mentions("\"hitlens-recording\"")) return;  // It may be huge, and its game may write any words.
      // When the parse throws, this first judgement by the keys that the file mentions stands.
      const bool has_frames = mentions("\"frames\"") && mentions("\"frame\"");
      art = has_frames && !mentions("\"sprites\"");
      ParseContext context{file};
      const bool may_come_later = head.size() == sniffed_bytes && !mentions("\"sprites\"");
      art = (has_frames || may_come_later) && has_frame_entries(read_atlas_json(context));
    } else {
      // Web pages and source code may hold an <svg> element too.
      const char* kind = format == Format::image ? sdl_format_of(head, file) : nullptr;
      const bool only_holds_svg =
          kind != nullptr && std::string_view(kind) == "SVG" && extension_of(file) != ".svg";
      art = format != Format::unknown && !head.empty() && !only_holds_svg;
      // Settings files have such lines too. So a list counts only with an image of the same name beside it.
      if (art && is_list_atlas(text)) art = !atlas_pages(file).empty();
    }
  }));
  return art;
}

bool starts_with_element(std::string_view head, std::string_view name) {
  for (std::size_t at = head.find('<'); at < head.size(); at = head.find('<', at)) {
    const std::string_view tag = head.substr(at);
    if (!tag.starts_with("<!") && !tag.starts_with("<?"))
      return tag.substr(1).starts_with(name) && tag.find_first_of(" \t\n/>") == name.size() + 1;
    at = head.find(tag.starts_with("<!--") ? "-->" : ">", at);
  }
  return false;
}

std::set<std::string_view> outer_keys_in_head(std::string_view head) {
  std::set<std::string_view> keys;
  std::string_view last_text;
  int depth = 0;
  for (std::size_t at = 0; at < head.size(); ++at) {
    const char c = head[at];
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (c == ':' && depth == 1) keys.insert(last_text);
    if (c != '"') continue;
    const std::size_t start = ++at;
    while (at < head.size() && head[at] != '"') at += head[at] == '\\' ? 2 : 1;
    last_text = head.substr(start, at - start);
  }
  return keys;
}

}  // namespace hitlens::app
