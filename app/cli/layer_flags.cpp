#include "cli/layer_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/art_layers.hpp"
#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/level_file.hpp"
#include "project/project_files.hpp"

namespace hitlens::app {
namespace {

constexpr const char* show_layers_flag = "--show-layers";
constexpr const char* hide_layers_flag = "--hide-layers";

/// Commas separate the names. A comma after a backslash is part of a name.
std::vector<std::string> layer_names_in(const std::vector<std::string>& values) {
  std::vector<std::string> names;
  for (const std::string& value : values) {
    bool goes_on = false;
    for (const std::string_view part : split(value, ',')) {
      if (goes_on) {
        names.back().back() = ',';
        names.back() += part;
      } else {
        names.emplace_back(part);
      }
      goes_on = part.ends_with('\\');
    }
  }
  return names;
}

std::vector<std::string> given_layer_names(const CLI::App& parser, const char* flag) {
  const CLI::Option* option = parser.get_option_no_throw(flag);
  return option != nullptr ? layer_names_in(option->results()) : std::vector<std::string>();
}

/// The command's arguments that are art, or folders. The command itself reports the other arguments.
std::vector<std::string> art_arguments(const CLI::App& parser) {
  std::vector<std::string> paths;
  for (const CLI::Option* option : parser.get_options()) {
    if (!option->get_positional()) continue;
    for (const std::string& path : option->results()) {
      if (is_folder(path) || is_art_file(path) || is_level_file(path)) paths.push_back(path);
    }
  }
  return paths;
}

/// The layers that the files of one run have.
struct LayerSurvey {
  std::vector<ArtLayer> layers;  ///< Each name once.
  std::vector<fs::path> without_shown;
  std::size_t files = 0;  ///< Those that could be read.
  fs::path last_file;
};

LayerSurvey survey_layers(const std::vector<std::string>& paths, const std::vector<std::string>& shown) {
  LayerSurvey survey;
  std::set<std::string> seen;
  const auto visit = [&](const fs::path& file) {
    std::vector<ArtLayer> layers;
    // The command itself says why a file cannot be read.
    if (failure_of([&] {
          layers = is_level_file(file) ? load_levels({.path = file.string(), .first_only = true}).layers
                                       : read_art_layers(file);
        }))
      return;
    ++survey.files;
    survey.last_file = file;
    const auto is_there = [&](const std::string& name) { return names_a_layer(name, layers); };
    if (!shown.empty() && std::ranges::none_of(shown, is_there)) survey.without_shown.push_back(file);
    for (const ArtLayer& layer : layers) {
      if (seen.insert(layer.name).second) survey.layers.push_back(layer);
    }
  };
  const FileSelection selection{paths};
  for (const ListedFile& file : list_files(selection, {selection, ProjectFinder({.none = true})}).files) {
    if (file.kind == FileKind::art || file.kind == FileKind::level) visit(file.path);
  }
  return survey;
}

void refuse_unknown_layers(const LayerSurvey& survey, const char* flag,
                           const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (names_a_layer(name, survey.layers)) continue;
    std::string advice = suggest_layer(name, survey.layers);
    if (advice.find(',') != std::string::npos) advice += " Write a comma in a name as \\,";
    if (survey.layers.empty()) advice = "; only Aseprite's own files and levels have layers";
    const std::string subject = survey.files == 1 ? fmt::format("{} has no", survey.last_file.string())
                                                  : fmt::format("none of the {} files has a", survey.files);
    throw Error(fmt::format("{}: {} layer {}{}", flag, subject, in_quotes(name), advice));
  }
}

}  // namespace

void add_layer_list(CLI::App& parser, const char* flag, std::vector<std::string>& names, const char* help) {
  const auto store = [&names](const std::vector<std::string>& values) { names = layer_names_in(values); };
  parser.add_option_function<std::vector<std::string>>(flag, store, help)
      ->type_name("NAME,...")
      ->allow_extra_args(false);
}

void add_layer_flags(CLI::App& parser, LayerChoice& choice) {
  add_layer_list(parser, show_layers_flag, choice.show,
                 "Use only these layers or groups, even if the file hides them");
  add_layer_list(parser, hide_layers_flag, choice.hide, "Leave these layers or groups out");
}

std::vector<Diagnostic> check_layer_flags(const CLI::App& parser) {
  const LayerChoice choice{given_layer_names(parser, show_layers_flag),
                           given_layer_names(parser, hide_layers_flag)};
  if (choice == LayerChoice{}) return {};
  const std::vector<std::string> paths = art_arguments(parser);
  if (paths.empty()) return {};
  const LayerSurvey survey = survey_layers(paths, choice.show);
  if (survey.files == 0) return {};
  refuse_unknown_layers(survey, show_layers_flag, choice.show);
  refuse_unknown_layers(survey, hide_layers_flag, choice.hide);
  if (survey.without_shown.empty()) return {};
  return {Diagnostic{
      {},
      fmt::format("{} has no effect on {} of the {} files, for lack of such a layer; the first is {}",
                  show_layers_flag, survey.without_shown.size(), survey.files,
                  survey.without_shown[0].string())}};
}

}  // namespace hitlens::app
