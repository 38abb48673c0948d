#include <ostream>

#include "base/text.hpp"
#include "io/json.hpp"
#include "scene/expectation.hpp"
#include "scene/report/report.hpp"
#include "scene/report/report_model.hpp"

namespace hitlens::app {
namespace {

std::string markdown_text(const std::string& text) {
  std::string out;
  const std::string shown = printable(text);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const char c = shown[i];
    const bool starts_link = (c == ':' && shown[i + 1] == '/') ||
                             (c == '.' && i >= 3 && same_ignoring_case(shown.substr(i - 3, 3), "www"));
    if (c == '<' || c == '>' || c == '&') {
      out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    } else {
      if (starts_link || std::string_view("\\`*_[]|~$#!@").find(c) != std::string_view::npos) out += '\\';
      out += c;
    }
  }
  return out;
}

void write_markdown_table(std::ostream& out, const Table& table, const char* when_empty) {
  const auto write_row = [&](const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) out << "| " << markdown_text(cell) << " ";
    out << "|\n";
  };
  out << "\n";
  if (table.rows.empty()) {
    out << when_empty << "\n";
    return;
  }
  write_row(table.head);
  write_row(std::vector<std::string>(table.head.size(), "---"));
  for (const auto& row : table.rows) write_row(row);
  if (!table.left_out.empty()) out << "\n" << table.left_out << "\n";
}

}  // namespace

void write_markdown_report(std::ostream& out, const EvaluatedScene& evaluated) {
  const ReportModel model = model_report(evaluated, [](const Expectation& expectation) {
    return compact_json(written_conditions(expectation));
  });
  out << "# " << markdown_text(model.title) << "\n\n" << model.summary << "\n\n## Pairs\n";
  write_markdown_table(out, model.pair_table, "No boxes intersect.");
  out << "\n## Checks\n";
  write_markdown_table(out, model.checks, "The scene has no expectations.");
  out << "\n## Sprites\n";
  write_markdown_table(out, model.sprites, "The scene is empty.");
  out << "\n## Assets\n";
  for (const AssetSheet& sheet : model.assets) {
    out << "\n### " << markdown_text(sheet.title) << "\n";
    write_markdown_table(out, sheet.frames, "");
    write_markdown_table(out, sheet.findings, "The lint found nothing.");
  }
  if (!model.assets_left_out.empty()) out << "\n" << model.assets_left_out << "\n";
}

}  // namespace hitlens::app
