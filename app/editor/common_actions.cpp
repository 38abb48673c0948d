#include "editor/common_actions.hpp"

#include <string>
#include <tuple>

#include "base/rects.hpp"
#include "editor/open.hpp"
#include "io/installation.hpp"

namespace hitlens::app {

bool has_selection(const Workspace& workspace) { return !workspace.selection.empty(); }

std::function<void(Workspace&)> window_does(WindowRequest request) {
  return [request](Workspace& w) { w.prompts.window_request = request; };
}

void add_opening_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);
  t.group("File");
  t.add("new", "New Scene", "Ctrl+N", [](Workspace& w) { new_scene(w.editor); }).repeats = [] {
    return false;
  };
  t.add("open", "Open...", "Ctrl+O", [](Workspace& w) { ask_to_open(w.editor); }).submenu_after =
      Pane::recent_files;
  t.add("open_folder", "Open Folder...", "Ctrl+Shift+O", [](Workspace& w) { ask_to_open_folder(w.editor); });
}

void add_closing_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);
  const auto has_others = [](const Workspace& w) { return w.editor.tabs().size() > 1; };
  t.group("File");
  t.add(
      "next_tab", "Next Tab", "Ctrl+Tab Ctrl+PageDown", [](Workspace& w) { w.editor.show_next_tab(1); },
      has_others);
  t.add(
      "previous_tab", "Previous Tab", "Ctrl+Shift+Tab Ctrl+PageUp",
      [](Workspace& w) { w.editor.show_next_tab(-1); }, has_others);
  t.add(
      "last_tab", "Back to the Last Tab", "Ctrl+B",
      [](Workspace& w) { w.editor.show_tab(w.editor.last_shown()); }, has_others);
  t.add("close_tab", "Close Tab", "Ctrl+W", [](Workspace& w) { w.editor.ask_to_close(w); }).repeats = [] {
    return false;
  };
  t.group("File");
  t.add("quit", "Quit", "Ctrl+Q", [](Workspace& w) { w.editor.ask_to_quit(); });
}

void add_pair_view_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);

  t.group("View");
  for (const auto& [id, label, key, mode] : {std::tuple{"test_boxes", "Box Test", "1", TestMode::boxes},
                                             {"test_pixels", "Pixel Test", "2", TestMode::pixels},
                                             {"test_both", "Both Tests", "3", TestMode::both}}) {
    t.add(
        id, label, key, [to = mode](Workspace& w) { w.view.mode = to; }, nullptr,
        [is = mode](const Workspace& w) { return w.view.mode == is; });
  }
  t.group("View");
  t.add_switch("show_intersection", "Intersection", "I", workspace.view.intersection);
  t.add_switch("show_overlap", "Overlapping Pixels", "O", workspace.view.overlap);
  t.add_switch("show_guides", "Separation, Gap and Sweep", "U", workspace.view.guides);
  t.add_switch("show_contact_map", "Contact Map", "K", workspace.view.contact_map);
}

void add_body_view_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);
  t.group("View");
  t.add_switch("show_boxes", "Boxes", "B", workspace.view.boxes);
  t.add_switch("show_tight", "Tight Boxes", "T", workspace.view.tight_boxes);
  t.add_switch("show_masks", "Masks", "M", workspace.view.masks);
  t.add_switch("show_grid", "Pixel Grid", "G", workspace.view.pixel_grid);
  t.add_switch("show_legend", "Legend", "", workspace.view.legend);
}

void add_zoom_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);
  t.group("View");
  t.add("zoom_in", "Zoom In",
        "= + Shift+= Ctrl+=", [](Workspace& w) { w.view.camera.zoom_about(w.view.camera.size * 0.5, 1); });
  t.add("zoom_out", "Zoom Out", "- Ctrl+-",
        [](Workspace& w) { w.view.camera.zoom_about(w.view.camera.size * 0.5, -1); });
  t.add("actual_size", "Actual Size", "0 Ctrl+0", [](Workspace& w) { w.view.camera.zoom = 1; });
  t.add("fit", "Fit to View", "F", [](Workspace& w) { w.view.camera.fit(w.stage.evaluation().extent()); });
  t.add(
      "fit_selection", "Fit Selection", "Shift+F",
      [](Workspace& w) {
        Rect area;
        for (const SpriteId id : w.selection.ids()) area = united(area, w.stage.body(id).box);
        w.view.camera.fit(area);
      },
      has_selection);
}

void add_last_actions(Actions& all, Workspace& workspace) {
  ActionTable t(all, workspace);
  t.group("View");
  t.add("retry", "Retry Cancelled Work", "", &Workspace::retry_work);
  t.add("reset_layout", "Reset Layout", "", window_does(WindowRequest::reset_layout));
  t.group("Help/Demo Scenes");
  for (const auto& [name, label] : {std::pair<std::string, std::string>{"demo", "Boxes and Pixels"},
                                    {"glow", "A Glow That Hits"},
                                    {"tunnelling", "A Bullet That Tunnels"},
                                    {"stuck", "Stuck in a Wall"},
                                    {"rotation", "A Turned Sword's Box"},
                                    {"animation", "A Hit in Some Frames"},
                                    {"fighting", "Two Jabs That Trade"},
                                    {"bullets", "A Ship Among Bullets"}}) {
    t.add("demo_" + name, label, "",
          [scene = name](Workspace& w) { open_files(w.editor, {demo_scene(scene)}); });
  }
  t.group("Help");
  t.add("demo_recording", "Demo Recording", "",
        [](Workspace& w) { open_files(w.editor, {data_folder() / "assets/recordings/demo.jsonl"}); });
  t.add("demo_level", "Demo Level", "", [](Workspace& w) { open_demo_level(w.editor); });
  t.group("Help");
  t.add("palette", "Find an Action...", "Ctrl+P", window_does(WindowRequest::palette));
  t.add("shortcuts", "Shortcuts", "F1", window_does(WindowRequest::shortcuts));
  t.add("about", "About hitlens", "", window_does(WindowRequest::about));
}

void add_nudge_actions(Actions& all, Workspace& workspace, const std::function<void(Point)>& nudge_by,
                       const std::function<bool()>& enabled) {
  ActionTable t(all, workspace);
  for (const int distance : {1, 10}) {
    t.group("Edit/Nudge");
    for (const auto& [name, x, y] :
         {std::tuple<std::string, int, int>{"Left", -1, 0}, {"Right", 1, 0}, {"Up", 0, -1}, {"Down", 0, 1}}) {
      t.add("nudge_" + lower_case(name) + std::to_string(distance),
            "Nudge " + name + " " + std::to_string(distance) + " px", (distance == 10 ? "Shift+" : "") + name,
            [nudge_by, by = Point{x * distance, y * distance}](Workspace&) { nudge_by(by); })
          .enabled = enabled;
    }
  }
}

}  // namespace hitlens::app
