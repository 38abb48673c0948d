// One approach of two sprites, from near to parted or gone.
#pragma once

#include <functional>

#include "recording/rules/audit_log.hpp"

namespace hitlens::app {

/// What one test said of two sprites in one tick, and what their pixels say to that.
struct Observation {
  TestedPair pair;
  ContactRef contact;
  ClaimKind kind = ClaimKind::unknown;
  bool is_claimed = true;  ///< False for a miss that `complete` implies.
  bool hit = false;
  Touch touch = Touch::none;
  bool met_between_tests = false;  ///< For a miss that the game had no chance to see.
};

/// It gathers what each test said, and is judged once, when it ends.
class Encounter {
 public:
  /// `tracks` has the present tick.
  void see(const Observation& seen, SpriteTracks& tracks, AuditLog& log);
  /// For a pair whose pixels met between two tests.
  void add_pass(const Moment& moment, ContactRef contact, AuditLog& log);
  /// For each test that has just found one of the two to hit a third sprite.
  void note_rivals(const std::function<bool(ContactRef)>& has_rival, TickName tick);
  /// Gives the log its faults. `is_cut_short` says that one of the two is gone.
  void end(bool is_cut_short, AuditLog& log) const;

  /// The gap at that test's first hit, in pixels.
  [[nodiscard]] double first_gap(ContactRef contact, AuditLog& log);
  /// Leaves that test's first hit to a nearer one on another sprite.
  void leave_hit_to_nearer(ContactRef contact, AuditLog& log);

  /// Whether that test has said hit.
  [[nodiscard]] bool has_hit(ContactRef contact, AuditLog& log) const;

 private:
  /// The hits of one test. The first is the one that the player feels.
  struct Hits {
    Moment first;
    Touch touch;
    bool was_touching;        ///< The pixels had touched just before.
    std::int64_t last_apart;  ///< The last tick of the hits that followed with no touch.
    std::optional<std::int64_t> first_touch;
    std::optional<Moment> stray;        ///< A later one, when the two have long parted or come more slowly.
    std::optional<Point> drawn_offset;  ///< At the last hit.
    std::int64_t last = 0;
    bool began_near = false;       ///< Unlike the hit of a wide range.
    bool follows_another = false;  ///< Another hit is judged for it: a nearer one, or a first look.
    bool is_ahead_of_picture =
        false;  ///< The game draws first, so the first hit's places were not yet shown.
    bool is_between_pictures = false;  ///< One showed a blank frame, of a blink or before its first.
    bool is_on_corpse = false;         ///< One had died before. Games mostly go on testing it, to no effect.
    std::optional<std::size_t> repeats;  ///< The contact of another test that was still hitting.
    int leaning = 0;  ///< Hits at which the two stood as they did at the one before, edge to edge.
  };
  /// One test's part.
  struct Test {
    ContactRef contact;
    std::optional<Hits> hits;
    std::vector<Moment> overlaps;  ///< Misses with touching pixels, among which is the deepest.
    std::int64_t first_overlap = 0;
    std::int64_t last_overlap = 0;
    bool began_at_muzzle = false;  ///< One is a shot that the other has just fired.
    std::optional<std::int64_t> last_rival;
    std::optional<Moment> tunnel;
    std::optional<Moment> clip;  ///< A graze between two tests.
  };

  Test& test_for(ContactRef contact, AuditLog& log);
  void see_hit(Test& test, const Observation& seen, SpriteTracks& tracks, AuditLog& log);
  static void see_overlap(Test& test, const Observation& seen, TickName tick);
  [[nodiscard]] bool has_touched_lately(const TestedPair& pair, SpriteTracks& tracks,
                                        std::int64_t tick) const;
  [[nodiscard]] Hits first_hit(const Observation& seen, SpriteTracks& tracks, AuditLog& log) const;
  /// Whether another test's hit shows that the game did notice what this one missed.
  [[nodiscard]] bool is_noticed(const Test& missing, AuditLog& log) const;
  static void judge_hits(const Test& test, bool is_cut_short, AuditLog& log);
  void judge_misses(const Test& test, bool is_cut_short, AuditLog& log) const;

  std::vector<Test> tests_;
  std::optional<std::int64_t> last_touch_;
  std::int64_t last_met_ = 0;  ///< The last tick with a hit or a touch.
};

/// Whether the game drew the sprite, and then moved it to where it tested it.
bool is_ahead_of_picture(const PlacedSprite& tested, SpriteTracks& tracks);
/// Whether its art had changed to that of a death before this tick.
bool has_died(const PlacedSprite& tested, SpriteTracks& tracks);
/// The sprite that comes down from above the middle of the other: 0 for the first, 1 for the second.
std::optional<std::size_t> faller_of(const TestedPair& pair);
/// Whether the boxes round their solid pixels are at most `margin` apart.
bool are_near(const PlacedSprite& a, const PlacedSprite& b, int margin);
/// Two sprites that are further apart than this, in pixels, have parted.
inline constexpr int encounter_margin = 8;
/// Two that have not met for longer, in ticks, have parted too. Without this, one sprite inside a large ring
/// would have a single encounter with it for ever.
inline constexpr std::int64_t longest_lull = 30;

}  // namespace hitlens::app
