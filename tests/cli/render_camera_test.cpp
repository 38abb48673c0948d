// render --camera, and what extract keeps of all that it draws.
#include <fmt/core.h>

#include <map>

#include "common/faulty_game.hpp"

namespace hitlens::app {
namespace {

/// Pictures are written as rows of letters, one for each colour.
class RenderCamera : public testing::Test {
 protected:
  static constexpr std::string_view letters = ".rgbw";
  static constexpr Color colors[] = {rgb(0), rgb(0xFF0000), rgb(0x00FF00), rgb(0x0000FF), rgb(0xFFFFFF)};

  static std::string art(const std::string& name, const std::vector<std::string>& rows) {
    Image image(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int y = 0; y < image.h; ++y) {
      for (int x = 0; x < image.w; ++x) image.at(x, y) = colors[letters.find(rows[y][x])];
    }
    return embedded_art_line(name, image);
  }

  /// Its art is one pixel each of "red" and "white", and "quad": red and green over blue and white.
  void record(const std::string& lines) {
    scratch.text("game.jsonl", "{\"format\": \"hitlens-recording\", \"version\": 1}\n" + art("red", {"r"}) +
                                   art("white", {"w"}) + art("quad", {"rg", "bw"}) + lines + "\n");
  }

  Image picture(const TestPath& file, const std::string& tick = "0") {
    const CliResult result = cli({"render", file, "--tick", tick, "--camera", "-o", "-"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    return decode_image(result.out, "output").at(0).image;
  }

  /// The rows of tick 0, with a space between them.
  std::string seen(const std::string& lines) {
    record(lines);
    const Image image = picture(game);
    std::string text;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      if (i > 0 && i % image.w == 0) text += ' ';
      const auto* const color = std::ranges::find(colors, image.pixels[i]);
      text += color == std::end(colors) ? '?' : letters[color - colors];
    }
    return text;
  }

  Scratch scratch;
  TestPath game = scratch / "game.jsonl";
};

TEST_F(RenderCamera, ATickWithNoSpritesIsBlack) {
  EXPECT_EQ(seen(R"({"tick": 0, "camera": [5, 5, 3, 2]})"), "... ...");
}

TEST_F(RenderCamera, SpritesAreDrawnInOrderFromTheCamerasCorner) {
  EXPECT_EQ(
      seen(R"({"tick": 0, "camera": [10, 20, 3, 2], "order": [1], "all": [)"
           R"({"id": 1, "art": "white", "x": 11, "y": 20}, {"id": 2, "art": "quad", "x": 11, "y": 20}]})"),
      ".wg .bw");
}

TEST_F(RenderCamera, HiddenSpritesAndCollidersAreLeftOut) {
  EXPECT_EQ(seen(R"({"tick": 0, "camera": [0, 0, 1, 1], "all": [{"id": 1, "art": "red", "hidden": true},)"
                 R"({"id": 2, "shapes": [{"type": "rect", "from": [0, 0], "to": [9, 9]}]}]})"),
            ".");
}

TEST_F(RenderCamera, ATintIsMultipliedInAndBlended) {
  record(
      R"({"tick": 0, "camera": [0, 0, 1, 1], "all": [{"id": 1, "art": "red"}, {"id": 2, "art": "white", "tint": "#0080ff80"}]})");
  EXPECT_EQ(picture(game).at(0, 0), (Color{127, 64, 128, 255}));
}

TEST_F(RenderCamera, ABackdropMayBeLargerThanAnyMask) {
  EXPECT_EQ(
      seen(
          R"({"tick": 0, "camera": [49999, 0, 2, 1], "all": [{"id": 1, "art": "quad", "scale": 50000, "flip_x": true}]})"),
      "gr");
}

TEST_F(RenderCamera, PositionsAreRoundedOnTheScreen) {
  EXPECT_EQ(
      seen(
          R"({"tick": 0, "camera": [0.3, 0, 4, 1], "all": [{"id": 1, "art": "red", "x": 1.2}, {"id": 2, "art": "white", "x": 2.3}]})"),
      "r.w.");
}

TEST_F(RenderCamera, ATileIsTransposedThenFlipped) {
  EXPECT_EQ(
      seen(
          R"({"art": "map", "tile_map": {"cell": [2, 2], "columns": 3, "cells": [1, 2, 3], "tiles": [{"art": "quad"},)"
          R"({"art": "quad", "transpose": true, "flip_x": true}, {"art": "quad", "region": [1, 0, 1, 1], "offset": [1, 1]}]}})"
          "\n"
          R"({"tick": 0, "camera": [0, 0, 6, 2], "all": [{"id": 1, "art": "map"}]})"),
      "rgbr.. bwwg.g");
}

TEST_F(RenderCamera, AScaledTileMapHasNoSeams) {
  EXPECT_EQ(
      seen(
          R"({"art": "map", "tile_map": {"cell": [1, 1], "columns": 4, "cells": [1, 2, 1, 2], "tiles": [{"art": "red"}, {"art": "white"}]}})"
          "\n"
          R"({"tick": 0, "camera": [0, 0, 8, 1], "all": [{"id": 1, "art": "map", "x": 1, "scale": 1.6}]})"),
      ".rrwrrw.");
}

TEST_F(RenderCamera, ATickWithNoCameraIsAnError) {
  record(R"({"tick": 0, "all": [{"id": 1, "art": "red"}]})");
  const CliResult result = cli({"render", game, "--tick", "0", "--camera", "-o", "-"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("line 5: tick 0 has no camera"));
}

TEST_F(RenderCamera, ACameraOverTheLimitIsRefused) {
  record(R"({"tick": 0, "camera": [0, 0, 20000, 9]})");
  EXPECT_THAT(cli({"render", game, "--tick", "0", "--camera", "-o", "-"}).err,
              HasSubstr("camera: 20000 x 9 is over the limit"));
}

TEST_F(RenderCamera, ArtThatCannotBeReadGivesStatusTwo) {
  scratch.text("bad.png", "no picture");
  record(R"({"art": "bad", "asset": "bad.png"})"
         "\n"
         R"({"tick": 0, "camera": [0, 0, 1, 1], "all": [{"id": 1, "art": "bad"}]})");
  const CliResult result = cli({"render", game, "--tick", "0", "--camera", "-o", "-"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, AllOf(HasSubstr("bad#1"), HasSubstr("bad.png")));
}

/// A tinted backdrop, a scaled level that changes, a collider, and a hero who hits the last two from afar.
class ExtractWholeGame : public RenderCamera {
 protected:
  ExtractWholeGame() {
    const auto level = [](const char* cells) {
      return fmt::format(
          R"({{"art": "map", "source": "maps/one.tmx", "tile_map": {{"cell": [2, 2], "columns": 2, "cells": [{}], "tiles": [)"
          R"({{"art": "quad", "flip_y": true, "solid": true}}, {{"art": "red", "solid": true, "one_way": true}}]}}}})"
          "\n",
          cells);
    };
    record(
        level("1, 2") +
        R"({"tick": 0, "camera": [0.5, 0, 24, 8], "all": [{"id": 1, "art": "white", "scale": 30, "backdrop": true, "tint": "#204060ff"},)"
        R"({"id": 2, "art": "map", "scale": 1.5, "x": 1}, {"id": 3, "art": "quad", "x": 5, "y": 1},)"
        R"({"id": 4, "x": 6, "flip_x": true, "shapes": [{"type": "rect", "from": [-9, 0], "to": [0, 4]}]}]})"
        "\n" +
        level("2, 1") +
        R"({"tick": 1, "order": [2], "hits": [{"a": {"id": 5, "art": "quad", "x": 20}, "b": 2}, )"
        R"({"a": {"id": 6, "art": "red", "x": 20}, "b": 4}]})");
  }

  /// Without it, a hit on a tile map or on a collider with no picture is taken to be meant.
  TestPath all_hurt =
      scratch.text("roles/hitlens.json", R"({"format": "hitlens-project", "version": 1, )"
                                         R"("contacts": [{"a": "*", "b": "*", "role": "hurts"}]})");
};

TEST_F(ExtractWholeGame, ARangeLooksTheSame) {
  const TestPath part = scratch / "part.jsonl";
  ASSERT_EQ(cli({"extract", game, "--tick", "0", "--last-tick", "1", "-o", part}).err, "");
  EXPECT_NE(picture(game, "0"), picture(game, "1"));
  for (const char* tick : {"0", "1"}) EXPECT_EQ(picture(part, tick), picture(game, tick));
}

TEST_F(ExtractWholeGame, ARangeHasTheSameFindings) {
  const TestPath part = scratch / "part.jsonl";
  ASSERT_EQ(cli({"extract", game, "--tick", "0", "--last-tick", "1", "-o", part}).err, "");
  const auto findings = [&](const TestPath& file) {
    Json all = cli({"audit", file, "--project", all_hurt, "--format", "json"}).json()["findings"];
    for (Json& finding : all) finding.erase("path");
    return all;
  };
  ASSERT_EQ(findings(game).size(), 2U);
  EXPECT_EQ(findings(part), findings(game));
}

TEST_F(ExtractWholeGame, ASceneHasTheSamePairs) {
  const TestPath scene = scratch / "bug.json";
  ASSERT_EQ(cli({"extract", game, "--tick", "0", "-o", scene}).err, "");
  const auto overlaps_in = [](const CliResult& report) {
    std::map<std::string, int> pixels;
    const Json document = report.json();
    for (const Json& pair : document["pairs"])
      pixels[pair["a"].get<std::string>() + " " + pair["b"].get<std::string>()] = pair["overlap_pixels"];
    return pixels;
  };
  const std::map<std::string, int> expected{
      {"one.tmx#2 quad#3", 4}, {"one.tmx#2 shapes#4", 3}, {"quad#3 shapes#4", 2}};
  EXPECT_EQ(overlaps_in(cli({"report", game, "--tick", "0", "--format", "json"})), expected);
  EXPECT_EQ(overlaps_in(cli({"report", scene, "--format", "json"})), expected);
  EXPECT_EQ(json_file(scene)["sprites"][0]["tint"], "#204060ff");
}

TEST_F(ExtractWholeGame, ASavedTileMapIsALevel) {
  ASSERT_EQ(cli({"extract", game, "--tick", "0", "-o", scratch / "bug.json"}).err, "");
  const TestPath level = scratch / "bug_art/one-1.json";
  EXPECT_EQ(json_file(level)["tiles"][1]["one_way"], true);
  const CliResult inspected = cli({"inspect", level});
  EXPECT_EQ(inspected.status, 0) << inspected.err;
  EXPECT_THAT(inspected.out, HasSubstr("18"));
}

TEST_F(ExtractWholeGame, EachFindingGetsItsPicture) {
  const std::string page = cli({"audit", game, "--project", all_hurt, "--format", "html"}).out;
  EXPECT_THAT(page, AllOf(HasSubstr("<img"), HasSubstr("data-clip")));
  EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("No picture"), HasSubstr("No clip"))));
}

TEST_F(ExtractWholeGame, EveryReportTakesItsTick) {
  for (const char* format : {"text", "csv", "md", "html"}) {
    const CliResult report = cli({"report", game, "--tick", "0", "--format", format, "--engine", "pygame"});
    EXPECT_EQ(report.err, "") << format;
    EXPECT_THAT(report.out, HasSubstr("shapes")) << format;
  }
}

}  // namespace
}  // namespace hitlens::app
