#include "project/rule_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/rules/lint.hpp"
#include "base/text.hpp"
#include "level/rules/level_rule_table.hpp"
#include "recording/rules/recording_rules.hpp"
#include "scene/scene_audit.hpp"

namespace hitlens::app {
namespace {

const char* plural_of(FileKind kind) {
  constexpr std::array names{"Art", "Scenes", "Levels", "Recordings"};
  return names.at(static_cast<std::size_t>(kind));
}

/// "levels and recordings"
std::string kinds_with(const Rule& rule) {
  std::string text;
  for (const FileKind kind : file_kinds) {
    if (find_rule(rules_for(kind), rule.name) != nullptr)
      text += (text.empty() ? "" : " and ") + lower_case(plural_of(kind));
  }
  return text;
}

std::string wrapped(const std::string& text) {
  constexpr std::size_t columns = 100;
  return broken_at_spaces(text, [](std::string_view line) { return line.size() <= columns; }) + "\n";
}

}  // namespace

RuleList rules_for(FileKind kind) {
  const std::array<RuleList, file_kinds.size()> lists{art_rules(), scene_rules, level_rules, recording_rules};
  return lists.at(static_cast<std::size_t>(kind));
}

RuleList all_rules() {
  static const std::vector<const Rule*> all = [] {
    std::vector<const Rule*> rules;
    for (const FileKind kind : file_kinds) {
      for (const Rule* rule : rules_for(kind)) {
        if (std::ranges::count(rules, rule) == 0) rules.push_back(rule);
      }
    }
    return rules;
  }();
  return all;
}

std::vector<std::string> names_of(RuleList rules) {
  std::vector<std::string> names;
  for (const Rule* rule : rules) names.emplace_back(rule->name);
  return names;
}

const Rule& rule_named(std::string_view name) {
  if (const Rule* rule = find_rule(all_rules(), lower_case(trimmed(name)))) return *rule;
  throw Error("there is no rule " + in_quotes(name) + did_you_mean(name, names_of(all_rules())));
}

std::string rule_entry(const Rule& rule) {
  return fmt::format(
      "{} (for {}{})\n\n{}\n{}\n{}\n{}", rule.name, kinds_with(rule),
      rule.is_on_by_default ? "" : "; off by default", wrapped(rule.finds),
      wrapped(std::string("Why it matters: ") + rule.why), wrapped(std::string("What to do: ") + rule.fix),
      wrapped(fmt::format(
          R"(To accept today's warnings, use --update-baseline. To turn it off, put "{}": "off" under "rules" in hitlens.json.)",
          rule.name)));
}

std::string rules_manual() {
  std::string page =
      "# Rules\n\n" +
      wrapped(
          "`hitlens explain RULE` prints an entry, and `hitlens explain --markdown` writes this page. To "
          "accept a "
          "warning, use [a baseline](project.md#the-baseline). To turn a rule off or change its severity, "
          "use [`rules`](project.md#the-project-file).");
  std::set<const Rule*> written;
  for (const FileKind kind : file_kinds) {
    page += fmt::format("\n## {}\n", plural_of(kind));
    for (const Rule* rule : rules_for(kind)) {
      if (!written.insert(rule).second) continue;
      page += fmt::format("\n### {}\n\n{}\n{}", rule->name,
                          wrapped(fmt::format("{} {}", rule->finds, rule->why)), wrapped(rule->fix));
    }
  }
  return page;
}

}  // namespace hitlens::app
