#include "cli/record_files.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "io/files.hpp"
#include "io/text_file.hpp"
#include "recording/line_source.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t copied_bytes_at_once = std::size_t{1} << 16;

std::size_t recorded_bytes(const fs::path& file) { return static_cast<std::size_t>(stamp_of(file).size); }

/// The offset after the last newline before `end`, or 0.
std::size_t start_of_line(const fs::path& file, std::size_t end) {
  while (end > 0) {
    const std::size_t start = end - std::min(end, copied_bytes_at_once);
    const std::size_t newline = read_part(file, start, end - start).rfind('\n');
    if (newline != std::string::npos) return start + newline + 1;
    end = start;
  }
  return 0;
}

std::size_t end_of_whole_lines(const fs::path& file) {
  const std::size_t size = recorded_bytes(file);
  return ends_in_mid_line(file) ? start_of_line(file, size) : size;
}

/// Cuts the file to `size`, and has `write` go on from there, on a new line.
bool write_from(const fs::path& file, std::size_t size, const std::function<void(std::ostream&)>& write) {
  if (size < recorded_bytes(file)) fs::resize_file(file, size);
  std::ofstream out(file, std::ios::binary | std::ios::app);
  if (size > 0 && read_part(file, size - 1, 1) != "\n") out << '\n';
  write(out);
  out.close();
  if (out.fail()) fs::resize_file(file, size);
  return !out.fail();
}

}  // namespace

bool has_a_tick(const fs::path& file) {
  bool found = false;
  // A file that is absent or is no recording has no tick, which is all that was asked.
  static_cast<void>(failure_of([&] { found = TickReader(file).next() != nullptr; }));
  return found;
}

bool ends_in_mid_line(const fs::path& file) {
  const std::size_t size = recorded_bytes(file);
  // In UTF-16, a newline's second byte is 0.
  if (size == 0 || read_part(file, size - 1, 1).find_first_of(std::string_view("\n\r\0", 3)) == 0)
    return false;
  // The reader takes a whole line that lacks its newline. Only then is it worth parsing.
  if (read_part(file, size - 1, 1) != "}") return true;
  const std::size_t start = start_of_line(file, size);
  return !nlohmann::json::accept(read_part(file, start, size - start));
}

void copy_whole_lines(const fs::path& file, std::ostream& out) {
  const std::size_t end = end_of_whole_lines(file);
  for (std::size_t at = 0; at < end && out; at += copied_bytes_at_once)
    out << read_part(file, at, std::min(copied_bytes_at_once, end - at));
}

bool append_run(const fs::path& part, const fs::path& file) {
  return write_from(file, end_of_whole_lines(file), [&](std::ostream& out) { copy_whole_lines(part, out); });
}

void mark_as_cut_short(const fs::path& file) {
  const std::size_t size = recorded_bytes(file);
  const std::size_t end = end_of_whole_lines(file);
  const std::size_t last = start_of_line(file, end - std::min<std::size_t>(end, 1));
  if (read_part(file, last, end - last).find("\"lost\":") != std::string::npos) return;
  const auto mark = [](std::ostream& out) { out << cut_short_run; };
  if (write_from(file, end, mark)) return;
  write_from(file, start_of_line(file, size - std::min(size, cut_short_run.size())), mark);
}

}  // namespace hitlens::app
