#include "cli/record_target.hpp"

#include <algorithm>

#include "cli/record_files.hpp"
#include "os/paths.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

// The names in the shared folder. The recorders know all but the last.
constexpr const char* first_number_marker = "next-1";
constexpr const char* whole_marker = "whole";
constexpr const char* replaced_part = "0.jsonl";
constexpr const char* older_copy = "older";

fs::path checked_record_file(const fs::path& name) {
  using Kind = os::FileInfo::Kind;
  const os::FileInfo info = os::file_info(name);
  if (info.kind == Kind::folder) throw Error(name, "is a folder; name a file with -o");
  if (info.kind == Kind::other) return name;
  fs::path file = real_path(behind_links(name));
  if (os::file_info(file.parent_path()).kind != Kind::folder)
    throw Error(name, "cannot be written: its folder does not exist");
  if (info.size > 0 && !is_surely_a_recording(file))
    throw Error(name, "is not a recording, so it is not replaced; name another file with -o");
  if (info.kind == Kind::regular && !std::ofstream(file, std::ios::app))
    throw Error(name, "cannot be written");
  return file;
}

/// A rename needs no room on the disk, but cannot cross to another.
void move_part(const fs::path& from, const fs::path& to) {
  std::error_code failed;
  fs::rename(from, to, failed);
  if (failed) write_file(to, [&](std::ostream& out) { copy_whole_lines(from, out); });
}

}  // namespace

RecordTarget::SharedFolder::SharedFolder(const fs::path& file, bool beside_file) {
  if (beside_file) {
    const fs::path beside = file.string() + ".parts";
    // A file may be writable in a folder that is not. The temporary folder then serves.
    if (!failure_of([&] { path = os::make_unique_folder(beside); })) parent = beside;
  }
  if (parent.empty()) path = os::make_unique_folder(fs::temp_directory_path());
  lock.emplace(path);
}

RecordTarget::SharedFolder::~SharedFolder() {
  lock.reset();
  if (keep) return;
  // The recording is complete by now, so a leftover does no harm.
  std::error_code ignored;
  fs::remove_all(path, ignored);
  if (!parent.empty() && !fs::is_symlink(parent, ignored)) fs::remove(parent, ignored);  // Only if empty.
}

RecordTarget::RecordTarget(const fs::path& file)
    : is_pipe_or_device_(os::file_info(file).kind == os::FileInfo::Kind::other),
      file_(checked_record_file(file)),
      folder_(file_, !is_pipe_or_device_) {
  refuse_second_record();
  for (const char* marker : {first_number_marker, whole_marker}) {
    if (!std::ofstream(folder_.path / marker)) throw Error(folder_.path, "cannot be written");
  }
  if (is_pipe_or_device_) {
    pipe_.open(file_, std::ios::binary | std::ios::app);
    if (!pipe_) throw Error(file_, "cannot be written");
  } else if (stamp_of(file_).size > 0) {
    keep_older();
  }
  before_ = stamp_of(file_);
}

void RecordTarget::refuse_second_record() const {
  if (folder_.parent.empty()) return;
  for (const fs::directory_entry& other : fs::directory_iterator(folder_.parent)) {
    const bool is_own = other.path().filename() == folder_.path.filename();
    if (is_own ? !folder_.lock.has_value() || !folder_.lock->held()
               : other.is_directory() && !os::FolderLock(other.path()).held())
      throw Error(file_, "is being written by another hitlens record; name another file with -o");
  }
}

/// A recorder that knows nothing of the shared folder empties the file as it starts, so a link would not do.
/// The file stays in its place if there is room for a copy, in case this program is killed.
void RecordTarget::keep_older() {
  const fs::path copy = folder_.path / older_copy;
  std::error_code failed;
  fs::copy_file(file_, copy, failed);
  if (!failed) return fs::last_write_time(copy, fs::last_write_time(file_, failed), failed);
  fs::remove(copy, failed);
  fs::rename(file_, copy, failed);
  if (failed) throw Error(file_, "cannot be kept safe while the game starts: " + failed.message());
}

