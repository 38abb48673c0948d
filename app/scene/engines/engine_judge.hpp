// What an engine would say about a pair.
#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "collision/pair.hpp"
#include "scene/engines/engines.hpp"

namespace hitlens::app {

class GameMakerInstance;

/// One engine's answer for one pair.
struct EngineResult {
  Verdict verdict = Verdict::apart;
  std::int64_t overlap_pixels = 0;
  /// The world pixels that overlap under this engine or under the scene's rules, but not under both.
  PlacedMask difference;
};

/// Tests bodies by one engine's rules. It remembers what it learns of their assets, which must outlive it.
/// For one thread.
class EngineJudge {
 public:
  explicit EngineJudge(const Engine& engine) : engine_(&engine) {}

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  /// The world pixels in which the engine may find a body solid.
  [[nodiscard]] Rect extent(const Body& body) const;
  [[nodiscard]] bool hits(const Body& a, const Body& b) const;
  [[nodiscard]] EngineResult compare(const Body& a, const Body& b, Progress& progress) const;

 private:
  /// Calls `found` with each world pixel that is solid in both, until it gives false.
  void each_overlap(const Body& a, const Body& b, const std::function<bool(Point)>& found) const;
  [[nodiscard]] GameMakerInstance instance_of(const Body& body) const;

  const Engine* engine_;
  mutable std::map<std::tuple<const Asset*, int, int>, Rect> shared_boxes_;  ///< By asset and frame size.
};

}  // namespace hitlens::app
