#include "level/level.hpp"

#include <fmt/core.h>

#include <set>

#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {

void Stamp::show(std::shared_ptr<const Image> picture, Rect picture_part, const ShapeTransform& placing) {
  const auto back = placing.inverse();
  if (!back || picture_part.empty()) return;
  // What reaches past the image is clear.
  part = intersection(picture_part, picture->rect());
  const Rect kept = part.moved(-picture_part.origin());
  if (part.empty()) return;
  image = std::move(picture);
  to_part = ShapeTransform::moving(vec_of(-kept.origin())) * *back;
  art_box = pixel_bounds({placing.polygon(Shape::of(kept))});
}

const char* LevelLayer::kind_name() const {
  constexpr const char* names[] = {"tile", "object", "image", "Tiles", "AutoLayer", "IntGrid", "Entities"};
  return names[static_cast<std::size_t>(kind)];
}

Point LevelLayer::cell_of(const Placed& one) const {
  if (!cells.empty()) return cells[static_cast<std::size_t>(&one - placed.data())];
  return exact_cell ? rounded({one.at.x / exact_cell->x, one.at.y / exact_cell->y})
                    : grid.cell_at(one.at - offset);
}

std::string LevelLayer::describe(const Placed& one) const {
  const std::string& called = stamps[one.stamp].name;
  return has_cells() ? fmt::format("{} at cell {}", called, point_text(cell_of(one))) : called;
}

std::string LevelThing::describe() const {
  return layer->describe(*placed) + " on " + in_quotes(layer->name);
}

std::string Level::place() const { return is_one_of_many ? "level " + in_quotes(name) : ""; }

Rect LevelLayer::index() {
  constexpr int most_in_strip = 32;  // Longer strips make a smaller tree, and more to pass over in a query.
  std::vector<BoxTree::Item> strips;
  Rect all;
  starts_.clear();
  for (int i = 0; i < std::ssize(placed); ++i) {
    const Rect box = box_of(placed[i]);
    // A strip also ends where it would be mostly empty, as at the end of a row.
    if (strips.empty() || i - starts_.back() == most_in_strip ||
        area_of(united(strips.back().box, box)) / (std::int64_t{2} * most_in_strip) > area_of(box)) {
      strips.push_back({box, static_cast<int>(strips.size())});
      starts_.push_back(i);
    }
    strips.back().box = united(strips.back().box, box);
  }
  starts_.push_back(static_cast<int>(placed.size()));
  for (const BoxTree::Item& strip : strips) all = united(all, strip.box);
  strips_ = BoxTree(std::move(strips));
  return all;
}

std::int64_t bytes_held_by(const Level& level) {
  std::size_t bytes = 0;
  std::set<const Image*> images;
  for (const LevelLayer& layer : level.layers) {
    bytes += layer.placed.size() * sizeof(Placed) + layer.stamps.size() * sizeof(Stamp);
    for (const Stamp& stamp : layer.stamps) {
      if (stamp.image && images.insert(stamp.image.get()).second)
        bytes += stamp.image->pixels.size() * sizeof(Color);
    }
  }
  return static_cast<std::int64_t>(bytes);
}

std::string level_title(const fs::path& file, const Level& level) {
  return file.string() + (level.is_one_of_many ? ", " + level.place() : "");
}

}  // namespace hitlens::app
