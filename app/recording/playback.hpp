// Reads a recording line by line, from its start or from a bookmark.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "recording/sprite_table.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {

inline constexpr const char* recording_format = "hitlens-recording";

/// What the lines so far have settled, apart from the sprites.
struct RunState {
  /// A tick's line that was passed over because its number did not rise.
  struct StrayTick {
    LineCursor at;
    std::int64_t number = 0;
  };
  std::shared_ptr<const GameRun> run;
  std::size_t header_offset = 0;
  std::optional<std::int64_t> last_number;
  std::optional<StrayTick> stray;
  bool lost_a_line = false;  ///< Since the last tick.
  std::optional<Rect> camera;
  Vec2 camera_fraction;
  std::shared_ptr<const TestCodes> code;
  std::set<std::string> new_art;  ///< Given since the last tick, while there were sprites.
};

/// A place between two lines, with all that is needed to go on from it.
struct Bookmark {
  LineCursor cursor;
  RunState state;
  std::vector<SpriteState> states;  ///< Without properties, which would be most of the memory.
};

class Playback {
 public:
  Playback(const fs::path& file, const std::shared_ptr<ArtCatalog>& catalog, const Bookmark& from = {},
           LineWarnings warnings = {});
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  enum class Step : std::uint8_t { tick, other_line, end };
  /// Reads one line. Without `in_full`, which is much quicker, the tick lacks its sprites, its texts and the
  /// properties in its claims.
  Step step(bool in_full);
  /// Steps up to the next tick, if there is one.
  const Tick* next_tick(bool in_full);

  [[nodiscard]] const Tick& tick() const { return tick_; }
  [[nodiscard]] const LineSource& source() const { return source_; }
  [[nodiscard]] const ArtCatalog& catalog() const { return property_reader_.catalog(); }
  [[nodiscard]] const LineWarnings& warnings() const { return warnings_; }
  /// The warnings, and one for an unfinished last line.
  [[nodiscard]] std::vector<Diagnostic> messages() const;
  /// Whether nothing so far was left out. An unfinished last line is what a killed game leaves, and no loss.
  [[nodiscard]] bool is_whole() const { return warnings_.losses() == 0 && !state_.stray; }

  [[nodiscard]] Bookmark bookmark() const;
  [[nodiscard]] std::size_t sprite_count() const { return sprites_.states().size(); }
  [[nodiscard]] std::size_t keys_resolved() const { return property_reader_.made(); }

 private:
  struct Fields;
  std::optional<LineObject> parse(std::string_view text);
  Step read_line(LineObject line, const LineCursor& at, bool in_full);
  void start_run(GameRun run);
  /// A tick that did not rise is lost once no series follows it.
  void drop_stray();
  void require_run();
  bool accept_number(LineValue value, const LineCursor& at);
  void read_tick(const Fields& fields, bool in_full);
  void read_camera(LineValue value);

  fs::path file_;
  LineSource source_;
  LineParser parser_;
  LineWarnings warnings_;
  PropertyReader property_reader_;
  SpriteTable sprites_;
  RunState state_;
  std::int64_t losses_told_;  ///< Those up to the last tick.
  Tick tick_;
  bool unfinished_ = false;
};

/// Throws Error when the file cannot be read or is no recording.
void require_recording(const fs::path& file);

struct TickReader::State {
  State(const fs::path& path, const std::shared_ptr<ArtCatalog>& art, const Bookmark& from = {})
      : file(path), playback(path, art, from) {}

  fs::path file;
  Playback playback;
  bool tick_is_waiting = false;  ///< The playback has already read what next() gives.
};

}  // namespace hitlens::app
