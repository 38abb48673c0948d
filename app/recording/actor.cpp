#include "recording/actor.hpp"

#include <fmt/core.h>

#include <cmath>
#include <tuple>

#include "base/limits.hpp"

namespace hitlens::app {
namespace {

bool same_costume(const Costume& a, const Costume& b) {
  return std::tie(a.appearance.rotation, a.art, a.hidden, a.name, a.layer, a.appearance, a.shapes) ==
         std::tie(b.appearance.rotation, b.art, b.hidden, b.name, b.layer, b.appearance, b.shapes);
}

}  // namespace

bool Actor::present() const {
  const Vec2 size = scale.value_or(Vec2{});
  return outfit->art != nullptr &&
         !std::isnan(position.x + position.y + rotation.value_or(0) + size.x + size.y);
}

void Actor::dress() {
  if (!std::exchange(changed, false)) return;
  std::shared_ptr<const Costume> fresh(outfit, &outfit->costume);
  if (rotation || scale) {
    auto posed = std::make_shared<Costume>(outfit->costume);
    if (rotation) posed->appearance.rotation = *rotation;
    // Games shrink sprites to nothing, which a scene cannot say.
    if (scale && (scale->x == 0 || scale->y == 0)) {
      posed->hidden = true;
    } else if (scale) {
      posed->appearance.scale = *scale;
    }
    fresh = std::move(posed);
  }
  if (!costume || !same_costume(*costume, *fresh)) costume = std::move(fresh);
}

void Actor::copy_to(RecordedSprite& sprite) const {
  sprite.id = id;
  sprite.position = position;
  if (sprite.costume != costume) sprite.costume = costume;
}

std::optional<GameId> ActorReader::id_in(LineValue value, std::string_view place) {
  const std::optional<GameId> id = whole_number(value);
  if (!id)
    warnings_.add(
        fmt::format("{}: an id must be a whole number up to 2^53, not {}", place, shown_value(value)));
  return id;
}

double ActorReader::figure_in(LineValue value, std::string_view place, double limit) {
  if (const auto number = number_within(value, limit)) return *number;
  warnings_.add(
      fmt::format("{}: must be a number from -{} to {}, not {}; the sprite is left out until it has one",
                  place, limit, limit, shown_value(value)));
  return NAN;
}

double ActorReader::coordinate_in(LineValue value, std::string_view place) {
  return figure_in(value, place, limits::coordinate);
}

Vec2 ActorReader::scale_in(LineValue value) {
  const auto factor = [&](LineValue one) { return figure_in(one, "scale", limits::image_side); };
  if (LineList two; value.get(two) == simdjson::SUCCESS && two.size() == 2)
    return {factor(*two.begin()), factor(*++two.begin())};
  const double both = factor(value);
  return {both, both};
}

std::optional<GameId> ActorReader::read(LineValue value, std::string_view place) {
  const std::optional<LineObject> object = object_in(value);
  if (!object) {
    warnings_.add(fmt::format("{}: a sprite must be an object, not {}", place, shown_value(value)));
    return std::nullopt;
  }
  std::optional<LineValue> id;
  x_ = y_ = rotation_ = scale_ = std::nullopt;
  keys_.clear();
  for (const auto field : *object) {
    const std::size_t key = key_position(field.key, sprite_key_names);
    if (key == sprite_key_names.size()) {
      warnings_.add_unknown_key(*object, field.key, sprite_key_names);
      continue;
    }
    switch (static_cast<SpriteKey>(key)) {
      case SpriteKey::id: id = field.value; break;
      case SpriteKey::x: x_ = field.value; break;
      case SpriteKey::y: y_ = field.value; break;
      case SpriteKey::rotation: rotation_ = field.value; break;
      case SpriteKey::scale: scale_ = field.value; break;
      case SpriteKey::asset:
      case SpriteKey::png:
        warnings_.add(fmt::format(R"({}: "{}" belongs on an art line)", place, sprite_key_names[key]));
        break;
      default: give_key(keys_, key, field.value);
    }
  }
  if (id) return id_in(*id, place);
  warnings_.add(fmt::format(R"({}: a sprite has no "id")", place));
  return std::nullopt;
}

void ActorReader::apply(Actor& actor, bool replacing) {
  const auto pose = std::pair(actor.rotation, actor.scale);
  if (replacing) {
    actor.position = {};
    actor.rotation.reset();
    actor.scale.reset();
  }
  // JavaScript writes NaN as null, so a null position is a fault and not a default.
  if (x_) actor.position.x = coordinate_in(*x_, "x");
  if (y_) actor.position.y = coordinate_in(*y_, "y");
  if (rotation_)
    actor.rotation =
        rotation_->is_null() ? std::nullopt : std::optional(figure_in(*rotation_, "rotation", 1e15));
  if (scale_) actor.scale = scale_->is_null() ? std::nullopt : std::optional(scale_in(*scale_));
  if (pose != std::pair(actor.rotation, actor.scale)) actor.changed = true;

  if (actor.outfit && !replacing) {
    if (keys_.empty()) return;
    keys_.fill_from(actor.outfit->keys);
  }
  keys_.pack(packed_);
  if (actor.outfit && actor.outfit->keys == packed_) return;
  actor.outfit = wardrobe_.outfit_for(packed_);
  actor.changed = true;
  for (const std::string& fault : actor.outfit->faults)
    warnings_.add(fmt::format("sprite {}: {}", actor.id, fault));
}

void ActorReader::renew_outfit(Actor& actor) {
  actor.outfit = wardrobe_.outfit_for(actor.outfit->keys);
  actor.changed = true;
}

}  // namespace hitlens::app
