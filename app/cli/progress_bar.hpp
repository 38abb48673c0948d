// Showing on a terminal how far slow work has come.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <ostream>

#include "base/executor.hpp"
#include "cli/cli.hpp"

namespace hitlens::app {

/// Runs `work(Progress&)`. On a terminal a bar shows how far it has come, once it has taken a moment.
template <class Work, class Value = std::invoke_result_t<Work&, Progress&>>
Value with_progress_bar(const Console& console, Work work) {
  if (Progress unwatched; !console.err_is_terminal) return work(unwatched);
  Executor executor;
  Job<Value> job = executor.start(Lane::analysis, std::move(work));
  constexpr int waits_between_bars = 10;
  for (int waits = 1; !job.done(); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (waits % waits_between_bars != 0) continue;
    const auto percent = static_cast<std::size_t>(100 * job.fraction());
    console.err << fmt::format("\r[{:<30}] {}%", std::string(30 * percent / 100, '#'), percent) << std::flush;
  }
  console.err << "\r\x1b[K" << std::flush;
  if (const auto* failure = std::get_if<Failure>(&job.wait())) throw Error(failure->diagnostic);
  return std::get<Value>(std::move(job.wait()));
}

}  // namespace hitlens::app
