#include "io/json_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::string place_of_key(const std::string& place, std::string_view key) {
  return place.empty() ? std::string(key) : place + "." + std::string(key);
}

const Json::object_t& members_of(const JsonValue& field) {
  if (!field.json().is_object()) field.expected("an object");
  return field.json().get_ref<const Json::object_t&>();
}

}  // namespace

void JsonValue::fail(const std::string& cause) const { throw Error(context_->file, place_, cause); }

void JsonValue::expected(const std::string& wanted) const {
  const std::string found = value_->is_string()   ? in_quotes(value_->get_ref<const std::string&>())
                            : value_->is_object() ? "an object"
                            : value_->is_array()  ? fmt::format("a list of {}", value_->size())
                            : value_->is_binary() ? Json(number_in(*value_).value_or(0)).dump()
                                                  : value_->dump();
  fail(fmt::format("must be {}, not {}", wanted, found));
}

double JsonValue::number(double lowest, double highest) const {
  std::optional<double> value = number_in(*value_);
  if (value_->is_string()) value = parse_number(value_->get_ref<const std::string&>());
  if (!value) expected("a number, such as 12 or 0.5");
  if (*value < lowest || *value > highest)
    expected(fmt::format("within the limits {} to {}", lowest, highest));
  return *value;
}

int JsonValue::integer(int lowest, int highest) const {
  const double value = number(lowest, highest);
  if (value != std::floor(value)) expected("a whole number");
  return static_cast<int>(value);
}

bool JsonValue::boolean() const {
  if (value_->is_boolean()) return value_->get<bool>();
  const std::string word = value_->is_string() ? lower_case(trimmed(text())) : "";
  if (word != "true" && word != "false") expected("true or false");

  return word == "true";
}

std::string JsonValue::text() const {
  if (!value_->is_string()) expected("text in quotes");
  return value_->get<std::string>();
}

int JsonValue::choice(const std::vector<std::string>& choices) const {
  for (std::size_t i = 0; i < choices.size() && value_->is_string(); ++i) {
    if (same_ignoring_case(trimmed(text()), choices[i])) return static_cast<int>(i);
  }
  expected(fmt::format("\"{}\"", fmt::join(choices, "\" or \"")));
}

std::vector<JsonValue> JsonValue::items() const {
  if (!value_->is_array()) expected("a list");
  std::vector<JsonValue> out;
  out.reserve(value_->size());
  for (const Json& item : *value_)
    out.emplace_back(item, *context_, fmt::format("{}[{}]", place_, out.size()));
  return out;
}

std::pair<JsonValue, JsonValue> JsonValue::two() const {
  if (!value_->is_array() || value_->size() != 2) expected("two numbers, as [x, y]");
  const std::vector<JsonValue> both = items();
  return {both[0], both[1]};
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<std::string, JsonValue>> out;
  for (const auto& [key, value] : members_of(*this))
    out.emplace_back(key, JsonValue(value, *context_, place_of_key(place_, key)));
  return out;
}

JsonObject::JsonObject(JsonValue object) : object_(std::move(object)) {
  members_of(object_);  // Fails unless it is an object.
  asked_.reserve(24);   // A sprite has nearly that many keys, and a scene may have 200,000 sprites.
}

std::optional<JsonValue> JsonObject::find(std::string_view key) {
  asked_.push_back(key);
  const Json* found = nullptr;
  for (const auto& [name, value] : members_of(object_)) {
    if (name.size() != key.size() || !same_ignoring_case(name, key)) continue;
    if (found != nullptr)
      object_.fail("the key " + in_quotes(key) + " appears twice, in different letter cases; keep one");

    found = &value;
  }
  if (found == nullptr || found->is_null()) return std::nullopt;
  return JsonValue(*found, object_.context(), place_of_key(object_.place(), key));
}

JsonValue JsonObject::need(std::string_view key) {
  if (auto field = find(key)) return *std::move(field);
  std::vector<std::string> present;
  for (const auto& member : members_of(object_)) {
    if (!was_asked(member.first)) present.push_back(member.first);
  }
  // Two edits turn any short key into "x".
  const auto typo = key.size() > 2 ? nearest_name(key, present, 2) : std::nullopt;
  object_.fail("the key " + in_quotes(key) + " is missing" +
               (typo ? "; is " + in_quotes(*typo) + " meant to be it?" : ""));
}

void JsonObject::check_format(const std::string& format, int newest_version) {
  if (const auto field = find("format")) static_cast<void>(field->choice({format}));
  if (const auto field = find("version")) {
    if (const double version = field->number(1, 1e18); version > newest_version) {
      field->fail(fmt::format(
          "this file is version {}, and this hitlens reads up to version {}; update hitlens to open it",
          version, newest_version));
    }
  }
}

bool JsonObject::was_asked(const std::string& key) const {
  return std::ranges::any_of(asked_, [&](std::string_view known) { return same_ignoring_case(known, key); });
}

std::string JsonObject::unknown(std::string_view own_suffix) {
  std::string text;
  for (const auto& [key, value] : members_of(object_)) {
    if (was_asked(key)) continue;
    text += (text.empty() ? "{" : ",") + compact_json(key) + ":" + compact_json(value);
    if (own_suffix.empty() || !key.ends_with(own_suffix))
      object_.context().warn_if_misspelt(object_.place(), key, {asked_.begin(), asked_.end()});
  }
  return text.empty() ? text : text + "}";
}

void JsonObject::refuse_unknown() {
  for (const auto& member : members_of(object_)) {
    if (!was_asked(member.first)) {
      object_.fail("unknown key " + in_quotes(member.first) +
                   did_you_mean(member.first, {asked_.begin(), asked_.end()}));
    }
  }
}

Json parse_unknown(const std::string& unknown) {
  if (unknown.empty()) return Json::object();
  ParseContext context{"unknown keys"};
  return parse_json(unknown, context);
}

void restore_unknown(Json& object, const std::string& unknown) {
  if (!unknown.empty()) object.update(parse_unknown(unknown));
}

}  // namespace hitlens::app
