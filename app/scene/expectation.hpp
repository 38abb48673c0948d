// What a scene expects of two of its sprites, and how that is written in its file.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "art/asset.hpp"
#include "base/verdict.hpp"
#include "collision/snapshot.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {

/// Both ends are included, and at least one is given.
struct Range {
  std::optional<double> min;
  std::optional<double> max;

  friend bool operator==(const Range&, const Range&) = default;
};

/// One figure of a pair, and the value that it must have.
struct Condition {
  enum class Figure : std::uint8_t { hit, tunnels, verdict, overlap_pixels, gap, exact_hit };
  /// A bool for `hit`, `tunnels` and `exact_hit`, a Verdict for `verdict`, and a number or a range for the
  /// others.
  using Value = std::variant<bool, Verdict, double, Range>;

  Figure figure = Figure::hit;
  Value expected;

  /// The figure's name in a file.
  [[nodiscard]] const char* key() const;
  friend bool operator==(const Condition&, const Condition&) = default;
};

/// One entry of a scene's `expect`.
struct Expectation {
  std::string a;  ///< Sprite names. One that no sprite has is an error of the check, not of the scene.
  std::string b;
  std::vector<Condition> conditions;
  /// The conditions must hold for every combination of the frames that the two play.
  bool all_frames = false;
  std::optional<FrameRef> frame_a;  ///< Tested in place of the sprite's own frame, or of all its frames.
  std::optional<FrameRef> frame_b;
  /// Why the entry cannot be tested as it is written. The scene opens all the same.
  std::optional<Diagnostic> fault;
  /// The entry's keys but `a` and `b`, in the file's own order and spelling. It is only saved and shown.
  std::string as_written;
  ColliderName collider_a;
  ColliderName collider_b;

  friend bool operator==(const Expectation&, const Expectation&) = default;
};

Expectation make_expectation(std::string a, std::string b, std::vector<Condition> conditions,
                             std::optional<FrameRef> frame_a = {}, std::optional<FrameRef> frame_b = {},
                             ColliderName collider_a = {}, ColliderName collider_b = {});
Expectation read_expectation(const JsonValue& entry);
/// The keys of the entry but `a` and `b`.
Json written_conditions(const Expectation& expectation);

/// The expectation with other conditions. Those that are unchanged keep their place and spelling in the file.
Expectation with_conditions(Expectation expectation, std::vector<Condition> conditions);

}  // namespace hitlens::app
