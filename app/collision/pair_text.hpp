// How figures are put into words, the same in the window and in every report.
#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "collision/evaluate.hpp"

namespace hitlens::app {

/// "5 sprites, 3 pairs: 1 hit, 2 boxes only"
std::string summary_text(const Evaluation& evaluation);

/// The sprite's name. Where the scene makes it matter, the collider follows: "ryo (hit)".
std::string side_text(const Evaluation& evaluation, const Body& body);
/// "ryo (hit) x ken (hurt)"
std::string pair_title(const Evaluation& evaluation, const Pair& pair);

/// A level has every sprite inside its box, so a miss against a level is called "clear", not "boxes only".
bool clear_of_level(Verdict verdict, const Body& a, const Body& b);
/// "BOXES ONLY", or "CLEAR".
const char* pair_verdict_label(Verdict verdict, const Body& a, const Body& b);

/// What a pair's sprites are called, and which of them is said to move. The figures are always a's moves, and
/// b's are their opposites.
struct PairNames {
  std::string a;
  std::string b;
  bool b_moves_out = false;  ///< Of a hit.
  bool b_sweeps = false;

  /// "ship by (3, -4)"
  [[nodiscard]] std::string move_text(Point move_of_a, bool as_b) const;
};

/// Why a pair has its verdict, in one plain sentence, and what its sweep meets in another.
std::string explain(const PairDetail& detail, const Body& a, const Body& b, const PairNames& names);

/// One row of a pair's table of figures.
struct Fact {
  std::string label;
  std::string value;
};

/// The figures of a pair that apply to it. A move that names no sprite is a's.
std::vector<Fact> pair_facts(const PairDetail& detail, const PairNames& names);

}  // namespace hitlens::app
