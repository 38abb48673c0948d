// Makes a recorded sprite ready for the rules: its pixels, and where it came from.
#pragma once

#include "recording/rules/audit_log.hpp"

namespace hitlens::app {

/// It tells the log of each sprite that has no pixels.
class TestedSides {
 public:
  TestedSides(fs::path file, SpriteTracks& tracks, AuditLog& log)
      : file_(std::move(file)), tracks_(tracks), log_(log) {}

  void start_tick(const Tick& tick);

  /// Makes the pixels if need be. Without them the audit is not whole.
  bool has_pixels(PlacedSprite& placed) {
    const std::optional<Diagnostic>& error =
        (placed.pixels ? *placed.pixels : tracks_.pixels_of(placed)).error();
    if (error) report_no_pixels(placed, *error);
    return !error;
  }
  /// Where a sprite was a tick before the game tested it.
  std::optional<PlacedSprite> origin_of(const RecordedSprite& tested);
  /// `from` is dropped when no sweep may start there.
  TestedSide side_of(const PlacedSprite& now, std::optional<PlacedSprite>& from);
  /// A warning about the input, at the present tick's line.
  void warn(const std::string& cause);

 private:
  void report_no_pixels(const PlacedSprite& placed, const Diagnostic& error);

  fs::path file_;
  SpriteTracks& tracks_;
  AuditLog& log_;
  std::int64_t line_ = 0;
  double max_step_ = 0;
};

}  // namespace hitlens::app
