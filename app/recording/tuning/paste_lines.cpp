#include "recording/tuning/paste_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "recording/tuning/engine_code.hpp"

namespace hitlens::app {
namespace {

Shapes shapes_from_anchor(Shapes shapes, const ShownArt& art) {
  for (Shape& shape : shapes) shape.move(art.anchor * -1);
  return shapes;
}

std::vector<PasteBlock> blocks_of(const Play& play, const PlayLayer& layer, const TunedHitboxes& hitboxes) {
  std::vector<PasteBlock> blocks;
  for (const ArtGroup& group : layer.groups) {
    for (const std::uint32_t position : group) {
      const ShownArt& art = play.arts[position];
      const Shapes* const shapes = play.tuned_shapes(hitboxes, art);
      if (shapes == nullptr) continue;
      const auto same =
          std::ranges::find(blocks, shapes_from_anchor(*shapes, art), [&](const PasteBlock& block) {
            return shapes_from_anchor(block.shapes, play.arts[block.arts[0]]);
          });
      PasteBlock& block = same != blocks.end()
                              ? *same
                              : blocks.emplace_back(PasteBlock{.layer = layer.name, .shapes = *shapes});
      block.arts.push_back(position);
      if (std::ranges::find(block.files, art.file) == block.files.end()) block.files.push_back(art.file);
    }
  }
  return blocks;
}

/// A recorder writes a transform to a few places only, so one that should be upright is nearly so.
ShapeTransform squared_up(ShapeTransform transform) {
  constexpr double noise = 2e-3;
  const double scale = length(transform.x);
  for (double* part : {&transform.x.x, &transform.x.y, &transform.y.x, &transform.y.y}) {
    if (std::abs(*part) < noise * scale) *part = 0;
    if (std::abs(std::abs(*part) - scale) < noise * scale) *part = std::copysign(scale, *part);
  }
  return transform;
}

Shapes shapes_for_engine(const Shapes& shapes, ShapeTransform transform) {
  transform = squared_up(transform);
  const bool is_quarter_turn = transform.x.x == 0 && transform.y.y == 0;
  Shapes placed;
  for (const Shape& shape : shapes) {
    if (shape.kind == Shape::Kind::rect && is_quarter_turn) {
      placed.push_back({shape.kind, {transform.point(shape.points[0]), transform.point(shape.points[1])}});
    } else {
      placed.push_back(transform.shape(shape).value_or(transform.polygon(shape)));
    }
  }
  return placed;
}

std::string as_comment(const EngineCode& engine, const std::string& text) {
  constexpr std::size_t width = 100;
  const std::string broken =
      broken_at_spaces(printable(text), [](std::string_view line) { return character_count(line) <= width; });
  std::string comment;
  for (const std::string_view line : split(broken, '\n'))
    comment += fmt::format("{} {}\n", engine.comment, line);
  // JavaScript ends a comment at these two as well.
  for (const std::string_view separator : {"\u2028", "\u2029"}) {
    for (std::size_t at = 0; (at = comment.find(separator, at)) != std::string::npos;)
      comment.replace(at, separator.size(), " ");
  }
  return comment;
}

std::string code_for(const EngineCode& engine, const Shapes& shapes) {
  if (const std::optional<std::string> code = engine.code(shapes)) return *code;
  std::string code =
      as_comment(engine, "The engine has no such shape. In pixels from the picture's top-left corner:");
  const std::string numbers = plain_numbers(shapes);
  for (const std::string_view line : split(trimmed(numbers), '\n'))
    code += as_comment(engine, std::string(line));
  return code;
}

/// An engine flips the picture and leaves the shape, so a lopsided one needs other numbers while it is
/// flipped.
std::string block_code(const Play& play, const EngineCode& engine, const PasteBlock& block) {
  std::array<std::optional<Shapes>, 2> ways;  // As it is, and flipped.
  const ShownArt& first = play.arts[block.arts[0]];
  const double rotation = play.pose_of(first).properties->appearance.rotation;
  bool turns = std::fmod(rotation, 90) != 0;
  // Only pygame's art has other anchors, and only its Rect can count from them.
  const bool is_from_anchor = first.anchor_kind != AnchorKind::pivot && engine.code(block.shapes);
  for (const std::uint32_t position : block.arts) {
    const ShownArt& art = play.arts[position];
    Shapes shapes = block.shapes;
    for (Shape& shape : shapes) shape.move((is_from_anchor ? Vec2{} : art.anchor) - first.anchor);
    for (const std::uint32_t pose : art.poses) {
      // While a Godot body has no shapes, nothing says where it is.
      if (ways[0] && play.poses[pose].properties->shapes.empty() && !art.game_shapes.empty()) continue;
      const ShapeTransform to_engine = engine.to_engine(play.poses[pose]);
      std::optional<Shapes>& way = ways.at(cross(to_engine.x, to_engine.y) < 0 ? 1 : 0);
      if (!way) way = shapes_for_engine(shapes, to_engine);
      turns = turns || play.poses[pose].properties->appearance.rotation != rotation;
    }
  }
  std::string code = code_for(engine, ways[0] ? *ways[0] : *ways[1]);
  if (is_from_anchor)
    code += fmt::format("self.tuned_from = \"{}\"\n",
                        first.anchor_kind == AnchorKind::centre ? "center" : "midbottom");
  const auto is_alike = [](Rect a, Rect b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; };
  const bool is_polygon = !block.shapes.empty() && block.shapes[0].kind == Shape::Kind::polygon;
  if (ways[0] && ways[1] && (is_polygon || !is_alike(pixel_bounds(*ways[0]), pixel_bounds(*ways[1])))) {
    code += as_comment(engine, "While the picture is flipped:");
    const std::string flipped = code_for(engine, *ways[1]);
    for (const std::string_view line : split(trimmed(flipped), '\n')) {
      if (code.find(line) == std::string::npos) code += fmt::format("{}   {}\n", engine.comment, line);
    }
  }
  if (turns && !engine.turns_shapes && !block.shapes.empty() && block.shapes[0].kind != Shape::Kind::circle)
    code +=
        as_comment(engine, "This art turns, and the engine's box does not. --fit circle suits it better.");
  return code;
}

std::string heading_of(const Play& play, const PasteBlock& block, const std::vector<PasteBlock>& all) {
  constexpr std::size_t most_named = 4;
  const std::span named = std::span(block.files).first(std::min(block.files.size(), most_named));
  std::string text = fmt::format("{}: {}", block.layer, fmt::join(named, ", "));
  if (named.size() < block.files.size())
    text += fmt::format(" and {} more", block.files.size() - named.size());
  // The frames of a sheet, and the sizes of a picture, have one file.
  const bool shares_file = std::ranges::any_of(all, [&](const PasteBlock& other) {
    return &other != &block && other.layer == block.layer && other.files[0] == block.files[0];
  });
  if (!shares_file) return text;
  const ShownArt& art = play.arts[block.arts[0]];
  return text + fmt::format(", for pictures like {}, whose pixels span {}", in_quotes(art.name),
                            size_text(play.pose_of(art).upright->tight));
}

}  // namespace

PasteLines paste_lines(const Play& play, const TunedHitboxes& hitboxes) {
  const EngineCode& engine = engine_code_for(play.engine);
  PasteLines lines;
  for (const PlayLayer& layer : play.layers) {
    for (PasteBlock& block : blocks_of(play, layer, hitboxes)) {
      block.code = block_code(play, engine, block);
      if (engine.code(block.shapes)) {
        lines.where = engine.where;
        lines.shared_code = engine.shared_code;
      }
      lines.blocks.push_back(std::move(block));
    }
  }
  return lines;
}

std::string paste_text(const Play& play, const TunedHitboxes& hitboxes, const SharedPaths& paths) {
  const EngineCode& engine = engine_code_for(play.engine);
  PasteLines lines = paste_lines(play, hitboxes);
  for (PasteBlock& block : lines.blocks) {
    for (std::string& file : block.files) file = paths(file);
  }
  std::string text = lines.where.empty() ? "" : as_comment(engine, lines.where);
  for (const PasteBlock& block : lines.blocks) {
    text +=
        (text.empty() ? "" : "\n") + as_comment(engine, heading_of(play, block, lines.blocks)) + block.code;
  }
  return lines.shared_code.empty() ? text : text + "\n" + lines.shared_code;
}

std::string shapes_text(const Shapes& shapes) {
  if (shapes.size() != 1) return counted(std::ssize(shapes), "shape");
  const Shape& shape = shapes[0];
  if (shape.kind == Shape::Kind::circle)
    return fmt::format("a circle of radius {} at ({}, {})", number_text(shape.radius),
                       number_text(shape.points[0].x), number_text(shape.points[0].y));
  const char* const kind = shape.kind == Shape::Kind::rect ? "box" : shape.round() ? "capsule" : "polygon";
  return fmt::format("a {} of {}", kind, rect_text(pixel_bounds(shapes)));
}

}  // namespace hitlens::app
