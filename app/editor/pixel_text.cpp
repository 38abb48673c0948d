#include "editor/pixel_text.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "collision/pair_text.hpp"

namespace hitlens::app {

std::string describe_pixel(const Evaluation& evaluation, Point pixel) {
  constexpr int most = 6;  // About what fits on the bar.
  std::string text = fmt::format("{}, {}", pixel.x, pixel.y);
  int found = 0;
  for (auto body = evaluation.bodies.rbegin(); body != evaluation.bodies.rend(); ++body) {
    if (!body->active || !body->box.contains(pixel)) continue;
    if (const std::string piece = body->piece_at(pixel); !piece.empty()) text += "      " + printable(piece);
    if (!body->raster->has_frame()) continue;
    const Point local = pixel - body->box.origin();
    if (const auto in_frame = body->raster->frame_pixel(local); in_frame && ++found <= most) {
      text += fmt::format("      {} {} alpha {}", printable(evaluation.name(body->id)), point_text(*in_frame),
                          body->raster->alpha_at(local));
    }
  }
  return found > most ? text + fmt::format("      and {} more", found - most) : text;
}

}  // namespace hitlens::app
