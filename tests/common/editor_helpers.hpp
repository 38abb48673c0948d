// Short ways for tests to use an editor as the window does. They are about the tab that shows, and name
// sprites by their place in the drawing order.
#pragma once

#include "editor/editing/edits.hpp"
#include "editor/editing/live_frames.hpp"
#include "editor/editing/live_shapes.hpp"
#include "editor/open.hpp"
#include "editor/stage/pair_maps.hpp"
#include "editor/workspaces/art/art_workspace.hpp"
#include "editor/workspaces/level/level_workspace.hpp"
#include "editor/workspaces/replay/replay_workspace.hpp"
#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

/// The tab that shows. It throws, and so fails the test, when that is of another kind.
template <class Kind>
Kind& front_as(const Editor& e) {
  return dynamic_cast<Kind&>(e.front());
}

/// Closes every tab without asking, and opens a file as it is on disk now. Gives whether it opened.
inline bool open_alone(Editor& e, const fs::path& file) {
  for (std::size_t left = e.tabs().size(); left > 0; --left) e.close_tab(e.front());
  return open_path(e, file) != nullptr;
}

inline std::vector<std::string> tab_titles(const Editor& e) {
  std::vector<std::string> titles;
  titles.reserve(e.tabs().size());
  for (const auto& tab : e.tabs()) titles.push_back(tab->name() + (tab->unsaved() ? " *" : ""));
  return titles;
}

inline int sprite_count(const Editor& e) {
  return static_cast<int>(e.front().stage.evaluation().bodies.size());
}
inline const Sprite& sprite_at(const Editor& e, int place) {
  return front_as<EditingWorkspace>(e).session.scene().sprites.at(place);
}
inline const Body& body_at(const Editor& e, int place) {
  return e.front().stage.evaluation().bodies.at(place);
}

inline std::vector<int> selected(const Editor& e) {
  std::vector<int> places;
  for (const SpriteId id : e.front().selection.ids())
    places.push_back(e.front().stage.evaluation().order_of(id));
  return places;
}

inline void select(Editor& e, const std::vector<int>& places) {
  SpriteIds ids;
  ids.reserve(places.size());
  for (const int place : places) ids.push_back(body_at(e, place).id);
  e.front().select(ids);
  e.front().refresh();
}

inline void press_at(Editor& e, Vec2 world, Modifiers keys = {}) {
  e.front().mouse.press(world, keys);
  e.front().refresh();
}

inline void move_to(Editor& e, Vec2 world, Modifiers keys = {}) {
  e.front().mouse.move(world, keys);
  e.front().refresh();
}

inline void release(Editor& e) {
  e.front().mouse.release();
  e.front().refresh();
}

inline void nudge_by(Editor& e, Point by) {
  nudge(front_as<SceneWorkspace>(e).session, e.front().selection, by);
  e.front().refresh();
}

inline Shapes current_shapes(const Editor& e) {
  const auto& tab = front_as<EditingWorkspace>(e);
  return tab.hitbox_tool.target().value().shapes(tab.session.scene().rules);
}

inline Answer<MeasuredShapes> measured_shapes(const Editor& e) {
  const auto& tab = front_as<EditingWorkspace>(e);
  return live_shapes(tab.analyses, tab.session.scene().rules, tab.hitbox_tool.target().value(),
                     tab.hitbox_tool.settings());
}

/// The list once every audit that it needs has ended. Asking for it is what starts them.
inline FindingList finished_findings(Editor& e) {
  e.finish_work();
  FindingList list = e.front().findings();
  for (; e.busy(); list = e.front().findings()) e.finish_work();
  return list;
}

/// "stray-pixel  (2): 2 files" for each row.
inline std::vector<std::string> finding_headings(const FindingList& list) {
  std::vector<std::string> headings;
  for (std::size_t i = 0; list.found && i < list.found->groups.size(); ++i) {
    const FindingText words = list.found->text_of(list.found->groups[i]);
    headings.push_back(words.place + ": " + words.subject);
  }
  return headings;
}

}  // namespace hitlens::app
