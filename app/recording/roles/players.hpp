// Which of a recording's layers is the player.
#pragma once

#include <set>

#include "recording/roles/contact_table.hpp"

namespace hitlens::app {

/// Whether one sprite after another flies by with no name of a player's, as shots do.
inline bool comes_and_goes(const SideFacts& side) {
  return side.has_several_ids && side.has_moved && !side.steers && !side.named.vehicle &&
         !side.appeared_beside.empty();
}

/// Where nothing is named as a player, this names so what the direction keys move.
void name_steered_players(std::vector<ContactFacts>& contacts);

/// The layers that are named as a player. With none, it is the one tested layer that most behaves like a
/// player, if one stands out.
class Players {
 public:
  explicit Players(const std::vector<ContactFacts>& contacts);

  /// Which side of a contact is the player, if just one is.
  [[nodiscard]] std::optional<std::size_t> side_in(const ContactFacts& contact) const;
  /// Whether that side is something that the player fires, throws or swings.
  [[nodiscard]] bool is_players_shot(const SideFacts& side) const;
  [[nodiscard]] bool are_known() const { return !layers_.empty(); }
  /// Whether their names, or the harm that they come to, leave no doubt.
  [[nodiscard]] bool are_sure() const { return are_sure_; }
  /// Whether some contact plainly harms the player, so that the recording shows what harm looks like.
  [[nodiscard]] bool is_harm_shown() const { return is_harm_shown_; }

 private:
  std::set<std::string> layers_;
  bool are_named_ = false;
  bool are_sure_ = false;
  bool is_harm_shown_ = false;
};

}  // namespace hitlens::app
