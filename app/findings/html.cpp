#include "findings/html.hpp"

#include <fmt/core.h>

#include <ostream>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

constexpr const char* page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)";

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

void write_left_out(std::ostream& out, const std::string& sentence) {
  if (!sentence.empty()) out << R"(<p class="left-out">)" << sentence << "</p>\n";
}

void write_html_table(std::ostream& out, const Table& table, const char* when_empty) {
  if (table.rows.empty()) {
    out << R"(<p class="muted">)" << when_empty << "</p>\n";
    return;
  }
  out << R"(<div class="scroll"><table><thead><tr>)";
  for (const std::string& head : table.head) out << "<th><button>" << head << "</button></th>";
  out << "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    out << "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool toned =
          table.head[i] == "Verdict" || table.head[i] == "Result" || table.head[i] == "Severity";
      out << (toned ? fmt::format(R"(<td class="{}">)", tone_of(row[i])) : "<td>") << html_text(row[i])
          << "</td>";
    }
    out << "</tr>\n";
  }
  out << "</tbody></table></div>\n";
  write_left_out(out, table.left_out);
}

void write_page_start(std::ostream& out, const std::string& title, const std::string& summary,
                      const std::vector<PageLink>& links) {
  out << page_head << "<style>\n"
      << page_style << "</style>\n"
      << fmt::format("<title>{0}</title>\n<h1>{0}</h1>\n<p class=\"muted\">{1}</p>\n<nav>", html_text(title),
                     html_text(summary));
  for (const PageLink& link : links) out << fmt::format(R"(<a href="#{}">{}</a>)", link.id, link.label);
  out << R"(<input id="search" type="search" placeholder="Search names, groups and findings" aria-label="Search">)"
      << R"(<output id="found" for="search"></output></nav>)"
      << "\n";
}

void write_page_end(std::ostream& out) {
  out << "<script>\n" << sort_script << browse_script << "</script>\n</html>\n";
}

}  // namespace hitlens::app
