// The names and colours of hitbox groups.

#include <fmt/core.h>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "art/hitboxes/own_hitboxes.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "base/text.hpp"
#include "editor/editing/hitbox_commands.hpp"

namespace hitlens::app {
namespace {

void rename_in_expectations(Scene& scene, const HitboxTarget& target, const std::string& name) {
  std::unordered_set<std::string_view> sprites;
  for (const Sprite& sprite : scene.sprites) {
    if (sprite.appearance.asset.path == target.asset_path()) sprites.insert(sprite.name);
  }
  for (Expectation& expectation : scene.expect) {
    const auto follow = [&](const std::string& sprite, ColliderName& collider, const char* key) {
      if (collider != target.group || !sprites.contains(sprite)) return;
      collider = name;
      Json written = written_conditions(expectation);
      for (auto member = written.begin(); member != written.end(); ++member) {
        if (same_ignoring_case(member.key(), key)) *member = name;
      }
      expectation.as_written = compact_json(written);
    };
    follow(expectation.a, expectation.collider_a, "collider_a");
    follow(expectation.b, expectation.collider_b, "collider_b");
  }
}

/// Gives the number of rules that mean other art too, and so keep the old name.
int rename_in_tests(Scene& scene, const Evaluation& evaluation, const HitboxTarget& target,
                    const std::string& name) {
  if (!scene.tests) return 0;
  std::set<std::string> own_layers;
  std::set<std::string> other_layers;
  for (const Sprite& sprite : scene.sprites) {
    const std::string& path = sprite.appearance.asset.path;
    if (path == target.asset_path()) {
      own_layers.insert({sprite.layer, every_layer});
    } else if (find_hitbox_group(*scene.rules.hitboxes_of(path),
                                 evaluation.body(sprite.id).raster->source.asset, target.group)) {
      other_layers.insert({sprite.layer, every_layer});
    }
  }
  int left = 0;
  for (TestRule& rule : *scene.tests) {
    bool shared = false;
    const auto follow = [&](const std::string& layer, ColliderName& collider) {
      if (collider != target.group || !own_layers.contains(layer)) return;
      if (other_layers.contains(layer)) {
        shared = true;
      } else {
        collider = name;
      }
    };
    follow(rule.a, rule.collider_a);
    follow(rule.b, rule.collider_b);
    if (shared) ++left;
  }
  return left;
}

}  // namespace

std::optional<std::string> rename_obstacle(const Rules& rules, const HitboxTarget& target,
                                           const std::string& name) {
  const Shared<Hitboxes> saved = rules.hitboxes_of(target.asset_path());
  if (!target.group_exists(rules)) return "The group has no shapes yet.";
  if (!saved->groups.contains(target.group)) return "This group is a slice. Rename it in the art.";
  if (name.empty()) return "A group needs a name.";
  if (name == pixels_collider) return R"("pixels" means the art itself.)";
  if (find_hitbox_group(*saved, target.raster->source.asset, name))
    return "The art has a group of that name.";
  return std::nullopt;
}

void rename_group(EditingWorkspace& workspace, const HitboxTarget& target, const std::string& name) {
  Session& session = workspace.session;
  if (const auto obstacle = rename_obstacle(session.scene().rules, target, name)) {
    workspace.prompts.status = *obstacle;
    return;
  }
  change_hitboxes(session.document, target.asset_path(), [&](Hitboxes& hitboxes) {
    hitboxes.groups[name] = std::move(hitboxes.groups.extract(target.group).mapped());
    if (auto color = hitboxes.colors.extract(target.group)) hitboxes.colors[name] = std::move(color.mapped());
  });
  Scene& scene = session.document.edit();
  for (Sprite& sprite : scene.sprites) {
    if (sprite.appearance.asset.path == target.asset_path() && sprite.appearance.collider == target.group)
      sprite.appearance.collider = name;
  }
  rename_in_expectations(scene, target, name);
  const int left = rename_in_tests(scene, session.evaluation(), target, name);
  session.commit("Rename Group");
  HitboxSettings settings = workspace.hitbox_tool.settings();
  settings.group = name;
  workspace.hitbox_tool.set_settings(settings);
  workspace.prompts.status = "Renamed to " + in_quotes(name);
  if (left > 0)
    workspace.prompts.status +=
        ". " + in_quotes(target.group) + " stays in " + counted(left, "test") + ", as other art has it too";
}

void set_group_color(Document& document, const HitboxTarget& target, std::optional<Color> color) {
  change_hitboxes(document, target.asset_path(), [&](Hitboxes& hitboxes) {
    hitboxes.colors.erase(target.group);
    if (color) hitboxes.colors[target.group] = ColorKey::of(*color).text();
  });
}

void ask_to_delete_group(EditingWorkspace& workspace, const HitboxTarget& target) {
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const HitboxGroup unseen = shapes_without_frames(saved->groups.at(target.group), target.asset());
  if (unseen.empty()) return delete_group(workspace.session, target);
  const auto keep_those = [&w = workspace, target, unseen] {
    change_hitboxes(w.session.document, target.asset_path(),
                    [&](Hitboxes& hitboxes) { hitboxes.groups[target.group] = unseen; });
    stop_colliding_by(w.session.document, target);
    w.session.commit("Delete Group");
  };
  workspace.prompts.questions.push_back(
      {"Delete the shapes that are not shown?",
       fmt::format(
           "The group {} also has shapes for {} that this sprite does not have, such as {}. They were "
           "saved when the art was read another way, or before it changed.",
           in_quotes(target.group), counted(std::ssize(unseen), "frame"), in_quotes(unseen.begin()->first)),
       {{"Keep Those", keep_those},
        {"Delete All", [&w = workspace, target] { delete_group(w.session, target); }},
        {"Cancel", nullptr}}});
}

void cross_step(EditingWorkspace& workspace, bool forward) {
  Session& session = workspace.session;
  const auto cross = [&] {
    workspace.prompts.status = forward ? session.document.redo() : session.document.undo();
    session.refresh();
  };
  const auto target = workspace.editing_hitboxes() ? workspace.hitbox_tool.target() : std::nullopt;
  if (!target) return cross();
  const Shared<Hitboxes> before = session.scene().rules.hitboxes_of(target->asset_path());
  cross();
  if (!session.evaluation().has(target->sprite)) return;
  const Shared<Hitboxes> after = session.scene().rules.hitboxes_of(target->asset_path());
  if (!before->groups.contains(target->group) || after->groups.contains(target->group)) return;
  for (const auto& entry : after->groups) {
    if (before->groups.contains(entry.first)) continue;
    HitboxSettings settings = workspace.hitbox_tool.settings();
    settings.group = entry.first;
    workspace.hitbox_tool.set_settings(settings);
  }
}

}  // namespace hitlens::app
