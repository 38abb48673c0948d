// Defects in hitboxes: found, and named wherever the hitboxes are read.
#include "art/hitboxes/defects.hpp"

#include "art/hitboxes/polygons.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

std::string defect_texts(const Shape& shape) {
  std::string texts;
  for (const ShapeDefect& defect : defects_of(shape)) texts.append(defect.text).append(";");
  return texts;
}

Shape bow_tie() { return {.points = {{5, 5}, {35, 35}, {35, 5}, {5, 35}}}; }

}  // namespace

TEST(Defects, EachKindIsNamedWithItsPlace) {
  const Ring square{{0, 0}, {9, 0}, {9, 9}, {0, 9}};
  const std::pair<Shape, const char*> cases[] = {
      {bow_tie(), "the polygon crosses itself at (20, 20);"},
      {{.points = {{0, 0}, {9, 0}, {9, 9}, {0, 0}}}, "the polygon repeats its vertex at (0, 0);"},
      {{.points = {{0, 0}, {4, 4}, {8, 0}, {8, 8}, {4, 4}, {0, 8}}},
       "the polygon repeats its vertex at (4, 4);"},
      {{.points = {{0, 0}, {8, 0}, {8, 8}, {4, 0}, {0, 8}}},
       "the polygon touches or crosses itself at (4, 0);"},
      {{.points = {{1, 1}, {2, 2}, {3, 3}}}, "the polygon has no area at (1, 1);"},
      {{.points = {{1, 1}, {1, 1}, {1, 1}}}, "the polygon has no area at (1, 1);"},
      {Shape::of({3, 4, 0, 5}), "the rectangle has no area at (3, 4);"},
      {{Shape::Kind::circle, {{1.5, 2}}, 0}, "the circle has no area at (1.5, 2);"},
      {{.points = square, .holes = {{{1, 1}, {3, 3}, {3, 1}, {1, 3}}}}, "hole 1 crosses itself at (2, 2);"},
      {{.points = square, .holes = {{{20, 1}, {23, 3}, {23, 1}}}},
       "a hole lies outside the polygon at (20, 1);"},
      {{.points = square, .holes = {{{1, 1}, {3, 3}, {3, 1}}}}, ""},
      {{Shape::Kind::capsule, {{1, 2}, {1, 2}}, 3}, ""}};
  for (const auto& [shape, expected] : cases) EXPECT_EQ(defect_texts(shape), expected);
}

TEST(Defects, TracedOutlinesHaveNone) {
  const Shapes traced = trace(image_of({"#####.", "#.###.", "##.#.#", "###.#."}).mask(1));
  ASSERT_FALSE(traced.empty());
  for (const Shape& shape : traced) EXPECT_EQ(defect_texts(shape), "");
}

TEST(Defects, EveryCommandNamesOneOnce) {
  Scratch scratch;
  const fs::path art = scratch.solid("a.png", 40, 40);
  Hitboxes hitboxes;
  hitboxes.groups["body"]["a"] = {Shape::of({0, 0, 2, 2}), bow_tie()};
  const fs::path file = scratch.text("a.png.hitboxes.json", hitbox_text(hitboxes));
  const fs::path scene =
      scratch.scene(R"({"name": "p", "asset": "a.png", "collider": "body"}, {"name": "q", "asset": "a.png"})",
                    R"("expect": [{"a": "p", "b": "q", "hit": true}])");
  const std::string warning =
      R"(a.png.hitboxes.json: group "body", frame "a", shape 2: the polygon crosses itself at (20, 20))";
  const std::vector<std::vector<std::string>> commands{{"report", scene},
                                                       {"check", scene},
                                                       {"inspect", art},
                                                       {"shapes", art, "--saved"},
                                                       {"shapes", art, "--hitboxes", file, "--to", "box2d"}};
  for (const auto& command : commands) {
    const CliResult result = cli(command);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, HasSubstr(warning)) << command[0];
    EXPECT_EQ(result.err.find(warning), result.err.rfind(warning)) << command[0];
  }
}

TEST(Defects, AnAssetsOwnColliderIsNamedOnceForAllItsFrames) {
  const auto asset = std::make_shared<Asset>();
  asset->files = {"hero.tscn"};
  for (const char* name : {"a", "b", "c"}) {
    Frame& frame = asset->frames.emplace_back();
    frame.name = name;
    frame.colliders.push_back({"hurt", bow_tie()});
  }
  EXPECT_THAT(texts_of(own_defect_warnings({}, asset)),
              testing::ElementsAre(R"(hero.tscn: group "hurt", frame "a" and 2 more, shape 1: the polygon )"
                                   "crosses itself at (20, 20)"));
  Hitboxes saved;
  saved.groups["hurt"] = {};
  EXPECT_THAT(own_defect_warnings(saved, asset), testing::IsEmpty());
}

}  // namespace hitlens::app
