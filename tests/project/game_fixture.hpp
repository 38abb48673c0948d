// A game's folder, and ways to put each kind of fault into it.
#pragma once

#include <fmt/core.h>

#include "common/level_files.hpp"
#include "common/process.hpp"

namespace hitlens::app {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Game : public testing::Test {
 protected:
  /// A block of 4 x 4 in the middle of an opaque picture of 16 x 16.
  TestPath picture_on(std::uint32_t background, const std::string& name) {
    Image image(16, 16, rgb(background));
    for (int y = 6; y < 10; ++y) {
      for (int x = 6; x < 10; ++x) image.pixels[16 * y + x] = rgb(0x804020);
    }
    return scratch.png(name, image);
  }
  TestPath picture_on_magenta(const std::string& name) { return picture_on(0xFF00FF, name); }

  /// A solid block of 8 x 8, with a pixel of alpha 10 far from it: a `stray-pixel`.
  static Image block_with_speck() {
    Image image(32, 32);
    for (int y = 0; y < 8; ++y) {
      for (int x = 0; x < 8; ++x) image.pixels[32 * y + x] = rgb(0x804020);
    }
    image.pixels[32 * 20 + 20] = rgb(0x804020).with_alpha(10);
    return image;
  }

  /// A floor in which `_` is a whole tile, `v` a tile whose shape is 1 px too low, which makes a `lip`, and
  /// any other letter is empty.
  TestPath floor(const std::string& name, const std::string& tiles) {
    write_test_tileset(scratch);
    std::string row;
    for (const char tile : tiles)
      row += fmt::format("{}{}", row.empty() ? "" : ",", tile == '_' ? 1 : tile == 'v' ? 2 : 0);
    return write_test_map(scratch, {row}, "", name);
  }

  /// Two blocks that stand apart, and an expectation of them.
  TestPath scene_expecting(bool hit, const std::string& name = "scene.json") {
    scratch.solid("block.png", 4, 4);
    return scratch.text(name, fmt::format(R"({{"format": "hitlens-scene",
      "sprites": [{{"name": "a", "asset": "block.png"}}, {{"name": "b", "asset": "block.png", "x": 9}}],
      "expect": [{{"a": "a", "b": "b", "hit": {}}}]}})",
                                          hit));
  }

  /// A playthrough in which a test says that a player and an `enemy` hit while they stand far apart.
  struct FalseHit {
    int tick = 1;
    std::string enemy = "fly";
    std::string by = "game.py:7";
  };
  TestPath playthrough(const std::string& name, const std::vector<FalseHit>& hits) {
    scratch.solid("block.png", 4, 4);
    std::string text =
        "{\"format\": \"hitlens-recording\", \"version\": 1}\n{\"art\": \"block\", \"asset\": "
        "\"block.png\"}\n";
    for (const FalseHit& hit : hits) {
      const Json sprites{
          {{"id", 1}, {"art", "block"}, {"layer", "player"}},
          {{"id", 1 + hit.tick}, {"art", "block"}, {"layer", hit.enemy}, {"x", 20 + hit.tick}}};
      text += Json{{"tick", hit.tick},
                   {"all", sprites},
                   {"hits", {{{"a", 1}, {"b", 1 + hit.tick}, {"by", hit.by}}}}}
                  .dump() +
              "\n";
    }
    return scratch.text(name, text);
  }

  /// One warning of each kind of file.
  void add_one_fault_of_each_kind() {
    scratch.png("art/ship.png", block_with_speck());
    scene_expecting(true);
    floor("cave.tmx", "_v");
    playthrough("run.jsonl", {{}});
    project(R"("exclude": ["t.*"])");
  }

  /// hitlens.json with these keys.
  TestPath project(const std::string& keys) { return scratch.text("hitlens.json", "{" + keys + "}"); }

  /// Runs the real program in the game's folder.
  CliResult run(const std::vector<std::string>& arguments, const std::string& folder = "") {
    return run_hitlens_in(scratch / folder, arguments);
  }

  /// The warnings of a run, each as "path rule".
  std::vector<std::string> warnings_of(std::vector<std::string> arguments = {"audit"}) {
    arguments.insert(arguments.end(), {"--format", "json"});
    const Json report = run(arguments).json();
    std::vector<std::string> found;
    for (const Json& finding : report["findings"]) {
      if (finding["severity"] == "warning")
        found.push_back(finding["path"].get<std::string>() + " " + finding["rule"].get<std::string>());
    }
    return found;
  }

  Scratch scratch;
};

inline int count_of_text(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace hitlens::app
