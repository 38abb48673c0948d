// What a game means by a contact, and what the user has said about that. docs/recordings.md has the roles.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "io/json.hpp"

namespace hitlens::app {

enum class Role : std::uint8_t { none, hurts, rewards, solid, trigger, ignore };
/// As a project file spells them, in the order of Role.
const std::vector<std::string>& role_names();
inline const std::string& name_of(Role role) { return role_names().at(static_cast<std::size_t>(role)); }

/// In pixels. No player can tell a gap or an overlap of this size from a touch.
inline constexpr double default_slack = 2;

/// Two layers, and the test that holds them against each other. A sprite with no layer counts by its kind().
struct Contact {
  std::string a;
  std::string b;
  std::string by;  ///< Empty for a test with no name, and for the pairs of `complete` that got no claim.

  friend auto operator<=>(const Contact&, const Contact&) = default;
};

/// One entry of a project file's `contacts`. An empty name matches anything.
struct RoleEntry {
  Contact names;
  std::optional<Role> role;  ///< Absent when the entry only gives a slack.
  std::optional<double> slack;
  Location where;

  /// Whether its `a` stands for the contact's `a`, and its `b` for the contact's `b`.
  [[nodiscard]] bool fits_in_order(const Contact& contact) const;
};
using RoleEntries = std::vector<RoleEntry>;

/// In any letter case. An empty name and "*" fit every layer.
bool names_layer(const std::string& name, const std::string& layer);
/// "game.py:88" also fits "src/game.py:88", and "game.py" fits each of its lines.
bool names_test(const std::string& name, const std::string& by);
/// The last entry that fits, either way round, or null.
const RoleEntry* entry_for(const RoleEntries& entries, const Contact& contact);

/// What the game's code shows of a layer of walls.
enum class WallKind : std::uint8_t {
  unknown,  ///< It was not read, or asks each wall what it is.
  uniform,  ///< It stops a body on each of them, though they may be one-way platforms.
  full,     ///< They all stop a body at their sides.
};

/// The role that applied to a contact.
struct ContactRole {
  /// Its `a` is the player, the player's shot, or what a wall stops.
  Contact contact;
  bool is_turned_round = false;  ///< That `a` is the later of the two names in the alphabet.
  Role role = Role::none;
  bool is_guess = true;
  std::string why;           ///< What a guess rests on.
  bool has_blocked = false;  ///< It was seen to stop an approach, which bears out a guess of `solid`.
  double slack = default_slack;
  std::int64_t encounters = 0;  ///< Those in which the game said hit or the art touched.
  std::int64_t hits = 0;        ///< Those in which it said hit.
  bool is_unheard = false;      ///< No code of the game hears of it, which is more than a guess.
  bool is_stomped = false;      ///< `a` is safe when it comes down on top of `b`.
  WallKind wall = WallKind::unknown;
  /// The art of `b` that never stopped anything, while other art of that layer did.
  std::set<std::string> passable_art;

  /// "Fly hurts Player"
  [[nodiscard]] std::string text() const;
};

/// An entry for `contacts`.
Json role_entry_json(const Contact& names, Role role);

}  // namespace hitlens::app
