// Shapes in the forms that engines load.
#pragma once

#include <iosfwd>
#include <span>

#include "art/hitboxes/hitboxes.hpp"
#include "base/shape.hpp"

namespace hitlens::app {

/// One group of one frame at the export's scale, also as the two kinds of shape that every engine has.
struct Fixture {
  int index = 0;     ///< The frame's.
  std::string key;   ///< The frame's name in its asset; see hitbox_keys().
  std::string name;  ///< The frame's name in the export, which no other asset's frame has.
  std::string group;
  std::optional<Vec2> pivot;
  Shapes shapes;
  std::vector<Ring> convex;
  Shapes circles;  ///< A capsule is two of these, and a rectangle among the convex pieces.
  // In the art's own pixels, and only in a format that reports them.
  std::int64_t missed_pixels = 0;
  std::int64_t added_pixels = 0;
};

/// One asset's part of an export.
struct AssetShapes {
  AssetRef ref;
  std::shared_ptr<const Asset> asset;
  Hitboxes hitboxes;
  std::vector<int> frames;   ///< Those to write.
  std::string name;          ///< What tells it from the export's other assets; empty in an export of one.
  std::vector<Vec2> pivots;  ///< One for each of the asset's frames, in place of their own; or none.
  /// From ShapeFormat::prepare(). In the order of `frames`, and by group name within a frame.
  std::vector<Fixture> fixtures;
  std::vector<std::string> warnings;  ///< The writers add what they could not write as it is.
  int threshold = 1;                  ///< Of the pixels that the shapes are measured against.

  /// The export's name for the frame with that key.
  [[nodiscard]] std::string name_of(const std::string& key) const;
};

/// One export: what to write and how, and what the writer had to say about it as a whole.
struct ShapeExport {
  std::string title;  ///< For the formats that name the whole.
  int threshold = 1;  ///< The first asset's.
  double scale = 1;
  double pixels_per_metre = 32;
  bool y_up = false;
  fs::path file;                 ///< Where it goes; empty for standard output.
  std::vector<fs::path> inputs;  ///< What a writer of further files must not replace.
  /// Gives the prepared assets in turn, and then null. Each lasts until the next call, so that a folder's
  /// pictures are never all in memory.
  std::function<AssetShapes*()> next_asset;
  std::vector<std::string> warnings;
};

/// A row of the table of formats.
struct ShapeFormat {
  const char* name;   ///< As given to --to.
  const char* label;  ///< As the window shows it.
  const char* extension;
  /// The slow part of the work on one asset, which any thread may do. Throws Error to refuse the asset.
  void (*prepare)(AssetShapes& shapes, const ShapeExport& job);
  void (*write)(std::ostream& out, ShapeExport& job);

  /// Prepares and writes an export of one asset, whose warnings join the job's.
  void write_one(std::ostream& out, ShapeExport& job, AssetShapes shapes) const;
};
std::span<const ShapeFormat> shape_formats();

void make_fixtures(AssetShapes& shapes, const ShapeExport& job);
/// Also counts their missed and added pixels.
void make_measured_fixtures(AssetShapes& shapes, const ShapeExport& job);
/// What an entry of `frames[]` starts with, in the JSON formats that have that list.
Json frame_entry(const AssetShapes& shapes, const Fixture& fixture);
/// The fields before `frames[]`, which a level's outlines have too.
void write_plain_json_head(JsonWriter& json, const ShapeExport& job);
void write_box2d_json_head(JsonWriter& json, const ShapeExport& job);

void write_plain_json(std::ostream& out, ShapeExport& job);
void write_box2d_json(std::ostream& out, ShapeExport& job);
void write_matter_json(std::ostream& out, ShapeExport& job);
void write_godot_scene(std::ostream& out, ShapeExport& job);
void prepare_godot4(AssetShapes& shapes, const ShapeExport& job);
void write_godot4_scene(std::ostream& out, ShapeExport& job);
/// Also writes the frames' pictures beside `job.file`, but only if `out` took the whole tileset.
void write_tiled_tileset(std::ostream& out, ShapeExport& job);

/// A piece in metres, and how it differs from the one asked for.
struct Box2DPiece {
  Ring ring;         ///< Empty when the piece is too small for Box2D.
  double lost = 0;   ///< Square metres.
  double added = 0;  ///< The same. It is 0 when the piece grew only by the margin for rounding.
};

/// b2ComputeHull welds vertices that are closer than 0.02 m, drops those within 0.01 m of the line between
/// their neighbours, and fails when fewer than three are left. This moves such vertices outwards or leaves
/// them out, whichever changes the area least. The piece must be convex, with a positive area.
Box2DPiece box2d_piece(Ring piece);

}  // namespace hitlens::app
