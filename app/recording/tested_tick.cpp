#include "recording/tested_tick.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "collision/evaluate.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

using ClaimedIds = std::pair<GameId, GameId>;

/// No rule of the scene names it, so a copy meets only the sprite that it was tested against.
constexpr const char* layer_of_copies = "copies as tested";

/// The first hit of each pair that no miss takes back, in the game's order.
std::vector<const GameClaim*> standing_hits(const Tick& tick) {
  std::multimap<std::tuple<GameId, GameId, Vec2, Vec2>, const GameClaim*> misses;
  const auto key = [](const GameClaim& claim) {
    return std::tuple(claim.a.id, claim.b.id, claim.a.position, claim.b.position);
  };
  for (const GameClaim& claim : tick.claims) {
    if (!claim.hit) misses.emplace(key(claim), &claim);
  }
  std::set<ClaimedIds> pairs;
  std::vector<const GameClaim*> hits;
  for (const GameClaim& claim : tick.claims) {
    stop_if_cancelled();
    if (!claim.hit || claim.a.id == claim.b.id || pairs.contains({claim.a.id, claim.b.id})) continue;
    const auto [first, end] = misses.equal_range(key(claim));
    if (std::any_of(first, end, [&](const auto& miss) { return overrules(*miss.second, claim); })) continue;
    pairs.emplace(claim.a.id, claim.b.id);
    hits.push_back(&claim);
  }
  return hits;
}

std::vector<const GameClaim*> hits_by_interest(const Tick& tick, const Tick* before) {
  std::set<ClaimedIds> lasting;
  if (before != nullptr) {
    for (const GameClaim* hit : standing_hits(*before)) lasting.emplace(hit->a.id, hit->b.id);
  }
  const std::set<GameId> gone(tick.gone.begin(), tick.gone.end());
  std::vector<const GameClaim*> hits = standing_hits(tick);
  // Of hits that are otherwise alike the last leads: a game sorts out its walls before its enemies.
  std::ranges::reverse(hits);
  std::ranges::stable_sort(hits, {}, [&](const GameClaim* hit) {
    return std::tuple(lasting.contains({hit->a.id, hit->b.id}),
                      hit->a.properties->appearance.tile_map || hit->b.properties->appearance.tile_map,
                      !gone.contains(hit->a.id) && !gone.contains(hit->b.id));
  });
  return hits;
}

bool is_same_test_side(const RecordedSprite& one, const RecordedSprite& other) {
  return one.position == other.position && one.properties->appearance == other.properties->appearance &&
         one.properties->shapes == other.properties->shapes;
}

class TestedSprites {
 public:
  explicit TestedSprites(TestedTick& tested) : tested_(tested) {
    for (std::size_t i = 0; i < sprites().size(); ++i) places_[sprites()[i].id] = i;
  }

  /// Gives the id of a sprite that is as `side` was tested.
  GameId stage(const RecordedSprite& side, const RecordedSprite& partner) {
    std::vector<std::size_t>& ways = ways_[side.id];
    for (const std::size_t place : ways) {
      if (is_same_test_side(sprites()[place], side)) return sprites()[place].id;
    }
    auto properties = std::make_shared<SpriteProperties>(*side.properties);
    properties->hidden = false;
    GameId id = side.id;
    if (!ways.empty()) {
      id = first_copy_id + std::ssize(tested_.copies);
      properties->layer = layer_of_copies;
      name_copy(id, fmt::format("{} ({})", side.label(), ways.size() + 1), side, partner);
    }
    const std::size_t place = places_.try_emplace(id, sprites().size()).first->second;
    if (place == sprites().size()) sprites().emplace_back();
    sprites()[place] = {id, side.position, std::move(properties)};
    ways.push_back(place);
    return id;
  }

 private:
  static constexpr GameId first_copy_id = GameId{1} << 54;  ///< Past any id of a game's.

  std::vector<RecordedSprite>& sprites() { return tested_.tick.sprites; }

  void name_copy(GameId id, const std::string& name, const RecordedSprite& side,
                 const RecordedSprite& partner) {
    constexpr std::size_t most_remarks = 10;
    tested_.copies[id] = name;
    if (tested_.remarks.size() < most_remarks)
      tested_.remarks.push_back(
          fmt::format("the game tested {} in several ways; \"{}\" is a copy of it as it hit {}", side.label(),
                      name, partner.label()));
  }

  TestedTick& tested_;
  std::map<GameId, std::size_t> places_;
  std::map<GameId, std::vector<std::size_t>> ways_;  ///< The places of a sprite and of its copies.
};

/// Puts the sprites of hits over the last backdrop, which may be a "game over" screen. A tile map keeps its
/// place.
void lift_over_backdrops(TestedTick& tested) {
  std::vector<RecordedSprite>& sprites = tested.tick.sprites;
  const auto last = std::find_if(sprites.rbegin(), sprites.rend(), [](const RecordedSprite& sprite) {
    return sprite.properties->appearance.backdrop;
  });
  std::set<GameId> hit;
  for (const auto& [a, b] : tested.hits) hit.insert({a, b});
  std::stable_partition(sprites.begin(), last.base(), [&](const RecordedSprite& sprite) {
    return !hit.contains(sprite.id) || sprite.properties->appearance.tile_map != nullptr;
  });
}

/// The sprites of the hits, placed.
Evaluation placed_hit_sprites(const Scene& scene, const TestedTick& tested, AssetCache& assets) {
  std::set<SpriteId> wanted;
  for (const auto& [a, b] : tested.hits) wanted.insert({sprite_id_of(a), sprite_id_of(b)});
  Scene part{.rules = scene.rules, .tests = std::vector<TestRule>()};
  for (const Sprite& sprite : scene.sprites) {
    if (wanted.contains(sprite.id)) part.sprites.push_back(sprite);
  }
  static_cast<void>(load_hitboxes(part));  // Whoever evaluates the whole scene gets these warnings.
  return evaluate(snapshot_of(part), assets);
}

}  // namespace

TestedTick tick_as_tested(const Tick& tick, const Tick* before) {
  TestedTick tested{tick};
  TestedSprites sprites(tested);
  for (const GameClaim* hit : hits_by_interest(tick, before)) {
    const GameId a = sprites.stage(hit->a, hit->b);
    tested.hits.emplace_back(a, sprites.stage(hit->b, hit->a));
  }
  lift_over_backdrops(tested);
  return tested;
}

Scene scene_of_tested_tick(const TestedTick& tested, AssetCache& assets) {
  Scene scene = scene_of_tick(tested.tick);
  for (Sprite& sprite : scene.sprites) {
    if (const auto copy = tested.copies.find(game_id_of(sprite.id)); copy != tested.copies.end())
      sprite.name = copy->second;
  }
  const Evaluation placed = placed_hit_sprites(scene, tested, assets);
  for (const auto& [first, second] : tested.hits) {
    if (!placed.has(sprite_id_of(first)) || !placed.has(sprite_id_of(second))) continue;
    const Body& a = placed.body(sprite_id_of(first));
    const Body& b = placed.body(sprite_id_of(second));
    const bool is_listed =
        intersects(a.box, b.box) && !tested.copies.contains(first) && !tested.copies.contains(second);
    if (is_listed || !can_collide(a, b) || a.raster->lack_of_solids() || b.raster->lack_of_solids()) continue;
    const auto name_of_body = [&](const Body& body) { return placed.names()[placed.order_of(body.id)]; };
    scene.expect.push_back(
        make_expectation(name_of_body(a), name_of_body(b), {{Condition::Figure::hit, overlaps(a, b)}}));
  }
  return scene;
}

}  // namespace hitlens::app
