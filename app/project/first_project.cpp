#include "project/first_project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "project/project_audit.hpp"
#include "recording/report/roles_report.hpp"

namespace hitlens::app {
namespace {

/// Folders whose names say that their art never collides. Backgrounds and icons are not among them, since
/// games do collide with painted terrain and with pickups.
bool is_name_of_unplayed_art(const std::string& name) {
  static const std::set<std::string> names{"doc", "docs", "font",  "fonts",       "gui",
                                           "hud", "menu", "menus", "screenshots", "ui"};
  return names.contains(lower_case(name));
}

/// The outermost such folders that hold only art, from `folder`, each with its number of files.
std::map<std::string, int> folders_to_exclude(const fs::path& folder, const std::vector<ListedFile>& files) {
  std::map<std::string, int> counts;
  for (const ListedFile& file : files) {  // Art comes first.
    std::string path;
    for (const fs::path& name :
         fs::path(relative_name(full_path(file.path), full_path(folder))).parent_path()) {
      path += name.string() + "/";
      if (!is_name_of_unplayed_art(name.string())) continue;
      if (file.kind == FileKind::art)
        ++counts[path];
      else
        counts.erase(path);
      break;
    }
  }
  return counts;
}

void add_color_keys(const Report& report, FirstProject& project) {
  for (const CauseRow& row : report.rows()) {
    const auto remedy = report.remedies.find(row.cause);
    if (remedy == report.remedies.end() || row.counts.warnings == 0) continue;
    add_art_entry(project.document, remedy->second.entry);
    project.look_over.push_back(
        fmt::format("art: {} is taken for a colour key in {}, such as {}. Remove the entry if the game draws "
                    "that colour.",
                    row.first().color_key, counted(static_cast<std::int64_t>(row.file_count), "file"),
                    row.findings[0].file->name));
  }
}

/// An entry silences what a guess leaves as a note. So where recordings disagree, the role that warns of more
/// wins.
bool speaks_before(const ContactRole& role, const ContactRole& other) {
  const auto weight = [](const ContactRole& of) {
    return std::tuple(of.hits > 0, of.role == Role::hurts, of.role == Role::none, of.hits);
  };
  return weight(role) > weight(other);
}

/// An entry names only the two layers, since a test's line moves, unless their tests have different roles.
void add_contacts(const Report& report, FirstProject& project) {
  std::map<Contact, const ContactRole*> best;
  for (const FileAudit& file : report.files) {
    const RecordedNames* const names = recorded_names_in(file);
    if (names == nullptr) continue;
    for (const ContactRole& role : names->roles) {
      const auto [a, b] = std::minmax(role.contact.a, role.contact.b);
      if (a == "*" || b == "*") continue;  // An entry could not name just that layer.
      const ContactRole*& known = best[{a, b, role.contact.by}];
      if (known == nullptr || speaks_before(role, *known)) known = &role;
    }
  }
  std::map<std::pair<std::string, std::string>, std::vector<const ContactRole*>> by_layers;
  for (const auto& [contact, role] : best) {
    if (role->encounters > 0 || role->role != Role::none) by_layers[{contact.a, contact.b}].push_back(role);
  }
  std::string lines;
  for (auto& [layers, roles] : by_layers) {
    std::ranges::stable_sort(roles, std::greater(), &ContactRole::hits);
    for (const ContactRole* role : roles) {
      const bool is_first = role == roles[0];
      if (!is_first && (role->role == roles[0]->role || role->contact.by.empty())) continue;
      const Contact names{role->contact.a, role->contact.b, is_first ? "" : role->contact.by};
      if (role->role != Role::none || !is_first)
        project.document["contacts"].push_back(role_entry_json(names, role->role));
      lines += "\n" + guess_text(*role, names.by) + ".";
    }
  }
  if (!lines.empty())
    project.look_over.push_back(
        "contacts: these roles are guessed from the recordings. Mend any that is wrong, and add those that "
        "are not known." +
        lines);
}

void mention_levels(const Report& report, FirstProject& project) {
  std::map<std::string, int> counts;
  for (const FileAudit& file : report.files) {
    if (file.kind != FileKind::level) continue;
    for (const std::string& guess : file.about().guesses) ++counts[guess];
  }
  if (counts.empty()) return;
  project.look_over.emplace_back(
      R"(levels: give the player's size and the sides that must be closed, as in {"actor": "12x24", "closed": ["left", "right"]}, and look over the roles in the window. Until then:)");
  std::multimap<int, std::string, std::greater<>> commonest;
  for (const auto& [guess, count] : counts) commonest.emplace(count, guess);
  int lines_left = 6;
  for (const auto& [count, guess] : commonest) {
    if (lines_left-- > 0)
      project.look_over.back() += fmt::format("\nIn {}, {}.", counted(count, "level"), guess);
  }
}

}  // namespace

FirstProject guess_project(const fs::path& folder, Progress& progress) {
  const ProjectFinder none({.none = true});
  AuditRequest request;
  request.files.paths = {folder.generic_string()};
  request.paths = SharedPaths({folder.string()});
  FirstProject project{new_project_json()};
  Json& exclude = project.document["exclude"] = Json::array();
  for (const auto& [path, count] :
       folders_to_exclude(folder, list_files(request.files, {request.files, none}).files)) {
    exclude.push_back(path + "**");
    request.files.exclude.push_back(full_path(folder / path).generic_string() + "**");
    project.look_over.push_back(
        fmt::format("exclude: {} ({}) is left out, since its name says that nothing in it collides.", path,
                    counted(count, "file")));
  }
  project.document.update({{"baseline", "hitlens-baseline.json"},
                           {"rules", Json::object()},
                           {"art", Json::array()},
                           {"contacts", Json::array()},
                           {"levels", Json::object()}});
  const Report report = audit_files(request, none, progress);
  project.found = report.summary();
  add_color_keys(report, project);
  add_contacts(report, project);
  mention_levels(report, project);
  return project;
}

}  // namespace hitlens::app
