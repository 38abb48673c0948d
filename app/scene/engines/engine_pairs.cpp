#include "scene/engines/engine_pairs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "collision/pair_finder.hpp"

namespace hitlens::app {

void judge_in_engine(EvaluatedScene& evaluated, const Engine& engine) {
  const EngineJudge& judge = evaluated.judge.emplace(engine);
  Evaluation& evaluation = evaluated.evaluation;
  const PairFinder finder(evaluation, [&](const Body& body) { return judge.extent(body); });
  const auto candidates = finder.all();
  if (!candidates) throw too_many_pairs_in(evaluated.file);

  const auto before = [&](const Pair& p, const Pair& q) {
    return finder.before({evaluation.order_of(p.a), evaluation.order_of(p.b), p.collider_a, p.collider_b},
                         {evaluation.order_of(q.a), evaluation.order_of(q.b), q.collider_a, q.collider_b});
  };
  std::vector<Pair>& pairs = evaluation.pairs;
  const auto listed = std::ssize(pairs);
  for (const Candidate& candidate : *candidates) {
    // A pair that is not listed is apart by the scene's rules, which is what a new Pair says.
    Pair pair{evaluation.bodies[candidate.a].id, evaluation.bodies[candidate.b].id};
    pair.collider_a = candidate.collider_a;
    pair.collider_b = candidate.collider_b;
    if (!std::binary_search(pairs.begin(), pairs.begin() + listed, pair, before) &&
        engine_hit(evaluated, pair))
      pairs.push_back(pair);
  }
  std::sort(pairs.begin() + listed, pairs.end(), before);
  std::inplace_merge(pairs.begin(), pairs.begin() + listed, pairs.end(), before);
}

bool engine_hit(const EvaluatedScene& evaluated, const Pair& pair) {
  return evaluated.judge.value().hits(evaluated.evaluation.body_a(pair), evaluated.evaluation.body_b(pair));
}

std::string engine_heading(const EvaluatedScene& evaluated) {
  return fmt::format("In {}", evaluated.judge.value().engine().name);
}

const char* engine_label(const EvaluatedScene& evaluated, const Pair& pair) {
  return engine_hit(evaluated, pair) ? verdict_label(Verdict::hit) : "miss";
}

std::string engine_summary(const EvaluatedScene& evaluated) {
  std::int64_t hits = 0;
  std::int64_t different = 0;
  for (const Pair& pair : evaluated.evaluation.pairs) {
    const bool hit = engine_hit(evaluated, pair);
    hits += hit ? 1 : 0;
    different += hit != (pair.verdict == Verdict::hit) ? 1 : 0;
  }
  return fmt::format("{}: {}, and {} judged otherwise. {}", engine_heading(evaluated), counted(hits, "hit"),
                     counted(different, "pair"), evaluated.judge.value().engine().leaves_out);
}

}  // namespace hitlens::app
