#include "recording/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/key.hpp"
#include "recording/playback.hpp"

namespace hitlens::app {

/// The ticks from one bookmark to the next.
struct Section {
  struct HitTick {
    std::size_t index = 0;
    std::size_t ids_end = 0;  ///< In `hit_ids`, where the previous one's ids end and its own start.
  };
  std::shared_ptr<const Bookmark> start;
  std::size_t first_index = 0;
  std::size_t earlier_hit_ticks = 0;
  std::vector<TickName> names;
  std::vector<HitTick> hit_ticks;
  std::vector<GameId> hit_ids;

  [[nodiscard]] std::size_t end_index() const { return first_index + names.size(); }
  [[nodiscard]] std::size_t hit_ticks_before(std::size_t index) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(hit_ticks, index, {}, &HitTick::index) -
                                    hit_ticks.begin());
  }
  [[nodiscard]] bool involves(std::size_t hit_tick, GameId id) const {
    const std::size_t first = hit_tick == 0 ? 0 : hit_ticks[hit_tick - 1].ids_end;
    return std::ranges::binary_search(std::span(hit_ids).subspan(first, hit_ticks[hit_tick].ids_end - first),
                                      id);
  }

  void add(const Tick& tick) {
    const auto before = std::ssize(hit_ids);
    for (const GameClaim& claim : tick.claims) {
      if (claim.hit) hit_ids.insert(hit_ids.end(), {claim.a.id, claim.b.id});
    }
    std::sort(hit_ids.begin() + before, hit_ids.end());
    hit_ids.erase(std::unique(hit_ids.begin() + before, hit_ids.end()), hit_ids.end());
    if (std::ssize(hit_ids) > before) hit_ticks.push_back({end_index(), hit_ids.size()});
    names.push_back({tick.run->number, tick.number});
  }
};

namespace {

/// How many bytes of the file lie between two bookmarks. Reading the least takes 1 or 2 ms. It is more where
/// bookmarks would otherwise take over a quarter as much memory as the file has bytes.
std::size_t section_bytes(std::size_t sprites, std::size_t newly_resolved) {
  constexpr std::size_t least = std::size_t{384} << 10;
  constexpr std::size_t resolved_bytes = 1024;
  return std::max(least,
                  4 * (sprites * sizeof(SpriteState) + std::min(sprites, newly_resolved) * resolved_bytes));
}

/// Of the first and the last bytes before `end`. It tells a file that grew from one that was written anew.
std::uint64_t fingerprint_of(const fs::path& file, std::size_t end) {
  const std::size_t count = std::min<std::size_t>(end, 4096);
  const std::hash<std::string> hash;
  return key_of(hash(read_part(file, 0, count)), hash(read_part(file, end - count, count)));
}

}  // namespace

struct Recording::Index {
  fs::path file;
  std::shared_ptr<ArtCatalog> catalog;
  /// Later Recordings share all but the last, which alone may have no ticks.
  std::vector<std::shared_ptr<const Section>> sections;
  std::shared_ptr<const Bookmark> end = std::make_shared<const Bookmark>();
  std::size_t newly_resolved = 0;  ///< In the last section.
  LineWarnings warnings;
  std::vector<Diagnostic> messages;
  FileStamp stamp;
  std::size_t bytes_seen = 0;  ///< With an unfinished last line.
  std::uint64_t fingerprint = 0;

  [[nodiscard]] std::size_t section_of(std::size_t index) const {
    const auto after = std::ranges::upper_bound(sections, index, {},
                                                [](const auto& section) { return section->first_index; });
    return static_cast<std::size_t>(after - sections.begin()) - 1;
  }
  [[nodiscard]] std::size_t hit_ticks_before(std::size_t index) const {
    const Section& section = *sections[section_of(index)];
    return section.earlier_hit_ticks + section.hit_ticks_before(index);
  }
};

Recording::Recording(const fs::path& file, ArtSettingsOf project) {
  require_recording(file);
  auto index = std::make_shared<Index>();
  index->file = file;
  index->catalog = std::make_shared<ArtCatalog>(std::move(project));
  index->stamp = stamp_of(file);
  index->sections.push_back(std::make_shared<const Section>(Section{index->end}));
  index_ = std::move(index);
}

Recording Recording::read_on(Progress& progress, std::size_t bytes) const {
  auto index = std::make_shared<Index>(*index_);
  index->stamp = stamp_of(file());
  const auto size = static_cast<std::size_t>(index->stamp.size);
  Playback playback(file(), index->catalog, *index->end, index->warnings);
  Section open = *index->sections.back();
  index->sections.pop_back();

  const std::size_t first = bytes_read();
  const std::size_t stop = first + std::min(bytes, SIZE_MAX - first);
  std::size_t offset = first;
  bool at_end = false;
  while (offset < stop && !at_end) {
    progress.report(std::min(offset, size), size);
    const std::size_t made = playback.keys_resolved();
    const Playback::Step step = playback.step(false);
    at_end = step == Playback::Step::end;
    offset = playback.source().cursor().offset;
    index->newly_resolved += playback.keys_resolved() - made;
    if (step == Playback::Step::tick) open.add(playback.tick());
    if (offset < open.start->cursor.offset + section_bytes(playback.sprite_count(), index->newly_resolved))
      continue;
    Section next{std::make_shared<const Bookmark>(playback.bookmark()), open.end_index(),
                 open.earlier_hit_ticks + open.hit_ticks.size()};
    // A copy has no spare capacity.
    if (!open.names.empty()) index->sections.push_back(std::make_shared<const Section>(open));
    open = std::move(next);
    index->newly_resolved = 0;
  }
  index->sections.push_back(std::make_shared<const Section>(std::move(open)));
  index->end = std::make_shared<const Bookmark>(playback.bookmark());
  index->warnings = playback.warnings();
  index->messages = playback.messages();
  index->bytes_seen = at_end ? playback.source().end_seen() : offset;
  index->fingerprint = fingerprint_of(file(), offset);
  Recording longer = *this;
  longer.index_ = std::move(index);
  return longer;
}

