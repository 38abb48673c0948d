#include "editor/workspaces/scene/sprite_clipboard.hpp"

#include <set>
#include <vector>

#include "base/rects.hpp"
#include "editor/editing/edits.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

/// The one key that the clipboard has beyond a scene's: each asset's hitbox file, saved or not.
constexpr const char* clipboard_hitboxes_key = "hitboxes";

std::string text_of_copies(const Session& session, const SpriteIds& ids) {
  Scene copied;
  copied.rules.set_threshold(session.scene().rules.own_threshold());
  copied.rules.rounding = session.scene().rules.rounding;
  for (const SpriteId id : ids) {
    Sprite& sprite = copied.sprites.emplace_back(session.sprite(id));
    sprite.asset_is_absolute = sprite.mask_is_absolute = true;  // The other scene may be in any folder.
  }
  Json more;
  for (const auto& [asset, hitboxes] : hitbox_files_of(session.scene().rules, copied.sprites)) {
    if (!hitboxes->groups.empty())
      more[clipboard_hitboxes_key][asset] = parse_unknown(hitbox_text(*hitboxes));
  }
  if (!more.is_null()) copied.unknown = compact_json(more);
  return scene_text(copied, full_path("clipboard"));
}

bool put_on_clipboard(const Session& session, const SpriteIds& ids, Prompts& prompts) {
  return prompts.attempt("The sprites cannot be copied",
                         [&] { text_clipboard().write(text_of_copies(session, ids)); });
}

/// Throws an Error whose message is for the user. Relative paths start at `folder`.
Scene scene_on_clipboard(const fs::path& folder) {
  const std::string text = text_clipboard().read();
  const std::string advice = " Select sprites in any hitlens window and copy them first.";
  if (trimmed(text).empty()) throw Error("The clipboard holds no text." + advice);
  if (!trimmed(text).starts_with('{'))
    throw Error("The clipboard holds " + in_quotes(trimmed(text)) + ", not sprites." + advice);
  ParseContext context{folder / "clipboard"};
  Scene scene;
  auto failure = failure_of([&] {
    scene = parse_scene(text, context);
    const Json more = parse_unknown(scene.unknown);
    if (!more.contains(clipboard_hitboxes_key)) return;
    const JsonValue files(more.at(clipboard_hitboxes_key), context, clipboard_hitboxes_key);
    for (const auto& [asset, file] : files.members())
      scene.rules.hitboxes[asset] = Shared(read_hitboxes(file.json(), context));
  });
  if (failure) {
    if (failure->where.file == context.file) failure->where.file.clear();  // There is no such file.
    throw Error("The clipboard's text is not a scene (" + failure->text() + ")." + advice);
  }
  if (scene.sprites.empty()) throw Error("The scene on the clipboard has no sprites." + advice);
  return scene;
}

/// How far to move the pasted sprites, all alike and by whole pixels, so that their pairs stay as they were.
Vec2 paste_shift(const SceneWorkspace& workspace, const std::vector<Sprite>& sprites,
                 std::optional<Vec2> at) {
  Rect places;
  for (const Sprite& sprite : sprites) places = united(places, pixel_rect(pixel_at(sprite.position())));
  const Scene& scene = workspace.session.scene();
  const Camera& camera = workspace.view.camera;
  const auto shift_to = [&](Vec2 point) { return vec_of(pixel_at(point) - pixel_at(centre_of(places))); };
  if (at) return shift_to(*at);
  Vec2 shift =
      scene.sprites.empty() || intersects(camera.visible(), places) ? Vec2{} : shift_to(camera.centre);
  std::set<std::pair<double, double>> taken;
  for (const Sprite& sprite : scene.sprites) {
    if (sprite.appearance.asset.path == sprites[0].appearance.asset.path) taken.emplace(sprite.x, sprite.y);
  }
  constexpr Vec2 step_aside{8, 8};  // As Duplicate does, so that a copy hides no sprite of the same art.
  while (taken.contains({sprites[0].x + shift.x, sprites[0].y + shift.y})) shift = shift + step_aside;
  return shift;
}

/// Art that is new to the window gets the copied hitboxes. Other art keeps its groups, and gains the rest.
void take_pasted_hitboxes(Scene& scene, HitboxLibrary& library, const Scene& pasted) {
  const HitboxesByAsset used = hitbox_files_of(pasted.rules, pasted.sprites);
  for (const auto& [asset, copied] : pasted.rules.hitboxes) {
    if (!used.contains(asset)) continue;
    const bool known = library.knows(asset);
    Hitboxes merged = *library.of(asset);
    if (merged.error) continue;  // A file that cannot be read is never written.
    for (const auto& [name, group] : copied->groups) {
      if (!known || !merged.groups.contains(name)) merged.groups[name] = group;
    }
    if (merged.colors.empty()) merged.colors = copied->colors;
    if (merged.unknown.empty()) merged.unknown = copied->unknown;
    scene.rules.hitboxes[asset] = Shared(std::move(merged));
  }
}

}  // namespace

void copy_sprites(const Session& session, const Selection& selection, Prompts& prompts) {
  if (put_on_clipboard(session, selection.ids(), prompts))
    prompts.status = "Copied " + counted(std::ssize(selection.ids()), "sprite");
}

void cut_sprites(Session& session, const Selection& selection, Prompts& prompts) {
  const SpriteIds ids = editable_selection(session, selection);
  if (!put_on_clipboard(session, ids, prompts)) return;
  const auto checks = std::ssize(session.scene().expect);
  delete_selection(session, selection, prompts);
  const auto dropped = checks - std::ssize(session.scene().expect);
  prompts.status = "Cut " + counted(std::ssize(ids), "sprite") +
                   (dropped > 0 ? " and deleted " + counted(dropped, "check") : "");
}

void paste_sprites(SceneWorkspace& workspace, std::optional<Vec2> at) {
  Session& session = workspace.session;
  Scene pasted;
  if (!workspace.prompts.attempt("There are no sprites to paste",
                                 [&] { pasted = scene_on_clipboard(workspace.working_folder()); }))
    return;
  const Vec2 shift = paste_shift(workspace, pasted.sprites, at);
  for (Sprite& sprite : pasted.sprites) {
    sprite.asset_is_absolute = sprite.mask_is_absolute = sprite.locked = false;
    put_sprite(sprite, sprite.position() + shift);
  }
  const auto before = std::ssize(session.scene().sprites);
  take_pasted_hitboxes(session.document.edit(), workspace.editor.hitboxes, pasted);
  append_sprites(session, workspace.selection, workspace.prompts, std::move(pasted.sprites), "Paste");
  session.document.cancel();  // Takes the hitboxes back if the sprites were refused.
  const auto added = std::ssize(session.scene().sprites) - before;
  if (added == 0) return;
  workspace.prompts.status = "Pasted " + counted(added, "sprite");
  if (before == 0 && !at) workspace.view.fit_pending = true;
}

}  // namespace hitlens::app
