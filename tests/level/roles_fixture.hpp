// Small maps with objects and a project file, for the tests of roles.
#pragma once

#include "level/level_fixture.hpp"

namespace hitlens::app {

class LevelRoleCases : public Levels {
 protected:
  static std::string objects(const std::string& layer, const std::string& inside) {
    return fmt::format(R"(<objectgroup name="{}">{}</objectgroup>)", layer, inside);
  }
  static std::string object(const std::string& attributes, Rect box, const std::string& inside = "") {
    return fmt::format(R"(<object {} x="{}" y="{}" width="{}" height="{}">{}</object>)", attributes, box.x,
                       box.y, box.w, box.h, inside);
  }
  static std::string player_at(int x, int y) {
    return objects("things", object(R"(id="90" name="player")", {x, y, 12, 12}));
  }
  static std::string property(const char* name, const char* value) {
    return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
  }

  void give(const std::string& entries) {
    scratch.text("hitlens.json", R"({"levels": {"roles": [)" + entries + "]}}");
  }
  static Json inspected(const TestPath& file) {
    return cli({"inspect", file, "--format", "json"}).json()["assets"][0]["levels"].at(0);
  }
  /// The rules of the warnings.
  static std::vector<std::string> warnings(const TestPath& file, const std::vector<std::string>& flags = {}) {
    std::vector<std::string> rules;
    for (const Json& finding : findings(file, flags)) {
      if (finding["severity"] == "warning") rules.push_back(finding["rule"]);
    }
    return rules;
  }

  /// Two rooms of 2 x 2 cells, with `between` as the cells of the column that parts them.
  TestPath two_rooms(const std::string& between, const std::string& more) {
    const std::string wall = "block,block,block,block,block,block,block";
    const std::string rooms = "block,air,air," + between + ",air,air,block";
    return map({wall, rooms, rooms, wall}, more);
  }
  /// A shaft that is open at both ends, with the player's room between two cells of `floor`.
  TestPath shaft(const std::string& floor, const std::string& more = "") {
    return map(
        {"block," + floor + ",block", "block,air,block", "block," + floor + ",block", "block,air,block"},
        player_at(18, 18) + more);
  }
  static inline const std::vector<std::string> none{};
};

}  // namespace hitlens::app
