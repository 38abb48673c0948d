// Where a command's result goes, and what it may replace there.
#pragma once

#include <CLI/CLI.hpp>

#include "cli/cli.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {

/// Where a result goes, and in which format.
struct Output {
  std::string file;  ///< Standard output when empty.
  std::string format;
  /// Each format's name and extension; the first is the default.
  std::vector<std::pair<std::string, std::string>> formats;
  bool force = false;  ///< Replace even what the user made.

  /// Adds -o and --force, and `format_flag` for choosing among `formats`.
  void add_options(CLI::App& parser, const std::string& format_flag = "--format");
  /// Adds only -o and --force, and gives -o.
  CLI::Option* add_file_options(CLI::App& parser,
                                const char* help = "Write to this file instead of standard output");

  [[nodiscard]] bool is_file() const { return !file.empty() && file != "-"; }
  /// The position in `formats` of the one asked for, or else of the one that the file's extension means.
  [[nodiscard]] std::size_t chosen() const;
  /// The file that no input may turn out to be. Empty with `force`.
  [[nodiscard]] fs::path guarded_file() const { return is_file() && !force ? file : ""; }
  /// How the result names files. Only what is printed for a user who typed an absolute path keeps such paths.
  [[nodiscard]] SharedPaths paths_for(const std::vector<std::string>& inputs) const;

  /// Throws, unless forced, when the file is one of `inputs` or anything else that the user made.
  void guard(const std::vector<fs::path>& inputs) const;
  /// Guards the file first.
  void write(const Console& console, const std::vector<fs::path>& inputs,
             const std::function<void(std::ostream&)>& writer) const;
};

/// Throws when a command's output is one of the files that its command line names. Not even --force allows
/// it.
void refuse_overwriting_arguments(const CLI::App& parser);

/// Throws unless the file is absent, is empty, or is an earlier report, picture or export that no editor has
/// saved since.
void refuse_replacing_users_file(const fs::path& file);

}  // namespace hitlens::app
