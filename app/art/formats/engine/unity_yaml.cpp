// The YAML that Unity writes.
#include "art/formats/engine/engine_format.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "base/progress.hpp"

namespace hitlens::app {
namespace {

Location at_mark(const fs::path& file, const YAML::Mark& mark) {
  if (mark.is_null()) return {file};
  return {file, fmt::format("line {}, column {}", mark.line + 1, mark.column + 1), mark.line + 1};
}

/// Builds the value from the parser's events.
class YamlToJson final : public YAML::EventHandler {
 public:
  explicit YamlToJson(fs::path file) : file_(std::move(file)), open_(1) {}

  Json take() { return open_[0].empty() ? Json() : std::move(open_[0][0]); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t /*anchor*/) override { open_.back().emplace_back(); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    throw Error({at_mark(file_, mark), "this is a YAML alias, which Unity's files do not have"});
  }
  void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    open_.back().emplace_back(value);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    enter(mark);
  }
  void OnSequenceEnd() override {
    Json list = leave();
    open_.back().push_back(std::move(list));
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    enter(mark);
  }
  void OnMapEnd() override {
    Json::array_t items = leave();
    // Appending skips the search for an equal key, which is quadratic in the table of a sheet's names.
    Json::object_t members;
    members.reserve(items.size() / 2);
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      if (items[i].is_string()) members.emplace_back(items[i].get<std::string>(), std::move(items[i + 1]));
    }
    open_.back().emplace_back(std::move(members));
  }

 private:
  void enter(const YAML::Mark& mark) {
    stop_if_cancelled();
    if (std::ssize(open_) > limits::nesting) {
      throw OverLimit(
          {at_mark(file_, mark), fmt::format("the nesting is deeper than the limit of {}", limits::nesting)});
    }
    open_.emplace_back();
  }

  Json::array_t leave() {
    Json::array_t items = std::move(open_.back());
    open_.pop_back();
    return items;
  }

  fs::path file_;
  /// The items of the document and of each list or map that has not ended. A map's keys and values alternate.
  std::vector<Json::array_t> open_;
};

}  // namespace

Json parse_unity_yaml(const std::string& text, ParseContext& context) {
  std::istringstream stream(text);
  YamlToJson builder(context.file);
  try {
    YAML::Parser(stream).HandleNextDocument(builder);
  } catch (const YAML::Exception& fault) {
    throw Error({at_mark(context.file, fault.mark), "this is not valid YAML: " + fault.msg});
  }
  return builder.take();
}

}  // namespace hitlens::app
