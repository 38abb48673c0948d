// The hitbox report. The same scene always gives the same bytes.
#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

/// One way to write the report. The command and the window both choose from report_formats().
struct ReportFormat {
  const char* name;  ///< As given to --format.
  const char* label;
  const char* extension;
  void (*write)(std::ostream& out, const EvaluatedScene& evaluated);
};

std::span<const ReportFormat> report_formats();
/// The format that a file's extension stands for, or null.
const ReportFormat* report_format_for(const fs::path& file);

void write_text_report(std::ostream& out, const EvaluatedScene& evaluated);
void write_json_report(std::ostream& out, const EvaluatedScene& evaluated);
void write_csv_report(std::ostream& out, const EvaluatedScene& evaluated);
void write_markdown_report(std::ostream& out, const EvaluatedScene& evaluated);
void write_html_report(std::ostream& out, const EvaluatedScene& evaluated);

}  // namespace hitlens::app
