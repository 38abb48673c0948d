#include "io/text_file.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <ostream>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/files.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

/// Bytes that were turned into text.
struct DecodedText {
  std::string text;
  bool ends_at_lone_surrogate = false;
};

/// `bytes` start with the mark. An odd byte at the end is left out.
DecodedText from_utf16(std::string_view bytes) {
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;  // Which byte of a unit is the high one.
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) << 8 |
                                     static_cast<unsigned char>(bytes[2 * i + 1 - high]));
  }
  DecodedText decoded;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(decoded.text));
  } catch (const utf8::invalid_utf16&) {
    decoded.ends_at_lone_surrogate = true;
  }
  return decoded;
}

DecodedText without_mark(std::string bytes) {
  DecodedText decoded = has_utf16_mark(bytes) ? from_utf16(bytes) : DecodedText{std::move(bytes)};
  std::string& text = decoded.text;
  std::size_t marks = 0;  // A tool that takes the mark for text writes a second one before it.
  while (text.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
  text.erase(0, marks);
  if (text.find('\n') == std::string::npos && text.find('\r') != std::string::npos)
    std::ranges::replace(text, '\r', '\n');  // As old Macs end lines.
  return decoded;
}

}  // namespace

std::string read_text(ParseContext& context) {
  // One byte past the limit is enough to tell that a file is over it.
  return decode_text(read_file(context.file, limits::text_bytes + 1), context);
}

static void require_readable_size(const fs::path& file, std::string_view text) {
  if (text.size() > limits::text_bytes)
    throw Error(file, "is not written, because it would be over the limit of 64 MiB and could not be opened");
}

void write_text(const fs::path& file, std::string_view text) {
  require_readable_size(file, text);
  write_file(file, text);
}

bool write_text_if_unchanged(const fs::path& file, FileStamp version, std::string_view text) {
  struct Changed {};
  require_readable_size(file, text);
  try {
    write_file(
        file, [&](std::ostream& out) { out << text; },
        [&] {
          if (stamp_of(file) != version) throw Changed();
        });
  } catch (const Changed&) {
    return false;
  }
  return true;
}

static std::string checked_text(std::string bytes, ParseContext& context) {
  if (has_utf16_mark(bytes) && bytes.size() % 2 != 0)
    throw Error(context.file, "the UTF-16 text is truncated");
  DecodedText decoded = without_mark(std::move(bytes));
  const std::string& text = decoded.text;
  if (decoded.ends_at_lone_surrogate) {
    throw Error(
        {location_in(context.file, text, text.size()),
         "this is half of a UTF-16 character (a lone surrogate); retype it, and save the file as UTF-8"});
  }
  // A zero byte is valid UTF-8, but no text file has one, and UTF-16 without a mark is full of them.
  const std::size_t fault = std::min(
      static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin()), text.find('\0'));
  if (fault < text.size()) {
    throw Error(
        {location_in(context.file, text, fault), "this is not UTF-8 or UTF-16 text; save the file as UTF-8"});
  }
  return std::move(decoded.text);
}

std::string decode_text(std::string bytes, ParseContext& context) {
  if (bytes.size() > limits::text_bytes)
    throw OverLimit(context.file, "is over the limit of 64 MiB for a JSON, XML or atlas file");
  return checked_text(std::move(bytes), context);
}

std::string read_level_text(ParseContext& context) {
  if (stamp_of(context.file).size > static_cast<std::int64_t>(limits::level_bytes))
    throw OverLimit(context.file, "is over the limit of 256 MiB for a level");
  return checked_text(read_file(context.file, limits::level_bytes), context);
}

std::string text_of_head(std::string_view bytes) { return without_mark(std::string(bytes)).text; }

char first_character(std::string_view bytes) {
  constexpr std::size_t most_bytes = 1 << 20;  // No comment is longer, and a level is not copied whole.
  const std::string plain = text_of_head(bytes.substr(0, most_bytes));
  for (std::size_t at = 0; (at = plain.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
    if (plain[at] != '/' || (plain[at + 1] != '/' && plain[at + 1] != '*')) return plain[at];
    const std::string_view end = plain[at + 1] == '/' ? "\n" : "*/";
    at = std::min(plain.find(end, at + 2), plain.size()) + end.size();
  }
  return 0;
}

Location location_in(const fs::path& file, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::int64_t line = std::ranges::count(before, '\n') + 1;
  const std::size_t column = character_count(before.substr(before.rfind('\n') + 1)) + 1;
  return {file, fmt::format("line {}, column {}", line, column), line};
}

}  // namespace hitlens::app
