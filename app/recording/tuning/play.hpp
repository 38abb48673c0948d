// All that tuning needs of some recordings: what was shown, and each encounter step by step.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/shape_transform.hpp"
#include "recording/encounters/encounter.hpp"
#include "recording/rules/recording_audit.hpp"
#include "recording/tuning/tuned_hitboxes.hpp"

namespace hitlens::app {

/// One frame of some art, flipped, scaled and turned, with the shapes that the game gave it.
struct Pose {
  std::shared_ptr<const SpriteProperties> properties;
  RasterPtr upright;         ///< The frame, which many poses share.
  ShapeTransform to_placed;  ///< From frame pixels to world pixels from the pivot.
  std::uint32_t art = 0;     ///< Its position in Play::arts.

  /// Its pixels as they are drawn. This is costly for a pose that is flipped, scaled or turned.
  [[nodiscard]] RasterPtr placed() const;
};

/// `bottom` is the middle of the lower edge.
enum class AnchorKind : std::uint8_t { pivot, centre, bottom };

/// One art line, as the sprites of one layer showed it.
struct ShownArt {
  std::string name;  ///< Empty for the sprites that have only shapes.
  std::string file;
  std::uint32_t layer = 0;
  std::int64_t sightings = 0;  ///< In proportion to the time for which it was on show.
  /// A sample of its frames, flips and turns, as positions in Play::poses. It is never empty.
  std::vector<std::uint32_t> poses;
  /// The point of its frame that stays in place when a sprite changes its art.
  Vec2 anchor;
  AnchorKind anchor_kind = AnchorKind::pivot;
  /// False for one that only shares a hitbox: it is in no encounter, and unlike the rest, as a corpse is.
  bool is_fitted = true;
  Shapes game_shapes;  ///< In the first pose that has any.
};

/// Positions in Play::arts of pictures that can share a hitbox. The first is the most shown in play.
using ArtGroup = std::vector<std::uint32_t>;

struct PlayLayer {
  std::string name;
  std::vector<ArtGroup> groups;  ///< Empty for a layer whose sprites have only shapes.
  Role role = Role::none;        ///< Of its contact with the most encounters, a tunable one if it has any.
  bool is_tunable = false;       ///< It has art, and a contact that is tunable.
  ClaimKind tested_as = ClaimKind::unknown;
  std::int64_t encounters = 0;  ///< Those of tunable contacts in which the game said hit or the art touched.
};

/// Whether a hitbox is fitted to contacts of that role.
constexpr bool is_tunable(Role role) {
  return role == Role::none || role == Role::hurts || role == Role::rewards;
}

/// Two sprites at one test. Their places are from the encounter's `origin`.
struct EncounterStep {
  float ax = 0;
  float ay = 0;
  float bx = 0;
  float by = 0;
  std::uint32_t pose_a = 0;
  std::uint32_t pose_b = 0;
  std::int32_t tick = 0;   ///< From the encounter's first.
  bool is_unfair = false;  ///< The audit would take a first hit here for a plain false hit.
  bool is_foreseen =
      false;               ///< It was not recorded: it is where the two were heading when the game said hit.
  bool touches = false;    ///< The art does.
  bool is_tunnel = false;  ///< One went through the other since the step before.

  [[nodiscard]] Vec2 offset() const { return {double{bx} - ax, double{by} - ay}; }
};

enum class Ending : std::uint8_t {
  clear,       ///< No hit, and the art did not touch.
  graze,       ///< No hit, though the art touched, and the role allows that.
  missed_hit,  ///< No hit, and that is a warning.
  hit,
  false_hit,  ///< A hit that is a warning.
};

/// Faults that are warnings, in encounters. A tunnel counts as a missed hit.
struct FaultCounts {
  std::int64_t false_hits = 0;
  std::int64_t missed_hits = 0;

