#include "art/formats/file_head.hpp"

namespace hitlens::app {

bool starts_with_element(std::string_view head, std::string_view name) {
  for (std::size_t at = head.find('<'); at < head.size(); at = head.find('<', at)) {
    const std::string_view tag = head.substr(at);
    if (!tag.starts_with("<!") && !tag.starts_with("<?"))
      return tag.substr(1).starts_with(name) && tag.find_first_of(" \t\n/>") == name.size() + 1;
    at = head.find(tag.starts_with("<!--") ? "-->" : ">", at);
  }
  return false;
}

std::set<std::string_view> outer_keys_in_head(std::string_view head) {
  std::set<std::string_view> keys;
  std::string_view last_text;
  int depth = 0;
  for (std::size_t at = 0; at < head.size(); ++at) {
    const char c = head[at];
    if (c == '{' || c == '[') ++depth;
    if (c == '}' || c == ']') --depth;
    if (c == ':' && depth == 1) keys.insert(last_text);
    if (c != '"') continue;
    const std::size_t start = ++at;
    while (at < head.size() && head[at] != '"') at += head[at] == '\\' ? 2 : 1;
    last_text = head.substr(start, at - start);
  }
  return keys;
}

}  // namespace hitlens::app
