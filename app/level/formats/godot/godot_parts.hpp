// What the readers of a Godot level share: its files, its pictures and its shapes.
#pragma once

#include "art/formats/godot/godot_tree.hpp"
#include "level/formats/level_builder.hpp"

namespace hitlens::app {

/// A texture as a part of an image.
struct GodotPicture {
  std::shared_ptr<const Image> image;  ///< Null for no texture, and for one that has no image file.
  Rect part;
  std::string name;     ///< The file's, without its extension.
  std::string failure;  ///< Why the file could not be read.

  /// `region` is from the texture's corner.
  [[nodiscard]] GodotPicture cut(Rect region) const {
    return {image, region.moved(part.origin()), name, failure};
  }
};

/// A collision shape as polygons and lines.
struct GodotOutline {
  Shapes areas;
  std::vector<Ring> lines;
  std::optional<ShapeTransform>
      half_plane;  ///< Of a world's boundary: all that lies below this space's x axis.

  [[nodiscard]] bool empty() const { return areas.empty() && lines.empty() && !half_plane; }
  [[nodiscard]] GodotOutline placed(const ShapeTransform& by) const;
  void add(const GodotOutline& more);
};

/// Which bodies a shape stops.
struct GodotPhysics {
  std::uint32_t layers = 1;
  std::uint32_t mask = 1;

  static GodotPhysics of(const GodotNode& node);
};
/// A set of layers, which may use all 32 bits.
std::uint32_t godot_bits(const GodotProperty& bits, std::uint32_t fallback);
/// White when it is absent.
Color godot_color(const GodotProperty& color);
Rect godot_region(const GodotProperty& rect);
/// A Transform2D.
ShapeTransform godot_transform(const GodotProperty& transform, const ShapeTransform& fallback = {});
/// A tile's flips about its origin. The transposing comes first.
ShapeTransform godot_flips(bool transposes, bool flips_x, bool flips_y);

/// One load of a level.
class GodotFiles {
 public:
  explicit GodotFiles(FileLoad& load)
      : project(load.context(), [&load](const fs::path& file) { load.noted(file); }), images_(load) {}

  GodotProject project;

  GodotPicture picture_of(const GodotProperty& texture, int depth = 0);
  /// Of a Shape2D.
  GodotOutline outline_of(const GodotProperty& shape);

 private:
  LevelImages images_;
};

}  // namespace hitlens::app
