// Tiled's objects as shapes.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "art/formats/tiled/tiled_element.hpp"
#include "base/shape_transform.hpp"

namespace hitlens::app {

/// One object, with its template applied.
struct TiledObject {
  std::string label;  ///< Its class, or "".
  std::optional<Shape> shape;
  std::string left_out;  ///< Why it has no shape.
  Ring line;             ///< What it has in place of a shape, if anything.
  Properties properties;
};

/// What an object says, or its template says for it.
struct TiledFields {
  enum class Form : std::uint8_t { rect, ellipse, capsule, polygon, line, point };
  Form form = Form::rect;
  Ring points;
  Vec2 size;
  double degrees = 0;
  std::string name;
  std::string label;
  bool visible = true;
  double opacity = 1;
  Properties properties;
  std::uint32_t gid = 0;  ///< Of a tile object, with its flips.
  /// When the gid is the template's: the tileset that it counts in, and that tileset's first gid.
  fs::path tileset;
  int first_gid = 1;

  /// Its area from its x, y, and what takes that to the screen. Nothing for a point or a line.
  [[nodiscard]] std::optional<std::pair<Shape, ShapeTransform>> area(const ShapeTransform& projection) const;
  [[nodiscard]] ShapeTransform turn() const;
  /// The corners of an open polyline or of a shape that is flat, on the screen from its x, y. Else empty.
  [[nodiscard]] Ring line(const ShapeTransform& projection) const;
};

/// Reads the objects of one file, and each of their templates once.
class TiledObjectReader {
 public:
  /// `projection` takes the object's coordinates to pixels.
  TiledObject read(const TiledElement& object, const ShapeTransform& projection);
  /// Nothing when its template is missing.
  std::optional<TiledFields> fields_of(const TiledElement& object);
  /// Also those that are missing.
  [[nodiscard]] std::vector<fs::path> template_files() const;

 private:
  const std::optional<TiledFields>& template_in(const fs::path& file);
  void count_points(std::size_t count, const TiledElement& object);

  std::map<fs::path, std::optional<TiledFields>> templates_;
  std::int64_t points_ = 0;  ///< A template can multiply them.
};

}  // namespace hitlens::app
