// An expectation in plain words.
#include "scene/report/report_model.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::string expected_words(const Condition::Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* verdict = std::get_if<Verdict>(&value)) return verdict_key(*verdict);
  if (const auto* number = std::get_if<double>(&value)) return number_text(*number, 6);
  const auto& range = std::get<Range>(value);
  if (range.min && range.max) return number_text(*range.min, 6) + " to " + number_text(*range.max, 6);
  return range.min ? "at least " + number_text(*range.min, 6)
                   : "at most " + number_text(range.max.value_or(0), 6);
}

/// What the two sprites should do. It goes by the condition's key, so that a figure with no words here still
/// reads.
std::string condition_words(const Condition& condition) {
  const std::string key = condition.key();
  const std::string expected = expected_words(condition.expected);
  const bool yes = expected == "true";
  const std::string pixels = expected + (expected == "1" || expected.ends_with(" 1") ? " pixel" : " pixels");
  if (key == "hit") return yes ? "hit" : "not hit";
  if (key == "exact_hit") return yes ? "hit by their exact shapes" : "not hit by their exact shapes";
  if (key == "tunnels")
    return yes ? "pass through each other in one move" : "not pass through each other in one move";
  if (key == "overlap_pixels") return "overlap by " + pixels;
  if (key == "gap") return "have a gap of " + pixels;
  if (key == "verdict" && expected == "hit") return "hit";
  if (key == "verdict" && expected == "apart") return "be apart";
  if (key == "verdict" && expected == "boxes_only") return "meet with their boxes only";
  std::string figure = key;
  std::ranges::replace(figure, '_', ' ');
  return fmt::format("have {} {}", figure, expected);
}

/// A sprite's name, with the collider and the frame that the entry chooses for it.
std::string side_words(const std::string& name, const Json& written, std::string_view collider_key,
                       const std::optional<FrameRef>& frame) {
  std::vector<std::string> choices;
  for (auto member = written.begin(); member != written.end(); ++member) {
    if (same_ignoring_case(member.key(), collider_key) && member->is_string())
      choices.push_back("collider " + in_quotes(member->get<std::string>()));
  }
  if (frame) {
    const auto* index = std::get_if<int>(&*frame);
    choices.push_back("frame " +
                      (index != nullptr ? std::to_string(*index) : in_quotes(std::get<std::string>(*frame))));
  }
  return choices.empty() ? name : fmt::format("{} ({})", name, fmt::join(choices, ", "));
}

}  // namespace

std::string expectation_words(const Expectation& expectation) {
  if (expectation.fault) return "It cannot be tested as it is written.";
  std::vector<std::string> conditions;
  for (const Condition& condition : expectation.conditions) {
    // `hit` and `verdict` may say the same.
    if (std::string words = condition_words(condition); std::ranges::count(conditions, words) == 0)
      conditions.push_back(std::move(words));
  }
  const Json written = written_conditions(expectation);
  return fmt::format(
      "{} and {} should {}{}.", side_words(expectation.a, written, "collider_a", expectation.frame_a),
      side_words(expectation.b, written, "collider_b", expectation.frame_b),
      fmt::join(conditions, ", and should "), expectation.all_frames ? ", on every frame" : "");
}

}  // namespace hitlens::app
