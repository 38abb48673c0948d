#include "recording/tuning/tried_audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/rects.hpp"
#include "io/html_template.hpp"
#include "recording/rules/fault_list.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {
namespace {

/// How far apart two pictures may be when their shapes meet.
int widest_gap_of_a_hit(const Play& play, const TunedHitboxes& hitboxes) {
  std::vector<const Shapes*> tuned;
  tuned.reserve(play.arts.size());
  for (const ShownArt& art : play.arts) tuned.push_back(play.tuned_shapes(hitboxes, art));
  std::array<int, 2> reach{};  // Past the art: of the game's shapes, and of the tried ones.
  for (const Pose& pose : play.poses) {
    if (pose.upright->exact && tuned[pose.art] == nullptr) continue;
    const Rect shapes = pixel_bounds(tuned[pose.art] != nullptr ? *tuned[pose.art] : play.game_shapes(pose));
    const Rect art = pose.upright->exact ? pixel_bounds(pose.upright->exact->shapes()) : pose.upright->tight;
    const Rect both = united(art, shapes);
    const double scale = std::max(length(pose.to_placed.x), length(pose.to_placed.y));
    const int past = std::max(
        {art.x - both.x, art.y - both.y, both.x + both.w - art.x - art.w, both.y + both.h - art.y - art.h});
    int& most = reach.at(tuned[pose.art] != nullptr ? 1 : 0);
    most = std::max(most, static_cast<int>(std::min(std::ceil(past * scale), shape_limit)));
  }
  return reach[1] == 0 ? 0 : reach[1] + std::max(reach[0], reach[1]);
}

/// Makes the findings of the encounters that change.
class TriedFaults {
 public:
  TriedFaults(const Play& play, const TunedHitboxes& hitboxes, std::int64_t most_kept)
      : play_(play), hitboxes_(hitboxes), faults_(most_kept) {}

  void add(const ChangedEncounter& change) {
    const PlayedEncounter& encounter = play_.encounters[change.encounter];
    const std::span<const EncounterStep> steps = play_.steps_of(encounter);
    const bool tunnels = change.becomes == Ending::missed_hit && encounter.without_hit != Ending::missed_hit;
    if (change.hit >= 0 ? !steps[static_cast<std::size_t>(change.hit)].is_unfair
                        : encounter.depth < 0 && !tunnels)
      return;
    const auto step = static_cast<std::size_t>(
        change.hit >= 0 ? change.hit
        : tunnels       ? std::ranges::find_if(steps, &EncounterStep::is_tunnel) - steps.begin()
                        : std::ptrdiff_t{encounter.nearest});
    const auto [a, b] = sprites_at(encounter, step);
    const auto [from_a, from_b] = sprites_at(encounter, step > 0 ? step - 1 : 0);
    const TestedPair pair{{&a, &from_a}, {&b, &from_b}};
    const Contact& contact = play_.contacts[encounter.contact].contact;
    Fault fault{&rule::missed_hit,
                encounter.miss_grade,
                {encounter.contact, encounter.is_swapped},
                0,
                encounter.depth};
    if (change.hit >= 0) {
      const std::optional<Gap> nearest = gap_between(pair);
      fault = {meeting_ahead(pair) ? &rule::early_hit : &rule::phantom_hit, Grade::plain, fault.contact, 0,
               nearest ? std::optional(nearest->distance) : std::nullopt};
      fault.faller = encounter.faller;
    } else if (tunnels) {
      fault = {&rule::tunnel,
               Grade::plain,
               fault.contact,
               0,
               length(vec_of(pair.relative_move())),
               length(pair.a.step()) < length(pair.b.step()) ? 1U : 0U};
    }
    const TickName tick = play_.tick_of(encounter, step);
    fault.last_tick = tick.number;
    faults_.add(fault, {pair, tick, ClaimKind::shape}, contact.by, play_.run_of(encounter));
  }

  void judge(const RuleSettings& rules, RecordingAudit& audit) && { std::move(faults_).judge(rules, audit); }

