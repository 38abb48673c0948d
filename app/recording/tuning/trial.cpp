#include "recording/tuning/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "recording/tuning/collider.hpp"

namespace hitlens::app {
namespace {

/// Each pose's collider, made when it is first needed.
class TrialColliders {
 public:
  TrialColliders(const Play& play, const TunedHitboxes& hitboxes)
      : play_(play), of_pose_(play.poses.size()), is_tuned_(play.poses.size()) {
    std::vector<const Shapes*> given;
    for (const ShownArt& art : play.arts) {
      const Shapes* const shapes = given.emplace_back(play.tuned_shapes(hitboxes, art));
      of_art_.push_back(shapes != nullptr ? std::optional(convex_shapes(*shapes)) : std::nullopt);
    }
    for (std::size_t i = 0; i < play.poses.size(); ++i) {
      const Pose& pose = play.poses[i];
      const Shapes* const shapes = given[pose.art];
      const auto same = [](const Shape& a, const Shape& b) {
        return a.kind == b.kind && a.points == b.points && a.radius == b.radius && a.holes == b.holes;
      };
      // The game's own shapes change nothing, even where its engine tells of a hit a tick late.
      const bool is_own = shapes != nullptr && !shapes->empty() &&
                          play.layers[play.arts[pose.art].layer].tested_as != ClaimKind::pixels &&
                          std::ranges::equal(*shapes, pose.properties->shapes, same);
      is_tuned_[i] = shapes != nullptr && !is_own ? 1 : 0;
    }
  }

  [[nodiscard]] bool is_tuned(const EncounterStep& step) const {
    return is_tuned_[step.pose_a] != 0 || is_tuned_[step.pose_b] != 0;
  }
  bool hit(const EncounterStep& step, Vec2 offset) { return of(step.pose_a).hits(of(step.pose_b), offset); }

 private:
  Collider& of(std::uint32_t pose) { return of_pose_[pose] != nullptr ? *of_pose_[pose] : make(pose); }
  Collider& make(std::uint32_t position) {
    const Pose& pose = play_.poses[position];
    if (const std::optional<Shapes>& tuned = of_art_[pose.art]) {
      made_.emplace_back(pose, *tuned);
    } else if (const Shapes own = play_.game_shapes(pose); !own.empty()) {
      made_.emplace_back(pose, convex_shapes(own));
    } else {
      made_.emplace_back(pose);
    }
    return *(of_pose_[position] = &made_.back());
  }

  const Play& play_;
  std::vector<std::optional<Shapes>> of_art_;
  std::vector<Collider*> of_pose_;
  std::vector<std::uint8_t> is_tuned_;
  std::deque<Collider> made_;
};

std::int32_t first_hit_in(std::span<const EncounterStep> steps, std::int32_t recorded_hit,
                          TrialColliders& colliders) {
  for (std::int32_t i = 0; i < std::ssize(steps); ++i) {
    const EncounterStep& step = steps[static_cast<std::size_t>(i)];
    // Past the game's hit there is no verdict of the game's to keep.
    const bool is_decided = colliders.is_tuned(step) || (recorded_hit >= 0 && i > recorded_hit);
    if (is_decided ? colliders.hit(step, step.offset()) : i == recorded_hit) return i;
  }
  return -1;
}

/// Whether the shapes met on the way, in a step in which the art went through.
bool shapes_tunnel(std::span<const EncounterStep> steps, TrialColliders& colliders) {
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (!steps[i].is_tunnel) continue;
    const Vec2 move = steps[i].offset() - steps[i - 1].offset();
    const int parts = static_cast<int>(std::min(length(move), 4096.0));
    for (int part = 1; part < parts; ++part) {
      if (colliders.hit(steps[i], steps[i - 1].offset() + move * (1.0 * part / parts))) return true;
    }
  }
  return false;
}

std::string sentence_of(const std::vector<std::string>& parts) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i)
    text += (i == 0 ? "" : i + 1 == parts.size() ? ", and " : ", ") + parts[i];
  return text;
}

}  // namespace

