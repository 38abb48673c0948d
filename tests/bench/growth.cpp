// Inputs whose parts could each be set against all the others: ten times as many should cost ten times as
// much.
#include "bench/harness.hpp"
#include "common/growing_files.hpp"

namespace hitlens::app::bench {
namespace {

using SizedInput = std::function<TestPath(Scratch&, int)>;

/// `command` is the subcommand and its flags.
void add_growth_row(const std::vector<std::string>& command, int size, const std::string& what,
                    const SizedInput& write) {
  compare_growth(fmt::format("{}, {} {}", command[0], size, what), size, [=](Scratch& scratch, int count) {
    std::vector<std::string> arguments = command;
    arguments.insert(arguments.begin() + 1, write(scratch, count));
    return arguments;
  });
}

void add_godot_growth() {
  const auto moved = [](Scratch& scratch, int count) { return write_moved_project(scratch, count); };
  const auto room = [](Scratch& scratch, int count) { return write_room(scratch, count, sprite_and_wall); };
  const auto props = [](Scratch& scratch, int count) {
    return write_room(scratch, count, sprite_of_256_cells, 1024);
  };
  for (const int size : {400, 4000}) add_growth_row({"lint"}, size, "scenes with moved art", moved);
  for (const int size : {600, 6000}) add_growth_row({"inspect"}, size, "sprites and shapes", room);
  add_growth_row({"shapes"}, 6000, "sprites and shapes", room);
  for (const int size : {250, 2500}) add_growth_row({"lint"}, size, "sprites on one sheet", props);
}

void add_ground_growth() {
  const auto ground = [](double roughness, int tile_row) {
    return [=](Scratch& scratch, int corners) {
      return write_object_map(scratch, corners / 2, polygon_object(hills(corners, 8, roughness)), tile_row);
    };
  };
  const auto with_crates = [](Scratch& scratch, int corners) {
    const Ring ring = hills(corners);
    std::string objects = polygon_object(ring);
    for (int i = 0; i < corners; i += 4)
      objects +=
          fmt::format(R"(<object x="{}" y="{:.0f}" width="12" height="12"/>)", ring[i].x, ring[i].y - 12);
    return write_object_map(scratch, corners / 2, objects);
  };
  add_growth_row({"audit"}, 4000, "corners of ground", ground(0, -1));
  add_growth_row({"audit"}, 10'000, "rough corners", ground(30, -1));
  add_growth_row({"audit", "--actor", "12x24", "--start", "8,8", "--closed", "left,right,bottom"}, 10'000,
                 "rough corners, with an actor", ground(30, -1));
  add_growth_row({"shapes"}, 10'000, "rough corners", ground(30, -1));
  add_growth_row({"audit"}, 4000, "corners, with tiles", ground(0, 12));
  add_growth_row({"audit"}, 4000, "corners, with objects", with_crates);
}

}  // namespace

void add_growth_benchmarks() {
  add_godot_growth();
  add_ground_growth();
}

}  // namespace hitlens::app::bench
