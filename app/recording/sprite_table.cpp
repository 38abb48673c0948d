#include "recording/sprite_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/limits.hpp"
#include "io/shared_paths.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

bool same_properties(const SpriteProperties& a, const SpriteProperties& b) {
  return std::tie(a.appearance.rotation, a.art, a.hidden, a.name, a.layer, a.appearance, a.shapes, a.tint,
                  a.source) == std::tie(b.appearance.rotation, b.art, b.hidden, b.name, b.layer, b.appearance,
                                        b.shapes, b.tint, b.source);
}

std::shared_ptr<const SpriteProperties> posed_properties(const SpriteState& state,
                                                         Recycler<PosedProperties>& recycler) {
  const SpriteProperties& plain = state.resolved->properties;
  // It is left whole, since the next sprite to get it mostly differs only in its pose.
  std::shared_ptr<PosedProperties> posed = recycler.take([](PosedProperties*) {});
  SpriteProperties& properties = posed->properties;
  if (posed->copied_from != state.resolved) {
    posed->copied_from = nullptr;  // Until the copy, which may throw, is whole.
    properties.shapes.clear();     // Or each would keep room for the largest polygon that it ever had.
    properties = plain;
    properties.link.target = &plain;
    posed->copied_from = state.resolved;
  }
  // Games shrink sprites to nothing, which a scene cannot say.
  const bool is_nothing = state.scale && (state.scale->x == 0 || state.scale->y == 0);
  properties.hidden = plain.hidden || is_nothing;
  properties.appearance.scale = state.scale && !is_nothing ? *state.scale : plain.appearance.scale;
  properties.appearance.rotation = state.rotation.value_or(plain.appearance.rotation);
  return {std::move(posed), &properties};
}

/// A game may have a `kind` of its own on its claims, so any other value is no fault.
ClaimKind claim_kind_in(LineValue value) {
  const std::size_t kind =
      key_position(text_in(value).value_or("?"), std::span(claim_kind_names).subspan(1)) + 1;
  return kind < claim_kind_names.size() ? static_cast<ClaimKind>(kind) : ClaimKind::unknown;
}

}  // namespace

bool SpriteState::present() const {
  const Vec2 size = scale.value_or(Vec2{});
  return resolved->is_complete() &&
         !std::isnan(position.x + position.y + rotation.value_or(0) + size.x + size.y);
}

void SpriteState::update_properties(Recycler<PosedProperties>& recycler) {
  if (!std::exchange(changed, false)) return;
  std::shared_ptr<const SpriteProperties> fresh =
      rotation || scale ? posed_properties(*this, recycler)
                        : std::shared_ptr<const SpriteProperties>(resolved, &resolved->properties);
  if (!properties || !same_properties(*properties, *fresh)) properties = std::move(fresh);
}

void SpriteState::copy_to(RecordedSprite& sprite) const {
  sprite.id = id;
  sprite.position = position;
  if (sprite.properties != properties) sprite.properties = properties;
}

std::optional<GameId> SpriteStateReader::id_in(LineValue value, std::string_view place) {
  const std::optional<GameId> id = whole_number(value);
  if (!id)
    warnings_.add(
        fmt::format("{}: an id must be a whole number up to 2^53, not {}", place, shown_value(value)));
  return id;
}

double SpriteStateReader::figure_in(LineValue value, std::string_view place, double limit) {
  if (const auto number = number_within(value, limit)) return *number;
  warnings_.add(
      fmt::format("{}: must be a number from -{} to {}, not {}; the sprite is left out until it has one",
                  place, limit, limit, shown_value(value)));
  return NAN;
}

double SpriteStateReader::coordinate_in(LineValue value, std::string_view place) {
  return figure_in(value, place, limits::coordinate);
}

Vec2 SpriteStateReader::scale_in(LineValue value) {
  const auto factor = [&](LineValue one) { return figure_in(one, "scale", limits::level_side); };
  if (LineList two; value.get(two) == simdjson::SUCCESS && two.size() == 2)
    return {factor(*two.begin()), factor(*++two.begin())};
  const double both = factor(value);
  return {both, both};
}

