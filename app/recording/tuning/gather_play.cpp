// Audits recordings with a watcher, and joins what that saw to the audit's roles and warnings.
#include <algorithm>
#include <tuple>

#include "recording/tuning/approach_watcher.hpp"

namespace hitlens::app {
namespace {

std::string engine_of(const PlayedRecording& recording) {
  const std::vector<TestTally>& tests = recording.audit.tests;
  // Its bodies are not given as those of Phaser's own physics are.
  if (std::ranges::count(tests, "Matter", &TestTally::by) > 0) return "phaser-matter";
  if (recording.runs.empty()) return "";
  const GameRun& run = *recording.runs[0];
  if (!run.engine.empty()) return run.engine;
  for (const TestTally& test : tests) {
    const std::string file = test.by.substr(0, test.by.rfind(':'));
    if (file.ends_with(".py")) return "pygame";
    if (file.ends_with(".tscn") || file.ends_with(".gd")) return "godot4";
    if (file.ends_with(".lua")) return "love";
    // A bundler's names for a game's modules have no extension.
    const bool is_module =
        file != test.by && file.find('.') == std::string::npos && run.rounding == Rounding::nearest;
    if (file.ends_with(".js") || file.ends_with(".ts") || is_module) return "phaser";
  }
  return "";
}

/// The position among `roles` of the one that holds for a contact, which is added if there is none.
std::size_t role_position(const ContactFacts& facts, std::vector<ContactRole>& roles) {
  const Contact& wanted = facts.contact;
  std::optional<std::size_t> busiest;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const Contact& contact = roles[i].contact;
    if (std::minmax(contact.a, contact.b) != std::minmax(wanted.a, wanted.b)) continue;
    if (contact.by == wanted.by) return i;
    if (!busiest || roles[i].encounters > roles[*busiest].encounters) busiest = i;
  }
  if (busiest) return *busiest;
  const bool is_given = facts.entry && facts.entry->role;
  roles.push_back({.contact = wanted,
                   .role = is_given ? *facts.entry->role : Role::none,
                   .is_guess = !is_given,
                   .slack = facts.slack()});
  return roles.size() - 1;
}

void apply_role(PlayedEncounter& encounter, const ContactRole& role, const RuleSettings& rules) {
  const auto warns = [&](const Rule& broken, Grade grade) {
    const std::optional<Severity> own = severity_in_role(&broken, grade, role);
    return own && rules.runs(broken) && rules.severity(broken, *own) == Severity::warning;
  };
  const Grade of_false_hit = grade_in_role(
      {.rule = &rule::early_hit, .contact{.is_swapped = encounter.is_swapped}, .faller = encounter.faller},
      role);
  encounter.warns_of_false_hit =
      warns(rule::early_hit, of_false_hit) || warns(rule::phantom_hit, of_false_hit);
  encounter.warns_of_tunnel = warns(rule::tunnel, Grade::plain);
  if (encounter.depth >= 0)
    encounter.without_hit =
        warns(rule::missed_hit, encounter.miss_grade) ? Ending::missed_hit : Ending::graze;
  encounter.recorded = encounter.recorded_hit >= 0 ? Ending::hit
                       : encounter.depth >= 0      ? Ending::graze
                                                   : Ending::clear;
}

/// Gives the encounters of the last recording, from `first` on, their roles, and drops those that no hitbox
/// is fitted to.
void keep_tunable(Play& play, std::size_t first, const std::vector<ContactFacts>& seen,
                  const RuleSettings& rules) {
  PlayedRecording& recording = play.recordings.back();
  std::vector<ContactRole>& roles = recording.audit.roles;
  std::vector<std::size_t> positions;
  positions.reserve(seen.size());
  for (const ContactFacts& facts : seen) positions.push_back(role_position(facts, roles));
  recording.first_contact = static_cast<std::uint32_t>(play.contacts.size());
  play.contacts.insert(play.contacts.end(), roles.begin(), roles.end());
  std::vector<PlayedEncounter> kept;
  for (PlayedEncounter encounter : std::span(play.encounters).subspan(first)) {
    const std::size_t role = positions[encounter.contact];
    if (!is_tunable(roles[role].role)) continue;
    apply_role(encounter, roles[role], rules);
    encounter.contact = static_cast<std::uint32_t>(recording.first_contact + role);
    kept.push_back(encounter);
  }
  std::ranges::stable_sort(kept, {}, &PlayedEncounter::first_tick);
  play.encounters.resize(first);
  play.encounters.insert(play.encounters.end(), kept.begin(), kept.end());
}

/// Finds the encounter that a finding is about.
class EncounterIndex {
 public:
  EncounterIndex(const Play& play, std::size_t first) : play_(play) {
    for (std::size_t i = first; i < play.encounters.size(); ++i) order_.push_back(i);
    std::ranges::stable_sort(order_, {}, [&](std::size_t i) { return key_of(i); });
  }

  /// -1 when there is none.
  [[nodiscard]] std::int64_t find(const TickPlace& place) const {
    if (!place.a || !place.b || !place.contact) return -1;
    const std::size_t contact = play_.recordings.back().first_contact + *place.contact;
    if (!is_tunable(play_.contacts[contact].role)) return -1;
    const Key key{place.run, *place.a, *place.b};
    std::int64_t found = -1;
    for (auto at = std::ranges::lower_bound(order_, key, {}, [&](std::size_t i) { return key_of(i); });
         at != order_.end() && key_of(*at) == key && play_.encounters[*at].first_tick.number <= place.first;
         ++at) {
      if (place.by.empty() || play_.encounters[*at].contact == contact)
        found = static_cast<std::int64_t>(*at);
    }
    return found;
  }

