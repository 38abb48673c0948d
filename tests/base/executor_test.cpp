#include "base/executor.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// Work that ends only by being cancelled.
int spin_until_cancelled(Progress& /*progress*/) {
  while (true) {
    stop_if_cancelled();
    std::this_thread::yield();
  }
}

/// In place of a latch, which can sleep for ever with MinGW; see JobState.
void spin_until_it_is(std::size_t wanted, const std::atomic<std::size_t>& count) {
  while (count != wanted) std::this_thread::yield();
}

}  // namespace

TEST(Executor, AJobEndsAsAValueATypedFailureOrACancellation) {
  Executor executor;
  EXPECT_EQ(std::get<int>(executor.start(Lane::analysis, [](Progress&) { return 7; }).wait()), 7);
  const auto failure_from = [&](const auto& thrown) {
    return std::get<Failure>(
        executor.start(Lane::analysis, [thrown](Progress&) -> int { throw thrown; }).wait());
  };
  EXPECT_EQ(failure_from(Error("a.png", "is empty")).diagnostic.text(), "a.png: is empty");
  EXPECT_EQ(failure_from(Error("bad")).kind, Failure::Kind::bad_input);
  EXPECT_EQ(failure_from(OverLimit("large")).kind, Failure::Kind::over_limit);
  EXPECT_EQ(failure_from(std::bad_alloc()).kind, Failure::Kind::out_of_memory);
  EXPECT_EQ(failure_from(std::out_of_range("index")).kind, Failure::Kind::defect);

  // Code that handles its own failures does not swallow the cancellation.
  Job<bool> job = executor.start(Lane::analysis, [](Progress& progress) {
    return failure_of([&] { spin_until_cancelled(progress); }).has_value();
  });
  job.cancel();
  EXPECT_TRUE(std::holds_alternative<Cancelled>(job.wait()));
}

TEST(Executor, SavingDoesNotWaitBehindAnythingElse) {
  Executor executor;
  std::vector<Job<int>> endless;
  for (const Lane lane : {Lane::loading, Lane::analysis, Lane::exporting}) {
    for (std::size_t i = 0; i <= Executor::width(lane); ++i)
      endless.push_back(executor.start(lane, spin_until_cancelled));
  }
  EXPECT_EQ(std::get<int>(executor.start(Lane::saving, [](Progress&) { return 1; }).wait()), 1);
  EXPECT_TRUE(std::ranges::none_of(endless, &Job<int>::done));
}

TEST(Executor, ALaneRunsAsManyJobsAtOnceAsItIsWide) {
  std::atomic<std::size_t> running = 0;
  Executor executor;
  std::vector<Job<int>> jobs;
  while (jobs.size() < Executor::width(Lane::analysis)) {
    jobs.push_back(executor.start(Lane::analysis, [&](Progress&) {
      ++running;
      spin_until_it_is(Executor::width(Lane::analysis), running);
      return 1;
    }));
  }
  for (Job<int>& job : jobs) EXPECT_EQ(std::get<int>(job.wait()), 1);
}

// A missed wake-up hangs this test, until the time limit of its run.
TEST(Executor, AWaitEndsWheneverItsJobDoes) {
  oracle::Random random(1);
  for (int round = 0; round < 500; ++round) {
    Executor executor;
    std::vector<std::pair<int, Job<int>>> jobs;
    while (jobs.size() < 3) {
      // Some microseconds of work, so that a job often ends just as this thread falls asleep.
      const int steps = random.between(0, 10'000);
      jobs.emplace_back(steps, executor.start(Lane::analysis, [steps](Progress&) {
        std::atomic<int> taken = 0;
        while (taken < steps) ++taken;
        return taken.load();
      }));
    }
    for (auto& [steps, job] : jobs) ASSERT_EQ(std::get<int>(job.wait()), steps);
  }
}

TEST(Executor, NoJobOutlivesIt) {
  const auto held = std::make_shared<int>();
  std::atomic<std::size_t> started = 0;
  std::vector<Job<int>> jobs;
  {
    Executor executor;
    for (int i = 0; i < 3; ++i) {  // The later two never start.
      jobs.push_back(executor.start(Lane::exporting, [held, &started](Progress& progress) {
        ++*held;
        ++started;
        return spin_until_cancelled(progress);
      }));
    }
    spin_until_it_is(1, started);
  }
  EXPECT_EQ(*held, 1);
  EXPECT_EQ(held.use_count(), 1);
  for (Job<int>& job : jobs) EXPECT_TRUE(job.done() && std::holds_alternative<Cancelled>(job.wait()));
}

TEST(Executor, DroppingAHandleCancelsItsJob) {
  Executor executor;
  static_cast<void>(executor.start(Lane::saving, spin_until_cancelled));
  // The lane runs one job at a time, so this one starts only once the first has stopped.
  EXPECT_EQ(std::get<int>(executor.start(Lane::saving, [](Progress&) { return 7; }).wait()), 7);
}

TEST(Executor, ALongQueryOfTheCoreStopsWithItsJob) {
  Executor executor;
  Job<std::int64_t> job = executor.start(Lane::saving, [](Progress& progress) {
    oracle::Random random(1);
    const Mask noise = oracle::grid_of(600, 600, [&](Point) { return random.one_in(2); }).mask();
    progress.cancel();
    return ContactMap(noise, noise).count();
  });
  EXPECT_TRUE(std::holds_alternative<Cancelled>(job.wait()));
}

}  // namespace hitlens::app
