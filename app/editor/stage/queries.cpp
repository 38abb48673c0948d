#include "editor/stage/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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
    if (!body->raster->has_frame() || body->raster->is_only_shapes()) continue;
    const Point local = pixel - body->box.origin();
    if (const auto in_frame = body->raster->frame_pixel(local); in_frame && ++found <= most) {
      text += fmt::format("      {} {} alpha {}", printable(evaluation.name(body->id)), point_text(*in_frame),
                          body->raster->alpha_at(local));
    }
  }
  return found > most ? text + fmt::format("      and {} more", found - most) : text;
}

namespace {

/// Adds a line in the form that is compared. Most names are ASCII, for which full folding is needlessly slow.
void append_folded_line(std::string& lines, std::string_view text) {
  if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
    lines += case_folded(text);
  } else {
    for (const char c : text) lines += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  lines += '\n';
}

}  // namespace

std::vector<int> search_sprites(const Evaluation& evaluation, std::string_view query) {
  const std::string folded = case_folded(query);
  const std::vector<std::string_view> words = split(folded, ' ');
  std::vector<int> found;
  std::string lines;
  for (int place = static_cast<int>(evaluation.bodies.size()) - 1; place >= 0; --place) {
    const AssetRef& asset = evaluation.bodies[place].raster->source.appearance.asset;
    const std::string_view path = asset.embedded ? asset.embedded->name : asset.path;
    lines.clear();
    append_folded_line(lines, evaluation.names()[place]);
    append_folded_line(lines, evaluation.layers()[place]);
    append_folded_line(lines, path.substr(path.rfind('/') + 1));
    if (std::ranges::all_of(words,
                            [&](std::string_view word) { return lines.find(word) != std::string::npos; }))
      found.push_back(place);
  }
  return found;
}

void notice_lost_art(const Evaluation& evaluation, std::string& status) {
  const std::string opening = "Showing the last good picture";
  std::set<Diagnostic> causes;
  for (const Body& body : evaluation.bodies) {
    const auto& cause = body.raster->source.load_error;
    if (body.raster->usable() && cause) causes.insert(*cause);
  }
  if (causes.empty()) {
    if (status.starts_with(opening)) status.clear();
    return;
  }
  status = opening + (causes.size() > 1 ? " of " + counted(std::ssize(causes), "file") : "") + ". ";
  status += causes.begin()->text();
}

}  // namespace hitlens::app
