// A scene in Godot 4's text format: an area for each group, and an AnimationPlayer that switches its shapes.
#include <fmt/format.h>

#include <ostream>

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/export/godot_text.hpp"
#include "art/hitboxes/polygons.hpp"

namespace hitlens::app {
namespace {

/// Each takes 200 bytes, and Godot's editor lists them all.
constexpr std::size_t most_godot_tracks = 250'000;

/// Godot adds up its frames' times, so a tick that should land on a key may fall just short of it and switch
/// one tick late. Keys come this much early, which is far more than that error and far less than a tick.
constexpr double key_lead_ms = 0.1;

/// The animations that reach every exported frame. None for a single frame, which never switches.
std::vector<Animation> godot_clips(const AssetShapes& shapes) {
  if (shapes.frames.size() < 2) return {};
  if (shapes.asset->animations.empty()) return {{"default", shapes.frames}};
  const std::set<int> exported(shapes.frames.begin(), shapes.frames.end());
  std::set<int> left = exported;
  std::vector<Animation> clips;
  for (const Animation& animation : shapes.asset->animations) {
    const auto is_exported = [&](int frame) { return exported.contains(frame); };
    if (animation.frames.empty() || !std::ranges::all_of(animation.frames, is_exported)) continue;
    clips.push_back(animation);
    for (const int frame : animation.frames) left.erase(frame);
  }
  const std::vector<std::string> keys = hitbox_keys(*shapes.asset);
  for (const int frame : left) clips.push_back({keys[frame], {frame}});
  return clips;
}

/// A CollisionShape2D and its resource, as the lines of their properties.
struct GodotShape {
  std::string type;
  std::string resource;
  std::string placement;

  friend auto operator<=>(const GodotShape&, const GodotShape&) = default;
};

/// None for a shape with no area.
std::vector<GodotShape> godot_shapes(const Shape& shape, Vec2 pivot) {
  if (shape.kind == Shape::Kind::polygon) {
    std::vector<GodotShape> pieces;
    for (const Ring& piece : convex_pieces(shape)) {
      std::string points;
      for (const Vec2 p : piece) points += (points.empty() ? "" : ", ") + godot_point(p - pivot);
      pieces.push_back({"ConvexPolygonShape2D", "points = PackedVector2Array(" + points + ")\n", ""});
    }
    return pieces;
  }
  const Vec2 span = shape.points.back() - shape.points.front();
  const std::string position =
      "position = Vector2(" + godot_point(shape.points.front() + span * 0.5 - pivot) + ")\n";
  if (shape.kind == Shape::Kind::rect) {
    if (span.x == 0 || span.y == 0) return {};
    return {{"RectangleShape2D",
             "size = Vector2(" + godot_point({std::abs(span.x), std::abs(span.y)}) + ")\n", position}};
  }
  if (shape.radius <= 0) return {};
  const std::string radius = "radius = " + godot_number(shape.radius) + "\n";
  if (span == Vec2{}) return {{"CircleShape2D", radius, position}};
  // Godot's capsule lies along y, and its height includes the caps.
  return {{"CapsuleShape2D", radius + "height = " + godot_number(length(span) + 2 * shape.radius) + "\n",
           position + "rotation = " + godot_number(std::atan2(-span.x, span.y)) + "\n"}};
}

/// A shape's node. Frames that have the same shape share one, so that Godot reports no new contact when the
/// frame changes.
struct GodotShapeNode {
  GodotShape shape;
  std::string name;  ///< After the first frame that has it.
  std::set<int> frames;
};

std::map<std::string, std::vector<GodotShapeNode>> godot_areas(const AssetShapes& shapes) {
  std::map<std::string, std::vector<GodotShapeNode>> areas;
  std::map<std::string, std::map<GodotShape, std::size_t>> places;
  for (const Fixture& fixture : shapes.fixtures) {
    std::vector<GodotShapeNode>& nodes = areas[fixture.group];
    for (const Shape& shape : fixture.shapes) {
      for (const GodotShape& part : godot_shapes(shape, fixture.pivot.value_or(Vec2{}))) {
        const auto [place, is_new] = places[fixture.group].try_emplace(part, nodes.size());
        if (is_new) nodes.push_back({part, fixture.key, {}});
        nodes[place->second].frames.insert(fixture.index);
      }
    }
  }
  return areas;
}

/// The file's two sections. A resource must come before whatever uses it.
class Godot4Scene {
 public:
  explicit Godot4Scene(const std::string& title)
      : nodes_(fmt::format("\n[node name=\"{}\" type=\"Node2D\"]\n",
                           GodotNames::of_nodes().take(title + "_hitboxes"))) {}

