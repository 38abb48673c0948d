#include "art/formats/godot/godot_project.hpp"

#include <algorithm>
#include <utility>

#include "art/formats/formats.hpp"
#include "art/formats/godot/godot_search.hpp"
#include "base/limits.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

[[noreturn]] void refuse_godot_property(const GodotProperty& property, const std::string& wanted) {
  throw Error(
      {at_line(property.file->path, property.value->line),
       std::string(property.name) + " must be " + wanted + " within the limits -16777216 to 16777216"});
}

bool within_godot_limit(double number) { return std::abs(number) <= limits::coordinate; }

}  // namespace

const std::vector<GodotValue>& GodotProperty::items() const {
  static const std::vector<GodotValue> none;
  return value != nullptr ? value->items : none;
}

double GodotProperty::number(double fallback) const {
  if (!*this) return fallback;
  if (value->kind != GodotValue::Kind::number || !within_godot_limit(value->number))
    refuse_godot_property(*this, "a number");
  return value->number;
}

std::vector<double> GodotProperty::numbers(std::size_t count) const {
  if (!*this) return std::vector<double>(count);
  if (value->kind != GodotValue::Kind::call || (count != 0 && value->numbers.size() != count) ||
      !std::ranges::all_of(value->numbers, within_godot_limit))
    refuse_godot_property(*this, count != 0 ? std::to_string(count) + " numbers" : "numbers");
  return value->numbers;
}

Vec2 GodotProperty::vector(Vec2 fallback) const {
  if (!*this) return fallback;
  const std::vector<double> both = numbers(2);
  return {both[0], both[1]};
}

GodotResource GodotResource::in(const GodotFile& file) {
  return {file.header.attribute("type"), file.path, &file, &file.resource};
}

GodotProperty GodotResource::operator[](std::string_view name) const {
  if (section == nullptr) return {};
  const auto found = section->properties.find(name);
  if (found == section->properties.end()) return {};
  return {file, &found->second, found->first};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, which clang-tidy 14 fails to see.
const GodotFile& GodotProject::adopt(GodotFile file) {
  const fs::path key = real_path(file.path);
  return files_.try_emplace(key, std::move(file)).first->second;
}

void GodotProject::warn(const std::string& place, const std::string& text) {
  if (warned_.emplace(place, text).second) context_.warn(place, text);
}

void GodotProject::lose(const std::string& text) {
  if (warned_.emplace("", text).second) context_.lose("", text);
}

void GodotProject::spend(std::size_t steps) {
  stop_if_cancelled();
  spent_ += steps;
  if (spent_ > static_cast<std::size_t>(limits::annotated_frames))
    throw OverLimit(context_.file, "its nodes, frames, keys and points are over the limit of 2^22 in all");
}

std::optional<GodotResource> GodotProject::follow(const GodotProperty& reference) {
  if (!reference) return std::nullopt;
  spend(1);
  const GodotFile& file = *reference.file;
  const bool external = reference.value->text == "ExtResource";
  const auto& sections = external ? file.external : file.internal;
  const auto found = sections.find(reference.word());
  if (found == sections.end()) {
    lose(in_quotes(file.path.filename().string()) + " has no resource " + in_quotes(reference.word()) +
         ", which its line " + std::to_string(reference.value->line) + " names");
    return std::nullopt;
  }
  const GodotSection& section = found->second;
  if (!external) return GodotResource{section.attribute("type"), {}, &file, &section};
  if (!opened_.contains(&section)) opened_[&section] = open(section, file);
  return opened_[&section];
}

std::optional<GodotResource> GodotProject::open(const GodotSection& entry, const GodotFile& from) {
  const fs::path path = locate(entry, from);
  const std::string written = in_quotes(entry.attribute("path"));
  if (extension_of(path) == ".res" || extension_of(path) == ".scn") {
    lose(written + " is left out: it is binary; save it as .tres or .tscn");
    return std::nullopt;
  }
  if (!is_godot_text_file(path)) return GodotResource{entry.attribute("type"), path};
  if (const auto known = files_.find(real_path(path)); known != files_.end())
    return GodotResource::in(known->second);
  note_(path);
  if (!is_file_on_disk(path)) {
    lose(written + " is missing, and is left out");
    return std::nullopt;
  }
  ParseContext other{path};
  return GodotResource::in(adopt(parse_godot_file(read_text(other), path)));
}

fs::path GodotProject::locate(const GodotSection& entry, const GodotFile& from) {
  const std::string written = entry.attribute("path");
  const bool from_root = written.starts_with("res://");
  const std::string name =
      from_root ? written.substr(std::min(written.find_first_not_of('/', 6), written.size())) : written;
  const std::vector<fs::path> folders = from_root ? roots() : std::vector{home_folder(from.path)};
  for (const fs::path& folder : folders) {
    fs::path path = resolve_godot_path(name, folder, context_);
    if (is_file_on_disk(path)) return path;
  }
  // A file that was moved is still known by its uid.
  const std::string uid = written.starts_with("uid://") ? written : entry.attribute("uid");
  return find_godot_uid(uid, roots()[0]).value_or(os::normal_path(folders[0] / name));
}

const std::vector<fs::path>& GodotProject::roots() {
  if (!roots_.empty()) return roots_;
  for (fs::path folder = real_path(context_.file).parent_path();; folder = folder.parent_path()) {
    if (is_file_on_disk(folder / "project.godot")) return roots_ = {folder};
    roots_.push_back(folder);
    if (!folder.has_relative_path()) return roots_;
  }
}

}  // namespace hitlens::app
