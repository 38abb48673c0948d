#include "recording/rules/fault_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {
namespace {

/// What is worked out about a fault while its sentence is made.
struct Figures {
  const Fault& fault;
  PairAsTested pair;
  Rect at;
  std::optional<double> gap;
  ClaimKind kind = ClaimKind::unknown;
};

/// Its label, and the file in which its art would be mended, if that says more.
std::string label_with_source(const RecordedSprite& sprite) {
  const std::string& source = sprite.properties->source;
  const std::string label = sprite.label();
  return source.empty() || label.starts_with(source + "#") ? label : fmt::format("{} ({})", label, source);
}

/// Tells a shape that is misplaced or lags from one that only takes in the picture's padding.
std::string shift_remark(Rect frame, Rect shapes) {
  const auto shift = [](int frame_start, int frame_size, int start, int size) {
    const int of_start = start - frame_start;
    const int of_end = of_start + size - frame_size;
    return of_start > 0 ? std::max(0, std::min(of_start, of_end)) : std::min(0, std::max(of_start, of_end));
  };
  const Point by{shift(frame.x, frame.w, shapes.x, shapes.w), shift(frame.y, frame.h, shapes.y, shapes.h)};
  return length(vec_of(by)) > default_slack
             ? fmt::format(", and is shifted by ({}, {}) from its picture", by.x, by.y)
             : "";
}

/// Whether the shapes would fit the art far better if they were mirrored in its frame.
bool is_unflipped(Rect frame, Rect art, Rect shapes) {
  const auto fit = [&](Rect box) {
    return static_cast<double>(area_of(intersection(box, art))) /
           static_cast<double>(area_of(united(box, art)));
  };
  const Rect across{2 * frame.x + frame.w - shapes.x - shapes.w, shapes.y, shapes.w, shapes.h};
  const Rect down{shapes.x, 2 * frame.y + frame.h - shapes.y - shapes.h, shapes.w, shapes.h};
  constexpr double good_fit = 0.6;  // As a share of the box round both.
  constexpr double far_better = 0.2;
  return std::max(fit(across), fit(down)) >= std::max(good_fit, fit(shapes) + far_better);
}

/// How the game's shapes lie to the art, where that is likely to be the cause. Otherwise nothing.
std::string shapes_remark(const PlacedSprite& placed, const PlacedSprite& other) {
  const Body art = body_of(placed);
  const Body shapes = game_body_of(placed);
  if (shapes.raster == art.raster || !shapes.active || art.solid_pixels() == 0) return "";
  const std::string whose = "; the tested shape of " + label_with_source(placed.sprite);
  const std::string unflipped = is_unflipped(art.box, art.tight_box(), shapes.tight_box())
                                    ? ", and fits its mirror image, so it does not flip with the picture"
                                    : "";
  if (!overlaps(art, shapes)) return whose + " lies wholly off its art" + unflipped;
  const Body target = body_of(other);
  if (!can_collide(art, target) || target.solid_pixels() == 0) return "";
  const double past = gap(art, target).value().distance - gap(shapes, target).value().distance;
  if (past <= default_slack) return "";
  return fmt::format("{} reaches {} px past its art{}", whose, number_text(past, 0),
                     unflipped.empty() ? shift_remark(art.box, shapes.tight_box()) : unflipped);
}

std::string describe_overlap(Figures& figures, const TestedPair& pair) {
  const PlacedMask shared = shared_pixels(pair, pair.a.now->at, pair.b.now->at);
  figures.at = shared.mask.bounds().moved(shared.origin);
  const std::string pixels = counted(shared.mask.count(), "pixel");
  if (figures.fault.rule != &rule::faint_hit) return "they overlap on " + pixels;
  const std::string& first = pair.a.now->sprite.properties->source;
  const std::string& second = pair.b.now->sprite.properties->source;
  return fmt::format("they overlap on {}, none above alpha {} in both{}", pixels, highest_faint_alpha,
                     first.empty() || second.empty() ? "" : fmt::format(" {} and {}", first, second));
}

std::string describe_blank(Figures& figures, const PlacedSprite& blank) {
  const SpriteRaster& raster = *blank.pixels->raster();
  figures.at = united(raster.box.moved(blank.at), pixel_rect(blank.at));
  return label_with_source(blank.sprite) +
         (raster.lacks_shapes() ? " has no hitbox on this frame" : " has no solid pixel");
}

std::string describe_false_hit(Figures& figures, const TestedPair& pair) {
  const PlacedSprite& a = *pair.a.now;
  const PlacedSprite& b = *pair.b.now;
  const auto nearest = gap_between(pair);
  if (!nearest) return describe_blank(figures, a.pixels->raster()->tight.empty() ? a : b);
  figures.gap = nearest->distance;
  figures.at = united(pixel_rect(nearest->pixel_a), pixel_rect(nearest->pixel_b));
  std::string text = nearest->distance == 0 ? "the nearest pixels lie side by side, and none overlap"
                                            : fmt::format("the nearest pixels are {} px apart",
                                                          number_text(nearest->distance, 1));
  if (const auto meeting = figures.fault.rule == &rule::early_hit ? meeting_ahead(pair) : std::nullopt) {
    figures.pair.move_a = meeting->move_a;
    figures.pair.move_b = meeting->move_b;
    text += figures.fault.was_never_shown
                ? fmt::format(", and would have met {} after the last picture",
                              counted(meeting->ticks + 1, "tick"))
                : fmt::format(", and would have met {} later", counted(meeting->ticks, "tick"));
  }
  if (figures.kind == ClaimKind::pixels && nearest->distance > default_slack)
    text += "; the game tested masks, so one of them does not flip, turn, change or move with its picture";
  return text + shapes_remark(a, b) + shapes_remark(b, a);
}

std::string describe_pass(Figures& figures, const TestedPair& pair) {
  PairAsTested& as_tested = figures.pair;
  as_tested.a.position = pair.a.from->sprite.position;
  as_tested.b.position = pair.b.from->sprite.position;
  as_tested.move_a = pair.a.last_move();
  as_tested.move_b = pair.b.last_move();
  const Point move = pair.relative_move();
  // A tried encounter keeps its places as floats, which may put the two a pixel further apart than they were.
  const auto sweep = pair.a.now->pixels->swept(*pair.b.now->pixels, pair.offset_before(), move);
  const Point first_hit = sweep ? sweep->first_hit : move;
  // The sweep holds b still. Both are put where b really was by then.
  const double share =
      move == Point{} ? 0
                      : static_cast<double>(path_length(first_hit)) / static_cast<double>(path_length(move));
  const Point carried = rounded(vec_of(as_tested.move_b) * share);
  const PlacedMask shared =
      shared_pixels(pair, pair.a.from->at + first_hit + carried, pair.b.from->at + carried);
  figures.at = shared.mask.bounds().moved(shared.origin);
  if (const auto nearest = gap_between(pair)) figures.gap = nearest->distance;
  const bool is_first = figures.fault.mover == 0;
  const std::string mover = (is_first ? as_tested.a : as_tested.b).label();
  const std::string other = (is_first ? as_tested.b : as_tested.a).label();
  if (figures.fault.rule == &rule::not_swept) {
    return fmt::format(
        "{} moved {} px at once, which was taken for a jump and not swept; in a straight line it would have "
        "passed through {}",
        mover, number_text(length((is_first ? pair.a : pair.b).step()), 1), other);
  }
  return fmt::format("{} {} {} between two tests", mover,
                     figures.fault.rule == &rule::tunnel ? "passed through" : "grazed", other);
}

std::string describe_pixels(Figures& figures, const TestedPair& pair) {
  const Rule* const broken = figures.fault.rule;
  if (broken == &rule::early_hit || broken == &rule::phantom_hit) return describe_false_hit(figures, pair);
  const bool is_swept = is_about_a_miss(broken) && touch_of(pair) == Touch::none;
  return is_swept ? describe_pass(figures, pair) : describe_overlap(figures, pair);
}

/// The game tested it, so it is shown, or else a view of the finding would have no pair to explain.
RecordedSprite unhidden(RecordedSprite sprite) {
  if (!sprite.properties->hidden) return sprite;
  SpriteProperties properties = *sprite.properties;
  properties.hidden = false;
  sprite.properties = std::make_shared<const SpriteProperties>(std::move(properties));
  return sprite;
}

/// The three parts of a cause's sentence: "Fly hurts Player", " from {} px away", and what stands for the
/// figure in the cause's own text.
struct CausePhrases {
  std::string event;
  const char* with_size;
  const char* without_size;
};

CausePhrases phrases_for(const Fault& fault, const ContactRole& role) {
  const auto& [a, b, by] = role.contact;
  const bool a_moves = (fault.contact.side(fault.mover) == 1) == role.is_turned_round;
  const std::string& mover = a_moves ? a : b;
  const std::string& other = a_moves ? b : a;
  if (fault.rule == &rule::tunnel) return {mover + " passes through " + other, " in a step of {} px", ""};
  if (fault.rule == &rule::not_swept) return {mover + " jumps over " + other, "", ""};
  if (fault.rule == &rule::stuck) return {mover + " is stuck in " + other, " for {} ticks", ""};
  if (fault.rule == &rule::missed_hit) return {a + " goes into " + b + " with no hit", ", {} px deep", ""};
  const std::string event = role.role == Role::hurts ? b + " hurts " + a : a + " hits " + b;
  if (fault.rule == &rule::faint_hit) return {event + " with nearly transparent pixels", "", ""};
  if (!fault.size) return {event + " while one of them shows nothing", "", ""};
  return {event, " from {} px away", " from afar"};
}

/// An unfair death is the worst that a player meets, and falling through the world comes next.
int rank_of(const Fault& fault, Role role) {
  if (fault.rule == &rule::tunnel || fault.rule == &rule::stuck) return 2;
  return role == Role::hurts && !is_about_a_miss(fault.rule) ? 3 : 1;
}

}  // namespace

