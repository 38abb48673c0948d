// The timing of a sprite's hitbox groups, and how far its frames reach.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "art/hitboxes/own_hitboxes.hpp"
#include "base/text.hpp"
#include "editor/editing/test_edits.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/editing/frame_strip.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

struct FrameDataChoices {
  SpriteId striker{};  ///< Counts while it is in the pair, and the selection does not name one sprite.
  /// An animation that is only being looked at, and whose it is.
  std::optional<std::string> animation;
  SpriteId animation_of{};
};

/// The sprite that the pane is about, and its partner, each with the pair's collider where the scene has it.
struct StrikerAndTarget {
  Body striker;
  std::optional<Body> target;
};

std::optional<StrikerAndTarget> striker_and_target(const EditingWorkspace& workspace, SpriteId chosen) {
  const Session& session = workspace.session;
  if (const auto& pair = workspace.pair()) {
    if (!are_sprites(pair->a, pair->b)) return StrikerAndTarget{session.uncarried(pair->mover())};
    const bool b_strikes = workspace.selection.only().value_or(chosen) == pair->b.id;
    return StrikerAndTarget{session.uncarried(b_strikes ? pair->b : pair->a),
                            session.uncarried(b_strikes ? pair->a : pair->b)};
  }
  if (workspace.selection.empty()) return std::nullopt;
  return StrikerAndTarget{session.body(workspace.selection.ids()[0])};
}

/// Stepping would otherwise turn to whichever of the two sprites' colliders hit hardest.
void post_hold_colliders(Ui& ui, const StrikerAndTarget& two) {
  if (two.target)
    ui.post([a = two.striker, b = *two.target](EditingWorkspace& w) { w.selection.hold_colliders(a, b); });
}

void post_go_to_step(Ui& ui, const StrikerAndTarget& two, int frame, std::int64_t time_ms) {
  post_hold_colliders(ui, two);
  ui.post([id = two.striker.id, frame, time_ms](EditingWorkspace& w) {
    w.timeline.go_to(static_cast<double>(time_ms));
    if (w.session.body(id).raster->frame != frame) w.timeline.show_frame(id, frame);
  });
}

void choose_viewed_animation(Ui& ui, const Body& body, FrameDataChoices& choices) {
  const RasterSource& source = body.raster->source;
  const std::vector<Animation>& animations = source.asset->animations;
  if (animations.empty()) return;
  const std::optional<std::string>& own = source.appearance.animation;
  const std::string no_animation = "No animation";
  const std::string viewed = choices.animation.value_or(own.value_or(no_animation));
  next_in_row(ui.px(120));
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImDrawList* list = ImGui::GetWindowDrawList();
  ui.fonts.need(viewed);
  // Not choose(), which wants every name in each frame.
  const bool open = ImGui::BeginCombo("##viewed animation", "");
  list->AddText({start.x + padding.x, start.y + padding.y}, packed(theme::text),
                shortened(printable(viewed), ui.px(120) - ImGui::GetFrameHeight() - padding.x).c_str());
  if (!open) {
    ui.mark("viewed animation");
    return tip("Look at another animation. The scene, and what Play shows, stay as they are.");
  }
  const int extra = own ? 0 : 1;
  clipped_rows(animations.size() + extra, [&](int row) {
    const std::string& name = row < extra ? no_animation : animations[row - extra].name;
    ui.fonts.need(name);
    const bool clicked = text_row(row, name, name == viewed);
    ui.mark("view animation " + name);
    if (!clicked) return;
    choices.animation = row < extra || name == own ? std::nullopt : std::optional(name);
    choices.animation_of = body.id;
    ImGui::CloseCurrentPopup();
  });
  ImGui::EndCombo();
}

