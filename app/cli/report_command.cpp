#include "art/formats/formats.hpp"
#include "cli/command.hpp"
#include "cli/tick_options.hpp"
#include "collision/test_rules.hpp"
#include "project/project_files.hpp"
#include "scene/engines/engine_pairs.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {
namespace {

constexpr const char* art_options_group = "For art and folders";

bool is_for_art(const CLI::Option* option) { return option->get_group() == art_options_group; }

std::vector<std::string> engine_ids() {
  std::vector<std::string> ids;
  for (const Engine& engine : engines()) ids.emplace_back(engine.id);
  return ids;
}

}  // namespace

Command add_report_command(CLI::App& app) {
  struct Options {
    std::string scene;
    ArtOptions art;
    Output output;
    std::vector<std::string> only;
    std::string engine;
    TickOptions tick;
  };
  const auto options = std::make_shared<Options>();
  for (const ReportFormat& format : report_formats())
    options->output.formats.emplace_back(format.name, format.extension);

  CLI::App* parser =
      app.add_subcommand("report", "Write the hitbox report of a scene, art, a folder or a level");
  parser
      ->add_option("SCENE", options->scene,
                   "The scene file, or a recording with --tick; or art, a folder or a level, as for inspect")
      ->type_name("")
      ->required();
  options->output.add_options(*parser);
  parser->add_option("--only", options->only, "Only the pairs with one of these sprites or layers")
      ->type_name("NAME,...")
      ->allow_extra_args(false);
  parser
      ->add_option("--engine", options->engine,
                   "Add this engine's verdicts, and the pairs that hit only there")
      ->type_name("NAME")
      ->transform(CLI::IsMember(engine_ids(), CLI::ignore_case));
  options->tick.add_options(*parser);
  parser->option_defaults()->group(art_options_group);
  options->art.add_options(*parser);
  options->art.level.add_options(*parser);
  parser->option_defaults()->group("Options");

  return {parser, [options, parser](const Console& console, const ProjectFinder& projects) {
            options->tick.require_recording(options->scene);
            if (is_folder(options->scene) || is_art_file(options->scene) || is_level_file(options->scene)) {
              if (!options->only.empty())
                throw Error(options->scene, "--only chooses among a scene's pairs, and art has none");
              if (!options->engine.empty())
                throw Error(options->scene, "--engine judges a scene's pairs, and art has none");
              return inspect_art({options->scene}, options->art, options->output, projects, console);
            }
            if (std::ranges::any_of(parser->parse_order(), is_for_art))
              throw Error(options->scene,
                          "a scene says itself how its art is read; leave out the options for art");
            EvaluatedScene evaluated = options->tick.evaluate_file(options->scene, projects);
            for (const Engine& engine : engines()) {
              if (options->engine == engine.id) judge_in_engine(evaluated, engine);
            }
            if (!options->only.empty())
              keep_only_pairs_of(evaluated.evaluation, options->only, evaluated.file);
            print_warnings(console, evaluated.warnings);
            const ReportFormat& format = report_formats()[options->output.chosen()];
            options->output.write(console, evaluated.inputs(),
                                  [&](std::ostream& out) { format.write(out, evaluated); });
            return evaluated.is_whole ? exit_success : exit_bad_input;
          }};
}

}  // namespace hitlens::app
