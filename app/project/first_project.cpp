#include "project/first_project.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "project/project_audit.hpp"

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

void mention_levels(const Report& report, FirstProject& project) {
  std::map<std::string, int> counts;
  for (const FileAudit& file : report.files) {
    for (const std::string& guess : file.about().guesses) ++counts[guess];
  }
  if (counts.empty()) return;
  project.look_over.emplace_back(
      R"(levels: give the player's size and the sides that must be closed, as in {"actor": "12x24", "closed": ["left", "right"]}. Until then:)");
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
                           {"levels", Json::object()}});
  const Report report = audit_files(request, none, progress);
  project.found = report.summary();
  add_color_keys(report, project);
  mention_levels(report, project);
  return project;
}

}  // namespace hitlens::app