/// Offers each test between the two sprites, with either as the striker.
void choose_reach_test(const EditingWorkspace& workspace, Ui& ui, const Body& striker, const Body& target) {
  const Evaluation& evaluation = workspace.session.evaluation();
  std::vector<std::pair<Body, Body>> tests;
  std::vector<std::string> labels;
  const auto offer = [&](const Body& from, const Body& to) {
    const std::string label = reach_title(evaluation, from, to);
    const auto found = std::ranges::find(labels, label);
    const auto index = static_cast<int>(found - labels.begin());
    if (found == labels.end()) {
      labels.push_back(label);
      tests.emplace_back(from, to);
    }
    return index;
  };
  const auto [first, second] = std::minmax(striker.id, target.id, [&](SpriteId a, SpriteId b) {
    return evaluation.order_of(a) < evaluation.order_of(b);
  });
  for (const auto& [from, to] : {std::pair(first, second), std::pair(second, first)}) {
    for (const NamedPair& test : evaluation.tests_between(from, to))
      offer(*evaluation.find_body(from, test.collider_a), *evaluation.find_body(to, test.collider_b));
  }
  int index = offer(striker, target);
  offer(target, striker);
  next_in_row(ui.px(200));
  ImGui::SetNextItemWidth(std::min(ui.px(300), ImGui::GetContentRegionAvail().x));
  const bool chosen = choose("##reach test", index, labels);
  ui.mark("reach test");
  tip("Whose reach is measured, and by which colliders");
  if (!chosen) return;
  ui.state<FrameDataChoices>().striker = tests[index].first.id;
  ui.post([test = tests[index]](EditingWorkspace& w) {
    if (w.selection.only()) w.selection.select_pair(w.session.evaluation(), test.first.id, test.second.id);
    w.selection.hold_colliders(test.first, test.second);
  });
}

bool has_hitbox_group(const EditingWorkspace& workspace, const Body& body, const char* group) {
  const RasterSource& source = body.raster->source;
  return body.raster->has_frame() &&
         find_hitbox_group(*workspace.session.scene().rules.hitboxes_of(source.appearance.asset.path),
                           source.asset, group) != nullptr;
}

/// Where pixels are measured although the sprite has hit boxes.
void offer_hit_boxes(const EditingWorkspace& workspace, Ui& ui, const Body& striker, const Body& target) {
  if (striker.collider() != pixels_collider || !has_hitbox_group(workspace, striker, "hit")) return;
  const std::string against = has_hitbox_group(workspace, target, "hurt") ? "hurt" : pixels_collider;
  same_line_if_fits("Measure hit");
  const bool clicked = button(ui, "Measure hit");
  tip("Measures hit against " + against + ", and adds that test of the two sprites' layers to the scene.");
  if (!clicked) return;
  ui.post([from = striker.id, to = target.id, against](EditingWorkspace& w) {
    set_tested(w.session, {w.session.sprite(from).layer, w.session.sprite(to).layer, "hit", against}, true);
    const Body* hit = w.session.evaluation().find_body(from, "hit");
    const Body* hurt = w.session.evaluation().find_body(to, against);
    if (hit != nullptr && hurt != nullptr) w.selection.hold_colliders(*hit, *hurt);
  });
}

