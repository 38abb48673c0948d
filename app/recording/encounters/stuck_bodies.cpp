#include "recording/encounters/stuck_bodies.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_walls = 256;
constexpr std::size_t most_hits = 4096;  ///< In a tick, that walls are learnt from.
constexpr int fewest_steps = 3;          ///< That show a body to move by itself.
constexpr int fewest_seen = 4;  ///< Where tick numbers skip, two lines say little of the time between them.

/// Measuring is costly for sprites that turn, so it is spared where nothing speaks for a wall.
bool may_be_solid(const ContactFacts& facts) {
  if (facts.entry && facts.entry->role) return facts.entry->role == Role::solid;
  if (facts.effects.blocks == false) return false;  // An engine's area goes where it likes.
  return facts.hit_claims > 0 || std::ranges::any_of(facts.sides, [](const SideFacts& side) {
           return side.is_level || side.named.wall || side.named.block;
         });
}

/// Of two sprites, the wall has the higher value.
auto likeness_to_wall(const PlacedSprite& placed, const SideFacts& side, SpriteTracks& tracks) {
  const SpriteTrack* const track = tracks.find(placed.sprite.id);
  return std::tuple(placed.pixels->is_level(), !side.named.player, side.named.wall || side.named.block,
                    !side.named.foe, track == nullptr || !track->has_moved, side.most_at_once,
                    area_of(placed.pixels->bounds()));
}

/// With the shapes that were tested, since a recorder may give them only in the claim.
PlacedSprite as_drawn(const PlacedSprite& tested, SpriteTracks& tracks) {
  SpriteTrack* const track = tracks.find(tested.sprite.id);
  if (track == nullptr) return tested;
  PlacedSprite drawn = tested;
  drawn.sprite.position = track->now.sprite.position;
  drawn.at = track->now.at;
  // A level that is hit has its one-way tiles too, and nobody is stuck in those.
  if (tested.pixels->is_level() && track->now.pixels) drawn.pixels = track->now.pixels;
  return drawn;
}

Rect placed_bounds(const PlacedSprite& placed) { return placed.pixels->bounds().moved(placed.at); }

std::int64_t pixels_inside(const Body& body, const Body& wall) {
  return can_collide(body, wall) ? overlap_area(body, wall) : 0;
}

bool has_wall(const std::vector<BodyAtWall>& walls, GameId id) {
  return std::ranges::any_of(walls, [&](const BodyAtWall& known) { return known.wall.sprite.id == id; });
}

void add_wall(std::vector<BodyAtWall>& walls, BodyAtWall wall) {
  if (walls.size() < most_walls && !has_wall(walls, wall.wall.sprite.id)) walls.push_back(std::move(wall));
}

/// A line or a thin strip is meant to be in the floor. A slanted one has a large box, and few pixels in it.
bool is_probe(const PlacedSprite& body) {
  const Rect size = body.pixels->bounds();
  const auto [thickness, width] = std::minmax(size.w, size.h);
  const bool is_slanted_line = width >= 16 && body.pixels->rough_count() / 2 <= width + thickness;
  return thickness <= default_slack || (thickness <= 6 && width >= 5 * thickness) || is_slanted_line;
}

/// By its given role, its name or the game's code. The guess itself comes only at the recording's end.
bool is_plain_wall(const ContactFacts& facts, const SideFacts& side) {
  if (facts.entry && facts.entry->role) return facts.entry->role == Role::solid;
  if (side.named.is_harmful() || side.named.pickup || side.named.zone) return false;
  return side.is_wall() || side.named.block || !facts.effects.stops.empty();
}