Recording::OnDisk Recording::on_disk() const {
  const FileStamp now = stamp_of(file());
  if (now == FileStamp{}) return OnDisk::gone;
  const auto size = static_cast<std::size_t>(now.size);
  if (now != index_->stamp && bytes_read() > 0) {
    std::uint64_t fingerprint = 0;
    // A file that cannot be read is as good as gone, whatever the cause.
    if (failure_of([&] { fingerprint = fingerprint_of(file(), bytes_read()); })) return OnDisk::gone;
    if (now.inode != index_->stamp.inode || size < index_->bytes_seen || fingerprint != index_->fingerprint)
      return OnDisk::replaced;
  }
  return size != index_->bytes_seen ? OnDisk::longer : OnDisk::same;
}

const fs::path& Recording::file() const { return index_->file; }
std::size_t Recording::bytes_read() const { return index_->end->cursor.offset; }
std::vector<Diagnostic> Recording::warnings() const { return index_->messages; }
std::size_t Recording::tick_count() const { return index_->sections.back()->end_index(); }

TickName Recording::name_of(std::size_t index) const {
  require(index < tick_count(), "the tick has been indexed");
  const Section& section = *index_->sections[index_->section_of(index)];
  return section.names[index - section.first_index];
}

std::optional<std::size_t> Recording::index_at(TickName name) const {
  const auto after = std::ranges::partition_point(index_->sections, [&](const auto& section) {
    return !section->names.empty() && section->names.front() <= name;
  });
  if (after == index_->sections.begin()) return std::nullopt;
  const Section& section = **std::prev(after);
  const auto count = std::ranges::upper_bound(section.names, name) - section.names.begin();
  return section.first_index + static_cast<std::size_t>(count) - 1;
}

std::optional<std::size_t> Recording::next_hit(std::size_t from, int direction,
                                               std::optional<GameId> sprite) const {
  const bool forwards = direction > 0;
  const auto& sections = index_->sections;
  // Going backwards, these unsigned counters end the loops by wrapping round.
  const std::size_t step = forwards ? 1 : SIZE_MAX;
  for (std::size_t at = index_->section_of(from); at < sections.size(); at += step) {
    const Section& section = *sections[at];
    std::size_t hit = forwards ? section.hit_ticks_before(from + 1) : section.hit_ticks_before(from) - 1;
    for (; hit < section.hit_ticks.size(); hit += step) {
      if (!sprite || section.involves(hit, *sprite)) return section.hit_ticks[hit].index;
    }
  }
  return std::nullopt;
}

std::size_t Recording::count_hit_ticks(std::size_t first, std::size_t end) const {
  return first < end ? index_->hit_ticks_before(end) - index_->hit_ticks_before(first) : 0;
}

TickReader Recording::reader_at(std::size_t index) const {
  const TickName name = name_of(index);
  const Section& section = *index_->sections[index_->section_of(index)];
  auto state = std::make_unique<TickReader::State>(file(), index_->catalog, *section.start);
  for (std::size_t at = section.first_index; at < index; ++at) state->playback.next_tick(false);
  const Tick* tick = state->playback.next_tick(true);
  if (tick == nullptr || TickName{tick->run->number, tick->number} != name)
    throw Error(file(), "was written anew since it was opened; open it again");
  state->tick_is_waiting = true;
  return TickReader(std::move(state));
}

const Tick& TickSearch::find(TickName first, std::int64_t last) {
  const Tick* tick = reader_.next();
  for (; tick != nullptr && TickName{tick->run->number, tick->number} < first; tick = reader_.next()) {
    last_run_ = tick->run->number;
    if (last_run_ == first.run) before_.push_back(*tick);
    if (before_.size() > lead_in_ticks) before_.pop_front();
  }
  if (tick != nullptr && tick->run->number == first.run && tick->number <= last) return *tick;

  const bool has_runs = first.run > 1 || (tick != nullptr && tick->run->number > 1);
  const std::vector<Diagnostic> warnings = reader_.warnings();
  throw Error(file_,
              fmt::format("has no tick {}{}; {}{}",
                          last == first.number ? std::to_string(last)
                                               : fmt::format("from {} to {}", first.number, last),
                          has_runs ? fmt::format(" in run {}", first.run) : "", what_is_near(first.run, tick),
                          warnings.empty() ? "" : ". It may be on a bad line: " + warnings.back().text()));
}

std::string TickSearch::what_is_near(int run, const Tick* after) const {
  if (after != nullptr && after->run->number == run) {
    return !before_.empty() ? fmt::format("the nearest are {} and {}", before_.back().number, after->number)
                            : fmt::format("the first is {}", after->number);
  }
  if (after != nullptr) {
    return fmt::format(
        "{}, and --run {} chooses the next run",
        !before_.empty() ? fmt::format("its last is {}", before_.back().number) : "it has no ticks",
        after->run->number);
  }
  if (!before_.empty()) return fmt::format("the last is {}", before_.back().number);
  return last_run_ > 0 ? fmt::format("the last run is {}", last_run_) : "it has no ticks at all";
}

}  // namespace hitlens::app