 private:
  using Key = std::tuple<int, GameId, GameId>;
  [[nodiscard]] Key key_of(std::size_t i) const {
    const PlayedEncounter& encounter = play_.encounters[i];
    return {encounter.first_tick.run, encounter.a, encounter.b};
  }

  const Play& play_;
  std::vector<std::size_t> order_;
};

void count_warnings(Play& play, std::size_t first) {
  PlayedRecording& recording = play.recordings.back();
  const EncounterIndex index(play, first);
  for (const Finding& finding : recording.audit.findings) {
    const bool is_false_hit = finding.is(rule::early_hit) || finding.is(rule::phantom_hit);
    const bool is_miss = finding.is(rule::missed_hit) || finding.is(rule::tunnel);
    const std::int64_t position =
        is_false_hit || is_miss || finding.is(rule::faint_hit) ? index.find(finding.in_ticks()) : -1;
    recording.encounter_of_finding.push_back(position);
    if (!finding.is_warning() || !(is_false_hit || is_miss)) continue;
    const auto count = is_false_hit ? &FaultCounts::false_hits : &FaultCounts::missed_hits;
    play.before.*count += 1 + finding.unlisted;
    if (position < 0) continue;
    PlayedEncounter& encounter = play.encounters[static_cast<std::size_t>(position)];
    ++(encounter.warnings.*count);
    if (is_false_hit || encounter.recorded_hit < 0)
      encounter.recorded = is_false_hit ? Ending::false_hit : Ending::missed_hit;
  }
}

/// Puts the steps in the order in which a trial reads them, without those of dropped encounters.
void pack_steps(Play& play) {
  std::vector<EncounterStep> steps;
  steps.reserve(play.steps.size());
  for (PlayedEncounter& encounter : play.encounters) {
    const std::span<const EncounterStep> own = play.steps_of(encounter);
    encounter.first_step = static_cast<std::uint32_t>(steps.size());
    steps.insert(steps.end(), own.begin(), own.end());
  }
  play.steps = std::move(steps);
}

/// Whether the game hit at the first touch of the art, or missed where there was none.
bool follows_the_pixels(const Play& play, const PlayedEncounter& encounter) {
  const std::span<const EncounterStep> steps = play.steps_of(encounter);
  const auto touch = std::ranges::find_if(steps, &EncounterStep::touches);
  return encounter.recorded_hit == (touch != steps.end() ? touch - steps.begin() : -1);
}

void describe_tests(Play& play) {
  std::vector<bool> is_unlike_pixels(play.layers.size());
  for (const PlayedEncounter& encounter : play.encounters) {
    const auto [a, b] = play.layers_of(encounter);
    for (const std::uint32_t side : {a, b}) {
      PlayLayer& layer = play.layers[side];
      // Where a layer has shapes in any test, those are what it has.
      if (layer.tested_as == ClaimKind::unknown ||
          (layer.tested_as == ClaimKind::pixels && encounter.kind != ClaimKind::unknown))
        layer.tested_as = encounter.kind;
      if (encounter.recorded != Ending::clear) ++layer.encounters;
      if (!is_unlike_pixels[side] && !follows_the_pixels(play, encounter)) is_unlike_pixels[side] = true;
      if (a == b) break;
    }
  }
  // A game's own test has no kind, but one of pixels shows in its verdicts.
  constexpr std::int64_t enough_to_tell = 8;
  for (std::size_t i = 0; i < play.layers.size(); ++i) {
    PlayLayer& layer = play.layers[i];
    if (layer.tested_as == ClaimKind::unknown && !is_unlike_pixels[i] && layer.encounters >= enough_to_tell)
      layer.tested_as = ClaimKind::pixels;
  }
}

void describe_roles(Play& play) {
  for (PlayLayer& layer : play.layers) {
    std::pair<bool, std::int64_t> busiest{false, -1};
    for (const ContactRole& role : play.contacts) {
      const std::pair rank{is_tunable(role.role), role.encounters};
      if ((role.contact.a != layer.name && role.contact.b != layer.name) || rank <= busiest) continue;
      busiest = rank;
      layer.role = role.role;
    }
    layer.is_tunable = busiest.first && !layer.groups.empty();
  }
}

}  // namespace

Play gather_play(const std::vector<RecordingToGather>& recordings, Progress& progress,
                 const GatherOptions& options) {
  Play play;
  ShownArtTable shown(play);
  for (const RecordingToGather& source : recordings) {
    const std::size_t first = play.encounters.size();
    PlayedRecording& recording = play.recordings.emplace_back(PlayedRecording{source.file});
    ApproachWatcher watcher(source.options, options.margin, shown, play);
    RecordingAuditOptions watched = source.options;
    watched.watcher = &watcher;
    watched.most_kept *= 4;  // A warning that is not kept cannot be tied to its encounter, and so never goes.
    recording.audit = audit_recording(source.file, watched, progress);
    watcher.end_all();
    shown.end_recording();
    keep_tunable(play, first, watcher.contacts(), source.options.rules);
    count_warnings(play, first);
    if (watcher.is_cut_short())
      recording.audit.warnings.push_back(
          {{source.file}, "encounters past 16 million steps keep the game's verdicts"});
    play.warnings.insert(play.warnings.end(), recording.audit.warnings.begin(),
                         recording.audit.warnings.end());
    if (play.engine.empty()) play.engine = engine_of(recording);
    if (options.keeps_findings) continue;
    recording.audit.findings = Findings();
    recording.encounter_of_finding = std::vector<std::int64_t>();
  }
  pack_steps(play);
  group_art(play, shown.changes());
  describe_tests(play);
  describe_roles(play);
  return play;
}

}  // namespace hitlens::app
