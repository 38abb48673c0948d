#include "editor/workspaces/art/contact_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <string_view>
#include <unordered_map>

#include "art/art_walk.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "base/text.hpp"
#include "editor/editing/edits.hpp"
#include "os/paths.hpp"
#include "project/project_files.hpp"

namespace hitlens::app {
namespace {

/// The thumbnails share 64 million pixels, which is 256 MB. At 2x a cell shows about 224 pixels.
int sheet_thumbnail_side(std::size_t cells) {
  return std::clamp(static_cast<int>(std::sqrt(64e6 / static_cast<double>(cells))), 16, 224);
}

bool differs_from_disk(const SheetCell& cell) {
  const auto differs = [](const auto& file) { return stamp_of(file.first) != file.second; };
  return cell.figures && std::ranges::any_of(cell.figures->versions, differs);
}

bool cell_has_word(const SheetCell& cell, std::string_view word) {
  const auto in_name = [&](const auto& named) { return contains_ignoring_case(named.name, word); };
  return word.empty() || in_name(cell) ||
         (cell.figures && std::ranges::any_of(cell.figures->groups, in_name));
}

/// Higher comes first.
double sheet_rank(const SheetCell& cell, SheetOrder order) {
  if (!cell.figures) return -2;
  const SheetFigures& figures = *cell.figures;
  if (order == SheetOrder::vertices) return static_cast<double>(figures.vertices);
  if (order == SheetOrder::findings) return figures.findings;
  if (order == SheetOrder::has_none) return has_no_hitboxes(cell) ? 1 : 0;
  return figures.fault.empty() && figures.unread.empty() ? figures.error.value_or(-1)
                                                         : std::numeric_limits<double>::max();
}

}  // namespace

bool has_no_hitboxes(const SheetCell& cell) {
  return cell.figures && cell.figures->fault.empty() && cell.figures->unread.empty() && !cell.figures->error;
}

ContactSheet::ContactSheet(Executor& executor, fs::path root, ProjectFinder projects)
    : executor_(executor),
      root_(std::move(root)),
      reading_by_(std::make_shared<const SheetReading>(SheetReading{std::move(projects)})) {
  rescan();
}

void ContactSheet::rescan() {
  cancel();
  ++scans_;
  listing_.emplace(
      executor_.start(Lane::loading, [folder = root_, projects = reading_by_->projects](Progress&) {
        Listing listing;
        const FileSelection all{{folder.string()}};
        const Exclusions exclusions(all, projects);
        ArtWalk(all.paths, {}, {.excluded = [&](const fs::path& path) { return exclusions.covers(path); }})
            .for_each(
                [&](const fs::path& file) {
                  stop_if_cancelled();
                  listing.cells.push_back(
                      {scene_path(file), printable(os::path_text(file.lexically_relative(folder)))});
                },
                [&](const Diagnostic& error) { listing.problems.push_back(error); });
        return listing;
      }));
}

void ContactSheet::take_listing(Outcome<Listing>& outcome) {
  Listing listing;
  if (const auto* failure = std::get_if<Failure>(&outcome)) listing.problems = {failure->diagnostic};
  if (auto* found = std::get_if<Listing>(&outcome)) listing = std::move(*found);
  std::unordered_map<std::string, SheetCell> before;
  for (SheetCell& cell : cells_) before.emplace(cell.path, cell);
  cells_ = std::move(listing.cells);
  reader_.reset();
  problems_ = std::move(listing.problems);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (const auto old = before.find(cells_[i].path); old != before.end()) cells_[i] = std::move(old->second);
    if (!cells_[i].figures || differs_from_disk(cells_[i])) waiting_.push_back(i);
  }
}

void ContactSheet::start_reading() {
  // Enough to keep the cores busy between two frames, and few enough that a scene's art does not wait long.
  constexpr std::size_t files_in_a_job = 16;
  if (!reader_) reader_ = std::make_shared<HitboxReader>();
  while (!waiting_.empty() && reading_.size() < 4 * Executor::width(Lane::loading)) {
    std::vector<std::pair<std::size_t, std::string>> files;
    for (; !waiting_.empty() && files.size() < files_in_a_job; waiting_.pop_front())
      files.emplace_back(waiting_.front(), cells_[waiting_.front()].path);
    reading_.push_back(executor_.start(
        Lane::loading,
        [files, reader = reader_, by = reading_by_, side = sheet_thumbnail_side(cells_.size())](Progress&) {
          Batch batch;
          for (const auto& [cell, path] : files) {
            stop_if_cancelled();
            batch.emplace_back(cell, read_sheet_figures(path, *by, side, *reader));
          }
          return batch;
        }));
  }
}

bool ContactSheet::poll() {
  bool changed = listing_ && listing_->done();
  if (changed) {
    take_listing(listing_->wait());
    listing_.reset();
  }
  for (; !reading_.empty() && reading_.front().done(); reading_.pop_front()) {
    changed = true;
    if (auto* batch = std::get_if<Batch>(&reading_.front().wait())) {
      for (auto& [cell, figures] : *batch) {
        // A file that has gained shapes for other images changes their cells too.
        if (cells_[cell].figures && cells_[cell].figures->other_images != figures.other_images)
          reread(figures.other_images);
        cells_[cell].figures = std::move(figures);
      }
    }
  }
  start_reading();
  if (changed) arrange();
  return changed;
}