Finding draft_finding(const Fault& fault, const Moment& moment, const std::string& by,
                      std::shared_ptr<const GameRun> run) {
  const TestedPair pair = moment.pair();
  Figures figures{fault, {unhidden(pair.a.now->sprite), unhidden(pair.b.now->sprite)}};
  figures.kind = moment.kind;
  std::string pixels = describe_pixels(figures, pair);
  const RecordedSprite& a = figures.pair.a;
  const RecordedSprite& b = figures.pair.b;
  // A baseline knows a finding by this, so it is the same both ways round.
  const auto [first, second] = std::minmax({a.properties->kind(), b.properties->kind()});
  TickPlace place{moment.tick.run,
                  moment.tick.number,
                  std::max(moment.tick.number, fault.last_tick),
                  by,
                  a.id,
                  b.id,
                  a.label() + " x " + b.label(),
                  figures.gap,
                  fault.size};
  place.since = fault.first_tick;
  auto evidence = std::make_shared<TickEvidence>();
  evidence->pair = std::move(figures.pair);
  evidence->run = std::move(run);
  evidence->kind = moment.kind;
  return {.rule = fault.rule,
          .message = std::move(pixels),
          .at = figures.at,
          .cause_is_shared = true,
          .fingerprint = first + " and " + second,
          .place = std::move(place),
          .evidence = std::move(evidence)};
}

FaultWording::FaultWording(const Fault& fault, const ContactRole& role, std::size_t position)
    : position_(position) {
  const CausePhrases phrases = phrases_for(fault, role);
  const bool is_of_hits = !is_about_a_miss(fault.rule) && fault.rule != &rule::stuck;
  *words_ = {.event = phrases.event,
             .size_pattern = phrases.with_size,
             .where = role.contact.by.empty() ? "" : ", at " + role.contact.by,
             .out_of = is_of_hits ? role.hits : role.encounters,
             .unit = is_of_hits ? "hit" : "encounter",
             .rank = rank_of(fault, role.role)};
  // A game may give each kind of tile a layer, and one fix in its test mends them all.
  ContactRole of_cause = role;
  if (role.role == Role::solid && !role.contact.by.empty()) of_cause.contact.b = "something solid";
  cause_ = phrases_for(fault, of_cause).event + phrases.without_size + words_->where;
}

void FaultWording::complete(Finding& draft) const {
  std::get<TickPlace>(draft.place).contact = position_;
  draft.cause = cause_;

  draft.cause_words = words_;
}

}  // namespace hitlens::app
