#include "art/formats/atlas/atlas.hpp"

#include <algorithm>

#include "art/formats/atlas/entries.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Takes the next line that is neither blank nor a comment off the text. Empty at the end.
std::string_view take_list_line(std::string_view& text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (!line.empty() && !line.starts_with("# ") && !line.starts_with("//")) return line;
  }
  return {};
}

Rect listed_rect(std::string_view line) {
  const std::size_t sign = line.rfind('=');
  if (sign == std::string_view::npos) throw Error(R"(its line must read "name = x y width height")");
  const std::vector<double> v = numbers_in_text(line.substr(sign + 1), "its rectangle", 4);
  return {static_cast<int>(v[0]), static_cast<int>(v[1]), static_cast<int>(v[2]), static_cast<int>(v[3])};
}

}  // namespace

bool is_list_atlas(std::string_view text) {
  constexpr int lines_tried = 8;
  int good = 0;
  int bad = 0;
  for (std::string_view line; good + bad < lines_tried && !(line = take_list_line(text)).empty();) {
    const bool plain = line.find('=') < line.size() && line.find('{') == std::string_view::npos;
    ++(plain && !failure_of([&] { listed_rect(line); }) ? good : bad);
  }
  return good > 0 && good >= bad;
}

AtlasPlan read_list_atlas(std::string_view text, ParseContext& context) {
  AtlasPlan plan{{""}};
  for (std::string_view line; !(line = take_list_line(text)).empty();) {
    add_region(plan, std::string(trimmed(line.substr(0, line.rfind('=')))), context, [&](Region& region) {
      region.crop = listed_rect(line);
      region.size = {region.crop.w, region.crop.h};
    });
  }
  plan.animations = numbered_animations(plan.regions);
  return plan;
}

}  // namespace hitlens::app
