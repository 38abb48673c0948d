#include "ui/canvas/painter.hpp"

#include <optional>
#include <tuple>

#include "base/rects.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {

Painter::Painter(Ui& ui, Area area, const Camera& camera)
    : ui_(ui),
      list_(ImGui::GetWindowDrawList()),
      area_(area),
      origin_(camera.origin() + Vec2{area.min.x, area.min.y}),
      zoom_(camera.zoom),
      visible_(camera.visible()),
      step_(static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp(1.5 / zoom_, 1.0, 16384.0))))) {
  list_->PushClipRect(area.min, area.max, true);
}

Painter::~Painter() {
  for (const Label& waiting : labels_) draw_label(waiting);
  list_->PopClipRect();
}

void Painter::texture(ImTextureID id, Rect world, Color tint) {
  bridge::add_crisp_image(*list_, id, to_screen(vec_of(world.origin())),
                          to_screen(vec_of(world.origin() + Point{world.w, world.h})), packed(tint));
}

void Painter::stand_in(std::uint64_t key, Rect world, Rect tile, Color tint) {
  const Area clip = on_screen(tile.moved(world.origin()));
  list_->PushClipRect(clip.min, clip.max, true);
  for (const int step : {2 * step_, step_ / 2}) {
    const int span = step > 0 ? level_tile_side(step) * step : 0;
    for (int top = span > 0 ? tile.y / span * span : world.h; top < tile.y + tile.h; top += span) {
      for (int left = tile.x / span * span; left < tile.x + tile.w; left += span) {
        if (const auto made = ui_.textures.find(key_of(key, step, left, top)))
          texture(*made,
                  intersection({left, top, span, span}, {0, 0, world.w, world.h}).moved(world.origin()),
                  tint);
      }
    }
  }
  list_->PopClipRect();
}

void Painter::art(const Body& body, int opacity) {
  const SpriteRaster& raster = *body.raster;
  const Color tint = multiplied_by(body.tint, palette::white.with_alpha(opacity));
  if (raster.is_only_shapes()) return;
  if (raster.is_backdrop() && raster.has_frame()) return backdrop(body, tint);
  if (const LevelMask* solid = body.level()) {
    const Level& level = solid->level();
    const Rect extent = level.art_extent();
    const auto make = [&](const Samples& tile) {
      return draw_level(level, {tile.area.moved(extent.origin()), tile.step});
    };
    tiles(ui_.textures.key_for(raster.source.level_file), extent.moved(body.at), level_tile_side(), make,
          tint, Making::in_time);
    return;
  }
  pixels(
      key_of(raster.id), body.box, [&](Point p, int) { return raster.color_at(p); }, tint);
}

void Painter::image(const std::shared_ptr<const Image>& image) {
  pixels(ui_.textures.key_for(image), image->rect(), [&](Point p, int) { return image->at(p.x, p.y); });
}

void Painter::mask(std::uint64_t key, const Mask& mask, Point origin, Color color) {
  pixels(
      key_of(key, 'm'), {origin.x, origin.y, mask.width(), mask.height()},
      [&](Point p, int step) {
        return (step == 1 ? mask.get(p) : overlaps(mask, {p.x, p.y, step, step})) ? palette::white : Color{};
      },
      color);
}

void Painter::mask(const Body& body, Color color) {
  if (!body.is_level()) return mask(body.raster->id, body.mask(), body.box.origin(), color);
  const auto make = [&](const Samples& tile) {
    Image image(tile.size().x, tile.size().y);
    std::ranges::transform(body.level()->sampled({tile.area.moved(body.raster->box.origin()), tile.step}),
                           image.pixels.begin(),
                           [](std::uint8_t solid) { return solid != 0 ? palette::white : Color{}; });
    return image;
  };
  tiles(key_of(body.raster->id, 'm'), body.box, level_tile_side(), make, color, Making::in_time);
}

