#include "scene/report/report.hpp"

#include "io/files.hpp"

namespace hitlens::app {

std::span<const ReportFormat> report_formats() {
  static constexpr ReportFormat formats[] = {
      {"text", "Text", ".txt", write_text_report},  {"json", "JSON", ".json", write_json_report},
      {"csv", "CSV", ".csv", write_csv_report},     {"md", "Markdown", ".md", write_markdown_report},
      {"html", "HTML", ".html", write_html_report},
  };
  return formats;
}

const ReportFormat* report_format_for(const fs::path& file) {
  const std::string extension = extension_of(file);
  for (const ReportFormat& format : report_formats()) {
    if (extension == format.extension) return &format;
  }
  return nullptr;
}

}  // namespace hitlens::app
