// Text files: UTF-8, or UTF-16 that a byte-order mark announces.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "io/files.hpp"

namespace hitlens::app {

struct ParseContext;

/// The text of `context.file` as UTF-8, within the size limit.
std::string read_text(ParseContext& context);
/// The same within the limit of a level, which is higher.
std::string read_level_text(ParseContext& context);

/// Replaces a file that read_text() must be able to read again, so the size limit holds for it.
void write_text(const fs::path& file, std::string_view text);
/// The same for a file that was read first. Gives false, and leaves the file alone, when it is no longer that
/// `version`.
[[nodiscard]] bool write_text_if_unchanged(const fs::path& file, FileStamp version, std::string_view text);

/// A file's bytes as UTF-8 without a byte-order mark. Bytes in another encoding are an Error with their
/// place.
std::string decode_text(std::string bytes, ParseContext& context);

/// For telling formats apart by a file's first bytes, which may end inside a character or be no text at all.
/// Like decode_text(), but it checks nothing: UTF-16 is given as far as it is sound, other bytes as they are.
std::string text_of_head(std::string_view bytes);

/// The first character of text_of_head() that is neither space nor in a JSON comment; or 0.
char first_character(std::string_view bytes);

/// "line 3, column 7" of `file`, for a byte offset in its text.
Location location_in(const fs::path& file, std::string_view text, std::size_t offset);

}  // namespace hitlens::app
