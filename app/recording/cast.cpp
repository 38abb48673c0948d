#include "recording/cast.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/limits.hpp"

namespace hitlens::app {
namespace {

/// A game may have a `kind` of its own on its claims, so any other value is no fault.
ClaimKind claim_kind_in(LineValue value) {
  const std::size_t kind =
      key_position(text_in(value).value_or("?"), std::span(claim_kind_names).subspan(1)) + 1;
  return kind < claim_kind_names.size() ? static_cast<ClaimKind>(kind) : ClaimKind::unknown;
}

}  // namespace

void Cast::restore(std::vector<Actor> actors) {
  actors_ = std::move(actors);
  slots_.clear();
  for (std::size_t slot = 0; slot < actors_.size(); ++slot) slots_[actors_[slot].id] = slot;
}

void Cast::renew_art(const std::set<std::string>& names) {
  for (Actor& actor : actors_) {
    if (names.contains(actor.outfit->costume.art)) reader_.renew_outfit(actor);
  }
}

Actor* Cast::find(GameId id) {
  if (likely_slot_ >= actors_.size() || actors_[likely_slot_].id != id) {
    const auto known = slots_.find(id);
    if (known == slots_.end()) return nullptr;
    likely_slot_ = known->second;
  }
  return &actors_[likely_slot_++];
}

Actor* Cast::find_or_add(GameId id) {
  if (Actor* actor = find(id)) return actor;
  slots_[id] = actors_.size();
  actors_.emplace_back().id = id;
  return &actors_.back();
}

void Cast::warn_of_unknown(GameId id, std::string_view place) {
  warnings_.add(fmt::format("{}: no sprite has the id {}", place, id));
}

void Cast::read_all(LineValue value) {
  const std::optional<LineList> items = items_in(value, "all", warnings_);
  if (!items && !is_empty_list(value)) return;
  // The sprites that have been named are the first `placed`, and those that are left at the end go.
  std::size_t placed = 0;
  const auto place = [&](GameId id) {
    Actor& actor = *find_or_add(id);
    reader_.replace(actor);
    const auto slot = static_cast<std::size_t>(&actor - actors_.data());
    if (slot < placed)
      return warnings_.add(fmt::format("all: the id {} appears twice; the later one counts", id));
    if (slot > placed) {
      std::swap(slots_[id], slots_[actors_[placed].id]);
      std::swap(actor, actors_[placed]);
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
  for (std::size_t slot = placed; slot < actors_.size(); ++slot) slots_.erase(actors_[slot].id);
  actors_.resize(placed);
}

void Cast::read_set(LineValue value) {
  const std::optional<LineList> items = items_in(value, "set", warnings_);
  if (!items) return;
  for (const LineValue item : *items) {
    const std::optional<GameId> id = reader_.read(item, "set");
    if (!id) continue;
    if (Actor* actor = actors_.size() < limits::sprites ? find_or_add(*id) : find(*id)) {
      reader_.change(*actor);
    } else {
      warnings_.add("set: sprites past the limit of 200,000 are left out");
    }
  }
}

void Cast::read_move(LineValue value) {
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
    if (x && y && likely_slot_ < actors_.size() && whole_number(triple[0]) == actors_[likely_slot_].id) {
      actors_[likely_slot_++].position = {*x, *y};
      continue;
    }
    const std::optional<GameId> id = reader_.id_in(triple[0], "move");
    if (Actor* actor = id ? find(*id) : nullptr) {
      actor->position = {reader_.coordinate_in(triple[1], "move"), reader_.coordinate_in(triple[2], "move")};
    } else if (id) {
      warn_of_unknown(*id, "move");
    }
  }
  if (count != 0) warnings_.add("move: must be one flat list of triples: id, x, y, id, x, y and so on");
}

Cast::SideRead Cast::read_side(LineValue value, std::string_view place, bool dressed, RecordedSprite& side) {
  const bool has_keys = value.is_object();
  const std::optional<GameId> id = has_keys ? reader_.read(value, place) : reader_.id_in(value, place);
  if (!id) return SideRead::nothing;
  side.id = *id;
  Actor* actor = find(*id);
  const bool known = actor != nullptr;
  if (dressed && known) actor->dress();
  Actor tested;
  if (has_keys) {
    // With its art among the keys, this may be a sprite that no tick lists.
    if (known) tested = *actor;
    tested.id = *id;
    if (known || reader_.names_art()) {
      reader_.change(tested);
      if (dressed) tested.dress();
      actor = &tested;
    }
  }
  if (actor == nullptr) warn_of_unknown(*id, place);
  if (actor == nullptr || !actor->present()) return SideRead::only_id;
  actor->copy_to(side);
  return SideRead::whole;
}

void Cast::read_claims(LineValue value, bool hit, bool dressed, Tick& tick) {
  static constexpr auto keys = std::to_array<std::string_view>({"a", "b", "by", "kind"});
  const std::string_view place = hit ? "hits" : "misses";
  const std::optional<LineList> items = items_in(value, place, warnings_);
  if (!items && !is_empty_list(value)) tick.has_nameless_claims = true;
  if (!items) return;
  for (const LineValue item : *items) {
    const auto [a, b, by, kind] = fields_of(item, keys, warnings_);
    GameClaim claim;
    claim.hit = hit;
    if (by && dressed) claim.by = places_.shortened(plain_text(*by));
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
    const SideRead first = read_side(*a, place, dressed, claim.a);
    const SideRead worst = std::max(first, read_side(*b, place, dressed, claim.b));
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

void Cast::read_gone(LineValue value, std::vector<GameId>& gone) {
  const std::optional<LineList> items = items_in(value, "gone", warnings_);
  if (!items) return;
  std::size_t first = actors_.size();
  for (const LineValue item : *items) {
    const std::optional<GameId> id = reader_.id_in(item, "gone");
    if (!id) continue;
    const auto known = slots_.find(*id);
    if (known == slots_.end()) {
      warnings_.add_remark(fmt::format("gone: no sprite has the id {}", *id));
      continue;
    }
    first = std::min(first, known->second);
    actors_[known->second].outfit = nullptr;
    slots_.erase(known);
    gone.push_back(*id);
  }
  std::erase_if(actors_, [](const Actor& actor) { return !actor.outfit; });
  for (std::size_t slot = first; slot < actors_.size(); ++slot) slots_[actors_[slot].id] = slot;
}

void Cast::copy_to(std::vector<RecordedSprite>& sprites) {
  sprites.resize(actors_.size());
  std::size_t count = 0;
  for (Actor& actor : actors_) {
    if (!actor.present()) continue;
    actor.dress();
    actor.copy_to(sprites[count++]);
  }
  sprites.resize(count);
}

}  // namespace hitlens::app
