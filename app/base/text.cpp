#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <new>
#include <numeric>

#include "base/limits.hpp"

namespace hitlens::app {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
bool same_letter(char a, char b) { return lower(a) == lower(b); }

/// Names are compared this far, which bounds the cost of one comparison.
constexpr std::size_t compared_bytes = 100;

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`; or some number
/// above `most`, as soon as it is clear that they are more. Neither may be longer than compared_bytes.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() - a.size() > most) return most + 1;  // An edit changes the length by one at most.
  // A shared start or end needs no edits, and the names of one atlas share most of their letters.
  for (; !a.empty() && same_letter(a.front(), b.front()); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && same_letter(a.back(), b.back()); b.remove_suffix(1)) a.remove_suffix(1);

  // row[j] is the distance from a's first i bytes to b's first j. A swap looks two rows back.
  std::array<std::array<int, compared_bytes + 1>, 3> rows;
  int* older = rows[0].data();
  int* old = rows[1].data();
  int* row = rows[2].data();
  std::iota(old, old + b.size() + 1, 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    int least = row[0] = static_cast<int>(i);
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
      least = std::min(least, row[j]);
    }
    if (static_cast<std::size_t>(least) > most)
      return most + 1;  // The least of a later row cannot be smaller.
    std::swap(older, old);
    std::swap(old, row);
  }
  return static_cast<std::size_t>(old[b.size()]);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = lower(c);
  return out;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, same_letter);
}

bool contains_ignoring_case(std::string_view text, std::string_view part) {
  return part.empty() ||
         std::search(text.begin(), text.end(), part.begin(), part.end(), same_letter) != text.end();
}

std::string case_folded(std::string_view name) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size < 0) return std::string(name);  // A name on disk need not be UTF-8; it then equals only itself.
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string broken_at_spaces(std::string_view text, const std::function<bool(std::string_view line)>& fits) {
  std::string broken(text);
  std::size_t line = 0;  // Where it starts.
  for (std::size_t gap = text.find_first_of(" \n"); gap != std::string_view::npos;) {
    const std::size_t word_end = text.find_first_of(" \n", gap + 1);
    if (text[gap] == '\n' || !fits(text.substr(line, word_end - line))) {
      broken[gap] = '\n';
      line = gap + 1;
    }
    gap = word_end;
  }
  return broken;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  // from_chars takes no plus sign.
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<Point> parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto parts = split(lower, 'x');
  const auto side = [&](std::size_t i) {
    const double value = parts.size() == 2 ? parse_number(parts[i]).value_or(0) : 0;
    return value >= 1 && value <= limits::image_side && value == std::floor(value) ? static_cast<int>(value)
                                                                                   : 0;
  };
  const Point size{side(0), side(1)};
  return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

std::string number_text(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<char32_t> next_character(std::string_view text, std::size_t& at) {
  // The window reads every label in every frame, and most are ASCII.
  if (const auto byte = static_cast<unsigned char>(text[at]); byte < 0x80) {
    ++at;
    return byte;
  }
  const std::string_view ahead = text.substr(at, 4);  // No character is longer.
  const char* next = ahead.data();
  // Asking first spares an exception for each stray byte.
  if (utf8::find_invalid(next, next + ahead.size()) == next) {
    ++at;
    return std::nullopt;
  }
  const char32_t character = utf8::unchecked::next(next);
  at += static_cast<std::size_t>(next - ahead.data());
  return character;
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++count) next_character(text, at);
  return count;
}

std::string printable(std::string_view text) {
  std::string out;
  std::size_t copied = 0;  // Most of it stays as it is, and is copied in runs.
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const auto c = next_character(text, at);
    // Both ranges of control characters, and the two code points that XML reports may not hold.
    if (!c || *c < 0x20 || (*c >= 0x7F && *c < 0xA0) || *c == 0xFFFE || *c == 0xFFFF) {
      out += text.substr(copied, start - copied);
      out += fmt::format("\\x{:02x}", c ? unsigned{*c} : static_cast<unsigned char>(text[start]));
      copied = at;
    }
  }
  out += text.substr(copied);
  return out;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t shown_bytes = 120;  // About a terminal's line.
  std::size_t end = 0;
  while (end < text.size() && end < shown_bytes) next_character(text, end);  // Never cuts a character.
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::optional<std::string> nearest_name(std::string_view name, const std::vector<std::string>& candidates,
                                        std::size_t most_edits) {
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const std::size_t edits = edit_distance(
        name.substr(0, compared_bytes), std::string_view(candidate).substr(0, compared_bytes), most_edits);
    if (edits > most_edits) continue;
    best = candidate;
    if (edits == 0) break;
    most_edits = edits - 1;  // Only a nearer one matters now, so the rest are given up sooner.
  }
  return best;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
  const auto nearest = nearest_name(name, candidates);
  return nearest ? "; did you mean " + in_quotes(*nearest) + "?" : "";
}

std::string size_text(Rect rect) { return fmt::format("{} x {}", rect.w, rect.h); }
std::string point_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }
std::string rect_text(Rect rect) {
  return rect.empty() ? "none" : size_text(rect) + " at " + point_text(rect.origin());
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, const std::string& indent) {
  constexpr std::size_t widest = 48;  // One very long name must not pad every other row.
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::clamp(character_count(printable(row[i])), widths[i], widest);
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line = indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(widths[i] + 2 - std::min(widths[i], character_count(cell)), ' ');
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace hitlens::app
