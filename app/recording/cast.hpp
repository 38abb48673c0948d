// All the sprites of a run, and what a tick's line does to them.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "recording/actor.hpp"
#include "recording/test_places.hpp"

namespace hitlens::app {

class Cast {
 public:
  /// `folder` is the recording's.
  Cast(Wardrobe& wardrobe, LineWarnings& warnings, const fs::path& folder)
      : reader_(wardrobe, warnings), warnings_(warnings), places_(folder) {}

  [[nodiscard]] const TestPlaces& places() const { return places_; }

  /// In drawing order.
  [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
  void restore(std::vector<Actor> actors);
  /// For the sprites that wear art of these names, which was given again.
  void renew_art(const std::set<std::string>& names);

  void read_all(LineValue value);
  void read_set(LineValue value);
  void read_move(LineValue value);
  /// Adds to the tick's claims. Without `dressed`, their sprites have no costumes.
  void read_claims(LineValue value, bool hit, bool dressed, Tick& tick);
  void read_gone(LineValue value, std::vector<GameId>& gone);

  /// The sprites that are present. It is quickest when `sprites` holds those of the tick before.
  void copy_to(std::vector<RecordedSprite>& sprites);

 private:
  Actor* find(GameId id);
  Actor* find_or_add(GameId id);
  void warn_of_unknown(GameId id, std::string_view place);
  enum class SideRead : std::uint8_t { whole, only_id, nothing };
  SideRead read_side(LineValue value, std::string_view place, bool dressed, RecordedSprite& side);

  ActorReader reader_;
  LineWarnings& warnings_;
  TestPlaces places_;
  std::vector<Actor> actors_;
  std::unordered_map<GameId, std::size_t> slots_;
  std::size_t likely_slot_ = 0;  ///< Games mostly list their sprites in one order.
};

}  // namespace hitlens::app
