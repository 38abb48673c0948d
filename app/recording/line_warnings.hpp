// What was wrong in a recording, in a list that stays short however often a fault repeats.
#pragma once

#include <simdjson.h>

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// A message from a reader whose ParseContext names no file, without the gap that this leaves.
std::string bare_cause(std::string message);

class LineWarnings {
 public:
  /// The line that the next warnings are about.
  void set_line(std::int64_t line) { line_ = line; }
  /// For input that could not be read, and is left out. Texts that differ only in their digits count as
  /// repeats.
  void add(std::string_view text) {
    count_loss();
    add_remark(text);
  }
  /// For a fault that has had its remark, and turns out to have cost something.
  void count_loss() { ++losses_; }
  /// For a fault that takes nothing away from the audit.
  void add_remark(std::string_view text);
  /// Warns, once for each key, when it is close to a known one. Any other key is the game's own.
  void add_unknown_key(simdjson::dom::object object, std::string_view key,
                       std::span<const std::string_view> known);

  /// How many faults have left something out.
  [[nodiscard]] std::int64_t losses() const { return losses_; }
  [[nodiscard]] std::vector<std::string> messages(const fs::path& file) const;

 private:
  struct Entry {
    std::string kind;
    std::string text;
    std::int64_t line = 0;
    std::int64_t last_line = 0;
    std::int64_t repeats = 0;
  };
  std::vector<Entry> entries_;
  std::set<std::string, std::less<>> unknown_keys_;
  std::int64_t line_ = 0;
  std::int64_t losses_ = 0;
};

}  // namespace hitlens::app
