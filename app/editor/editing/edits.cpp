#include "editor/editing/edits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"
#include "os/paths.hpp"

namespace hitlens::app {

SpriteIds editable_selection(const Session& session, const Selection& selection) {
  SpriteIds sprites = selection.ids();
  std::erase_if(sprites, [&](SpriteId id) { return session.sprite(id).locked; });
  return sprites;
}

std::string scene_path(const fs::path& file) {
  return os::joined(real_path(full_path(file).parent_path()), file.filename()).string();
}

void put_sprite(Sprite& sprite, Vec2 position) {
  // Rounding to a billionth keeps 0.1 + 10 - 10 at 0.1 in the file. Past a million, a double cannot hold the
  // count of billionths exactly, so the value stays as it is.
  const auto tidy = [](double v) {
    const double whole = std::floor(v);
    const double fraction = std::round((v - whole) * 1e9);
    const double short_form = std::abs(whole) < 1e6 && fraction < 1e9 ? (whole * 1e9 + fraction) / 1e9 : v;
    return std::clamp<double>(short_form, -limits::coordinate, limits::coordinate);
  };
  if (position.x != sprite.x) sprite.x = tidy(position.x);
  if (position.y != sprite.y) sprite.y = tidy(position.y);
}

void move_by_pixels(Document& document, SpriteId id, Point by) {
  const Rounding rounding = document.scene().rules.rounding;
  Sprite& sprite = document.edit_sprite(id);
  const Point wanted = pixel_for(sprite.position(), rounding) + by;
  put_sprite(sprite, sprite.position() + vec_of(by));
  // Truncation has a double-width pixel at zero, which a fraction can cross.
  if (pixel_for(sprite.position(), rounding) != wanted) put_sprite(sprite, vec_of(wanted));
}

void change_selected(Session& session, const Selection& selection,
                     const std::function<void(Sprite&)>& change) {
  for (const SpriteId id : editable_selection(session, selection)) change(session.document.edit_sprite(id));
}

void append_sprites(Session& session, Selection& selection, Prompts& prompts, std::vector<Sprite> sprites,
                    const std::string& label, Stacking stacking) {
  if (sprites.empty()) return;
  if (session.scene().sprites.size() + sprites.size() > limits::sprites)
    return prompts.tell("Too many sprites", "A scene is limited to 200,000 sprites.");
  SpriteIds added;
  Scene& scene = session.document.edit();
  Namer namer(scene);
  for (Sprite& sprite : sprites) {
    sprite.name = namer.unique(sprite.name);
    added.push_back(sprite.id = new_sprite_id());
    scene.sprites.push_back(std::move(sprite));
  }
  if (stacking == Stacking::back)
    std::rotate(scene.sprites.begin(), scene.sprites.end() - std::ssize(added), scene.sprites.end());
  session.document.load_new_hitboxes();
  session.commit(label);
  selection.select(session.evaluation(), added);
}

void nudge(Session& session, const Selection& selection, Point by) {
  change_selected(session, selection,
                  [&](Sprite& sprite) { put_sprite(sprite, sprite.position() + vec_of(by)); });
  session.commit("Nudge");
}

void duplicate_selection(Session& session, Selection& selection, Prompts& prompts) {
  constexpr Vec2 aside{8, 8};  // So that a copy does not hide its original.
  std::vector<Sprite> copies;
  for (const SpriteId id : selection.ids()) {
    Sprite& copy = copies.emplace_back(session.sprite(id));
    copy.locked = false;
    put_sprite(copy, copy.position() + aside);
  }
  const SpriteIds originals = selection.ids();
  append_sprites(session, selection, prompts, std::move(copies), "Duplicate");
  // Each copy shows the frame that its original does.
  Poses poses = session.poses();
  for (std::size_t i = 0; i < originals.size(); ++i) {
    if (const auto pose = session.poses().find(originals[i]); pose != session.poses().end())
      poses[selection.ids().at(i)] = pose->second;
  }
  session.set_poses(std::move(poses), session.carried());
}

void delete_selection(Session& session, const Selection& selection, Prompts& prompts) {
  std::unordered_set<std::string> doomed;
  for (const SpriteId id : editable_selection(session, selection)) doomed.insert(session.sprite(id).name);
  Scene& scene = session.document.edit();
  std::erase_if(scene.sprites, [&](const Sprite& sprite) { return doomed.contains(sprite.name); });
  const auto dropped = std::erase_if(
      scene.expect, [&](const Expectation& e) { return doomed.contains(e.a) || doomed.contains(e.b); });
  prompts.status = "Deleted " + counted(std::ssize(doomed), "sprite") +
                   (dropped > 0 ? " and " + counted(static_cast<int>(dropped), "check") : "");
  session.commit("Delete");
}

void rename_sprite(Session& session, Prompts& prompts, SpriteId id, const std::string& name) {
  const std::string old = session.sprite(id).name;
  if (name == old) return;
  if (trimmed(name).empty()) return prompts.tell("The sprite keeps its name", "A name cannot be empty.");
  if (ids_by_name(session.scene()).contains(name))
    return prompts.tell("The sprite keeps its name",
                        "Another sprite is already named " + in_quotes(name) + ".");
  Scene& scene = session.document.edit();
  std::ranges::find(scene.sprites, id, &Sprite::id)->name = name;
  for (Expectation& expectation : scene.expect) {
    if (expectation.a == old) expectation.a = name;
    if (expectation.b == old) expectation.b = name;
  }
  session.commit("Rename");
}

void reorder_selection(Session& session, const Selection& selection, int steps) {
  const int count = static_cast<int>(session.scene().sprites.size());
  const int selected = static_cast<int>(selection.ids().size());
  // Each selected sprite takes its wanted place, or the last one left; the others fill the gaps in order.
  std::vector<int> order(count, -1);
  for (int i = 0; i < selected; ++i) {
    const int place = session.evaluation().order_of(selection.ids()[i]);
    order[std::clamp(place + steps, i, count - selected + i)] = place;
  }
  std::vector<Sprite>& sprites = session.document.edit().sprites;
  std::vector<Sprite> old = std::exchange(sprites, {});
  int next = 0;
  for (const int place : order) {
    while (place < 0 && selection.contains(old[next].id)) ++next;
    sprites.push_back(std::move(old[place < 0 ? next++ : place]));
  }
  session.commit("Reorder");
}

void toggle_flag(Session& session, const SpriteIds& sprites, bool Sprite::*flag) {
  const bool set = !std::ranges::all_of(sprites, [&](SpriteId id) { return session.sprite(id).*flag; });
  for (const SpriteId id : sprites) session.document.edit_sprite(id).*flag = set;
  session.commit(flag == &Sprite::hidden ? "Hide" : "Lock");
}

void set_mask_asset(Session& session, const Selection& selection, const fs::path& file) {
  change_selected(session, selection, [path = file.empty() ? "" : scene_path(file)](Sprite& sprite) {
    // Layers that were chosen as the mask would otherwise become the picture.
    if (sprite.appearance.masks_itself() && path != sprite.appearance.mask_asset)
      sprite.appearance.asset.layers = {};
    sprite.appearance.mask_asset = path;
    sprite.mask_is_absolute = false;
  });
  session.commit("Mask Asset");
}

void apply_slicing(Session& session, const Selection& selection, const AssetRef& sliced) {
  change_selected(session, selection, [&](Sprite& sprite) {
    Appearance& appearance = sprite.appearance;
    if (appearance.asset.path != sliced.path) return;
    if (appearance.asset.grid != sliced.grid) appearance.frame.reset();
    appearance.asset.grid = sliced.grid;
    appearance.asset.color_key = sliced.color_key;
  });
  session.document.load_new_hitboxes();
  session.commit("Slice Sheet");
}

std::set<std::string_view> mixed_fields(const Session& session, const Selection& selection) {
  if (selection.ids().size() < 2) return {};
  constexpr std::array labels{"Layer",    "Position", "Move",   "Asset", "Mask",  "Animation", "Frame",
                              "Rotation", "Flip X",   "Flip Y", "Scale", "Pivot", "Pivot at",  "Threshold"};
  std::array<bool, labels.size()> differs{};
  const Sprite& first = session.sprite(selection.ids()[0]);
  const Appearance& a = first.appearance;
  const int first_frame = session.body(first.id).raster->frame;
  for (const SpriteId id : selection.ids()) {
    const Sprite& other = session.sprite(id);
    const Appearance& b = other.appearance;
    const std::array<bool, labels.size()> now{first.layer != other.layer,
                                              first.position() != other.position(),
                                              first.move != other.move,
                                              a.asset != b.asset,
                                              a != b,
                                              a.animation != b.animation,
                                              first_frame != session.body(id).raster->frame,
                                              a.rotation != b.rotation,
                                              a.flip_x != b.flip_x,
                                              a.flip_y != b.flip_y,
                                              a.scale != b.scale,
                                              a.pivot.kind != b.pivot.kind,
                                              a.pivot != b.pivot,
                                              a.alpha_threshold != b.alpha_threshold};
    for (std::size_t i = 0; i < now.size(); ++i) differs[i] = differs[i] || now[i];
  }
  std::set<std::string_view> mixed;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (differs[i]) mixed.insert(labels[i]);
  }
  return mixed;
}

}  // namespace hitlens::app
