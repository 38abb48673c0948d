// `hitlens audit`, and `hitlens lint`, which is its part for art.
#include <fmt/core.h>

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "cli/findings_options.hpp"
#include "cli/layer_flags.hpp"

namespace hitlens::app {
namespace {

// The groups of --help, which also say what kind of file a flag is for.
constexpr const char* art_flags = "For art";
constexpr const char* level_flags = "For levels";
constexpr const char* recording_flags = "For recordings";

struct AuditOptions {
  FindingsOptions shared;
  ArtOptions art;
  std::string actor;
  std::string start;
  std::vector<std::string> goals;
  std::vector<std::string> closed;
  std::optional<std::string> slack;
  std::optional<std::string> max_step;
  std::optional<std::string> tuning;
};

void refuse_flags_of_other_kinds(const CLI::App& parser, const fs::path& file, FileKind kind) {
  for (const CLI::Option* option : parser.parse_order()) {
    const std::string& group = option->get_group();
    const bool chooses_layers = option->get_name().ends_with("-layers");
    const bool fits = group == art_flags
                          ? kind == FileKind::art || (chooses_layers && kind == FileKind::level)
                      : group == level_flags ? kind == FileKind::level
                                             : group != recording_flags || kind == FileKind::recording;
    if (fits) continue;
    static_cast<void>(format_of(file));  // A file that cannot be read says so first.
    const std::string is = kind == FileKind::art ? "art" : std::string("a ") + name_of(kind);
    throw Error(file, fmt::format("{} is {}, and this is {}", option->get_name(), lower_case(group),
                                  group == level_flags ? "no level" : is));
  }
}

void add_art_choices(AuditRequest& request, const ArtOptions& art) {
  request.art = art.reading();
  request.threshold = art.threshold;
  request.files.sequences = art.sequence;
}

void add_level_choices(AuditRequest& request, const AuditOptions& options) {
  request.level = options.art.level.name;
  request.levels.roles.solid = options.art.level.solid;
  LevelAuditOptions& each = request.levels.each;
  each.start = options.start;
  each.goals = options.goals;
  for (const std::string& name : options.closed)
    each.closed.insert(static_cast<Side>(std::ranges::find(side_names(), name) - side_names().begin()));
  if (options.actor.empty()) return;
  std::vector<fs::path> inputs;
  if (const auto failure = failure_of([&] { each.actor = actor_mask(options.actor, inputs); }))
    throw Error({}, "--actor", failure->text());
  if (request.guard_inputs) request.guard_inputs(inputs);
}

void add_tuning(AuditRequest& request, const std::string& file, bool is_one_file, const Console& console) {
  if (!is_one_file)
    throw Error("--try takes one recording, since its hitboxes are for the layers of one game");
  if (request.updates_baseline)
    throw Error("--update-baseline cannot go with --try, whose warnings are not the game's");
  ParseContext context{file};
  request.tuning = TriedTuning{file, read_tuning_file(context)};
  print_warnings(console, context.warnings);
  if (request.guard_inputs) request.guard_inputs({file});
}

/// The project's folder; without a project file, the current one.
std::string folder_of_project(const ProjectFinder& projects) {
  const Project* project = projects.in_folder(".");
  return project != nullptr && project->file.has_parent_path() ? project->file.parent_path().generic_string()
                                                               : ".";
}

int run_audit(AuditOptions options, const CLI::App& parser, const ProjectFinder& projects,
              const Console& console) {
  std::vector<std::string>& paths = options.shared.paths;
  if (paths.empty()) paths = {folder_of_project(projects)};
  const bool is_one_file = paths.size() == 1 && !is_folder(paths[0]);
  const auto kind = is_one_file ? std::optional(kind_of_named(paths[0])) : std::nullopt;
  if (kind) refuse_flags_of_other_kinds(parser, paths[0], *kind);
  AuditRequest request = options.shared.request(kind, console);
  add_art_choices(request, options.art);
  add_level_choices(request, options);
  request.slack = pixels_given("--slack", options.slack);
  request.max_step = pixels_given("--max-step", options.max_step);
  if (options.tuning) add_tuning(request, *options.tuning, kind.has_value(), console);
  options.shared.output.guard({});  // Before the wait, and not only after it.
  Report report = run_with_progress(request, projects, console);
  report.lists_notes = options.shared.lists_notes || report.is_one_file;
  return options.shared.finish(report, console);
}

int run_lint(const AuditOptions& options, const ProjectFinder& projects, const Console& console) {
  AuditRequest request = options.shared.request(FileKind::art, console);
  request.files.only_kind = FileKind::art;
  add_art_choices(request, options.art);
  Report report = run_with_progress(request, projects, console);
  report.command = "lint";
  report.keys["alpha_threshold"] = options.art.threshold.value_or(1);
  report.lists_notes = options.shared.lists_notes;
  return options.shared.finish(report, console);
}

}  // namespace

Command add_audit_command(CLI::App& app) {
  const auto options = std::make_shared<AuditOptions>();
  CLI::App* parser =
      app.add_subcommand("audit", "Find the collision faults in a game's art, scenes, levels and recordings");
  parser->add_option("PATH", options->shared.paths, "Files or folders; by default the whole project")
      ->type_name("");
  options->shared.add_options(*parser);
  parser->option_defaults()->group(art_flags);
  options->art.add_options(*parser);
  parser->option_defaults()->group(level_flags);
  parser->add_option("--actor", options->actor, "What moves through the level: a box such as 12x24, or art")
      ->type_name("WxH|ASSET");
  parser
      ->add_option("--start", options->start,
                   "The actor's top-left corner, or an object that it stands on; by default guessed")
      ->type_name("X,Y|OBJECT");
  add_layer_list(*parser, "--goal", options->goals,
                 "The objects that must be reached; by default those with that role");
  add_names_option(*parser, "--closed", options->closed, "The sides that the actor must not leave by", "SIDE",
                   side_names());
  options->art.level.add_options(*parser);
  parser->option_defaults()->group(recording_flags);
  parser->add_option("--slack", options->slack, "Forgive false hits whose gap is at most this many pixels")
      ->type_name("PX");
  parser
      ->add_option("--max-step", options->max_step,
                   "Sweep every step up to this long, in place of the header's max_step")
      ->type_name("PX");
  parser->add_option("--try", options->tuning, "Decide each encounter again, by the hitboxes that tune wrote")
      ->type_name("TUNING.json");
  parser->option_defaults()->group("Options");
  return {parser,
          [options, parser](const Console& console, const ProjectFinder& projects) {
            return run_audit(*options, *parser, projects, console);
          },
          Command::ProjectUse::reports};
}

Command add_lint_command(CLI::App& app) {
  const auto options = std::make_shared<AuditOptions>();
  CLI::App* parser = app.add_subcommand("lint", "Find art that will collide in surprising ways");
  parser->add_option("PATH", options->shared.paths, "Art files, or folders of them")
      ->type_name("")
      ->required();
  options->shared.add_options(*parser);
  options->art.add_options(*parser);
  return {parser,
          [options](const Console& console, const ProjectFinder& projects) {
            return run_lint(*options, projects, console);
          },
          Command::ProjectUse::reports};
}

}  // namespace hitlens::app
