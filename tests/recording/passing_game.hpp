// A game in which things fly past a hero, one after another, and what tuning makes of its recording.
#pragma once

#include <fmt/format.h>

#include "art/hitboxes/hitboxes.hpp"
#include "collision/exact.hpp"
#include "common/fixtures.hpp"
#include "recording/tuning/proposal.hpp"

namespace hitlens::app {

inline Shapes box_between(Vec2 from, Vec2 to) { return {{Shape::Kind::rect, {from, to}}}; }

/// Every frame is 32 x 32. "square" is solid from 8 to 24, "disc" is a disc of radius 12 in the middle, "bar"
/// is solid from (2, 14) to (30, 18), and "side" from (2, 8) to (14, 24).
class PassingGame : public testing::Test {
 protected:
  struct Game {
    std::string role = "hurts";
    std::string hero_art = "square";
    std::vector<std::string> thing_arts{"square"};  ///< They take turns.
    Shapes hero = box_between({0, 0}, {32, 32});
    Shapes thing = box_between({0, 0}, {32, 32});
    /// The hero stands at (0, 0). Each thing flies left from x = 60 at one of these heights, and is gone when
    /// it hits.
    std::vector<int> heights{0, 5, -9, 14, -22, 28, 40};
    int speed = 2;
    std::string by = "game.py:7";
    std::string hero_layer = "hero";
    bool hero_flips = false;  ///< For every other thing.
  };

  PassingGame() {
    paint("square", [](int x, int y) { return Rect{8, 8, 16, 16}.contains({x, y}); });
    paint("disc", [](int x, int y) { return length(centre_of(Point{x, y}) - Vec2{16, 16}) <= 12; });
    paint("bar", [](int x, int y) { return Rect{2, 14, 28, 4}.contains({x, y}); });
    paint("side", [](int x, int y) { return Rect{2, 8, 12, 16}.contains({x, y}); });
  }

  /// Writes the recording, and a project file with the role.
  TestPath record(const Game& game, const std::string& name = "game.jsonl") {
    scratch.text("hitlens.json",
                 Json{{"contacts", {{{"a", game.hero_layer}, {"b", "things"}, {"role", game.role}}}}}.dump());
    std::string text = R"({"format": "hitlens-recording", "version": 1})"
                       "\n";
    for (const char* art : {"square", "disc", "bar", "side"})
      text += fmt::format("{{\"art\": \"{0}\", \"asset\": \"{0}.png\"}}\n", art);
    int tick = 0;
    for (std::size_t i = 0; i < game.heights.size(); ++i) {
      const bool flipped = game.hero_flips && i % 2 == 1;
      const ExactShapes hero(game.hero, Placement(32, 32, {.flip_x = flipped}));
      const ExactShapes thing(game.thing, Placement(32, 32, {}));
      const std::size_t id = i + 2;
      for (int x = 60, hit = 0; hit == 0 && x >= -60; x -= game.speed) {
        hit = hero.hits(thing, vec_of({x, game.heights[i]})) ? 1 : 0;
        text += fmt::format(
            R"({{"tick": {}, "all": [{{"id": 1, "art": "{}", "layer": {}, "x": 0, "y": 0, "flip_x": {}, "shapes": {}}}, )",
            tick++, game.hero_art, Json(game.hero_layer).dump(), flipped, json_of(game.hero).dump());
        text += fmt::format(
            R"({{"id": {}, "art": "{}", "layer": "things", "x": {}, "y": {}, "shapes": {}}}], )", id,
            game.thing_arts[i % game.thing_arts.size()], x, game.heights[i], json_of(game.thing).dump());
        text += fmt::format(R"("{}": [{{"a": 1, "b": {}, "by": "{}", "kind": "shape"}}], "gone": [{}]}})"
                            "\n",
                            hit == 1 ? "hits" : "misses", id, game.by, hit == 1 ? std::to_string(id) : "");
      }
    }
    return scratch.text(name, text);
  }

  static Json json_from(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--format", "json"});
    return cli(arguments).json();
  }
  /// Null when the layer has not just one hitbox.
  static Json shapes_json(const Json& tuning, const std::string& layer) {
    Json found = Json::array();
    for (const Json& hitbox : tuning["hitboxes"]) {
      if (hitbox["layer"] == layer) found.push_back(hitbox["shapes"]);
    }
    return found.size() == 1 ? found[0] : Json();
  }
  /// The game with a tuning's shapes.
  static Game pasted(Game game, const Json& tuning) {
    ParseContext context;
    for (const TunedHitbox& hitbox : read_tuning(tuning, context))
      (hitbox.layer == "things" ? game.thing : game.hero) = hitbox.shapes;
    return game;
  }
  TestPath tuning_file(const TunedHitboxes& hitboxes) {
    Json list = Json::array();
    for (const TunedHitbox& hitbox : hitboxes) list.push_back(json_of(hitbox));
    return scratch.text("tuning.json", Json{{"hitboxes", list}}.dump());
  }
  static Json counts(int false_hits, int missed_hits) {
    return {{"false_hits", false_hits}, {"missed_hits", missed_hits}};
  }
  static std::vector<int> every_height() {
    std::vector<int> heights;
    for (int y = -33; y <= 33; y += 2) heights.push_back(y);
    return heights;
  }

  Scratch scratch;

 private:
  void paint(const std::string& name, bool (*is_solid)(int, int)) {
    Image image(32, 32);
    for (int i = 0; i < 32 * 32; ++i) {
      if (is_solid(i % 32, i / 32)) image.pixels[static_cast<std::size_t>(i)] = rgb(0xC08040);
    }
    scratch.png(name + ".png", image);
  }
};

}  // namespace hitlens::app
