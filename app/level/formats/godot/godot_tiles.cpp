#include "level/formats/godot/godot_tiles.hpp"

#include <fmt/core.h>

namespace hitlens::app {

void refuse_godot_cells(const GodotProperty& data, const std::string& cause) {
  throw Error({at_line(data.file->path, data.value->line), fmt::format("{} {}", data.name, cause)});
}

std::vector<GodotCell> godot_listed_cells(const GodotProperty& data, std::size_t stride) {
  if (!data) return {};
  const std::vector<double>& numbers = data.value->numbers;
  if (data.value->kind != GodotValue::Kind::call || !data.items().empty())
    refuse_godot_cells(data, "must be a list of whole numbers");
  if (numbers.size() % stride != 0)
    refuse_godot_cells(data, fmt::format("has {} numbers, where each cell needs {}", numbers.size(), stride));
  const auto word = [&](std::size_t i) {
    if (!(std::abs(numbers[i]) <= UINT32_MAX)) refuse_godot_cells(data, "has a number of more than 32 bits");
    return std::uint64_t{static_cast<std::uint32_t>(static_cast<std::int64_t>(numbers[i]))};
  };
  std::vector<GodotCell> cells;
  cells.reserve(numbers.size() / stride);
  for (std::size_t i = 0; i < numbers.size(); i += stride) {
    const Point cell{static_cast<std::int16_t>(word(i)), static_cast<std::int16_t>(word(i) >> 16)};
    cells.push_back({cell, word(i + 1) | (stride > 2 ? word(i + 2) << 32 : 0)});
  }
  return cells;
}

}  // namespace hitlens::app