void Painter::overlap(const Body& a, const Body& b) {
  if (a.is_level() && b.is_level()) return;
  const Point offset = b.box.origin() - a.box.origin();
  std::optional<PlacedMask> shared;
  pixels(key_of(a.raster->id, b.raster->id, offset.x, offset.y), intersection(a.box, b.box),
         [&](Point p, int step) {
           if (!shared) shared = overlap_mask(a, b);
           return (step == 1 ? shared->mask.get(p) : overlaps(shared->mask, {p.x, p.y, step, step}))
                      ? palette::overlap({p.x / step, p.y / step})
                      : Color{};
         });
}

void Painter::checkerboard() {
  list_->AddRectFilled(area_.min, area_.max, packed(palette::checker_dark));
  const double cell = ui_.px(16);
  const auto start = [&](double origin, float edge) {
    return std::floor((edge - origin) / (2 * cell)) * 2 * cell + origin;
  };
  const Vec2 first{start(origin_.x, area_.min.x), start(origin_.y, area_.min.y)};
  const ImU32 light = packed(palette::checker_light);
  const auto side = static_cast<float>(cell);
  for (int row = 0; first.y + row * cell < area_.max.y; ++row) {
    const double left = first.x + row % 2 * cell;
    const int count = std::max(0, static_cast<int>(std::ceil((area_.max.x - left) / (2 * cell))));
    list_->PrimReserve(6 * count, 4 * count);  // A square's indices and corners.
    for (int i = 0; i < count; ++i) {
      const ImVec2 corner{static_cast<float>(left + 2 * i * cell), static_cast<float>(first.y + row * cell)};
      list_->PrimRect(corner, {corner.x + side, corner.y + side}, light);
    }
  }
}

void Painter::pixel_grid() {
  if (zoom_ < 8) return;
  const ImU32 color = IM_COL32(128, 136, 152, zoom_ < 16 ? 30 : 55);
  for (int i = 0; i <= std::max(visible_.w, visible_.h); ++i) {
    const ImVec2 at = to_screen(vec_of(visible_.origin() + Point{i, i}));
    list_->AddRectFilled({at.x, area_.min.y}, {at.x + 1, area_.max.y}, color);
    list_->AddRectFilled({area_.min.x, at.y}, {area_.max.x, at.y + 1}, color);
  }
}

Area Painter::on_screen(Rect world) const {
  const auto near = [&](Point corner) {
    const ImVec2 p = to_screen(vec_of(corner));
    return ImVec2{std::clamp(std::round(p.x), area_.min.x - 20, area_.max.x + 20),
                  std::clamp(std::round(p.y), area_.min.y - 20, area_.max.y + 20)};
  };
  return {near(world.origin()), near(world.origin() + Point{world.w, world.h})};
}

void Painter::fill(Rect world, Color color) {
  const Area r = on_screen(world);
  list_->AddRectFilled(r.min, r.max, packed(color));
}

void Painter::dot(Vec2 world, Color color) {
  const ImVec2 at = to_screen(world);
  const ImVec2 corner{std::round(at.x) - ui_.px(1), std::round(at.y) - ui_.px(1)};
  list_->AddRectFilled(corner, {corner.x + ui_.px(3), corner.y + ui_.px(3)}, packed(color));
}

void Painter::outline(Rect world, Color color, Line style, float width) {
  if (!sees(world)) return;
  const float t = ui_.px(width);
  const Area inner = on_screen(world);
  const Area r{{inner.min.x - t, inner.min.y - t}, {inner.max.x + t, inner.max.y + t}};
  const float dash = style == Line::solid ? 1e6F : ui_.px(style == Line::dashed ? 6 : 2);
  const float period = dash + ui_.px(style == Line::dashed ? 4 : 2);
  const ImU32 ink = packed(color);
  for (int i = 0; static_cast<float>(i) * period < r.size().x; ++i) {
    const float x = r.min.x + static_cast<float>(i) * period;
    list_->AddRectFilled({x, r.min.y}, {std::min(x + dash, r.max.x), inner.min.y}, ink);
    list_->AddRectFilled({x, inner.max.y}, {std::min(x + dash, r.max.x), r.max.y}, ink);
  }
  for (int i = 0; static_cast<float>(i) * period < inner.size().y; ++i) {
    const float y = inner.min.y + static_cast<float>(i) * period;
    list_->AddRectFilled({r.min.x, y}, {inner.min.x, std::min(y + dash, inner.max.y)}, ink);
    list_->AddRectFilled({inner.max.x, y}, {r.max.x, std::min(y + dash, inner.max.y)}, ink);
  }
}

