#include "art/formats/aseprite/tags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

void AsepriteTags::spend(std::int64_t frames) {
  if ((covered_ += frames) > limits::annotated_frames)
    throw OverLimit(file_, "its tags and slices together cover more frames than the limit of 2^22");
}

Animation AsepriteTags::tag(std::string name, int from, int to, Direction direction, int repeat,
                            std::size_t frame_count) {
  if (from > to || to >= static_cast<int>(frame_count)) {
    throw Error(file_, "tag " + in_quotes(name),
                fmt::format("it covers frames {} to {}, but the file has {}", from, to,
                            counted(static_cast<int>(frame_count), "frame")));
  }
  std::vector<int> frames(to - from + 1);
  std::iota(frames.begin(), frames.end(), from);
  return animation(std::move(name), std::move(frames), direction, repeat);
}

Animation AsepriteTags::animation(std::string name, std::vector<int> frames, Direction direction,
                                  int repeat) {
  spend(std::ssize(frames));
  if (direction == Direction::reverse || direction == Direction::pingpong_reverse)
    std::ranges::reverse(frames);
  // On the way back neither end is shown twice.
  for (auto i = std::ssize(frames) - 2; i > 0 && direction >= Direction::pingpong; --i)
    frames.push_back(frames[i]);
  return {std::move(name), std::move(frames), direction, repeat};
}

void AsepriteTags::add_slice(const std::string& name, std::vector<SliceKey> keys,
                             const std::vector<Frame*>& frames) {
  std::ranges::stable_sort(keys, {}, &SliceKey::frame);
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const SliceKey& key = keys[k];
    const std::size_t end = std::min(k + 1 < keys.size() ? keys[k + 1].frame : frames.size(), frames.size());
    for (std::size_t i = key.frame; i < end && !key.bounds.empty(); ++i) put_slice(name, key, *frames[i]);
  }
}

void AsepriteTags::put_slice(const std::string& name, const SliceKey& key, Frame& frame) {
  // Each frame gets a copy of the name, so a long one counts as several frames.
  spend(1 + std::ssize(name) / 32);
  frame.slices.push_back({name, key.bounds});
  if (key.pivot && !frame.pivot)
    frame.pivot = Vec2{1.0 * key.bounds.x + key.pivot->x, 1.0 * key.bounds.y + key.pivot->y};
}

}  // namespace hitlens::app
