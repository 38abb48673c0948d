#include "editor/recovery.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

constexpr const char* recovery_key = "hitlens_recovery";

// With the window's quarter of a second between calls, this keeps the work under two seconds behind.
constexpr std::chrono::milliseconds between_writes{1500};

}  // namespace

void RecoverySlot::write(UnsavedWork work) {
  Json hitboxes = Json::object();
  for (const auto& [path, edited] : work.scene.rules.hitboxes) hitboxes[path] = hitbox_text(*edited);
  Json before = Json::object();
  for (const auto& [path, file] : work.hitboxes_before) before[path] = hitbox_text(*file);
  Json extra = parse_unknown(work.scene.unknown);
  extra[recovery_key] = {{"file", work.file.string()},
                         {"stamp", {work.version.inode, work.version.size, work.version.modified_ns}},
                         {"hitboxes", hitboxes},
                         {"hitboxes_before", before}};
  if (!work.art.empty()) extra[recovery_key]["art"] = work.art.string();
  if (!work.tuning.empty()) extra[recovery_key]["tuning"] = work.tuning;
  work.scene.unknown = json_line(extra);
  const std::string text = scene_text(work.scene, file());
  const std::scoped_lock lock(mutex_);
  if (!removed_) write_text(file(), text);
}

UnsavedWork RecoverySlot::read() const {
  ParseContext context{file()};
  UnsavedWork work{read_scene(context)};
  Json extra = parse_unknown(work.scene.unknown);
  if (!extra.contains(recovery_key)) return work;  // It was opened and saved by hand.

  JsonObject record(JsonValue(extra[recovery_key], context, recovery_key));
  work.file = record.need("file").text();
  if (const auto art = record.find("art")) work.art = art->text();
  if (const auto tuning = record.find("tuning")) work.tuning = tuning->text();
  const JsonValue stamp_field = record.need("stamp");
  const Json& stamp = stamp_field.json();
  if (!stamp.is_array() || stamp.size() != 3 || !std::ranges::all_of(stamp, &Json::is_number_integer))
    stamp_field.expected("three whole numbers");
  work.version = {stamp.at(0), stamp.at(1), stamp.at(2)};
  for (const auto& [path, text] : record.need("hitboxes").members())
    work.scene.rules.hitboxes[path] = Shared(read_hitboxes(parse_json(text.text(), context), context));
  if (const auto before = record.find("hitboxes_before")) {
    for (const auto& [path, text] : before->members())
      work.hitboxes_before[path] = Shared(read_hitboxes(parse_json(text.text(), context), context));
  }
  extra.erase(recovery_key);
  work.scene.unknown = extra.empty() ? "" : compact_json(extra);
  return work;
}

void RecoverySlot::remove() {
  const std::scoped_lock lock(mutex_);
  removed_ = true;
  std::error_code left;  // What cannot be removed is offered at the next start, which does no harm.
  fs::remove_all(folder_, left);
}

Recovery::Recovery(const fs::path& preferences_folder, Executor& executor)
    : folder_(preferences_folder.empty() ? "" : preferences_folder / "recovery"), executor_(executor) {}

std::optional<Diagnostic> Recovery::keep(std::uint64_t revision, const std::function<UnsavedWork()>& work) {
  if (folder_.empty() || (writing_ && !writing_->done())) return std::nullopt;
  const Failure* failed = writing_ ? std::get_if<Failure>(&writing_->wait()) : nullptr;
  std::optional<Diagnostic> failure = failed != nullptr ? std::optional(failed->diagnostic) : std::nullopt;
  writing_.reset();
  const auto now = std::chrono::steady_clock::now();
  if (failure || revision == kept_revision_ || now < next_write_) return failure;
  kept_revision_ = revision;
  next_write_ = now + between_writes;
  return failure_of([&] {
    if (!slot_) slot_ = std::make_shared<RecoverySlot>(os::make_unique_folder(folder_));
    writing_.emplace(executor_.start(Lane::saving,
                                     [slot = slot_, kept = std::make_shared<UnsavedWork>(work())](Progress&) {
                                       slot->write(std::move(*kept));
                                       return std::monostate();
                                     }));
  });
}

void Recovery::forget() {
  writing_.reset();
  if (slot_) std::exchange(slot_, nullptr)->remove();
  kept_revision_ = 0;
  next_write_ = {};
}

std::vector<std::shared_ptr<RecoverySlot>> abandoned_work(const fs::path& preferences_folder) {
  if (preferences_folder.empty()) return {};
  std::vector<std::shared_ptr<RecoverySlot>> slots;
  std::error_code none;  // The folder is made only when there is first something to keep.
  for (const auto& entry : fs::directory_iterator(preferences_folder / "recovery", none)) {
    // Only a folder with work in it is locked, so that a window which is just making one gets its lock.
    if (!fs::exists(entry.path() / "scene.json", none)) continue;
    if (auto slot = std::make_shared<RecoverySlot>(entry.path()); slot->is_ours())
      slots.push_back(std::move(slot));
  }
  std::ranges::sort(slots, std::greater(),
                    [](const auto& slot) { return stamp_of(slot->file()).modified_ns; });
  return slots;
}

void Recovery::adopt(std::shared_ptr<RecoverySlot> slot) {
  forget();
  slot_ = std::move(slot);
}

}  // namespace hitlens::app
