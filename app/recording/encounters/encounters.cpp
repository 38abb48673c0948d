#include "recording/encounters/encounters.hpp"

#include <algorithm>

namespace hitlens::app {

void Encounters::add_unswept(const Jump& jump, AuditLog& log) {
  log.add({.rule = &rule::not_swept,
           .grade = Grade::slight,
           .contact = jump.contact,
           .mover = jump.moment.pair().a.may_have_jumped ? 0U : 1U},
          jump.moment);
}

void Encounters::settle_jumps() {
  // A game that draws first shows the jump itself in the next tick, and what follows it only in the one
  // after.
  const auto shows_jump = [&](const TestedSide& side) {
    const SpriteTrack* const track = side.may_have_jumped ? tracks_.find(side.now->sprite.id) : nullptr;
    return track != nullptr && track->before && track->now.at == side.now->at &&
           track->before->at != side.now->at;
  };
  for (Jump& jump : std::exchange(jumps_, {})) {
    const TestedPair pair = jump.moment.pair();
    if (!jump.has_waited && (shows_jump(pair.a) || shows_jump(pair.b))) {
      jump.has_waited = true;
      jumps_.push_back(std::move(jump));
      continue;
    }
    const auto has_flown = [&](const TestedSide& side) {
      const GameId id = side.now->sprite.id;
      return !side.may_have_jumped || tracks_.keeps_up(id, side.step()) ||
             (jump.has_waited && tracks_.find(id) == nullptr);
    };
    if (!has_flown(pair.a) || !has_flown(pair.b)) {
      add_unswept(jump, log_);
      continue;
    }
    if (jump.is_claimed) ++log_.tally(log_.contacts()[jump.contact].contact.by).false_misses;
    Encounter flown;
    flown.add_pass(jump.moment, jump.contact, log_);
    flown.end(false, log_);
  }
}

void Encounters::note_hit_on_row(IdPair ids, ContactRef contact) {
  const auto has_moved = [&](GameId id) {
    const SpriteTrack* const track = tracks_.find(id);
    return track != nullptr && track->has_moved;
  };
  if (has_moved(ids.first) != has_moved(ids.second))
    hits_on_rows_[{has_moved(ids.first) ? ids.first : ids.second, contact.index}].emplace_back(ids, contact);
}

/// Who falls into a row of spikes hits several at once, and feels only the nearest.
void Encounters::keep_nearest_of_rows() {
  for (const auto& [key, hits] : std::exchange(hits_on_rows_, {})) {
    if (hits.size() < 2) continue;
    std::vector<double> gaps;
    for (const auto& [ids, contact] : hits) {
      const auto open = open_.find(ids);
      gaps.push_back(open != open_.end() ? open->second.encounter.first_gap(contact, log_) : 0);
    }
    const double nearest = std::ranges::min(gaps);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      if (gaps[i] > nearest) open_.at(hits[i].first).encounter.leave_hit_to_nearer(hits[i].second, log_);
    }
  }
}

void Encounters::see(const Observation& seen) {
  const TestedPair& pair = seen.pair;
  if (seen.met_between_tests && pair.may_have_jumped()) {
    constexpr std::size_t most_jumps = 200'000;  // About 60 MiB.
    Jump jump{{pair, log_.tick(), seen.kind}, seen.contact, seen.is_claimed};
    return jumps_.size() < most_jumps ? jumps_.push_back(std::move(jump)) : add_unswept(jump, log_);
  }
  ContactFacts& facts = log_.contacts()[seen.contact];
  const bool meets = seen.hit || seen.touch == Touch::firm || seen.met_between_tests;
  if (facts.sides[0].sightings == 0) Aftermath::sight(seen, tracks_, facts);
  if (!meets) return;
  facts.hit_claims += seen.hit ? 1 : 0;
  const auto [entry, is_new] = open_.try_emplace({pair.a.now->sprite.id, pair.b.now->sprite.id});
  Open& open = entry->second;
  if (is_new) Aftermath::sight(seen, tracks_, facts);
  if (seen.hit && !open.encounter.has_hit(seen.contact, log_)) {
    aftermath_.watch(seen, tracks_, facts);
    shots_.note_hit(seen, facts.contact.by, tracks_);
    for (const GameId id : {entry->first.first, entry->first.second})
      new_hits_.emplace_back(id, seen.contact.index);
    note_hit_on_row(entry->first, seen.contact);
  }
  open.last_near = open.last_met = ticks_;
  open.encounter.see(seen, tracks_, log_);
  if (seen.met_between_tests) open.encounter.add_pass({pair, log_.tick(), seen.kind}, seen.contact, log_);
  stuck_.see(seen, tracks_, facts);
  constexpr std::size_t most_open = 100'000;  // About 100 MiB. Past it, a tick is judged by itself.
  if (!is_new || open_.size() <= most_open) return;
  open.encounter.end(false, log_);
  open_.erase(entry);
}

