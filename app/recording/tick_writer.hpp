// Writes some of a recording's ticks as a recording that stands alone.
#pragma once

#include <functional>
#include <iosfwd>
#include <map>
#include <set>
#include <tuple>

#include "io/json.hpp"
#include "recording/recording.hpp"

namespace hitlens::app {

/// Writes each picture when it is first used. A file is embedded where that changes no result.
class WrittenArt {
 public:
  WrittenArt(std::ostream& out, fs::path folder) : out_(out), folder_(std::move(folder)) {}

  void start_run();
  /// A sprite's keys, except its id and position. Those at their default are left out.
  Json keys_of(const SpriteProperties& properties);
  [[nodiscard]] const std::vector<fs::path>& files_read() const { return files_read_; }
  /// Those that the recording still refers to.
  [[nodiscard]] const std::set<std::string>& files_needed() const { return files_needed_; }

 private:
  /// `keys` are those of a scene's sprite. The asset's are moved from there to the line. Gives the art's
  /// name.
  const std::string& name_for(const SpriteProperties& properties, Json& keys);
  /// Writes the art lines of its tiles, too.
  Json tile_map_json(const EmbeddedTileMap& embedded);
  std::string png_of(const AssetRef& ref, bool may_embed);
  void note_needed(const AssetRef& ref, const std::string& level = {});

  std::ostream& out_;
  fs::path folder_;
  /// By the game's name, the picture, and whether it may be embedded.
  std::map<std::tuple<std::string, AssetRef, std::string, bool>, std::string> names_;
  std::set<std::string> taken_;
  std::set<std::pair<AssetRef, std::string>> linked_;
  std::vector<fs::path> files_read_;
  std::set<std::string> files_needed_;
};

/// Writes only what changed from one tick to the next.
class TickWriter {
 public:
  /// Paths are written from `folder`. Only the ticks from `first` to `last` are audited.
  TickWriter(std::ostream& out, const fs::path& folder, TickName first, TickName last)
      : out_(out), first_(first), last_(last), art_(out, folder) {}

  /// Ticks come in their order, and none may be left out.
  void write(const Tick& tick);
  /// Whether the last tick may have had a long step, which only the next can tell from a jump.
  [[nodiscard]] bool wants_next() const { return wants_next_; }
  /// Adds where the sprites are in the tick after the range, if there is one and it is wanted.
  void finish(const Tick* next);
  [[nodiscard]] const WrittenArt& art() const { return art_; }

 private:
  void note_long_steps(const Tick& tick);
  void start_run(const GameRun& run);
  /// The keys that make `known` into `sprite`; all of them when there is no such sprite.
  Json changed_keys(const RecordedSprite& sprite, const RecordedSprite* known);
  void add_sprites(Json& line, const Tick& tick);
  void add_changes(Json& line, const RecordedSprite& sprite, const RecordedSprite* known);
  void add_claims(Json& line, const Tick& tick);

  std::ostream& out_;
  TickName first_;
  TickName last_;
  WrittenArt art_;
  int run_ = 0;
  std::vector<RecordedSprite> sprites_;  ///< As a reader has them after the last line.
  bool had_long_step_ = false;           ///< A sprite moved further than `max_step` in the last tick.
  bool wants_next_ = false;
  std::size_t codes_written_ = 0;  ///< Of the run's `test_code`.
  Json camera_;                    ///< As it was last written.
};

/// Replaces `file` with the ticks that `write` gives. Gives a warning for each file that must go with it.
std::vector<Diagnostic> save_recording(const fs::path& file, TickName first, TickName last,
                                       const std::function<void(TickWriter&)>& write);

}  // namespace hitlens::app
