#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <deque>
#include <iostream>
#include <map>

#include "../../core/src/kernels.hpp"
#include "base/text.hpp"
#include "bench/harness.hpp"
#include "bench/program_cost.hpp"
#include "collision/pair_text.hpp"

namespace hitlens::app::bench {
namespace {

struct Row {
  std::string name;
  double target = 0;
  std::optional<Sides> sides;
  std::uint64_t digests[2] = {};
};

struct CpuRow {
  std::string name;
  double limit = 0;
  std::optional<std::array<double, 2>> seconds;  ///< Over and under, once the row has run.
};

struct RunCost {
  double cpu_seconds = 0;
  double peak_mib = 0;
  double output_bytes = 0;
};

struct GrowthRow {
  std::string name;
  RunCost large;
  RunCost small;
};

std::deque<Row> rows;
std::vector<GrowthRow> growth_rows;  ///< Those that have run.
std::deque<CpuRow> cpu_rows;
std::vector<std::array<std::string, 3>> row_ratios;

/// Keeps the quickest repetition, which is the one that other work on the machine disturbed least.
class Quickest : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& least = seconds.try_emplace(run.run_name.function_name, 1e9).first->second;
      least = std::min(least, run.real_accumulated_time / static_cast<double>(run.iterations));
    }
  }
  std::map<std::string, double> seconds;
};

std::string time_text(double seconds) {
  for (const auto& [unit, factor] : {std::pair{"ns", 1e9}, {"us", 1e6}, {"ms", 1e3}}) {
    if (seconds * factor < 1000) return fmt::format("{:.1f} {}", seconds * factor, unit);
  }
  return fmt::format("{:.2f} s", seconds);
}

/// Gives whether all answers agreed.
bool print_results(const std::map<std::string, double>& seconds) {
  bool all_agree = true;
  std::vector<std::vector<std::string>> table{{"", "hitlens", "peer", "speed-up", "target", ""}};
  for (const Row& row : rows) {
    if (!seconds.contains(row.name)) continue;
    const Sides& sides = *row.sides;
    const double ours = seconds.at(row.name);
    table.push_back({row.name, sides.ours ? time_text(ours / sides.operations) : "", "", "", "", sides.note});
    if (!sides.peer || !seconds.contains(row.name + " (peer)")) continue;
    const double peer = seconds.at(row.name + " (peer)");
    const bool agree = row.digests[0] == row.digests[1] && (!sides.agree || sides.agree());
    all_agree = all_agree && agree;
    table.back()[2] = time_text(peer / sides.operations);
    table.back()[3] = agree ? number_text(peer / ours, peer < ours ? 2 : 1) : "ANSWERS DIFFER";
    table.back()[4] =
        row.target > 0 ? number_text(row.target) + (peer / ours < row.target ? " SHORT" : "") : "";
  }
  std::cout << aligned(table, "");
  for (const auto& [label, over, under] : row_ratios) {
    if (seconds.contains(over) && seconds.contains(under))
      std::cout << fmt::format("{}: {:.1f}\n", label, seconds.at(over) / seconds.at(under));
  }
  return all_agree;
}

/// User and system time, on all threads, of the child processes that have ended so far.
double children_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The least of five runs, or of fewer once they have taken five seconds.
double least_cpu_seconds(const std::function<void()>& work) {
  const double start = children_cpu_seconds();
  double least = 1e9;
  for (int run = 0; run < 5 && children_cpu_seconds() < start + 5; ++run) {
    const double before = children_cpu_seconds();
    work();
    least = std::min(least, children_cpu_seconds() - before);
  }
  return least;
}

void print_cpu_ratios() {
  std::vector<std::vector<std::string>> table{{"CPU time", "this", "over that", "ratio", "limit"}};
  for (const CpuRow& row : cpu_rows) {
    if (!row.seconds) continue;
    const auto [over, under] = *row.seconds;
    table.push_back({row.name, time_text(over), time_text(under), number_text(over / under),
                     number_text(row.limit) + (over > row.limit * under ? " OVER" : "")});
  }
  if (table.size() > 1) std::cout << "\n" << aligned(table, "");
}

RunCost cost_at_size(const SizedCommand& prepare, int size) {
  Scratch scratch;
  const std::vector<std::string> command = prepare(scratch, size);
  ProgramCost last;
  const double seconds = least_cpu_seconds([&] { last = cost_of_program(command); });
  return {seconds, last.peak_mib, static_cast<double>(last.result.out.size())};
}

