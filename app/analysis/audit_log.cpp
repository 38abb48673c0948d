#include "analysis/audit_log.hpp"

#include <algorithm>
#include <utility>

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
  const auto key_of = [](const TickFinding& f) { return std::tuple(f.pair.a.id, f.pair.b.id, f.rule); };
  std::vector<TickFinding>& findings = audit_.findings;
  std::ranges::stable_sort(findings.begin() + static_cast<std::ptrdiff_t>(first_new_), findings.end(), {},
                           key_of);
  for (std::size_t i = first_new_; i < findings.size(); ++i) {
    if (const auto open = open_.find(key_of(findings[i])); open != open_.end()) open->second.kept = i;
  }
}

bool AuditLog::count_finding(bool warning) {
  // Each severity has its own limit, so that notes never crowd out a warning.
  const bool is_listed = ++(warning ? audit_.warning_count : audit_.note_count) <= options_.most_kept;
  if (!is_listed) ++audit_.findings_left_out;
  return is_listed;
}

TickFinding AuditLog::in_this_tick(TickFinding finding) const {
  finding.tick = tick_;
  finding.run = run_;
  finding.last_tick = tick_.number;
  return finding;
}

void AuditLog::add(BrokenRule broken, const TestedPair& pair, const std::string* by) {
  if (broken.rule == TickRule::not_swept) return hold(pair, by);
  if (leads_in_ || options_.disabled.contains(broken.rule)) return;
  const auto [entry, is_new] = open_.try_emplace({pair.a.now->sprite.id, pair.b.now->sprite.id, broken.rule});
  Open& open = entry->second;
  // A note must not swallow the warning that it grows into.
  if (!is_new && (open.warning || !broken.warning)) {
    open.last_seen = audit_.ticks;
    if (open.kept) audit_.findings[*open.kept].last_tick = tick_.number;
    return;
  }
  open = {.last_seen = audit_.ticks, .warning = broken.warning};
  if (count_finding(broken.warning))
    audit_.findings.push_back(in_this_tick(describe_finding(broken, pair, by)));
}

void AuditLog::hold(const TestedPair& pair, const std::string* by) {
  if (leads_in_) return;
  if (std::ssize(held_) >= options_.most_kept) {
    ++audit_.note_count;
    ++audit_.findings_left_out;
    return;
  }
  Held held{in_this_tick(describe_finding({TickRule::tunnel}, pair, by)),
            describe_finding({TickRule::not_swept}, pair, by).message,
            {},
            by != nullptr};
  for (const TestedSide& side : {pair.a, pair.b}) {
    if (side.may_have_jumped) held.long_steps.emplace_back(side.now->sprite.id, side.step());
  }
  held_.push_back(std::move(held));
}

void AuditLog::release_held(const std::function<bool(GameId, Vec2 step)>& kept_up) {
  audit_.undecided = held_.size();
  if (held_.empty()) return;
  for (Held& held : std::exchange(held_, {})) {
    TickFinding& finding = held.tunnel;
    if (std::ranges::all_of(held.long_steps,
                            [&](const auto& one) { return kept_up(one.first, one.second); })) {
      if (held.is_claimed) ++tally(finding.by).false_misses;
    } else {
      finding.rule = TickRule::not_swept;
      finding.warning = false;
      finding.message = std::move(held.note);
    }
    if (!options_.disabled.contains(finding.rule) && count_finding(finding.warning))
      audit_.findings.push_back(std::move(finding));
  }
  sort_new_findings();
}

void AuditLog::add(CoverageFinding finding) {
  if (options_.disabled.contains(finding.rule)) return;
  ++(finding.warning ? audit_.warning_count : audit_.note_count);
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

void AuditLog::warn(const std::string& cause, const std::string& place) {
  constexpr std::size_t most_warnings = 100;
  if (causes_.size() > most_warnings || !causes_.insert(cause).second) return;
  audit_.warnings.push_back(causes_.size() > most_warnings ? "more warnings about art are left out"
                                                           : place + cause);
}

}  // namespace hitlens::app
