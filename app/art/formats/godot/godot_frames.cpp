#include "art/formats/godot/godot_frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Textures may wrap each other, but rarely more than twice. This also ends a circle of them.
constexpr int deepest_godot_texture = 8;

GodotProperty wrapped_godot_texture(const GodotResource& texture) {
  return texture[texture.type == "CanvasTexture" ? "diffuse_texture" : "atlas"];
}

/// An entry of a SpriteFrames is a texture in Godot 3, and a texture with a duration in Godot 4.
GodotProperty godot_entry_texture(const GodotProperty& entry) {
  return entry.value->kind == GodotValue::Kind::dictionary ? entry.at("texture") : entry;
}

Rect godot_rect(const GodotProperty& property) {
  const std::vector<double> n = property.numbers(4);
  const Point corner = rounded({n[0], n[1]});
  const Point size = rounded({n[2], n[3]});
  return {corner.x, corner.y, size.x, size.y};
}

Point godot_cell_counts(const GodotNode& sprite) {
  return {std::max(1, static_cast<int>(sprite["hframes"].number(1))),
          std::max(1, static_cast<int>(sprite["vframes"].number(1)))};
}

/// The cell that a Sprite2D shows, which it may not have.
std::int64_t godot_shown_index(const GodotNode& sprite) {
  if (!sprite["frame_coords"]) return static_cast<std::int64_t>(sprite["frame"].number(0));
  const Point cell = pixel_at(sprite["frame_coords"].vector());
  return std::int64_t{cell.y} * godot_cell_counts(sprite).x + cell.x;
}

/// Where the sheet does not divide evenly, Godot's cells start within a pixel.
Region godot_cell(const Region& sheet, Point counts, int index) {
  const auto start = [](std::int64_t cell, int size, int count) {
    return static_cast<int>(cell * size / count);
  };
  return part_of_region(sheet, {start(index % counts.x, sheet.size.x, counts.x),
                                start(index / counts.x, sheet.size.y, counts.y),
                                std::max(1, sheet.size.x / counts.x), std::max(1, sheet.size.y / counts.y)});
}

std::array<int, 9> godot_picture_key(const Region& r) {
  return {static_cast<int>(r.page),
          r.crop.x,
          r.crop.y,
          r.crop.w,
          r.crop.h,
          r.offset.x,
          r.offset.y,
          r.size.x,
          r.size.y};
}

}  // namespace

void collect_godot_images(GodotProject& project, const std::optional<GodotResource>& art,
                          std::set<fs::path>& images, int depth) {
  if (!art || depth > deepest_godot_texture) return;
  if (art->section == nullptr) images.insert(art->path);
  collect_godot_images(project, project.follow(wrapped_godot_texture(*art)), images, depth + 1);
  const GodotProperty list = (*art)["animations"];
  for (const GodotValue& animation : list.items()) {
    project.spend(1 + animation.at("frames").items.size());
    for (const GodotValue& entry : animation.at("frames").items)
      collect_godot_images(project, project.follow(godot_entry_texture(list.inner(entry))), images,
                           depth + 1);
  }
}

std::optional<Region> GodotFrames::picture_of(const std::optional<GodotResource>& texture, int depth) {
  if (!texture) return std::nullopt;
  if (texture->section == nullptr) return sheets_.whole(texture->path);
  if (depth == deepest_godot_texture)
    throw OverLimit(texture->file->path, "its textures are nested deeper than the limit of 8 levels");
  if (texture->type != "AtlasTexture" && texture->type != "CanvasTexture") {
    project_.warn("",
                  "a texture of type " + in_quotes(texture->type) + " has no image file, and is left out");
    return std::nullopt;
  }
  const auto whole = picture_of(project_.follow(wrapped_godot_texture(*texture)), depth + 1);
  if (!whole) return std::nullopt;
  Rect part = godot_rect((*texture)["region"]);
  if (part.w == 0) part.w = whole->size.x;
  if (part.h == 0) part.h = whole->size.y;
  // A margin's position moves the region, and its size is all that is added to the region's.
  const Rect margin = godot_rect((*texture)["margin"]);
  const Rect padded{-margin.x, -margin.y, part.w + margin.w, part.h + margin.h};
  if (part.empty() || padded.empty()) {
    project_.warn("", "an AtlasTexture has no size, and is left out");
    return std::nullopt;
  }
  if (intersection(part, {0, 0, whole->size.x, whole->size.y}) != part) {
    project_.warn(
        "", fmt::format("the region at ({}, {}) reaches past its image, and is clear there", part.x, part.y));
  }
  return part_of_region(part_of_region(*whole, part), padded);
}