void Painter::brackets(Rect world, Color color) {
  if (!sees(world)) return;
  const Area r = on_screen(world);
  const float arm = ui_.px(8);
  if (std::min(r.size().x, r.size().y) < 3 * arm) return outline(world, color);
  const float t = ui_.px(2);
  for (const auto& [x, inward_x] : {std::pair{r.min.x - t, 1.0F}, {r.max.x + t, -1.0F}}) {
    for (const auto& [y, inward_y] : {std::pair{r.min.y - t, 1.0F}, {r.max.y + t, -1.0F}}) {
      list_->AddRectFilled({x, y}, {x + inward_x * arm, y + inward_y * t}, packed(color));
      list_->AddRectFilled({x, y}, {x + inward_x * t, y + inward_y * arm}, packed(color));
    }
  }
}

void Painter::line(Vec2 from, Vec2 to, Color color, Line style, float width) {
  // Only the part in view is drawn: far ends would lose precision and cost dashes.
  const Rect view = inflated(visible_, 1);
  const Vec2 along = to - from;
  double first = 0;
  double last = 1;
  for (const auto& [start, delta, low, size] :
       {std::tuple{from.x, along.x, view.x, view.w}, {from.y, along.y, view.y, view.h}}) {
    if (delta == 0 && (start < low || start > low + size)) return;
    if (delta == 0) continue;
    const auto [enters, leaves] = std::minmax({(low - start) / delta, (low + size - start) / delta});
    first = std::max(first, enters);
    last = std::min(last, leaves);
  }
  const double dash =
      style == Line::solid ? 1 : ui_.px(style == Line::dashed ? 7 : 3) / std::max(length(along) * zoom_, 1.0);
  for (int i = 0; first + i * 1.7 * dash < last; ++i) {
    const ImVec2 p = to_screen(from + along * (first + i * 1.7 * dash));
    const ImVec2 q = to_screen(from + along * std::min(first + (i * 1.7 + 1) * dash, last));
    list_->AddLine(p, q, packed(theme::backdrop.with_alpha(color.a * 2 / 3)), (width + 2) * ui_.scale);
    list_->AddLine(p, q, packed(color), width * ui_.scale);
  }
}

void Painter::thin_ring(const Ring& ring, Color color) {
  const auto stroke = [&](Color ink, float width) {
    for (const Vec2 point : ring) list_->PathLineTo(to_screen(point));
    list_->PathStroke(packed(ink), ImDrawFlags_Closed, width * ui_.scale);
  };
  stroke(rgb(0).with_alpha(color.a / 3), 3);  // A dark edge shows it on a bright sky.
  stroke(color, 1);
}

void Painter::arrow(Vec2 from, Vec2 to, Color color) {
  if (from == to) return;
  const Vec2 back = (from - to) * (ui_.px(9) / zoom_ / length(from - to));
  const Vec2 side{back.y / 2, -back.x / 2};
  line(from, to, color, Line::solid, 2);
  list_->AddTriangleFilled(to_screen(to - back * 0.3), to_screen(to + back + side),
                           to_screen(to + back - side), packed(color));
}

void Painter::marker(Vec2 at, Color color, int corners, float radius) {
  const ImVec2 c = to_screen(at);
  const float reach = (radius + 1) * ui_.scale;
  taken_.push_back({{c.x - reach, c.y - reach}, {c.x + reach, c.y + reach}});
  for (const auto& [size, ink] :
       {std::pair{(radius + 1.8F) * ui_.scale, theme::backdrop}, {radius * ui_.scale, color}}) {
    if (corners == 4)
      list_->AddRectFilled({c.x - size * 0.85F, c.y - size * 0.85F}, {c.x + size * 0.85F, c.y + size * 0.85F},
                           packed(ink));
    else if (corners == 3)
      list_->AddNgonFilled(c, size * 1.4F, packed(ink), 3);
    else
      list_->AddCircleFilled(c, size, packed(ink));
  }
}

