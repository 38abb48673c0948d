// Play controls, the strip of frames, and the matrix of hits.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/editing/frame_strip.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

/// A hit is filled, boxes only has a bar, and apart is plain.
void draw_verdict_cell(Ui& ui, Area cell, std::optional<Verdict> verdict, bool current) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (cell.size().x > 3) cell.max = {cell.max.x - 1, cell.max.y - 1};
  if (current) list->AddRectFilled(cell.min, cell.max, packed(theme::text));
  const float inset = current && cell.size().x > 6 ? ui.px(2) : 0;
  const Area inner{{cell.min.x + inset, cell.min.y + inset}, {cell.max.x - inset, cell.max.y - inset}};
  list->AddRectFilled(inner.min, inner.max, packed(verdict == Verdict::hit ? palette::hit : rgb(0x2C313C)));
  if (verdict == Verdict::boxes_only)
    list->AddRectFilled({inner.min.x, inner.max.y - std::min(ui.px(3), inner.size().y / 3)}, inner.max,
                        packed(palette::boxes_only));
}

/// "frame 3 (jab 3)"
std::string shown_frame_text(Ui& ui, const SpriteRaster& shown) {
  const std::string index = std::to_string(shown.frame);
  const std::string name = shown.has_frame() ? frame_caption(ui, *shown.source.asset, shown.frame) : index;
  return "frame " + index + (name == index ? "" : " (" + name + ")");
}

void draw_strip(const EditingWorkspace& workspace, Ui& ui, const std::vector<TimelineStep>& steps,
                const HitMatrix* matrix, float width) {
  const Area area = take_area("strip", {width, ui.px(26)});
  ui.mark("strip");
  const float cell = area.size().x / static_cast<float>(steps.size());
  if (ImGui::IsItemActive()) {
    const float at =
        std::clamp((ImGui::GetMousePos().x - area.min.x) / cell, 0.0F, static_cast<float>(steps.size() - 1));
    ui.post([time = steps[static_cast<std::size_t>(at)].start_ms](EditingWorkspace& w) {
      w.timeline.go_to(static_cast<double>(time));
    });
  }
  const SpriteIds sprites = workspace.timeline.sprites();
  const auto shown = [&](const TimelineStep& one) {
    return workspace.session.body(sprites[0]).raster->frame == one.frames[0] &&
           workspace.session.body(sprites.back()).raster->frame == one.frames[sprites.size() - 1];
  };
  std::size_t current = workspace.timeline.current_step(steps);
  if (!shown(steps[current]))
    current = static_cast<std::size_t>(std::ranges::find_if(steps, shown) - steps.begin());
  int hits = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float x = area.min.x + cell * static_cast<float>(i);
    std::optional<Verdict> verdict;
    if (matrix != nullptr && matrix->contains({steps[i].frames[0], steps[i].frames[1]}))
      verdict = matrix->at({steps[i].frames[0], steps[i].frames[1]}).verdict;
    hits += verdict == Verdict::hit ? 1 : 0;
    if (cell >= 1 || verdict == Verdict::hit)
      draw_verdict_cell(ui, {{std::round(x), area.min.y}, {std::round(x + std::max(cell, 1.0F)), area.max.y}},
                        verdict, i == current);
  }
  if (matrix != nullptr)
    text(fmt::format("The pair hits in {} of {}.", hits, counted(std::ssize(steps), "step")));
  std::string frames;
  for (const SpriteId sprite : sprites)
    frames +=
        fmt::format("{}{}: {}", frames.empty() ? "" : ",  ", printable(workspace.session.sprite(sprite).name),
                    shown_frame_text(ui, *workspace.session.body(sprite).raster));
  text(shortened(frames, width), theme::muted);
}

