// Frames that were packed as polygons, whose rectangles hold their neighbours' pixels too.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "art/formats/atlas/atlas.hpp"

namespace hitlens::app {

/// A mesh as TexturePacker writes it in every format.
struct WrittenMesh {
  std::vector<double> vertices;   ///< x and y of each, in the whole frame.
  std::vector<double> on_sheet;   ///< The same corners on the page. It may be empty.
  std::vector<double> triangles;  ///< Three indices for each.
};

/// Which one places the pixels in the whole frame, when the mesh and the trim disagree.
enum class PlacedBy : std::uint8_t { trim, vertices };

/// Gives the mesh, if it has triangles, to a region that is otherwise complete. Throws Error.
void set_mesh(Region& region, const WrittenMesh& mesh, PlacedBy placed_by, ParseContext& context);

/// Cuts one atlas's frames to their meshes. A few bytes can cover a frame again, so it counts its work and
/// refuses a file past the limit.
class MeshCutter {
 public:
  explicit MeshCutter(fs::path file) : file_(std::move(file)) {}

  /// The pixels whose centres are in a triangle. As on a graphics card, a top or left edge is inside.
  Image inside(const Image& frame, const std::vector<Vec2>& mesh);

 private:
  fs::path file_;
  std::int64_t work_ = 0;
};

}  // namespace hitlens::app
