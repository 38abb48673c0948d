#include "art/report/inspect.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

void measure_frames(Inspection& inspection, const Hitboxes& saved) {
  const fs::path file = hitbox_file_of(inspection.ref.path);
  inspection.hitboxes = hitboxes_by_frame(*inspection.asset, saved);
  inspection.frames.clear();
  for (std::size_t i = 0; i < inspection.hitboxes.size(); ++i) {
    stop_if_cancelled();
    const Mask mask = inspection.asset->frames[i].image->mask(inspection.threshold);
    InspectedFrame frame{static_cast<std::int64_t>(mask.count()), mask.bounds(), centroid(mask)};
    for (const FrameHitbox& hitbox : inspection.hitboxes[i])
      frame.errors.push_back(hitbox_error(
          hitbox, mask, saved.groups.contains(hitbox.group) ? file : fs::path(inspection.ref.path)));
    inspection.frames.push_back(std::move(frame));
  }
}

Json bounds_json(const ShapeBounds& b) {
  return Json::array({json_of(b.left), json_of(b.top), json_of(b.right), json_of(b.bottom)});
}

Json frame_hitbox_json(const FrameHitbox& hitbox, const HitboxError& error) {
  Json shapes = Json::array();
  for (std::size_t i = 0; i < hitbox.shapes.size(); ++i) {
    shapes.push_back({{"type", shape_type_name(hitbox.shapes[i])},
                      {"bounds", bounds_json(shape_bounds({&hitbox.shapes[i], 1}))},
                      {"added_pixels", error.added_by_shape[i]}});
  }
  return {{"group", hitbox.group},
          {"bounds", bounds_json(shape_bounds(hitbox.shapes))},
          {"missed_pixels", error.missed},
          {"added_pixels", error.added},
          {"shapes", shapes}};
}

Json phases_json(const std::vector<GroupPhases>& all) {
  const auto ms = [](const Phase& phase) { return phase.ms ? Json(*phase.ms) : Json(); };
  Json list = Json::array();
  for (const GroupPhases& phases : all) {
    list.push_back({{"group", phases.group},
                    {"startup", phases.startup.frames},
                    {"active", phases.active.frames},
                    {"recovery", phases.recovery.frames},
                    {"startup_ms", ms(phases.startup)},
                    {"active_ms", ms(phases.active)},
                    {"recovery_ms", ms(phases.recovery)}});
  }
  return list;
}

std::string hitbox_table_text(const Inspection& inspection) {
  std::vector<std::vector<std::string>> rows{{"Frame", "Group", "Shapes", "Bounds", "Missed", "Added"}};
  for (std::size_t i = 0; i < inspection.frames.size(); ++i) {
    for (std::size_t k = 0; k < inspection.hitboxes[i].size(); ++k) {
      const FrameHitbox& hitbox = inspection.hitboxes[i][k];
      const HitboxError& error = inspection.frames[i].errors[k];
      rows.push_back({std::to_string(i), hitbox.group, std::to_string(hitbox.shapes.size()),
                      bounds_text(shape_bounds(hitbox.shapes)), std::to_string(error.missed),
                      std::to_string(error.added)});
    }
  }
  return rows.size() > 1 ? "  Hitboxes:\n" + aligned(rows, "    ") : "";
}

/// Empty for art with one layer or none, where there is nothing to choose.
std::string layer_list_text(const Asset& asset) {
  if (asset.layers.size() < 2) return "";
  std::vector<std::string> names;
  names.reserve(asset.layers.size());
  for (const ArtLayer& layer : asset.layers)
    names.push_back(fmt::format("{}{}", in_quotes(layer.name), layer.shown ? "" : " (left out)"));
  return fmt::format("  Layers: {}\n", fmt::join(names, ", "));
}

}  // namespace

Inspection inspect_asset(std::string path, std::shared_ptr<const Asset> asset, const AssetRef& ref,
                         const Hitboxes& saved, int threshold) {
  Inspection inspection{std::move(path), std::move(asset), ref, threshold};
  inspection.hitbox_fault = saved.error;
  try {
    measure_frames(inspection, saved);
  } catch (const Error& fault) {
    // The fault may be in the hitbox file or in the asset's own colliders, so both are left out.
    inspection.hitbox_fault = fault.diagnostic();
    Hitboxes none;
    for (const std::vector<FrameHitbox>& frame : inspection.hitboxes) {
      for (const FrameHitbox& hitbox : frame) none.groups.try_emplace(hitbox.group);
    }
    for (const auto& entry : saved.groups) none.groups.try_emplace(entry.first);
    measure_frames(inspection, none);
  }
  return inspection;
}

