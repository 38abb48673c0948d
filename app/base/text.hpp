// UTF-8 strings: nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <functional>
#include <hitlens/geometry.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hitlens::app {

// These three know the case of ASCII letters only, which is enough for keys and keywords.
std::string lower_case(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// A form that is equal for names which differ only in letter case, in any script, or in whether an accent
/// is a character of its own (as macOS stores it). It is for comparing, not for showing.
std::string case_folded(std::string_view name);

std::string_view trimmed(std::string_view text);
/// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Turns each space into a line break where the line would not fit with the next word. No word is split.
std::string broken_at_spaces(std::string_view text, const std::function<bool(std::string_view line)>& fits);

/// A finite number, with nothing but spaces around it. A fraction follows a point, never a comma.
std::optional<double> parse_number(std::string_view text);
/// "16x24", with whole sides from 1 to 16384.
std::optional<Point> parse_size(std::string_view text);
/// At most `decimals` places, without trailing zeros.
std::string number_text(double value, int decimals = 2);
/// "1 pixel", "2 pixels".
std::string counted(std::int64_t count, std::string_view noun);
/// "12 x 9"
std::string size_text(Rect rect);
/// "(3, -4)"
std::string point_text(Point point);
/// "12 x 9 at (3, -4)", or "none".
std::string rect_text(Rect rect);
/// Rows of cells as aligned lines. Control characters become escapes.
std::string aligned(const std::vector<std::vector<std::string>>& rows, const std::string& indent);

/// Decodes the character at `at` and moves past it. A byte that is not UTF-8 gives nothing, and `at`
/// moves past that byte alone.
std::optional<char32_t> next_character(std::string_view text, std::size_t& at);
/// Code points; a byte that is not UTF-8 counts as one.
std::size_t character_count(std::string_view text);
/// Text that is safe on one line of a terminal: control characters and stray bytes become escapes.
std::string printable(std::string_view text);
/// The text in double quotes, cut short when it is long.
std::string in_quotes(std::string_view text);

/// The candidate that takes the fewest edits to reach, if that is at most `most_edits`. Of equally
/// near ones it is the first. The case of ASCII letters costs nothing.
std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates,
                                        std::size_t most_edits = 1000);
/// `; did you mean "x"?`, or nothing when there are no candidates.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace hitlens::app