/// The wall that holds most of the body, if all of them together hold one of so many `parts` of it.
const BodyAtWall* holding(const std::vector<BodyAtWall>& walls, int parts) {
  const PlacedSprite& body = walls[0].body;
  std::int64_t in_boxes = 0;
  for (const BodyAtWall& one : walls)
    in_boxes += area_of(intersection(placed_bounds(body), placed_bounds(one.wall)));
  if (2 * parts * in_boxes < body.pixels->rough_count()) return nullptr;
  const Body art = body_of(body);
  std::int64_t inside = 0;
  std::pair<std::int64_t, const BodyAtWall*> deepest{0, nullptr};
  for (const BodyAtWall& one : walls) {
    const std::int64_t pixels = pixels_inside(art, body_of(one.wall));
    inside += pixels;
    if (pixels > deepest.first) deepest = {pixels, &one};
  }
  // A figure with a large head has fewer pixels in the wall than its shapes have, so half as many may do.
  if (2 * parts * inside < art.solid_pixels()) return nullptr;
  const auto is_held = [&](const Body& part) {
    std::int64_t in_shapes = 0;
    for (const BodyAtWall& one : walls) in_shapes += pixels_inside(part, game_body_of(one.wall));
    return parts * in_shapes >= part.solid_pixels();
  };
  // Seen from above, the art of a hero behind a tree is hidden while their shapes stay apart. But art that
  // hangs below its shapes has sunk into the floor.
  const Body shapes = game_body_of(body);
  if (deepest.second == nullptr || is_held(shapes)) return deepest.second;
  const Rect box = shapes.tight_box();
  const bool is_floor = game_body_of(deepest.second->wall).tight_box().y >= box.y + box.h / 2;
  const Rect outline = art.tight_box();
  std::int64_t sunk = 0;
  for (const BodyAtWall& one : walls)
    sunk += area_of(intersection(outline, game_body_of(one.wall).tight_box()));
  const bool is_on_level = deepest.second->wall.pixels->is_level();  // Its box is the whole map.
  const bool has_sunk =
      is_on_level ? parts * inside >= art.solid_pixels() && is_held(art) : parts * sunk >= area_of(outline);
  return is_floor && has_sunk ? deepest.second : nullptr;
}

/// Whether the wall's top lies in the lowest quarter of the body, or as far under it.
bool stands_on(const Rect& body, const Rect& wall) {
  return std::abs(wall.y - (body.y + body.h)) <= body.h / 4;
}

/// A game mostly stops at the first tile that hits, so it says nothing of the others that hold the body.
void add_untested_walls(std::vector<BodyAtWall>& walls, SpriteTracks& tracks) {
  const BodyAtWall first = walls[0];
  const std::string& layer = first.wall.sprite.properties->layer;
  const SpriteTrack* const tested = tracks.find(first.wall.sprite.id);
  if (layer == default_layer || tested == nullptr || tested->has_moved) return;
  const Rect body = placed_bounds(first.body);
  const Rect tile = first.wall.pixels->bounds();
  const Rect around = inflated(body, std::max(tile.w, tile.h));
  for (SpriteTrack& track : tracks.all()) {
    if (!around.contains(track.now.at) || walls.size() == most_walls) continue;
    const SpriteProperties& properties = *track.now.sprite.properties;
    const GameId id = track.now.sprite.id;
    if (properties.layer != layer || properties.hidden || properties.appearance.backdrop ||
        id == first.body.sprite.id || has_wall(walls, id) || tracks.pixels_of(track).error())
      continue;
    walls.push_back({first.body, track.now, first.by});
  }
}

}  // namespace

void StuckBodies::see(const Observation& seen, SpriteTracks& tracks, const ContactFacts& facts) {
  if ((seen.touch == Touch::none && !seen.hit) || !may_be_solid(facts)) return;
  const PlacedSprite& a = *seen.pair.a.now;
  const PlacedSprite& b = *seen.pair.b.now;
  const bool a_is_wall = likeness_to_wall(a, facts.sides.at(seen.contact.side(0)), tracks) >
                         likeness_to_wall(b, facts.sides.at(seen.contact.side(1)), tracks);
  const PlacedSprite& body = a_is_wall ? b : a;
  const PlacedSprite& wall = a_is_wall ? a : b;
  // One body may have several pictures, of which only one has its shapes. Another may be a bush on top of it.
  const bool is_decoration = seen.kind == ClaimKind::shape && !body.sprite.properties->shapes.empty() &&
                             wall.sprite.properties->shapes.empty() && !wall.pixels->is_level();
  if (body.sprite.properties->hidden || is_decoration || is_probe(body)) return;
  const bool is_plain = is_plain_wall(facts, facts.sides.at(seen.contact.side(a_is_wall ? 0 : 1)));
  // A level's hits are all told, and an arrow may be meant to stay in the wall.
  if (is_plain && seen.hit && !wall.pixels->is_level() &&
      !facts.sides.at(seen.contact.side(a_is_wall ? 1 : 0)).named.shot) {
    if (hits_.size() < most_hits) hits_.push_back({body, wall, facts.contact.by});
    stopped_.insert(body.sprite.id);
  }
  if (seen.hit && stands_on(placed_bounds(body), placed_bounds(wall)))
    floors_[body.sprite.id] = placed_bounds(wall).y;
  if (seen.touch == Touch::none) return;
  Touching& touching = touching_[{body.sprite.id, is_plain ? "" : wall.sprite.properties->kind()}];
  touching.is_tested = true;
  add_wall(touching.walls, {as_drawn(body, tracks), as_drawn(wall, tracks), facts.contact.by});
}