Json inspection_json(const Inspection& inspection) {
  const Asset& asset = *inspection.asset;
  Json frames = Json::array();
  for (std::size_t i = 0; i < asset.frames.size(); ++i) {
    const Frame& frame = asset.frames[i];
    const InspectedFrame& figures = inspection.frames[i];
    Json slices = Json::array();
    for (const Slice& slice : frame.slices)
      slices.push_back({{"name", slice.name}, {"bounds", json_of(slice.bounds)}});
    Json hitboxes = Json::array();
    for (std::size_t k = 0; k < figures.errors.size(); ++k)
      hitboxes.push_back(frame_hitbox_json(inspection.hitboxes[i][k], figures.errors[k]));
    frames.push_back({{"name", frame.name},
                      {"w", frame.image->w},
                      {"h", frame.image->h},
                      {"solid_pixels", figures.solid_pixels},
                      {"tight_box", json_of(figures.tight_box)},
                      {"centroid", json_of(figures.centroid)},
                      {"pivot", json_of(frame.pivot)},
                      {"duration_ms", json_of(frame.duration_ms)},
                      {"slices", slices},
                      {"hitboxes", hitboxes}});
  }
  Json animations = Json::array();
  for (const Animation& animation : asset.animations) {
    animations.push_back({{"name", animation.name},
                          {"frames", animation.frames},
                          {"direction", direction_names()[static_cast<int>(animation.direction)]},
                          {"repeat", animation.repeat > 0 ? Json(animation.repeat) : Json()},
                          {"phases", phases_json(phases_of(asset, inspection.hitboxes, animation.frames))}});
  }
  Json whole{{"path", inspection.path}, {"frames", frames}, {"animations", animations}};
  for (const ArtLayer& layer : asset.layers)
    whole["layers"].push_back({{"name", layer.name}, {"visible", layer.visible}, {"shown", layer.shown}});
  return whole;
}

std::string inspection_text(const Inspection& inspection) {
  const auto place = [](std::optional<Vec2> p) {
    return p ? "(" + number_text(p->x) + ", " + number_text(p->y) + ")" : "-";
  };
  const Asset& asset = *inspection.asset;
  std::vector<std::vector<std::string>> rows{
      {"Frame", "Name", "Size", "Solid pixels", "Tight box", "Centroid", "Pivot", "Duration"}};
  for (std::size_t i = 0; i < asset.frames.size(); ++i) {
    const Frame& frame = asset.frames[i];
    const InspectedFrame& figures = inspection.frames[i];
    rows.push_back({std::to_string(i), frame.name, size_text(frame.image->rect()),
                    std::to_string(figures.solid_pixels), rect_text(figures.tight_box),
                    place(figures.centroid), place(frame.pivot),
                    frame.duration_ms ? fmt::format("{} ms", *frame.duration_ms) : "-"});
  }
  std::string text = printable(inspection.path) + ": " + counted(std::ssize(asset.frames), "frame") + "\n" +
                     aligned(rows, "  ") + hitbox_table_text(inspection) + layer_list_text(asset);
  for (const Animation& animation : asset.animations) {
    text += fmt::format("  Animation {}: frames {}\n", in_quotes(animation.name),
                        fmt::join(animation.frames, " "));
    for (const GroupPhases& phases : phases_of(asset, inspection.hitboxes, animation.frames)) {
      text += fmt::format("    {}: startup {}, active {}, recovery {}\n", printable(phases.group),
                          phase_text(phases.startup), phase_text(phases.active), phase_text(phases.recovery));
    }
  }
  return text;
}

std::string shape_type_name(const Shape& shape) { return json_of(shape).at("type").get<std::string>(); }

std::string bounds_text(const ShapeBounds& bounds) {
  return fmt::format("({}, {}) to ({}, {})", number_text(bounds.left), number_text(bounds.top),
                     number_text(bounds.right), number_text(bounds.bottom));
}

}  // namespace hitlens::app
