// A tile map in a recording, as the audit judges it.
#include "common/audited_game.hpp"

namespace hitlens::app {

class TileMaps : public AuditedGame {
 protected:
  /// One row of 10 x 10 cells.
  static std::string ground(const std::string& tiles, const std::string& cells) {
    return fmt::format(
        R"({{"art": "ground", "tile_map": {{"cell": [10, 10], "columns": {}, "tiles": [{}], "cells": [{}]}}}})",
        std::ranges::count(cells, ',') + 1, tiles, cells);
  }

  /// What is found when the game says this of the 4 x 4 box at (x, y), and that level at (0, 0).
  std::string claim(const std::string& level, double x, double y, const std::string& said,
                    const std::string& keys = "") {
    return found({header(), level, start(sprite(1, "box", x, y), sprite(2, "ground", 0, 0, keys), said)});
  }
};

TEST_F(TileMaps, ASolidTileFillsItsCell) {
  const std::string level = ground(R"({"solid": true}, {"art": "box"})", "0, 1, 2");
  EXPECT_EQ(claim(level, 7, 0, hit), "");
  EXPECT_EQ(claim(level, 6, 0, hit), "phantom-hit 1-2 0..0");
  EXPECT_EQ(claim(level, 19, 9, miss), "missed-hit 1-2 0..0");
  EXPECT_EQ(claim(level, 20, 0, miss), "") << "a tile that is only drawn";
}

TEST_F(TileMaps, ATilesShapesCollideInPlaceOfItsCell) {
  const std::string slope =
      ground(R"({"shapes": [{"type": "polygon", "outer": [[0, 10], [10, 0], [10, 10]]}]})", "1");
  EXPECT_EQ(claim(slope, 0, 0, miss), "");
  EXPECT_EQ(claim(slope, 3, 3, miss), "missed-hit 1-2 0..0");
}

TEST_F(TileMaps, AScaleWithAFractionKeepsEachEdgeInItsPlace) {
  const std::string level = ground(R"({"solid": true})", "0, 0, 0, 0, 0, 0, 0, 1");  // From 95.9 to 109.6.
  EXPECT_EQ(claim(level, 92, 0, miss, R"("scale": 1.37)"), "");
  EXPECT_EQ(claim(level, 93, 0, miss, R"("scale": 1.37)"), "missed-hit 1-2 0..0");
  EXPECT_EQ(claim(level, 109, 0, miss, R"("scale": 1.37)"), "missed-hit 1-2 0..0");
  EXPECT_EQ(claim(level, 110, 0, miss, R"("scale": 1.37)"), "");
}

TEST_F(TileMaps, AOneWayTileIsNeverMissed) {
  const std::string level = ground(R"({"solid": true, "one_way": true}, {"solid": true})", "1, 2");
  EXPECT_EQ(claim(level, 3, 3, miss), "");
  EXPECT_EQ(claim(level, 7, 3, miss), "missed-hit 1-2 0..0") << "it touches the wall too";
}

TEST_F(TileMaps, AOneWayTileCanBeHit) {
  EXPECT_EQ(claim(ground(R"({"solid": true, "one_way": true})", "1"), 3, -3, hit), "");
}

TEST_F(TileMaps, AJumpThroughAOneWayTileIsNoTunnel) {
  const auto jump = [&](const std::string& tile) {
    return found({header(R"("complete": [["box", "ground"]])"), ground(tile, "1"),
                  start(sprite(1, "box", 3, 20), sprite(2, "ground", 0, 0)),
                  tick(1, R"("move": [1, 3, -20])")});
  };
  EXPECT_EQ(jump(R"({"solid": true})"), "tunnel 1-2 1..1");
  EXPECT_EQ(jump(R"({"solid": true, "one_way": true})"), "");
}

TEST_F(TileMaps, GivingTheLineAgainChangesTheLevel) {
  EXPECT_EQ(found({header(), ground(R"({"solid": true})", "1"),
                   start(sprite(1, "box", 0, 0), sprite(2, "ground", 0, 0), hit),
                   ground(R"({"solid": true})", "0, 1"), tick(1, ""), tick(2, ""), tick(3, hit)}),
            "phantom-hit 1-2 3..3");
}

TEST_F(TileMaps, OneWithNothingSolidIsNoFault) {
  const CliResult result = audit({header(R"("complete": [["*", "*"]])"), ground(R"({"art": "box"})", "1"),
                                  start(sprite(1, "box", 0, 0), sprite(2, "ground", 0, 0))});
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(TileMaps, ABadOneIsNamedWithItsPlace) {
  for (
      const auto& [map, warning] : std::initializer_list<std::pair<const char*, const char*>>{
          {R"([1])", "tile_map: must be an object"},
          {R"({"columns": 1, "tiles": [], "cells": [0]})", "cell"},
          {R"({"cell": [0, 8], "columns": 1, "tiles": [], "cells": [0]})", "tile_map.cell[0]: must be"},
          {R"({"cell": [8, 8], "columns": 2, "tiles": [{}], "cells": [0, 2]})", "tile_map.cells[1]: must be"},
          {R"({"cell": [8, 8], "columns": 2, "tiles": [{}], "cells": [0, 1, 1]})",
           "not whole rows of 2 columns"},
          {R"({"cell": [8, 8], "columns": 1, "tiles": [{"art": "none"}], "cells": [1]})",
           R"(gives the art "none")"},
          {R"({"cell": [8, 8], "columns": 1, "tiles": [{"region": [1, 2]}], "cells": [1]})",
           "tiles[0].region: must be"},
          {R"({"cell": [8, 8], "columns": 1, "tiles": [{"solidd": true}], "cells": [1]})",
           R"(did you mean "solid")"},
          {R"({"cell": [16384, 8], "columns": 17, "tiles": [], "cells": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]})",
           "limit of 2^18"}}) {
    const CliResult result = audit({header(), fmt::format(R"({{"art": "ground", "tile_map": {}}})", map),
                                    start(sprite(1, "box", 0, 0), sprite(2, "ground", 0, 0), hit)});
    EXPECT_EQ(result.status, 2) << map;
    EXPECT_THAT(result.err, AllOf(HasSubstr("line 6"), HasSubstr(warning))) << map;
  }
}

TEST_F(TileMaps, ASheetThatCannotBeReadGivesStatusTwo) {
  scratch.text("glow.png", "no picture");
  const CliResult result = audit({header(), ground(R"({"art": "glow", "solid": true})", "1"),
                                  start(sprite(1, "box", 0, 0), sprite(2, "ground", 0, 0), hit)});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("glow.png"));
  EXPECT_EQ(result.json()["tests"][0]["judged"], 1) << "its cells are still solid";
}

}  // namespace hitlens::app
