#include "findings/rule.hpp"

#include <algorithm>

namespace hitlens::app {

const Rule* find_rule(RuleList rules, std::string_view name) {
  const auto found = std::ranges::find_if(rules, [&](const Rule* rule) { return rule->name == name; });
  return found != rules.end() ? *found : nullptr;
}

RuleSettings RuleSettings::overridden_by(const RuleSettings& flags) const {
  RuleSettings both = *this;
  for (const auto& [name, choice] : flags.choices_) {
    Choice& own = both.choices_[name];  // A new entry is `off`.
    if (choice != Choice::on || own == Choice::off) own = choice;
  }
  return both;
}

RuleSettings::Choice RuleSettings::choice_for(const Rule& rule) const {
  const auto found = choices_.find(std::string_view(rule.name));
  if (found != choices_.end()) return found->second;
  return rule.is_on_by_default ? Choice::on : Choice::off;
}

bool RuleSettings::runs(const Rule& rule) const { return choice_for(rule) != Choice::off; }

Severity RuleSettings::severity(const Rule& rule, Severity own) const {
  const Choice choice = choice_for(rule);
  return choice == Choice::warning ? Severity::warning : choice == Choice::note ? Severity::note : own;
}

}  // namespace hitlens::app
