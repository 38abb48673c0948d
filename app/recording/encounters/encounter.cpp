#include "recording/encounters/encounter.hpp"

#include <algorithm>

#include "base/rects.hpp"
#include "recording/encounters/deepest_overlap.hpp"

namespace hitlens::app {
namespace {

/// Around what the game tested of a sprite, as far as that is known, with the pivot at `at`.
Rect tested_box(const PlacedSprite& placed, Point at) {
  const Body body = game_body_of(placed);
  return (placed.sprite.properties->shapes.empty() ? body.box : body.tight_box()).moved(at - placed.at);
}

/// Whether two sprites, drawn at `offset` now and at `earlier` before, lean on each other along an axis.
bool lean(const TestedPair& pair, Point offset, Point earlier) {
  if (offset.x != earlier.x && offset.y != earlier.y) return false;
  if (pair.a.now->pixels->is_level() || pair.b.now->pixels->is_level()) return true;
  const Rect a = tested_box(*pair.a.now, {});
  const Rect b = tested_box(*pair.b.now, offset);
  const int shared_width = std::min(a.x + a.w, b.x + b.w) - std::max(a.x, b.x);
  const int shared_height = std::min(a.y + a.h, b.y + b.h) - std::max(a.y, b.y);
  const auto is_edge = [](int shared) { return std::abs(shared) <= default_slack; };
  return (offset.x == earlier.x && is_edge(shared_width) && shared_height > default_slack) ||
         (offset.y == earlier.y && is_edge(shared_height) && shared_width > default_slack);
}

Point drawn_at(const PlacedSprite& tested, SpriteTracks& tracks) {
  const SpriteTrack* const track = tracks.find(tested.sprite.id);
  return track != nullptr ? track->now.at : tested.at;
}

std::optional<double> gap_in_pixels(const TestedPair& pair) {
  const std::optional<Gap> nearest = gap_between(pair);
  return nearest ? std::optional(nearest->distance) : std::nullopt;
}

/// Whether the game's shapes were left behind or blown up, or its masks are wrong, so that a wide hit is no
/// matter of a tick or two.
bool has_stray_shapes(const TestedPair& pair, ClaimKind kind) {
  if (kind == ClaimKind::pixels && gap_in_pixels(pair) > encounter_margin) return true;
  const auto reaches_far = [](const PlacedSprite& placed) {
    if (placed.sprite.properties->shapes.empty()) return false;
    const Rect allowed = inflated(body_of(placed).box, encounter_margin);
    return united(allowed, game_body_of(placed).tight_box()) != allowed;
  };
  return !are_near(*pair.a.now, *pair.b.now, encounter_margin) &&
         (reaches_far(*pair.a.now) || reaches_far(*pair.b.now));
}

/// Whether a hit that seemed to be on time has turned out early, since the two now come slower.
bool has_slowed(const Moment& first_hit, const TestedPair& now) {
  const TestedPair then = first_hit.pair();
  if (!then.has_moves() || !now.has_moves() ||
      2 * path_length(now.relative_move()) > path_length(then.relative_move()))
    return false;
  const std::optional<Meeting> expected = meeting_ahead(then);
  const std::optional<Meeting> meeting =
      expected && expected->ticks <= unnoticed_ticks ? meeting_ahead(now) : std::nullopt;
  return meeting && meeting->ticks > unnoticed_ticks;
}

/// A sprite with no layer goes by its art, so its contact may change in the middle of an encounter.
bool is_one_test(ContactRef one, ContactRef other, AuditLog& log) {
  return one.index == other.index || log.contacts()[one].contact.by == log.contacts()[other].contact.by;
}

std::optional<Role> given_role(ContactRef contact, AuditLog& log) {
  const std::optional<RoleEntry>& entry = log.contacts()[contact].entry;
  return entry ? entry->role : std::nullopt;
}

/// Whether the two are no further apart than they could be two ticks after touching, at their earlier speeds.
bool may_have_just_parted(const TestedPair& pair, SpriteTracks& tracks) {
  double speed = 0;
  for (const TestedSide* side : {&pair.a, &pair.b}) {
    const SpriteTrack* const track = tracks.find(side->now->sprite.id);
    if (side->may_have_jumped) return false;
    if (track != nullptr && track->two_before) {
      speed += length(track->before->sprite.position - *track->two_before);
    } else if (side->from != nullptr) {
      speed += length(side->step());
    }
  }
  return are_near(*pair.a.now, *pair.b.now,
                  encounter_margin + static_cast<int>(std::min(unnoticed_ticks * speed, 1e6)));
}

/// Whether a shot has just appeared on the other sprite, and beside no third one that may have fired it.
bool is_at_muzzle(const TestedPair& pair, SpriteTracks& tracks) {
  const auto is_fired_by = [&](const PlacedSprite& shot, const PlacedSprite& gun) {
    const SpriteTrack* const track = tracks.find(shot.sprite.id);
    return track != nullptr && !track->before && traits_of(*shot.sprite.properties).shot &&
           (!track->appeared_beside ||
            track->appeared_beside->kind_view() == gun.sprite.properties->kind_view());
  };
  return is_fired_by(*pair.a.now, *pair.b.now) || is_fired_by(*pair.b.now, *pair.a.now);
}

std::size_t faster_of(const TestedPair& pair) {
  return distance_squared(pair.a.last_move()) >= distance_squared(pair.b.last_move()) ? 0 : 1;
}

}  // namespace

bool is_ahead_of_picture(const PlacedSprite& tested, SpriteTracks& tracks) {
  const SpriteTrack* const track = tracks.find(tested.sprite.id);
  return track != nullptr && track->now.at != tested.at &&
         tracks.moved_after_drawing(*track, tested.sprite.position);
}

bool has_died(const PlacedSprite& tested, SpriteTracks& tracks) {
  const SpriteTrack* const track = tracks.find(tested.sprite.id);
  return track != nullptr && track->changes_art && track->before &&
         shows_death(*track->before->sprite.properties) && !shows_death(*track->first_look);
}

std::optional<std::size_t> faller_of(const TestedPair& pair) {
  const auto falls_on = [](const TestedSide& upper, const TestedSide& lower) {
    const Rect top = upper.now->pixels->bounds().moved(upper.now->at);
    const Rect under = lower.now->pixels->bounds().moved(lower.now->at);
    return upper.from != nullptr && !upper.may_have_jumped && upper.step().y > 0 &&
           top.y + top.h - upper.step().y <= under.y + under.h / 2.0;
  };
  if (falls_on(pair.a, pair.b)) return 0;
  return falls_on(pair.b, pair.a) ? std::optional<std::size_t>(1) : std::nullopt;
}

bool are_near(const PlacedSprite& a, const PlacedSprite& b, int margin) {
  return intersects(inflated(a.pixels->bounds().moved(a.at), margin + 1), b.pixels->bounds().moved(b.at));
}

Encounter::Test& Encounter::test_for(ContactRef contact, AuditLog& log) {
  const auto known =
      std::ranges::find_if(tests_, [&](const Test& test) { return is_one_test(test.contact, contact, log); });
  return known != tests_.end() ? *known : tests_.emplace_back(Test{contact});
}

bool Encounter::has_hit(ContactRef contact, AuditLog& log) const {
  return std::ranges::any_of(
      tests_, [&](const Test& test) { return test.hits && is_one_test(test.contact, contact, log); });
}

double Encounter::first_gap(ContactRef contact, AuditLog& log) {
  const std::optional<Hits>& hits = test_for(contact, log).hits;
  return hits && hits->touch == Touch::none ? gap_in_pixels(hits->first.pair()).value_or(0) : 0;
}

void Encounter::leave_hit_to_nearer(ContactRef contact, AuditLog& log) {
  if (std::optional<Hits>& hits = test_for(contact, log).hits) hits->follows_another = true;
}

void Encounter::see(const Observation& seen, SpriteTracks& tracks, AuditLog& log) {
  const TickName tick = log.tick();
  if (!seen.hit && seen.touch != Touch::firm) return;
  Test& test = test_for(seen.contact, log);
  if (seen.hit) {
    see_hit(test, seen, tracks, log);
  } else if (!test.hits && !log.leads_in()) {
    if (test.overlaps.empty()) test.began_at_muzzle = is_at_muzzle(seen.pair, tracks);
    see_overlap(test, seen, tick);
  }
  last_met_ = tick.number;
  if (seen.touch != Touch::firm) return;
  last_touch_ = tick.number;
  for (Test& other : tests_) {
    if (other.hits && !other.hits->first_touch) other.hits->first_touch = tick.number;
  }
}

/// A game that sweeps its moves, or tells of a hit a tick or two after it, finds the two already parted.
bool Encounter::has_touched_lately(const TestedPair& pair, SpriteTracks& tracks, std::int64_t tick) const {
  if (!may_have_just_parted(pair, tracks)) return false;
  if (last_touch_ && tick - *last_touch_ <= unnoticed_ticks) return true;
  if (!pair.has_moves() || pair.may_have_jumped() || pair.ticks_a_step > unnoticed_ticks) return false;
  SpritePixels& a = *pair.a.now->pixels;
  SpritePixels& b = *pair.b.now->pixels;
  if (pair.relative_move() != Point{} && a.swept(b, pair.offset_before(), pair.relative_move())) return true;
  const SpriteTrack* const first = tracks.find(pair.a.now->sprite.id);
  const SpriteTrack* const second = tracks.find(pair.b.now->sprite.id);
  return pair.ticks_a_step == 1 && first != nullptr && second != nullptr && first->two_before &&
         second->two_before &&
         a.touches(b, tracks.pixel_of(*second->two_before) - tracks.pixel_of(*first->two_before),
                   Solidity::firm);
}

Encounter::Hits Encounter::first_hit(const Observation& seen, SpriteTracks& tracks, AuditLog& log) const {
  const TestedPair& pair = seen.pair;
  const TickName tick = log.tick();
  Hits hits{{pair, tick, seen.kind},
            seen.touch,
            seen.touch == Touch::none && has_touched_lately(pair, tracks, tick.number) &&
                !has_stray_shapes(pair, seen.kind),
            tick.number};
  for (const Test& other : tests_) {
    if (other.hits && other.hits->last == tick.number) hits.repeats = other.contact.index;
  }
  if (seen.touch == Touch::firm) return hits;
  hits.follows_another = std::ranges::any_of(tests_, [&](const Test& other) {
    return other.hits &&
           ((other.hits->began_near && are_near(*pair.a.now, *pair.b.now, encounter_margin)) ||
            other.hits->first.tick == tick) &&
           given_role(other.contact, log) == given_role(seen.contact, log);
  });
  for (const PlacedSprite* placed : {pair.a.now, pair.b.now}) {
    const SpriteTrack* const track = tracks.find(placed->sprite.id);
    if (track == nullptr) continue;
    if (has_died(*placed, tracks)) hits.is_on_corpse = true;
    if (is_ahead_of_picture(*placed, tracks)) hits.is_ahead_of_picture = true;
    const SpriteRaster& raster = *placed->pixels->masks()->raster();
    const bool is_new = !track->two_before && log.audit().ticks > unnoticed_ticks;
    if (raster.tight.empty() && !raster.lacks_shapes() && (track->changes_art || is_new))
      hits.is_between_pictures = true;
  }
  return hits;
}

void Encounter::see_hit(Test& test, const Observation& seen, SpriteTracks& tracks, AuditLog& log) {
  const TestedPair& pair = seen.pair;
  const TickName tick = log.tick();
  const bool is_near = seen.touch != Touch::none || are_near(*pair.a.now, *pair.b.now, encounter_margin);
  if (!test.hits) {
    test.hits = first_hit(seen, tracks, log);
    test.overlaps.clear();
    test.hits->began_near = is_near || test.hits->was_touching;
  } else if (test.hits->last == tick.number) {
    return;
  }
  Hits& hits = *test.hits;
  hits.last = tick.number;
  if (seen.touch != Touch::firm && !hits.first_touch) hits.last_apart = tick.number;
  const bool has_pixels = !pair.a.now->pixels->bounds().empty() && !pair.b.now->pixels->bounds().empty();
  const bool was_fair = hits.touch != Touch::none || hits.was_touching;
  if (was_fair && !is_near && has_pixels && !hits.stray && !has_touched_lately(pair, tracks, tick.number))
    hits.stray = Moment(pair, tick, seen.kind);
  if (hits.touch != Touch::none) return;
  if (!hits.first_touch && !hits.stray && !hits.was_touching && seen.touch == Touch::none &&
      has_slowed(hits.first, pair))
    hits.stray = Moment(pair, tick, seen.kind);
  const Point offset = drawn_at(*pair.b.now, tracks) - drawn_at(*pair.a.now, tracks);
  if (hits.drawn_offset && hits.leaning < unnoticed_ticks && lean(pair, offset, *hits.drawn_offset))
    ++hits.leaning;
  hits.drawn_offset = offset;
}

void Encounter::see_overlap(Test& test, const Observation& seen, TickName tick) {
  const TestedPair& pair = seen.pair;
  if (test.overlaps.empty()) test.first_overlap = tick.number;
  test.last_overlap = tick.number;
  if (!test.overlaps.empty()) {
    const TestedPair last = test.overlaps.back().pair();
    if (last.offset() == pair.offset() && last.a.now->pixels == pair.a.now->pixels &&
        last.b.now->pixels == pair.b.now->pixels)
      return;
  }
  // Measuring is put off, since a hit mostly follows. It is done early only to bound the memory.
  constexpr std::size_t most_kept = 128;
  if (test.overlaps.size() == most_kept) test.overlaps = {*deepest_of(test.overlaps).moment};
  test.overlaps.emplace_back(TestedPair{{pair.a.now}, {pair.b.now}}, tick, seen.kind);
}

void Encounter::add_pass(const Moment& moment, ContactRef contact, AuditLog& log) {
  Test& test = test_for(contact, log);
  last_met_ = moment.tick.number;
  const TestedPair pair = moment.pair();
  // On a level, a hit a moment ago may have been on quite another wall.
  const bool was_just_hit = test.hits && test.hits->first_touch &&
                            moment.tick.number - test.hits->last <= 2 * unnoticed_ticks &&
                            !pair.a.now->pixels->is_level() && !pair.b.now->pixels->is_level();
  if (test.tunnel || was_just_hit || log.leads_in(moment.tick)) return;
  if (goes_through(pair, log.contacts()[contact].given_slack.value_or(0)) &&
      game_shapes_meet_between_tests(pair)) {
    test.tunnel = moment;
  } else if (!test.clip) {
    test.clip = moment;
  }
}

void Encounter::note_rivals(const std::function<bool(ContactRef)>& has_rival, TickName tick) {
  for (Test& test : tests_) {
    if (!test.overlaps.empty() && has_rival(test.contact)) test.last_rival = tick.number;
  }
}

bool Encounter::is_noticed(const Test& missing, AuditLog& log) const {
  const std::optional<Role> own = given_role(missing.contact, log);
  return std::ranges::any_of(tests_, [&](const Test& other) {
    const std::optional<Role> role = given_role(other.contact, log);
    return other.hits && other.hits->began_near && role != Role::trigger && role != Role::ignore &&
           (!own || !role || own == role);
  });
}

void Encounter::judge_hits(const Test& test, bool is_cut_short, AuditLog& log) {
  const Hits& hits = *test.hits;
  if (hits.follows_another) return;
  Fault fault{.grade = Grade::slight, .contact = test.contact, .last_tick = hits.last_apart};
  const bool is_fair = hits.touch != Touch::none || hits.was_touching;
  if (is_fair && !hits.stray) {
    fault.rule = &rule::faint_hit;
    if (hits.touch == Touch::faint) log.add(fault, hits.first);
    return;
  }
  const bool is_stray = hits.stray.has_value();
  const Moment& moment = is_stray ? *hits.stray : hits.first;
  if (is_fair) fault.last_tick = hits.last;
  fault.size = gap_in_pixels(moment.pair());
  fault.repeats = hits.repeats;
  fault.faller = faller_of(moment.pair());
  const ContactFacts& facts = log.contacts()[test.contact];
  const bool is_within_slack = fault.size && *fault.size <= facts.tolerance();
  const bool rests = hits.leaning >= unnoticed_ticks;
  // A slack that the user gave says that so much is meant.
  if (is_within_slack && (rests || facts.given_slack)) return;
  const std::optional<Meeting> meeting = meeting_ahead(moment.pair());
  // Gravity may bring them together sooner than their speeds say. A leap from afar does not count.
  const double speed = moment.pair().has_moves() ? length(vec_of(moment.pair().relative_move())) : 0;
  const bool touched_soon = !is_stray && hits.first_touch &&
                            *hits.first_touch - moment.tick.number <= unnoticed_ticks &&
                            fault.size <= 4 * (speed + 1);
  fault.rule = meeting || touched_soon ? &rule::early_hit : &rule::phantom_hit;
  // The player counts from the last picture, and this hit ended the two before the next one.
  fault.was_never_shown =
      hits.is_ahead_of_picture && is_cut_short && log.tick().number - moment.tick.number <= 1;
  const bool is_on_time =
      (touched_soon || (meeting && meeting->ticks + (fault.was_never_shown ? 1 : 0) <= unnoticed_ticks)) &&
      !has_stray_shapes(moment.pair(), moment.kind);
  if (is_on_time && rests) return;
  constexpr double widest_padding = 16;
  if (!is_within_slack && !is_on_time && !hits.is_between_pictures && !hits.is_on_corpse)
    fault.grade = fault.size > widest_padding ? Grade::far_apart : rests ? Grade::resting : Grade::plain;
  log.add(fault, moment);
}

void Encounter::judge_misses(const Test& test, bool is_cut_short, AuditLog& log) const {
  Fault fault{&rule::missed_hit, Grade::slight, test.contact};
  if (test.overlaps.empty()) {
    if (!test.clip) return;
    fault.mover = faster_of(test.clip->pair());
    return log.add(fault, *test.clip);
  }
  const ContactFacts& facts = log.contacts()[test.contact];
  const double slack = facts.tolerance();
  // Finding the very deepest tick of turning sprites is a third of an audit's work where all of them turn.
  constexpr std::int64_t most_searched = 200;
  const auto [moment, depth] =
      deepest_of(test.overlaps, facts.encounters > most_searched ? std::optional(slack) : std::nullopt);
  fault.first_tick = test.first_overlap;
  fault.last_tick = test.last_overlap;
  fault.size = depth.pixels();
  // A shot that another target took just as it came never had its turn.
  const std::int64_t ticks = test.last_overlap - test.first_overlap;
  constexpr std::int64_t longest_entry =
      6;  // A tenth of a second, for a long shot that hits with its middle.
  const bool was_taken = test.last_rival && std::abs(*test.last_rival - test.last_overlap) <= 1;
  const bool had_no_time =
      (was_taken && ticks < longest_entry) ||
      (is_cut_short && log.tick().number - test.last_overlap <= 1 && ticks < unnoticed_ticks);
  if (depth.pixels() > slack && !had_no_time && !test.began_at_muzzle)
    fault.grade = depth.is_half_through ? Grade::half_through : Grade::plain;
  log.add(fault, *moment);
}

void Encounter::end(bool is_cut_short, AuditLog& log) const {
  for (const Test& test : tests_) {
    ContactFacts& facts = log.contacts()[test.contact];
    const bool is_counted = !log.leads_in({log.tick().run, last_met_});
    facts.encounters += is_counted ? 1 : 0;
    facts.hits += is_counted && test.hits ? 1 : 0;
    if (test.tunnel) {
      const TestedPair pair = test.tunnel->pair();
      log.add({.rule = &rule::tunnel,
               .contact = test.contact,
               .size = length(vec_of(pair.relative_move())),
               .mover = faster_of(pair)},
              *test.tunnel);
    }
    if (test.hits) {
      judge_hits(test, is_cut_short, log);
    } else if (!test.tunnel && !is_noticed(test, log)) {
      judge_misses(test, is_cut_short, log);
    }
  }
}

}  // namespace hitlens::app
