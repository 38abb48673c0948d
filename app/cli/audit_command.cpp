#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/level_commands.hpp"
#include "cli/progress_bar.hpp"
#include "recording/report/audit_report.hpp"
#include "recording/report/recording_audit_html.hpp"

namespace hitlens::app {
namespace {

struct AuditOptions {
  std::string file;
  std::vector<std::string> disabled;
  std::optional<std::string> slack;
  std::optional<std::string> max_step;
  LevelAuditFlags level;
  Output output{.formats{{"text", ".txt"}, {"json", ".json"}, {"html", ".html"}}};
};

std::optional<double> pixels_given(const std::string& flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const std::optional<double> pixels = parse_number(*text);
  if (pixels.value_or(-1) < 0)
    throw Error(flag + " must be a number of pixels, 0 or more, not " + in_quotes(*text));
  return pixels;
}

RecordingAuditOptions recording_options(const AuditOptions& options) {
  RecordingAuditOptions chosen;
  const std::vector<std::string>& names = tick_rule_names();
  for (const std::string& name : options.disabled)
    chosen.disabled.insert(static_cast<TickRule>(std::ranges::find(names, name) - names.begin()));
  chosen.slack = pixels_given("--slack", options.slack);
  chosen.max_step = pixels_given("--max-step", options.max_step);
  return chosen;
}

int run_recording_audit(const AuditOptions& options, const Console& console) {
  const RecordingAuditOptions chosen = recording_options(options);
  options.output.guard({});  // Before the wait, and not only after it.
  const RecordingAudit audit = with_progress_bar(
      console, [&](Progress& progress) { return audit_recording(options.file, chosen, progress); });
  print_warnings(console, audit.warnings);
  // The report may go to a file, and a build's log must still say why the audit failed.
  if (!audit.judged_any && (!options.output.file.empty() || options.output.chosen() != 0))
    print_warning(console, {{options.file}, audit.why_unjudged()});
  std::vector<fs::path> inputs(audit.art_files.begin(), audit.art_files.end());
  inputs.emplace_back(options.file);
  const SharedPaths paths = options.output.paths_for({options.file});
  options.output.write(console, inputs, [&](std::ostream& out) {
    if (options.output.chosen() == 0) write_recording_audit_text(out, options.file, audit, paths);
    if (options.output.chosen() == 1) write_recording_audit_json(out, options.file, audit, paths);
    if (Progress unwatched; options.output.chosen() == 2)
      write_recording_audit_html(out, options.file, audit, paths, unwatched);
  });
  return status_of_verdict(audit.is_whole, audit.passed());
}

constexpr const char* level_options_group = "For levels";

int run_audit(const AuditOptions& options, const CLI::App& parser, const Console& console) {
  const bool is_level = is_level_file(options.file);
  const std::vector<std::string>& rules = is_level ? level_rule_names() : tick_rule_names();
  for (const std::string& name : options.disabled) {
    if (std::ranges::count(rules, name) == 0)
      throw Error(options.file, "--disable",
                  name + " is no rule for a " + (is_level ? "level" : "recording"));
  }
  if (is_level && (options.slack || options.max_step))
    throw Error(options.file, std::string(options.slack ? "--slack" : "--max-step") +
                                  " is for recordings, and this is a level");
  if (is_level)
    return run_level_audit(options.file, options.level, options.disabled, options.output, console);
  for (const CLI::Option* option : parser.parse_order()) {
    if (option->get_group() != level_options_group) continue;
    static_cast<void>(format_of(options.file));  // A file that cannot be read says so first.
    throw Error(options.file,
                option->get_name() + " is for levels, and this is no Tiled map or LDtk project");
  }
  return run_recording_audit(options, console);
}

}  // namespace

Command add_audit_command(CLI::App& app) {
  const auto options = std::make_shared<AuditOptions>();
  CLI::App* parser =
      app.add_subcommand("audit", "Find the collision faults in a recorded game or in a level");
  parser->add_option("FILE", options->file, "A recording of a game, a Tiled map or an LDtk project")
      ->type_name("")
      ->required();
  std::vector<std::string> rules = tick_rule_names();
  for (const std::string& rule : level_rule_names()) {
    if (std::ranges::count(rules, rule) == 0) rules.push_back(rule);
  }
  add_disable_option(*parser, options->disabled, rules);
  parser->add_option("--slack", options->slack, "Forgive false hits whose gap is at most this many pixels")
      ->type_name("PX");
  parser
      ->add_option("--max-step", options->max_step,
                   "Sweep every step up to this long, in place of the header's max_step")
      ->type_name("PX");
  options->output.add_options(*parser);
  parser->option_defaults()->group(level_options_group);
  options->level.add_options(*parser);
  parser->option_defaults()->group("Options");
  return {parser,
          [options, parser](const Console& console) { return run_audit(*options, *parser, console); }};
}

}  // namespace hitlens::app
