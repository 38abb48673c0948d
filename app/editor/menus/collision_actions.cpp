// The Collision menu.
#include "editor/menus/action_table.hpp"
#include "editor/session/pair_edits.hpp"
#include "scene/engines/engines.hpp"

namespace hitlens::app {

void add_collision_actions(ActionTable& t) {
  t.group("Collision");
  t.add(
      "resolve", "Resolve", "R", [](Editor& e) { resolve(e.session, *e.pair()); },
      [](const Editor& e) { return e.pair() && can_resolve(*e.pair()); });
  t.add(
      "contact", "Move to Contact", "C", [](Editor& e) { move_to_contact(e.session, *e.pair()); },
      [](const Editor& e) { return e.pair() && can_move_to_contact(*e.pair()); });
  t.add(
      "pin", "Pin as a Check", "P", [](Editor& e) { pin_pair(e, *e.pair()); },
      [](const Editor& e) { return e.pair() && e.pair()->a.active && e.pair()->b.active; });
  t.add_switch("solid_drag", "Solid Drag", "S", &View::solid_drag);
  t.group("Collision/Engine Preset");
  for (const Engine& engine : engines()) {
    t.add(std::string("engine_") + engine.id, engine.name, "", [&engine](Editor& e) {
      apply_engine(e.session.document.edit(), engine);
      e.session.commit("Engine Preset");
    });
  }
  t.group("Collision/Rounding");
  for (const auto& [label, rounding] : {std::pair{"Floor", Rounding::floor},
                                        {"Truncate Toward Zero", Rounding::truncate},
                                        {"Nearest", Rounding::nearest}}) {
    t.add(
        "round_" + rounding_names()[static_cast<int>(rounding)], label, "",
        [to = rounding](Editor& e) {
          e.session.document.edit().rules.rounding = to;
          e.session.commit("Rounding");
        },
        nullptr, [is = rounding](const Editor& e) { return e.session.scene().rules.rounding == is; });
  }
}

}  // namespace hitlens::app
