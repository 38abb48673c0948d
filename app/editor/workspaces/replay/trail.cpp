#include "editor/workspaces/replay/trail.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "base/vec.hpp"

namespace hitlens::app {
namespace {

constexpr auto id_of_trail_entry = [](const TrailStep::Entry& entry) { return entry.sprite.id; };

/// Throws as Placement does.
std::vector<Ring> hitbox_outlines(const RecordedSprite& sprite, const Frame& frame, Rounding rounding) {
  const SpriteProperties& properties = *sprite.properties;
  const Placement placement(frame.image->w, frame.image->h, transform_of(properties.appearance, frame));
  std::vector<Ring> outlines;
  for (const Shape& shape : properties.shapes) outlines.push_back(shape.outline());
  if (outlines.empty()) outlines.push_back(Shape::of(frame.image->rect()).outline());
  const Vec2 at = vec_of(pixel_for(sprite.position, rounding));
  for (Ring& ring : outlines) {
    for (Vec2& point : ring) point = at + placement.to_placed(point);
  }
  return outlines;
}

}  // namespace

TrailStep::TrailStep(const Tick& tick) : tick_(tick.number) {
  for (const RecordedSprite& sprite : tick.sprites) {
    if (!sprite.properties->appearance.backdrop) entries_.push_back({sprite});
  }
  if (!std::ranges::is_sorted(entries_, {}, id_of_trail_entry))
    std::ranges::sort(entries_, {}, id_of_trail_entry);
  for (const GameClaim& claim : tick.claims) {
    take_claim(claim.a, claim.hit);
    take_claim(claim.b, claim.hit);
  }
  for (const GameId id : tick.gone) {
    if (const std::size_t place = place_of(id); place < entries_.size()) entries_[place].ends = true;
  }
}

void TrailStep::take_claim(const RecordedSprite& side, bool hit) {
  const std::size_t place = place_of(side.id);
  if (place == entries_.size()) return;
  Entry& entry = entries_[place];
  const bool brings_shapes = entry.sprite.properties->shapes.empty() && !side.properties->shapes.empty();
  if (!entry.hit && (hit || brings_shapes)) entry = {side, hit};
}

std::size_t TrailStep::place_of(GameId id) const {
  const auto found = std::ranges::lower_bound(entries_, id, {}, id_of_trail_entry);
  return found != entries_.end() && found->sprite.id == id
             ? static_cast<std::size_t>(found - entries_.begin())
             : entries_.size();
}

const TrailStep::Entry* TrailStep::find(GameId id) const {
  const std::size_t place = place_of(id);
  return place < entries_.size() ? &entries_[place] : nullptr;
}

std::vector<Ring> passing_colliders(const Tick& tick, const TrailStep& step) {
  static const Frame one_pixel{.image = std::make_shared<const Image>(1, 1)};
  std::vector<Ring> outlines;
  std::set<std::tuple<const SpriteProperties*, Vec2>> known;
  for (const GameClaim& claim : tick.claims) {
    for (const RecordedSprite* side : {&claim.a, &claim.b}) {
      const SpriteProperties& properties = *side->properties;
      if (!properties.appearance.shapes || properties.shapes.empty() || step.find(side->id) != nullptr)
        continue;
      if (!known.emplace(&properties, side->position).second) continue;
      // One that cannot be placed has nothing to show, and the audit says why.
      static_cast<void>(failure_of([&] {
        std::ranges::move(hitbox_outlines(*side, one_pixel, tick.run->rounding),
                          std::back_inserter(outlines));
      }));
    }
  }
  return outlines;
}

std::vector<PastHitbox> past_hitboxes(const std::deque<TrailStep>& steps, GameId id, Rounding rounding,
                                      const ArtOfSprite& art_of) {
  std::vector<PastHitbox> past;
  std::optional<std::vector<Ring>> later;  // Absent until the sprite is found, for it may be gone by now.
  for (std::size_t age = 0; age < steps.size(); ++age) {
    const TrailStep::Entry* const entry = steps[steps.size() - 1 - age].find(id);
    if (later && (entry == nullptr || entry->ends)) break;
    if (entry == nullptr) continue;
    std::vector<Ring> outlines;
    const Appearance& appearance = entry->sprite.properties->appearance;
    if (const Asset* art = art_of(appearance)) {
      // A sprite that cannot be placed has no hitbox to show, and its own tick says why.
      static_cast<void>(failure_of([&] {
        outlines = hitbox_outlines(entry->sprite, art->frames.at(chosen_frame(appearance, *art)), rounding);
      }));
    }
    const bool has_moved = std::exchange(later, outlines) != outlines;
    if (age == 0 || outlines.empty() || !(has_moved || entry->hit)) continue;
    const Vec2 middle = centre_of(pixel_bounds({{.points = outlines[0]}}));
    past.push_back({age, entry->hit, std::move(outlines), middle});
  }
  return past;
}

}  // namespace hitlens::app
