// A level as a plain value, whichever editor made it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/formats/image/image.hpp"
#include "base/box_tree.hpp"
#include "base/properties.hpp"
#include "level/map_grid.hpp"
#include "level/roles/level_role.hpp"

namespace hitlens::app {

/// Fills the place of a tile that cannot be shown.
inline constexpr Color missing_tile_fill = rgb(0xE5484D).with_alpha(150);

/// Something that a layer places: a tile with one set of flips, an IntGrid value, an object or an image.
/// All its coordinates are from where it is placed, so the cells that show one tile share a stamp.
struct Stamp {
  std::string name;               ///< As its editor shows it: `tile 3 of "cave"`, `object 12 "door"`.
  std::string tile;               ///< Of a tile object: its tile's name.
  std::string label;              ///< Its class.
  std::vector<std::string> tags;  ///< Further classes: LDtk's tags, Godot's groups, a tile's shapes' classes.
  std::string own_name;           ///< What its author called an object or an IntGrid value.
  std::string id;                 ///< Of an object: Tiled's id, LDtk's iid or Godot's path.
  std::string tileset;
  int tile_id = -1;
  int value = 0;  ///< Of an IntGrid cell.
  Properties properties;

  /// What a format with physics of its own says. `none` is a shape that does not stop the player.
  std::optional<LevelRole> stated_role;
  bool may_not_stop = false;          ///< The stated role may not hold for the player, or not all the time.
  bool is_drawn_by_game = false;      ///< It has a look that the level does not hold.
  bool is_character = false;          ///< It moves by itself, so its place says little.
  bool is_players_body = false;       ///< Its area is exactly what the player collides by.
  std::shared_ptr<const Stamp> look;  ///< Of an IntGrid cell: the auto-tile that shows it.

  std::shared_ptr<const Image> image;  ///< Null when it has no art.
  Rect part;                           ///< Of the image.
  ShapeTransform to_part;              ///< To pixels from the part's corner.
  Rect art_box;
  int alpha = 255;
  Color fill;  ///< Shown over `box` in place of art: an IntGrid's colour, or the mark of a missing tile.

  Shapes shapes;            ///< A tile's own collision shapes, as polygons.
  Shapes whole;             ///< Its cell, or an object's area.
  std::vector<Ring> lines;  ///< Open polylines, and shapes that are flat.
  Rect area;  ///< The box of `whole` or `lines`, rounded so that it keeps its size. A point has none.
  Rect box;   ///< Around the art and all the shapes. Never empty.

  /// An object's name, else its class.
  [[nodiscard]] const std::string& title() const { return own_name.empty() ? label : own_name; }

  /// Sets the art. `placing` takes pixels from the part's corner to the stamp's coordinates.
  void show(std::shared_ptr<const Image> picture, Rect picture_part, const ShapeTransform& placing);
  [[nodiscard]] Color color_at(Point pixel) const {
    // Just short of the centre, so that art at half a pixel is drawn at the next, as Tiled draws it.
    constexpr double centre = 0.5 - 1e-7;
    const Vec2 p = to_part.point({pixel.x + centre, pixel.y + centre});
    if (!(p.x >= 0 && p.y >= 0 && p.x < part.w && p.y < part.h)) return {};
    return image->at(part.x + static_cast<int>(p.x), part.y + static_cast<int>(p.y));
  }
};

/// One use of a stamp.
struct Placed {
  Point at;
  int stamp = 0;
};

/// A value that an IntGrid defines.
struct GridValue {
  int value = 0;
  std::string name;
};

/// One layer, with all that its groups do to it applied.
struct LevelLayer {
  enum class Kind : std::uint8_t { tile, object, image, ldtk_tiles, auto_layer, int_grid, entities };
  std::string name;  ///< With the groups that hold it, joined by "/".
  Kind kind = Kind::tile;
  std::string label;
  Properties properties;            ///< With those of its groups.
  bool has_physics = false;         ///< Its tiles' shapes are all that the engine collides with.
  bool visible = true;              ///< In the file.
  bool shown = true;                ///< After the user's choice.
  bool has_no_fixed_place = false;  ///< It has parallax or repeats, so it has no fixed place.
  Color tint = rgb(0xFFFFFF);       ///< Its alpha is the layer's opacity.
  MapGrid grid;
  Point offset;  ///< Of the grid.
  /// From one cell to the next, where that is not `grid`'s whole number of pixels: in a scaled tile map.
  std::optional<Vec2> exact_cell;
  std::vector<GridValue> values;
  std::vector<Stamp> stamps;
  std::vector<Placed> placed;  ///< In the order of drawing.
  std::vector<Point> cells;    ///< For each of `placed`, in a layer that may be turned or skewed.