void StuckBodies::report(Stay stay, AuditLog& log) {
  constexpr double fewest_ticks = 10;
  constexpr double longest_passage = 120;  // Nobody takes two seconds to get past a one-way platform.
  stay.fault.size = static_cast<double>(stay.fault.last_tick - stay.first.tick.number + 1);
  // What a body moves through at will is most likely no wall: grass, a ladder or a one-way platform that the
  // game tests with the walls, and then lets pass. A level says itself what is solid.
  const TestedPair pair = stay.first.pair();
  const bool is_level = pair.a.now->pixels->is_level() || pair.b.now->pixels->is_level();
  if (!is_level && (stay.has_travelled || stay.has_walked_out))
    stay.fault.grade = *stay.fault.size > longest_passage ? Grade::resting : Grade::slight;
  // Who stands on one platform may well be in front of the next.
  if (!is_level && 2 * stay.standing_ticks > stay.ticks) stay.fault.grade = Grade::slight;
  // No one-way platform is left out of the test while a body goes along inside it.
  if (stay.is_untested() && stay.last_at.y == stay.first_at.y) stay.fault.grade = Grade::plain;
  if (*stay.fault.size >= fewest_ticks && stay.ticks >= fewest_seen) log.add(stay.fault, stay.first);
}

void StuckBodies::note_held(const BodyInWalls& key, const BodyAtWall& held, AuditLog& log) {
  const TickName tick = log.tick();
  const bool is_first = held.body.sprite.id < held.wall.sprite.id;
  const TestedPair pair{{is_first ? &held.body : &held.wall}, {is_first ? &held.wall : &held.body}};
  const Fault fault{
      .rule = &rule::stuck,
      .contact = log.contacts().find(*pair.a.now->sprite.properties, *pair.b.now->sprite.properties, held.by),
      .mover = is_first ? 0U : 1U,
      .wall_art = held.wall.sprite.properties->art};
  const Point at = held.body.at;
  Stay& stay = stays_.try_emplace(key, Stay{fault, {pair, tick, ClaimKind::unknown}, at, at}).first->second;
  stay.fault.last_tick = tick.number;
  ++stay.ticks;
  stay.tested_ticks += touching_.at(key).is_tested ? 1 : 0;
  const Rect wall = placed_bounds(held.wall);
  const auto floor = floors_.find(key.first);
  stay.standing_ticks += floor != floors_.end() && wall.y + wall.h + default_slack < floor->second ? 1 : 0;
  const Rect size = stay.body_size = held.body.pixels->bounds();
  if (std::exchange(stay.last_at, at) != at) ++stay.moving_ticks;
  const Point gone_by = at - stay.first_at;
  // Two lengths, since a body that is pushed about inside a wall gets as far as one.
  if (stay.moving_ticks >= fewest_steps &&
      (std::abs(gone_by.x) >= 2 * size.w || std::abs(gone_by.y) >= 2 * size.h))
    stay.has_travelled = true;
}

