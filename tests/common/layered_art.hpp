// Aseprite files with named layers.
#pragma once

#include <string>
#include <vector>

#include "art/art_layers.hpp"

namespace hitlens::app {

/// One frame, one pixel high. Each layer that is not a group has one opaque pixel: the nth has it at x = n.
inline std::string layered_art(const std::vector<LayerNode>& nodes) {
  const auto number = [](std::size_t value, std::size_t bytes) {
    std::string out(bytes, '\0');
    for (std::size_t i = 0; i < bytes && i < 4; ++i) out[i] = static_cast<char>(value >> (8 * i));
    return out;
  };
  const auto joined = [](const std::vector<std::string>& parts) {
    std::string out;
    for (const std::string& part : parts) out += part;
    return out;
  };
  std::vector<std::string> chunks;
  const auto add_chunk = [&](int type, const std::vector<std::string>& fields) {
    chunks.push_back(joined({number(joined(fields).size() + 6, 4), number(type, 2), joined(fields)}));
  };
  std::size_t width = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const LayerNode& node = nodes[i];
    add_chunk(0x2004, {number(node.visible ? 1 : 0, 2), number(node.is_group ? 1 : 0, 2),
                       number(node.level, 12), number(node.name.size(), 2), node.name});
    if (node.is_group) continue;
    add_chunk(0x2005,
              {number(i, 2), number(width++, 4), number(255, 10), number(1, 2), number(1, 2), "\x80\xFF"});
  }
  const std::string body = joined(chunks);
  return joined({number(0, 4), number(0xA5E0, 2), number(1, 2), number(width, 2), number(1, 2),
                 number(16, 116), number(body.size() + 16, 4), number(0xF1FA, 2), number(chunks.size(), 10),
                 body});
}

/// Its pixels are shadow, body/torso, body/arm, body/cape (hidden) and boxes/hit (in a hidden group).
inline std::string layered_hero() {
  return layered_art({{"shadow"},
                      {"body", 0, true},
                      {"torso", 1},
                      {"arm", 1},
                      {"cape", 1, false, false},
                      {"boxes", 0, true, false},
                      {"hit", 1}});
}

}  // namespace hitlens::app
