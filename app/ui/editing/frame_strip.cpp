#include "ui/editing/frame_strip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

/// The measures that all of a strip's cells share, in screen units.
struct StripCells {
  float width = 0;
  float picture = 0;  ///< The height of the thumbnail.
  float lane = 0;     ///< Of one group's bar.
  std::size_t lanes = 0;
};

/// At most 128 pixels a side, so that a strip of large frames makes small textures.
Image strip_picture(const Image& art, bool flip_x, bool flip_y) {
  const int step = (std::max({art.w, art.h, 1}) + 127) / 128;
  Image small((art.w + step - 1) / step, (art.h + step - 1) / step);
  for (int y = 0; y < small.h; ++y) {
    for (int x = 0; x < small.w; ++x)
      small.at(flip_x ? small.w - 1 - x : x, flip_y ? small.h - 1 - y : y) = art.at(x * step, y * step);
  }
  return small;
}

void draw_strip_thumbnail(Ui& ui, const AnimationData& data, int frame, const Transform& transform,
                          Area area) {
  const std::shared_ptr<const Image>& art = data.asset->frames[frame].image;
  if (art->rect().empty()) return;
  const Vec2 size = vec_of({art->w, art->h});
  const double zoom = std::min(area.size().x / size.x, area.size().y / size.y);
  const auto on_screen = [&](Vec2 from_middle) {
    return ImVec2{area.middle().x + static_cast<float>(from_middle.x * zoom),
                  area.middle().y + static_cast<float>(from_middle.y * zoom)};
  };
  ImDrawList* list = ImGui::GetWindowDrawList();
  ImTextureID texture =
      ui.textures.get(key_of(ui.textures.key_for(art), 's', transform.flip_x, transform.flip_y),
                      [&] { return strip_picture(*art, transform.flip_x, transform.flip_y); });
  bridge::add_crisp_image(*list, texture, on_screen(size * -0.5), on_screen(size * 0.5), IM_COL32_WHITE);

  list->PushClipRect(area.min, area.max, true);
  const auto trace = [&](const Ring& ring, Color color) {
    for (const Vec2 point : ring) {
      const Vec2 p = point - size * 0.5;
      list->PathLineTo(on_screen({transform.flip_x ? -p.x : p.x, transform.flip_y ? -p.y : p.y}));
    }
    list->PathStroke(packed(color), ImDrawFlags_Closed, ui.px(1));
  };
  for (const FrameHitbox& hitbox : data.hitboxes[frame]) {
    const Color color = data.colors.of(hitbox.group);
    for (const Shape& shape : hitbox.shapes) {
      trace(shape.outline(), color);
      for (const Ring& hole : shape.holes) trace(hole, color);
    }
  }
  list->PopClipRect();
}

const char* phase_name_at(const GroupPhases& phases, std::size_t step) {
  if (std::cmp_less(step, phases.startup.frames)) return "startup";
  return std::cmp_less(step, phases.startup.frames + phases.active.frames) ? "active" : "recovery";
}

std::string strip_tip(Ui& ui, const AnimationData& data, std::size_t step, const Reach* reach) {
  const std::int64_t start = step > 0 ? data.playlist.ends_ms[step - 1] : 0;
  std::string lines = fmt::format("{}\nStep {} of {}, from {} to {} ms",
                                  frame_caption(ui, *data.asset, data.playlist.frames[step]), step + 1,
                                  data.playlist.frames.size(), start, data.playlist.ends_ms[step]);
  for (const GroupPhases& phases : data.phases)
    lines += fmt::format("\n{}: {}", printable(phases.group), phase_name_at(phases, step));
  if (reach == nullptr || !reach->steps[step].active) return lines;
  const StepReach& here = reach->steps[step];
  lines += "\nMeasured by " + printable(reach->striker_collider + " against " + reach->target_collider) + ".";
  if (!here.reach) return lines + "\nAt this height it connects at no distance.";
  const int spare = *here.reach - reach->distance;
  lines += fmt::format("\nIt connects up to {} px, from pivot to pivot along x. ", *here.reach);
  if (here.connects_ms) return lines + fmt::format("It has {} px to spare.", spare);
  return lines + (spare < 0 ? fmt::format("It falls {} px short.", -spare)
                            : std::string("It misses here, where the target is too near or in a gap."));
}

/// Pixels and hurt boxes have a reach on every frame. In an animation with hit boxes, that is not the
/// attack's.
bool looks_like_attack(const AnimationData& data, const Reach& reach) {
  return reach.striker_collider == "hit" || std::ranges::count(data.phases, "hit", &GroupPhases::group) == 0;
}

