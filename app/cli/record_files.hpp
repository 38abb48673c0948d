// What `record` asks of a recording's file, and how it adds to one.
#pragma once

#include <iosfwd>
#include <string_view>

#include "base/error.hpp"

namespace hitlens::app {

/// A run that makes an audit fail. It is a run of its own, so that it fits after any tick.
inline constexpr std::string_view cut_short_run =
    "{\"format\":\"hitlens-recording\",\"version\":1}\n"
    "{\"tick\":0,\"lost\":[\"the recording was cut short\"]}\n";

/// False too for a file that cannot be read.
bool has_a_tick(const fs::path& file);
bool ends_in_mid_line(const fs::path& file);

/// Copies all but an unfinished last line.
void copy_whole_lines(const fs::path& file, std::ostream& out);
/// Adds `part` after the file's whole lines. It works in place, so that a window can go on following the
/// file. Gives false, with nothing added, when there is no room.
[[nodiscard]] bool append_run(const fs::path& part, const fs::path& file);
/// Ends the file with `cut_short_run`, unless it already ends with a tick that has `lost`. On a full disk
/// that takes the place of the last lines.
void mark_as_cut_short(const fs::path& file);

}  // namespace hitlens::app
