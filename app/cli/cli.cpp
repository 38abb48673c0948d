#include <algorithm>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/layer_flags.hpp"
#include "io/installation.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// Shows an option's value as `1..255` or `text|json`, in place of CLI11's type names and rules.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    std::string value = option->get_type_size() == 0 ? "" : option->get_type_name();
    if (const std::size_t open = value.find_first_of("[{"); open != std::string::npos) {
      value = value.substr(open + 1, value.size() - open - 2);
      std::ranges::replace(value, ',', '|');
    }
    if (const std::size_t dash = value.find(" - "); dash != std::string::npos) value.replace(dash, 3, "..");
    return value.empty() ? "" : " " + value;
  }
};

/// Every positional argument is a path, and reports repeat them, with the same bytes on every system.
void write_paths_with_slashes(CLI::App& parser) {
  for (CLI::Option* option : parser.get_options([](CLI::Option* any) { return any->get_positional(); }))
    option->transform([](const std::string& path) { return os::path_text(path); });
}

int open_files(const std::vector<std::string>& files, const std::vector<Command>& commands,
               const ProjectChoice& project, const Console& console) {
  std::error_code ignored;  // What cannot be looked at is left to the window, which says why.
  if (!files.empty() && !fs::exists(files[0], ignored)) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.parser->get_name());
    if (const auto meant = nearest_name(files[0], names, 2)) {
      throw Error(in_quotes(files[0]) + " is neither a file nor a command; did you mean " +
                  in_quotes(*meant) + "?");
    }
  }
  return console.open_window({files.begin(), files.end()}, project);
}

void add_project_flags(CLI::App& parser, ProjectChoice& choice) {
  CLI::Option* file =
      parser.add_option("--project", choice.file, "Use this project file, and not the nearest hitlens.json")
          ->type_name("FILE");
  parser.add_flag("--no-project", choice.none, "Use no project file")->excludes(file);
}

int run_command(const Command& command, const ProjectChoice& choice, const Console& console) {
  refuse_overwriting_arguments(*command.parser);
  const ProjectFinder projects(choice);
  print_warnings(console, check_layer_flags(*command.parser));
  int status = command.run(console, projects);
  if (command.project_use != Command::ProjectUse::reads) return status;
  for (const Project* project : projects.found()) {
    console.err << "hitlens: the project file is " << printable(project->file.generic_string()) << "\n";
    print_warnings(console, project->warnings);
    for (const Diagnostic& mistake : project->mistakes) print_error(console, mistake);
    if (!project->mistakes.empty()) status = exit_bad_input;
  }
  return status;
}

}  // namespace

int run_cli(std::vector<std::string> arguments, const Console& console) {
  CLI::App app("hitlens shows why sprites collide, pixel by pixel. Without a subcommand it opens the window.",
               "hitlens");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", std::string("hitlens ") + program_version());
  app.footer(
      "Exit status: 0 for success, 1 for a failed check, lint or audit, 2 for bad usage or input that could "
      "not be read.");
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // Or on Windows //server/share would be read as an option.
  const std::vector<Command> commands{add_init_command(app),    add_audit_command(app),
                                      add_lint_command(app),    add_check_command(app),
                                      add_explain_command(app), add_report_command(app),
                                      add_render_command(app),  add_inspect_command(app),
                                      add_shapes_command(app),  add_record_command(app, arguments),
                                      add_extract_command(app), add_tune_command(app)};
  ProjectChoice project;
  add_project_flags(app, project);
  for (const Command& command : commands) {
    write_paths_with_slashes(*command.parser);
    if (command.project_use != Command::ProjectUse::none) add_project_flags(*command.parser, project);
  }
  std::vector<std::string> files;
  app.add_option("FILE", files, "Scenes, recordings, levels, art or folders to open in the window")
      ->type_name("");

  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    // The message repeats the argument, which a shell's wildcard may have taken from any file's name.
    const CLI::Error shown(error.get_name(), printable(error.what()), error.get_exit_code());
    return app.exit(error.get_exit_code() == 0 ? error : shown, console.out, console.err) == 0
               ? exit_success
               : exit_bad_input;
  }

  int status = exit_bad_input;
  const auto failure = failure_of([&] {
    const auto command = std::ranges::find_if(commands, [](const Command& c) { return c.parser->parsed(); });
    if (command != commands.end() && !files.empty())
      throw Error("unexpected argument " + in_quotes(files[0]) + "; see --help");
    status = command != commands.end() ? run_command(*command, project, console)
                                       : open_files(files, commands, project, console);
  });
  if (failure) print_error(console, *failure);
  return status;
}

}  // namespace hitlens::app
