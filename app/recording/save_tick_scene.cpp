#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "art/asset.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "level/formats/tile_map.hpp"
#include "os/paths.hpp"
#include "recording/tick_scene.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {
namespace {

/// Only what every file system takes, and none reads as a path or tells apart by case.
std::string plain_file_word(const std::string& text, const char* when_empty) {
  constexpr std::size_t longest = 40;
  std::string word;
  for (const char c : lower_case(text)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      word += c;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
    if (word.size() == longest) break;
  }
  if (word.ends_with('_')) word.pop_back();
  return word.empty() ? when_empty : word;
}

/// A link counts as something there, wherever it points.
fs::file_type type_in_place(const fs::path& path) {
  std::error_code failed;
  const fs::file_type type = fs::symlink_status(path, failed).type();
  if (type == fs::file_type::none) throw Error(path, "cannot be written: " + failed.message());
  return type;
}

bool is_free_or_holds(const fs::path& file, const std::string& bytes) {
  const fs::file_type type = type_in_place(file);
  return type == fs::file_type::not_found ||
         (type == fs::file_type::regular && read_file(file, bytes.size() + 1) == bytes);
}

/// The folder beside a saved scene, for the pictures that have no file of their own. It never replaces a
/// file. Unless keep() is called, it takes away the files that it added.
class ArtFolder {
 public:
  /// "bug.json" gets "bug_art". Nothing is made before the first add().
  explicit ArtFolder(fs::path scene_file) : scene_file_(std::move(scene_file)) {}
  ArtFolder(const ArtFolder&) = delete;
  ArtFolder& operator=(const ArtFolder&) = delete;
  ~ArtFolder();

  /// Gives the text of the hitbox file that goes with a picture of that name, or nothing for no such file.
  using HitboxText = std::function<std::string(const fs::path& picture)>;
  /// Gives the picture's file. `name` and `extension` may be any text: they only suggest what to call it.
  /// Files that already hold the same bytes are used again.
  fs::path add(const std::string& name, const std::string& extension, const std::string& bytes,
               const HitboxText& hitbox_text);
  void keep() { made_.clear(); }

 private:
  const fs::path& folder();
  void write_if_absent(const fs::path& file, const std::string& bytes);

