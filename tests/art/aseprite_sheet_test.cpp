// Tags and slices under each option of Aseprite's sheet export.
#include <fmt/format.h>

#include "art/formats/atlas/atlas.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

class AsepriteExport : public testing::Test {
 protected:
  using Texts = std::vector<std::string>;

  static std::string tag(const std::string& name, int from, int to) {
    return fmt::format(R"({{"name": "{}", "from": {}, "to": {}}})", name, from, to);
  }
  /// On each frame it is one wider than the frame's number.
  static std::string slice(const std::string& name, int frames) {
    Texts keys;
    for (int i = 0; i < frames; ++i)
      keys.push_back(
          fmt::format(R"({{"frame": {}, "bounds": {{"x": 0, "y": 0, "w": {}, "h": 1}}}})", i, i + 1));
    return fmt::format(R"({{"name": "{}", "keys": [{}]}})", name, fmt::join(keys, ","));
  }
  /// With `columns`, the entries are the cells of a split grid, 2 wide.
  void read(const Texts& names, const Texts& tags, const Texts& slices = {}, std::size_t columns = 1) {
    Texts entries;
    for (const std::string& name : names) {
      entries.push_back(fmt::format(R"({{"filename": "{}", "frame": {{"x": 0, "y": 0, "w": 2, "h": 2}},
          "spriteSourceSize": {{"x": {}, "y": 0, "w": 2, "h": 2}}, "sourceSize": {{"w": 2, "h": 2}}}})",
                                    name, entries.size() % columns * 2));
    }
    context.warnings.clear();
    const std::string text =
        fmt::format(R"({{"frames": [{}], "meta": {{"app": "aseprite", "frameTags": [{}], "slices": [{}]}}}})",
                    fmt::join(entries, ","), fmt::join(tags, ","), fmt::join(slices, ","));
    plan = read_json_atlas(parse_json(text, context), context);
  }
  [[nodiscard]] std::string animations() const {
    Texts all;
    for (const Animation& one : plan.animations)
      all.push_back(fmt::format("{}={}", one.name, fmt::join(one.frames, "")));
    return fmt::format("{}", fmt::join(all, " "));
  }
  /// Of each entry's first slice, or 0.
  [[nodiscard]] std::string widths() const {
    std::string all;
    for (const Region& region : plan.regions)
      all += std::to_string(region.frame.slices.empty() ? 0 : region.frame.slices[0].bounds.w);
    return all;
  }
  [[nodiscard]] std::string warnings() const {
    return fmt::format("{}", fmt::join(texts_of(context.warnings), "\n"));
  }

  ParseContext context{"a.json"};
  AtlasPlan plan;
};

TEST_F(AsepriteExport, SeveralFiles) {
  const Texts names{"hero 0.ase", "hero 1.ase", "bat 0.ase", "bat 1.ase", "bat 2.ase"};
  read(names, {tag("walk", 0, 1), tag("fly", 0, 1)}, {slice("s", 3)});
  EXPECT_EQ(animations(), "walk=01 fly=23");
  EXPECT_EQ(widths(), "00123");
  EXPECT_EQ(warnings(), "");
  read(names, {tag("bat_fly", 0, 1)}, {slice("s", 1)});
  EXPECT_EQ(animations(), "bat_fly=23");
  EXPECT_EQ(widths(), "11000");
  EXPECT_THAT(warnings(), HasSubstr(R"(slice "s": the file does not say which)"));
  read(names, {tag("fly", 0, 1)});
  EXPECT_THAT(warnings(), HasSubstr(R"(tag "fly": the file does not say which)"));
}

TEST_F(AsepriteExport, SplitLayers) {
  read({"h (body) 0.ase", "h (body) 1.ase", "h (arm 2) 0.ase", "h (arm 2) 1.ase"}, {tag("walk", 0, 1)},
       {slice("s", 2)});
  EXPECT_EQ(animations(), "walk=01 walk (arm 2)=23");
  EXPECT_EQ(widths(), "1212");
  EXPECT_EQ(warnings(), "");
}

