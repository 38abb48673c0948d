// One thing that a rule found, in art, a scene, a level or a recording.
#pragma once

#include <cstdint>
#include <hitlens/geometry.hpp>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "findings/rule.hpp"

namespace hitlens::app {

/// In art.
struct FramePlace {
  int frame = 0;
  std::string name;         ///< Empty when the art has only one frame.
  std::vector<int> frames;  ///< All that have it, in order, once merged_frames() has run.
  int weight = 0;           ///< When frames are merged, the first of the heaviest speaks for them.
};

/// In a scene's `expect`.
struct CheckPlace {
  int index = 0;
  std::string title;  ///< "sword x shield"
};

/// In a level. Coordinates are the map's.
struct MapPlace {
  std::string level;
  bool shows_level = false;  ///< Its file may have other levels, so people need its name.
  /// In pixels: a lip's height, a crack's width, a wall's depth, how much too tight a passage is, or a count.
  /// Of a leak, the positions at which the actor passes.
  double size = 0;
  std::vector<Rect> spots;  ///< Every place with this cause, row by row. Never empty.
  std::vector<Point> way;   ///< Of a leak: the corners of the path of the actor's middle.
  Rect solid_bounds;        ///< Around all that is solid. A baseline tells by it that the level was resized.
};

/// In a recording. The figures are those of the first tick.
struct TickPlace {
  int run = 1;
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::string by;  ///< The test's place in the game, or empty.
  // A finding about a whole test or layer has none of the rest.
  std::optional<std::int64_t> a;  ///< The smaller of the game's two ids.
  std::optional<std::int64_t> b;
  std::string sprites;         ///< "player#1 x rocks#2"
  std::optional<double> gap;   ///< In pixels, at the first tick, when they are apart.
  std::optional<double> size;  ///< How bad it is, in the unit of its cause's words.
  std::optional<std::size_t>
      contact;  ///< The position of its two layers and its test among the audit's roles.
  /// Where an overlap began. Reports give that as its tick, while `first` is its deepest.
  std::optional<std::int64_t> since;
};

/// The parts of a sentence about a cause in one recording, such as "Fly hurts Player from up to 15 px away:
/// 4 of 14 hits, at game.py:88".
struct CauseWords {
  std::string event;              ///< "Fly hurts Player"
  const char* size_pattern = "";  ///< " from {} px away"
  std::string where;              ///< ", at game.py:88"
  std::int64_t out_of = 0;
  const char* unit = "";  ///< "hit"
  int rank = 0;           ///< A cause of a higher rank is worse, whatever its size.

  /// The event with its size, which may be the largest of several.
  [[nodiscard]] std::string sentence(std::optional<double> size, bool is_largest) const;
};

/// What a feature keeps in order to show a finding, such as the two sprites as they stood. Only that feature
/// reads it.
struct Evidence {
  virtual ~Evidence() = default;
  /// For a finding with several spots: the message about one of them. A baseline may accept the first.
  [[nodiscard]] virtual std::string message_at(Rect /*spot*/) const { return ""; }
};

struct Clip;

/// A finding is data. Writers and the window put it into rows, and nothing parses its message.
struct Finding {
  const Rule* rule = nullptr;
  Severity severity = Severity::warning;
  std::string message;
  Rect at;  ///< In the frame, the map or the world. Empty when it is about no one place.
  /// The same for the findings that one fix would mend. Unless `cause_is_shared`, it holds within one file,
  /// and cause_in() adds the file's name.
  std::string cause;
  bool cause_is_shared = false;
  /// What it is about, in words that outlast an edit elsewhere and a new playthrough: the tiles, or the two
  /// layers. With the rule and the place, it is what a baseline knows the finding by.
  std::string fingerprint;
  std::variant<FramePlace, CheckPlace, MapPlace, TickPlace> place;
  std::shared_ptr<const Evidence> evidence;
  std::string color_key;      ///< For art: the key that would settle it in the project file, if one would.
  std::int64_t unlisted = 0;  ///< Findings like it that were past the audit's limit, and are only counted.
  std::shared_ptr<const CauseWords> cause_words;  ///< For two sprites of a recording.
  std::string picture;                            ///< HTML, once a page has asked for it.
  std::shared_ptr<const Clip> clip;               ///< Likewise, for the worst of a cause in a recording.

  [[nodiscard]] bool is_warning() const { return severity == Severity::warning; }
  [[nodiscard]] bool is(const Rule& other) const { return rule == &other; }
  // Each of these is for a finding that is known to have such a place.
  [[nodiscard]] const FramePlace& in_frames() const { return std::get<FramePlace>(place); }
  [[nodiscard]] const MapPlace& in_map() const { return std::get<MapPlace>(place); }
  [[nodiscard]] const TickPlace& in_ticks() const { return std::get<TickPlace>(place); }
};
using Findings = std::vector<Finding>;

/// "tick 5", or "run 2, ticks 5 to 9".
std::string ticks_text(const TickPlace& place);
/// `frame "jump"`, "(32, 16)", "tick 5, player#1 x rocks#2". Empty for art with one frame.
std::string place_text(const Finding& finding);
/// The message, after its cause's words, or with how many more frames or places have the same.
std::string full_message(const Finding& finding);
/// The cause, made to differ from those in other files unless one fix would mend them too.
std::string cause_in(const std::string& file_name, const Finding& finding);

/// Takes a finding for each frame of one file, and gives one for each cause and severity. The findings of the
/// rule `kept_apart` stay as they are.
Findings merged_frames(Findings each, const Rule* kept_apart = nullptr);

/// Warnings and notes, with those that are only counted.
struct Counts {
  std::int64_t warnings = 0;
  std::int64_t notes = 0;

  void add(const Finding& finding) { (finding.is_warning() ? warnings : notes) += 1 + finding.unlisted; }
  void add(Counts more) { *this = {warnings + more.warnings, notes + more.notes}; }
  [[nodiscard]] std::int64_t all() const { return warnings + notes; }
  /// "2 warnings, 1 note"
  [[nodiscard]] std::string text(const char* warning_word = "warning") const;
};
Counts counts_of(const Findings& findings);

}  // namespace hitlens::app
