#include "findings/html.hpp"

#include <sstream>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

// The build turns these files into string literals.
constexpr const char* page_style =
#include "findings/page.css.inc"
    ;
constexpr const char* sort_script =
#include "findings/sort_tables.js.inc"
    ;
constexpr const char* browse_script =
#include "findings/browse.js.inc"
    ;

}  // namespace

const char* tone_of(const std::string& word) {
  if (word == "HIT" || word == "FAIL" || word == "ERROR") return "bad";
  return word == "BOXES ONLY" || word == "warning" ? "warn" : word == "pass" ? "good" : "muted";
}

std::string cut_for_page(const std::string& text, int most_characters) {
  std::size_t at = 0;
  for (int i = 0; i < most_characters && at < text.size(); ++i) next_character(text, at);
  return at < text.size() ? text.substr(0, at) + "..." : text;
}

void write_html_table(std::ostream& out, const Table& table, const char* when_empty) {
  static const HtmlTemplate form(
#include "findings/table.mustache.inc"
  );
  Json rows = Json::array();
  for (const auto& row : table.rows) {
    Json& cells = rows.emplace_back()["cells"];
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool toned =
          table.head[i] == "Verdict" || table.head[i] == "Result" || table.head[i] == "Severity";
      cells.push_back({{"text", row[i]}, {"tone", toned ? tone_of(row[i]) : ""}});
    }
  }
  form.write(out, {{"has_rows", !rows.empty()},
                   {"head", table.head},
                   {"rows", rows},
                   {"left_out", table.left_out},
                   {"when_empty", when_empty}});
}

std::string html_table(const Table& table, const char* when_empty) {
  std::ostringstream out;
  write_html_table(out, table, when_empty);
  return std::move(out).str();
}

void write_page_start(std::ostream& out, const std::string& title, const std::string& summary,
                      const std::vector<PageLink>& links) {
  static const HtmlTemplate form(
#include "findings/page_start.mustache.inc"
  );
  Json bar = Json::array();
  for (const PageLink& link : links) bar.push_back({{"id", link.id}, {"label", link.label}});
  form.write(out, {{"style", page_style}, {"title", title}, {"summary", summary}, {"links", bar}});
}

void write_page_end(std::ostream& out) {
  out << "<script>\n" << sort_script << browse_script << "</script>\n</html>\n";
}

}  // namespace hitlens::app
