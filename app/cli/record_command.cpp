#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/record_files.hpp"
#include "cli/record_target.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"
#include "os/paths.hpp"
#include "recording/recording.hpp"

namespace hitlens::app {
namespace {

struct RecordOptions {
  std::string file = "recording.jsonl";
  std::vector<std::string> tests;  ///< A pygame game's own functions.
  std::vector<std::string> command;
};

/// A temporary copy of the pygame recorder, so that Python writes nothing into the installation.
class PythonHookFolder {
 public:
  PythonHookFolder() : folder_(os::make_unique_folder(fs::temp_directory_path())) {}
  PythonHookFolder(const PythonHookFolder&) = delete;
  PythonHookFolder& operator=(const PythonHookFolder&) = delete;
  ~PythonHookFolder() {
    // A leftover in the temporary folder does no harm, and must not change the game's status.
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  /// Makes the copy, and gives the PYTHONPATH that switches it on.
  [[nodiscard]] std::string fill() const {
    for (const char* part : {"hitlens_recorder", "startup"}) {
      const fs::path source = data_folder() / "recorders" / "python" / part;
      if (!fs::is_directory(source))
        throw Error(source, "is missing; it is installed with hitlens, and records pygame games");
      fs::create_directory(folder_ / part);
      for (const auto& entry : fs::directory_iterator(source)) {
        if (entry.path().extension() == ".py")
          write_file(folder_ / part / entry.path().filename(), read_file(entry.path()));
      }
    }
    std::string path = (folder_ / "startup").string();
    const char* own = std::getenv("PYTHONPATH");  // NOLINT(concurrency-mt-unsafe)
    if (own == nullptr || *own == '\0') return path;
    return path + os::path_list_separator() + own;
  }

 private:
  fs::path folder_;
};

std::string why_nothing_was_recorded(const RecordTarget& target, const std::string& name) {
  const bool has_older = stamp_of(target.file()).size > 0 && has_a_tick(target.file());
  return fmt::format(
      "Nothing was recorded{}. A pygame game must draw and call display.flip() or update(), in a Python "
      "that reads PYTHONPATH. Any other game needs a recorder from {}.",
      has_older ? ", and " + in_quotes(name) + " is as it was" : "",
      os::path_text(data_folder() / "recorders"));
}

std::string recording_summary(const fs::path& file, const std::string& name) {
  Progress progress;
  const Recording recording = Recording(file).read_on(progress);
  const std::size_t ticks = recording.tick_count();
  return fmt::format(
      "Recorded {} tick{}, {} with a hit, in {}. Open it with hitlens, or run hitlens audit on it.", ticks,
      ticks == 1 ? "" : "s", recording.count_hit_ticks(0, ticks), in_quotes(name));
}

/// Says what became of the recording, and gives whether it is whole.
bool finish_recording(RecordTarget& target, int status, const std::string& name, const Console& console) {
  const RecordTarget::Outcome outcome = target.finish(status == exit_success);
  if (outcome == RecordTarget::Outcome::cut_short)
    throw Error(name, "the recording was cut short, because a recorder could not go on");
  if (outcome == RecordTarget::Outcome::failed)
    throw Error(name, "nothing was recorded, because a recorder could not go on");
  if (outcome == RecordTarget::Outcome::empty) {
    console.err << printable(why_nothing_was_recorded(target, name)) << '\n';
    return false;
  }
  if (!target.is_pipe_or_device()) console.err << printable(recording_summary(target.file(), name)) << '\n';
  return true;
}

void check_test_name(const std::string& name) {
  const bool has_parts =
      name.find('.') != std::string::npos && !name.starts_with('.') && !name.ends_with('.');
  if (!has_parts || name.ends_with(".py") || name.find_first_of(":/\\() ") != std::string::npos)
    throw Error("--test takes MODULE.FUNCTION, such as game.collides for game.py, and not " +
                in_quotes(name));
}

int record_game(const RecordOptions& options, const Console& console) {
  const PythonHookFolder hook;
  const std::string python_path = hook.fill();
  RecordTarget target(os::joined(full_path("."), options.file));
  std::map<std::string, std::string> variables = target.variables();
  variables["PYTHONPATH"] = python_path;
  if (!options.tests.empty()) variables["HITLENS_TESTS"] = fmt::format("{}", fmt::join(options.tests, ","));
  int status = exit_bad_input;
  // The target is finished in any case, since it may have to put the older recording back.
  if (const auto not_run = failure_of([&] { status = os::run_child(options.command, variables); })) {
    print_error(console, *not_run);
    target.finish(false);
    return exit_bad_input;
  }
  bool is_whole = false;
  const auto failure =
      failure_of([&] { is_whole = finish_recording(target, status, options.file, console); });
  if (failure) print_error(console, *failure);
  return status == exit_success && !is_whole ? exit_bad_input : status;
}

}  // namespace

Command add_record_command(CLI::App& app, std::vector<std::string>& arguments) {
  const auto options = std::make_shared<RecordOptions>();
  CLI::App* parser = app.add_subcommand("record", "Run a game and record its sprites and collision tests");
  parser->add_option("-o,--output", options->file, "The recording to write; by default recording.jsonl")
      ->type_name("FILE");
  parser->add_option("--test", options->tests, "A pygame game's own collision test; may be given again")
      ->type_name("MODULE.FUNCTION")
      ->delimiter(',')
      ->allow_extra_args(false);
  parser->footer("The game's command follows --, as in: hitlens record -- python3 game.py");
  parser->allow_extras();  // So that a command without -- gets the message below.
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes != arguments.end() && arguments.front() == "record") {
    options->command.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  return {parser,
          [options, parser](const Console& console, const ProjectFinder&) {
            if (options->command.empty())
              throw Error("give the game's command after --, as in: hitlens record -- python3 game.py");
            if (const auto extras = parser->remaining(); !extras.empty())
              throw Error("unexpected argument " + in_quotes(extras[0]) + "; see --help");
            std::ranges::for_each(options->tests, check_test_name);
            return record_game(*options, console);
          },
          Command::ProjectUse::none};
}

}  // namespace hitlens::app
