// The table of export formats, from which the command and the window make their choices.
#include <utility>

#include "art/hitboxes/export/export.hpp"

namespace hitlens::app {

std::span<const ShapeFormat> shape_formats() {
  // Of those that share an extension, the first is the one that the extension means.
  static constexpr ShapeFormat formats[] = {
      {"json", "Plain JSON", ".json", make_measured_fixtures, write_plain_json},
      {"box2d", "Box2D", ".json", make_fixtures, write_box2d_json},
      {"godot", "Godot", ".tscn", make_fixtures, write_godot_scene},
      {"tiled", "Tiled", ".tsx", make_fixtures, write_tiled_tileset},
      {"matter", "Matter, Phaser", ".json", make_fixtures, write_matter_json},
      {"godot4", "Godot 4, animated areas", ".tscn", prepare_godot4, write_godot4_scene}};
  return formats;
}

void ShapeFormat::write_one(std::ostream& out, ShapeExport& job, AssetShapes shapes) const {
  prepare(shapes, job);
  AssetShapes* waiting = &shapes;
  job.title = fs::path(shapes.ref.path).stem().string();
  job.inputs = shapes.asset->files;
  job.next_asset = [&waiting] { return std::exchange(waiting, nullptr); };
  write(out, job);
  job.next_asset = nullptr;
  job.warnings.insert(job.warnings.end(), shapes.warnings.begin(), shapes.warnings.end());
}

}  // namespace hitlens::app
