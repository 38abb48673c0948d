// `hitlens tune` on a long recording.
#include "bench/harness.hpp"
#include "bench/long_recording.hpp"
#include "bench/program_cost.hpp"

namespace hitlens::app::bench {

void add_tune_benchmarks() {
  const auto tune_ten_minutes = [] {
    const Scratch scratch;
    const ProgramCost cost =
        cost_of_program({"tune", write_long_recording(scratch / "game.jsonl", 36'000), "--format", "json"});
    return Sides{.note = fmt::format("{:.2f} s, peak memory {:.0f} MiB. {}", cost.seconds, cost.peak_mib,
                                     cost.result.json()["summary"].get<std::string>())};
  };
  measure("tune, 10 minutes", tune_ten_minutes, 0, true);
}

}  // namespace hitlens::app::bench
