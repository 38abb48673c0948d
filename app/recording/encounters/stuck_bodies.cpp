#include "recording/encounters/stuck_bodies.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_walls = 256;
constexpr int fewest_steps = 3;  ///< That show a body to move by itself.

/// Measuring is costly for sprites that turn, so it is spared where nothing speaks for a wall.
bool may_be_solid(const ContactFacts& facts) {
  if (facts.entry && facts.entry->role) return facts.entry->role == Role::solid;
  return facts.hit_claims > 0 || std::ranges::any_of(facts.sides, [](const SideFacts& side) {
           return side.is_level || side.named.wall;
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

std::int64_t pixels_inside(const Body& body, const Body& wall) {
  return can_collide(body, wall) ? overlap_area(body, wall) : 0;
}

}  // namespace

bool StuckBodies::has_wall(const std::vector<Touching>& walls, GameId id) {
  return std::ranges::any_of(walls, [&](const Touching& known) { return known.wall.sprite.id == id; });
}

void StuckBodies::see(const Observation& seen, SpriteTracks& tracks, const ContactFacts& facts) {
  if (seen.touch == Touch::none || !may_be_solid(facts)) return;
  const PlacedSprite& a = *seen.pair.a.now;
  const PlacedSprite& b = *seen.pair.b.now;
  const bool a_is_wall = likeness_to_wall(a, facts.sides.at(seen.contact.side(0)), tracks) >
                         likeness_to_wall(b, facts.sides.at(seen.contact.side(1)), tracks);
  const PlacedSprite& body = a_is_wall ? b : a;
  const PlacedSprite& wall = a_is_wall ? a : b;
  // One body may have several pictures, of which only one has its shapes. Another may be a bush on top of it.
  const bool is_decoration = seen.kind == ClaimKind::shape && !body.sprite.properties->shapes.empty() &&
                             wall.sprite.properties->shapes.empty() && !wall.pixels->is_level();
  const Rect size = body.pixels->bounds();
  // A line or a thin strip is meant to be in the floor. A slanted one has a large box, and few pixels in it.
  const auto [thickness, width] = std::minmax(size.w, size.h);
  const bool is_slanted_line = width >= 16 && body.pixels->rough_count() / 2 <= width + thickness;
  const bool is_probe =
      thickness <= default_slack || (thickness <= 6 && width >= 5 * thickness) || is_slanted_line;
  if (body.sprite.properties->hidden || is_decoration || is_probe) return;

  std::vector<Touching>& walls = touching_[{body.sprite.id, wall.sprite.properties->kind()}];
  if (walls.size() < most_walls && !has_wall(walls, wall.sprite.id))
    walls.push_back({as_drawn(body, tracks), as_drawn(wall, tracks), seen.contact});
}

const StuckBodies::Touching* StuckBodies::holding(const std::vector<Touching>& walls, int parts) {
  const PlacedSprite& body = walls[0].body;
  std::int64_t in_boxes = 0;
  for (const Touching& one : walls)
    in_boxes += area_of(
        intersection(body.pixels->bounds().moved(body.at), one.wall.pixels->bounds().moved(one.wall.at)));
  if (parts * in_boxes < body.pixels->rough_count()) return nullptr;
  const Body art = body_of(body);
  std::int64_t inside = 0;
  std::pair<std::int64_t, const Touching*> deepest{0, nullptr};
  for (const Touching& one : walls) {
    const std::int64_t pixels = pixels_inside(art, body_of(one.wall));
    inside += pixels;
    if (pixels > deepest.first) deepest = {pixels, &one};
  }
  if (parts * inside < art.solid_pixels()) return nullptr;
  const auto is_held = [&](const Body& part) {
    std::int64_t in_shapes = 0;
    for (const Touching& one : walls) in_shapes += pixels_inside(part, game_body_of(one.wall));
    return parts * in_shapes >= part.solid_pixels();
  };
  // Seen from above, the art of a hero behind a tree is hidden while their shapes stay apart. But art that
  // hangs below its shapes has sunk into the floor.
  const Body shapes = game_body_of(body);
  if (deepest.second == nullptr || is_held(shapes)) return deepest.second;
  const Rect box = shapes.tight_box();
  const bool is_floor = game_body_of(deepest.second->wall).tight_box().y >= box.y + box.h / 2;
  return is_floor && is_held(art) ? deepest.second : nullptr;
}

/// A game mostly stops at the first tile that hits, so it says nothing of the others that hold the body.
void StuckBodies::add_untested_walls(std::vector<Touching>& walls, SpriteTracks& tracks) {
  const Touching first = walls[0];
  const std::string& layer = first.wall.sprite.properties->layer;
  const SpriteTrack* const tested = tracks.find(first.wall.sprite.id);
  if (layer == default_layer || tested == nullptr || tested->has_moved) return;
  const Rect body = first.body.pixels->bounds().moved(first.body.at);
  const Rect tile = first.wall.pixels->bounds();
  const Rect around = inflated(body, std::max(tile.w, tile.h));
  for (SpriteTrack& track : tracks.all()) {
    if (!around.contains(track.now.at) || walls.size() == most_walls) continue;
    const SpriteProperties& properties = *track.now.sprite.properties;
    const GameId id = track.now.sprite.id;
    if (properties.layer != layer || properties.hidden || properties.appearance.backdrop ||
        id == first.body.sprite.id || has_wall(walls, id) || tracks.pixels_of(track).error())
      continue;
    walls.push_back({first.body, track.now, first.contact});
  }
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
  constexpr int fewest_seen = 4;  // Where tick numbers skip, two lines say little of the time between them.
  if (*stay.fault.size >= fewest_ticks && stay.ticks >= fewest_seen) log.add(stay.fault, stay.first);
}

void StuckBodies::note_held(const BodyInWalls& key, const Touching& held, TickName tick) {
  const bool is_first = held.body.sprite.id < held.wall.sprite.id;
  const TestedPair pair{{is_first ? &held.body : &held.wall}, {is_first ? &held.wall : &held.body}};
  const Fault fault{.rule = &rule::stuck,
                    .contact = held.contact,
                    .mover = is_first ? 0U : 1U,
                    .wall_art = held.wall.sprite.properties->art};
  const Point at = held.body.at;
  Stay& stay = stays_.try_emplace(key, Stay{fault, {pair, tick, ClaimKind::unknown}, at, at}).first->second;
  stay.fault.last_tick = tick.number;
  ++stay.ticks;
  const Rect size = held.body.pixels->bounds();
  if (std::exchange(stay.last_at, at) != at) ++stay.moving_ticks;
  const Point gone_by = at - stay.first_at;
  // Two lengths, since a body that is pushed about inside a wall gets as far as one.
  if (stay.moving_ticks >= fewest_steps &&
      (std::abs(gone_by.x) >= 2 * size.w || std::abs(gone_by.y) >= 2 * size.h))
    stay.has_travelled = true;
}

void StuckBodies::end_tick(const std::vector<GameId>& gone, SpriteTracks& tracks, AuditLog& log) {
  const TickName tick = log.tick();
  for (auto& [key, walls] : touching_) {
    constexpr int deeper_than_resting = 8;  // An eighth of the body.
    const Touching* most = holding(walls, 2);
    if (most == nullptr && holding(walls, deeper_than_resting) != nullptr) {
      add_untested_walls(walls, tracks);
      most = holding(walls, 2);
    }
    if (most != nullptr) note_held(key, *most, tick);
  }
  std::erase_if(stays_, [&](const auto& entry) {
    const Stay& stay = entry.second;
    const SpriteTrack* const body = tracks.find(entry.first.first);
    // A game may draw more often than it moves and tests.
    const bool awaits_test = tick.number - stay.fault.last_tick <= unnoticed_ticks &&
                             !touching_.contains(entry.first) && body != nullptr &&
                             body->now.at == stay.last_at;
    if ((stay.fault.last_tick == tick.number || awaits_test) &&
        !std::ranges::binary_search(gone, entry.first.first))
      return false;
    Stay ended = stay;
    if (body != nullptr && body->before && body->two_before) {
      const Vec2 before = body->before->sprite.position;
      ended.has_walked_out = stay.moving_ticks >= fewest_steps &&
                             is_same_motion(body->now.sprite.position - before, before - *body->two_before);
    }
    // A jump into a one-way platform turns back just as it comes out.
    const bool never_stopped =
        stay.moving_ticks + 1 == stay.ticks && path_length(stay.last_at - stay.first_at) >= stay.ticks;
    ended.has_walked_out = ended.has_walked_out || never_stopped;
    report(std::move(ended), log);
    return true;
  });
  touching_.clear();
}

void StuckBodies::end_all(AuditLog& log) const {
  for (const auto& [key, stay] : stays_) report(stay, log);
}

}  // namespace hitlens::app
