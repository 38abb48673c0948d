// Puts a fault into words, as a player would feel it.
#pragma once

#include "recording/rules/fault.hpp"

namespace hitlens::app {

/// All of a finding that does not depend on the role. Its message is only what the pixels show.
Finding draft_finding(const Fault& fault, const Moment& moment, const std::string& by,
                      std::shared_ptr<const GameRun> run);

/// The words for all the faults of one kind in one contact. `position` is the role's among the audit's.
class FaultWording {
 public:
  FaultWording(const Fault& fault, const ContactRole& role, std::size_t position);

  /// Gives a draft its cause, with which full_message() starts.
  void complete(Finding& draft) const;

 private:
  std::shared_ptr<CauseWords> words_ = std::make_shared<CauseWords>();
  std::string cause_;
  std::size_t position_;
};

}  // namespace hitlens::app
