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
  bool is_line = false;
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
  std::optional<bool> says_solid;
  std::uint32_t gid = 0;  ///< Of a tile object, with its flips.
  /// When the gid is the template's: the tileset that it counts in, and that tileset's first gid.
  fs::path tileset;
  int first_gid = 1;

  /// Its area from its x, y, and what takes that to the screen. Nothing for a point or a line.
  [[nodiscard]] std::optional<std::pair<Shape, ShapeTransform>> area(const ShapeTransform& projection) const;
  [[nodiscard]] ShapeTransform turn() const;
  /// Whether it has a length and no inside: an open polyline, or a shape that is flat.
  [[nodiscard]] bool is_line() const;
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

  std::map<fs::path, std::optional<TiledFields>> templates_;
  std::int64_t points_ = 0;  ///< A template can multiply them.
};

}  // namespace hitlens::app
