// What the HTML reports share. A page is one file: its pictures, style and scripts are inside it.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "io/html_template.hpp"

namespace hitlens::app {

/// The class that colours a verdict, a check's result or a severity.
const char* tone_of(const std::string& word);

/// A game's text has no limit, and a page repeats it.
std::string cut_for_page(const std::string& text, int most_characters = 300);

/// Cells of plain text.
struct Table {
  std::vector<std::string> head;
  std::vector<std::vector<std::string>> rows;
  std::string left_out;  ///< A sentence, or empty when the table is whole.
};

/// A link in the bar at the top of a page.
struct PageLink {
  const char* id;
  const char* label;
};
/// Everything up to the first section: the title, the summary, and the bar with the links and the search box.
void write_page_start(std::ostream& out, const std::string& title, const std::string& summary,
                      const std::vector<PageLink>& links);
void write_page_end(std::ostream& out);

void write_html_table(std::ostream& out, const Table& table, const char* when_empty);
std::string html_table(const Table& table, const char* when_empty);

}  // namespace hitlens::app