  fs::path scene_file_;
  fs::path folder_;
  std::vector<fs::path> made_;  ///< In the order of their making.
  std::map<std::string, int> last_number_;
};

ArtFolder::~ArtFolder() {
  // This undoes a save that failed, and that failure is the one to report.
  std::error_code ignored;
  for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
}

const fs::path& ArtFolder::folder() {
  if (!folder_.empty()) return folder_;
  std::error_code failed;
  if (fs::is_other(scene_file_, failed))
    throw Error(scene_file_, "is not a regular file, so the scene's art cannot be written beside it");
  const std::string name =
      os::joined(home_folder(scene_file_), real_path(scene_file_).stem()).string() + "_art";
  for (int number = 1; folder_.empty(); ++number) {
    const fs::path path = number == 1 ? name : fmt::format("{}_{}", name, number);
    const fs::file_type type = type_in_place(path);
    if (type == fs::file_type::not_found) {
      if (fs::create_directory(path, failed)) made_.push_back(path);
      if (failed) throw Error(scene_file_, "cannot be written: " + failed.message());
    }
    if (type == fs::file_type::not_found || type == fs::file_type::directory) folder_ = path;
  }
  return folder_;
}

void ArtFolder::write_if_absent(const fs::path& file, const std::string& bytes) {
  if (type_in_place(file) != fs::file_type::not_found) return;
  write_file(file, bytes);
  made_.push_back(file);
}

fs::path ArtFolder::add(const std::string& name, const std::string& extension, const std::string& bytes,
                        const HitboxText& hitbox_text) {
  const std::string stem = plain_file_word(name, "art");
  while (true) {
    // Even the first has a number, since Windows keeps names such as "con.png" for devices.
    fs::path file = os::joined(
        folder(), fmt::format("{}-{}.{}", stem, ++last_number_[stem], plain_file_word(extension, "png")));
    if (!is_free_or_holds(file, bytes)) continue;
    const std::string hitboxes = hitbox_text(file);
    const fs::path hitbox_file = hitbox_file_of(file.string());
    if (!hitboxes.empty() && !is_free_or_holds(hitbox_file, hitboxes)) continue;
    write_if_absent(file, bytes);
    if (!hitboxes.empty()) write_if_absent(hitbox_file, hitboxes);
    return file;
  }
}

/// The sprites that use one picture in one way, and what the picture holds.
struct ArtToMove {
  AssetRef ref;
  std::vector<Sprite*> sprites;
  std::optional<Asset> asset;  ///< Absent when it cannot be read.
  Hitboxes hitboxes;
};

std::vector<ArtToMove> art_in_use(Scene& scene) {
  std::vector<ArtToMove> all;
  std::map<std::pair<AssetRef, std::string>, std::size_t> places;
  for (Sprite& sprite : scene.sprites) {
    if (sprite.appearance.tile_map) continue;
    // Colliders with no picture share one clear pixel. Each gets a copy that has only its own shapes.
    const std::string own_shapes = sprite.appearance.shapes ? sprite.unknown : "";
    const auto [place, is_new] = places.try_emplace({sprite.appearance.asset, own_shapes}, all.size());
    if (is_new) all.push_back({sprite.appearance.asset});
    all[place->second].sprites.push_back(&sprite);
  }
  return all;
}

/// The game's shapes need a hitbox file, and the game's own folder is not ours to write in. So art that has
/// such shapes is copied, if it is one file.
bool prepare_to_move(ArtToMove& art, const Rules& rules) {
  const auto has_shapes = [](const Sprite* sprite) { return !game_shapes_of(*sprite).empty(); };
  if (!art.ref.embedded && (art.ref.sequence || std::ranges::none_of(art.sprites, has_shapes))) return false;
  // The scene is saved without such art's shapes, and whoever evaluates it is told the fault.
  static_cast<void>(failure_of([&] { art.asset = load_asset(art.ref); }));
  ParseContext context{hitbox_file_of(art.ref.path)};
  const bool is_known =
      art.ref.embedded || rules.hitboxes.contains(art.ref.path) || rules.gathered.contains(art.ref.path);
  art.hitboxes = is_known ? *rules.hitboxes_of(art.ref.path) : read_hitbox_file(context);
  return art.ref.embedded || (art.asset && art.asset->files.size() == 1 && !art.hitboxes.error);
}

std::optional<int> frame_shown_by(const Appearance& appearance, const Asset& asset) {
  std::optional<int> frame;
  // A frame that the art lacks has no shapes to save, and evaluating the scene names it.
  static_cast<void>(failure_of([&] { frame = chosen_frame(appearance, asset); }));
  return frame;
}

void put_in_game_group(Hitboxes& hitboxes, const std::string& frame, const Shapes& shapes) {
  for (int number = 1;; ++number) {
    std::string group = game_shapes_group;
    if (number > 1) group.append("_").append(std::to_string(number));
    if (hitboxes.groups[group].try_emplace(frame, shapes).first->second == shapes) return;
  }
}

/// Turns the sprites' shapes into hitbox groups.
void take_game_shapes(ArtToMove& art, const Asset& asset) {
  const std::vector<std::string> keys = hitbox_keys(asset);
  for (Sprite* sprite : art.sprites) {
    const Shapes shapes = game_shapes_of(*sprite);
    const std::optional<int> frame = frame_shown_by(sprite->appearance, asset);
    if (shapes.empty() || !frame) continue;
    put_in_game_group(art.hitboxes, keys[*frame], shapes);
    drop_game_shapes(*sprite);
  }
}

/// A lone frame is named after its file, so its hitboxes must follow a change of name.
Hitboxes hitboxes_under_name(const ArtToMove& art, const fs::path& file) {
  Hitboxes hitboxes = art.hitboxes;
  if (!art.asset || art.asset->frames.size() != 1 || hitboxes.groups.empty()) return hitboxes;
  if (art.asset->frames[0].name != fs::path(art.ref.path).stem().string()) return hitboxes;
  const std::string old_key = hitbox_keys(*art.asset)[0];
  for (auto& entry : hitboxes.groups) {
    if (auto shapes = entry.second.extract(old_key)) entry.second[file.stem().string()] = shapes.mapped();
  }
  return hitboxes;
}

/// A scene's sprite has a collider only through a hitbox file, so these shapes go the way of the game's.
void give_up_own_shapes(Sprite& sprite) {
  Appearance& appearance = sprite.appearance;
  sprite.unknown = game_shapes_as_own_key(colliding_shapes(appearance));
  if (appearance.shapes->empty()) appearance.collider.reset();
}

/// "ship" for "art/ship.png", which is the name of embedded art that has a source.
std::string without_folder_and_type(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::size_t start = name.rfind('/') + 1;
  constexpr std::size_t longest_type = 9;  // ".aseprite"
  const bool has_type = dot != std::string::npos && dot > start && name.size() - dot <= longest_type &&
                        name.find('\\', dot) == std::string::npos;
  return has_type ? name.substr(start, dot - start) : name;
}

/// Writes the level and its tiles' pictures, and gives the level's file.
fs::path save_tile_map(ArtFolder& folder, const Appearance& appearance) {
  const auto no_hitboxes = [](const fs::path&) { return std::string(); };
  TileMap map = appearance.tile_map->read();
  map.scale = appearance.scale;
  std::map<std::string, std::string> files;
  for (const auto& [name, sheet] : appearance.tile_map->sheets) {
    const std::string png = encode_png(*load_asset(sheet.ref).frames[0].image);
    files[name] =
        folder
            .add(without_folder_and_type(sheet.source.empty() ? name : sheet.source), "png", png, no_hitboxes)
            .filename()
            .string();
  }
  for (MapTile& tile : map.tiles) {
    if (tile.art) tile.art = files.at(*tile.art);
  }
  return folder.add(without_folder_and_type(appearance.asset.embedded->name), "json", tile_map_file_text(map),
                    no_hitboxes);
}

void move_tile_maps_into(ArtFolder& folder, Scene& scene) {
  std::map<std::pair<std::shared_ptr<const EmbeddedTileMap>, Vec2>, fs::path> files;
  for (Sprite& sprite : scene.sprites) {
    Appearance& appearance = sprite.appearance;
    if (!appearance.tile_map) continue;
    const auto [file, is_new] = files.try_emplace({appearance.tile_map, appearance.scale});
    if (is_new) file->second = save_tile_map(folder, appearance);
    appearance.asset = {.path = file->second.string(), .layers = appearance.asset.layers};
    appearance.tile_map = nullptr;
    appearance.scale = {1, 1};  // The file has it.
  }
}

void move_into(ArtFolder& folder, ArtToMove& art, Rules& rules) {
  if (art.asset) take_game_shapes(art, *art.asset);
  const AssetRef& ref = art.ref;
  const fs::path source = ref.path;
  Hitboxes hitboxes;
  const auto hitbox_file = [&](const fs::path& picture) {
    hitboxes = hitboxes_under_name(art, picture);
    return hitboxes.groups.empty() ? "" : hitbox_text(hitboxes);
  };
  const std::string file = (ref.embedded ? folder.add(without_folder_and_type(ref.embedded->name), "png",
                                                      ref.embedded->bytes(), hitbox_file)
                                         : folder.add(source.stem().string(), extension_of(source),
                                                      read_file(source), hitbox_file))
                               .string();
  if (!hitboxes.groups.empty()) rules.hitboxes[file] = Shared(std::move(hitboxes));
  for (Sprite* sprite : art.sprites) {
    Appearance& appearance = sprite->appearance;
    if (art.asset && art.asset->frames.size() == 1 && frame_shown_by(appearance, *art.asset))
      appearance.frame.reset();
    if (appearance.masks_itself()) appearance.mask_asset = file;
    appearance.asset.path = file;
    appearance.asset.embedded = nullptr;
    appearance.shapes = nullptr;
    sprite->asset_is_absolute = false;
  }
}

}  // namespace

