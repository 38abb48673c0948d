#include "io/csv.hpp"

#include "base/text.hpp"

namespace hitlens::app {

/// A quoted cell may hold tabs and line breaks. Any other control character could steer a terminal.
static std::string without_controls(std::string_view text) {
  std::string safe;
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\t' && text[at] != '\n' && !text.substr(at).starts_with("\r\n")) continue;
    safe += printable(text.substr(done, at - done)) + text[at];
    done = at + 1;
  }
  return safe + printable(text.substr(done));
}

std::string text_cell(std::string text) {
  const std::string_view start = trimmed(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0) text.insert(0, "'");
  text = without_controls(text);
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + "\"";
}

}  // namespace hitlens::app
