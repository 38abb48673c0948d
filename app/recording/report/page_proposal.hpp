// The hitboxes that the pictures of an audit show beside the game's.
#pragma once

#include "recording/tuning/proposal.hpp"

namespace hitlens::app {

/// Those that were tried, or else what `tune` would propose. That is worked out only if a picture needs it.
class PageProposal {
 public:
  /// With neither a play nor tried hitboxes, there are none.
  PageProposal(std::shared_ptr<const Play> play, const std::optional<TriedTuning>& tried,
               const std::vector<ContactRole>& roles)
      : play_(std::move(play)), tried_(tried), roles_(roles) {}

  /// Null for a finding that no hitbox would mend.
  const TunedHitboxes* hitboxes_for(const Finding& finding);
  /// What the proposal changes. Empty unless one was made.
  [[nodiscard]] std::string html() const;

 private:
  std::shared_ptr<const Play> play_;
  const std::optional<TriedTuning>& tried_;
  const std::vector<ContactRole>& roles_;
  std::optional<Proposal> proposal_;
};

}  // namespace hitlens::app
