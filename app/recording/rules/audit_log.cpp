#include "recording/rules/audit_log.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "recording/rules/audit_coverage.hpp"

namespace hitlens::app {

void AuditLog::start_tick(const Tick& tick) {
  tick_ = {tick.run->number, tick.number};
  first_new_ = audit_.findings.size();
  run_ = tick.run;
  leads_in_ = tick.number < run_->audit_from.value_or(tick.number);
  if (!leads_in_) ++audit_.ticks;
}

void AuditLog::end_tick(const std::vector<GameId>& gone) {
  std::erase_if(open_, [&](const auto& entry) {
    return entry.second.last_seen != audit_.ticks ||
           std::ranges::binary_search(gone, std::get<0>(entry.first)) ||
           std::ranges::binary_search(gone, std::get<1>(entry.first));
  });
  sort_new_findings();
}

/// A tick's findings are listed by their ids, and not as the search came upon them.
void AuditLog::sort_new_findings() {
  const auto key_of = [](const Finding& f) {
    return std::tuple(f.in_ticks().a.value(), f.in_ticks().b.value(), f.rule);
  };
  const auto order_of = [](const Finding& f) {
    return std::tuple(f.in_ticks().a, f.in_ticks().b, std::ranges::find(recording_rules, f.rule));
  };
  Findings& findings = audit_.findings;
  if (findings.size() > first_new_ + 1)
    std::ranges::stable_sort(findings.begin() + static_cast<std::ptrdiff_t>(first_new_), findings.end(), {},
                             order_of);
  for (std::size_t i = first_new_; i < findings.size(); ++i) {
    if (const auto open = open_.find(key_of(findings[i])); open != open_.end()) open->second.kept = i;
  }
}

BrokenRule AuditLog::as_chosen(BrokenRule broken) const {
  return {broken.rule,
          options_.rules.severity(*broken.rule, warning_if(broken.warning)) == Severity::warning};
}

void AuditLog::add_new(BrokenRule broken, const TestedPair& pair, const std::string* by) {
  constexpr std::size_t most_causes = 1000;  // A game may put a counter into `by`.
  // Each severity has its own limit, so that notes never crowd out a warning.
  if (++(broken.warning ? audit_.warning_count : audit_.note_count) > options_.most_kept) {
    // The first of each cause is listed even past the limit, so that a frequent fault hides no other.
    std::pair cause(cause_of_finding(broken.rule, pair, by), warning_if(broken.warning));
    const bool is_listed = listed_causes_.contains(cause);
    if (is_listed || listed_causes_.size() >= most_causes) {
      ++audit_.findings_left_out;
      if (!is_listed) cause.first.clear();
      ++audit_.left_out_by_cause[cause];
      return;
    }
  }
  const Finding& finding = audit_.findings.emplace_back(describe_finding(broken, pair, by, tick_, run_));
  if (listed_causes_.size() < most_causes) listed_causes_.insert({finding.cause, finding.severity});
}

void AuditLog::add(BrokenRule broken, const TestedPair& pair, const std::string* by) {
  if (broken.rule == &rule::not_swept) return hold(pair, by);
  if (leads_in_ || !options_.rules.runs(*broken.rule)) return;
  broken = as_chosen(broken);
  const auto [entry, is_new] = open_.try_emplace({pair.a.now->sprite.id, pair.b.now->sprite.id, broken.rule});
  Open& open = entry->second;
  // A note must not swallow the warning that it grows into.
  if (!is_new && (open.warning || !broken.warning)) {
    open.last_seen = audit_.ticks;
    if (open.kept) std::get<TickPlace>(audit_.findings[*open.kept].place).last = tick_.number;
    return;
  }
  open = {.last_seen = audit_.ticks, .warning = broken.warning};
  add_new(broken, pair, by);
}

void AuditLog::hold(const TestedPair& pair, const std::string* by) {
  if (leads_in_) return;
  constexpr std::size_t most_held = 200'000;  // About 60 MiB.
  if (held_.size() == most_held) {
    if (unlisted_jumps_++ == 0) first_unlisted_jump_ = tick_;
    return;
  }
  const auto owned = [](const TestedSide& side) {
    return HeldSide{*side.now, *side.from, side.may_have_jumped};
  };
  held_.push_back({owned(pair.a), owned(pair.b), by != nullptr ? std::optional(*by) : std::nullopt});
}

bool AuditLog::lists_jump(const Held& held) {
  // In a game that wraps round the screen, thousands of these notes would bury the others.
  constexpr int most_listed = 10;
  int& listed = listed_jumps_[{held.by.value_or(""), held.a.now.sprite.properties->layer,
                               held.b.now.sprite.properties->layer}];
  if (listed < most_listed) {
    ++listed;
    return true;
  }
  if (unlisted_jumps_++ == 0) first_unlisted_jump_ = tick_;
  return false;
}

void AuditLog::release_held(const std::function<bool(GameId, Vec2 step)>& kept_up) {
  audit_.undecided = held_.size();
  if (held_.empty()) return;
  const auto has_flown = [&](const TestedSide& side) {
    return !side.may_have_jumped || kept_up(side.now->sprite.id, side.step());
  };
  for (const Held& held : held_) {
    const TestedPair pair{held.a.side(), held.b.side()};
    const bool tunnels = has_flown(pair.a) && has_flown(pair.b);
    if (tunnels && held.by) ++tally(*held.by).false_misses;
    const BrokenRule broken{tunnels ? &rule::tunnel : &rule::not_swept, tunnels};
    if (options_.rules.runs(*broken.rule) && (tunnels || lists_jump(held)))
      add_new(as_chosen(broken), pair, held.by ? &*held.by : nullptr);
  }
  held_.clear();
  sort_new_findings();
}

std::optional<Finding> AuditLog::unlisted_jumps() const {
  if (unlisted_jumps_ == 0) return std::nullopt;
  return coverage_finding(
      rule::not_swept, "jumps",
      {first_unlisted_jump_.run, first_unlisted_jump_.number, first_unlisted_jump_.number},
      "from here on, " + counted(unlisted_jumps_, "more jump") + " over a sprite went unswept and unlisted");
}

void AuditLog::add(Finding finding) {
  if (!options_.rules.runs(*finding.rule)) return;
  finding.severity = options_.rules.severity(*finding.rule, finding.severity);
  ++(finding.is_warning() ? audit_.warning_count : audit_.note_count);
  audit_.coverage.push_back(std::move(finding));
}

TestTally& AuditLog::tally(const std::string& by) {
  if (leads_in_) return uncounted_ = {};
  constexpr std::size_t most_tests = 10'000;  // A game may put a counter into `by`.
  static const std::string others = "(other tests)";
  const std::string& name = tests_.size() < most_tests || tests_.contains(by) ? by : others;
  const auto [entry, is_new] = tests_.try_emplace(name, audit_.tests.size());
  if (is_new) audit_.tests.push_back({name});
  return audit_.tests[entry->second];
}

void AuditLog::warn(Diagnostic warning, const std::string& kind) {
  constexpr std::size_t most_warnings = 100;
  if (warned_of_.size() > most_warnings || !warned_of_.insert(kind).second) return;
  audit_.warnings.push_back(warned_of_.size() > most_warnings
                                ? Diagnostic{{}, "more warnings about art are left out"}
                                : std::move(warning));
}

}  // namespace hitlens::app
