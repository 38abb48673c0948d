// All the sprites of a run, and what a tick's line does to them.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/error.hpp"
#include "recording/property_reader.hpp"
#include "recording/recycler.hpp"

namespace hitlens::app {

/// The properties of a sprite with a rotation or a scale of its own.
struct PosedProperties {
  std::shared_ptr<const ResolvedKeys> copied_from;
  SpriteProperties properties;
};

/// One sprite as the lines so far have left it. A figure that the game gave and that cannot be used is kept
/// as NaN.
struct SpriteState {
  GameId id = 0;
  Vec2 position;
  std::optional<double> rotation;  ///< The art's when absent, and so is the scale.
  std::optional<Vec2> scale;
  std::shared_ptr<const ResolvedKeys> resolved;
  std::shared_ptr<const SpriteProperties> properties;  ///< What update_properties() last made.
  bool changed = true;                                 ///< `properties` may be out of date.

  /// Whether it has a place, and art or shapes. Any other sprite is left out of ticks, and so are the claims
  /// about it.
  [[nodiscard]] bool present() const;
  /// Brings the properties up to date. If they come out the same, they stay the same object.
  void update_properties(Recycler<PosedProperties>& recycler);
  /// Gives `sprite` what it lacks of this. Call update_properties() first.
  void copy_to(RecordedSprite& sprite) const;
};

/// Reads the objects of `all`, `set` and claims.
class SpriteStateReader {
 public:
  SpriteStateReader(PropertyReader& property_reader, LineWarnings& warnings)
      : property_reader_(property_reader), warnings_(warnings) {}

  /// Reads one object and gives its id. `place` names the list for messages.
  std::optional<GameId> read(LineValue value, std::string_view place);
  [[nodiscard]] bool gives_art_or_shapes() const {
    return keys_.has(static_cast<std::size_t>(SpriteKey::art)) ||
           keys_.has(static_cast<std::size_t>(SpriteKey::shapes));
  }
  /// Gives the sprite the keys that were read.
  void change(SpriteState& state) { apply(state, false); }
  /// The same, and its other keys go back to their defaults.
  void replace(SpriteState& state) { apply(state, true); }
  /// Looks the sprite's art up again.
  void resolve_again(SpriteState& state);

  std::optional<GameId> id_in(LineValue value, std::string_view place);
  double coordinate_in(LineValue value, std::string_view place);

 private:
  void apply(SpriteState& state, bool replacing);
  double figure_in(LineValue value, std::string_view place, double limit);
  Vec2 scale_in(LineValue value);

  PropertyReader& property_reader_;
  LineWarnings& warnings_;
  // Of the object that was read:
  std::optional<LineValue> x_;
  std::optional<LineValue> y_;
  std::optional<LineValue> rotation_;
  std::optional<LineValue> scale_;
  SpriteKeyValues keys_;
  std::string packed_;
};

/// A compiler or a stack trace may give a test's place as an absolute path, which reports and saved ranges
/// must not pass on.
class TestPlaces {
 public:
  /// `folder` is the recording's.
  explicit TestPlaces(const fs::path& folder);

  /// "src/game.c:12" for a file under the folder, and "game.c:12" for any other. Any other text stays as it
  /// is.
  [[nodiscard]] std::string shortened(std::string by) const;

 private:
  std::string folder_;  ///< With a slash at its end.
};

/// The sprites that the lines so far have left, in drawing order.
class SpriteTable {
 public:
  /// `folder` is the recording's.
  SpriteTable(PropertyReader& property_reader, LineWarnings& warnings, const fs::path& folder)
      : reader_(property_reader, warnings), warnings_(warnings), places_(folder) {}

  [[nodiscard]] const TestPlaces& places() const { return places_; }

  /// In drawing order.
  [[nodiscard]] const std::vector<SpriteState>& states() const { return states_; }
  void restore(std::vector<SpriteState> states);
  /// For the sprites that use art of these names, which was given again.
  void renew_art(const std::set<std::string>& names);

  void read_all(LineValue value);
  void read_set(LineValue value);
  void read_move(LineValue value);
  void read_order(LineValue value);
  /// Adds to the tick's claims. Without `in_full`, their sprites have no properties.
  void read_claims(LineValue value, bool hit, bool in_full, Tick& tick);
  void read_gone(LineValue value, std::vector<GameId>& gone);

  /// The sprites that are present. It is quickest when `sprites` holds those of the tick before.
  void copy_to(std::vector<RecordedSprite>& sprites);

 private:
  SpriteState* find(GameId id);
  SpriteState* find_or_add(GameId id);
  void warn_of_unknown(GameId id, std::string_view place);
  enum class SideRead : std::uint8_t { whole, only_id, nothing };
  SideRead read_side(LineValue value, std::string_view place, bool in_full, RecordedSprite& side);

  SpriteStateReader reader_;
  LineWarnings& warnings_;
  TestPlaces places_;
  Recycler<PosedProperties> posed_;
  std::vector<SpriteState> states_;
  std::unordered_map<GameId, std::size_t> slots_;
  std::size_t likely_slot_ = 0;  ///< Games mostly list their sprites in one order.
};

}  // namespace hitlens::app
