#include "editor/workspaces/replay/recording_feed.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "editor/workspaces/replay/recording_findings.hpp"
#include "io/files.hpp"
#include "recording/report/roles_report.hpp"

namespace hitlens::app {
namespace {

using FeedClock = std::chrono::steady_clock;

std::uint64_t new_audit_revision() {
  static std::uint64_t last = 0;
  return ++last;
}

Recording first_piece_of(const fs::path& file, const ArtSettingsOf& art) {
  constexpr std::size_t piece = std::size_t{64} << 10;  // The window waits for it, and a job reads the rest.
  Progress unwatched;
  return Recording(file, art).read_on(unwatched, piece);
}

}  // namespace

/// Where the jobs leave their newest results.
struct RecordingFeed::LatestResults {
  template <class Value>
  std::optional<Value> swap(std::optional<Value> LatestResults::*slot, std::optional<Value> value = {}) {
    const std::scoped_lock lock(mutex);
    return std::exchange(this->*slot, std::move(value));
  }

  std::mutex mutex;
  std::optional<Recording> recording;
  std::optional<Judged> judged;
  /// The audit goes no further, so that the window can show every finding.
  std::atomic<std::size_t> ticks_indexed = 0;
};

/// An audit that goes on from job to job, as the file grows.
struct RecordingFeed::RunningAudit {
  void note_landmarks(const Tick& tick) {
    constexpr std::size_t most = 20'000;  // A game may write a note on every tick.
    constexpr std::size_t longest = 200;
    const bool new_run = std::exchange(run, tick.run->number) != tick.run->number && ticks > 0;
    if (new_run && landmarks.size() < 2 * most)
      landmarks.push_back({ticks, true, "Run " + std::to_string(run)});
    if (!tick.note.empty() && landmarks.size() < most)
      landmarks.push_back({ticks, false, tick.note.substr(0, longest)});
  }

  void catch_up(LatestResults& latest, Progress& progress) {
    constexpr std::chrono::milliseconds between_posts{300};  // Each copies all findings.
    if (!reader) reader.emplace(file, options.art);
    const auto post = [&] {
      Judged judged{auditor.result(), landmarks, tested_layers, ticks, options_revision};
      judged.folded = fold_recording_audit(judged.audit, file);
      judged.unmatched_roles =
          unmatched_entries(options.roles, {recorded_names_in(judged.folded->report.files[0])});
      latest.swap(&LatestResults::judged, std::optional(std::move(judged)));
      return FeedClock::now() + between_posts;
    };
    for (auto next_post = FeedClock::now() + between_posts; ticks < latest.ticks_indexed;) {
      progress.report(reader->bytes_read(), reader->file_size());
      const Tick* tick = reader->next();
      if (tick == nullptr) throw Error(file, "changed while it was read");
      auditor.judge(*tick);
      note_landmarks(*tick);
      constexpr std::size_t most_rules = 1000;  // A game may give each sprite a layer of its own.
      if (tested_layers.rules().size() < most_rules) tested_layers.add(*tick);
      ++ticks;
      if (FeedClock::now() >= next_post) next_post = post();
    }
    post();
  }