std::optional<GameId> SpriteStateReader::read(LineValue value, std::string_view place) {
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
      case SpriteKey::source: break;  // On a sprite it is the game's own key.
      case SpriteKey::asset:
      case SpriteKey::tile_map:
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

void SpriteStateReader::apply(SpriteState& state, bool replacing) {
  const auto pose = std::pair(state.rotation, state.scale);
  if (replacing) {
    state.position = {};
    state.rotation.reset();
    state.scale.reset();
  }
  // JavaScript writes NaN as null, so a null position is a fault and not a default.
  if (x_) state.position.x = coordinate_in(*x_, "x");
  if (y_) state.position.y = coordinate_in(*y_, "y");
  if (rotation_)
    state.rotation =
        rotation_->is_null() ? std::nullopt : std::optional(figure_in(*rotation_, "rotation", 1e15));
  if (scale_) state.scale = scale_->is_null() ? std::nullopt : std::optional(scale_in(*scale_));
  if (pose != std::pair(state.rotation, state.scale)) state.changed = true;

  if (state.resolved && !replacing) {
    if (keys_.empty()) return;
    keys_.fill_from(state.resolved->keys);
  }
  keys_.pack(packed_);
  if (state.resolved && state.resolved->keys == packed_) return;
  state.resolved = property_reader_.resolve(packed_);
  state.changed = true;
  for (const Diagnostic& fault : state.resolved->faults)
    warnings_.add(fault.within({{}, fmt::format("sprite {}", state.id)}));
}

void SpriteStateReader::resolve_again(SpriteState& state) {
  state.resolved = property_reader_.resolve(state.resolved->keys);
  state.changed = true;
}

TestPlaces::TestPlaces(const fs::path& folder) : folder_(os::path_text(folder) + "/") {}

std::string TestPlaces::shortened(std::string by) const {
  constexpr std::string_view scheme = "file://";
  if (by.starts_with(scheme)) by.erase(0, scheme.size());
  if (!starts_as_absolute_path(by)) return by;
  const std::size_t name = by.find_last_of("/\\") + 1;
  if (by.find('.', name) == std::string::npos) return by;  // No file, but a node such as /root/Player.
  std::ranges::replace(by, '\\', '/');
  return by.substr(by.starts_with(folder_) ? folder_.size() : name);
}

void SpriteTable::restore(std::vector<SpriteState> states) {
  states_ = std::move(states);
  slots_.clear();
  for (std::size_t slot = 0; slot < states_.size(); ++slot) slots_[states_[slot].id] = slot;
}

void SpriteTable::renew_art(const std::set<std::string>& names) {
  for (SpriteState& state : states_) {
    if (names.contains(state.resolved->properties.art)) reader_.resolve_again(state);
  }
}

SpriteState* SpriteTable::find(GameId id) {
  if (likely_slot_ >= states_.size() || states_[likely_slot_].id != id) {
    const auto known = slots_.find(id);
    if (known == slots_.end()) return nullptr;
    likely_slot_ = known->second;
  }
  return &states_[likely_slot_++];
}

SpriteState* SpriteTable::find_or_add(GameId id) {
  if (SpriteState* state = find(id)) return state;
  slots_[id] = states_.size();
  states_.emplace_back().id = id;
  return &states_.back();
}

void SpriteTable::warn_of_unknown(GameId id, std::string_view place) {
  warnings_.add(fmt::format("{}: no sprite has the id {}", place, id));
}

void SpriteTable::read_all(LineValue value) {
  const std::optional<LineList> items = items_in(value, "all", warnings_);
  if (!items && !is_empty_list(value)) return;
  // The sprites that have been named are the first `placed`, and those that are left at the end go.
  std::size_t placed = 0;
  const auto place = [&](GameId id) {
    SpriteState& state = *find_or_add(id);
    reader_.replace(state);
    const auto slot = static_cast<std::size_t>(&state - states_.data());
    if (slot < placed)
      return warnings_.add(fmt::format("all: the id {} appears twice; the later one counts", id));
    if (slot > placed) {
      std::swap(slots_[id], slots_[states_[placed].id]);
      std::swap(state, states_[placed]);
    }
    likely_slot_ = ++placed;
  };
  if (items) {
    for (const LineValue item : *items) {
      if (placed == limits::sprites) {
        warnings_.add("all: sprites past the limit of 200,000 are left out");
        break;
      }
      if (const auto id = reader_.read(item, "all")) place(*id);
    }
  }
  for (std::size_t slot = placed; slot < states_.size(); ++slot) slots_.erase(states_[slot].id);
  states_.resize(placed);
}

void SpriteTable::read_set(LineValue value) {
  const std::optional<LineList> items = items_in(value, "set", warnings_);
  if (!items) return;
  for (const LineValue item : *items) {
    const std::optional<GameId> id = reader_.read(item, "set");
    if (!id) continue;
    if (SpriteState* state = states_.size() < limits::sprites ? find_or_add(*id) : find(*id)) {
      reader_.change(*state);
    } else {
      warnings_.add("set: sprites past the limit of 200,000 are left out");
    }
  }
}

void SpriteTable::read_move(LineValue value) {
  const std::optional<LineList> items = items_in(value, "move", warnings_);
  if (!items) return;
  std::array<LineValue, 3> triple;
  std::size_t count = 0;
  for (const LineValue item : *items) {
    if (item.is_array() || item.is_object()) {
      count = 1;
      break;
    }
    triple[count++] = item;
    if (count < triple.size()) continue;
    count = 0;
    // Nearly every triple is sound and is for the next sprite in order, which needs no search or warning.
    const std::optional<double> x = number_within(triple[1], limits::coordinate);
    const std::optional<double> y = number_within(triple[2], limits::coordinate);
    if (x && y && likely_slot_ < states_.size() && whole_number(triple[0]) == states_[likely_slot_].id) {
      states_[likely_slot_++].position = {*x, *y};
      continue;
    }
    const std::optional<GameId> id = reader_.id_in(triple[0], "move");
    if (SpriteState* state = id ? find(*id) : nullptr) {
      state->position = {reader_.coordinate_in(triple[1], "move"), reader_.coordinate_in(triple[2], "move")};
    } else if (id) {
      warn_of_unknown(*id, "move");
    }
  }
  if (count != 0) warnings_.add("move: must be one flat list of triples: id, x, y, id, x, y and so on");
}

// Its faults are only remarks, since the audit does not depend on the order.
void SpriteTable::read_order(LineValue value) {
  LineList items;
  if (value.get(items) != simdjson::SUCCESS) {
    if (!is_empty_list(value))
      warnings_.add_remark("order: must be a list of ids, not " + shown_value(value));
    return;
  }
  std::vector<SpriteState> listed;
  for (const LineValue item : items) {
    const std::optional<GameId> id = whole_number(item);
    SpriteState* const state = id ? find(*id) : nullptr;
    if (state == nullptr) {
      warnings_.add_remark("order: no sprite has the id " + shown_value(item));
    } else if (!state->resolved) {
      warnings_.add_remark(fmt::format("order: the id {} appears twice; the first counts", *id));
    } else {
      listed.push_back(std::exchange(*state, SpriteState{*id}));
    }
  }
  std::erase_if(states_, [](const SpriteState& state) { return !state.resolved; });
  std::ranges::move(listed, std::back_inserter(states_));
  for (std::size_t slot = 0; slot < states_.size(); ++slot) slots_[states_[slot].id] = slot;
}

SpriteTable::SideRead SpriteTable::read_side(LineValue value, std::string_view place, bool in_full,
                                             RecordedSprite& side) {
  const bool has_keys = value.is_object();
  const std::optional<GameId> id = has_keys ? reader_.read(value, place) : reader_.id_in(value, place);
  if (!id) return SideRead::nothing;
  side.id = *id;
  SpriteState* state = find(*id);
  const bool known = state != nullptr;
  if (in_full && known) state->update_properties(posed_);
  SpriteState tested;
  if (has_keys) {
    // With its art or its shapes among the keys, this may be a sprite that no tick lists.
    if (known) tested = *state;
    tested.id = *id;
    if (known || reader_.gives_art_or_shapes()) {
      reader_.change(tested);
      if (in_full) tested.update_properties(posed_);
      state = &tested;
    }
  }
  if (state == nullptr) warn_of_unknown(*id, place);
  if (state == nullptr || !state->present()) return SideRead::only_id;
  state->copy_to(side);
  return SideRead::whole;
}

void SpriteTable::read_claims(LineValue value, bool hit, bool in_full, Tick& tick) {
  static constexpr auto keys = std::to_array<std::string_view>({"a", "b", "by", "kind"});
  const std::string_view place = hit ? "hits" : "misses";
  const std::optional<LineList> items = items_in(value, place, warnings_);
  if (!items && !is_empty_list(value)) tick.has_nameless_claims = true;
  if (!items) return;
  for (const LineValue item : *items) {
    const auto [a, b, by, kind] = fields_of(item, keys, warnings_);
    GameClaim claim;
    claim.hit = hit;
    if (by && in_full) claim.by = places_.shortened(plain_text(*by));
    if (kind) claim.kind = claim_kind_in(*kind);
    const auto count_as_unread = [&] {
      tick.unjudged.push_back(
          {claim.by, hit ? 1 : 0, hit ? 0 : 1, "the claim or its sprite could not be read"});
    };
    if (!a || !b) {
      warnings_.add(fmt::format(R"({}: a claim must be an object with "a" and "b")", place));
      tick.has_nameless_claims = true;
      count_as_unread();
      continue;
    }
    const SideRead first = read_side(*a, place, in_full, claim.a);
    const SideRead worst = std::max(first, read_side(*b, place, in_full, claim.b));
    if (worst == SideRead::nothing) tick.has_nameless_claims = true;
    if (worst == SideRead::only_id) tick.unread_claims.emplace_back(std::minmax(claim.a.id, claim.b.id));
    if (worst != SideRead::whole) {
      count_as_unread();
      continue;
    }
    // A loop over every two sprites of a group tests each against itself too, which says nothing.
    if (claim.a.id == claim.b.id) continue;
    if (claim.a.id > claim.b.id) std::swap(claim.a, claim.b);
    tick.claims.push_back(std::move(claim));
  }
}

void SpriteTable::read_gone(LineValue value, std::vector<GameId>& gone) {
  const std::optional<LineList> items = items_in(value, "gone", warnings_);
  if (!items) return;
  std::size_t first = states_.size();
  for (const LineValue item : *items) {
    const std::optional<GameId> id = reader_.id_in(item, "gone");
    if (!id) continue;
    const auto known = slots_.find(*id);
    if (known == slots_.end()) {
      warnings_.add_remark(fmt::format("gone: no sprite has the id {}", *id));
      continue;
    }
    first = std::min(first, known->second);
    states_[known->second].resolved = nullptr;
    slots_.erase(known);
    gone.push_back(*id);
  }
  std::erase_if(states_, [](const SpriteState& state) { return !state.resolved; });
  for (std::size_t slot = first; slot < states_.size(); ++slot) slots_[states_[slot].id] = slot;
}

void SpriteTable::copy_to(std::vector<RecordedSprite>& sprites) {
  sprites.resize(states_.size());
  std::size_t count = 0;
  for (SpriteState& state : states_) {
    if (!state.present()) continue;
    state.update_properties(posed_);
    state.copy_to(sprites[count++]);
  }
  sprites.resize(count);
}

}  // namespace hitlens::app
