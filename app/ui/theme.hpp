// The look of the interface.
#pragma once

#include <imgui.h>

#include "art/formats/image/image.hpp"

namespace hitlens::app {

namespace theme {
inline constexpr Color accent = rgb(0x4C9DFF);
inline constexpr Color text = rgb(0xE2E6EE);
inline constexpr Color muted = rgb(0x929BAC);
inline constexpr Color warning = rgb(0xF5A623);
inline constexpr Color error = rgb(0xFF7A70);
inline constexpr Color good = rgb(0x3FD0A4);
inline constexpr Color panel = rgb(0x1A1D23);
inline constexpr Color backdrop = rgb(0x0E0F13);
}  // namespace theme

constexpr ImU32 packed(Color c) { return IM_COL32(c.r, c.g, c.b, c.a); }
void apply_theme(float scale);

}  // namespace hitlens::app