/// A row for each frame of a, and a column for each frame of b.
void draw_matrix(const EditingWorkspace& workspace, Ui& ui, const HitMatrix& matrix,
                 const AnimationRasters& a, const AnimationRasters& b) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const auto rows = static_cast<float>(a.rasters.size());
  const auto columns = static_cast<float>(b.rasters.size());
  const float cell = std::floor(std::clamp(std::min(room.x / columns, room.y / rows), ui.px(8), ui.px(24)));
  const Area area = take_area("matrix", {cell * columns, cell * rows});
  ui.mark("matrix");
  const std::pair shown{workspace.pair()->a.raster->frame, workspace.pair()->b.raster->frame};
  std::optional<std::pair<int, int>> clicked;
  std::size_t index = 0;
  for (const auto& [frames, pair] : matrix) {
    const auto [row, column] = std::div(static_cast<int>(index++), static_cast<int>(b.rasters.size()));
    const ImVec2 corner{area.min.x + cell * static_cast<float>(column),
                        area.min.y + cell * static_cast<float>(row)};
    const Area place{corner, {corner.x + cell, corner.y + cell}};
    if (!ImGui::IsRectVisible(place.min, place.max)) continue;
    draw_verdict_cell(ui, place, pair.verdict, frames == shown);
    if (!ImGui::IsItemHovered() || !place.contains(ImGui::GetMousePos())) continue;
    tip(fmt::format("A frame {}, B frame {}: {}, {}", frames.first, frames.second,
                    pair_verdict_label(pair.verdict, workspace.pair()->a, workspace.pair()->b),
                    counted(pair.overlap_pixels, "pixel")));
    if (ImGui::IsItemClicked()) clicked = frames;
  }
  if (!clicked) return;
  ui.post([frames = *clicked, sprites = *workspace.selection.pair()](EditingWorkspace& w) {
    w.timeline.show_frame(sprites.a, frames.first);
    w.timeline.show_frame(sprites.b, frames.second);
  });
}

}  // namespace

void draw_timeline(const EditingWorkspace& workspace, Ui& ui) {
  const std::vector<TimelineStep> steps = workspace.timeline.steps();
  if (steps.size() < 2) {
    action_button(workspace, ui, "play", workspace.timeline.playing() ? "Pause" : "Play");
    ImGui::SameLine();
    action_button(workspace, ui, "stop", "Reset");
    return hint(
        "Play carries sprites along their move. To step through frames, select an animated sprite, or drag "
        "an animation from Assets to the canvas.");
  }
  // The strip and the matrix are for the scene's positions, so they keep still while Play carries sprites.
  std::optional<ExplainedPair> pair = workspace.pair();
  if (pair) {
    pair->a = workspace.session.uncarried(pair->a);
    pair->b = workspace.session.uncarried(pair->b);
  }
  const auto matrix = pair ? live_hit_matrix(workspace.analyses, *pair) : Answer<HitMatrix>();
  const auto a = matrix ? live_frames(workspace.analyses, workspace.pair()->a, 0).value : nullptr;
  const auto b = matrix ? live_frames(workspace.analyses, workspace.pair()->b, 1).value : nullptr;
  const bool both_animated = matrix && a->rasters.size() > 1 && b->rasters.size() > 1;

  ImGui::BeginChild("controls", {both_animated ? ImGui::GetContentRegionAvail().x * 0.64F : 0, 0});
  for (const auto& [id, label] : {std::pair{"play", workspace.timeline.playing() ? "Pause" : "Play"},
                                  {"step_back", "<"},
                                  {"step", ">"},
                                  {"stop", "Reset"},
                                  {"keep_frames", "Keep"},
                                  {"onion_skin", "Onion skin"}}) {
    if (std::string_view(id) != "play") same_line_if_fits(label);
    action_button(workspace, ui, id, label);
  }

  draw_strip(workspace, ui, steps, matrix.value.get(), ImGui::GetContentRegionAvail().x);
  if (matrix.gave_up()) draw_why_absent(workspace, ui, matrix);
  ImGui::EndChild();
  if (!both_animated) return;
  ImGui::SameLine();
  ImGui::BeginChild("every combination", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
  text("Frames of A down, B across", theme::muted);
  draw_matrix(workspace, ui, *matrix, *a, *b);
  ImGui::EndChild();
}

}  // namespace hitlens::app