void StuckBodies::end_stay(GameId id, Stay stay, SpriteTracks& tracks, AuditLog& log) {
  const SpriteTrack* const body = tracks.find(id);
  if (body != nullptr && body->before && body->two_before) {
    const Vec2 before = body->before->sprite.position;
    stay.has_walked_out = stay.moving_ticks >= fewest_steps &&
                          is_same_motion(body->now.sprite.position - before, before - *body->two_before);
  }
  // A jump into a one-way platform turns back just as it comes out.
  const bool never_stopped =
      stay.moving_ticks + 1 == stay.ticks && path_length(stay.last_at - stay.first_at) >= stay.ticks;
  stay.has_walked_out = stay.has_walked_out || never_stopped;
  constexpr std::size_t most_in_doubt = 1000;
  if (stay.tested_ticks >= fewest_seen) {
    report(std::move(stay), log);
  } else if (body != nullptr && stay.ticks >= fewest_seen && in_doubt_.size() < most_in_doubt) {
    const Point gone_by = stay.last_at - stay.first_at;
    const Point from_origin = stay.first_at - tracks.pixel_of(body->origin);
    const Rect size = stay.body_size;
    // A mushroom grows out of its block before it is tested.
    if (std::abs(from_origin.x) < size.w / 2 && std::abs(from_origin.y) < size.h / 2) return;
    if (std::abs(gone_by.y) < std::abs(gone_by.x)) return report(std::move(stay), log);
    in_doubt_.emplace(id, std::move(stay));
  }
}

void StuckBodies::settle_doubts(const std::vector<GameId>& gone, SpriteTracks& tracks, AuditLog& log) {
  std::erase_if(in_doubt_, [&](const auto& entry) {
    const SpriteTrack* const body = tracks.find(entry.first);
    if (body == nullptr || !body->before || std::ranges::binary_search(gone, entry.first) ||
        length(body->now.sprite.position - body->before->sprite.position) > shortest_way_back)
      return true;
    if (!stopped_.contains(entry.first)) return false;
    report(entry.second, log);
    return true;
  });
}

/// A wall stops a body at its edge. What is hit from deep inside may be the floor that the game looks up.
void StuckBodies::learn_walls() {
  std::map<GameId, bool> are_inside;
  for (const auto& [body, wall, by] : std::exchange(hits_, {})) {
    const auto [known, is_new] = are_inside.try_emplace(body.sprite.id, false);
    if (const auto touching = touching_.find({body.sprite.id, ""}); is_new && touching != touching_.end())
      known->second = holding(touching->second.walls, 2) != nullptr;
    if (!known->second) known_walls_.note_hit(body, wall, by);
  }
}

void StuckBodies::end_tick(const Tick& tick, const std::vector<GameId>& gone, SpriteTracks& tracks,
                           AuditLog& log) {
  learn_walls();
  for (BodyAtWall& overlap : known_walls_.overlaps(tick, tracks)) {
    std::vector<BodyAtWall>& walls = touching_[{overlap.body.sprite.id, ""}].walls;
    add_wall(walls, std::move(overlap));
  }
  for (auto& [key, touching] : touching_) {
    constexpr int deeper_than_resting = 8;  // An eighth of the body.
    const BodyAtWall* most = holding(touching.walls, 2);
    if (most == nullptr && touching.is_tested && holding(touching.walls, deeper_than_resting) != nullptr) {
      add_untested_walls(touching.walls, tracks);
      most = holding(touching.walls, 2);
    }
    if (most != nullptr) note_held(key, *most, log);
  }
  std::erase_if(stays_, [&](const auto& entry) {
    const auto& [key, stay] = entry;
    const SpriteTrack* const body = tracks.find(key.first);
    // A game may draw more often than it moves and tests.
    const bool awaits_test = tick.number - stay.fault.last_tick <= unnoticed_ticks &&
                             !touching_.contains(key) && body != nullptr && body->now.at == stay.last_at;
    if ((stay.fault.last_tick == tick.number || awaits_test) && !std::ranges::binary_search(gone, key.first))
      return false;
    end_stay(key.first, stay, tracks, log);
    return true;
  });
  settle_doubts(gone, tracks, log);
  touching_.clear();
  stopped_.clear();
  floors_.clear();
}

void StuckBodies::end_all(AuditLog& log) const {
  for (const auto& [key, stay] : stays_) {
    if (stay.tested_ticks >= fewest_seen) report(stay, log);
  }
}

}  // namespace hitlens::app
