#include "recording/test_code.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

std::vector<std::string> texts_in(const std::optional<LineValue>& value) {
  constexpr std::size_t most_texts = 64;
  constexpr std::size_t longest_text = 200;
  std::vector<std::string> texts;
  LineList items;
  if (!value || value->get(items) != simdjson::SUCCESS) return texts;
  for (const LineValue item : items) {
    const std::optional<std::string_view> text = text_in(item);
    if (text && text->size() <= longest_text && texts.size() < most_texts) texts.emplace_back(*text);
  }
  return texts;
}

std::optional<bool> flag_in(const std::optional<LineValue>& value) {
  bool flag = false;
  return value && value->get(flag) == simdjson::SUCCESS ? std::optional(flag) : std::nullopt;
}

}  // namespace

std::shared_ptr<const TestCodes> with_test_code(std::shared_ptr<const TestCodes> known, LineValue value,
                                                const TestPlaces& places, LineWarnings& warnings) {
  static constexpr auto keys = std::to_array<std::string_view>(
      {"by", "a", "b", "a_names", "b_names", "then", "steered", "heard", "blocks"});
  constexpr std::size_t most_entries = 1000;
  LineList items;
  if (value.get(items) != simdjson::SUCCESS || (known && known->size() == most_entries)) return known;
  TestCodes all = known ? *known : TestCodes{};
  for (const LineValue item : items) {
    const auto [by, a, b, a_names, b_names, then, steered, heard, blocks] = fields_of(item, keys, warnings);
    if (!by || !a || !b) {
      warnings.add_remark(R"(test_code: an entry must be an object with "by", "a" and "b")");
    } else if (all.size() < most_entries) {
      const std::vector<std::string> sides = texts_in(steered);
      all.push_back(std::make_shared<const TestCode>(
          TestCode{places.shortened(plain_text(*by)),
                   {plain_text(*a), plain_text(*b)},
                   {texts_in(a_names), texts_in(b_names)},
                   texts_in(then),
                   {std::ranges::count(sides, "a") > 0, std::ranges::count(sides, "b") > 0},
                   flag_in(heard),
                   flag_in(blocks)}));
    }
  }
  return std::make_shared<const TestCodes>(std::move(all));
}

Json json_of(const TestCode& code) {
  Json steered = Json::array();
  if (code.is_steered[0]) steered.push_back("a");
  if (code.is_steered[1]) steered.push_back("b");
  Json entry{{"by", code.by},
             {"a", code.layers[0]},
             {"b", code.layers[1]},
             {"a_names", code.names[0]},
             {"b_names", code.names[1]},
             {"then", code.effects},
             {"steered", steered}};
  if (code.is_heard) entry["heard"] = *code.is_heard;
  if (code.blocks) entry["blocks"] = *code.blocks;
  return entry;
}

}  // namespace hitlens::app
