#include "recording/report/roles_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "findings/html.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_role_rows = 100;

/// The most frequent first.
std::vector<const ContactRole*> roles_to_show(const std::vector<ContactRole>& roles) {
  std::vector<const ContactRole*> shown;
  for (const ContactRole& role : roles) {
    if (role.encounters > 0) shown.push_back(&role);
  }
  std::ranges::stable_sort(shown, std::greater(), &ContactRole::encounters);
  return shown;
}

std::string origin_text(const ContactRole& role) {
  if (!role.is_guess) return "the project file";
  return role.role == Role::none ? "no guess" : "a guess: " + role.why;
}

Json role_json(const ContactRole& role) {
  return {{"a", role.contact.a},
          {"b", role.contact.b},
          {"by", role.contact.by.empty() ? Json() : Json(role.contact.by)},
          {"role", json_of(role.role)},
          {"guessed", role.is_guess},
          {"why", role.why.empty() ? Json() : Json(role.why)},
          {"slack", json_of(role.slack)},
          {"encounters", role.encounters},
          {"hits", role.hits}};
}

}  // namespace

Json json_of(Role role) { return role == Role::none ? Json() : Json(name_of(role)); }

Json roles_json(const std::vector<ContactRole>& roles) {
  Json all = Json::array();
  for (const ContactRole& role : roles) all.push_back(role_json(role));
  return all;
}

std::string roles_text(const std::vector<ContactRole>& roles) {
  const std::vector<const ContactRole*> shown = roles_to_show(roles);
  if (shown.empty()) return "";
  std::vector<std::vector<std::string>> rows{{"a", "b", "Test", "Encounters", "Hits", "Role", "From"}};
  for (std::size_t i = 0; i < std::min(shown.size(), most_role_rows); ++i) {
    const ContactRole& role = *shown[i];
    rows.push_back({role.contact.a, role.contact.b, role.contact.by, std::to_string(role.encounters),
                    std::to_string(role.hits), name_of(role.role), origin_text(role)});
  }
  std::string text = aligned(rows, "");
  if (shown.size() > most_role_rows)
    text += fmt::format("{} more are left out; --format json has all.\n", shown.size() - most_role_rows);
  const auto guessed = std::ranges::find(shown, true, &ContactRole::is_guess);
  if (guessed == shown.end()) return text + "\n";
  const ContactRole& example = **guessed;
  const Json entry = role_entry_json({example.contact.a, example.contact.b},
                                     example.role == Role::none ? Role::hurts : example.role);
  return text +
         printable(R"(To set a role, add an entry to "contacts" in hitlens.json, such as )" +
                   json_line(entry)) +
         "\n\n";
}

std::string roles_html(const std::vector<ContactRole>& roles) {
  static const HtmlTemplate form(
#include "recording/report/roles.mustache.inc"
  );
  const std::vector<const ContactRole*> shown = roles_to_show(roles);
  Json rows = Json::array();
  for (std::size_t i = 0; i < std::min(shown.size(), most_role_rows); ++i) {
    const ContactRole& role = *shown[i];
    rows.push_back({{"meaning", cut_for_page(role.text())},
                    {"by", cut_for_page(role.contact.by)},
                    {"encounters", role.encounters},
                    {"hits", role.hits},
                    {"role", name_of(role.role)},
                    {"origin", cut_for_page(origin_text(role))}});
  }
  return form.filled({{"has_roles", !rows.empty()},
                      {"roles", rows},
                      {"left_out", shown.size() > rows.size() ? Json(shown.size() - rows.size()) : Json()}});
}

std::string guess_text(const ContactRole& role, const std::string& by) {
  const std::string text = role.text() + (by.empty() ? "" : " at " + by);
  return role.role == Role::none
             ? text
             : fmt::format("{} (the role {}, {})", text, name_of(role.role), origin_text(role));
}

std::vector<std::string> guesses_of(const std::vector<ContactRole>& roles) {
  std::vector<std::string> guesses;
  for (const ContactRole* role : roles_to_show(roles)) {
    if (role->is_guess && guesses.size() < most_role_rows) guesses.push_back(guess_text(*role, ""));
  }
  return guesses;
}

std::shared_ptr<const RecordedNames> recorded_names(const RecordingAudit& audit) {
  auto names = std::make_shared<RecordedNames>();
  names->roles = audit.roles;
  names->layers = audit.layers;
  for (const ContactRole& role : audit.roles) names->layers.insert({role.contact.a, role.contact.b});
  for (const TestTally& test : audit.tests) {
    if (!test.by.empty()) names->tests.insert(test.by);
  }
  return names;
}

const RecordedNames* recorded_names_in(const FileAudit& file) {
  return dynamic_cast<const RecordedNames*>(file.about().evidence.get());
}

std::vector<Diagnostic> unmatched_entries(const RoleEntries& entries,
                                          const std::vector<const RecordedNames*>& recordings) {
  std::vector<std::string> layers;
  std::vector<std::string> tests;
  for (const RecordedNames* names : recordings) {
    layers.insert(layers.end(), names->layers.begin(), names->layers.end());
    tests.insert(tests.end(), names->tests.begin(), names->tests.end());
  }
  std::vector<Diagnostic> warnings;
  for (const RoleEntry& entry : entries) {
    const auto check = [&](const char* what, const std::string& name, const std::vector<std::string>& known,
                           auto fits) {
      if (name.empty() || name == "*" ||
          std::ranges::any_of(known, [&](const std::string& one) { return fits(name, one); }))
        return;
      warnings.push_back(
          {entry.where, fmt::format("no recording that was read has the {} {}, so the entry had no effect{}",
                                    what, in_quotes(name), did_you_mean(name, known))});
    };
    check("layer", entry.names.a, layers, names_layer);
    check("layer", entry.names.b, layers, names_layer);
    check("test", entry.names.by, tests, names_test);
  }
  return warnings;
}

}  // namespace hitlens::app
