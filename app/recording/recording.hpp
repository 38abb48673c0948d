// Reaching any tick of a recording: through an index, or by reading up to it.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "base/progress.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {

/// Names a tick in a file, where each run counts afresh.
struct TickName {
  int run = 1;
  std::int64_t number = 0;

  friend auto operator<=>(const TickName&, const TickName&) = default;
};

/// The part of a file that has been indexed. It never changes and is cheap to copy, so any thread may hold
/// it. An "index" below is a tick's place among all the file's ticks, from 0.
class Recording {
 public:
  /// Indexes nothing yet. Throws as TickReader does.
  explicit Recording(const fs::path& file, ArtSettingsOf project = {});

  /// This, with the whole lines in about `bytes` more of the file. The cost follows what is added.
  [[nodiscard]] Recording read_on(Progress& progress, std::size_t bytes = SIZE_MAX) const;
  enum class OnDisk : std::uint8_t {
    same,
    longer,    ///< read_on() has more to read.
    replaced,  ///< It was written anew, as when the game starts again.
    gone,
  };
  [[nodiscard]] OnDisk on_disk() const;

  [[nodiscard]] const fs::path& file() const;
  [[nodiscard]] std::size_t bytes_read() const;
  [[nodiscard]] std::vector<Diagnostic> warnings() const;
  [[nodiscard]] std::size_t tick_count() const;
  [[nodiscard]] TickName name_of(std::size_t index) const;
  /// The last tick that is not after `name`, if there is one.
  [[nodiscard]] std::optional<std::size_t> index_at(TickName name) const;
  /// The nearest tick after (`direction` 1) or before (-1) `from` in which the game claims a hit: any, or one
  /// of that sprite.
  [[nodiscard]] std::optional<std::size_t> next_hit(std::size_t from, int direction,
                                                    std::optional<GameId> sprite = {}) const;
  /// How many ticks from `first` up to but not including `end` have a claimed hit.
  [[nodiscard]] std::size_t count_hit_ticks(std::size_t first, std::size_t end) const;

  /// A reader whose next() is that tick. All readers of one recording give the same AssetRef for one art
  /// line.
  [[nodiscard]] TickReader reader_at(std::size_t index) const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
};

/// The audit of a tick looks this many ticks back.
inline constexpr std::size_t lead_in_ticks = 2;

/// Reaches a tick by reading up to it, for work that wants it once and needs no index.
class TickSearch {
 public:
  explicit TickSearch(const fs::path& file, ArtSettingsOf project = {})
      : file_(file), reader_(file, std::move(project)) {}

  /// The run's first tick from `first` up to `last`. It lasts until the reader goes on. Without one it
  /// throws an Error that names the nearest.
  const Tick& find(TickName first, std::int64_t last);
  /// The run's last few ticks before the one found, as many as lead in to a saved range.
  [[nodiscard]] const std::deque<Tick>& before() const { return before_; }
  [[nodiscard]] TickReader& reader() { return reader_; }

 private:
  [[nodiscard]] std::string what_is_near(int run, const Tick* after) const;

  fs::path file_;
  TickReader reader_;
  std::deque<Tick> before_;
  int last_run_ = 0;
};

}  // namespace hitlens::app