Trial try_hitboxes(const Play& play, const TunedHitboxes& hitboxes) {
  Trial trial{play.before, play.before};
  TrialColliders colliders(play, hitboxes);
  for (std::uint32_t i = 0; i < play.encounters.size(); ++i) {
    const PlayedEncounter& encounter = play.encounters[i];
    const std::span<const EncounterStep> steps = play.steps_of(encounter);
    const std::int32_t hit = first_hit_in(steps, encounter.recorded_hit, colliders);
    if (hit == encounter.recorded_hit) continue;
    // As unsigned, "no hit" is later than any step.
    const std::uint32_t step =
        std::min(static_cast<std::uint32_t>(hit), static_cast<std::uint32_t>(encounter.recorded_hit));
    Ending becomes = encounter.without_hit;
    if (hit >= 0) {
      becomes = encounter.warns_of_false_hit && steps[static_cast<std::size_t>(hit)].is_unfair
                    ? Ending::false_hit
                    : Ending::hit;
    } else if (encounter.has_tunnel && encounter.warns_of_tunnel && shapes_tunnel(steps, colliders)) {
      becomes = Ending::missed_hit;
    }
    trial.after.false_hits += (becomes == Ending::false_hit ? 1 : 0) - encounter.warnings.false_hits;
    trial.after.missed_hits += (becomes == Ending::missed_hit ? 1 : 0) - encounter.warnings.missed_hits;
    trial.changes.push_back({i, hit, step, encounter.recorded, becomes});
    const TickName tick{encounter.first_tick.run, encounter.first_tick.number + steps[step].tick};
    if (encounter.recording == play.encounters[trial.changes[0].encounter].recording)
      trial.first_changed_tick = std::min(trial.first_changed_tick.value_or(tick), tick);
  }
  return trial;
}

std::string trial_text(const Trial& trial) {
  const auto count = [&](const auto& holds) {
    return std::ranges::count_if(
        trial.changes, [&](const ChangedEncounter& change) { return holds(change.was, change.becomes); });
  };
  std::vector<std::string> parts;
  const auto say = [&](std::int64_t number, const char* before, const char* noun, const std::string& after) {
    if (number > 0) parts.push_back(before + counted(number, noun) + after);
  };
  const auto say_faults = [&](Ending fault, const char* noun, std::int64_t before, std::int64_t after) {
    const std::int64_t added =
        count([&](Ending was, Ending becomes) { return was != fault && becomes == fault; });
    const std::int64_t removed = before + added - after;
    if (before > 0) parts.push_back(fmt::format("removes {} of {}", counted(removed, noun), before));
    say(added, "adds ", noun, "");
  };
  if (trial.changes.empty()) return "changes no encounter";
  say_faults(Ending::false_hit, "unfair hit", trial.before.false_hits, trial.after.false_hits);
  say_faults(Ending::missed_hit, "missed hit", trial.before.missed_hits, trial.after.missed_hits);
  say(count([](Ending was, Ending becomes) { return was >= Ending::hit && becomes == Ending::graze; }),
      "lets ", "graze", " pass");
  say(count([](Ending was, Ending becomes) { return was == Ending::hit && becomes == Ending::clear; }),
      "lets ", "close call", " pass");
  say(count([](Ending was, Ending becomes) { return was <= Ending::graze && becomes == Ending::hit; }),
      "makes ", "close call", " hit");
  if (parts.empty()) say(std::ssize(trial.changes), "moves ", "hit", " to another tick");
  return sentence_of(parts);
}

const char* ending_text(Ending ending) {
  constexpr std::array texts{"a clean miss", "a graze", "a missed hit", "a hit", "an unfair hit"};
  return texts.at(static_cast<std::size_t>(ending));
}

}  // namespace hitlens::app
