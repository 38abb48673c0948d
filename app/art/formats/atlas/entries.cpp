#include "art/formats/atlas/entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {

std::string place_of(const Region& region) { return "frame " + in_quotes(region.frame.name); }

std::optional<Diagnostic> fault_of(const std::function<void()>& read) {
  try {
    read();
    return std::nullopt;
  } catch (const Error& error) {
    return error.diagnostic();
  }
}

void skip_if_bad(ParseContext& context, const std::string& place, const std::function<void()>& read) {
  if (const auto fault = fault_of(read))
    context.lose(fault->within({context.file, place}).followed_by("; that is left out"));
}

void add_region(AtlasPlan& plan, std::string name, const ParseContext& context,
                const std::function<void(Region&)>& read) {
  check_image_size(context.file, 1, 1, std::ssize(plan.regions) + 1);
  Region& region = plan.regions.emplace_back();
  region.frame.name = std::move(name);
  region.page = plan.pages.size() - 1;
  region.fault = fault_of([&] { read(region); });
}

std::vector<double> numbers_in_text(std::string_view text, std::string_view what) {
  constexpr std::string_view between = " \t\r\n,{}";
  std::vector<double> numbers;
  for (std::size_t at = text.find_first_not_of(between); at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(between, at), text.size());
    const std::string_view word = text.substr(at, end - at);
    const auto number = parse_number(word);
    if (!number || std::abs(*number) > limits::coordinate) {
      throw Error(fmt::format("{} must hold numbers within the limits -16777216 to 16777216, not {}", what,
                              in_quotes(word)));
    }
    numbers.push_back(*number);
    at = text.find_first_not_of(between, end);
  }
  return numbers;
}

std::vector<double> numbers_in_text(std::string_view text, std::string_view what, std::size_t count) {
  if (text.empty()) throw Error(fmt::format("{} is missing", what));
  std::vector<double> numbers = numbers_in_text(text, what);
  if (numbers.size() != count) {
    throw Error(fmt::format("{} must be {}, not {}", what,
                            counted(static_cast<std::int64_t>(count), "number"), in_quotes(text)));
  }
  return numbers;
}

Vec2 pivot_in_pixels(Vec2 fractions, Point size) {
  // To a thousandth of a pixel, so that 0.333333 of 3 pixels is 1.
  const auto in_pixels = [](double fraction, int side) {
    return std::round(std::clamp(fraction, -1e3, 1e3) * side * 1e3) / 1e3;
  };
  return {in_pixels(fractions.x, size.x), in_pixels(fractions.y, size.y)};
}

}  // namespace hitlens::app
