// Files are linted on all cores and written in order, so memory does not grow with their number.
#include <fmt/core.h>

#include <set>

#include "art/formats/formats.hpp"
#include "cli/command.hpp"
#include "cli/lint_output.hpp"
#include "cli/ordered_jobs.hpp"
#include "io/exclusions.hpp"

namespace hitlens::app {
namespace {

struct LintOptions {
  std::vector<std::string> paths;
  std::vector<std::string> disabled;
  std::vector<std::string> excluded;
  std::string baseline;
  bool update_baseline = false;
  bool notes = false;
  ArtOptions art;
  Output output{.formats{{"text", ".txt"}, {"json", ".json"}}};
};

/// One run of the command.
class LintRun {
 public:
  LintRun(const LintOptions& options, const Console& console)
      : options_(options),
        console_(console),
        disabled_(options.disabled.begin(), options.disabled.end()),
        exclusions_(options.excluded, options.paths),
        as_json_(options.output.chosen() == 1) {}

  int run() {
    static_cast<void>(options_.art.ref_for(""));  // Refuses a malformed option once, not once a file.
    open_baseline();
    const ArtWalk files(options_.paths, options_.output.guarded_file(),
                        {.sequences = options_.art.sequence,
                         .pixels_only = true,
                         .excluded = [this](const fs::path& path) { return exclusions_.covers(path); },
                         .may_be_empty = true});
    int status = exit_bad_input;
    options_.output.write(console_, {options_.baseline},
                          [&](std::ostream& out) { status = lint_all(files, out); });
    return status;
  }

 private:
  void open_baseline() {
    if (options_.baseline.empty() && options_.update_baseline) throw Error("--baseline needs a file's name");
    if (options_.baseline.empty()) return;
    if (!options_.output.file.empty() && real_path(options_.output.file) == real_path(options_.baseline))
      throw Error(options_.baseline, "is the baseline, so it is not overwritten; choose another output");
    baseline_.emplace(options_.baseline, options_.update_baseline);
  }

  /// Gives the exit status.
  int lint_all(const ArtWalk& files, std::ostream& out) {
    LintOutput output(out, {as_json_, options_.notes, options_.art.threshold, baseline_.has_value(),
                            options_.update_baseline, options_.output.paths_for(options_.paths)});
    std::size_t done = 0;
    work_through<LintedFile>(
        files, [&](const fs::path& file) { return lint_file(file); },
        [&](const fs::path& path, Outcome<LintedFile>& outcome) {
          if (console_.err_is_terminal) console_.err << "\r\x1b[K" << std::flush;
          if (const auto* failure = std::get_if<Failure>(&outcome)) {
            print_error(console_, failure->diagnostic);
            output.add_failure(failure->diagnostic);
          }
          if (auto* linted = std::get_if<LintedFile>(&outcome)) receive(path, *linted, output);
          if (console_.err_is_terminal && out.flush() && ++done < files.size())
            show_progress(done, files.size());
        });
    if (baseline_) settle_baseline(output);
    output.finish();
    if (output.is_whole() && !output.judged_any()) {
      const char* why = options_.excluded.empty() ? "holds no art in a format that hitlens reads"
                                                  : "holds no art that --exclude leaves in";
      print_error(console_, {{options_.paths[0]}, std::string(why) + ", so nothing was judged"});
    }
    return status_of_verdict(output.is_whole(), output.passed());
  }

  /// Runs on other threads.
  [[nodiscard]] LintedFile lint_file(const fs::path& path) const {
    const AssetRef ref = options_.art.ref_for(path.string());
    if (is_level_file(ref.path)) throw Error(ref.path, "is a level, not art; hitlens audit finds its faults");
    const Asset asset = load_asset(ref);
    LintedFile file;
    file.warnings = asset.warnings;
    file.is_whole = asset.is_whole;
    Findings each = lint_each_frame(asset, ref, options_.art.threshold, disabled_);
    if (baseline_) file.verdict = baseline_->sift(path, asset, each, disabled_);
    // The JSON has always told scripts each frame that never hits, with the threshold that it needs.
    file.findings = folded_findings(std::move(each), as_json_ ? "empty-mask" : "");
    for (const Finding& finding : file.findings)
      file.frame_names.push_back(asset.frames.size() > 1 ? asset.frames[finding.frame].name : "");
    return file;
  }

  void receive(const fs::path& path, LintedFile& file, LintOutput& output) {
    print_warnings(console_, file.warnings);
    output.add_file(path, file);
    if (file.verdict && !file.is_whole) {  // A warning in a frame that could not be read is not mended.
      AcceptedWarnings& present = file.verdict->present;
      present.insert(present.end(), file.verdict->mended.begin(), file.verdict->mended.end());
      file.verdict->mended.clear();
    }
    if (file.verdict) record(*file.verdict, output);
  }

  void record(BaselineVerdict& verdict, LintOutput& output) {
    output.add_verdict(verdict);
    if (options_.update_baseline && (!verdict.present.empty() || !verdict.mended.empty()))
      changes_[verdict.path] = std::move(verdict.present);
  }

  /// A file that was deleted from a folder of this run is mended too.
  void settle_baseline(LintOutput& output) {
    std::set<fs::path> folders;
    for (const std::string& path : options_.paths) folders.insert(real_path(path));
    const auto in_scope = [&](const fs::path& file) {
      for (fs::path above = real_path(file); above.has_relative_path(); above = above.parent_path()) {
        if (folders.contains(above.parent_path())) return !exclusions_.covers(file);
      }
      return false;
    };
    for (BaselineVerdict& verdict : baseline_->deleted_files(in_scope, disabled_)) record(verdict, output);
    if (options_.update_baseline) baseline_->save(std::move(changes_));
  }

  void show_progress(std::size_t done, std::size_t total) const {
    console_.err << fmt::format("[{:<30}] {} of {}", std::string(30 * done / total, '#'), done, total)
                 << std::flush;
  }

  const LintOptions& options_;
  const Console& console_;
  std::set<std::string> disabled_;
  Exclusions exclusions_;
  bool as_json_;
  std::optional<LintBaseline> baseline_;
  WarningsByPath changes_;
};

}  // namespace

Command add_lint_command(CLI::App& app) {
  const auto options = std::make_shared<LintOptions>();
  CLI::App* parser = app.add_subcommand("lint", "Find art that will collide in surprising ways");
  parser->add_option("PATH", options->paths, "Art files, or folders of them")->type_name("")->required();
  add_disable_option(*parser, options->disabled, lint_rules());
  parser
      ->add_option("--exclude", options->excluded,
                   "Leave out paths that match, as in .gitignore; repeat it for more")
      ->type_name("GLOB")
      ->allow_extra_args(false);
  parser->add_flag("--notes", options->notes, "List every note in text, in place of their summary");
  CLI::Option* baseline =
      parser->add_option("--baseline", options->baseline, "Pass over the warnings that this file accepts")
          ->type_name("FILE");
  parser
      ->add_flag("--update-baseline", options->update_baseline,
                 "Accept the present warnings into the baseline")
      ->needs(baseline);
  options->output.add_options(*parser);
  options->art.add_options(*parser);
  return {parser, [options](const Console& console) { return LintRun(*options, console).run(); }};
}

}  // namespace hitlens::app
