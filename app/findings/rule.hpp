// What a rule is, and which rules a run uses.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace hitlens::app {

/// A warning fails a run, and a note does not.
enum class Severity : std::uint8_t { note, warning };
inline const char* name_of(Severity severity) { return severity == Severity::warning ? "warning" : "note"; }
inline Severity warning_if(bool is_warning) { return is_warning ? Severity::warning : Severity::note; }

/// One row of the table of rules. Each feature defines its rows, and project/rule_table.hpp joins them. The
/// three texts are the rule's entry in the manual.
struct Rule {
  const char* name;
  const char* finds;                      ///< One sentence, which also stands above the rule's findings.
  const char* why;                        ///< Why it matters.
  const char* fix;                        ///< How to fix it, or when to accept it.
  Severity severity = Severity::warning;  ///< For a rule whose findings all have one.
  bool is_on_by_default = true;
  /// Rules with one family describe one fault, so a baseline's entry for either accepts both.
  const char* family = nullptr;
  /// For a rule that finds several things in one frame: how far, in pixels, an accepted one may move.
  int drift = 0;
};
using RuleList = std::span<const Rule* const>;

/// Null when no rule of the list has that name.
const Rule* find_rule(RuleList rules, std::string_view name);

namespace rule {

/// Levels and recordings share it.
inline constexpr Rule not_judged{
    "not-judged", "A test of the game, or a part of a level, could not be judged.",
    "A fault there would pass unseen. For a test it is a warning only when the test had hits.",
    "The finding says what is lacking, such as a picture, a start or a solid layer. Accept it for a test "
    "that "
    "is not about sprites, or a level that has no collision."};

}  // namespace rule

/// What the user has said about rules, by flags or in the project file.
class RuleSettings {
 public:
  /// With `on`, each finding keeps the severity that its rule gave it.
  enum class Choice : std::uint8_t { off, on, note, warning };

  void set(const std::string& rule, Choice choice) { choices_[rule] = choice; }
  /// These settings with those of `flags` on top. Turning on a rule that runs already changes nothing.
  [[nodiscard]] RuleSettings overridden_by(const RuleSettings& flags) const;

  [[nodiscard]] bool runs(const Rule& rule) const;
  /// The severity of a finding to which the rule gave `own`.
  [[nodiscard]] Severity severity(const Rule& rule, Severity own) const;

  friend bool operator==(const RuleSettings&, const RuleSettings&) = default;

 private:
  [[nodiscard]] Choice choice_for(const Rule& rule) const;

  std::map<std::string, Choice, std::less<>> choices_;
};

}  // namespace hitlens::app