void print_growth() {
  constexpr double limit = 15;
  std::vector<std::vector<std::string>> table{
      {"Over a tenth of the input", "CPU time", "ratio", "peak memory", "ratio", "output ratio", "limit"}};
  for (const auto& [name, large, small] : growth_rows) {
    const double time = large.cpu_seconds / small.cpu_seconds;
    const double memory = large.peak_mib / small.peak_mib;
    const double output = large.output_bytes / small.output_bytes;
    table.push_back({name, time_text(large.cpu_seconds), number_text(time, 1),
                     fmt::format("{:.0f} MiB", large.peak_mib), number_text(memory, 1),
                     number_text(output, 1),
                     number_text(limit) + (std::max({time, memory, output}) > limit ? " OVER" : "")});
  }
  if (table.size() > 1) std::cout << "\n" << aligned(table, "");
}

/// Takes `--kernels=NAME`, or `--portable`. Gives whether the option names a set that can run here.
bool choose_kernels(std::string_view option) {
  if (option == "--portable") option = "--kernels=portable";
  for (const hitlens::detail::Kernels* set : hitlens::detail::all_kernels()) {
    if (set == nullptr || option != fmt::format("--kernels={}", set->name)) continue;
    hitlens::detail::active_kernels = set;
    return true;
  }
  return false;
}

}  // namespace

void measure(const std::string& name, const std::function<Sides()>& prepare, double target, bool slow) {
  Row& row = rows.emplace_back(Row{name, target});
  for (const int side : {0, 1}) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it.
    auto* entry = benchmark::RegisterBenchmark(
        (side == 0 ? name : name + " (peer)").c_str(), [&row, side, prepare](benchmark::State& state) {
          if (!row.sides) row.sides = prepare();
          const Work& work = side == 0 ? row.sides->ours : row.sides->peer;
          for ([[maybe_unused]] auto turn : state)
            benchmark::DoNotOptimize(row.digests[side] = work ? work() : 0);
        });
    if (slow) {
      entry->Iterations(1)->Repetitions(side == 0 ? 5 : 1);
    } else {
      entry->MinTime(0.015)->Repetitions(5);
    }
  }
}

void compare_cpu_time(const std::string& name, double limit, const std::function<CpuPair()>& prepare) {
  CpuRow& row = cpu_rows.emplace_back(CpuRow{name, limit});
  const auto run = [&row, prepare](benchmark::State& state) {
    const CpuPair pair = prepare();
    for ([[maybe_unused]] auto turn : state)
      row.seconds = std::array{least_cpu_seconds(pair.over), least_cpu_seconds(pair.under)};
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it.
  benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1);
}

void compare_growth(const std::string& name, int size, const SizedCommand& prepare) {
  const auto run = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto turn : state)
      growth_rows.push_back({name, cost_at_size(prepare, size), cost_at_size(prepare, size / 10)});
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it.
  benchmark::RegisterBenchmark(("growth, " + name).c_str(), run)->Iterations(1);
}

void compare_rows(const std::string& label, const std::string& over, const std::string& under) {
  row_ratios.push_back({label, over, under});
}

}  // namespace hitlens::app::bench

int main(int argc, char** argv) try {
  using namespace hitlens::app::bench;
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) {
    if (choose_kernels(argv[i])) continue;
    std::cerr << "Unknown option, or kernels that this CPU lacks: " << argv[i] << "\n";
    return 2;
  }
  std::cout << "Kernels: " << hitlens::detail::kernels().name << "\n";
  add_query_benchmarks();
  add_edit_benchmarks();
  add_grain_benchmarks();
  add_python_method_benchmarks();
  add_turned_benchmarks();
  add_turning_world_benchmarks();
  add_world_benchmarks();
  add_fitting_benchmarks();
  add_shape_folder_benchmarks();
  add_inspect_benchmarks();
  add_pygame_recorder_benchmarks();
  add_recording_benchmarks();
  add_command_benchmarks();
  add_audit_benchmarks();
  add_tune_benchmarks();
  add_stall_benchmarks();
  add_c_recorder_benchmarks();
  add_window_benchmarks();
  add_replay_benchmarks();
  add_level_benchmarks();
  add_growth_benchmarks();
  add_whole_project_benchmarks();
  add_contact_sheet_benchmarks();
  Quickest times;
  benchmark::RunSpecifiedBenchmarks(&times);
  const bool all_agree = print_results(times.seconds);
  print_cpu_ratios();
  print_growth();
  return all_agree ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << "\n";
  return 2;
} catch (...) {
  return 2;
}