  fs::path file;
  RecordingAuditOptions options;
  std::uint64_t options_revision = 0;
  RecordingAuditor auditor{file, options};
  std::optional<TickReader> reader;
  std::vector<Landmark> landmarks;
  TestedLayers tested_layers;
  std::size_t ticks = 0;
  int run = 0;
};

RecordingFeed::RecordingFeed(Jobs& jobs, const fs::path& file, RecordingAuditOptions options)
    : jobs_(jobs), options_(std::move(options)), recording_(first_piece_of(file, options_.art)) {
  begin(recording_);
}

void RecordingFeed::read_again_with(RecordingAuditOptions options) {
  options_ = std::move(options);
  trouble_ = failure_of([&] {
    begin(first_piece_of(recording_.file(), options_.art));
    replaced_ = true;
  });
  gather_warnings();
}

void RecordingFeed::audit_again_with(RecordingAuditOptions options) {
  options_ = std::move(options);
  ++options_revision_;
  jobs_.forget(&running_audit_);
  running_audit_.reset();
  auditing_ = false;
  if (judged_.ticks == 0) judged_.options_revision = options_revision_;
  retry();
}

void RecordingFeed::forget_jobs() {
  jobs_.forget(this);
  jobs_.forget(&running_audit_);
}

void RecordingFeed::begin(Recording opened) {
  forget_jobs();
  ++times_begun_;
  recording_ = std::move(opened);
  judged_ = {.options_revision = options_revision_};
  audit_revision_ = new_audit_revision();
  latest_ = std::make_shared<LatestResults>();
  latest_->recording = recording_;
  latest_->ticks_indexed = recording_.tick_count();
  running_audit_.reset();
  seen_ = stamp_of(recording_.file());
  has_more_ = true;
  indexing_ = auditing_ = stopped_ = false;
}

bool RecordingFeed::complete() const {
  return !indexing_ && !has_more_ && !auditing_ && !is_outdated() && judged_.ticks >= recording_.tick_count();
}

bool RecordingFeed::growing() const { return FeedClock::now() < growing_until_; }

bool RecordingFeed::ended_well(const Outcome<bool>& outcome) {
  if (std::holds_alternative<bool>(outcome)) return true;
  if (const auto* failure = std::get_if<Failure>(&outcome)) trouble_ = failure->diagnostic;
  stopped_ = true;
  gather_warnings();
  return false;
}

void RecordingFeed::start_indexing() {
  const auto work = [start = recording_, latest = latest_](Progress& progress) {
    // Small enough that a cancel is felt at once, and that the track grows smoothly.
    constexpr std::size_t piece = std::size_t{4} << 20;
    const auto size = static_cast<std::size_t>(stamp_of(start.file()).size);
    for (Recording known = start;;) {
      const std::size_t before = known.bytes_read();
      progress.report(before, size);
      // Reading on would splice two files together. watch() will start afresh.
      if (known.on_disk() == Recording::OnDisk::replaced) return true;
      Progress of_piece;
      known = known.read_on(of_piece, piece);
      latest->swap(&LatestResults::recording, std::optional(known));
      if (known.bytes_read() == before || known.bytes_read() >= size) return true;
    }
  };
  indexing_ = true;
  has_more_ = false;
  jobs_.start(
      Lane::loading, "Reading the recording", work,
      [this](const Outcome<bool>& outcome) {
        indexing_ = false;
        if (!ended_well(outcome)) has_more_ = true;
      },
      this);
}

void RecordingFeed::start_auditing() {
  if (!running_audit_)
    running_audit_ =
        std::make_shared<RunningAudit>(RunningAudit{recording_.file(), options_, options_revision_});
  auditing_ = true;
  jobs_.start(
      Lane::analysis, "Auditing the recording",
      [judge = running_audit_, latest = latest_](Progress& progress) {
        judge->catch_up(*latest, progress);
        return true;
      },
      [this](const Outcome<bool>& outcome) {
        auditing_ = false;
        if (!ended_well(outcome)) running_audit_.reset();  // It may have stopped in the middle of a tick.
      },
      &running_audit_);
}

void RecordingFeed::gather_warnings() {
  warnings_ = recording_.warnings();
  if (trouble_) warnings_.insert(warnings_.begin(), *trouble_);
  for (const Diagnostic& warning : judged_.audit.warnings) {
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
  }
}

// An audit that was started again has nothing new until it reaches the place where the last one stopped.
bool RecordingFeed::is_news(const Judged& judged) const {
  if (judged.options_revision != options_revision_) return false;
  return is_outdated() ? judged.ticks >= judged_.ticks : judged.ticks > judged_.ticks;
}

RecordingFeed::News RecordingFeed::poll() {
  News news{.replaced = std::exchange(replaced_, false)};
  if (auto indexed = latest_->swap(&LatestResults::recording)) {
    recording_ = *std::move(indexed);
    latest_->ticks_indexed = recording_.tick_count();
    news.index = true;
  }
  if (auto judged = latest_->swap(&LatestResults::judged); judged && is_news(*judged)) {
    judged_ = *std::move(judged);
    audit_revision_ = new_audit_revision();
    news.audit = true;
  }
  if (news.index || news.audit) gather_warnings();
  if (!indexing_ && !has_more_) caught_up_ = true;
  if (stopped_) return news;
  if (has_more_ && !indexing_) start_indexing();
  if ((judged_.ticks < recording_.tick_count() || is_outdated()) && !auditing_) start_auditing();
  return news;
}

bool RecordingFeed::watch() {
  const FileStamp stamp = stamp_of(recording_.file());
  if (std::exchange(seen_, stamp) == stamp) return false;
  const auto failure = failure_of([&] {
    const Recording::OnDisk found = recording_.on_disk();
    if (found == Recording::OnDisk::gone) throw Error(recording_.file(), "is gone");
    if (found == Recording::OnDisk::replaced) {
      begin(first_piece_of(recording_.file(), options_.art));
      replaced_ = true;
    }
    has_more_ = true;
    growing_until_ = FeedClock::now() + std::chrono::seconds(1);
  });
  if (failure || !stopped_) trouble_ = failure;
  gather_warnings();
  return true;
}

void RecordingFeed::retry() {
  stopped_ = false;
  trouble_.reset();
  gather_warnings();
}

}  // namespace hitlens::app