void Painter::label(Vec2 world, ImVec2 anchor, const std::string& content, Color color) {
  labels_.push_back({to_screen(world), anchor, content, color});
}

void Painter::draw_label(const Label& label) {
  const ImVec2 at = label.at;
  const ImVec2 anchor = label.anchor;
  const float gap = ui_.px(5);
  const std::string words = shortened(label.content, area_.size().x - 2 * gap - 4);
  const ImVec2 letters = ImGui::CalcTextSize(words.c_str());
  const ImVec2 size{letters.x + 2 * gap, letters.y + ui_.px(4)};
  ImVec2 corner{std::round(at.x - anchor.x * (size.x + 2 * gap) + gap),
                std::round(at.y - anchor.y * (size.y + 2 * gap) + gap)};
  if (corner.x > area_.max.x || corner.y > area_.max.y || corner.x + size.x < area_.min.x ||
      corner.y + size.y < area_.min.y)
    return;
  corner.x = std::max(area_.min.x + 2, std::min(corner.x, area_.max.x - size.x - 2));
  corner.y = std::max(area_.min.y + 2, std::min(corner.y, area_.max.y - size.y - 2));
  const auto in_the_way = [&](const Area& other) {
    return corner.x < other.max.x && other.min.x < corner.x + size.x && corner.y < other.max.y &&
           other.min.y < corner.y + size.y;
  };
  // Up to three rows away from its point, then as far the other way; a label without room is left out.
  const float home = corner.y;
  const float away = (size.y + 2) * (anchor.y > 0.5F ? -1.0F : 1.0F);
  const auto has_room = [&](float rows) {
    corner.y = home + rows * away;
    return corner.y >= area_.min.y && corner.y + size.y <= area_.max.y &&
           std::ranges::none_of(taken_, in_the_way);
  };
  constexpr float rows_tried[] = {0, 1, 2, 3, -1, -2, -3};
  if (std::ranges::none_of(rows_tried, has_room)) return;
  taken_.push_back({corner, {corner.x + size.x, corner.y + size.y}});
  list_->AddRectFilled(corner, taken_.back().max, packed(theme::backdrop.with_alpha(225)), ui_.px(4));
  list_->AddText({corner.x + gap, corner.y + ui_.px(2)}, packed(label.color), words.c_str());
  if (marks_places_) ui_.places["label: " + label.content] = taken_.back();
}

Area take_area(const char* id, ImVec2 size) {
  ImGui::InvisibleButton(id, {std::max(size.x, 1.0F), std::max(size.y, 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

void navigate(Ui& ui, Camera& camera, Area area) {
  struct Wheel {
    float left_over = 0;  ///< What a touchpad has scrolled short of one step.
  };
  const ImGuiIO& io = ImGui::GetIO();
  camera.size = {area.size().x, area.size().y};
  if (!ImGui::IsMousePosValid() || (!ImGui::IsItemHovered() && !ImGui::IsItemActive())) return;
  float& wheel = ui.state<Wheel>().left_over;
  const float steps = std::trunc(wheel += io.MouseWheel);
  wheel -= steps;
  if (steps != 0)
    camera.zoom_about({io.MousePos.x - area.min.x, io.MousePos.y - area.min.y}, static_cast<int>(steps));
  if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Middle, 0) ||
                                ImGui::IsMouseDragging(ImGuiMouseButton_Right, 0)))
    camera.pan({io.MouseDelta.x, io.MouseDelta.y});
}

Camera camera_showing(Rect world, Area area, double margin) {
  Camera camera;
  camera.size = {area.size().x, area.size().y};
  camera.fit(world, margin);
  return camera;
}

}  // namespace hitlens::app