  void add(const AssetShapes& shapes) {
    const std::string root =
        shapes.name.empty() ? "." : add_node(asset_names_.take(shapes.name), "Node2D", ".");
    const std::vector<Animation> clips = godot_clips(shapes);
    const int first_frame = clips.empty() ? shapes.frames[0] : clips[0].frames[0];
    GodotNames siblings = GodotNames::of_nodes();
    const std::string player = siblings.take("AnimationPlayer");
    std::vector<Track> tracks;
    for (const auto& [group, nodes] : godot_areas(shapes)) {
      const std::string area = siblings.take(group);
      const std::string area_path = add_node(area, "Area2D", root);
      GodotNames names = GodotNames::of_nodes();
      for (const GodotShapeNode& node : nodes) {
        const std::string name = names.take(node.name);
        add_node(name, "CollisionShape2D", area_path);
        nodes_ += fmt::format("{}shape = {}\n{}", node.shape.placement,
                              add_resource(node.shape.type, node.shape.resource),
                              node.frames.contains(first_frame) ? "" : "disabled = true\n");
        tracks.push_back({fmt::format("{}/{}", area, name), node.frames});
      }
    }
    if (clips.empty()) return;
    GodotNames names = GodotNames::of_animations();
    std::vector<std::string> entries;
    for (const Animation& clip : clips) {
      const std::string name = names.take(clip.name);
      entries.push_back(fmt::format("\"{}\": {}", name, add_animation(name, clip, *shapes.asset, tracks)));
    }
    const std::string library =
        add_resource("AnimationLibrary", fmt::format("_data = {{\n{}\n}}\n", fmt::join(entries, ",\n")));
    add_node(player, "AnimationPlayer", root);
    nodes_ += fmt::format("libraries = {{\n\"\": {}\n}}\n", library);
  }

  void write(std::ostream& out) const {
    out << fmt::format("[gd_scene load_steps={} format=3]\n", resource_count_ + 1) << resources_ << nodes_;
  }

 private:
  struct Track {
    std::string path;  ///< From the AnimationPlayer's parent.
    std::set<int> frames;
  };

  /// Gives the node's path.
  std::string add_node(const std::string& name, const char* type, const std::string& parent) {
    nodes_ += fmt::format("\n[node name=\"{}\" type=\"{}\" parent=\"{}\"]\n", name, type, parent);
    return parent == "." ? name : parent + "/" + name;
  }

  /// Gives the text that refers to it.
  std::string add_resource(const std::string& type, const std::string& properties) {
    const std::string id = fmt::format("{}_{}", type, ++resource_count_);
    resources_ += fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, id, properties);
    return "SubResource(\"" + id + "\")";
  }

  /// Every shape has a key at time 0, or it would stay as the previous animation left it. A loop also ends
  /// with the keys of its first frame, so that it restarts as early as any other frame starts.
  std::string add_animation(const std::string& name, const Animation& clip, const Asset& asset,
                            const std::vector<Track>& tracks) {
    constexpr int usual_ms = 100;  // For a frame with no duration, as the timeline plays it.
    std::vector<double> starts_ms{0};
    for (const int frame : clip.frames) {
      const int duration = asset.frames[frame].duration_ms.value_or(0);
      starts_ms.push_back(starts_ms.back() + (duration > 0 ? duration : usual_ms));
    }
    std::string text =
        fmt::format("resource_name = \"{}\"\nlength = {}\n{}", name, godot_number(starts_ms.back() / 1000),
                    clip.repeat == 0 ? "loop_mode = 1\n" : "");
    const std::size_t steps = clip.frames.size() + (clip.repeat == 0 ? 1 : 0);
    for (std::size_t track = 0; track < tracks.size(); ++track) {
      std::vector<std::string> times;
      std::vector<std::string_view> values;
      for (std::size_t step = 0; step < steps; ++step) {
        const int frame = clip.frames[step % clip.frames.size()];
        const std::string_view disabled = tracks[track].frames.contains(frame) ? "false" : "true";
        if (step > 0 && disabled == values.back()) continue;
        times.push_back(godot_number(std::max(starts_ms[step] - key_lead_ms, 0.0) / 1000));
        values.push_back(disabled);
      }
      // An "update" of 1 is discrete: a value holds until the next key.
      text += fmt::format(
          "tracks/{0}/type = \"value\"\ntracks/{0}/path = NodePath(\"{1}:disabled\")\ntracks/{0}/keys = {{\n"
          "\"times\": PackedFloat32Array({2}),\n\"transitions\": PackedFloat32Array({3}),\n\"update\": 1,\n"
          "\"values\": [{4}]\n}}\n",
          track, tracks[track].path, fmt::join(times, ", "),
          fmt::join(std::vector<int>(times.size(), 1), ", "), fmt::join(values, ", "));
    }
    return add_resource("Animation", text);
  }

  std::string resources_;
  std::string nodes_;
  int resource_count_ = 0;
  GodotNames asset_names_ = GodotNames::of_nodes();
};

}  // namespace

void prepare_godot4(AssetShapes& shapes, const ShapeExport& job) {
  make_fixtures(shapes, job);
  const std::size_t clips = godot_clips(shapes).size();
  if (clips == 0) return;
  std::size_t nodes = 0;
  for (const auto& area : godot_areas(shapes)) nodes += area.second.size();
  if (nodes * clips > most_godot_tracks) {
    throw Error(shapes.ref.path,
                fmt::format("{} shapes in {} animations are over the limit of {} tracks for Godot 4; export "
                            "one animation, or use simpler shapes",
                            nodes, clips, most_godot_tracks));
  }
}

void write_godot4_scene(std::ostream& out, ShapeExport& job) {
  Godot4Scene scene(job.title);
  while (const AssetShapes* shapes = job.next_asset()) scene.add(*shapes);
  scene.write(out);
}

}  // namespace hitlens::app
