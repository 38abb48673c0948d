#include "scene/expectation.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/migration.hpp"

namespace hitlens::app {
namespace {

using Figure = Condition::Figure;

Condition::Value read_number_or_range(const JsonValue& value) {
  constexpr double most = 1e15;
  if (!value.json().is_object()) return value.number(0, most);
  JsonObject object(value);
  const auto low = object.find("min");
  const auto high = object.find("max");
  object.refuse_unknown();
  if (!low && !high) value.fail(R"(needs "min" or "max")");
  Range range;
  if (low) range.min = low->number(0, most);
  if (high) range.max = high->number(range.min.value_or(0), most);
  return range;
}

Condition::Value read_expected(Figure figure, const JsonValue& value) {
  if (figure == Figure::hit || figure == Figure::tunnels || figure == Figure::exact_hit)
    return value.boolean();
  if (figure == Figure::verdict) return static_cast<Verdict>(value.choice({"apart", "boxes_only", "hit"}));
  return read_number_or_range(value);
}

/// Strict, because a condition that is passed over would let the check pass by accident.
void read_conditions(const JsonValue& written, Expectation& expectation) {
  for (const auto& [key, value] : written.members()) {
    if (value.json().is_null()) value.expected("a value to compare with");
  }
  JsonObject object(written);
  for (const Figure figure :
       {Figure::hit, Figure::tunnels, Figure::verdict, Figure::overlap_pixels, Figure::gap}) {
    if (const auto value = object.find(Condition{figure}.key()))
      expectation.conditions.push_back({figure, read_expected(figure, *value)});
  }
  if (const auto value = object.find("frames")) expectation.all_frames = value->choice({"all"}) == 0;
  for (const auto& [key, frame] :
       {std::pair{"frame_a", &expectation.frame_a}, {"frame_b", &expectation.frame_b}}) {
    const auto value = object.find(key);
    if (!value) continue;
    *frame =
        value->json().is_string() ? FrameRef(value->text()) : FrameRef(value->integer(0, limits::coordinate));
  }
  if (const auto value = object.find("exact_hit"))
    expectation.conditions.push_back({Figure::exact_hit, read_expected(Figure::exact_hit, *value)});
  for (const auto& [key, collider] :
       {std::pair{"collider_a", &expectation.collider_a}, {"collider_b", &expectation.collider_b}}) {
    if (const auto value = object.find(key)) *collider = value->text();
  }
  for (const auto& member : written.json().get_ref<const Json::object_t&>()) {
    if (member.first.ends_with(migrated_key_suffix)) object.find(member.first);  // The user's own.
  }
  object.refuse_unknown();
  if (expectation.conditions.empty())
    written.fail("expects nothing; add hit, verdict, overlap_pixels, gap or tunnels");
}

Json json_of_expected(const Condition::Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (const auto* verdict = std::get_if<Verdict>(&value)) return verdict_key(*verdict);
  if (const auto* number = std::get_if<double>(&value)) return json_of(*number);
  const auto& range = std::get<Range>(value);
  Json ends = Json::object();
  if (range.min) ends["min"] = json_of(*range.min);
  if (range.max) ends["max"] = json_of(*range.max);
  return ends;
}

}  // namespace

const char* Condition::key() const {
  constexpr const char* keys[] = {"hit", "tunnels", "verdict", "overlap_pixels", "gap", "exact_hit"};
  return keys[static_cast<int>(figure)];
}

Expectation read_expectation(const JsonValue& entry) {
  JsonObject object(entry);
  Expectation expectation{object.need("a").text(), object.need("b").text()};
  expectation.as_written = object.unknown();
  // The fault is kept without the entry's number, which changes as others are removed.
  ParseContext nowhere;
  const Json written = parse_unknown(expectation.as_written);
  expectation.fault = failure_of([&] { read_conditions(JsonValue(written, nowhere), expectation); });
  return expectation;
}

Expectation make_expectation(std::string a, std::string b, std::vector<Condition> conditions,
                             std::optional<FrameRef> frame_a, std::optional<FrameRef> frame_b,
                             ColliderName collider_a, ColliderName collider_b) {
  Json written = Json::object();
  if (collider_a) written["collider_a"] = *collider_a;
  if (collider_b) written["collider_b"] = *collider_b;
  const auto as_json = [](const auto& index_or_name) { return Json(index_or_name); };
  if (frame_a) written["frame_a"] = std::visit(as_json, *frame_a);
  if (frame_b) written["frame_b"] = std::visit(as_json, *frame_b);
  return with_conditions({std::move(a),
                          std::move(b),
                          {},
                          false,
                          std::move(frame_a),
                          std::move(frame_b),
                          std::nullopt,
                          compact_json(written),
                          std::move(collider_a),
                          std::move(collider_b)},
                         std::move(conditions));
}

Json written_conditions(const Expectation& expectation) { return parse_unknown(expectation.as_written); }

Expectation with_conditions(Expectation expectation, std::vector<Condition> conditions) {
  Json written = written_conditions(expectation);
  const auto spelling_of = [&](const Condition& condition) -> std::string {
    for (auto member = written.begin(); member != written.end(); ++member) {
      if (same_ignoring_case(member.key(), condition.key())) return member.key();
    }
    return condition.key();
  };
  for (const Condition& old : expectation.conditions) {
    if (std::ranges::count(conditions, old.figure, &Condition::figure) == 0) written.erase(spelling_of(old));
  }
  for (const Condition& condition : conditions) {
    if (std::ranges::count(expectation.conditions, condition) == 0)
      written[spelling_of(condition)] = json_of_expected(condition.expected);
  }
  std::ranges::sort(conditions, {}, &Condition::figure);  // As reading the entry again would give them.
  expectation.conditions = std::move(conditions);
  expectation.as_written = compact_json(written);
  return expectation;
}

}  // namespace hitlens::app
