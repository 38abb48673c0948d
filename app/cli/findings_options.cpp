#include "cli/findings_options.hpp"

#include "base/text.hpp"
#include "cli/progress_bar.hpp"
#include "project/rule_table.hpp"

namespace hitlens::app {
namespace {

void add_rule_list(CLI::App& parser, const char* flag, std::vector<std::string>& names, const char* help) {
  parser.add_option(flag, names, help)->type_name("RULE,...")->delimiter(',')->allow_extra_args(false);
}

}  // namespace

void FindingsOptions::add_options(CLI::App& parser) {
  add_rule_list(parser, "--disable", disabled, "Turn rules off; hitlens explain lists them");
  add_rule_list(parser, "--enable", enabled, "Turn on rules that are off by default or in the project file");
  parser
      .add_option("--exclude", excluded, "Leave out paths that match, as in .gitignore; repeat it for more")
      ->type_name("GLOB")
      ->allow_extra_args(false);
  parser.add_flag("--notes", lists_notes, "List every note in text, in place of their summary");
  parser.add_option("--baseline", baseline, "Pass over the warnings that this file accepts")
      ->type_name("FILE");
  parser.add_flag("--update-baseline", updates_baseline, "Accept the present warnings into the baseline");
  for (const FindingsWriter& format : findings_writers())
    output.formats.emplace_back(format.name, format.extension);
  output.add_options(parser);
}

AuditRequest FindingsOptions::request(std::optional<FileKind> kind, const Console& console) const {
  AuditRequest request;
  request.files = {.paths = paths, .exclude = excluded, .guarded_output = output.guarded_file()};
  request.baseline = baseline;
  request.updates_baseline = updates_baseline;
  request.paths = writer().travels ? SharedPaths(paths) : output.paths_for(paths);
  request.with_pictures = writer().shows_pictures;
  request.for_scripts = writer().write == write_findings_json;
  const auto choose = [&](const char* flag, const std::vector<std::string>& names,
                          RuleSettings::Choice choice) {
    for (const std::string& name : names) {
      const Rule* rule = nullptr;
      if (const auto failure = failure_of([&] { rule = &rule_named(name); }))
        throw Error({}, flag, failure->cause);
      if (kind && find_rule(rules_for(*kind), rule->name) == nullptr)
        print_warning(
            console,
            {{{}, flag}, std::string(rule->name) + " is no rule for this kind of file, so it has no effect"});
      request.rules.set(rule->name, choice);
    }
  };
  choose("--enable", enabled, RuleSettings::Choice::on);
  choose("--disable", disabled, RuleSettings::Choice::off);
  if (output.is_file()) request.outputs.emplace_back(output.file);
  if (const fs::path guarded = output.guarded_file(); !guarded.empty())
    request.guard_inputs = [guarded](const std::vector<fs::path>& inputs) {
      refuse_overwriting(guarded, inputs);
    };
  return request;
}

int FindingsOptions::finish(const Report& report, const Console& console) const {
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool is_error) {
    is_error ? print_error(console, diagnostic) : print_warning(console, diagnostic);
  });
  // The report may go to a file, and a build's log must still say why the run failed.
  for (const FileAudit& file : report.files) {
    if (!file.why_unjudged.empty() && (!report.is_one_file || !output.file.empty() || output.chosen() != 0))
      print_warning(console, {{file.name}, file.why_unjudged});
  }
  // Then there is nothing to say that the error has not said, and an earlier report is worth more.
  const bool is_unread = report.command == "audit" && report.is_one_file && !report.files[0].is_whole &&
                         !report.files[0].judged_any && !report.files[0].details;
  if (!is_unread || writer().is_for_ci)
    output.write(console, {}, [&](std::ostream& out) { writer().write(out, report); });
  return !report.is_whole() ? exit_bad_input : report.passed() ? exit_success : exit_failed;
}

Report run_with_progress(const AuditRequest& request, const ProjectFinder& projects, const Console& console) {
  return with_progress_bar(console,
                           [&](Progress& progress) { return audit_files(request, projects, progress); });
}

}  // namespace hitlens::app
