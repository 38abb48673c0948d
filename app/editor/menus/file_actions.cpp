// The File and Help menus: what opens, saves and leaves a scene.
#include "editor/findings/audit_export.hpp"
#include "editor/level/level_commands.hpp"
#include "editor/menus/action_table.hpp"
#include "editor/replay/replay_commands.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "editor/sheet/sheet_commands.hpp"
#include "io/installation.hpp"

namespace hitlens::app {

void add_file_actions(ActionTable& t) {
  t.group("File");
  t.add("new", "New", "Ctrl+N", [](Editor& e) { unless_work_is_lost(e, new_scene); });
  t.add("open", "Open...", "Ctrl+O", [](Editor& e) { ask_to_open(e.session, e.prompts); });
  t.add("open_folder", "Open Folder...", "Ctrl+Shift+O", ask_to_open_folder);
  t.add(
      "contact_sheet", "Contact Sheet", "Ctrl+B", [](Editor& e) { e.sheet()->showing = !e.sheet()->showing; },
      [](const Editor& e) { return e.sheet() != nullptr; }, sheet_shows);
  t.group("File");
  t.add("add", "Add Sprites...", "Ctrl+I", [](Editor& e) { ask_to_add(e.session, e.prompts); });
  t.group("File");
  t.add("save", "Save", "Ctrl+S", [](Editor& e) { e.replay() != nullptr ? ask_to_edit_tick(e) : save(e); });
  t.add("save_as", "Save As...", "Ctrl+Shift+S", [](Editor& e) {
    e.replay() != nullptr ? ask_to_edit_tick(e) : ask_to_save_as(e.session, e.prompts);
  });
  t.add("save_hitboxes", "Save Hitboxes Only", "", save_hitboxes_only,
        [](const Editor& e) { return has_unsaved_hitboxes(e.session); });
  t.add("export", "Export Report...", "Ctrl+E", [](Editor& e) {
    sheet_shows(e) ? ask_to_export_sheet(e) : ask_to_export_report(e.session, e.prompts);
  });
  t.add(
      "export_audit", "Export Findings...", "",
      [](Editor& e) { e.level() ? ask_to_export_level_audit(e) : ask_to_export_audit(e); },
      [](const Editor& e) { return e.replay() != nullptr || (e.level() && e.level()->listed); });
  t.add("export_outlines", "Export Merged Outlines...", "", ask_to_export_outlines, [](const Editor& e) {
    return e.level() && e.level()->body.raster->solids && e.level()->body.raster->solids->any;
  });
  t.group("File");
  t.add("quit", "Quit", "Ctrl+Q", [](Editor& e) { unless_work_is_lost(e, &Editor::quit); });
}

void add_help_actions(ActionTable& t) {
  t.group("Help/Demo Scenes");
  for (const auto& [name, label] : {std::pair<std::string, std::string>{"demo", "Boxes and Pixels"},
                                    {"glow", "A Glow That Hits"},
                                    {"tunnelling", "A Bullet That Tunnels"},
                                    {"stuck", "Stuck in a Wall"},
                                    {"rotation", "A Turned Sword's Box"},
                                    {"animation", "A Hit in Some Frames"},
                                    {"fighting", "Two Jabs That Trade"},
                                    {"bullets", "A Ship Among Bullets"}}) {
    t.add("demo_" + name, label, "", [scene = name](Editor& e) { open_files(e, {demo_scene(scene)}); });
  }
  t.group("Help");
  t.add("demo_recording", "Demo Recording", "",
        [](Editor& e) { open_files(e, {data_folder() / "assets/recordings/demo.jsonl"}); });
  t.add("demo_level", "Demo Level", "", [](Editor& e) {
    unless_work_is_lost(e, [](Editor& then) {
      if (open_scene(then, demo_scene("level")))
        then.view.level.closed = {Side::left, Side::right, Side::top, Side::bottom};
    });
  });
  t.group("Help");
  t.add("palette", "Find an Action...", "Ctrl+P", window_does(WindowRequest::palette));
  t.add("shortcuts", "Shortcuts", "F1", window_does(WindowRequest::shortcuts));
  t.add("about", "About hitlens", "", window_does(WindowRequest::about));
}

}  // namespace hitlens::app
