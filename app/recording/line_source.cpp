#include "recording/line_source.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/text_file.hpp"
#include "os/os.hpp"

namespace hitlens::app {
namespace {

constexpr std::string_view little_endian_line_end{"\n\0", 2};
constexpr std::string_view big_endian_line_end{"\0\n", 2};

std::string_view line_end_for(std::string_view head) {
  if (head.starts_with("\xFF\xFE")) return little_endian_line_end;
  if (head.starts_with("\xFE\xFF")) return big_endian_line_end;
  const bool old_mac =
      head.find('\n') == std::string_view::npos && head.find("\r{") != std::string_view::npos;
  return old_mac ? "\r" : "\n";
}

}  // namespace

std::string read_part(const fs::path& file, std::size_t offset, std::size_t count) {
  const auto size = static_cast<std::size_t>(stamp_of(file).size);
  std::string bytes(std::min(count, size - std::min(size, offset)), '\0');
  if (os::read_bytes(file, offset, bytes)) throw Error(file, "can no longer be read");
  return bytes;
}

bool LineSource::fill() {
  constexpr std::size_t chunk = std::size_t{96} << 10;  // Under the size for which malloc asks the system.
  buffer_.erase(0, std::exchange(start_, 0));
  const std::string more = read_part(file_, cursor_.offset + buffer_.size(), chunk);
  buffer_ += more;
  return !more.empty();
}

std::size_t LineSource::find_line_end(std::size_t from) const {
  const std::string_view rest = std::string_view(buffer_).substr(start_);
  std::size_t at = rest.find(line_end_, from);
  // In UTF-16 the same two bytes can be halves of two characters.
  while (at != std::string_view::npos && at % line_end_.size() != 0) at = rest.find(line_end_, at + 1);
  return at;
}

std::string_view LineSource::text_of(std::string_view bytes) {
  // Files that were joined have a byte-order mark on a later line too.
  if (line_end_.size() == 1 && !bytes.starts_with('\xEF')) return trimmed(bytes);
  const std::string mark = line_end_ == little_endian_line_end ? "\xFF\xFE"
                           : line_end_ == big_endian_line_end  ? "\xFE\xFF"
                                                               : "";
  converted_ = text_of_head(mark + std::string(bytes));
  return trimmed(converted_);
}

std::optional<SourceLine> LineSource::peek() {
  if (cursor_.line_end.empty()) fill();
  line_end_ = cursor_.line_end.empty() ? line_end_for(buffer_) : cursor_.line_end;
  const std::size_t unit = line_end_.size();
  const std::size_t limit = limits::text_bytes * unit;
  std::size_t searched = 0;
  std::size_t end = find_line_end(0);
  for (; end == std::string::npos; end = find_line_end(searched)) {
    searched = (buffer_.size() - start_) / unit * unit;
    if (searched > limit + unit || (cursor_.in_long_line && searched > 0)) break;
    if (fill()) continue;
    end_seen_ = cursor_.offset + buffer_.size();
    if (searched == 0) return std::nullopt;
    break;
  }
  ended_ = end != std::string::npos;
  length_ = ended_ ? end : searched;
  too_long_ = cursor_.in_long_line || length_ > limit + unit;  // The one more is for a carriage return.
  if (too_long_)
    return SourceLine{cursor_.in_long_line ? SourceLine::Kind::whole : SourceLine::Kind::too_long};
  return SourceLine{ended_ ? SourceLine::Kind::whole : SourceLine::Kind::unfinished,
                    text_of(std::string_view(buffer_).substr(start_, length_))};
}

void LineSource::take() {
  const std::size_t count = length_ + (ended_ ? line_end_.size() : 0);
  start_ += count;
  cursor_.offset += count;
  cursor_.line += ended_ ? 1 : 0;
  cursor_.in_long_line = too_long_ && !ended_;
  cursor_.line_end = line_end_;
}

void LineSource::seek(const LineCursor& cursor) {
  if (cursor.offset <= cursor_.offset && cursor_.offset - cursor.offset <= start_) {
    start_ -= cursor_.offset - cursor.offset;
  } else {
    buffer_.clear();
    start_ = 0;
  }
  cursor_ = cursor;
}

}  // namespace hitlens::app
