#include "editor/stage/explained_pair.hpp"

#include <bit>

#include "base/key.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/pair_queries.hpp"
#include "collision/pair_text.hpp"
#include "editor/stage/obstacles.hpp"

namespace hitlens::app {
namespace {

Explanation explanation_of(const Body& a, const Body& b, Progress& progress) {
  Explanation found{detail_of(a, b)};
  progress.report(1, 2);
  if (found.detail.separation) found.normal = contact_normal(a, b);
  if (found.detail.sweep && found.detail.sweep->tunnels)
    found.safe_step = safe_step(a, b, *found.detail.sweep, progress);
  return found;
}

/// Cutting a polygon into convex pieces takes quadratic time, and is too slow for one frame past this size.
bool exact_is_quick(const Body& a, const Body& b) {
  constexpr std::size_t most_vertices = 300;
  return !a.raster->exact || !b.raster->exact ||
         vertex_count(a.raster->exact->shapes()) + vertex_count(b.raster->exact->shapes()) <= most_vertices;
}

}  // namespace

std::uint64_t ExplainedPair::key() const {
  // The exact shapes stand at the unrounded positions.
  const auto fraction = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  const auto one = [&](const Body& body) {
    return key_of(body.id, body.raster->id, body.at.x, body.at.y, body.move.x, body.move.y, body.active,
                  fraction(body.position.x), fraction(body.position.y));
  };
  return key_of(one(a), one(b));
}

std::string ExplainedPair::sentence() const {
  return explanation ? explain(detail, a, b, names()) : explanation.why_absent();
}

Point ExplainedPair::resolving_move(const Evaluation& evaluation) const {
  const Point move = detail.separation.value();
  return way_out(evaluation, mover(), other()).value_or(b_moves ? -move : move);
}

std::optional<ExplainedPair> explain_pair(Analyses& analyses, const Evaluation& evaluation,
                                          const Selection& selection,
                                          const std::function<bool(SpriteId)>& is_locked) {
  if (!selection.pair()) return std::nullopt;
  const SpriteId a = selection.pair()->a;
  const SpriteId b = selection.pair()->b;
  const bool has_level = !are_sprites(evaluation.body(a), evaluation.body(b));
  const bool b_moves =
      has_level ? evaluation.body(a).is_level()
                : is_locked(a) || (selection.contains(b) && !selection.contains(a) && !is_locked(b));
  ExplainedPair pair{selection.pair()->body_a(evaluation),
                     selection.pair()->body_b(evaluation),
                     evaluation.name(a),
                     evaluation.name(b),
                     b_moves,
                     is_locked(b_moves ? b : a)};
  pair.explanation = analyses.ask({"Explaining the pair"}, pair.key(), [&] {
    // The cost follows the smaller sprite, so one on a terrain of any size is quick.
    return Plan{std::min(area_of(pair.a.box), area_of(pair.b.box)) <= 128 * 128 &&
                    exact_is_quick(pair.a, pair.b) && is_near_surface(pair.a, pair.b),
                [first = pair.a, second = pair.b](Progress& progress) {
                  return explanation_of(first, second, progress);
                }};
  });
  pair.detail = pair.explanation ? pair.explanation->detail : quick_detail_of(pair.a, pair.b);
  return pair;
}

}  // namespace hitlens::app
