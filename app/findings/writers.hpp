// The formats that `audit`, `lint`, `check` and the window write findings in.
#pragma once

#include <iosfwd>
#include <span>
#include <string_view>

#include "findings/audit.hpp"

namespace hitlens::app {

/// One row of the table of writers.
struct FindingsWriter {
  const char* name;       ///< For --format.
  const char* label;      ///< For the window.
  const char* extension;  ///< Of an output that asks for this format. Empty when none does.
  void (*write)(std::ostream& out, const Report& report);
  bool shows_pictures = false;
  /// It is read on another machine, so it never holds this one's folders.
  bool travels = false;
  /// A CI system reads it, so it is written even when the run's only file cannot be read.
  bool is_for_ci = false;
};

/// The first is the default.
std::span<const FindingsWriter> findings_writers();
/// The name must be one of the table's.
const FindingsWriter& findings_writer(std::string_view name);

void write_findings_text(std::ostream& out, const Report& report);
/// docs/schemas/audit.schema.json describes it.
void write_findings_json(std::ostream& out, const Report& report);
/// One offline page. It stays at a few megabytes however much was found, and says what it leaves out.
void write_findings_html(std::ostream& out, const Report& report);
void write_findings_junit(std::ostream& out, const Report& report);
/// SARIF 2.1.0.
void write_findings_sarif(std::ostream& out, const Report& report);
/// The workflow commands that GitHub Actions turns into annotations.
void write_findings_github(std::ostream& out, const Report& report);

/// The message of a row's first finding, where the row's summary is another. Otherwise nothing.
std::string worst_text(const CauseRow& row);
/// "and 93 more in 93 other files: b.png, c.png, ...". Empty for a row of one finding.
std::string others_text(const CauseRow& row);
/// The sentence with the project file's entry that would settle a row, or nothing.
std::string remedy_text(const Report& report, const CauseRow& row);
/// The id of a cause's row on the page.
std::string anchor_of(const std::string& file_name, const Finding& finding);
/// The positions of the findings that get a picture: the first of each cause, then the second of each, and so
/// on. Thus one frequent fault does not hide a rare one.
std::vector<std::size_t> findings_to_picture(const Findings& findings, const PictureLimits& limits);

}  // namespace hitlens::app