void draw_phase_table(Ui& ui, const AnimationData& data, const std::string& sprite) {
  if (data.phases.empty()) return hint("These frames have no hitboxes. Draw some in the Hitboxes tab.");
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{ui.px(2), 0});
  if (ImGui::BeginTable("phases", 4, ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 0.65F);
    ui.fonts.need(sprite);
    for (const char* heading : {"Frames", "Startup", "Active", "Recovery"}) {
      ImGui::TableNextColumn();
      text(heading, theme::muted);
    }
    for (const GroupPhases& phases : data.phases) {
      ImGui::TableNextColumn();
      ui.fonts.need(phases.group);
      text(shortened(printable(phases.group), ImGui::GetContentRegionAvail().x),
           data.colors.of(phases.group));
      for (const Phase& phase : {phases.startup, phases.active, phases.recovery}) {
        ImGui::TableNextColumn();
        const bool timed = phase.ms && phase.frames > 0;
        text(shortened(
            timed ? fmt::format("{} ({} ms)", phase.frames, *phase.ms) : std::to_string(phase.frames),
            ImGui::GetContentRegionAvail().x));
        tip(printable(sprite + "'s " + phases.group) + ": " + phase_text(phase));
      }
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

void draw_reach_summary(Ui& ui, const StrikerAndTarget& two, const AnimationData& data, const Reach& reach) {
  const bool has_groups = !data.phases.empty();
  const bool by_pixels = reach.striker_collider == pixels_collider;
  const auto say = [&](const std::string& sentence) {
    // Beside the groups' timing, a figure of the pixels would pass for one of theirs.
    wrapped((by_pixels ? "Measured pixels. " : "") + sentence,
            by_pixels && has_groups ? theme::warning : theme::text);
    if (by_pixels) ui.mark("measured pixels");
  };
  const std::string apart = fmt::format("At {} px apart, ", reach.distance);
  const std::string measure =
      "Measured by " + printable(reach.striker_collider + " against " + reach.target_collider) +
      ". Distances and reaches run along x, from the first sprite's pivot to the second's. "
      "Under each active frame is the greatest at which it still connects.";
  if (reach.first_connecting) {
    const int frame = data.playlist.frames[*reach.first_connecting];
    const StepReach& step = reach.steps[*reach.first_connecting];
    const std::int64_t time = step.connects_ms.value_or(0);
    say(fmt::format("{}{} connects first, after {} ms, with {} px to spare.", apart,
                    frame_caption(ui, *data.asset, frame), time, step.reach.value_or(0) - reach.distance));
    ui.mark("first connecting");
    tip(measure + " Click to go to this frame.");
    if (ImGui::IsItemClicked()) post_go_to_step(ui, two, frame, time);
    return;
  }
  const std::optional<int> longest = std::ranges::max_element(reach.steps, {}, &StepReach::reach)->reach;
  if (!longest) {
    say("No frame connects at any distance.");
  } else if (*longest < reach.distance) {
    say(fmt::format("{}it falls {} px short.", apart, reach.distance - *longest));
  } else {
    say(apart + "it misses: too near, or in a gap.");
  }
  tip(measure);
}

}  // namespace

void draw_frame_data(const EditingWorkspace& workspace, Ui& ui) {
  FrameDataChoices& choices = ui.state<FrameDataChoices>();
  const auto two = striker_and_target(workspace, choices.striker);
  if (!two || !two->striker.raster->has_frame())
    return hint("Select a sprite to see when its hitboxes are out, and how far each frame reaches.");
  const Body& striker = two->striker;
  if (choices.animation && (choices.animation_of != striker.id || failure_of([&] {
                              static_cast<void>(striker.raster->source.asset->animation(*choices.animation));
                            })))
    choices.animation.reset();

  for (const auto& [id, label] : {std::pair{"play", workspace.timeline.playing() ? "Pause" : "Play"},
                                  {"step_back", "<"},
                                  {"step", ">"},
                                  {"stop", "Reset"}}) {
    if (std::string_view(id) != "play") same_line_if_fits(label);
    action_button(workspace, ui, id, label);
    if (ImGui::IsItemActivated()) post_hold_colliders(ui, *two);
  }
  choose_viewed_animation(ui, striker, choices);
  if (two->target) {
    choose_reach_test(workspace, ui, striker, *two->target);
    offer_hit_boxes(workspace, ui, striker, *two->target);
  }

  const auto data =
      live_animation_data(workspace.analyses, workspace.session.scene().rules, striker, choices.animation);
  if (!data) return draw_why_absent(workspace, ui, data);
  const auto reach = two->target ? live_reach(workspace.analyses, striker, *two->target, choices.animation)
                                 : Answer<Reach>();
  ImGui::BeginChild("timing", {std::min(ui.px(310), ImGui::GetContentRegionAvail().x * 0.55F), 0});
  if (reach) {
    draw_reach_summary(ui, *two, *data, *reach);
  } else if (two->target) {
    draw_why_absent(workspace, ui, reach);
  }
  draw_phase_table(ui, *data, workspace.session.sprite(striker.id).name);
  ImGui::EndChild();
  ImGui::SameLine();
  if (const auto step =
          draw_frame_strip(ui, *data, *striker.raster, workspace.timeline.time_ms(), reach.value.get())) {
    // Where the target changes its frame during the step, show the moment at which the two connect.
    const std::int64_t start = *step > 0 ? data->playlist.ends_ms[*step - 1] : 0;
    post_go_to_step(ui, *two, data->playlist.frames[*step],
                    reach ? reach->steps[*step].connects_ms.value_or(start) : start);
  }
}

}  // namespace hitlens::app