float ContactSheet::progress() const {
  if (listing_ || cells_.empty()) return 0;
  const std::size_t left = std::max(waiting_.size(), static_cast<std::size_t>(totals_.unread));
  return std::max(0.0F, 1 - static_cast<float>(left) / static_cast<float>(cells_.size()));
}

void ContactSheet::cancel() {
  listing_.reset();
  waiting_.clear();
  reading_.clear();
}

void ContactSheet::read_all_by(SheetReading wanted) {
  reading_by_ = std::make_shared<const SheetReading>(std::move(wanted));
  for (SheetCell& cell : cells_) cell.figures.reset();
  rescan();
  arrange();
}

void ContactSheet::set_threshold(std::optional<int> threshold) {
  if (threshold != reading_by_->threshold)
    read_all_by({reading_by_->projects, threshold, reading_by_->unsaved});
}

void ContactSheet::use_projects(ProjectFinder projects) {
  read_all_by({std::move(projects), reading_by_->threshold, reading_by_->unsaved});
}

void ContactSheet::use_unsaved(HitboxesByAsset unsaved) {
  const std::set<std::string> changed = changed_keys(reading_by_->unsaved, unsaved);
  if (changed.empty()) return;
  reading_by_ = std::make_shared<const SheetReading>(
      SheetReading{reading_by_->projects, reading_by_->threshold, std::move(unsaved)});
  // An image's shapes may lie in the file of another image of its series.
  std::set<std::string> series;
  for (const std::string& path : changed) series.insert(series_key(path));
  series.erase("");
  std::vector<std::string> paths;
  for (SheetCell& cell : cells_) {
    if (!changed.contains(cell.path) && (series.empty() || !series.contains(series_key(cell.path)))) continue;
    paths.push_back(cell.path);
    if (listing_) cell.figures.reset();  // So that it is read once the listing is there.
  }
  reread(paths);
}

void ContactSheet::point_out(const std::string& path) {
  const auto found = std::ranges::find(cells_, path, &SheetCell::path);
  if (found == cells_.end()) return;
  const auto cell = static_cast<std::size_t>(found - cells_.begin());
  if (std::ranges::count(listed_, cell) == 0) set_search("");
  click(cell, false, false);
  cell_to_reveal = cell;
}

void ContactSheet::reread(const std::vector<std::string>& paths) {
  if (listing_) return;  // The cells are about to move, and each is then compared with its files.
  reader_.reset();
  const std::set<std::string_view> wanted(paths.begin(), paths.end());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (wanted.contains(cells_[i].path)) waiting_.push_back(i);
  }
}

void ContactSheet::watch() {
  if (busy() || !fit_under_way.expired()) return;
  constexpr std::size_t most_in_a_call = 200;  // About a millisecond.
  std::set<std::size_t> due;
  if (edited_ < cells_.size()) due.insert(edited_);
  for (std::size_t i = 0; i < std::min(cells_.size(), most_in_a_call); ++i)
    due.insert(watched_++ % cells_.size());
  for (const std::size_t cell : due) {
    if (differs_from_disk(cells_[cell])) waiting_.push_back(cell);
  }
  if (!waiting_.empty()) reader_.reset();
}

void ContactSheet::set_search(std::string search) {
  search_ = std::move(search);
  arrange();
}

void ContactSheet::set_order(SheetOrder order) {
  order_ = order;
  arrange();
}

void ContactSheet::arrange() {
  const std::vector<std::string_view> words = split(search_, ' ');
  totals_ = {};
  art_key_ = scans_;
  listed_.clear();
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    SheetCell& cell = cells_[i];
    const bool found = std::ranges::all_of(words, [&](auto word) { return cell_has_word(cell, word); });
    if (found) listed_.push_back(i);
    cell.selected = cell.selected && found;
    if (!cell.figures) {
      ++totals_.unread;
      continue;
    }
    const FileStamp& version = cell.figures->versions.front().second;
    art_key_ = key_of(art_key_, version.size, version.modified_ns);
    totals_.bare += has_no_hitboxes(cell) ? 1 : 0;
    totals_.faulty += cell.figures->fault.empty() ? 0 : 1;
    for (const auto& group : cell.figures->groups) totals_.groups.try_emplace(group.name, group.color);
  }
  if (order_ != SheetOrder::name) {  // The walk gave them by name.
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(listed_.size());
    for (const std::size_t cell : listed_) ranked.emplace_back(-sheet_rank(cells_[cell], order_), cell);
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, listed_.begin(), [](const auto& entry) { return entry.second; });
  }
  count_selected();
}

void ContactSheet::count_selected() {
  totals_.selected = static_cast<int>(std::ranges::count(cells_, true, &SheetCell::selected));
}

void ContactSheet::click(std::size_t cell, bool adding, bool range) {
  const auto clicked = std::ranges::find(listed_, cell);
  if (clicked == listed_.end()) return;
  if (!range || std::ranges::find(listed_, anchor_) == listed_.end()) anchor_ = cell;
  const auto anchor = std::ranges::find(listed_, anchor_);
  const bool wanted = range || !adding || !cells_[cell].selected;
  for (auto at = listed_.begin(); at != listed_.end(); ++at) {
    const bool inside = at >= std::min(anchor, clicked) && at <= std::max(anchor, clicked);
    cells_[*at].selected = inside ? wanted : adding && cells_[*at].selected;
  }
  count_selected();
}

void ContactSheet::select_if(const std::function<bool(const SheetCell&)>& wanted) {
  for (const std::size_t cell : listed_) cells_[cell].selected = wanted(cells_[cell]);
  count_selected();
}

}  // namespace hitlens::app
