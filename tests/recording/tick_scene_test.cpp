#include "recording/tick_scene.hpp"

#include "common/faulty_game.hpp"
#include "recording/recording.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

class TickScene : public testing::Test {
 protected:
  Tick tick_at(std::int64_t number) { return TickSearch(game).find({1, number}, number); }

  /// One sprite for each picture, under these names.
  Scene scene_with_art(const std::vector<std::string>& names) {
    std::string lines = "{\"format\": \"hitlens-recording\", \"version\": 1}\n";
    Json all = Json::array();
    for (const std::string& name : names) {
      lines += embedded_art_line(name, Image(static_cast<int>(all.size()) + 1, 1, rgb(0)));
      all.push_back({{"id", all.size()}, {"art", name}});
    }
    game = scratch.text("game/names.jsonl", lines + Json{{"tick", 0}, {"all", all}}.dump() + "\n");
    return scene_of_tick(tick_at(0));
  }

  /// Files and folders, but for the game's.
  std::set<std::string> written() {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(scratch / "")) {
      const std::string name = relative_name(entry.path(), scratch / "");
      if (!name.starts_with("game")) names.insert(name);
    }
    return names;
  }

  Scratch scratch;
  TestPath game = faulty_game(scratch);
};

TEST_F(TickScene, AGamesIdComesBackFromItsSpriteId) {
  for (const GameId id : {GameId{0}, GameId{1}, GameId{-1}, GameId{1} << 53, -(GameId{1} << 53)}) {
    EXPECT_EQ(game_id_of(sprite_id_of(id)), id);
  }
}

TEST_F(TickScene, AGamesIdIsNeverThatOfAScenesSprite) {
  for (const GameId id : {GameId{0}, GameId{1}, GameId{-1}, GameId{1} << 53, -(GameId{1} << 53)}) {
    EXPECT_GT(sprite_id_of(id), SpriteId{std::uint64_t{1} << 62});
  }
}

TEST_F(TickScene, NamesItsSpritesByTheirLabels) {
  const Scene scene = scene_of_tick(tick_at(1));
  EXPECT_THAT(sprite_names(scene), ElementsAre("sky#0", "player#1", "walls#2", "shots#3"));
}

TEST_F(TickScene, KeepsTheRunsRules) {
  const Scene scene = scene_of_tick(tick_at(1));
  EXPECT_EQ(scene.rules.alpha_threshold, 5);
  EXPECT_EQ(scene.rules.rounding, Rounding::nearest);
}

TEST_F(TickScene, TestsWhatTheGameTests) {
  const Scene scene = scene_of_tick(tick_at(1));
  // No sprite is a boss, and a rule about them would make the scene an error.
  EXPECT_EQ(scene.tests, (std::vector<TestRule>{{"shots", "walls"}, {"player", "walls"}}));
  EXPECT_EQ(scene_with_art({"a", "b"}).tests, std::nullopt);
}

TEST_F(TickScene, APairStandsOnTopAsTestedEvenWhenTheTickLacksIt) {
  const Tick tick = tick_at(7);
  PairAsTested as_tested{tick.claims.at(0).a, tick_at(0).sprites.at(3), {1, 2}, {3, 4}};
  const Scene scene = scene_of_tick(tick, as_tested);
  ASSERT_THAT(sprite_names(scene), ElementsAre("sky#0", "walls#2", "player#1", "shots#3"));
  EXPECT_EQ(scene.sprites[1].move, Point{});
  EXPECT_EQ(scene.sprites[2].x, 18);
  EXPECT_EQ(scene.sprites[2].move, (Point{1, 2}));
  EXPECT_EQ(scene.sprites[3].move, (Point{3, 4}));
}

TEST_F(TickScene, ATileMapOfThatPairKeepsItsPlace) {
  game = scratch.text("game/map.jsonl", R"({"format": "hitlens-recording", "version": 1}
{"art": "ship", "asset": "art/ship.png"}
{"art": "map", "tile_map": {"cell": [8, 8], "columns": 1, "tiles": [{"solid": true}], "cells": [1]}}
{"tick": 0, "all": [{"id": 3, "art": "map"}, {"id": 1, "art": "ship"}, {"id": 2, "art": "ship"}]})");
  const Tick tick = tick_at(0);
  EXPECT_THAT(sprite_names(scene_of_tick(tick, PairAsTested{tick.sprites[1], tick.sprites[0]})),
              ElementsAre("map#3", "ship#2", "ship#1"));
}

