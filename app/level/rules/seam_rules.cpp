// The rules lip and crack.
#include <fmt/core.h>

#include "base/text.hpp"
#include "level/rules/level_rules.hpp"
#include "level/seams.hpp"

namespace hitlens::app {
namespace {

/// A tree, a chair or a crate, which is placed by eye and is no part of a surface.
bool is_prop(const LevelMask::Piece& piece) {
  const Stamp& stamp = piece.stamp();
  if (!piece.layer->has_cells()) return stamp.image || stamp.is_drawn_by_game;
  return 10 * pixel_bounds(*piece.cover->shapes).w < 9 * stamp.area.w;
}

/// Lips and cracks, the warnings apart from the notes.
class SeamFindings {
 public:
  SeamFindings(const LevelCase& job, const Actor& actor)
      : job_(job),
        spanned_(actor.mask ? actor.mask->width() : job.level().tile_size / 2),
        rolls_(actor.mask && 2 * feet_of(*actor.mask).mask.count() <= actor.mask->width() &&
               !job.options.actor) {}

  void add(const Seam& seam) {
    constexpr double thinnest_crack = 0.1;  // Less is an editor's rounding, or where a curve touches an edge.
    // The outline of pixels only comes close to them, so a step in it proves nothing.
    if (seam.first.cover->art != nullptr || seam.second.cover->art != nullptr) return;
    const bool is_lip = seam.kind == Seam::Kind::lip;
    const bool is_one_piece = seam.first.placed == seam.second.placed;
    const int props = (has_prop(seam.first) ? 1 : 0) + (has_prop(seam.second) ? 1 : 0);
    // Gravity presses a body onto a floor. It seldom slides along a wall or a ceiling, and a round one rolls
    // on.
    const bool is_in_floor = is_lip ? seam.facing.y < -0.5 : seam.at.h >= seam.at.w;
    if (!is_one_piece && props == 2 && (!is_lip || !is_in_floor || seam.gap > 0)) return;
    // Godot holds a body 0.08 px off the floor by default.
    const bool is_within_margin = is_lip && seam.first.layer->has_physics && seam.size < 0.08;
    Causes& causes = is_in_floor && props == 0 && !rolls_ && !is_within_margin ? warnings_ : notes_;
    const FindingPlace place{seam.at, seam.first, seam.second};
    if (is_lip && seam.gap < spanned_ && job_.may_touch(seam.at)) causes.add(&rule::lip, seam.size, place);
    if (is_lip || seam.size < thinnest_crack || (is_one_piece && seam.first.layer->has_cells())) return;
    // A crack's parts differ in width where its sides slant, so the width does not tell causes apart.
    PlaceGroup& crack = causes.add(&rule::crack, 0, place);
    const double width = std::round(seam.size * 100) / 100;
    if (!seam.buried && width > crack.size && job_.may_touch(seam.at)) crack.size = width;
  }

  std::vector<PlaceGroup> finish() && {
    std::vector<PlaceGroup> findings = std::move(warnings_).finish();
    for (PlaceGroup& note : std::move(notes_).finish()) findings.emplace_back(std::move(note)).is_note = true;
    std::erase_if(findings,
                  [](const PlaceGroup& finding) { return finding.size == 0; });  // Buried all along.
    for (PlaceGroup& finding : findings)
      finding.problem = fmt::format("a {} of {} px", finding.rule->name, number_text(finding.size));
    return findings;
  }

 private:
  bool has_prop(const LevelMask::Piece& piece) {
    const auto [known, is_new] = props_.try_emplace(piece.cover);
    if (is_new) known->second = is_prop(piece);
    return known->second;
  }

  const LevelCase& job_;
  int spanned_;  ///< The actor falls into a gap this wide.
  bool rolls_;   ///< The level gives the player's body, and that is round below.
  std::unordered_map<const Cover*, bool> props_;
  Causes warnings_;
  Causes notes_;
};

}  // namespace

std::vector<PlaceGroup> find_lips_and_cracks(const LevelCase& job, const Actor& actor) {
  SeamFindings findings(job, actor);
  for_each_seam(job.walls, job.progress, [&](const Seam& seam) { findings.add(seam); });
  return std::move(findings).finish();
}

}  // namespace hitlens::app
