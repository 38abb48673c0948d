// The rule uncovered-art.
#include "base/text.hpp"
#include "level/roles/role_guess.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {

bool is_shown_and_solid(const LevelRoles& roles, const LevelLayer& layer) {
  return layer.shown && roles.solidity()[roles.level().index_of(layer)].part != LayerSolidity::Part::none &&
         !is_marker_layer(roles.level(), layer);
}

std::vector<PlaceGroup> find_uncovered_art(const LevelCase& job) {
  const LevelMask art(
      job.roles().shared_level(),
      [&](const LevelLayer& layer) { return is_shown_and_solid(job.roles(), layer); }, 1,
      LevelMask::Opacity::full);
  Causes causes;
  art.for_each_piece(art.bounds(), [&](const LevelMask::Piece& piece) {
    stop_if_cancelled();
    // A tile that has a shape is as its designer fitted it.
    if (job.roles().of(piece).role != LevelRole::none) return;
    const Rect box = intersection(piece.stamp().art_box.moved(piece.placed->at), art.bounds());
    const Rect area = intersection(box, {box.x, box.y, Mask::max_side, Mask::max_side});
    Mask uncovered = art.window(piece, area);
    uncovered.erase(job.audit.solid->window(area), {});
    if (uncovered.count() > 0)
      causes.add(&rule::uncovered_art, 0, {uncovered.bounds().moved(area.origin()), piece}).size +=
          static_cast<double>(uncovered.count());
  });
  std::vector<PlaceGroup> findings = std::move(causes).finish();
  for (PlaceGroup& finding : findings)
    finding.problem = counted(std::llround(finding.size), "pixel") + " of art without collision";
  return findings;
}

}  // namespace hitlens::app