TEST_F(TickScene, TheGamesShapesBecomeAHitboxGroupOutsideTheGamesFolder) {
  const Scene saved = save_tick_scene(scene_of_tick(tick_at(1)), scratch / "bug.json");
  ParseContext context{scratch / "bug.json"};
  Scene read = read_scene(context);
  EXPECT_THAT(load_hitboxes(read), ElementsAre());
  keep_ids(read, saved);
  EXPECT_EQ(read, saved);
  const std::string& ship = read.sprites[1].appearance.asset.path;
  EXPECT_EQ(read.rules.hitboxes_of(ship)->of("game", "ship-1"), Shapes{Shape::of({-4, -4, 20, 16})});
  EXPECT_EQ(read.sprites[1].unknown, "");
  EXPECT_FALSE(fs::exists(scratch / "game/art/ship.png.hitboxes.json"));
}

TEST_F(TickScene, OtherShapesOnOneFrameGetAGroupOfTheirOwn) {
  Tick tick = tick_at(1);
  SpriteProperties wide = *tick.sprites[1].properties;
  wide.shapes = {Shape::of({0, 0, 30, 8})};
  tick.sprites.push_back({9, {}, std::make_shared<SpriteProperties>(wide)});
  tick.sprites.push_back({10, {}, tick.sprites[1].properties});
  const Scene saved = save_tick_scene(scene_of_tick(tick), scratch / "bug.json");
  const Hitboxes& hitboxes = *saved.rules.hitboxes.at(saved.sprites[4].appearance.asset.path);
  EXPECT_EQ(hitboxes.groups.size(), 2);
  EXPECT_EQ(hitboxes.of("game_2", "ship-1"), wide.shapes);
}

TEST_F(TickScene, ArtStaysInItsFolderWhateverItsName) {
  const std::vector<std::string> names{"../../evil", "/evil", "..",         "A",
                                       "a",          "CON",   "x\\..\\y\n", std::string(500, 'z')};
  const Scene saved = save_tick_scene(scene_with_art(names), scratch / "s.json");
  EXPECT_THAT(written(), ElementsAre("s.json", "s_art", "s_art/a-1.png", "s_art/a-2.png", "s_art/art-1.png",
                                     "s_art/con-1.png", "s_art/evil-1.png", "s_art/evil-2.png",
                                     "s_art/x_y-1.png", "s_art/" + std::string(40, 'z') + "-1.png"));
  for (std::size_t i = 0; i < names.size(); ++i)
    EXPECT_EQ(load_asset(saved.sprites[i].appearance.asset).frames[0].image->w, i + 1);
}

#ifndef _WIN32  // MinGW makes no links.
TEST_F(TickScene, NoFileOrLinkIsReplaced) {
  scratch.text("s_art/a-1.png", "mine");
  fs::create_symlink(scratch / "elsewhere.png", scratch / "s_art/a-2.png");
  for (int again = 0; again < 2; ++again) save_tick_scene(scene_with_art({"a"}), scratch / "s.json");
  EXPECT_EQ(read_file(scratch / "s_art/a-1.png"), "mine");
  EXPECT_THAT(written(), ElementsAre("s.json", "s_art", "s_art/a-1.png", "s_art/a-2.png", "s_art/a-3.png"));
}

TEST_F(TickScene, ALinkInPlaceOfTheArtFolderIsNotFollowed) {
  fs::create_directory_symlink(scratch / "game", scratch / "t_art");
  save_tick_scene(scene_with_art({"a"}), scratch / "t.json");
  EXPECT_EQ(json_file(scratch / "t.json")["sprites"][0]["asset"], "t_art_2/a-1.png");
}
#endif

TEST_F(TickScene, AFailedSaveLeavesNothingBehind) {
  fs::create_directory(scratch / "s.json");
  const Scene scene = scene_of_tick(tick_at(1));
  EXPECT_THAT(error_of([&] { save_tick_scene(scene, scratch / "s.json"); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { save_tick_scene(scene, scratch / "no/s.json"); }),
              HasSubstr("cannot be written"));
  EXPECT_THAT(error_of([&] { save_tick_scene(scene, game); }), HasSubstr("a recording's name"));
  EXPECT_THAT(error_of([&] { save_tick_scene(scene, scratch / "game/art/ship.png"); }),
              HasSubstr("one of the inputs"));
  EXPECT_THAT(written(), ElementsAre("s.json"));
}

}  // namespace
}  // namespace hitlens::app
