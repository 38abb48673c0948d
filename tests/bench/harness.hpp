// Tables of measurements on top of Google Benchmark.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace hitlens::app {
class Scratch;
}  // namespace hitlens::app

namespace hitlens::app::bench {

/// One batch of work. It gives a digest of its answers.
using Work = std::function<std::uint64_t()>;

struct Sides {
  int operations = 1;  ///< In one batch.
  Work ours;
  Work peer;                    ///< Optional. Its digest must equal ours.
  std::function<bool()> agree;  ///< Optional: a closer comparison, made after both sides ran.
  std::string note;
};

/// Adds a row to the results. `prepare` makes the inputs, and runs only when the row is selected.
/// A `slow` row runs its batch once for each repetition.
void measure(const std::string& name, const std::function<Sides()>& prepare, double target = 0,
             bool slow = false);
/// Adds a line with the ratio of two rows' times for one batch.
void compare_rows(const std::string& label, const std::string& over, const std::string& under);

/// Two pieces of work that start programs, and how much more the first may cost.
struct CpuPair {
  std::function<void()> over;
  std::function<void()> under;
};
/// Adds a row with the ratio of the CPU time that the two sides' programs use, and marks it if it is over
/// the limit. `prepare` makes the inputs, and runs only when the row is selected.
void compare_cpu_time(const std::string& name, double limit, const std::function<CpuPair()>& prepare);

/// Writes an input of some size into a folder, and gives hitlens's arguments for it.
using SizedCommand = std::function<std::vector<std::string>(Scratch& scratch, int size)>;
/// Adds a row with the CPU time, the peak memory and the output at `size`, each over that at a tenth of it.
void compare_growth(const std::string& name, int size, const SizedCommand& prepare);

constexpr std::uint64_t digest(std::uint64_t so_far, std::uint64_t answer) { return so_far * 3 + answer; }

void add_query_benchmarks();
void add_edit_benchmarks();
void add_grain_benchmarks();
void add_python_method_benchmarks();
void add_turned_benchmarks();
void add_turning_world_benchmarks();
void add_world_benchmarks();
void add_fitting_benchmarks();
void add_shape_folder_benchmarks();
void add_inspect_benchmarks();
void add_recording_benchmarks();
void add_command_benchmarks();
void add_audit_benchmarks();
void add_tune_benchmarks();
void add_stall_benchmarks();
void add_c_recorder_benchmarks();
void add_contact_sheet_benchmarks();
void add_window_benchmarks();
void add_pygame_recorder_benchmarks();
void add_replay_benchmarks();
void add_level_benchmarks();
void add_growth_benchmarks();
void add_whole_project_benchmarks();

}  // namespace hitlens::app::bench
