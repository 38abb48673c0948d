// The rule that compares frames.
#include <fmt/core.h>

#include <cstdlib>
#include <numeric>
#include <set>

#include "art/rules/lint_rules.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The runs of frames that play one after another, and whether the file says so or it is a guess.
std::vector<std::pair<std::vector<int>, bool>> sequences_of(const Asset& asset, const AssetRef& ref) {
  std::vector<std::pair<std::vector<int>, bool>> sequences;
  sequences.reserve(asset.animations.size() + 1);
  for (const Animation& animation : asset.animations) sequences.emplace_back(animation.frames, true);
  if (asset.animations.empty() && (ref.grid || asset.frames[0].duration_ms)) {
    std::vector<int> all(asset.frames.size());
    std::iota(all.begin(), all.end(), 0);
    sequences.emplace_back(all, !ref.grid || all.size() <= 12);  // A large sheet holds many different things.
  }
  return sequences;
}

/// Whether `middle` is much the same picture as its neighbours, which stand in one place. A lunge or a
/// blast changes the picture, and a move does not come straight back.
bool is_out_of_line(const Silhouette& before, const Silhouette& middle, const Silhouette& after) {
  const int slack = std::max(1, std::max(before.box.w, before.box.h) / 8);
  const Rect both = united(before.box, after.box);
  return after.count > 0 && growth_past(both, before.box) <= slack && growth_past(both, after.box) <= slack &&
         std::abs(middle.box.w - before.box.w) <= slack && std::abs(middle.box.h - before.box.h) <= slack &&
         std::abs(middle.count - before.count) * 8 <= before.count;
}

}  // namespace

Findings frame_jumps(const Asset& asset, const AssetRef& ref, const std::vector<Silhouette>& shapes) {
  Findings found;
  std::set<std::pair<int, int>> seen;
  for (const auto& [frames, certain] : sequences_of(asset, ref)) {
    const std::size_t earlier = found.size();
    for (std::size_t i = 1; i <= frames.size(); ++i) {
      const int next = frames[i % frames.size()];
      const Silhouette& before = shapes[frames[i - 1]];
      const Silhouette& after = shapes[next];
      if (before.count == 0 || after.count == 0 || !seen.emplace(frames[i - 1], next).second) continue;
      const bool wraps = i == frames.size();  // Files seldom say whether the game loops them.
      if (wraps && (!certain || found.size() > earlier)) continue;
      const int growth = growth_past(united(before.box, after.box), before.box);
      const int size = std::max(before.box.w, before.box.h);
      if (growth < 4 || growth * 3 < size) continue;  // Under a third of its size, it is ordinary movement.
      const bool slipped = certain && !wraps && frames.size() > 2 && growth * 2 >= size &&
                           is_out_of_line(before, after, shapes[frames[(i + 1) % frames.size()]]);
      // The way back from a slipped frame has the same cause.
      if (slipped) seen.emplace(next, frames[(i + 1) % frames.size()]);
      found.push_back(
          {.severity = warning_if(slipped),
           .message = fmt::format(
               "From frame {} the mask reaches {} px further at once, from {} to {}, which can push "
               "it into a wall. Align the frames, or collide with one steady shape.",
               frames[i - 1], growth, rect_text(before.box), rect_text(after.box)),
           .at = after.box.moved(after.pivot),
           .cause =
               slipped ? fmt::format("frame {} is out of line", next) : "frames that reach further at once",
           .place = FramePlace{next}});
    }
  }
  return found;
}

}  // namespace hitlens::app
