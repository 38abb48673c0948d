// The View and Animation menus: what is shown of the scene.
#include "base/rects.hpp"
#include "editor/menus/action_table.hpp"
#include "editor/replay/replay.hpp"

namespace hitlens::app {

void add_view_actions(ActionTable& t) {
  t.group("View");
  for (const auto& [id, label, key, mode] : {std::tuple{"test_boxes", "Box Test", "1", TestMode::boxes},
                                             {"test_pixels", "Pixel Test", "2", TestMode::pixels},
                                             {"test_both", "Both Tests", "3", TestMode::both}}) {
    t.add(
        id, label, key, [to = mode](Editor& e) { e.view.mode = to; }, nullptr,
        [is = mode](const Editor& e) { return e.view.mode == is; });
  }
  t.group("View");
  t.add_switch("show_boxes", "Boxes", "B", &View::boxes);
  t.add_switch("show_tight", "Tight Boxes", "T", &View::tight_boxes);
  t.add_switch("show_masks", "Masks", "M", &View::masks);
  t.add_switch("show_intersection", "Intersection", "I", &View::intersection);
  t.add_switch("show_overlap", "Overlapping Pixels", "O", &View::overlap);
  t.add_switch("show_guides", "Separation, Gap and Sweep", "U", &View::guides);
  t.add_switch("show_contact_map", "Contact Map", "K", &View::contact_map);
  t.add_switch("show_misfit", "Missed and Added Pixels", "", &View::misfit);
  t.add_switch("show_handles", "Handles", "V", &View::handles);
  t.add_switch("show_grid", "Pixel Grid", "G", &View::pixel_grid);
  t.add_switch("show_legend", "Legend", "", &View::legend);
  t.group("View/Level");
  for (const auto& [id, label, option] :
       {std::tuple{"show_solid", "What Is Solid", &LevelView::shows_solid},
        {"show_reach", "Where the Actor Can Go", &LevelView::shows_reach},
        {"show_level_findings", "The Level's Findings", &LevelView::shows_findings}}) {
    t.add(
        id, label, "", [which = option](Editor& e) { e.view.level.*which = !(e.view.level.*which); }, nullptr,
        [which = option](const Editor& e) { return e.view.level.*which; });
  }
  t.group("View/Recording");
  t.add_switch("show_game_shapes", "The Game's Shapes", "", &View::game_shapes);
  t.add_switch("show_trails", "Trails", "", &View::trails);
  t.add_switch("show_camera", "The Game's Camera", "", &View::camera_frame);
  t.add(
      "show_game_marks", "Marks on Findings and Hits", "",
      [](Editor& e) { e.replay()->shows_marks = !e.replay()->shows_marks; },
      [](const Editor& e) { return e.replay() != nullptr; },
      [](const Editor& e) { return e.replay() == nullptr || e.replay()->shows_marks; });
  t.group("View");
  t.add("zoom_in", "Zoom In",
        "= + Shift+= Ctrl+=", [](Editor& e) { e.view.camera.zoom_about(e.view.camera.size * 0.5, 1); });
  t.add("zoom_out", "Zoom Out", "- Ctrl+-",
        [](Editor& e) { e.view.camera.zoom_about(e.view.camera.size * 0.5, -1); });
  t.add("actual_size", "Actual Size", "0 Ctrl+0", [](Editor& e) { e.view.camera.zoom = 1; });
  t.add("fit", "Fit to View", "F", [](Editor& e) { e.view.camera.fit(e.session.evaluation().extent()); });
  t.add(
      "fit_selection", "Fit Selection", "Shift+F",
      [](Editor& e) {
        Rect area;
        for (const SpriteId id : e.selection.ids()) area = united(area, e.session.body(id).box);
        e.view.camera.fit(area);
      },
      has_selection);
  t.group("View");
  t.add("retry", "Retry Cancelled Work", "", &Editor::retry_work);
  t.add("reset_layout", "Reset Layout", "", window_does(WindowRequest::reset_layout));
}

void add_animation_actions(ActionTable& t) {
  const auto posed = [](const Editor& e) { return !e.session.poses().empty(); };
  t.group("Animation");
  t.add(
      "play", "Play or Pause", "Space", [](Editor& e) { e.timeline.toggle_playing(); }, nullptr,
      [](const Editor& e) { return e.timeline.playing(); });
  t.add("step_back", "Previous Frame", ",", [](Editor& e) { e.timeline.step(-1); });
  t.add("step", "Next Frame", ".", [](Editor& e) { e.timeline.step(1); });
  t.add(
      "stop", "Reset Frames", "Shift+Space", [](Editor& e) { e.timeline.stop(); },
      [posed](const Editor& e) { return posed(e) || e.session.carried() > 0; });
  t.add(
      "keep_frames", "Keep These Frames in the Scene", "", [](Editor& e) { e.timeline.keep_shown_frames(); },
      posed);
  t.group("Animation");
  t.add_switch("onion_skin", "Onion Skin", "N", &View::onion_skin);
}

}  // namespace hitlens::app