void draw_strip_cell(Ui& ui, const AnimationData& data, std::size_t step, const SpriteRaster& shown,
                     const StripCells& cells, Area area, const Reach* reach) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const int frame = data.playlist.frames[step];
  const Area picture{area.min, {area.max.x, area.min.y + cells.picture}};
  list->AddRectFilled(picture.min, picture.max, packed(theme::backdrop));
  draw_strip_thumbnail(ui, data, frame, shown.transform, picture);
  float y = picture.max.y;
  for (std::size_t lane = 0; lane < cells.lanes; ++lane) {
    const std::string& group = data.phases[lane].group;
    const bool out = std::ranges::count(data.hitboxes[frame], group, &FrameHitbox::group) > 0;
    list->AddRectFilled({area.min.x, y + ui.px(1)}, {area.max.x, y + cells.lane},
                        packed(data.colors.of(group).with_alpha(out ? 255 : 35)));
    y += cells.lane;
  }
  const auto caption = [&](const std::string& content, Color color) {
    const std::string fitted = shortened(content, area.size().x);
    list->AddText({std::round(area.middle().x - ImGui::CalcTextSize(fitted.c_str()).x / 2), y}, packed(color),
                  fitted.c_str());
    y += ImGui::GetTextLineHeight();
  };
  // Long names of one animation differ at their ends.
  std::string name = frame_caption(ui, *data.asset, frame);
  if (ImGui::CalcTextSize(name.c_str()).x > area.size().x) {
    constexpr std::size_t most_bytes = 64;  // More than any cell holds.
    std::size_t from = 0;
    while (from < name.size() && (name.size() - from > most_bytes ||
                                  ImGui::CalcTextSize(("..." + name.substr(from)).c_str()).x > area.size().x))
      next_character(name, from);
    name = "..." + name.substr(from);
  }
  caption(name, theme::text);
  if (reach == nullptr || !reach->steps[step].active) return;
  const StepReach& here = reach->steps[step];
  const bool filled = here.connects_ms && looks_like_attack(data, *reach);
  if (filled) {
    list->AddRectFilled({area.min.x, y}, {area.max.x, y + ImGui::GetTextLineHeight()}, packed(palette::hit));
  }
  // A long group's name gives way to the figure.
  const std::string figure = here.reach ? fmt::format(" {}", *here.reach) : " -";
  const float room = area.size().x - ImGui::CalcTextSize(figure.c_str()).x;
  caption(shortened(printable(reach->striker_collider), room) + figure,
          filled ? theme::backdrop : theme::muted);
}

/// The step that shows a frame: the clock's if it does, since a frame may come twice.
std::optional<std::size_t> step_showing(const Playlist& playlist, int frame, double time_ms) {
  const std::size_t timed = playlist.step_at(static_cast<std::int64_t>(time_ms));
  if (playlist.frames[timed] == frame) return timed;
  const auto found = std::ranges::find(playlist.frames, frame);
  if (found == playlist.frames.end()) return std::nullopt;
  return static_cast<std::size_t>(found - playlist.frames.begin());
}

StripCells strip_cells(const Ui& ui, const AnimationData& data, ImVec2 room) {
  constexpr std::size_t most_lanes = 6;  // More would leave no room for the picture.
  StripCells cells{.lane = ui.px(4), .lanes = std::min(data.phases.size(), most_lanes)};
  const float under = 2 * ImGui::GetTextLineHeight() + cells.lane * static_cast<float>(cells.lanes);
  const auto steps = static_cast<float>(data.playlist.frames.size());
  // Cells narrow until all are in view, but not so far that a reach no longer fits.
  const float least = ui.px(62);
  cells.width = std::floor(std::clamp(room.x / steps, least, std::max(least, (room.y - under) * 1.4F)));
  const float scrollbar = cells.width * steps > room.x ? ImGui::GetStyle().ScrollbarSize : 0;
  cells.picture = std::clamp(room.y - under - scrollbar, ui.px(16), cells.width * 1.4F);
  return cells;
}

}  // namespace

std::string frame_caption(Ui& ui, const Asset& asset, int frame) {
  const std::string& name = asset.frames[frame].name;
  ui.fonts.need(name);
  return name.empty() ? std::to_string(frame) : printable(name);
}

std::optional<std::size_t> draw_frame_strip(Ui& ui, const AnimationData& data, const SpriteRaster& shown,
                                            double time_ms, const Reach* reach) {
  struct Followed {
    std::optional<std::size_t> step;
    const AnimationData* data = nullptr;  ///< Only compared.
  };
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const StripCells cells = strip_cells(ui, data, room);
  const std::size_t steps = data.playlist.frames.size();
  const auto left_of = [&](std::size_t step) { return cells.width * static_cast<float>(step); };
  const auto step_at = [&](float x) {
    return std::min(static_cast<std::size_t>(std::max(x, 0.0F) / cells.width), steps - 1);
  };
  const float height =
      cells.picture + cells.lane * static_cast<float>(cells.lanes) + 2 * ImGui::GetTextLineHeight();

  ImGui::BeginChild("frame strip", {0, 0}, false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const float scroll = ImGui::GetScrollX();
  const Area all = take_area("frames", {left_of(steps), height});
  const std::size_t pointed = step_at(ImGui::IsMousePosValid() ? ImGui::GetMousePos().x - all.min.x : 0);
  const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(0);
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) {
    tip(strip_tip(ui, data, pointed, reach));
    const float wheel = ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH;
    if (wheel != 0) ImGui::SetScrollX(scroll - wheel * 2 * cells.width);
  }
  const auto current = step_showing(data.playlist, shown.frame, time_ms);
  Followed& followed = ui.state<Followed>();
  if (current && !held && (followed.step != current || followed.data != &data) &&
      (left_of(*current) < scroll || left_of(*current + 1) > scroll + room.x))
    ImGui::SetScrollX(left_of(*current) - (room.x - cells.width) / 2);
  followed = {current, &data};

  for (std::size_t step = step_at(scroll); step <= step_at(scroll + room.x); ++step) {
    const float x = all.min.x + left_of(step);
    const Area area{{x, all.min.y}, {x + cells.width - ui.px(2), all.max.y}};
    ui.places[fmt::format("strip step {}", step)] = area;
    draw_strip_cell(ui, data, step, shown, cells, area, reach);
    if (step == current || (hovered && step == pointed)) {
      ImGui::GetWindowDrawList()->AddRect(area.min, area.max,
                                          packed(step == current ? theme::text : theme::muted));
    }
  }
  ImGui::EndChild();
  return held ? std::optional(pointed) : std::nullopt;
}

}  // namespace hitlens::app
