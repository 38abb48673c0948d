#include "art/asset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace hitlens::app {

const std::vector<std::string>& direction_names() {
  static const std::vector<std::string> names{"forward", "reverse", "pingpong", "pingpong_reverse"};
  return names;
}

std::optional<int> Asset::find_frame(std::string_view name) const {
  return frames_by_name.find(frames, name);
}

int Asset::frame_index(const FrameRef& frame) const {
  // A double, because an index in quotes may have more digits than an int holds.
  double index = std::holds_alternative<int>(frame) ? std::get<int>(frame) : -1;
  if (const auto* name = std::get_if<std::string>(&frame)) {
    if (const auto found = find_frame(*name)) return *found;
    const auto quoted_index =
        name->find_first_not_of("0123456789") == std::string::npos ? parse_number(*name) : std::nullopt;
    if (!quoted_index)
      throw Error(files.at(0), "has no frame " + in_quotes(*name) + frames_by_name.suggestion(frames, *name));
    index = *quoted_index;
  }
  if (index < 0 || index >= static_cast<double>(frames.size())) {
    throw Error(files.at(0),
                fmt::format("has no frame {}; its frames are 0 to {}", index, frames.size() - 1));
  }
  return static_cast<int>(index);
}

const Animation& Asset::animation(const std::string& name) const {
  if (const auto found = animations_by_name.find(animations, name)) return animations[*found];
  throw Error(files.at(0),
              "has no animation " + in_quotes(name) +
                  (animations.empty() ? ", nor any other" : animations_by_name.suggestion(animations, name)));
}

FrameRef Asset::reference_to(int frame) const {
  const std::string& name = frames[frame].name;
  if (name.empty() || name == std::to_string(frame) || find_frame(name) != frame) return frame;
  return name;
}

std::optional<ColorKey> ColorKey::parse(std::string_view text) {
  text = trimmed(text);
  if (same_ignoring_case(text, "corner")) return ColorKey{};
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t value = 0;
  if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, value, 16).ptr != text.data() + 6)
    return std::nullopt;
  return ColorKey{value};
}

std::string ColorKey::text() const { return color ? fmt::format("#{:06X}", *color) : "corner"; }

std::optional<Color> ColorKey::color_in(const Image& image) const {
  if (only_if_opaque && std::ranges::any_of(image.pixels, [](Color c) { return c.a != 255; }))
    return std::nullopt;
  if (color) return rgb(*color);
  // A transparent corner has no colour worth the name: it is usually black, as outlines are.
  return image.at(0, 0).a != 0 ? std::optional(image.at(0, 0)) : std::nullopt;
}

}  // namespace hitlens::app
