#include "art/hitboxes/written_name.hpp"

#include "base/text.hpp"
#include "io/json.hpp"

namespace hitlens::app {

std::string as_json_holds_it(const std::string& name) {
  for (std::size_t at = 0; at < name.size();) {
    if (!next_character(name, at)) return Json::parse(compact_json(name)).get<std::string>();
  }
  return name;
}

bool xml_can_hold(const std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at).value_or(0);
    if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xFFFE || c == 0xFFFF) return false;
  }
  return true;
}

}  // namespace hitlens::app
