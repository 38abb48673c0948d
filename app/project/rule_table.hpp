// The one table of rules: every feature's rows, joined.
#pragma once

#include <string>
#include <vector>

#include "findings/audit.hpp"

namespace hitlens::app {

/// The rules for one kind of file.
RuleList rules_for(FileKind kind);
/// Each rule once, by kind of file.
RuleList all_rules();
std::vector<std::string> names_of(RuleList rules);

/// By its name in any letter case. Throws an Error that suggests the nearest.
const Rule& rule_named(std::string_view name);

/// What `hitlens explain` prints.
std::string rule_entry(const Rule& rule);
/// Every rule's entry as a page of the manual, which is docs/rules.md.
std::string rules_manual();

}  // namespace hitlens::app