void RecordTarget::put_older_back() const {
  const fs::path copy = folder_.path / older_copy;
  const bool is_untouched = before_.size > 0 && stamp_of(file_) == before_;
  if (!is_untouched && fs::exists(copy)) move_part(copy, file_);
}

std::map<std::string, std::string> RecordTarget::variables() const {
  return {{"HITLENS_RECORD", file_.string()},
          {"HITLENS_PARTS", os::path_text(full_path(folder_.path))},
          {"HITLENS_PARTS_OF", file_.string()}};
}

bool RecordTarget::a_recorder_took_a_number() const {
  return !fs::exists(folder_.path / first_number_marker);
}

bool RecordTarget::a_recorder_failed() const { return !fs::exists(folder_.path / whole_marker); }

std::vector<fs::path> RecordTarget::parts_with_ticks() const {
  std::vector<fs::path> parts;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_.path)) {
    const fs::path& part = entry.path();
    // What the first recorder replaced is the older recording, unless another kind of recorder ran before it.
    const bool is_older = part.filename() == replaced_part && stamp_of(part) == before_;
    if (part.extension() == ".jsonl" && !is_older && has_a_tick(part)) parts.push_back(part);
  }
  // The names are numbers, so a shorter one is smaller.
  std::ranges::sort(parts, {}, [](const fs::path& part) { return std::pair(part.native().size(), part); });
  return parts;
}

RecordTarget::Outcome RecordTarget::finish(bool game_succeeded) {
  Outcome outcome = Outcome::empty;
  const auto failure = failure_of(
      [&] { outcome = is_pipe_or_device_ ? finish_pipe_or_device() : finish_file(game_succeeded); });
  if (!failure) return outcome;
  folder_.keep = true;
  throw Error(failure->followed_by(". What belongs in it is left in " + os::path_text(folder_.path)));
}

RecordTarget::Outcome RecordTarget::finish_file(bool game_succeeded) {
  std::vector<fs::path> parts = parts_with_ticks();
  if (stamp_of(file_) == before_ || !has_a_tick(file_)) {
    if (parts.empty()) {
      put_older_back();
      return a_recorder_failed() ? Outcome::failed : Outcome::empty;
    }
    move_part(parts.front(), file_);
    parts.erase(parts.begin());
  }
  const fs::path older = folder_.path / older_copy;
  std::error_code ignored;  // Some disks have no permissions, and Lua and Godot cannot carry them over.
  if (fs::exists(older)) fs::permissions(file_, fs::status(older).permissions(), ignored);
  fs::remove(older);  // That makes room for the parts.
  // Only a killed game has a reason to leave half a line, and other recorders cannot report their failure.
  const bool is_cut_short =
      a_recorder_failed() || (game_succeeded && !a_recorder_took_a_number() && ends_in_mid_line(file_));
  for (const fs::path& part : parts) {
    if (!append_run(part, file_)) {
      mark_as_cut_short(file_);
      throw Error(file_, "has no room for the runs of the other processes");
    }
    fs::remove(part);
  }
  if (is_cut_short) mark_as_cut_short(file_);
  return is_cut_short ? Outcome::cut_short : Outcome::whole;
}

RecordTarget::Outcome RecordTarget::finish_pipe_or_device() {
  // It cannot be read again, but writing to a pipe changes its time.
  if (!a_recorder_took_a_number() && stamp_of(file_) == before_) return Outcome::empty;
  for (const fs::path& part : parts_with_ticks()) {
    copy_whole_lines(part, pipe_ << '\n');  // The run before may have ended in mid-line.
    if (!pipe_.flush()) throw Error(file_, "cannot be written");
  }
  if (!a_recorder_failed()) return Outcome::whole;
  pipe_ << '\n' << cut_short_run << std::flush;
  return Outcome::cut_short;
}

}  // namespace hitlens::app
