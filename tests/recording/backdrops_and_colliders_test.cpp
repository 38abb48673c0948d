// Sprites that are only drawn, sprites that only collide, and the order in which sprites are drawn.
#include "common/audited_game.hpp"
#include "recording/reading.hpp"

namespace hitlens::app {

using Backdrops = AuditedGame;

TEST_F(Backdrops, AreNotJudgedUnderAWildcard) {
  const auto pile = [&](const std::string& keys) {
    return found(
        {header(R"("complete": [["*", "*"]])"), start(sprite(1, "box", 0, 0, keys), sprite(2, "wall", 2, 0),
                                                      R"("set": [{"id": 3, "art": "box", "x": 50}])")});
  };
  EXPECT_EQ(pile(""), "missed-hit 1-2 0..0");
  EXPECT_EQ(pile(R"("backdrop": true)"), "");
}

TEST_F(Backdrops, AreNotDecodedByTheAudit) {
  scratch.text("sky.png", "no picture");
  const CliResult result =
      audit({header(R"("complete": [["*", "*"]])"), R"({"art": "sky", "asset": "sky.png", "backdrop": true})",
             start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0),
                   hit + R"(, "set": [{"id": 3, "art": "sky"}])")});
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(Backdrops, AClaimOnOneIsCountedAsNotJudged) {
  const Json test =
      audit({header(), start(sprite(1, "box", 0, 0, R"("backdrop": true)"), sprite(2, "wall", 9, 0), hit)})
          .json()["tests"][0];
  EXPECT_EQ(test["seen"], 1);
  EXPECT_EQ(test["judged"], 0);
  EXPECT_EQ(test["reasons"], Json::parse(R"([{"why": "a sprite is a backdrop", "count": 1}])"));
}

TEST_F(Backdrops, OneThatBecomesASpriteIsSweptLikeAnyOther) {
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0, R"("backdrop": true)")),
                   tick(1, R"("set": [{"id": 2, "backdrop": null}], "move": [1, 20, 0], )" + miss)}),
            "tunnel 1-2 1..1");
}

class ShapesOnly : public AuditedGame {
 protected:
  /// What is found when the game says this of the 4 x 4 box at (x, y), and a collider with these keys.
  std::string claim(double x, double y, const std::string& keys, const std::string& said) {
    return found({header(), start(sprite(1, "box", x, y), R"({"id": 2, )" + keys + "}", said)});
  }
};

TEST_F(ShapesOnly, AColliderIsJudgedByItsShapes) {
  const std::string zone =
      R"("x": 100, "y": 50, "shapes": [{"type": "rect", "from": [10, 0], "to": [20, 8]}])";
  EXPECT_EQ(claim(107, 50, zone, hit), "");
  EXPECT_EQ(claim(106, 50, zone, hit), "phantom-hit 1-2 0..0");
  EXPECT_EQ(claim(119, 57, zone, miss), "missed-hit 1-2 0..0");
  EXPECT_EQ(claim(120, 57, zone, miss), "");
}

TEST_F(ShapesOnly, ShapesMayLieFarFromThePosition) {
  const std::string far = R"("shapes": [{"type": "rect", "from": [30000, 20000], "to": [30010, 20010]}])";
  EXPECT_EQ(claim(30005, 20005, far, miss), "missed-hit 1-2 0..0");
}

TEST_F(ShapesOnly, ShapesFlipScaleAndTurnAboutThePosition) {
  const std::string arm = R"("shapes": [{"type": "rect", "from": [10, 0], "to": [20, 2]}], )";
  EXPECT_EQ(claim(-23, 0, arm + R"("flip_x": true)", hit), "");
  EXPECT_EQ(claim(-24, 0, arm + R"("flip_x": true)", hit), "phantom-hit 1-2 0..0");
  EXPECT_EQ(claim(59, 5, arm + R"("scale": 3)", hit), "");
  EXPECT_EQ(claim(-2, 19, arm + R"("rotation": 90)", hit), "");
}

TEST_F(ShapesOnly, ALineHitsOnlyAlongItsLength) {
  const std::string line =
      R"("shapes": [{"type": "capsule", "from": [0, 0], "to": [2000, 1000], "radius": 0.5}])";
  EXPECT_EQ(claim(1000, 499, line, hit), "");
  EXPECT_EQ(claim(1000, 504, line, hit), "phantom-hit 1-2 0..0");
}

TEST_F(ShapesOnly, ATurnedSpriteGetsTheSameVerdictInEveryTick) {
  const std::string line =
      R"({"id": 2, "shapes": [{"type": "capsule", "from": [0, 0], "to": [200, 100], "radius": 0.5}]})";
  const auto with_wall_at = [&](double y) {
    std::vector lines{header(), start(sprite(1, "wall", 100, y, R"("rotation": 90)"), line, miss)};
    for (int number = 1; number < 30; ++number) lines.push_back(tick(number, miss));
    return found(lines);
  };
  EXPECT_EQ(with_wall_at(49), "missed-hit 1-2 0..29");
  EXPECT_EQ(with_wall_at(51), "");
}

