#include "editor/analyses/live_checks.hpp"

#include "base/rects.hpp"

namespace hitlens::app {

Answer<std::vector<CheckResult>> live_checks(Analyses& analyses, const Session& session) {
  return analyses.ask({"Running checks"}, session.unposed_revision(), [&] {
    std::vector<Check> prepared = prepare_checks(session.scene().expect, session.evaluation());
    for (Check& check : prepared) {
      if (check.error) continue;
      check.body_a = session.uncarried(check.body_a);
      check.body_b = session.uncarried(check.body_b);
    }
    constexpr int usual_combinations = 100;  // Two animations of ten frames.
    std::int64_t pixels = 0;
    for (const Check& check : prepared)
      pixels += (area_of(check.body_a.box) + area_of(check.body_b.box)) *
                (check.expectation.all_frames ? usual_combinations : 1);
    return Plan{pixels < 500'000, [checks = std::move(prepared)](Progress& progress) {
                  std::vector<CheckResult> results;
                  for (const Check& check : checks) {
                    progress.report(results.size(), checks.size());
                    results.push_back(run_check(check, progress));
                  }
                  return results;
                }};
  });
}

}  // namespace hitlens::app
