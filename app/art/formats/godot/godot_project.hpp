// The files of a Godot project, and the references between them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "art/formats/godot/godot_file.hpp"
#include "base/vec.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {

/// A value, with the file that its references count in. It may be absent.
struct GodotProperty {
  const GodotFile* file = nullptr;
  const GodotValue* value = nullptr;
  std::string_view name;

  explicit operator bool() const { return value != nullptr && value->kind != GodotValue::Kind::null; }
  [[nodiscard]] GodotProperty inner(const GodotValue& part) const { return {file, &part, name}; }
  [[nodiscard]] GodotProperty at(std::string_view key) const {
    return {file, value != nullptr ? &value->at(key) : nullptr, key};
  }
  [[nodiscard]] std::string word() const { return value != nullptr ? value->word() : ""; }
  [[nodiscard]] const std::vector<GodotValue>& items() const;

  // Godot leaves out what has its default. These throw for another type, or past the coordinate limit.
  [[nodiscard]] double number(double fallback) const;
  [[nodiscard]] bool flag(bool fallback) const { return number(fallback ? 1 : 0) != 0; }
  [[nodiscard]] Vec2 vector(Vec2 fallback = {}) const;
  /// A call's numbers; exactly `count` of them, unless that is 0.
  [[nodiscard]] std::vector<double> numbers(std::size_t count = 0) const;
};

/// What a reference leads to: a section of a text file, or another kind of file, such as an image.
struct GodotResource {
  std::string type;
  fs::path path;  ///< When it is a file of its own.
  const GodotFile* file = nullptr;
  const GodotSection* section = nullptr;

  static GodotResource in(const GodotFile& file);
  [[nodiscard]] GodotProperty operator[](std::string_view name) const;
};

/// Follows references for one load. It parses each file once, and owns what the types above point to.
class GodotProject {
 public:
  /// `note` gets each further text file before it is read, whether or not it is there.
  GodotProject(ParseContext& context, std::function<void(const fs::path&)> note)
      : context_(context), note_(std::move(note)) {}

  [[nodiscard]] ParseContext& context() const { return context_; }
  const GodotFile& adopt(GodotFile file);
  /// Nothing for no reference. Nothing and a warning for one that leads nowhere.
  std::optional<GodotResource> follow(const GodotProperty& reference);

  /// Gives each warning once.
  void warn(const std::string& place, const std::string& text);
  /// The same, for a part of the scene that could not be read.
  void lose(const std::string& text);
  /// Counts work against a limit, since references can multiply what a small file says.
  void spend(std::size_t steps);

 private:
  std::optional<GodotResource> open(const GodotSection& entry, const GodotFile& from);
  fs::path locate(const GodotSection& entry, const GodotFile& from);
  /// The folders that "res://" may mean, nearest first: just one when there is a project.godot.
  const std::vector<fs::path>& roots();

  ParseContext& context_;
  std::function<void(const fs::path&)> note_;
  std::map<fs::path, GodotFile> files_;
  std::map<const GodotSection*, std::optional<GodotResource>> opened_;
  std::vector<fs::path> roots_;
  std::set<std::pair<std::string, std::string>> warned_;
  std::size_t spent_ = 0;
};

}  // namespace hitlens::app