int GodotFrames::add(Region picture, const std::string& name) {
  project_.spend(1);
  const int index = static_cast<int>(regions.size());
  check_image_size(project_.context().file, 1, 1, index + 1);
  by_picture_.emplace(godot_picture_key(picture), index);
  picture.frame.name = name;
  regions.push_back(std::move(picture));
  showings.emplace_back();
  return index;
}

int GodotFrames::frame_for(const Region& picture, const std::string& name) {
  const auto known = by_picture_.find(godot_picture_key(picture));
  return known != by_picture_.end() ? known->second : add(picture, name);
}

/// A frame has one duration, so the first animation to show it decides.
void GodotFrames::set_duration(int frame, double seconds) {
  std::optional<int>& duration = regions[frame].frame.duration_ms;
  if (!duration && seconds > 0 && seconds < 1e6)
    duration = std::max(1, static_cast<int>(std::lround(seconds * 1000)));
}

void GodotFrames::add_resource(const GodotResource& resource, double speed) {
  if (resource.type != "SpriteFrames") {
    if (const auto picture = picture_of(resource)) add(*picture, "");
    return;
  }
  const GodotProperty list = resource["animations"];
  for (const GodotValue& item : list.items()) {
    const GodotProperty source = list.inner(item);
    project_.spend(1 + source.at("frames").items().size());
    Animation animation{source.at("name").word()};
    animation.repeat = source.at("loop").flag(true) ? 0 : 1;
    const double per_second = std::abs(source.at("speed").number(5) * speed);
    std::vector<std::optional<Region>>& pictures = by_animation_[animation.name];
    for (const GodotValue& value : source.at("frames").items()) {
      const GodotProperty entry = source.inner(value);
      const auto& picture = pictures.emplace_back(picture_of(project_.follow(godot_entry_texture(entry))));
      if (!picture) continue;
      const int frame = frame_for(*picture, fmt::format("{}/{}", animation.name, pictures.size() - 1));
      if (per_second > 0) set_duration(frame, entry.at("duration").number(1) / per_second);
      animation.frames.push_back(frame);
    }
    if (!animation.frames.empty()) animations.push_back(std::move(animation));
  }
}

/// What `hframes` and `vframes` divide.
std::optional<Region> GodotFrames::sheet_of(const GodotNode& sprite) {
  auto texture = picture_of(project_.follow(sprite.art()));
  if (!texture || !sprite["region_enabled"].flag(false)) return texture;
  const Rect part = godot_rect(sprite["region_rect"]);
  if (part.empty() || std::max(part.w, part.h) > limits::image_side) {
    project_.warn(sprite.place(), "it is left out: its region is empty, or over 16384 pixels a side");
    return std::nullopt;
  }
  if (intersection(part, {0, 0, texture->size.x, texture->size.y}) != part)
    project_.warn(sprite.place(),
                  "its region reaches past its texture, and is clear there; Godot may repeat it");
  return part_of_region(*texture, part);
}

