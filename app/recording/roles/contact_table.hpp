// What a recording shows of each contact, from which its role is guessed.
#pragma once

#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

#include "recording/roles/hit_effects.hpp"
#include "recording/roles/name_traits.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {

/// One of a contact's two layers.
struct SideFacts {
  NameTraits named;
  bool is_mixed = false;  ///< Some of its sprites are named as harmful, and others are not.
  bool has_art = false;
  bool is_steered = false;  ///< The game's code moves it by the direction keys.
  bool is_level = false;
  bool has_moved = false;
  bool steers = false;  ///< It has changed its direction several times.
  int sightings = 0;
  int most_at_once = 0;  ///< Sprites of its layer, at the first few sightings.
  std::optional<GameId> first_id;
  bool has_several_ids = false;
  /// For each layer, how many of its sighted sprites appeared beside a sprite of that one.
  std::map<std::string, int> appeared_beside;
  // These count watched hits.
  int vanished = 0;        ///< It was gone or hidden at once.
  int halted = 0;          ///< It had been moving, and then stood still.
  int harmed = 0;          ///< Within half a second it was gone, blinked or was put elsewhere.
  int harmed_at_once = 0;  ///< The same within three ticks.
  int falls = 0;           ///< It came down on top of the other.
  int stomps = 0;          ///< It did that and bounced off unharmed, and the other stopped or was gone.
  /// For each art that was met while it stood still, whether it has stopped an approach.
  std::map<std::string, bool> has_blocked_by_art;

  [[nodiscard]] bool is_wall() const { return is_level || (named.wall && !named.foe); }
};

/// The sides are in the order of the contact's names, which is the alphabet's.
struct ContactFacts {
  Contact contact;
  std::optional<RoleEntry> entry;
  std::optional<double> given_slack;  ///< By the flag, or else by the entry.
  std::array<SideFacts, 2> sides;
  HitEffects effects;
  std::int64_t encounters = 0;
  std::int64_t hits = 0;  ///< In encounters.
  std::int64_t hit_claims = 0;
  bool is_range = false;  ///< A hit was by a shape that reaches far round its sprite.
  int watched = 0;        ///< First hits of which it was noted what came next. The next two count among them.
  int blocked = 0;        ///< Both stayed, and their approach stopped or turned back.
  int froze = 0;          ///< Most of the game stood still or was gone.

  /// Whether something followed at least half of the watched hits.
  [[nodiscard]] bool is_usual(int count) const { return count > 0 && 2 * count >= watched; }
  [[nodiscard]] double slack() const { return given_slack.value_or(default_slack); }
  /// The longest gap or depth that is within the slack. Unless one is given, that holds along each axis.
  [[nodiscard]] double tolerance() const {
    return given_slack.value_or(std::hypot(default_slack, default_slack));
  }
};

/// A contact, and how two sprites stand to it.
struct ContactRef {
  std::size_t index = 0;
  bool is_swapped = false;  ///< The second sprite is of the contact's first layer.

  /// Which of the contact's sides the first sprite (0) or the second (1) is.
  [[nodiscard]] std::size_t side(std::size_t sprite) const { return is_swapped ? 1 - sprite : sprite; }
};

class ContactTable {
 public:
  /// `slack` wins over that of any entry.
  ContactTable(RoleEntries entries, std::optional<double> slack)
      : entries_(std::move(entries)), slack_(slack) {}

  /// Adds the contact if it is new.
  ContactRef find(const SpriteProperties& first, const SpriteProperties& second, const std::string& by);
  ContactFacts& operator[](ContactRef contact) { return facts_[contact.index]; }
  [[nodiscard]] const std::vector<ContactFacts>& all() const { return facts_; }

  /// Takes in what a tick has of the game's code.
  void read_code(const std::shared_ptr<const TestCodes>& code);
  /// All of them, with the names that the code has for their sides.
  [[nodiscard]] std::vector<ContactFacts> with_code() const;

 private:
  RoleEntries entries_;
  std::optional<double> slack_;
  std::vector<ContactFacts> facts_;
  std::unordered_map<std::string, std::size_t> places_;
  std::shared_ptr<const TestCodes> last_code_;
  std::map<Contact, std::shared_ptr<const TestCode>> code_;
  std::optional<std::size_t> last_found_;  ///< The next is mostly the same, which spares making its key.
  std::string key_;                        ///< A member only to keep its room.
};

}  // namespace hitlens::app
