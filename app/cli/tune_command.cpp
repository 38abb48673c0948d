// `hitlens tune`
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "project/project_finder.hpp"
#include "recording/report/roles_report.hpp"
#include "recording/report/tuning_page.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {
namespace {

struct TuneOptions {
  std::vector<std::string> recordings;
  std::string fit = "box";
  std::vector<std::string> only;
  std::optional<std::string> slack;
  Output output{.formats{{"text", ".txt"}, {"json", ".json"}, {"html", ".html"}}};
};

std::vector<RecordingToGather> recordings_to_tune(const TuneOptions& options, const ProjectFinder& projects) {
  std::vector<RecordingToGather> recordings;
  for (const std::string& path : options.recordings) {
    RecordingAuditOptions audit{.slack = pixels_given("--slack", options.slack),
                                .art = projects.art_settings_in(path)};
    if (const Project* project = projects.above(path)) {
      audit.rules = project->rules;
      audit.roles = project->contacts;
    }
    recordings.push_back({path, std::move(audit)});
  }
  return recordings;
}

void warn_of_unmatched_roles(const Play& play, const ProjectFinder& projects, const Console& console) {
  std::vector<std::shared_ptr<const RecordedNames>> kept;
  std::vector<const RecordedNames*> names;
  names.reserve(play.recordings.size());
  for (const PlayedRecording& recording : play.recordings)
    names.push_back(kept.emplace_back(recorded_names(recording.audit)).get());
  for (const Project* project : projects.found())
    print_warnings(console, unmatched_entries(project->contacts, names));
}

int run_tune(const TuneOptions& options, const ProjectFinder& projects, const Console& console) {
  const Output& output = options.output;
  const std::vector<RecordingToGather> recordings = recordings_to_tune(options, projects);
  const auto fit =
      static_cast<TuneFit>(std::ranges::find(tune_fit_names(), options.fit) - tune_fit_names().begin());
  output.guard({});  // Before the wait, and not only after it.
  const Play play =
      with_progress_bar(console, [&](Progress& progress) { return gather_play(recordings, progress); });
  print_warnings(console, play.warnings);
  warn_of_unmatched_roles(play, projects, console);
  if (play.layers.empty())
    throw Error(recordings[0].file, "has no sprite with pixels, so there is nothing to tune");
  const Proposal proposal = with_progress_bar(console, [&](Progress& progress) {
    return propose(play, {fit, options.only}, progress);
  });
  std::vector<fs::path> inputs;
  for (const PlayedRecording& recording : play.recordings)
    inputs.insert(inputs.end(), recording.audit.art_files.begin(), recording.audit.art_files.end());
  const SharedPaths paths = output.paths_for(options.recordings);
  output.write(console, inputs, [&](std::ostream& out) {
    const std::string& format = output.formats[output.chosen()].first;
    if (format == "html") return write_tuning_html(out, recordings, play, proposal, paths);
    (format == "json" ? write_tuning_json : write_tuning_text)(out, play, proposal, paths);
  });
  // What a script reads goes unread by its user, who must still learn this.
  for (const LayerVerdict& verdict : proposal.layers) {
    if (verdict.kind == LayerVerdict::Kind::by_art_alone && (output.is_file() || output.chosen() != 0))
      print_warning(console, {{},
                              "the layer " + in_quotes(play.layers[verdict.layer].name) +
                                  " has too few encounters, so it is fitted to the art alone"});
  }
  return play.is_whole() ? exit_success : exit_bad_input;
}

}  // namespace

Command add_tune_command(CLI::App& app) {
  const auto options = std::make_shared<TuneOptions>();
  CLI::App* parser = app.add_subcommand("tune", "Propose hitboxes that fit how a recorded game is played");
  parser->add_option("RECORDING", options->recordings, "Recordings of one game")->type_name("")->required();
  parser->add_option("--fit", options->fit, "The kind of shape; by default a box")
      ->transform(CLI::IsMember(tune_fit_names(), CLI::ignore_case));
  parser->add_option("--only", options->only, "Tune these layers; the others keep the game's shapes")
      ->type_name("LAYER,...")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform([](const std::string& name) { return std::string(trimmed(name)); });
  parser->add_option("--slack", options->slack, "A gap or an overlap of at most this many pixels is fair")
      ->type_name("PX");
  options->output.add_options(*parser);
  return {parser, [options](const Console& console, const ProjectFinder& projects) {
            return run_tune(*options, projects, console);
          }};
}

}  // namespace hitlens::app
