#include "collision/pair_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {

bool clear_of_level(Verdict verdict, const Body& a, const Body& b) {
  return verdict == Verdict::boxes_only && !are_sprites(a, b);
}

const char* pair_verdict_label(Verdict verdict, const Body& a, const Body& b) {
  return clear_of_level(verdict, a, b) ? "CLEAR" : verdict_label(verdict);
}

std::string summary_text(const Evaluation& evaluation) {
  const auto is_clear = [&](const Pair& pair) {
    return clear_of_level(pair.verdict, evaluation.body(pair.a), evaluation.body(pair.b));
  };
  const auto clear = evaluation.levels.empty() ? 0 : std::ranges::count_if(evaluation.pairs, is_clear);
  std::string text = fmt::format(
      "{}, {}: {}, {} boxes only", counted(std::ssize(evaluation.bodies), "sprite"),
      counted(std::ssize(evaluation.pairs), "pair"), counted(evaluation.count(Verdict::hit), "hit"),
      evaluation.count(Verdict::boxes_only) - clear);
  if (clear > 0) text += fmt::format(", {} clear", clear);
  if (const auto apart = evaluation.count(Verdict::apart); apart > 0)
    text += fmt::format(", {} apart", apart);
  return text;
}

std::string side_text(const Evaluation& evaluation, const Body& body) {
  const bool own = body.collider() == evaluation.body(body.id).collider();
  const std::string& name = evaluation.name(body.id);
  return !own || (evaluation.tests && body.raster->exact) ? fmt::format("{} ({})", name, body.collider())
                                                          : name;
}

std::string pair_title(const Evaluation& evaluation, const Pair& pair) {
  return side_text(evaluation, evaluation.body_a(pair)) + " x " +
         side_text(evaluation, evaluation.body_b(pair));
}

/// Nothing when the true shapes agree with the pixels.
static std::string explain_exact(const PairDetail& detail) {
  if (!detail.exact || detail.exact->hit == (detail.pair.verdict == Verdict::hit)) return "";
  if (detail.exact->hit) return " The exact shapes do hit.";
  const double distance = detail.exact->distance.value_or(0);
  return " The exact shapes miss: they " +
         (distance > 0 ? "are " + number_text(distance, 4) + " px apart." : "only touch.");
}

std::string PairNames::move_text(Point move_of_a, bool as_b) const {
  return printable(as_b ? b : a) + " by " + point_text(as_b ? -move_of_a : move_of_a);
}

static std::string explain_verdict(const PairDetail& detail, const PairNames& names) {
  constexpr int faint = 64;  // Under a quarter of full alpha, the threshold is the likelier remedy.
  if (detail.separation) {
    const std::string hit = "Hit on " + counted(detail.pair.overlap_pixels, "pixel");
    if (detail.holds_to_alpha < faint)
      return fmt::format("{}, all faint: gone above alpha {}.", hit, *detail.holds_to_alpha);
    return fmt::format("{}; moving {} frees it.", hit,
                       names.move_text(*detail.separation, names.b_moves_out));
  }
  const std::string pixels =
      !detail.gap ? "one of the two has no solid pixel"
      : detail.gap->distance == 0
          ? "the pixels only touch"
          : "the nearest pixels are " + number_text(detail.gap->distance, 1) + " px apart";
  // A sprite is always inside its level's box, so that is not worth saying.
  if (!detail.touched.empty()) return "No hit: " + pixels + ".";
  if (detail.boxes) return fmt::format("Boxes intersect {}, but {}.", size_text(detail.boxes->world), pixels);
  return "Boxes do not intersect, and " + pixels + ".";
}

std::string explain(const PairDetail& detail, const Body& a, const Body& b, const PairNames& names) {
  if (a.is_backdrop() || b.is_backdrop())
    return "One of the two is only drawn, so it takes no part in collisions.";
  if (!a.active || !b.active)
    return "One of the two is hidden or could not be loaded, so it takes no part in collisions.";
  if (!can_collide(a, b)) return "Two levels are not tested against each other.";
  for (const Body* body : {&a, &b}) {
    if (body->raster->lacks_shapes())
      return fmt::format("No hitbox on this frame: the group {} has no shape on frame {}.",
                         in_quotes(body->collider()), body->raster->frame);
  }
  std::string text = explain_verdict(detail, names) + explain_exact(detail);
  if (!detail.touched.empty())
    text += (detail.separation ? " It touches " : " The nearest is ") + printable(detail.touched) + ".";
  if (!detail.sweep || !detail.sweep->last_free) return text;
  const auto swept = [&](Point move) { return point_text(names.b_sweeps ? -move : move); };
  const std::string place = swept(detail.sweep->first_hit);
  return fmt::format(
      "{} Moving by {}, {} {}.", text, swept(a.move - b.move), printable(names.b_sweeps ? names.b : names.a),
      detail.sweep->tunnels ? "tunnels: it hits at " + place + " but ends clear" : "first hits at " + place);
}

std::vector<Fact> pair_facts(const PairDetail& detail, const PairNames& names) {
  const auto move = [&](Point of_a, bool as_b) {
    return as_b ? names.move_text(of_a, true) : point_text(of_a);
  };
  std::vector<Fact> facts;
  if (detail.boxes) {
    facts.push_back({"Intersection", rect_text(detail.boxes->world)});
    facts.push_back({"In " + names.a, rect_text(detail.boxes->local_a)});
    facts.push_back({"In " + names.b, rect_text(detail.boxes->local_b)});
  }
  if (detail.first_pixel) {
    facts.push_back({"Overlap box", rect_text(detail.overlap_box)});
    facts.push_back({"First pixel", point_text(*detail.first_pixel)});
  }
  if (detail.separation) facts.push_back({"Separation", move(*detail.separation, names.b_moves_out)});
  if (detail.holds_to_alpha) facts.push_back({"Holds to alpha", std::to_string(*detail.holds_to_alpha)});
  if (detail.gap) facts.push_back({"Gap", number_text(detail.gap->distance) + " px"});
  if (const auto& exact = detail.exact; exact && exact->distance)
    facts.push_back(
        {"Exact shapes", exact->hit ? "hit" : "miss by " + number_text(*exact->distance, 4) + " px"});
  if (const auto& sweep = detail.sweep) {
    facts.push_back({"Last free", sweep->last_free ? move(*sweep->last_free, names.b_sweeps) : "none"});
    facts.push_back(
        {"First hit", move(sweep->first_hit, names.b_sweeps) + (sweep->tunnels ? ", tunnels" : "")});
  }
  return facts;
}

}  // namespace hitlens::app
