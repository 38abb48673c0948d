// What a game recorded of one moment. docs/recording-format.md describes the file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "collision/snapshot.hpp"

namespace hitlens::app {

/// The number that a game gives a sprite. It may be used again once that sprite is gone.
using GameId = std::int64_t;

/// The hitbox group that the game's shapes are known by. In a saved scene, other shapes on the same frame go
/// in "game_2" and so on.
inline constexpr const char* game_shapes_group = "game";

/// What a header line says. Each header starts a new run, with no sprites and no art.
struct GameRun {
  int number = 1;  ///< Counted from 1 in the file.
  /// Why the run may not be whole: its header is of a newer version, or of another format.
  std::optional<Diagnostic> header_fault;
  std::string engine;  ///< Such as "pygame"; empty when the header names none.
  double hz = 60;
  int alpha_threshold = 1;
  bool is_threshold_stated = false;  ///< Otherwise the project file may give one for some art.
  Rounding rounding = Rounding::floor;
  double max_step = 128;  ///< In pixels. A longer move in one tick is a jump, which sweeps nothing.
  /// The pairs of layers for which no claim means a miss. Either side may be `every_layer`.
  std::vector<std::pair<std::string, std::string>> complete;
  /// The ticks before this one only lead up to it, and are not audited.
  std::optional<std::int64_t> audit_from;
  /// A tick after this one only shows whether a long step went on, and is not audited.
  std::optional<std::int64_t> audit_to;
};

struct SpriteProperties;

/// Points from the properties of a turned or scaled sprite to those that the reader made them from, and which
/// they keep alive. A copy of them may be changed in any way, so it points nowhere.
struct UnposedLink {
  UnposedLink() = default;
  UnposedLink(const UnposedLink& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it takes nothing from the other.
  UnposedLink& operator=(const UnposedLink& /*other*/) noexcept {
    target = nullptr;
    return *this;
  }

  const SpriteProperties* target = nullptr;
};

/// All of a sprite but its id and position. A sprite that only moves keeps the same object, so comparing
/// pointers tells that nothing else changed.
struct SpriteProperties {
  std::string art;  ///< The name on its `art` line. Empty for a sprite that has only shapes.
  Appearance appearance;
  std::string name;  ///< Empty when the game gave none.
  std::string layer = default_layer;
  bool hidden = false;
  UnposedLink link;
  Shapes shapes;       ///< The game's own colliders, in frame pixels.
  std::string source;  ///< The game's file that the art came from, or empty.
  Color tint = no_tint;

  /// These, or others that differ only in rotation, scale and `hidden`. A sprite that only turns keeps the
  /// same object here, which spares comparing texts.
  [[nodiscard]] const SpriteProperties& unposed() const {
    return link.target != nullptr ? *link.target : *this;
  }
  /// What it is, whatever its own name: its layer, else its art's file, else its art.
  [[nodiscard]] std::string kind() const { return std::string(kind_view()); }
  /// The same without a copy, for as long as this lasts.
  [[nodiscard]] std::string_view kind_view() const;
};

/// A sprite at one tick, or as it was when the game tested it.
struct RecordedSprite {
  GameId id = 0;
  Vec2 position;                                       ///< Where the pivot lands, before rounding.
  std::shared_ptr<const SpriteProperties> properties;  ///< Never null.

  /// What findings and scenes call it: its name, else its kind, with "#" and its id.
  [[nodiscard]] std::string label() const;
};

/// Whether two steps of one sprite, in pixels a tick, are one motion. A wrap round the screen or a teleport
/// is like neither the step before it nor the one after.
bool is_same_motion(Vec2 step, Vec2 other);

/// What a game's test compared.
enum class ClaimKind : std::uint8_t { unknown, box, shape, pixels };
/// As the file spells them, in the order of ClaimKind. The first is empty.
inline constexpr std::array<std::string_view, 4> claim_kind_names{"", "box", "shape", "pixels"};

/// One entry of `hits` or `misses`.
struct GameClaim {
  bool hit = false;
  RecordedSprite a;  ///< As tested. It has the smaller id.
  RecordedSprite b;
  std::string by;  ///< The test's place in the game, or empty.
  ClaimKind kind = ClaimKind::unknown;
};

/// Whether two claims on one pair have the same positions and the same shapes.
bool tested_alike(const GameClaim& one, const GameClaim& other);
/// Whether a miss shows that a hit on the same pair was only a first filter.
bool overrules(const GameClaim& miss, const GameClaim& hit);

/// Tests that one place in the game ran in a tick, and that are counted and not held against any pixels.
struct CountedTests {
  std::string by;
  std::int64_t hits = 0;
  std::int64_t misses = 0;
  std::string why;
};

/// What the game's source says of one test of two layers: an entry of `test_code`.
struct TestCode {
  std::string by;
  std::array<std::string, 2> layers;              ///< Its `a` and `b`.
  std::array<std::vector<std::string>, 2> names;  ///< The variables that hold them, such as "player.bullets".
  std::vector<std::string> effects;               ///< What a hit runs, such as "a.health -= 1".
  std::array<bool, 2> is_steered{};               ///< The direction keys move it.
  std::optional<bool>
      is_heard;  ///< The game listens for what its engine finds. So far as the recorder can tell.
  std::optional<bool> blocks;  ///< The engine itself keeps the two apart.
};
using TestCodes = std::vector<std::shared_ptr<const TestCode>>;

/// The game's world after a line's `all`, `set` and `move`, and before its `gone`.
struct Tick {
  std::shared_ptr<const GameRun> run;  ///< Never null.
  std::int64_t number = 0;
  std::int64_t line = 0;                ///< In the file, from 1.
  std::vector<RecordedSprite> sprites;  ///< Later ones are drawn on top.
  std::vector<GameClaim> claims;
  std::vector<GameId> gone;
  std::optional<Rect> camera;  ///< It stays until a later tick gives another.
  Vec2 camera_fraction;        ///< How far the game's camera is past the whole pixel of `camera`'s corner.
  std::string note;
  std::shared_ptr<const TestCodes> code;  ///< All that the run has given so far, in order; or null.
  std::vector<CountedTests> unjudged;     ///< The recorder's, and the claims that could not be read.
  std::vector<CountedTests> clear;  ///< Misses whose pictures the recorder found far apart, and only counted.
  std::vector<std::string> lost;    ///< What the recorder had to leave out, in its words.
  bool is_damaged = false;          ///< Something since the previous tick could not be read.
  // What bad input took away. The audit must not take its absence for a miss.
  std::vector<std::pair<GameId, GameId>> unread_claims;  ///< Their ids, the smaller first.
  bool has_nameless_claims = false;                      ///< Not even the ids of some could be read.
  bool follows_lost_tick = false;
};

}  // namespace hitlens::app
