#include "project/remedies.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// No artist paints with it, so it can be keyed in pictures that were not found to lie on it.
constexpr std::string_view magenta_key = "#FF00FF";

/// One file of art, as patterns see it.
struct KeyedFile {
  std::string folder;  ///< From where the patterns start, with a slash at its end unless it is empty.
  std::string name;
  std::string type;  ///< "*.bmp"
  const Project* project = nullptr;
  ArtSettings settings;
  std::set<std::string> causes;  ///< Those that a key would settle.
  bool is_warned_of = false;     ///< For one of those. A note is most often a plain background.
};

/// The patterns that would take in files which must stay as they are.
class HarmfulPatterns {
 public:
  void spare(const KeyedFile& file) {
    if (!patterns_.insert(file.folder + file.type).second) return;
    for (const std::string& pattern : deep_patterns(file)) patterns_.insert(pattern);
  }

  /// The widest pattern for a file that does no harm, within the folder `top`.
  [[nodiscard]] std::string widest(const KeyedFile& file, std::string_view top) const {
    for (const std::string& pattern : deep_patterns(file)) {
      if (pattern.starts_with(top) && !patterns_.contains(pattern)) return pattern;
    }
    return file.folder + (patterns_.contains(file.folder + file.type) ? file.name : file.type);
  }

 private:
  /// "**/*.bmp", "art/**/*.bmp", and so on down to the file's folder.
  static std::vector<std::string> deep_patterns(const KeyedFile& file) {
    std::vector<std::string> patterns{"**/" + file.type};
    for (std::size_t end = 0; (end = file.folder.find('/', end)) != std::string::npos;)
      patterns.push_back(file.folder.substr(0, ++end) + "**/" + file.type);
    return patterns;
  }

  std::set<std::string> patterns_;
};

KeyedFile keyed_file(const LintedArt& art, const ProjectFinder& projects, const fs::path& folder) {
  KeyedFile file{.name = art.path.filename().string(),
                 .type = "*" + extension_of(art.path),
                 .project = projects.above(art.path),
                 .settings = projects.settings_of(art.path)};
  const std::string path =
      relative_name(full_path(art.path), file.project != nullptr ? file.project->folder : folder);
  file.folder = path.substr(0, path.rfind('/') + 1);
  if (!art.path.has_extension()) file.type = file.name;
  for (const Finding& finding : *art.findings) {
    if (finding.color_key.empty()) continue;
    file.causes.insert(finding.cause);
    file.is_warned_of = file.is_warned_of || finding.is_warning();
  }
  return file;
}

std::string common_folder_of(const std::vector<const KeyedFile*>& files) {
  std::string common = files[0]->folder;
  for (const KeyedFile* file : files) {
    while (!file->folder.starts_with(common)) {
      common.pop_back();
      common.erase(common.rfind('/') + 1);
    }
  }
  return common;
}

/// `first` is a file that has the finding.
Json color_key_entry(const Finding& finding, const KeyedFile& first, const std::vector<KeyedFile>& all,
                     bool is_all_art) {
  // The new entry comes last and wins whole, so it must keep the threshold that its files have.
  const std::optional<int> threshold = first.settings.alpha_threshold;
  const bool is_magenta = finding.color_key == magenta_key;
  std::vector<const KeyedFile*> wanting;
  HarmfulPatterns harmful;
  for (const KeyedFile& file : all) {
    if (file.project != first.project) continue;
    const bool is_alike = file.settings.alpha_threshold == threshold;
    if (is_alike && file.causes.contains(finding.cause))
      wanting.push_back(&file);
    else if (!is_magenta || !is_alike || file.settings.color_key || file.is_warned_of)
      harmful.spare(file);
  }
  const bool may_widen = wanting.size() > 1 && (is_all_art || is_magenta);
  const std::string top = common_folder_of(wanting);
  std::set<std::string> patterns;
  for (const KeyedFile* file : wanting) {
    const std::string pattern = may_widen ? harmful.widest(*file, top) : file->folder + file->name;
    // Without a slash it would match at any depth, and a "!" would take files back.
    patterns.insert(pattern.find('/') == std::string::npos || pattern[0] == '!' ? "/" + pattern : pattern);
  }
  Json entry{{"files", patterns.size() == 1 ? Json(*patterns.begin()) : Json(patterns)},
             {"color_key", lower_case(finding.color_key)}};
  if (threshold) entry["alpha_threshold"] = *threshold;
  return entry;
}

bool wants_a_key(const LintedArt& art) {
  return std::ranges::any_of(*art.findings,
                             [](const Finding& finding) { return !finding.color_key.empty(); });
}

}  // namespace

RemediesByCause color_key_remedies(std::span<const LintedArt> art, const ProjectFinder& projects,
                                   const fs::path& folder, bool is_all_art) {
  if (std::ranges::none_of(art, wants_a_key)) return {};
  std::vector<KeyedFile> files;
  files.reserve(art.size());
  for (const LintedArt& one : art) files.push_back(keyed_file(one, projects, full_path(folder)));
  RemediesByCause remedies;
  for (std::size_t i = 0; i < art.size(); ++i) {
    for (const Finding& finding : *art[i].findings) {
      if (finding.color_key.empty() || remedies.contains(finding.cause)) continue;
      const Project* project = files[i].project;
      const fs::path file =
          project != nullptr ? project->file : (folder / project_file_name).lexically_normal();
      remedies[finding.cause] = {color_key_entry(finding, files[i], files, is_all_art),
                                 file.generic_string()};
    }
  }
  return remedies;
}

}  // namespace hitlens::app
