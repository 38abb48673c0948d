// A short recording with one fault for each rule of the audit.
#pragma once

#include "base/base64.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

inline std::string embedded_art_line(const std::string& name, const Image& image) {
  return Json{{"art", name}, {"png", to_base64(encode_png(image))}}.dump() + "\n";
}

/// The ship is a file, the rest is embedded. By tick: 1 to 2 a phantom hit, 3 a tunnel, 4 an early hit, 5 a
/// hit that leaves 6 clear of a tunnel, 7 a missed hit, 10 a faint hit. There is no tick 8 or 9.
inline TestPath faulty_game(Scratch& scratch) {
  scratch.solid("game/art/ship.png", 8, 8);
  const std::string header =
      R"({"format": "hitlens-recording", "version": 1, "alpha_threshold": 5, "rounding": "nearest", )"
      R"("complete": [["shots", "walls"], ["shots", "bosses"]]})"
      "\n"
      R"({"art": "ship", "asset": "art/ship.png"})"
      "\n";
  const std::string art = embedded_art_line("wall", Image(2, 40, rgb(0x6080C0))) +
                          embedded_art_line("shot", Image(2, 2, rgb(0xFFE060))) +
                          embedded_art_line("sky", Image(200, 100, rgb(0x101830))) +
                          embedded_art_line("mist", Image(8, 8, rgb(0xFFFFFF).with_alpha(20))) +
                          embedded_art_line("unused", Image(3, 3, rgb(0)));
  return scratch.text(
      "game/run.jsonl",
      header + art + R"({"tick": 0, "camera": [0, 0, 200, 100], "all": [)" +
          R"({"id": 0, "art": "sky"}, {"id": 1, "art": "ship", "layer": "player", "x": 10, "y": 20, "flip_x": true, )"
          R"("shapes": [{"type": "rect", "from": [-4, -4], "to": [16, 12]}]}, )"
          R"({"id": 2, "art": "wall", "layer": "walls", "x": 24, "y": 10}, {"id": 3, "art": "shot", "layer": "shots", "x": 50, "y": 40}]}
{"tick": 1, "hits": [{"a": 1, "b": 2, "by": "game.py:372"}], "note": "ouch"}
{"tick": 2, "move": [3, 34, 40], "hits": [{"a": 1, "b": 2, "by": "game.py:372"}]}
{"tick": 3, "move": [3, 14, 40], "set": [{"id": 1, "flip_x": null}]}
{"tick": 4, "move": [1, 11.5, 20], "hits": [{"a": 2, "b": 1, "by": "game.py:372"}], "camera": null}
{"tick": 5, "hits": [{"a": 2, "b": 3, "by": "game.py:90"}]}
{"tick": 6, "move": [3, 30, 40], "gone": [3]}
{"tick": 7, "misses": [{"a": {"id": 1, "x": 18, "scale": 2}, "b": 2, "by": "game.py:372"}]}
{"tick": 10, "set": [{"id": 3, "art": "mist", "x": 14, "y": 22}], "hits": [{"a": 1, "b": 3, "by": "game.py:400"}]}
)");
}

}  // namespace hitlens::app
