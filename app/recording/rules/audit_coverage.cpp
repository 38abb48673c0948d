#include "recording/rules/audit_coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::string test_title(const std::string& by) { return by.empty() ? "the game" : by; }

std::string hits_and_misses_text(std::int64_t hits, std::int64_t misses) {
  std::string missed = fmt::format("{} {}", misses, misses == 1 ? "miss" : "misses");
  if (hits == 0) return missed;
  return counted(hits, "hit") + (misses > 0 ? " and " + missed : "");
}

}  // namespace

AuditCoverage::Sum& AuditCoverage::sum_for(TickRule rule, const std::string& subject, TickName tick) {
  Sum& sum = sums_.try_emplace({rule, subject}, Sum{tick}).first->second;
  if (tick.run == sum.first.run) sum.last_tick = tick.number;
  return sum;
}

void AuditCoverage::add_unjudged(TickName tick, const std::string& by, const UnjudgedTests& tests) {
  if (tests.hits + tests.misses == 0) return;
  Sum& sum = sum_for(TickRule::not_judged, by, tick);
  // The hits are what makes it a warning, so the first of them gives the reason.
  if (sum.detail.empty() || (sum.hits == 0 && tests.hits > 0)) sum.detail = tests.why;
  sum.hits += tests.hits;
  sum.misses += tests.misses;
}

void AuditCoverage::add_overruled(TickName tick, const std::string& by, const std::string& overruled_by) {
  Sum& sum = sum_for(TickRule::overruled_hit, by, tick);
  if (sum.hits++ == 0) sum.detail = overruled_by;
}

void AuditCoverage::add_unswept_crowd(TickName tick) { sum_for(TickRule::not_swept, "", tick); }

void AuditCoverage::expect_layers(TickName first_tick, const GameRun& run) {
  for (const auto& [a, b] : run.complete) {
    for (const std::string& layer : {a, b}) {
      if (layer != every_layer)
        expected_layers_.try_emplace(layer, ExpectedLayer{first_tick, run.audit_from.has_value()});
    }
  }
}

void AuditCoverage::see_layer(const std::string& layer) {
  constexpr std::size_t most_layers = 1000;  // The others only serve to suggest a name.
  if (seen_layers_.size() < most_layers || expected_layers_.contains(layer)) seen_layers_.insert(layer);
}

void AuditCoverage::add_layer_slip(TickName tick, const std::string& layer, const std::string& message) {
  sum_for(TickRule::missing_layer, layer, tick).detail = message;
}

std::optional<CoverageFinding> AuditCoverage::missing_layer(const std::string& layer,
                                                            ExpectedLayer expected) const {
  if (seen_layers_.contains(layer)) return std::nullopt;
  std::vector<std::string> others;
  for (const std::string& seen : seen_layers_) {
    if (!expected_layers_.contains(seen)) others.push_back(seen);
  }
  constexpr std::size_t edits_in_a_slip = 2;
  if (expected.is_in_range && !nearest_name(layer, others, edits_in_a_slip)) return std::nullopt;
  if (others.empty()) others.assign(seen_layers_.begin(), seen_layers_.end());
  return CoverageFinding{
      TickRule::missing_layer,
      true,
      expected.tick,
      expected.tick.number,
      "",
      layer,
      fmt::format("`complete` names the layer {}, which no sprite has, so its pairs were not judged{}",
                  in_quotes(layer), did_you_mean(layer, others))};
}

std::vector<CoverageFinding> AuditCoverage::findings() const {
  std::vector<CoverageFinding> all;
  for (const auto& [cause, sum] : sums_) {
    const auto& [rule, subject] = cause;
    CoverageFinding finding{rule, false, sum.first, sum.last_tick, subject, test_title(subject)};
    if (rule == TickRule::not_judged) {
      finding.warning = sum.hits > 0;
      finding.message =
          fmt::format("{} had {} that could not be judged{}{}", finding.subject,
                      hits_and_misses_text(sum.hits, sum.misses), sum.detail.empty() ? "" : ": ", sum.detail);
    } else if (rule == TickRule::overruled_hit) {
      finding.message = fmt::format(
          "{} had {} where {} said miss, so it was taken for a first filter and not judged; if the two tests "
          R"(are unrelated, give the miss the "kind" box or shape)",
          finding.subject, counted(sum.hits, "hit"), test_title(sum.detail));
    } else if (rule == TickRule::not_swept) {
      finding.message = "too many sprites jumped at once to look along each one's way, so none was swept";
    } else {
      finding = {rule, true, sum.first, sum.last_tick, "", subject, sum.detail};
    }
    all.push_back(std::move(finding));
  }
  for (const auto& [layer, expected] : expected_layers_) {
    if (auto finding = missing_layer(layer, expected)) all.push_back(std::move(*finding));
  }
  return all;
}

}  // namespace hitlens::app
