#include "recording/rules/tick_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"

namespace hitlens::app {
namespace {

constexpr int ticks_looked_ahead = 30;  ///< Half a second at 60 Hz.
// An early hit is only a note when no player could tell: it is this near, or this nearly on time.
constexpr double unnoticed_gap = 2;
constexpr std::int64_t unnoticed_ticks = 2;

bool sprites_touch(const PlacedSprite& a, const PlacedSprite& b, Solidity solidity = Solidity::solid) {
  return a.pixels->touches(*b.pixels, b.at - a.at, solidity);
}

bool both_have_moves(const TestedPair& pair) { return pair.a.from != nullptr && pair.b.from != nullptr; }

bool any_may_have_jumped(const TestedPair& pair) { return pair.a.may_have_jumped || pair.b.may_have_jumped; }

Point last_move(const TestedSide& side) { return side.now->at - side.from->at; }

/// From the unrounded positions: a sprite that moves under a pixel a tick mostly stays on its pixel.
Point move_ahead(const TestedSide& side) { return rounded(side.step() * ticks_looked_ahead); }

std::optional<Sweep> sweep_ahead(const TestedPair& pair) {
  if (!both_have_moves(pair) || any_may_have_jumped(pair)) return std::nullopt;
  return pair.a.now->pixels->swept(*pair.b.now->pixels, pair.b.now->at - pair.a.now->at,
                                   move_ahead(pair.a) - move_ahead(pair.b));
}

// On their last moves, the sprites keep their present pictures all the way.
Point offset_before(const TestedPair& pair) { return pair.b.from->at - pair.a.from->at; }
Point relative_move(const TestedPair& pair) { return last_move(pair.a) - last_move(pair.b); }

Rect placed_box(const PlacedSprite& placed) { return placed.pixels->raster()->box.moved(placed.at); }

/// In world pixels.
std::optional<Gap> gap_between(const PlacedSprite& a, const PlacedSprite& b) {
  const Body first = body_at(a.pixels->raster(), a.at);
  const Body second = body_at(b.pixels->raster(), b.at);
  return can_collide(first, second) ? gap(first, second) : std::nullopt;
}

/// The pixels that two sprites share when their pivots are at `at_a` and `at_b`, in world pixels.
PlacedMask shared_pixels(const TestedPair& pair, Point at_a, Point at_b) {
  return overlap_mask(body_at(pair.a.now->pixels->raster(), at_a),
                      body_at(pair.b.now->pixels->raster(), at_b));
}

/// What is worked out about a broken rule while its sentence is made.
struct Figures {
  const Rule* rule;
  PairAsTested pair;
  Rect at;
  std::optional<double> gap;
};

/// Its label, and the file in which its art would be mended, if that says more.
std::string label_with_source(const RecordedSprite& sprite) {
  const std::string& source = sprite.properties->source;
  const std::string label = sprite.label();
  return source.empty() || label.starts_with(source + "#") ? label : fmt::format("{} ({})", label, source);
}

/// Whether the game tested shapes of which none reaches a solid pixel of the sprite's art.
bool has_shapes_off_art(const PlacedSprite& placed) {
  const Shapes& shapes = placed.sprite.properties->shapes;
  const SpriteRaster& raster = *placed.pixels->masks()->raster();
  if (shapes.empty() || !raster.has_frame() || raster.is_only_shapes()) return false;
  const Mask art = raster.collision->mask(raster.source.threshold);
  return art.count() > 0 && std::ranges::none_of(shapes, [&](const Shape& shape) {
           // A point or a line may have bounds of no size.
           return overlaps(art, united(pixel_bounds({shape}), pixel_rect(pixel_at(shape.points[0]))));
         });
}

/// To follow a false hit's sentence. A shape that was left behind by its art is then the likely cause.
std::string shapes_off_art_text(const TestedPair& pair) {
  std::string text;
  for (const PlacedSprite* placed : {pair.a.now, pair.b.now}) {
    if (has_shapes_off_art(*placed))
      text +=
          fmt::format("; the tested shape of {} lies wholly off its art", label_with_source(placed->sprite));
  }
  return text;
}

std::string describe_overlap(Figures& figures, const TestedPair& pair) {
  const PlacedMask shared = shared_pixels(pair, pair.a.now->at, pair.b.now->at);
  figures.at = shared.mask.bounds().moved(shared.origin);
  const std::string pixels = counted(shared.mask.count(), "pixel");
  if (figures.rule == &rule::missed_hit) return "they overlap on " + pixels;
  const std::string& first = pair.a.now->sprite.properties->source;
  const std::string& second = pair.b.now->sprite.properties->source;
  return fmt::format("they overlap on {}, none above alpha {} in both{}", pixels, highest_faint_alpha,
                     first.empty() || second.empty() ? "" : fmt::format(" {} and {}", first, second));
}

std::string describe_gap(Figures& figures, const TestedPair& pair) {
  const PlacedSprite& a = *pair.a.now;
  const PlacedSprite& b = *pair.b.now;
  const auto nearest = gap_between(a, b);
  if (!nearest) {
    const PlacedSprite& blank = a.pixels->raster()->tight.empty() ? a : b;
    figures.at = united(placed_box(blank), pixel_rect(blank.at));
    const bool lacks_shapes = blank.pixels->raster()->lacks_shapes();
    return label_with_source(blank.sprite) +
           (lacks_shapes ? " has no hitbox on this frame" : " has no solid pixel");
  }
  figures.gap = nearest->distance;
  figures.at = united(pixel_rect(nearest->pixel_a), pixel_rect(nearest->pixel_b));
  if (nearest->distance == 0) return "the nearest pixels lie side by side, and none overlap";
  return fmt::format("the nearest pixels are {} px apart", number_text(nearest->distance, 1));
}

double path_steps(Point move) { return std::abs(vec_of(move).x) + std::abs(vec_of(move).y); }

/// In the game's ticks, until the pixels meet on the path that `ahead` swept.
std::int64_t ticks_until(const Sweep& ahead, const TestedPair& pair) {
  const double ticks_ahead = ticks_looked_ahead * static_cast<double>(pair.ticks_a_step);
  const double whole_path = path_steps(move_ahead(pair.a) - move_ahead(pair.b));
  return static_cast<std::int64_t>(std::ceil(ticks_ahead * path_steps(ahead.first_hit) / whole_path));
}

std::string describe_early_hit(Figures& figures, const TestedPair& pair) {
  figures.pair.move_a = move_ahead(pair.a);
  figures.pair.move_b = move_ahead(pair.b);
  return fmt::format("{}, and would have met {} later", describe_gap(figures, pair),
                     counted(ticks_until(sweep_ahead(pair).value(), pair), "tick"));
}

std::string describe_tunnel(Figures& figures, const TestedPair& pair) {
  PairAsTested& as_tested = figures.pair;
  as_tested.a.position = pair.a.from->sprite.position;
  as_tested.b.position = pair.b.from->sprite.position;
  as_tested.move_a = last_move(pair.a);
  as_tested.move_b = last_move(pair.b);
  const Point move = relative_move(pair);
  const Point first_hit =
      pair.a.now->pixels->swept(*pair.b.now->pixels, offset_before(pair), move).value().first_hit;
  // The sweep holds b still. Both are put where b really was by then.
  const Point carried = rounded(vec_of(as_tested.move_b) * (path_steps(first_hit) / path_steps(move)));
  const PlacedMask shared =
      shared_pixels(pair, pair.a.from->at + first_hit + carried, pair.b.from->at + carried);
  figures.at = shared.mask.bounds().moved(shared.origin);
  if (const auto nearest = gap_between(*pair.a.now, *pair.b.now)) figures.gap = nearest->distance;
  if (figures.rule == &rule::not_swept) {
    const bool a_jumped = pair.a.may_have_jumped;
    return fmt::format(
        "{} moved {} px at once, which was taken for a jump and not swept; in a straight line it would have "
        "passed through {}",
        (a_jumped ? as_tested.a : as_tested.b).label(),
        number_text(length((a_jumped ? pair.a : pair.b).step()), 1),
        (a_jumped ? as_tested.b : as_tested.a).label());
  }
  const bool a_is_faster = length(vec_of(as_tested.move_a)) >= length(vec_of(as_tested.move_b));
  return fmt::format("{} passed through {} between two tests, in a step of {} px",
                     (a_is_faster ? as_tested.a : as_tested.b).label(),
                     (a_is_faster ? as_tested.b : as_tested.a).label(), number_text(length(vec_of(move)), 1));
}

std::string describe_pixels(Figures& figures, const TestedPair& pair) {
  if (figures.rule == &rule::early_hit) return describe_early_hit(figures, pair) + shapes_off_art_text(pair);
  if (figures.rule == &rule::phantom_hit) return describe_gap(figures, pair) + shapes_off_art_text(pair);
  const bool is_swept = figures.rule == &rule::tunnel || figures.rule == &rule::not_swept;
  return is_swept ? describe_tunnel(figures, pair) : describe_overlap(figures, pair);
}

/// The game tested it, so it is shown, or else a view of the finding would have no pair to explain.
RecordedSprite unhidden(RecordedSprite sprite) {
  if (!sprite.properties->hidden) return sprite;
  SpriteProperties properties = *sprite.properties;
  properties.hidden = false;
  sprite.properties = std::make_shared<const SpriteProperties>(std::move(properties));
  return sprite;
}

/// "player and rocks", the same both ways round.
std::string sprite_kinds_text(const TestedPair& pair) {
  const auto [first, second] =
      std::minmax({pair.a.now->sprite.properties->kind(), pair.b.now->sprite.properties->kind()});
  return first + " and " + second;
}

}  // namespace

std::optional<BrokenRule> judge_hit(const TestedPair& pair, std::optional<double> slack) {
  if (sprites_touch(*pair.a.now, *pair.b.now, Solidity::firm)) return std::nullopt;
  if (sprites_touch(*pair.a.now, *pair.b.now)) return BrokenRule{&rule::faint_hit, false};
  const auto is_within = [&](double most) {
    const auto nearest = gap_between(*pair.a.now, *pair.b.now);
    return nearest && nearest->distance <= most;
  };
  if (slack && is_within(*slack)) return std::nullopt;
  const std::optional<Sweep> ahead = sweep_ahead(pair);
  if (!ahead) return BrokenRule{&rule::phantom_hit};
  const bool unnoticed = ticks_until(*ahead, pair) <= unnoticed_ticks || (!slack && is_within(unnoticed_gap));
  return BrokenRule{&rule::early_hit, !unnoticed};
}

std::optional<BrokenRule> judge_miss(const TestedPair& pair) {
  if (sprites_touch(*pair.a.now, *pair.b.now)) {
    if (sprites_touch(*pair.a.now, *pair.b.now, Solidity::firm)) return BrokenRule{&rule::missed_hit};
    return std::nullopt;
  }
  if (!both_have_moves(pair) || sprites_touch(*pair.a.from, *pair.b.from)) return std::nullopt;
  const Point move = relative_move(pair);
  if (move == Point{} || !pair.a.now->pixels->tunnels(*pair.b.now->pixels, offset_before(pair), move))
    return std::nullopt;
  return any_may_have_jumped(pair) ? BrokenRule{&rule::not_swept, false} : BrokenRule{&rule::tunnel};
}

std::string cause_of_finding(const Rule* broken, const TestedPair& pair, const std::string* by) {
  return fmt::format("{} between {}{}{}", broken->name, sprite_kinds_text(pair),
                     by == nullptr || by->empty() ? "" : " at ", by == nullptr ? "" : *by);
}

Finding describe_finding(BrokenRule broken, const TestedPair& pair, const std::string* by, TickName tick,
                         std::shared_ptr<const GameRun> run) {
  Figures figures{broken.rule, {unhidden(pair.a.now->sprite), unhidden(pair.b.now->sprite)}};
  const std::string pixels = describe_pixels(figures, pair);
  const RecordedSprite& a = figures.pair.a;
  const RecordedSprite& b = figures.pair.b;
  TickPlace place{tick.run,
                  tick.number,
                  tick.number,
                  by != nullptr ? *by : "",
                  a.id,
                  b.id,
                  a.label() + " x " + b.label(),
                  figures.gap};
  const char* said = by == nullptr                  ? "reported no hit"
                     : is_about_a_miss(broken.rule) ? "said miss"
                                                    : "said hit";
  auto evidence = std::make_shared<TickEvidence>();
  evidence->pair = std::move(figures.pair);
  evidence->run = std::move(run);
  return {.rule = broken.rule,
          .severity = warning_if(broken.warning),
          .message = fmt::format("{} {}; {}", place.by.empty() ? "the game" : place.by, said, pixels),
          .at = figures.at,
          .cause = cause_of_finding(broken.rule, pair, by),
          .cause_is_shared = true,
          .fingerprint = sprite_kinds_text(pair),
          .place = std::move(place),
          .evidence = std::move(evidence)};
}

}  // namespace hitlens::app
