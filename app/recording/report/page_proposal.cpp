#include "recording/report/page_proposal.hpp"

#include "io/html_template.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {

const TunedHitboxes* PageProposal::hitboxes_for(const Finding& finding) {
  const bool is_of_hitboxes = finding.is(rule::early_hit) || finding.is(rule::phantom_hit) ||
                              finding.is(rule::faint_hit) || finding.is(rule::missed_hit);
  if (!is_of_hitboxes || !is_tunable(roles_.at(finding.in_ticks().contact.value()).role)) return nullptr;
  if (tried_) return &tried_->hitboxes;
  if (!play_ || play_->layers.empty()) return nullptr;
  Progress unwatched;
  if (!proposal_) proposal_ = propose(*play_, {}, unwatched);
  return &proposal_->hitboxes;
}

std::string PageProposal::html() const {
  static const HtmlTemplate form(
#include "recording/report/proposal.mustache.inc"
  );
  return proposal_ && !proposal_->hitboxes.empty() ? form.filled({{"sentence", proposal_text(*proposal_)}})
                                                   : "";
}

}  // namespace hitlens::app
