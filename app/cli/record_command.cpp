#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "os/child.hpp"
#include "os/os.hpp"
#include "os/paths.hpp"
#include "recording/recording.hpp"

namespace hitlens::app {
namespace {

struct RecordOptions {
  std::string file = "recording.jsonl";
  std::vector<std::string> command;
};

/// A temporary copy of the pygame recorder, so that Python writes nothing into the installation.
class PythonHookFolder {
 public:
  PythonHookFolder() : folder_(os::make_unique_folder(fs::temp_directory_path())) {}
  PythonHookFolder(const PythonHookFolder&) = delete;
  PythonHookFolder& operator=(const PythonHookFolder&) = delete;
  ~PythonHookFolder() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  /// Makes the copy, and gives the PYTHONPATH that switches it on.
  [[nodiscard]] std::string fill() const {
    for (const fs::path name : {"hitlens_recorder.py", "startup/sitecustomize.py"})
      write_file(folder_ / name.filename(), read_file(data_folder() / "recorders" / "python" / name));
    const char* own = std::getenv("PYTHONPATH");  // NOLINT(concurrency-mt-unsafe)
    if (own == nullptr || *own == '\0') return folder_.string();
    return folder_.string() + os::path_list_separator() + own;
  }

 private:
  fs::path folder_;
};

/// Fails before the game is played, not after.
void check_recording_target(const fs::path& file) {
  using Kind = os::FileInfo::Kind;
  const os::FileInfo info = os::file_info(file);
  if (info.kind == Kind::folder) throw Error(file, "is a folder; name a file with -o");
  if (os::file_info(file.parent_path()).kind != Kind::folder)
    throw Error(file, "cannot be written: its folder does not exist");
  if (info.kind == Kind::regular && info.size > 0 && !is_recording_file(file))
    throw Error(file, "is not a recording, so it is not replaced; name another file with -o");
}

std::string recording_summary(const fs::path& file, const std::string& name, const FileStamp& before) {
  const FileStamp after = stamp_of(file);
  if (after == before || after.size == 0) {
    return fmt::format(
        "Nothing was recorded{}. A pygame game must draw and call display.flip() or update(), in a Python "
        "that reads PYTHONPATH. Any other game needs a recorder from {}.",
        after.size > 0 ? ", and " + in_quotes(name) + " is as it was" : "",
        os::path_text(data_folder() / "recorders"));
  }
  Progress progress;
  const Recording recording = Recording(file).read_on(progress);
  const std::size_t ticks = recording.tick_count();
  return fmt::format(
      "Recorded {} tick{}, {} with a hit, in {}. Open it with hitlens, or run hitlens audit on it.", ticks,
      ticks == 1 ? "" : "s", recording.count_hit_ticks(0, ticks), in_quotes(name));
}

int record_game(const RecordOptions& options, const Console& console) {
  const fs::path file = os::joined(full_path("."), options.file);
  check_recording_target(file);
  const FileStamp before = stamp_of(file);
  const PythonHookFolder hook;
  const int status =
      os::run_child(options.command, {{"HITLENS_RECORD", file.string()}, {"PYTHONPATH", hook.fill()}});
  if (os::file_info(file).kind == os::FileInfo::Kind::other) return status;  // A pipe cannot be read again.
  const auto failure =
      failure_of([&] { console.err << recording_summary(file, options.file, before) << '\n'; });
  if (failure) print_error(console, *failure);
  return status;
}

}  // namespace

Command add_record_command(CLI::App& app, std::vector<std::string>& arguments) {
  const auto options = std::make_shared<RecordOptions>();
  CLI::App* parser = app.add_subcommand("record", "Run a game and record its sprites and collision tests");
  parser->add_option("-o,--output", options->file, "The recording to write; by default recording.jsonl")
      ->type_name("FILE");
  parser->footer("The game's command follows --, as in: hitlens record -- python3 game.py");
  parser->allow_extras();  // So that a command without -- gets the message below.
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes != arguments.end() && arguments.front() == "record") {
    options->command.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  return {parser, [options, parser](const Console& console) {
            if (options->command.empty())
              throw Error("give the game's command after --, as in: hitlens record -- python3 game.py");
            if (const auto extras = parser->remaining(); !extras.empty())
              throw Error("unexpected argument " + in_quotes(extras[0]) + "; see --help");
            return record_game(*options, console);
          }};
}

}  // namespace hitlens::app
