#include "recording/written_art.hpp"

#include <fmt/core.h>

#include <ostream>

#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/base64.hpp"
#include "base/limits.hpp"
#include "scene/sprite_json.hpp"

namespace hitlens::app {
namespace {

/// Hitbox groups, masks and frames' names all go by the art's file.
bool works_without_its_file(const Appearance& appearance) {
  return !appearance.collider && appearance.mask_asset.empty() && !appearance.asset.sequence &&
         !(appearance.frame && std::holds_alternative<std::string>(*appearance.frame));
}

}  // namespace

void WrittenArt::start_run() {
  names_.clear();
  taken_.clear();
}

/// Empty when the art must stay in its file.
std::string WrittenArt::png_of(const AssetRef& ref, bool may_embed) {
  if (ref.embedded) return ref.embedded->bytes();
  std::string png;
  // Art that cannot be read stays a path, and is as much of a fault there as it was.
  static_cast<void>(failure_of([&] {
    if (!may_embed || format_of(ref.path) != Format::image) return;
    const std::vector<Picture> pictures = read_image(ref.path);
    if (pictures.size() == 1) png = encode_png(pictures[0].image);
  }));
  files_read_.emplace_back(ref.path);
  // Base64 adds a third, and a line has a limit.
  return png.size() <= limits::text_bytes / 2 ? png : "";
}

void WrittenArt::note_needed(const AssetRef& ref) {
  if (!linked_.insert(ref).second) return;
  std::vector<fs::path> files{ref.path};
  static_cast<void>(failure_of([&] { files = load_asset(ref).files; }));
  if (std::error_code ignored; fs::exists(hitbox_file_of(ref.path), ignored))
    files.push_back(hitbox_file_of(ref.path));
  for (const fs::path& file : files) files_needed_.insert(file.string());
  files_read_.insert(files_read_.end(), files.begin(), files.end());
}

const std::string& WrittenArt::name_for(const Costume& costume, Json& keys) {
  Json line{{"art", costume.art}};
  for (const char* key : {"asset", "grid", "color_key", "show_layers", "hide_layers", "sequence", "level"}) {
    if (keys.contains(key)) line[key] = keys[key];
    keys.erase(key);
  }
  const AssetRef& ref = costume.appearance.asset;
  const bool may_embed = ref.embedded || works_without_its_file(costume.appearance);
  const auto [entry, is_new] = names_.try_emplace({costume.art, ref, may_embed}, costume.art);
  std::string& name = entry->second;
  if (!is_new) return name;
  // A game may use one name for several pictures in turn.
  for (std::size_t number = names_.size(); !taken_.insert(name).second; ++number)
    name = fmt::format("{} ({})", costume.art, number);
  line["art"] = name;
  if (const std::string png = png_of(ref, may_embed); !png.empty()) {
    line.erase("asset");
    line["png"] = to_base64(png);
  } else {
    note_needed(ref);
  }
  out_ << compact_json(line) << '\n';
  return name;
}

Json WrittenArt::keys_of(const Costume& costume) {
  const Appearance& appearance = costume.appearance;
  Sprite sprite{costume.name, appearance};
  sprite.hidden = costume.hidden;
  sprite.layer = costume.layer;
  if (appearance.asset.embedded) sprite.appearance.asset.path = "embedded";  // Its own may be any text.
  Json keys = sprite_json(sprite, folder_);
  const std::string& art = name_for(costume, keys);
  keys["art"] = art;
  for (const char* key : {"x", "y"}) keys.erase(key);
  if (costume.name.empty()) keys.erase("name");
  // The label must stay the same.
  if (costume.name.empty() && costume.layer == default_layer && art != costume.art)
    keys["name"] = costume.art;
  for (const Shape& shape : costume.shapes) keys["shapes"].push_back(json_of(shape));
  if (!appearance.mask_asset.empty()) note_needed(appearance.mask_ref());
  return keys;
}

}  // namespace hitlens::app