std::optional<Region> GodotFrames::shown_by(const GodotNode& sprite) {
  if (sprite.is_animated_sprite()) {
    const auto index = static_cast<std::int64_t>(sprite["frame"].number(0));
    const auto& pictures = by_animation_[sprite["animation"] ? sprite["animation"].word() : "default"];
    if (pictures.empty()) return std::nullopt;
    return pictures[std::clamp<std::int64_t>(index, 0, std::ssize(pictures) - 1)];
  }
  const Point counts = godot_cell_counts(sprite);
  const std::int64_t index = godot_shown_index(sprite);
  const auto sheet = sheet_of(sprite);
  if (!sheet) return std::nullopt;
  if (index < 0 || index >= std::min(limits::frames, std::int64_t{counts.x} * counts.y)) {
    project_.warn(sprite.place(), fmt::format("an animation shows frame {}, which it does not have", index));
    return std::nullopt;
  }
  return godot_cell(*sheet, counts, static_cast<int>(index));
}

void GodotFrames::add_cells(const GodotNode& sprite, GodotGrids* listed) {
  const auto sheet = sheet_of(sprite);
  if (!sheet) return;
  const Point counts = godot_cell_counts(sprite);
  check_image_size(project_.context().file, 1, 1, std::int64_t{counts.x} * counts.y, sprite.place());
  if (sheet->size.x % counts.x != 0 || sheet->size.y % counts.y != 0) {
    project_.warn(
        sprite.place(),
        fmt::format("{} x {} pixels do not divide into {} x {} frames, so they are cut at whole pixels",
                    sheet->size.x, sheet->size.y, counts.x, counts.y));
  }
  const int cells = counts.x * counts.y;
  if (listed == nullptr || listed->emplace(godot_picture_key(*sheet), counts.x, counts.y).second) {
    for (int i = 0; i < cells; ++i) add(godot_cell(*sheet, counts, i), std::to_string(i));
    return;
  }
  const auto shown = static_cast<int>(std::clamp<std::int64_t>(godot_shown_index(sprite), 0, cells - 1));
  add(godot_cell(*sheet, counts, shown), std::to_string(shown));
}

void GodotFrames::add_clip(const GodotNode& sprite, const GodotClip& clip, const GodotTracks& tracks) {
  std::set<double> starts;
  for (const char* property : {"frame", "frame_coords", "texture", "region_rect"}) {
    const auto track = tracks.find(property);
    if (track == tracks.end()) continue;
    starts.insert(0);
    // A loop starts again at its very end, so a key there is never seen.
    for (const auto& [time, value] : track->second) {
      if (time > 0 && time < clip.length + (clip.loops ? -1e-4 : 1e-4)) starts.insert(time);
    }
  }
  Animation animation{clip.name};
  animation.repeat = clip.loops ? 0 : 1;
  project_.spend(sprite.properties.size() + starts.size() * tracks.size());
  GodotNode posed;
  posed.name = sprite.name;
  posed.type = sprite.type;
  posed.properties = sprite.properties;
  for (auto start = starts.begin(); start != starts.end(); ++start) {
    for (const auto& [property, track] : tracks) posed.properties[property] = godot_value_at(track, *start);
    const auto picture = shown_by(posed);
    if (!picture) continue;
    const double end = std::next(start) != starts.end() ? *std::next(start) : clip.length;
    const int frame = frame_for(*picture, fmt::format("{}/{}", clip.name, animation.frames.size()));
    // A clip that only holds one frame does not set that frame's duration.
    if (starts.size() > 1 && clip.speed != 0) set_duration(frame, (end - *start) / std::abs(clip.speed));
    showings[frame].push_back({&clip, *start, end});
    animation.frames.push_back(frame);
  }
  if (!animation.frames.empty()) animations.push_back(std::move(animation));
}

void GodotFrames::add_sprite(const GodotTree& tree, int sprite, const GodotClips& clips, GodotGrids* listed) {
  const GodotNode& node = tree[sprite];
  if (!node.is_animated_sprite())
    add_cells(node, clips.of(sprite).empty() ? listed : nullptr);
  else if (const auto frames = project_.follow(node.art()))
    add_resource(*frames, node["speed_scale"].number(1));
  for (const GodotClip* clip : clips.of(sprite)) add_clip(node, *clip, clip->nodes.at(sprite));
}

}  // namespace hitlens::app
