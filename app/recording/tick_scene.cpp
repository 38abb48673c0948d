#include "recording/tick_scene.hpp"

#include <algorithm>
#include <set>

namespace hitlens::app {
namespace {

constexpr const char* game_shapes_key = "game_shapes";

/// new_sprite_id() counts up from 1, so game ids lie around the middle of the range.
constexpr std::uint64_t sprite_id_of_zero = std::uint64_t{1} << 63;

/// Calls `visit(sprite, move, hidden)` from the bottom up. The pair as tested goes on top, or the explosion
/// that a hit leaves would hide the two that hit. The tick need not have them. A tile map keeps its place,
/// since its floor would hide everything.
template <class Visit>
void for_each_staged(const Tick& tick, const std::optional<PairAsTested>& as_tested, Visit visit) {
  std::vector<std::pair<const RecordedSprite*, Point>> on_top;
  if (as_tested) on_top = {{&as_tested->a, as_tested->move_a}, {&as_tested->b, as_tested->move_b}};
  for (const RecordedSprite& sprite : tick.sprites) {
    const auto tested = std::ranges::find(on_top, sprite.id, [](const auto& side) { return side.first->id; });
    if (tested == on_top.end()) {
      visit(sprite, Point{}, sprite.properties->hidden);
    } else if (tested->first->properties->appearance.tile_map) {
      visit(*tested->first, tested->second, false);
      on_top.erase(tested);
    }
  }
  for (const auto& [sprite, move] : on_top) visit(*sprite, move, false);
}

Rules rules_of_run(const GameRun& run) {
  Rules rules{.rounding = run.rounding};
  rules.set_threshold(run.alpha_threshold);
  return rules;
}

/// Adds the tick's own to `tested`, and gives its rules. With nothing known, every pair is tested.
TestRules tests_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested,
                        TestedLayers& tested) {
  tested.add(tick);
  if (tested.rules().empty()) return std::nullopt;
  if (as_tested) tested.add(as_tested->a.properties->layer, as_tested->b.properties->layer);
  std::set<std::string_view> layers;
  for_each_staged(tick, as_tested, [&](const RecordedSprite& sprite, Point, bool) {
    layers.insert(sprite.properties->layer);
  });
  if (!layers.empty()) layers.insert(every_layer);
  std::vector<TestRule> rules = tested.rules();
  // A scene refuses a rule about a layer that it does not have.
  std::erase_if(rules,
                [&](const TestRule& rule) { return !layers.contains(rule.a) || !layers.contains(rule.b); });
  return rules;
}

}  // namespace

std::string game_shapes_as_own_key(const Shapes& shapes) {
  if (shapes.empty()) return "";
  return compact_json({{game_shapes_key, json_of(shapes)}});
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

std::vector<RecordedSprite> staged_sprites(const Tick& tick, const PairAsTested& as_tested) {
  std::vector<RecordedSprite> sprites;
  for_each_staged(tick, as_tested,
                  [&](const RecordedSprite& sprite, Point, bool) { sprites.push_back(sprite); });
  return sprites;
}

Scene scene_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested) {
  TestedLayers tested;
  Scene scene{.rules = rules_of_run(*tick.run), .tests = tests_of_tick(tick, as_tested, tested)};
  scene.sprites.reserve(tick.sprites.size());
  for_each_staged(tick, as_tested, [&](const RecordedSprite& sprite, Point move, bool hidden) {
    const SpriteProperties& properties = *sprite.properties;
    scene.sprites.push_back({.name = sprite.label(),
                             .appearance = properties.appearance,
                             .x = sprite.position.x,
                             .y = sprite.position.y,
                             .move = move,
                             .hidden = hidden,
                             .unknown = game_shapes_as_own_key(properties.shapes),
                             .id = sprite_id_of(sprite.id),
                             .layer = properties.layer,
                             .tint = properties.tint});
  });
  return scene;
}

Snapshot snapshot_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested, TestedLayers tested,
                          bool untested_is_backdrop) {
  Snapshot snapshot{.rules = rules_of_run(*tick.run), .tests = tests_of_tick(tick, as_tested, tested)};
  snapshot.bodies.reserve(tick.sprites.size());
  for_each_staged(tick, as_tested, [&](const RecordedSprite& sprite, Point move, bool hidden) {
    const SpriteProperties& properties = *sprite.properties;
    snapshot.bodies.push_back({sprite_id_of(sprite.id), sprite.label(), properties.appearance, std::nullopt,
                               sprite.position, move, hidden, properties.layer, properties.tint});
    const bool has_collider = !properties.shapes.empty() || properties.appearance.tile_map != nullptr;
    if (untested_is_backdrop && snapshot.tests && !has_collider && !tested.has(properties.layer))
      snapshot.bodies.back().appearance.backdrop = true;
  });
  return snapshot;
}

}  // namespace hitlens::app
