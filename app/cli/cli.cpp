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
               const Console& console) {
  std::error_code ignored;
  if (!files.empty() && !fs::exists(files[0], ignored)) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.parser->get_name());
    if (const auto meant = nearest_name(files[0], names, 2)) {
      throw Error(in_quotes(files[0]) + " is neither a file nor a command; did you mean " +
                  in_quotes(*meant) + "?");
    }
  }
  return console.open_window({files.begin(), files.end()});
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
  const std::vector<Command> commands{add_report_command(app),
                                      add_render_command(app),
                                      add_inspect_command(app),
                                      add_check_command(app),
                                      add_lint_command(app),
                                      add_shapes_command(app),
                                      add_record_command(app, arguments),
                                      add_audit_command(app),
                                      add_extract_command(app)};
  for (const Command& command : commands) write_paths_with_slashes(*command.parser);
  std::vector<std::string> files;
  app.add_option("FILE", files,
                 "A scene, a recording or a folder to open in the window, or art and levels to add")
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
    if (command != commands.end()) {
      refuse_overwriting_arguments(*command->parser);
      print_warnings(console, check_layer_flags(*command->parser));
    }
    status = command != commands.end() ? command->run(console) : open_files(files, commands, console);
  });
  if (failure) print_error(console, *failure);
  return status;
}

}  // namespace hitlens::app