  friend bool operator==(const FaultCounts&, const FaultCounts&) = default;
};

/// One approach of two sprites under one test, with a tunable role.
struct PlayedEncounter {
  std::uint32_t first_step = 0;  ///< Its position in Play::steps.
  std::uint32_t step_count = 0;
  std::int32_t recorded_hit = -1;  ///< The step of the game's first hit, from its own first, or -1.
  std::uint32_t nearest = 0;       ///< The step of the deepest overlap, or else of the closest approach.
  Ending recorded = Ending::clear;
  Ending without_hit = Ending::clear;  ///< What it comes to if no step hits, and nothing tunnels.
  bool has_tunnel = false;
  bool warns_of_false_hit = false;  ///< By its role, and by the rules that are on.
  bool warns_of_tunnel = false;
  ClaimKind kind = ClaimKind::unknown;
  Grade miss_grade = Grade::slight;
  float depth = -1;             ///< Of the deepest overlap in pixels; negative when the art never overlaps.
  FaultCounts warnings;         ///< Of the audit, which may be several.
  std::uint32_t contact = 0;    ///< Its position in Play::contacts.
  std::uint32_t recording = 0;  ///< Its position in Play::recordings.
  TickName first_tick;
  GameId a = 0;  ///< The smaller id.
  GameId b = 0;
  Vec2 origin;
  std::optional<std::size_t> faller;  ///< Which came down on the other at the game's hit: 0 for a, 1 for b.
  bool is_swapped = false;            ///< As in ContactRef.
};

struct PlayedRecording {
  fs::path file;
  std::vector<std::shared_ptr<const GameRun>> runs;  ///< In order.
  std::uint32_t first_contact = 0;  ///< Where the roles of its audit begin in Play::contacts.
  /// Its findings are left out, unless GatherOptions asks for them.
  RecordingAudit audit;
  /// For each finding that is kept, the position of the encounter that it is about, or -1.
  std::vector<std::int64_t> encounter_of_finding;
};

/// It never changes once it is gathered, so any thread may hold it.
struct Play {
  std::vector<PlayedRecording> recordings;
  std::string engine;  ///< As a header names it; guessed from the tests' places, or empty.
  /// Those of each recording in turn, whatever their roles.
  std::vector<ContactRole> contacts;
  std::vector<PlayLayer> layers;  ///< All that were shown, but for backdrops and levels.
  std::vector<ShownArt> arts;
  std::vector<Pose> poses;
  std::vector<PlayedEncounter> encounters;  ///< In the order of their recordings and first ticks.
  std::vector<EncounterStep> steps;
  FaultCounts before;                ///< All the audits' warnings of these kinds.
  std::vector<Diagnostic> warnings;  ///< The audits', and about what was too much to keep.

  [[nodiscard]] std::span<const EncounterStep> steps_of(const PlayedEncounter& encounter) const {
    return std::span(steps).subspan(encounter.first_step, encounter.step_count);
  }
  /// `step` counts from the encounter's first, here and below.
  [[nodiscard]] TickName tick_of(const PlayedEncounter& encounter, std::size_t step) const;
  /// The two as they stood, with no moves.
  [[nodiscard]] PairAsTested pair_at(const PlayedEncounter& encounter, std::size_t step) const;
  [[nodiscard]] const std::shared_ptr<const GameRun>& run_of(const PlayedEncounter& encounter) const;
  /// The first of the art's sample.
  [[nodiscard]] const Pose& pose_of(const ShownArt& art) const { return poses[art.poses[0]]; }
  /// Null when there is none of exactly that name.
  [[nodiscard]] const PlayLayer* find_layer(const std::string& name) const;
  /// As tuned_shapes_of(). A sprite with no picture takes no part in a hitbox that is meant for pictures.
  [[nodiscard]] const Shapes* tuned_shapes(const TunedHitboxes& hitboxes, const ShownArt& art) const;
  /// What the game tests of a pose: its shapes, or its frame for a test of boxes. Empty stands for its
  /// pixels.
  [[nodiscard]] Shapes game_shapes(const Pose& pose) const;
  /// Those of its two sprites, as positions in `layers`.
  [[nodiscard]] std::array<std::uint32_t, 2> layers_of(const PlayedEncounter& encounter) const;
  /// False when part of a recording could not be read.
  [[nodiscard]] bool is_whole() const;
};

/// Gives all the art of a group these shapes, which are in the frame pixels of its first. The layer's other
/// groups keep theirs.
void set_group_shapes(TunedHitboxes& hitboxes, const Play& play, const ArtGroup& group, const Shapes& shapes);
/// Throws an Error about `file` for a layer or art that the play does not have, and names the nearest.
void require_known_names(const TunedHitboxes& hitboxes, const Play& play, const fs::path& file);

struct RecordingToGather {
  fs::path file;
  RecordingAuditOptions options;
};
struct GatherOptions {
  /// A miss is kept while the two pictures are at most this many pixels apart.
  int margin = encounter_margin;
  bool keeps_findings = false;
};
/// Audits each recording once. Throws Error for a file that is no recording.
Play gather_play(const std::vector<RecordingToGather>& recordings, Progress& progress,
                 const GatherOptions& options = {});

}  // namespace hitlens::app