Scene save_tick_scene(Scene scene, const fs::path& file) {
  if (is_recording_file(file))
    throw Error(file, "is a recording's name; give the scene another, ending in .json");
  std::vector<fs::path> inputs = hitbox_files(scene);
  std::set<std::string> paths;
  for (const Sprite& sprite : scene.sprites) {
    if (!sprite.appearance.asset.embedded) paths.insert(sprite.appearance.asset.path);
    if (!sprite.appearance.mask_asset.empty()) paths.insert(sprite.appearance.mask_asset);
  }
  for (const std::string& path : paths) {
    inputs.emplace_back(path);
    std::ranges::copy(atlas_pages(path), std::back_inserter(inputs));
  }
  refuse_overwriting(file, inputs);

  ArtFolder folder(file);
  for (Sprite& sprite : scene.sprites) {
    if (sprite.appearance.shapes) give_up_own_shapes(sprite);
  }
  std::vector<std::string> nameless;
  for (ArtToMove& art : art_in_use(scene)) {
    if (art.ref.embedded) nameless.push_back(art.ref.path);
    if (prepare_to_move(art, scene.rules)) move_into(folder, art, scene.rules);
  }
  move_tile_maps_into(folder, scene);
  for (const std::string& path : nameless) scene.rules.hitboxes.erase(path);
  save_scene(scene, file);
  folder.keep();
  return scene;
}

}  // namespace hitlens::app
