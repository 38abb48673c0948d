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

/// A subcommand's parser, and what to do once it has parsed.
struct Command {
  /// What it does with the project file.
  enum class ProjectUse : std::uint8_t {
    none,
    reads,    ///< The file's name and its mistakes go to standard error afterwards.
    reports,  ///< It says those itself.
  };

  CLI::App* parser;
  std::function<int(const Console&, const ProjectFinder&)> run;
  ProjectUse project_use = ProjectUse::reads;
};

Command add_report_command(CLI::App& app);
Command add_render_command(CLI::App& app);
Command add_extract_command(CLI::App& app);
Command add_inspect_command(CLI::App& app);
Command add_check_command(CLI::App& app);
Command add_lint_command(CLI::App& app);
Command add_audit_command(CLI::App& app);
Command add_tune_command(CLI::App& app);
Command add_init_command(CLI::App& app);
Command add_explain_command(CLI::App& app);
Command add_shapes_command(CLI::App& app);
/// Takes the game's command out of `arguments`, so that the parser never reads it.
Command add_record_command(CLI::App& app, std::vector<std::string>& arguments);

/// Takes a whole number in a range. CLI11 by itself would read 010 as octal.
CLI::Option* whole_number(CLI::Option* option, int lowest, int highest);

/// The value of a flag that takes a length. Throws Error when it is none.
std::optional<double> pixels_given(const std::string& flag, const std::optional<std::string>& text);

/// Adds a flag that takes some of `choices`, in any letter case, with commas between them.
void add_names_option(CLI::App& parser, const char* flag, std::vector<std::string>& chosen, const char* help,
                      const char* type, const std::vector<std::string>& choices);

/// Which level of a file is read, and what is solid in it.
struct LevelOptions {
  std::string name;
  std::vector<std::string> solid;

  void add_options(CLI::App& parser);
};

/// How the commands that take art read it.
struct ArtOptions {
  std::optional<int> threshold;
  std::string color_key;
  std::string grid;
  int margin = 0;
  int spacing = 0;
  LayerChoice layers;
  bool sequence = false;
  LevelOptions level;  ///< Its flags are added only by the commands that take levels.

  void add_options(CLI::App& parser);
  /// The flags alone, with no path. Throws Error when the key or the grid is malformed.
  [[nodiscard]] AssetRef reading() const;
  /// These two take from the project what the flags leave open. The first throws Error for a recording.
  [[nodiscard]] AssetRef ref_for(const std::string& path, const ProjectFinder& projects) const;
  [[nodiscard]] int threshold_for(const fs::path& path, const ProjectFinder& projects) const;
};

/// For WalkOptions::excluded: what the project files leave out of folders. A named path is never left out.
std::function<bool(const fs::path&)> project_exclusions(const std::vector<std::string>& named,
                                                        const ProjectFinder& projects);

void print_warning(const Console& console, const Diagnostic& warning);
void print_warnings(const Console& console, const std::vector<Diagnostic>& warnings);
void print_error(const Console& console, const Diagnostic& error);

/// What `inspect` does, and `report` when it is given art.
/// Inspects files and folders on all cores, and gives the exit status. A file that cannot be read does not
/// stop the rest. Throws Error when `output` has chosen a format that is not text, json, csv or html.
int inspect_art(const std::vector<std::string>& paths, const ArtOptions& art, const Output& output,
                const ProjectFinder& projects, const Console& console);

struct ShapeExport;
/// What `shapes` does when it is given a level. Gives the exit status.
int run_level_shapes(const std::string& file, const ArtOptions& art, Output output, const ShapeExport& job,
                     double tolerance, const ProjectFinder& projects, const Console& console);

}  // namespace hitlens::app
