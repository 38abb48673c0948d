// `hitlens init` and `hitlens explain`.
#include <ostream>

#include "art/formats/image/own_pictures.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "os/paths.hpp"
#include "project/first_project.hpp"
#include "project/project_files.hpp"
#include "project/rule_table.hpp"

namespace hitlens::app {
namespace {

int run_init(const fs::path& folder, const Console& console) {
  if (!is_folder(folder)) throw Error(folder, "is no folder; name the game's folder");
  const fs::path file = os::joined(folder, project_file_name).lexically_normal();
  const auto refuse_replacing = [&] {
    if (name_is_taken(file))
      throw Error(file, "is there already, and is left as it is; edit it, or remove it to start again");
  };
  refuse_replacing();
  const ProjectFinder projects;
  const Project* outer = projects.in_folder(folder);
  const FirstProject project =
      with_progress_bar(console, [&](Progress& progress) { return guess_project(folder, progress); });
  write_file(
      file, [&](std::ostream& out) { out << project_text(project.document); }, refuse_replacing);

  console.out << "Wrote " << printable(file.generic_string()) << ".\nFound " << printable(project.found)
              << "\n";
  if (outer != nullptr)
    console.out << "In this folder it takes the place of " << printable(outer->file.generic_string())
                << ".\n";
  if (!project.look_over.empty()) console.out << "\nLook over:\n";
  for (const std::string& guess : project.look_over) {
    const char* indent = "- ";
    for (const std::string_view line : split(guess, '\n'))
      console.out << std::exchange(indent, "  ") << printable(line) << "\n";
  }
  console.out << "\nNext, `hitlens audit` in that folder lists what is found, and with --update-baseline "
                 "accepts today's warnings.\n";
  return exit_success;
}

struct ExplainOptions {
  std::string rule;
  bool as_markdown = false;
};

int run_explain(const ExplainOptions& options, const Console& console) {
  if (options.as_markdown) {
    console.out << rules_manual();
  } else if (!options.rule.empty()) {
    console.out << rule_entry(rule_named(options.rule));
  } else {
    std::vector<std::vector<std::string>> rows;
    for (const Rule* rule : all_rules()) rows.push_back({rule->name, rule->finds});
    console.out << aligned(rows, "");
  }
  return exit_success;
}

}  // namespace

Command add_init_command(CLI::App& app) {
  const auto folder = std::make_shared<std::string>(".");
  CLI::App* parser = app.add_subcommand("init", "Write a game's project file, hitlens.json, from guesses");
  parser->add_option("FOLDER", *folder, "The game's folder; by default the current one")->type_name("");
  return {parser,
          [folder](const Console& console, const ProjectFinder&) { return run_init(*folder, console); },
          Command::ProjectUse::none};
}

Command add_explain_command(CLI::App& app) {
  const auto options = std::make_shared<ExplainOptions>();
  CLI::App* parser =
      app.add_subcommand("explain", "Say why a rule matters, and how to fix or accept what it finds");
  CLI::Option* rule =
      parser->add_option("RULE", options->rule, "Without one, every rule is listed")->type_name("");
  parser->add_flag("--markdown", options->as_markdown, "Write every rule's entry as a page")->excludes(rule);
  return {parser,
          [options](const Console& console, const ProjectFinder&) { return run_explain(*options, console); },
          Command::ProjectUse::none};
}

}  // namespace hitlens::app
