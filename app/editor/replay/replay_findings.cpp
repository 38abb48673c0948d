// The part of Replay that goes from finding to finding.
#include "base/rects.hpp"
#include "editor/replay/replay.hpp"

namespace hitlens::app {
namespace {

/// The two sprites with their paths, but no more of a large one than is near the spot.
Rect place_of_finding(const Body& a, const Body& b, Rect spot) {
  constexpr int near = 128;
  const Rect both = united(united(a.box, a.box.moved(a.move)), united(b.box, b.box.moved(b.move)));
  const Rect part = intersection(both, inflated(spot, near));
  return spot.empty() || part.empty() ? both : part;
}

}  // namespace

void Replay::find_tick_findings() {
  tick_findings_.clear();
  if (!tick_) return;
  const TickName now{tick_->run->number, tick_->number};
  const Findings& findings = audit().findings;
  for (std::size_t i = 0; i < findings.size() && first_tick(findings[i]) <= now; ++i) {
    if (first_tick(findings[i]).run == now.run && findings[i].in_ticks().last >= now.number)
      tick_findings_.push_back(i);
  }
}

std::optional<std::size_t> Replay::next_finding(int direction) const {
  if (!tick_) return std::nullopt;
  const Findings& findings = audit().findings;
  // With none staged, those that start at the shown tick are still ahead.
  const auto ahead =
      std::ranges::lower_bound(findings, TickName{tick_->run->number, tick_->number}, {}, first_tick);
  const std::size_t here = current_finding_.value_or(static_cast<std::size_t>(ahead - findings.begin()));
  if (direction < 0) return here > 0 ? std::optional(here - 1) : std::nullopt;
  const std::size_t next = current_finding_ ? here + 1 : here;
  return next < findings.size() ? std::optional(next) : std::nullopt;
}

void Replay::go_to(std::size_t finding) {
  if (finding >= audit().findings.size()) return;
  const Finding& found = audit().findings[finding];
  const auto index = recording().index_at(first_tick(found));
  playing_ = false;
  if (!index || !show(*index, finding)) return;
  const Evaluation& evaluation = editor_.session.evaluation();
  const SpriteId a = sprite_id_of(pair_of(found).a.id);
  const SpriteId b = sprite_id_of(pair_of(found).b.id);
  if (!evaluation.has(a) || !evaluation.has(b)) return;
  // Art from a file may still be loading, and the view needs its size.
  for (const SpriteId id : {a, b}) editor_.session.assets().load_now(editor_.session.sprite(id).appearance);
  editor_.refresh();
  editor_.selection.select(evaluation, {a, b});
  constexpr double closest = 12;  // Any closer, and nothing around a small pair would show.
  Camera& camera = editor_.view.camera;
  camera.fit(place_of_finding(evaluation.body(a), evaluation.body(b), found.at),
             5 * editor_.view.handle_reach);
  camera.zoom = std::min(camera.zoom, closest);
  editor_.view.fit_pending = false;
  editor_.refresh();
}

}  // namespace hitlens::app
