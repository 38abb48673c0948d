// A whole, checked evaluation: what every report is made from.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "collision/evaluate.hpp"
#include "collision/fairness.hpp"
#include "collision/pair_text.hpp"
#include "scene/engines/engine_judge.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// An evaluation in which every sprite has its pixels, with the answers that reports ask of it.
struct EvaluatedScene {
  fs::path file;  ///< Asset paths are shown relative to it.
  Evaluation evaluation;
  std::vector<Expectation> expect;
  std::vector<Diagnostic> warnings;
  /// By the rasters' ids: fairness does not depend on where the two stand, so many pairs share it.
  mutable std::map<std::pair<std::uint64_t, std::uint64_t>, std::optional<FairnessFigures>> known_fairness;
  std::optional<EngineJudge> judge;    ///< When the report is to give an engine's verdicts too.
  std::vector<fs::path> other_inputs;  ///< Files that `file` names, though no sprite shows them.
  bool is_whole =
      true;  ///< False when a part of the art, or of a recording, could not be read. `warnings` says which.

  [[nodiscard]] const Body& body(SpriteId id) const { return evaluation.body(id); }
  [[nodiscard]] const std::string& name(SpriteId id) const { return evaluation.name(id); }
  [[nodiscard]] PairDetail detail(const Pair& pair) const;
  /// Moves are told as a's, unless that is a level: nobody frees a sprite by moving the level.
  [[nodiscard]] PairNames names_of(const Pair& pair) const {
    const bool b_moves = body(pair.a).is_level();
    return {name(pair.a), name(pair.b), b_moves, b_moves};
  }
  [[nodiscard]] std::string explanation(const Pair& pair, const PairDetail& detail) const {
    return explain(detail, evaluation.body_a(pair), evaluation.body_b(pair), names_of(pair));
  }
  [[nodiscard]] const char* label_of(const Pair& pair) const {
    return pair_verdict_label(pair.verdict, body(pair.a), body(pair.b));
  }
  [[nodiscard]] const std::optional<FairnessFigures>& fairness(const Pair& pair) const;
  /// Empty when there are no figures, or one of the two has no hitbox on its frame.
  [[nodiscard]] std::string fairness_sentence(const Pair& pair) const;
  /// The scene's file, and every file that its art and hitboxes are read from.
  [[nodiscard]] std::vector<fs::path> inputs() const;
};

/// A sprite's collider, and how many pixels it misses and adds.
std::string collider_text(const SpriteRaster& raster);

/// Every file that the sprites' pixels were read from, and where their hitbox files are or would be.
std::vector<fs::path> input_files(const Evaluation& evaluation);

/// The first sprite to use each colliding asset at each threshold.
SpriteIds one_sprite_per_asset(const Evaluation& evaluation);

Error too_many_pairs_in(const fs::path& scene);

/// Throws Error when a sprite has no pixels or there are too many pairs: a report is whole or absent.
EvaluatedScene evaluate_scene(Scene scene, const fs::path& file, AssetCache& assets);
EvaluatedScene evaluate_scene_file(const fs::path& file, AssetCache& assets);

}  // namespace hitlens::app
