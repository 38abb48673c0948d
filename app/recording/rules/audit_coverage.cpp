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

Finding coverage_finding(const Rule& broken, const std::string& subject, TickPlace place,
                         std::string message) {
  std::string fingerprint = place.by.empty() ? subject : "";  // A baseline knows a test by the place's `by`.
  return {.rule = &broken,
          .severity = Severity::note,
          .message = std::move(message),
          .cause = fmt::format("{}: {}", broken.name, subject),
          .cause_is_shared = true,
          .fingerprint = std::move(fingerprint),
          .place = std::move(place)};
}

AuditCoverage::Sum& AuditCoverage::sum_for(const Rule* broken, const std::string& subject, TickName tick) {
  const auto position = position_of_rule(broken);
  Sum& sum = sums_.try_emplace({position, subject}, Sum{tick}).first->second;
  if (tick.run == sum.first.run) sum.last_tick = tick.number;
  return sum;
}

void AuditCoverage::add_unjudged(TickName tick, const std::string& by, const CountedTests& tests) {
  if (tests.hits + tests.misses == 0) return;
  Sum& sum = sum_for(&rule::not_judged, by, tick);
  // The hits are what makes it a warning, so the first of them gives the reason.
  if (sum.detail.empty() || (sum.hits == 0 && tests.hits > 0)) sum.detail = tests.why;
  sum.hits += tests.hits;
  sum.misses += tests.misses;
}

void AuditCoverage::add_overruled(TickName tick, const std::string& by, const std::string& overruled_by) {
  Sum& sum = sum_for(&rule::overruled_hit, by, tick);
  if (sum.hits++ == 0) sum.detail = overruled_by;
}

void AuditCoverage::add_unswept_crowd(TickName tick) { sum_for(&rule::not_swept, "", tick); }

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
  sum_for(&rule::missing_layer, layer, tick).detail = message;
}

std::optional<Finding> AuditCoverage::missing_layer(const std::string& layer, ExpectedLayer expected) const {
  if (seen_layers_.contains(layer)) return std::nullopt;
  std::vector<std::string> others;
  for (const std::string& seen : seen_layers_) {
    if (!expected_layers_.contains(seen)) others.push_back(seen);
  }
  constexpr std::size_t edits_in_a_slip = 2;
  if (expected.is_in_range && !nearest_name(layer, others, edits_in_a_slip)) return std::nullopt;
  if (others.empty()) others.assign(seen_layers_.begin(), seen_layers_.end());
  Finding finding = coverage_finding(
      rule::missing_layer, layer, {expected.tick.run, expected.tick.number, expected.tick.number},
      fmt::format("`complete` names the layer {}, which no sprite has, so its pairs were not judged{}",
                  in_quotes(layer), did_you_mean(layer, others)));
  finding.severity = Severity::warning;
  return finding;
}

Findings AuditCoverage::findings() const {
  Findings all;
  for (const auto& [cause, sum] : sums_) {
    const Rule* broken = recording_rules.at(cause.first);
    const bool is_of_layer = broken == &rule::missing_layer;
    const std::string subject = is_of_layer ? cause.second : test_title(cause.second);
    Finding& finding = all.emplace_back(coverage_finding(
        *broken, subject, {sum.first.run, sum.first.number, sum.last_tick, is_of_layer ? "" : cause.second},
        sum.detail));
    finding.severity = warning_if(is_of_layer || (broken == &rule::not_judged && sum.hits > 0));
    if (broken == &rule::not_judged) {
      // One remedy serves for all the tests that have the same reason.
      if (!sum.detail.empty()) finding.cause = fmt::format("{}: {}", broken->name, sum.detail);
      finding.message =
          fmt::format("{} had {} that could not be judged{}{}", subject,
                      hits_and_misses_text(sum.hits, sum.misses), sum.detail.empty() ? "" : ": ", sum.detail);
    } else if (broken == &rule::overruled_hit) {
      finding.message = fmt::format(
          "{} had {} where {} said miss, so it was taken for a first filter and not judged; if the two tests "
          R"(are unrelated, give the miss the "kind" box or shape)",
          subject, counted(sum.hits, "hit"), test_title(sum.detail));
    } else if (broken == &rule::not_swept) {
      finding.message = "too many sprites jumped at once to look along each one's way, so none was swept";
    }
  }
  for (const auto& [layer, expected] : expected_layers_) {
    if (auto finding = missing_layer(layer, expected)) all.push_back(std::move(*finding));
  }
  return all;
}

}  // namespace hitlens::app
