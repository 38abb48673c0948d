#include "recording/rules/unclaimed_pairs.hpp"

#include "base/rects.hpp"
#include "recording/rules/audit_watcher.hpp"

namespace hitlens::app {

void UnclaimedPairs::start_run(const Tick& first) {
  complete_ = CompletePairs(*first.run);
  coverage_.expect_layers({first.run->number, first.number}, *first.run);
  named_layers_ = {};
  for (const auto& [a, b] : first.run->complete) {
    named_layers_.add(a);
    named_layers_.add(b);
  }
}

void UnclaimedPairs::see_layers(SpriteTracks& tracks) {
  for (const SpriteTrack& track : tracks.all()) {
    const SpriteProperties& properties = track.now.sprite.properties->unposed();
    const SpriteProperties* const before =
        track.before ? &track.before->sprite.properties->unposed() : nullptr;
    if (before == &properties || (before != nullptr && before->layer == properties.layer)) continue;
    coverage_.see_layer(properties.layer);
    if (const auto slip = named_layers_.case_mismatch(properties.layer)) {
      sides_.warn(*slip);
      coverage_.add_layer_slip(log_.tick(), properties.layer, *slip);
    }
  }
}

void UnclaimedPairs::gather(SpriteTracks& tracks) {
  complete_.clear();
  members_.clear();
  jumpers_.clear();
  const AuditWatcher* const watcher = log_.options().watcher;
  const int half_margin = watcher != nullptr ? watcher->margin() / 2 + 1 : 0;
  const std::string* layer = nullptr;  // Games list a layer's sprites together, which spares looking it up.
  std::optional<std::size_t> group;
  for (SpriteTrack& track : tracks.all()) {
    const SpriteProperties& properties = track.now.sprite.properties->unposed();
    if (layer == nullptr || (layer != &properties.layer && *layer != properties.layer))
      group = complete_.group_of(properties.layer);
    layer = &properties.layer;
    if (!group || track.now.sprite.properties->hidden || properties.appearance.backdrop) continue;
    const Rect reach = tracks.pixels_of(track).bounds();
    if (!sides_.has_pixels(track.now)) continue;
    const TestedSide side = sides_.side_of(track.now, track.before);
    const Rect here = reach.moved(track.now.at);
    const Rect path = side.from != nullptr ? swept_box(here, side.from->at - track.now.at) : here;
    // A jump may cross the whole world, and would then be near everything. So it gets a search of its own.
    if (side.may_have_jumped) jumpers_.push_back(members_.size());
    complete_.add(*group, inflated(side.may_have_jumped ? here : path, half_margin), members_.size());
    members_.push_back({side, *group, path});
  }
}

TestedPair UnclaimedPairs::pair_of(std::size_t i, std::size_t j) const {
  const TestedSide& a = members_[i].side;
  const TestedSide& b = members_[j].side;
  return a.now->sprite.id < b.now->sprite.id ? TestedPair{a, b} : TestedPair{b, a};
}

void UnclaimedPairs::judge_near(const Judge& judge_pair) {
  constexpr int most_pairs = 1'000'000;  // More would take seconds a tick.
  int pairs = 0;
  const bool whole = complete_.for_each_near([&](std::size_t i, std::size_t j) {
    stop_if_cancelled();
    if (const TestedPair pair = pair_of(i, j); !pair.may_have_jumped() || touch_of(pair) != Touch::none)
      judge_pair(pair);
    return ++pairs <= most_pairs;
  });
  if (whole) return;
  log_.audit().is_whole = false;
  sides_.warn("over 1,000,000 pairs of `complete` layers meet in a tick; the rest are not judged");
}

void UnclaimedPairs::judge_jumps(const Judge& judge_pair) {
  constexpr std::size_t most_pairs = 10'000'000;  // Each jumper is held against every sprite.
  if (jumpers_.size() * members_.size() > most_pairs) {
    if (!log_.leads_in()) coverage_.add_unswept_crowd(log_.tick());
    return;
  }
  for (const std::size_t i : jumpers_) {
    stop_if_cancelled();
    const Rect path = members_[i].path;
    for (std::size_t j = 0, count = members_.size(); j < count; ++j) {
      const Rect& other = members_[j].path;
      if (other.y >= path.y + path.h || path.y >= other.y + other.h || !intersects(path, other)) continue;
      const bool had_its_turn = j <= i && members_[j].side.may_have_jumped;
      if (had_its_turn || !complete_.pairs(members_[i].group, members_[j].group)) continue;
      if (const TestedPair pair = pair_of(i, j); touch_of(pair) == Touch::none) judge_pair(pair);
    }
  }
}

void UnclaimedPairs::judge(SpriteTracks& tracks, const Judge& judge_pair) {
  gather(tracks);
  if (complete_.pairs_any()) log_.note_judged();
  judge_near(judge_pair);
  judge_jumps(judge_pair);
}

}  // namespace hitlens::app
