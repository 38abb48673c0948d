// The three results that a pair can have.
#pragma once

#include <cstdint>

namespace hitlens::app {

/// In rising order of contact: the boxes do not intersect, only they do, or a pixel is solid in both.
enum class Verdict : std::uint8_t { apart, boxes_only, hit };

/// As in files: "boxes_only".
constexpr const char* verdict_key(Verdict verdict) {
  return verdict == Verdict::hit ? "hit" : verdict == Verdict::boxes_only ? "boxes_only" : "apart";
}

/// As shown to people: "BOXES ONLY".
constexpr const char* verdict_label(Verdict verdict) {
  return verdict == Verdict::hit ? "HIT" : verdict == Verdict::boxes_only ? "BOXES ONLY" : "APART";
}

}  // namespace hitlens::app