  [[nodiscard]] bool has_cells() const {
    return kind != Kind::object && kind != Kind::image && kind != Kind::entities;
  }
  /// As the editor's file has it.
  [[nodiscard]] const char* kind_name() const;
  [[nodiscard]] Rect box_of(const Placed& one) const { return stamps[one.stamp].box.moved(one.at); }
  /// For one of `placed`.
  [[nodiscard]] Point cell_of(const Placed& one) const;
  /// `tile 3 of "cave" at cell (4, 7)`
  [[nodiscard]] std::string describe(const Placed& one) const;

  /// Call it once `placed` is complete. Gives the box around it all.
  Rect index();
  /// Visits those whose boxes meet `area`, in the order of drawing.
  template <class Visit>
  void for_each_in(Rect area, Visit visit) const {
    std::vector<int> found;
    strips_.query(area, [&](int strip) { found.push_back(strip); });
    std::ranges::sort(found);
    for (const int strip : found) {
      for (int i = starts_[strip]; i < starts_[strip + 1]; ++i) {
        if (intersects(box_of(placed[i]), area)) visit(placed[i]);
      }
    }
  }
  /// Whether `accepts` is true of any of those.
  template <class Accepts>
  [[nodiscard]] bool any_in(Rect area, Accepts accepts) const {
    return strips_.any(area, [&](int strip) {
      return std::any_of(placed.begin() + starts_[strip], placed.begin() + starts_[strip + 1],
                         [&](const Placed& one) { return intersects(box_of(one), area) && accepts(one); });
    });
  }

 private:
  // `placed` is cut into strips of neighbours, and the tree holds their boxes. So the index is small, empty
  // space costs nothing, and the order of drawing is kept.
  std::vector<int> starts_;
  BoxTree strips_;
};

/// One placed stamp, with its layer.
struct LevelThing {
  const LevelLayer* layer = nullptr;
  const Placed* placed = nullptr;

  [[nodiscard]] const Stamp& stamp() const { return layer->stamps[placed->stamp]; }
  [[nodiscard]] Rect area() const { return stamp().area.moved(placed->at); }
  /// `tile 3 of "cave" at cell (4, 7) on "Ground"`
  [[nodiscard]] std::string describe() const;
};

/// An object or an entity, as a place where an actor can start.
struct Marker {
  std::string name;
  std::string label;
  std::string id;
  Rect box;  ///< A point has no size.

  [[nodiscard]] const std::string& title() const { return name.empty() ? label : name; }
};

/// Once read it is shared as const, also between threads.
struct Level {
  fs::path file;
  std::string name;
  std::vector<std::string> all_names;     ///< Of the levels in its file.
  std::vector<std::string> unread_names;  ///< Those of them that were asked for, and could not be read.
  Rect bounds;                            ///< The map. Of an infinite one, the cells that are used.
  Rect extent;                            ///< With what overhangs it.
  bool is_ldtk = false;            ///< LDtk lists layers from the top down, and clips art to the bounds.
  bool is_one_of_many = false;     ///< The file that was opened may hold more levels, so messages name it.
  bool has_no_edges = false;       ///< The world goes on past `bounds`, which only hold what was built.
  bool states_solids = false;      ///< Its format says what is solid, so nothing is guessed.
  Point cells;                     ///< The size that its file states, in tiles.
  int tile_size = 16;              ///< The shorter side of a cell.
  std::vector<LevelLayer> layers;  ///< From the bottom up.
  std::vector<Marker> markers;
  /// The levels that touch it in its world, in its own coordinates.
  std::vector<Rect> neighbours;
  /// What could not be read, each with its file, layer and cell. The rest of the level is there.
  std::vector<Diagnostic> faults;

  [[nodiscard]] std::size_t index_of(const LevelLayer& layer) const {
    return static_cast<std::size_t>(&layer - layers.data());
  }
  /// For messages: `level "Cave"`, or nothing when it is its file's only one.
  [[nodiscard]] std::string place() const;
  /// Where art can be seen.
  [[nodiscard]] Rect art_extent() const { return is_ldtk ? bounds : extent; }
};

/// About how much memory it holds, with its images.
std::int64_t bytes_held_by(const Level& level);

/// The file, and of a world the level.
std::string level_title(const fs::path& file, const Level& level);

}  // namespace hitlens::app
