#include "art/formats/godot/godot_tree.hpp"

#include <algorithm>
#include <numbers>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// It lasts as long as the section does.
std::string_view godot_attribute_text(const GodotSection& section, std::string_view name) {
  const auto found = section.attributes.find(name);
  return found != section.attributes.end() ? std::string_view(found->second.text) : std::string_view();
}

bool is_godot_2d_type(std::string_view type) {
  return type.ends_with("2D") || type == "Sprite" || type == "AnimatedSprite" || type == "YSort" ||
         type.starts_with("TileMap") || type == "ParallaxLayer";
}

/// A Control, as if it were anchored at its parent's corner. Other nodes have none of these keys.
ShapeTransform godot_control_transform(const GodotNode& node) {
  const bool is_newer = node["layout_mode"] || node["offset_left"] || node["offset_top"];
  const Vec2 corner{node[is_newer ? "offset_left" : "margin_left"].number(0),
                    node[is_newer ? "offset_top" : "margin_top"].number(0)};
  const Vec2 pivot = node[is_newer ? "pivot_offset" : "rect_pivot_offset"].vector();
  const double angle =
      is_newer ? node["rotation"].number(0) : node["rect_rotation"].number(0) * std::numbers::pi / 180;
  return ShapeTransform::moving(corner + pivot) * ShapeTransform::turning(angle) *
         ShapeTransform::scaling(node[is_newer ? "scale" : "rect_scale"].vector({1, 1})) *
         ShapeTransform::moving(pivot * -1);
}

ShapeTransform godot_local_transform(const GodotNode& node) {
  if (!is_godot_2d_type(node.type)) return godot_control_transform(node);
  if (node["transform"]) {
    const std::vector<double> n = node["transform"].numbers(6);
    return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
  }
  const double angle = node["rotation"].number(node["rotation_degrees"].number(0) * std::numbers::pi / 180);
  const Vec2 scale = node["scale"].vector({1, 1});
  // A skew turns the y axis alone.
  return {ShapeTransform::turning(angle).x * scale.x,
          ShapeTransform::turning(angle + node["skew"].number(0)).y * scale.y, node["position"].vector()};
}

}  // namespace

GodotProperty GodotNode::operator[](std::string_view property) const {
  const auto found = properties.find(property);
  return found != properties.end() ? found->second : GodotProperty{};
}

GodotProperty GodotNode::art() const {
  if (!is_animated_sprite()) return (*this)["texture"];
  return (*this)["sprite_frames"] ? (*this)["sprite_frames"] : (*this)["frames"];
}

bool GodotNode::has_cells() const {
  return std::ranges::any_of(properties, [](const auto& entry) {
    const auto& [key, cells] = entry;
    return (key == "tile_map_data" || key.ends_with("tile_data")) && cells && !cells.word().empty();
  });
}

std::string GodotNode::place() const { return "node " + in_quotes(name); }

GodotTree::GodotTree(GodotProject& project, const GodotFile& scene) : project_(project), nodes_(1) {
  add_scene(scene, 0, false);
}

void GodotTree::add_scene(const GodotFile& scene, int root, bool instanced) {
  if (std::ranges::count(open_scenes_, &scene) > 0) throw Error(scene.path, "the scene holds itself");
  if (std::ssize(open_scenes_) >= limits::nesting)
    throw OverLimit(scene.path, "scenes are nested deeper than the limit of 64 levels");
  open_scenes_.push_back(&scene);
  for (const GodotSection& section : scene.nodes) {
    project_.spend(1 + section.properties.size());
    const auto index = node_for(section, root, instanced);
    if (!index) continue;
    if (const auto source = section.attributes.find("instance"); source != section.attributes.end()) {
      const auto other = project_.follow({&scene, &source->second, "instance"});
      if (other && other->file != nullptr) {
        add_scene(*other->file, *index, instanced || *index != root);
        nodes_[*index].scene = other->file;
      }
    }
    GodotNode& node = nodes_[*index];
    if (const auto groups = section.attributes.find("groups"); groups != section.attributes.end()) {
      project_.spend(groups->second.items.size());
      for (const GodotValue& group : groups->second.items) node.groups.emplace_back(group.text);
    }
    if (section.attributes.contains("type")) node.type = godot_attribute_text(section, "type");
    if (*index == 0) node.name = godot_attribute_text(section, "name");
    for (const auto& [name, value] : section.properties) node.properties[name] = {&scene, &value, name};
    if (!instanced && node.art().file == &scene) node.instanced = false;
    if (node["unique_name_in_owner"].flag(false)) unique_names_[node.name] = *index;
  }
  open_scenes_.pop_back();
}

/// The node that a section makes or changes.
std::optional<int> GodotTree::node_for(const GodotSection& section, int root, bool instanced) {
  if (!section.attributes.contains("parent")) {
    nodes_[root].instanced = instanced;
    return root;
  }
  const std::string_view name = godot_attribute_text(section, "name");
  const auto parent = find(root, section.attribute("parent"));
  if (!parent) {
    project_.lose("the nodes under " + in_quotes(section.attribute("parent")) +
                  " are left out: it is missing");
    return std::nullopt;
  }
  const auto [child, is_new] = nodes_[*parent].children.try_emplace(name, size());
  const int index = child->second;
  if (!is_new) return index;
  if (nodes_.size() >= limits::sprites)
    throw OverLimit(project_.context().file, "is over the limit of 200,000 nodes");
  GodotNode& node = nodes_.emplace_back();
  node.name = name;
  node.parent = *parent;
  node.instanced = instanced;
  return index;
}

std::optional<int> GodotTree::find(int from, std::string_view path) const {
  for (const std::string_view step : split(path, '/')) {
    project_.spend(1);
    if (step.empty() || step == ".") continue;
    if (step == "..") {
      from = nodes_[from].parent;
    } else {
      const bool unique = step.starts_with('%');
      const auto& names = unique ? unique_names_ : nodes_[from].children;
      const auto found = names.find(step.substr(unique ? 1 : 0));
      from = found != names.end() ? found->second : -1;
    }
    if (from < 0) return std::nullopt;
  }
  return from;
}

std::vector<ShapeTransform> GodotTree::transforms() const {
  std::vector<ShapeTransform> all;
  all.reserve(nodes_.size());
  for (const GodotNode& node : nodes_) {
    // A node that is not drawn passes no transform on to its children.
    const bool detached =
        node.parent < 0 || node.type == "Node" || node.type == "CanvasLayer" || node["top_level"].flag(false);
    const ShapeTransform local = godot_local_transform(node);
    all.push_back(detached ? local : all[node.parent] * local);
  }
  return all;
}

bool holds_godot_tile_map(const fs::path& file) {
  ParseContext context{file};
  const std::string text = read_level_text(context);
  const auto mentions = [&](const char* part) { return text.find(part) != std::string::npos; };
  // A scene's own cells are known without a parse, so that a damaged level is still taken for one.
  for (const char* key : {"\ntile_map_data", "\ntile_data", "/tile_data"}) {
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
      const std::size_t first = text.find_first_not_of("( \t\"", text.find('(', at));
      if (first != std::string::npos && text[first] != ')') return mentions("[node");
    }
  }
  if (!mentions("instance")) return false;
  bool holds = false;
  // What cannot be read is left to the reader of art, which says why.
  static_cast<void>(failure_of([&] {
    GodotProject project(context, [](const fs::path&) {});
    const GodotTree tree(project, project.adopt(parse_godot_file(text, file)));
    for (int i = 0; i < tree.size() && !holds; ++i) holds = tree[i].has_cells();
  }));
  return holds;
}

}  // namespace hitlens::app
