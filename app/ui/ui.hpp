// What every pane gets beside its workspace.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backend/fonts.hpp"
#include "backend/textures.hpp"
#include "editor/editor.hpp"

namespace hitlens::app {

/// A rectangle on the screen.
struct Area {
  ImVec2 min;
  ImVec2 max;

  [[nodiscard]] ImVec2 size() const { return {max.x - min.x, max.y - min.y}; }
  [[nodiscard]] ImVec2 middle() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
  [[nodiscard]] bool contains(ImVec2 p) const {
    return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y;
  }
};

/// A change that a pane asks for.
using PaneCommand = std::function<void(Workspace&)>;

/// `command` takes the workspace that its pane was drawn for, as whichever of its classes the pane itself
/// takes.
template <class Command>
PaneCommand command_for(Command command) {
  const auto tie = []<class Result, class Owner>(std::function<Result(Owner&)> run) -> PaneCommand {
    return [own = std::move(run)](Workspace& workspace) { own(dynamic_cast<Owner&>(workspace)); };
  };
  return tie(std::function{std::move(command)});
}

/// What the panes share. They read a workspace and post commands, so drawing one changes nothing.
struct Ui {
  Fonts fonts;
  Textures textures;
  float scale = 1;
  std::string keys;                    ///< The key that went down in this frame.
  std::optional<Point> hovered_pixel;  ///< The world pixel under the cursor.
  Appearance dragged_art;              ///< What is being dragged from the asset pane.
  /// Where the named widgets were last drawn, so that tests and the screenshot script can use them.
  std::map<std::string, Area, std::less<>> places;

  /// The command runs once the pane is drawn, before the next one is. It must own what it captures.
  template <class Command>
  void post(Command command) {
    posted_.push_back(command_for(std::move(command)));
  }
  void post_action(const std::string& id) {
    post([id](Workspace& w) { run_action(w, id); });
  }
  /// Ends the undo step of the last widget once the user lets go of it.
  void commit_when_released(const char* label) {
    if (ImGui::IsItemDeactivated()) post([label](Workspace& w) { w.commit(label); });
  }
  void run_posted(Workspace& workspace) {
    for (const auto& command : std::exchange(posted_, {})) {
      command(workspace);
      workspace.refresh();
    }
  }

  /// Interface units in screen coordinates.
  [[nodiscard]] float px(float units) const { return std::round(units * scale); }
  /// Names the last item.
  void mark(const std::string& name) { places[name] = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

  /// From now on state() is that of the tab that shows. What closed tabs left is dropped.
  void use_front_tab(const Editor& editor) {
    tab_ = editor.front().id;
    std::erase_if(states_, [&](const auto& kept) {
      return std::ranges::none_of(editor.tabs(), [&](const auto& tab) { return tab->id == kept.first; });
    });
  }
  /// A pane's own state between frames, made on first use. Each tab has its own.
  template <class State>
  State& state() {
    static const char tag = 0;  // Its address differs for each type.
    std::shared_ptr<void>& slot = states_[tab_][&tag];
    if (!slot) slot = std::make_shared<State>();
    return *static_cast<State*>(slot.get());
  }

 private:
  std::vector<PaneCommand> posted_;
  std::uint64_t tab_ = 0;
  std::map<std::uint64_t, std::map<const void*, std::shared_ptr<void>>> states_;
};

}  // namespace hitlens::app