TEST_F(AsepriteExport, OneTag) {
  read({"h #hit 0.ase", "h #hit 1.ase"}, {tag("idle", 0, 1), tag("hit", 2, 3)}, {slice("s", 4)});
  EXPECT_EQ(animations(), "hit=01");
  EXPECT_EQ(widths(), "34");
  EXPECT_THAT(warnings(), HasSubstr(R"(tag "idle": none of its frames)"));
}

TEST_F(AsepriteExport, SplitTagsThatOverlapOrAreRenamed) {
  read({"h #all 0.ase", "h #all 1.ase", "h #all 2.ase", "h #hit 2.ase"},
       {tag("all", 1, 3), tag("hit 2", 2, 2)}, {slice("s", 4)});
  EXPECT_EQ(animations(), "all=012 hit 2=3");
  EXPECT_EQ(widths(), "2343");
  read({"h #go 0.ase", "h #go 1.ase", "b #go 0.ase", "b #go 1.ase"}, {tag("h_go", 1, 2), tag("b_go", 3, 4)});
  EXPECT_EQ(animations(), "h_go=01 b_go=23");
  EXPECT_EQ(warnings(), "");
}

TEST_F(AsepriteExport, IgnoredEmptyFrames) {
  read({"h 1.ase", "h 3.ase", "h 4.ase"}, {tag("a", 0, 2), tag("b", 3, 4)}, {slice("s", 5)});
  EXPECT_EQ(animations(), "a=0 b=12");
  EXPECT_EQ(widths(), "245");
  EXPECT_EQ(warnings(), R"(a.json: tag "a": the sheet has only 1 of its 3 frames)");
}

TEST_F(AsepriteExport, AFrameRangeCannotBeTold) {
  read({"h 0.ase", "h 1.ase"}, {tag("a", 0, 1), tag("b", 2, 3)}, {slice("s", 2)});
  EXPECT_THAT(warnings(), AllOf(HasSubstr(R"(tag "a")"), HasSubstr(R"(tag "b")"), HasSubstr(R"(slice "s")")));
}

TEST_F(AsepriteExport, SplitGrid) {
  read(Texts{"h 0.ase", "h 0.ase", "h 1.ase", "h 1.ase", "h 2.ase", "h 2.ase"}, {tag("a", 1, 2)},
       {slice("s", 3)}, 2);
  EXPECT_EQ(animations(), "a=24 a (2,0)=35");
  EXPECT_EQ(widths(), "102033");
  EXPECT_EQ(plan.regions[5].offset, Point{});
  EXPECT_EQ(plan.regions[5].frame.slices.at(0).bounds.x, -2);
}

TEST_F(AsepriteExport, FormatsOfTheUsersOwn) {
  for (const Texts& names :
       {Texts{"0", "1", "2", "3"}, Texts{"h001", "h002", "h003", "h004"},
        Texts{"idle_0", "idle_1", "hit_0", "hit_1"}, Texts{"h-idle-0", "h-idle-1", "h-hit-2", "h-hit-3"},
        Texts{"idle/1", "idle/2", "hit/1", "hit/2"}, Texts{"idle", "idle", "hit", "hit"},
        Texts{"0 v2", "1 v2", "2 v2", "3 v2"}, Texts{"hit_0", "hit_1", "hit_2", "hit_3"},
        Texts{"a0", "a1", "b0", "b1"}, Texts{"w", "x", "y", "z"}, Texts{"idle0", "idle1", "hit0", "hit1"}}) {
    SCOPED_TRACE(names[2]);
    read(names, {tag("idle", 0, 1), tag("hit", 2, 3)}, {slice("s", 4)});
    EXPECT_EQ(animations(), "idle=01 hit=23");
    EXPECT_EQ(widths(), "1234");
    EXPECT_EQ(warnings(), "");
  }
}

TEST_F(AsepriteExport, ABadTagIsLeftOut) {
  read({"h 0.ase", "h 1.ase"}, {tag("bad", 1, 0), "7", tag("good", 0, 1)});
  EXPECT_EQ(animations(), "good=01");
  EXPECT_THAT(warnings(), HasSubstr(R"(tag "bad")"));
}

}  // namespace hitlens::app
