// Aseprite's tags and slices, in its JSON and in its own files.
#pragma once

#include "art/asset.hpp"

namespace hitlens::app {

/// A slice's place from one frame until the next key. Empty bounds hide it.
struct SliceKey {
  std::size_t frame = 0;
  Rect bounds;
  std::optional<Point> pivot;  ///< From the slice's corner.
};

/// Turns one file's tags into animations, and puts its slices on its frames. A few bytes can cover every
/// frame, so it counts what they add up to and refuses a file past the limit.
class AsepriteTags {
 public:
  explicit AsepriteTags(fs::path file) : file_(std::move(file)) {}

  Animation tag(std::string name, int from, int to, Direction direction, int repeat, std::size_t frame_count);
  /// Gives each frame the slice; the first slice with a pivot also sets the frame's pivot.
  void add_slice(const std::string& name, std::vector<SliceKey> keys, const std::vector<Frame*>& frames);

  // The steps of the two functions above, for a sheet whose frames differ from the source sprite's.
  /// `frames` are in the sprite's order.
  Animation animation(std::string name, std::vector<int> frames, Direction direction, int repeat);
  void put_slice(const std::string& name, const SliceKey& key, Frame& frame);
  /// Counts frames against the limit.
  void spend(std::int64_t frames);

 private:
  fs::path file_;
  std::int64_t covered_ = 0;
};

}  // namespace hitlens::app