TEST_F(ShapesOnly, AShapeSmallerThanAPixelStillCollides) {
  EXPECT_EQ(
      claim(0, 0, R"("x": 2, "y": 2, "shapes": [{"type": "circle", "center": [0, 0], "radius": 0}])", hit),
      "");
  EXPECT_EQ(claim(0, 0, R"("x": 2, "shapes": [{"type": "rect", "from": [0, 0], "to": [0, 9]}])", hit), "");
}

TEST_F(ShapesOnly, OneThatNoTickListsMayBeASideOfAClaim) {
  const std::string ray =
      R"({"id": 9, "shapes": [{"type": "capsule", "from": [9, 0], "to": [9, 30], "radius": 0.5}]})";
  EXPECT_EQ(found({header(), start(sprite(1, "box", 0, 0), sprite(2, "box", 50, 0),
                                   R"("hits": [{"a": 1, "b": )" + ray + "}]")}),
            "phantom-hit 1-9 0..0");
}

TEST_F(ShapesOnly, ShapesOverTheLimitAreNamed) {
  const CliResult result = audit(
      {header(), start(sprite(1, "box", 0, 0),
                       R"({"id": 2, "shapes": [{"type": "rect", "from": [0, 0], "to": [20000, 9]}]})", hit)});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("shapes#2"), HasSubstr("limit of 16384")));
}

class DrawingOrder : public RecordingFiles {
 protected:
  static constexpr const char* three =
      R"({"tick": 0, "all": [{"id": 1, "art": "a"}, {"id": 2, "art": "a"}, {"id": 3, "art": "a"}]})"
      "\n";
};

TEST_F(DrawingOrder, UnlistedSpritesStayBeneathTheListed) {
  const WholeReading got =
      read(three + std::string(R"({"tick": 1, "set": [{"id": 4, "art": "a"}], "order": [3, 1]}
{"tick": 2, "move": [1, 5, 0, 2, 6, 0]})"));
  EXPECT_EQ(got.briefs.at(1), "1 2:a@0,0 4:a@0,0 3:a@0,0 1:a@0,0");
  EXPECT_EQ(got.briefs.at(2), "2 2:a@6,0 4:a@0,0 3:a@0,0 1:a@5,0");
}

TEST_F(DrawingOrder, ABadEntryIsNamedAndLosesNoSprite) {
  const WholeReading got = read(three + std::string(R"({"tick": 1, "order": [2, 9, 1, 2]})"));
  EXPECT_EQ(got.briefs.at(1), "1 3:a@0,0 2:a@0,0 1:a@0,0");
  EXPECT_THAT(got.warnings, testing::ElementsAre(HasSubstr("order: no sprite has the id 9"),
                                                 HasSubstr("the id 2 appears twice")));
}

TEST_F(DrawingOrder, SeekingPastABookmarkKeepsIt) {
  const std::string long_note(500'000, 'x');  // Longer than the stretch between two bookmarks.
  write(opening + (three + fmt::format(R"({{"tick": 1, "order": [2, 1], "note": "{}"}})", long_note)) +
        "\n{\"tick\": 2}\n");
  EXPECT_EQ(tick_in_brief(*Recording(file).read_on(progress).reader_at(2).next()),
            "2 3:a@0,0 2:a@0,0 1:a@0,0");
}

using ArtSources = RecordingFiles;

TEST_F(ArtSources, NameASpriteThatHasNoLayer) {
  const WholeReading got = read(R"({"art": 7, "asset": "a.png", "source": "img/ship.png"}
{"tick": 0, "all": [{"id": 1, "art": 7}]})");
  EXPECT_EQ(got.ticks.at(0).sprites.at(0).label(), "ship.png#1");
}

TEST_F(ArtSources, AnAbsoluteOneIsCutToItsName) {
  const WholeReading got = read(R"({"art": 7, "asset": "a.png", "source": "C:\\Users\\me\\ship.png"}
{"tick": 0, "all": [{"id": 1, "art": 7}]})");
  EXPECT_EQ(got.properties(0).source, "ship.png");
}

using Tints = RecordingFiles;

TEST_F(Tints, ABadOneIsNamed) {
  EXPECT_THAT(read(R"({"tick": 0, "all": [{"id": 1, "art": "a", "tint": "#12345"}]})").warnings,
              testing::ElementsAre(HasSubstr(R"(sprite 1: tint: must be a colour, as "#rrggbbaa")")));
}

}  // namespace hitlens::app
