// What the subcommands share.
#pragma once

#include <CLI/CLI.hpp>
#include <map>

#include "art/asset.hpp"
#include "cli/cli.hpp"
#include "cli/output.hpp"

namespace hitlens::app {

inline constexpr int exit_success = 0;
inline constexpr int exit_failed = 1;  ///< A failed check, lint or audit.
inline constexpr int exit_bad_input = 2;

/// The exit status of an audit or a lint. `is_whole` says that all of the input could be read.
inline int status_of_verdict(bool is_whole, bool passed) {
  return !is_whole ? exit_bad_input : passed ? exit_success : exit_failed;
}

/// A subcommand's parser, and what to do once it has parsed.
struct Command {
  CLI::App* parser;
  std::function<int(const Console&)> run;
};

Command add_report_command(CLI::App& app);
Command add_render_command(CLI::App& app);
Command add_extract_command(CLI::App& app);
Command add_inspect_command(CLI::App& app);
Command add_check_command(CLI::App& app);
Command add_lint_command(CLI::App& app);
Command add_audit_command(CLI::App& app);
Command add_shapes_command(CLI::App& app);
/// Takes the game's command out of `arguments`, so that the parser never reads it.
Command add_record_command(CLI::App& app, std::vector<std::string>& arguments);

/// Takes a whole number in a range. CLI11 by itself would read 010 as octal.
CLI::Option* whole_number(CLI::Option* option, int lowest, int highest);

/// Adds a flag that takes some of `choices`, in any letter case, with commas between them.
void add_names_option(CLI::App& parser, const char* flag, std::vector<std::string>& chosen, const char* help,
                      const char* type, const std::vector<std::string>& choices);
/// Adds --disable, which takes some of `rules`.
void add_disable_option(CLI::App& parser, std::vector<std::string>& disabled,
                        const std::vector<std::string>& rules);

/// Which level of a file is read, and what is solid in it.
struct LevelOptions {
  std::string name;
  std::vector<std::string> solid;

  void add_options(CLI::App& parser);
};

/// How the commands that take art read it.
struct ArtOptions {
  int threshold = 1;
  std::string color_key;
  std::string grid;
  int margin = 0;
  int spacing = 0;
  LayerChoice layers;
  bool sequence = false;
  LevelOptions level;  ///< Its flags are added only by the commands that take levels.

  void add_options(CLI::App& parser);
  /// Throws Error when the key or the grid is malformed, or the file is a recording.
  [[nodiscard]] AssetRef ref_for(const std::string& path) const;
};

/// For the commands that take none. Throws an Error that names those that do.
void refuse_recording(const fs::path& file);

void print_warning(const Console& console, const Diagnostic& warning);
void print_warnings(const Console& console, const std::vector<Diagnostic>& warnings);
void print_error(const Console& console, const Diagnostic& error);

}  // namespace hitlens::app
