// Writes some of a recording's ticks as a recording that stands alone.
#pragma once

#include <functional>
#include <iosfwd>
#include <map>

#include "recording/written_art.hpp"

namespace hitlens::app {

/// The audit of a tick looks this many ticks back.
inline constexpr std::size_t lead_in_ticks = 2;

/// Writes only what changed from one tick to the next.
class TickWriter {
 public:
  /// Paths are written from `folder`. The ticks before `first` only lead up to it, and are not audited.
  TickWriter(std::ostream& out, const fs::path& folder, TickName first)
      : out_(out), first_(first), art_(out, folder) {}

  /// Ticks come in their order, and none may be left out.
  void write(const Tick& tick);
  /// Whether the last tick had a long step, which only the next can tell from a jump.
  [[nodiscard]] bool wants_next() const { return !long_steps_.empty(); }
  /// Adds the tick after the range, if there is one and such a step goes on in it.
  void finish(const Tick* next);
  [[nodiscard]] const WrittenArt& art() const { return art_; }

 private:
  struct LongStep {
    Vec2 end;
    Vec2 step;
  };

  void note_long_steps(const Tick& tick);
  void start_run(const GameRun& run);
  /// The keys that make `known` into `sprite`; all of them when there is no such sprite.
  Json changed_keys(const RecordedSprite& sprite, const RecordedSprite* known);
  void add_sprites(Json& line, const Tick& tick);
  void add_claims(Json& line, const Tick& tick);

  std::ostream& out_;
  TickName first_;
  WrittenArt art_;
  int run_ = 0;
  std::vector<RecordedSprite> sprites_;    ///< As a reader has them after the last line.
  std::map<GameId, LongStep> long_steps_;  ///< Those over `max_step`, in the last tick.
  std::optional<Rect> camera_;
};

/// Replaces `file` with the ticks that `write` gives. Gives a warning for each file that must go with it.
std::vector<std::string> save_recording(const fs::path& file, TickName first,
                                        const std::function<void(TickWriter&)>& write);

}  // namespace hitlens::app