bool Encounters::has_parted(IdPair ids, Open& open) {
  if (ticks_ - open.last_met > longest_lull) return true;
  if (ticks_ - open.last_near < unnoticed_ticks) return false;
  SpriteTrack* const a = tracks_.find(ids.first);
  SpriteTrack* const b = tracks_.find(ids.second);
  for (SpriteTrack* track : {a, b}) {
    if (track == nullptr || track->now.sprite.properties->appearance.backdrop) return true;
    const SpritePixels& pixels = tracks_.pixels_of(*track);
    if (pixels.error() || pixels.is_level()) return true;
  }
  if (!are_near(a->now, b->now, encounter_margin)) return true;
  open.last_near = ticks_;
  return false;
}

void Encounters::add_untested_passes(const Tick& tick) {
  for (const auto& [shot, moment, by] : shots_.passes(tick, tracks_)) {
    const RecordedSprite& a = moment.pair().a.now->sprite;
    const RecordedSprite& b = moment.pair().b.now->sprite;
    const ContactRef contact = log_.contacts().find(*a.properties, *b.properties, by);
    Open& open = open_[{a.id, b.id}];
    open.last_near = open.last_met = ticks_;
    if (!open.encounter.has_hit(contact, log_)) open.encounter.add_pass(moment, contact, log_);
  }
}

void Encounters::end_tick(const Tick& tick, const std::vector<GameId>& gone) {
  keep_nearest_of_rows();
  add_untested_passes(tick);
  aftermath_.end_tick(tick, gone, tracks_, log_.contacts());
  stuck_.end_tick(tick, gone, tracks_, log_);
  std::ranges::sort(new_hits_);
  for (auto entry = open_.begin(); entry != open_.end();) {
    const IdPair ids = entry->first;
    const auto has_rival = [&](ContactRef contact) {
      return std::ranges::binary_search(new_hits_, std::pair(ids.first, contact.index)) ||
             std::ranges::binary_search(new_hits_, std::pair(ids.second, contact.index));
    };
    if (!new_hits_.empty()) entry->second.encounter.note_rivals(has_rival, log_.tick());
    const bool is_gone =
        std::ranges::binary_search(gone, ids.first) || std::ranges::binary_search(gone, ids.second);
    if (!is_gone && !has_parted(ids, entry->second)) {
      ++entry;
      continue;
    }
    stop_if_cancelled();
    entry->second.encounter.end(is_gone, log_);
    entry = open_.erase(entry);
  }
  new_hits_.clear();
  ++ticks_;
}

void Encounters::end_all(AuditLog& log) const {
  for (const Jump& jump : jumps_) add_unswept(jump, log);
  for (const auto& [ids, open] : open_) {
    stop_if_cancelled();
    open.encounter.end(false, log);
  }
  stuck_.end_all(log);
  aftermath_.end_all(log.contacts());
}

void Encounters::end_run() {
  end_all(log_);
  jumps_.clear();
  open_.clear();
  stuck_ = {};
  shots_ = {};
  aftermath_ = {};
}

}  // namespace hitlens::app