 private:
  /// With the tried shapes, which a finding shows and speaks of.
  [[nodiscard]] std::pair<PlacedSprite, PlacedSprite> sprites_at(const PlayedEncounter& encounter,
                                                                 std::size_t step) const {
    const auto place = [&](RecordedSprite sprite, const Pose& pose) {
      if (const Shapes* tuned = play_.tuned_shapes(hitboxes_, play_.arts[pose.art])) {
        auto properties = std::make_shared<SpriteProperties>(*sprite.properties);
        properties->shapes = *tuned;
        sprite.properties = std::move(properties);
      }
      const Point at = pixel_for(sprite.position, play_.run_of(encounter)->rounding);
      return PlacedSprite{std::move(sprite), at,
                          std::make_shared<SpritePixels>(std::make_shared<SharedMasks>(pose.upright),
                                                         pose.properties->appearance)};
    };
    const PairAsTested pair = play_.pair_at(encounter, step);
    const EncounterStep& at = play_.steps_of(encounter)[step];
    return {place(pair.a, play_.poses[at.pose_a]), place(pair.b, play_.poses[at.pose_b])};
  }

  const Play& play_;
  const TunedHitboxes& hitboxes_;
  FaultList faults_;
};

void drop_changed_findings(RecordingAudit& audit, const Play& play, const Trial& trial) {
  Findings kept;
  for (std::size_t i = 0; i < audit.findings.size(); ++i) {
    Finding& finding = audit.findings[i];
    const std::int64_t encounter = play.recordings[0].encounter_of_finding[i];
    const bool has_changed =
        encounter >= 0 && std::ranges::binary_search(trial.changes, static_cast<std::uint32_t>(encounter), {},
                                                     &ChangedEncounter::encounter);
    // One that stands for others past the limit stays for their sake, and counts as one of them.
    if (has_changed) --(finding.is_warning() ? audit.warning_count : audit.note_count);
    if (has_changed && finding.unlisted-- == 0) continue;
    kept.push_back(std::move(finding));
  }
  audit.findings = std::move(kept);
}

}  // namespace

TriedAudit audit_with_hitboxes(const RecordingToGather& recording, const TriedTuning& tuning,
                               Progress& progress) {
  const TunedHitboxes& hitboxes = tuning.hitboxes;
  Play play = gather_play({recording}, progress, {.keeps_findings = true});
  require_known_names(hitboxes, play, tuning.file);
  if (const int gap = widest_gap_of_a_hit(play, hitboxes); gap > encounter_margin)
    play = gather_play({recording}, progress, {.margin = gap, .keeps_findings = true});
  TriedAudit tried{std::move(play.recordings[0].audit), try_hitboxes(play, hitboxes)};
  drop_changed_findings(tried.audit, play, tried.trial);
  TriedFaults faults(play, hitboxes, recording.options.most_kept);
  for (const ChangedEncounter& change : tried.trial.changes) {
    stop_if_cancelled();
    faults.add(change);
    ContactRole& role = tried.audit.roles[play.encounters[change.encounter].contact];
    role.hits += (change.hit >= 0 ? 1 : 0) - (change.was >= Ending::hit ? 1 : 0);
    role.encounters += (change.becomes != Ending::clear ? 1 : 0) - (change.was != Ending::clear ? 1 : 0);
  }
  std::move(faults).judge(recording.options.rules, tried.audit);
  return tried;
}

void add_trial(FileDetails& details, const Trial& trial) {
  std::vector<std::string> sentences{"The tuning " + trial_text(trial) + "."};
  if (const std::optional<TickName>& tick = trial.first_changed_tick)
    sentences.push_back(fmt::format(
        "From tick {}{} the game would have gone another way. Later encounters start as they were recorded.",
        tick->number, tick->run > 1 ? fmt::format(" of run {}", tick->run) : ""));
  sentences.emplace_back("The table of tests is that of the recorded game.");
  details.text.insert(0, fmt::format("{}\n\n", fmt::join(sentences, "\n")));
  static const HtmlTemplate form(
#include "recording/tuning/trial.mustache.inc"
  );
  details.html = form.filled({{"text", fmt::format("{}", fmt::join(sentences, " "))}});
  details.keys.update(trial_json(trial));
}

}  // namespace hitlens::app
