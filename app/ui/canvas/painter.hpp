// Draws things given in world coordinates into an area of the screen.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "art/report/palette.hpp"
#include "backend/imgui_bridge.hpp"
#include "ui/theme.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

/// Draws for one camera, and clips to its area for as long as it lives.
class Painter {
 public:
  /// How a thing is drawn, and so how the legend shows it.
  enum class Swatch : std::uint8_t { line, dashed, dotted, dot, fill, light, hatch, chequer };
  /// Whether the `step` x `step` block at a place, counted from an area's corner, belongs to the area.
  using Inside = std::function<bool(Point, int step)>;
  /// The same for a whole area at once, in a map's coordinates: one byte for each sample.
  using Sampler = std::function<std::vector<std::uint8_t>(const Samples&)>;

  Painter(Ui& ui, Area area, const Camera& camera);
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter();

  [[nodiscard]] ImVec2 to_screen(Vec2 world) const {
    return {static_cast<float>(origin_.x + world.x * zoom_), static_cast<float>(origin_.y + world.y * zoom_)};
  }
  [[nodiscard]] Vec2 to_world(ImVec2 screen) const {
    return {(screen.x - origin_.x) / zoom_, (screen.y - origin_.y) / zoom_};
  }
  [[nodiscard]] bool sees(Rect world) const { return intersects(world, visible_); }
  [[nodiscard]] Rect visible() const { return visible_; }
  [[nodiscard]] Area area() const { return area_; }
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] float px(float units) const { return ui_.px(units); }

  /// Draws a grid of pixels as textures. `shade(local, step)` gives the colour of the `step` x `step` block
  /// at `local`, counted from the corner of `world`; `key` must change whenever the colours do.
  /// Only the tiles in view are made, and coarser ones when zoomed out, so any size of picture works.
  template <class Shade>
  void pixels(std::uint64_t key, Rect world, Shade shade, Color tint = palette::white) {
    const auto make = [&](const Samples& tile) {
      Image image(tile.size().x, tile.size().y);
      for (int y = 0; y < image.h; ++y) {
        for (int x = 0; x < image.w; ++x)
          image.at(x, y) = shade(tile.area.origin() + Point{x * step_, y * step_}, step_);
      }
      return image;
    };
    tiles(key, world, sprite_tile_side, make, tint);
  }
  void art(const Body& body, int opacity = 255);
  /// An image with its corner at the origin.
  void image(const std::shared_ptr<const Image>& image);
  /// A mask in one colour. When zoomed out, a block shows if any of its pixels is solid.
  void mask(std::uint64_t key, const Mask& mask, Point origin, Color color);
  void mask(const Body& body, Color color);
  void overlap(const Body& a, const Body& b);
  /// An area's outline, and within it what `swatch` says: light, hatch, chequer, rungs for dashed, or nothing
  /// for line. `key` must change whenever the area does. Gives whether it is in view.
  bool region(std::uint64_t key, Rect world, const Inside& inside, Color color, Swatch swatch);
  bool region(std::uint64_t key, const Mask& mask, Point origin, Color color, Swatch swatch);
  bool region(const Body& body, Color color, Swatch swatch);
  /// `area` is in the coordinates of a map whose (0, 0) lies at `origin`.
  bool region(std::uint64_t key, Rect area, Point origin, const Sampler& sample, Color color, Swatch swatch);

  void checkerboard();
  void pixel_grid();
  void fill(Rect world, Color color);
  void dot(Vec2 world, Color color);
  /// A frame just outside the rectangle. Widths are in interface units.
  void outline(Rect world, Color color, Line style = Line::solid, float width = 1);
  /// Only the corners of such a frame.
  void brackets(Rect world, Color color);
  /// Lines have a dark edge, so that they show on any art.
  void line(Vec2 from, Vec2 to, Color color, Line style = Line::solid, float width = 1.5F);
  /// A closed line whose edge is faint and fades with it, since many may lie close together.
  void thin_ring(const Ring& ring, Color color);
  void arrow(Vec2 from, Vec2 to, Color color);
  /// A mark of fixed size on the screen, with 3 or 4 corners, or round for 0.
  void marker(Vec2 at, Color color, int corners = 0, float radius = 4.5F);
  /// Text on a dark plate; `anchor` says which point of the plate, from (0, 0) to (1, 1), lies at `world`.
  /// Labels are drawn last, over everything else, and move aside for markers and earlier labels.
  void label(Vec2 world, ImVec2 anchor, const std::string& content, Color color);

  /// Whatever draws says here what it means. Repeats are merged.
  void legend(const std::string& meaning, Color color, Swatch swatch = Swatch::line);
  /// A sentence about the whole view, which stands above the legend.
  void note(const std::string& sentence);
  /// Call once all is drawn. The notes show even without the meanings.
  void draw_legend(bool with_meanings);

 private:
  struct Meaning {
    std::string text;
    Color color;
    Swatch swatch;
  };
  struct Label {
    ImVec2 at;
    ImVec2 anchor;
    std::string content;
    Color color;
  };
  static constexpr int sprite_tile_side = 256;  ///< In texels.
  /// Smaller, and the more so the more cells a texel stands for, so that a pan has little to make in any one
  /// frame.
  static int level_tile_side(int step) { return std::clamp(1024 / step, 32, 128); }
  [[nodiscard]] int level_tile_side() const { return level_tile_side(step_); }
  /// A level's tiles are slow to make, so those for which a frame has no time left wait for the next.
  enum class Making : std::uint8_t { at_once, in_time };

  /// Draws the tiles of `world` that are in view, and makes those that are new. Their areas count from its
  /// corner.
  template <class Make>
  bool tiles(std::uint64_t key, Rect world, int blocks, const Make& make, Color tint,
             Making making = Making::at_once) {
    const Rect seen = intersection(world, visible_).moved(-world.origin());
    const int span = blocks * step_;
    for (int top = seen.y / span * span; top < seen.y + seen.h && !seen.empty(); top += span) {
      for (int left = seen.x / span * span; left < seen.x + seen.w; left += span) {
        const Rect tile = intersection({left, top, span, span}, {0, 0, world.w, world.h});
        const std::uint64_t own = key_of(key, step_, left, top);
        if (making == Making::in_time && ui_.textures.must_wait(own))
          stand_in(key, world, tile, tint);
        else
          texture(ui_.textures.get(own,
                                   [&] {
                                     return make(Samples{tile, step_});
                                   }),
                  tile.moved(world.origin()), tint);
      }
    }
    return !seen.empty();
  }
  void texture(ImTextureID id, Rect world, Color tint);
  /// Fills a level's tile that must wait with what the zoom before had there.
  void stand_in(std::uint64_t key, Rect world, Rect tile, Color tint);
  /// Texels to a block of a region: about one for each interface unit, so lines keep their width at every
  /// zoom.
  [[nodiscard]] int fineness() const {
    return std::max(1, static_cast<int>(zoom_ / std::max(1.0F, std::floor(ui_.scale))));
  }
  /// In backdrop.cpp.
  void backdrop(const Body& body, Color tint);
  void draw_label(const Label& label);
  /// Kept near the area, so that far corners neither lose precision nor cost dashes.
  [[nodiscard]] Area on_screen(Rect world) const;

  Ui& ui_;
  ImDrawList* list_;
  Area area_;
  Vec2 origin_;
  double zoom_;
  Rect visible_;
  int step_;  ///< World pixels to a texel: a power of two, above 1 only when zoomed out.
  std::vector<Label> labels_;
  std::vector<Area> taken_;
  std::vector<Meaning> meanings_;
  std::string notes_;
  bool marks_places_ = false;  ///< Whether labels go into Ui::places: the canvas's do, and no other's.
};

/// Takes `size` of the window as an invisible button, and gives where that is.
Area take_area(const char* id, ImVec2 size);
/// Zooms with the wheel and pans with the right or the middle button, over the area that was just taken.
void navigate(Ui& ui, Camera& camera, Area area);
/// A camera that shows all of `world` in `area`.
Camera camera_showing(Rect world, Area area, double margin = 0);

}  // namespace hitlens::app
