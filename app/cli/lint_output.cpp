#include "cli/lint_output.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::string lint_line(const std::string& path, const std::string& frame, std::string_view kind,
                      const std::string& message, const std::string& rule) {
  return fmt::format("{}{}: {}: {} [{}]\n", printable(path),
                     frame.empty() ? "" : ", frame " + in_quotes(frame), kind, message, printable(rule));
}

}  // namespace

LintOutput::LintOutput(std::ostream& out, Style style) : out_(out), style_(std::move(style)) {
  if (!style_.json) return;
  json_.emplace(out).fields(
      {{"format", "hitlens-lint"}, {"version", 1}, {"alpha_threshold", style_.threshold}});
  json_->open_list("findings");
}

void LintOutput::add_file(const fs::path& path, const LintedFile& file) {
  const std::string name = file.findings.empty() ? "" : style_.paths(path.string());
  if (!file.is_whole) ++unread_;
  for (const Diagnostic& warning : file.warnings) keep_input_warning(warning);
  for (std::size_t i = 0; i < file.findings.size(); ++i) {
    const Finding& finding = file.findings[i];
    ++(finding.warning ? warnings_ : notes_);
    if (json_) {
      json_->item({{"path", name},
                   {"frame", finding.frame},
                   {"rule", finding.rule},
                   {"severity", finding.severity()},
                   {"message", finding.message},
                   {"at", json_of(finding.at)},
                   {"frames", finding.frames}});
      continue;
    }
    const std::string line =
        lint_line(name, file.frame_names[i], finding.severity(), finding.message, finding.rule);
    if (finding.warning || style_.lists_notes) {
      out_ << line;
      continue;
    }
    RuleNotes& notes = unlisted_notes_[finding.rule];
    if (notes.count++ == 0) notes.first_line = line;
    if (std::exchange(notes.last_file, files_) != files_) ++notes.files;
  }
  ++files_;
}

void LintOutput::add_failure(const Diagnostic& message) {
  ++unread_;
  keep_input_warning(message);
}

void LintOutput::keep_input_warning(const Diagnostic& message) {
  constexpr std::size_t most_kept = 1000;  // Standard error has them all.
  if (json_ && input_warnings_.size() < most_kept) input_warnings_.push_back(style_.paths(message));
}

void LintOutput::add_verdict(const BaselineVerdict& verdict) {
  known_ += verdict.known;
  for (const AcceptedWarning& entry : verdict.mended) mended_.emplace_back(verdict.path, entry);
}

void LintOutput::finish() { json_ ? finish_json() : finish_text(); }

void LintOutput::finish_json() {
  json_->close_list();
  if (style_.has_baseline) {
    json_->field("accepted", known_);
    json_->list("mended", mended_.size(),
                [&](std::size_t i) { return accepted_json(mended_[i].first, mended_[i].second); });
  }
  json_->fields({{"passed", passed()}, {"file_count", files_}, {"unread_count", unread_}});
  json_->list("input_warnings", input_warnings_.size(),
              [&](std::size_t i) { return Json(input_warnings_[i]); });
  json_->finish();
}

void LintOutput::finish_text() {
  for (const auto& [rule, notes] : unlisted_notes_) {
    // A rule's only note is its own summary.
    out_ << (notes.count == 1
                 ? notes.first_line
                 : fmt::format("{} in {}, which --notes lists [{}]\n", counted(notes.count, "note"),
                               counted(notes.files, "file"), rule));
  }
  for (const auto& [path, entry] : mended_) {
    out_ << lint_line(path, entry.frame, "mended",
                      fmt::format("The baseline's warning at ({},{}) is gone.", entry.at.x, entry.at.y),
                      entry.rule);
  }
  const std::string gap =
      !is_whole()
          ? fmt::format("; {} could not be read whole, so the lint is not complete", counted(unread_, "file"))
      : judged_any() ? ""
                     : ". Nothing was judged.";
  out_ << fmt::format("{}: {}, {}{}\n", counted(files_, "file"),
                      counted(warnings_, style_.has_baseline ? "new warning" : "warning"),
                      counted(notes_, "note"), gap);
  if (!style_.has_baseline) return;
  const char* remedy = mended_.empty() ? "" : " --update-baseline drops what is mended.";
  out_ << fmt::format("Baseline: {} accepted before, {} mended.{}\n", known_, mended_.size(),
                      style_.updates_baseline ? " It is now up to date." : remedy);
}

}  // namespace hitlens::app
