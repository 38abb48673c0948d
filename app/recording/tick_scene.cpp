#include "recording/tick_scene.hpp"

#include <algorithm>
#include <set>

namespace hitlens::app {
namespace {

constexpr const char* game_shapes_key = "game_shapes";

/// new_sprite_id() counts up from 1, so game ids lie around the middle of the range.
constexpr std::uint64_t sprite_id_of_zero = std::uint64_t{1} << 63;

Sprite scene_sprite_of(const RecordedSprite& recorded, Point move = {}) {
  const SpriteProperties& properties = *recorded.properties;
  return {.name = recorded.label(),
          .appearance = properties.appearance,
          .x = recorded.position.x,
          .y = recorded.position.y,
          .move = move,
          .hidden = properties.hidden,
          .unknown = game_shapes_as_own_key(properties.shapes),
          .id = sprite_id_of(recorded.id),
          .layer = properties.layer};
}

/// It goes on top, or the explosion that a hit leaves would hide the two that hit. The tick need not have it.
void put_on_top(Scene& scene, const RecordedSprite& recorded, Point move) {
  Sprite sprite = scene_sprite_of(recorded, move);
  sprite.hidden = false;
  std::erase_if(scene.sprites, [&](const Sprite& other) { return other.id == sprite.id; });
  scene.sprites.push_back(std::move(sprite));
}

/// A rule for each two layers that the game is known to test. With nothing known, every pair is tested.
TestRules tests_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested, const Scene& scene) {
  if (tick.run->complete.empty() && tick.claims.empty()) return std::nullopt;
  std::set<std::string_view> layers;
  for (const Sprite& sprite : scene.sprites) layers.insert(sprite.layer);
  if (!layers.empty()) layers.insert(every_layer);

  std::vector<TestRule> rules;
  std::set<std::pair<std::string_view, std::string_view>> known;
  const auto add = [&](const std::string& a, const std::string& b) {
    // A scene refuses a rule about a layer that it does not have.
    if (layers.contains(a) && layers.contains(b) && known.emplace(std::min(a, b), std::max(a, b)).second)
      rules.push_back({a, b});
  };
  for (const auto& [a, b] : tick.run->complete) add(a, b);
  for (const GameClaim& claim : tick.claims) add(claim.a.properties->layer, claim.b.properties->layer);
  if (as_tested) add(as_tested->a.properties->layer, as_tested->b.properties->layer);
  return rules;
}

}  // namespace

std::string game_shapes_as_own_key(const Shapes& shapes) {
  if (shapes.empty()) return "";
  Json list = Json::array();
  for (const Shape& shape : shapes) list.push_back(json_of(shape));
  return compact_json({{game_shapes_key, std::move(list)}});
}

Shapes game_shapes_of(const Sprite& sprite) {
  const Json own = parse_unknown(sprite.unknown);
  if (!own.contains(game_shapes_key)) return {};
  Json hitbox_file;
  hitbox_file["groups"][game_shapes_group]["frame"] = own[game_shapes_key];
  ParseContext context{sprite.name};
  return read_hitboxes(hitbox_file, context).of(game_shapes_group, "frame");
}

void drop_game_shapes(Sprite& sprite) {
  Json own = parse_unknown(sprite.unknown);
  if (!own.contains(game_shapes_key)) return;
  own.erase(game_shapes_key);
  sprite.unknown = own.empty() ? "" : compact_json(own);
}

SpriteId sprite_id_of(GameId id) { return SpriteId{static_cast<std::uint64_t>(id) + sprite_id_of_zero}; }

GameId game_id_of(SpriteId id) {
  return static_cast<GameId>(static_cast<std::uint64_t>(id) - sprite_id_of_zero);
}

Scene scene_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested) {
  Scene scene;
  scene.rules.set_threshold(tick.run->alpha_threshold);
  scene.rules.rounding = tick.run->rounding;
  scene.sprites.reserve(tick.sprites.size());
  for (const RecordedSprite& sprite : tick.sprites) scene.sprites.push_back(scene_sprite_of(sprite));
  if (as_tested) {
    put_on_top(scene, as_tested->a, as_tested->move_a);
    put_on_top(scene, as_tested->b, as_tested->move_b);
  }
  scene.tests = tests_of_tick(tick, as_tested, scene);
  return scene;
}

}  // namespace hitlens::app
