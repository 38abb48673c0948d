#include "art/hitboxes/frame_data.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <unordered_map>

#include "art/hitboxes/import/importers.hpp"
#include "base/text.hpp"

namespace hitlens::app {

ShapeBounds shape_bounds(std::span<const Shape> shapes) {
  const Vec2 first = shapes.front().points.front();
  ShapeBounds bounds{first.x, first.y, first.x, first.y};
  for (const Shape& shape : shapes) {
    const double radius = shape.round() ? shape.radius : 0;
    for (const Vec2 p : shape.points) {
      bounds = {std::min(bounds.left, p.x - radius), std::min(bounds.top, p.y - radius),
                std::max(bounds.right, p.x + radius), std::max(bounds.bottom, p.y + radius)};
    }
  }
  return bounds;
}

HitboxesByFrame hitboxes_by_frame(const Asset& asset, const Hitboxes& saved) {
  Hitboxes all = import_own_shapes(asset, asset);
  for (const auto& [name, group] : saved.groups) all.groups[name] = group;

  std::unordered_map<std::string, std::size_t> frame_with_key;
  for (std::string& key : hitbox_keys(asset)) frame_with_key.emplace(std::move(key), frame_with_key.size());
  HitboxesByFrame by_frame(asset.frames.size());
  for (auto& [name, group] : all.groups) {
    for (auto& [key, shapes] : group) {
      const auto frame = frame_with_key.find(key);
      if (frame != frame_with_key.end() && !shapes.empty())
        by_frame[frame->second].push_back({name, std::move(shapes)});
    }
  }
  return by_frame;
}

HitboxError hitbox_error(const FrameHitbox& hitbox, const Mask& art, const fs::path& file) {
  stop_if_cancelled();
  try {
    const Misfit misfit = misfit_of(hitbox.shapes, art);
    HitboxError error;
    error.missed = static_cast<std::int64_t>(misfit.missed.mask.count());
    error.added = static_cast<std::int64_t>(misfit.added.mask.count());
    for (const Shape& shape : hitbox.shapes) {
      // An empty placement keeps the mask to the shape's own box, so a small shape costs little.
      PlacedMask own = rasterize({shape}, Placement(0, 0, {}));
      own.mask.erase(art, Point{} - own.origin);
      error.added_by_shape.push_back(static_cast<std::int64_t>(own.mask.count()));
    }
    return error;
  } catch (const std::length_error& too_large) {
    throw Error(file, "group " + in_quotes(hitbox.group), too_large.what());
  }
}

std::vector<GroupPhases> phases_of(const Asset& asset, const HitboxesByFrame& hitboxes,
                                   const std::vector<int>& played) {
  constexpr int usual_ms = 100;  // What playlist_of() gives a frame with no duration.
  const int steps = static_cast<int>(played.size());
  std::vector<std::int64_t> starts_ms{0};
  bool timed = false;
  std::map<std::string_view, std::pair<int, int>> stretches;  // The first step, and the one after the last.
  for (int step = 0; step < steps; ++step) {
    const int duration = asset.frames[played[step]].duration_ms.value_or(0);
    timed = timed || duration > 0;
    starts_ms.push_back(starts_ms.back() + (duration > 0 ? duration : usual_ms));
    for (const FrameHitbox& hitbox : hitboxes[played[step]])
      stretches.try_emplace(hitbox.group, step, step).first->second.second = step + 1;
  }
  const auto between = [&](int from, int to) {
    return Phase{to - from, timed ? std::optional(starts_ms[to] - starts_ms[from]) : std::nullopt};
  };
  std::vector<GroupPhases> phases;
  phases.reserve(stretches.size());
  for (const auto& [group, active] : stretches) {
    phases.push_back({std::string(group), between(0, active.first), between(active.first, active.second),
                      between(active.second, steps)});
  }
  return phases;
}

std::string phase_text(const Phase& phase) {
  return counted(phase.frames, "frame") + (phase.ms ? fmt::format(" ({} ms)", *phase.ms) : "");
}

}  // namespace hitlens::app
