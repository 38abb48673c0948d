// The clips in the pages of audit and tune.
#include <fmt/core.h>

#include <random>

#include "common/chromium.hpp"
#include "common/faulty_game.hpp"
#include "findings/clips.hpp"

namespace hitlens::app {
namespace {

class Clips : public testing::Test {
 protected:
  /// No two neighbours are alike, and it does not compress.
  static Image noise(int w, int h, unsigned seed) {
    std::minstd_rand random(seed + 1);
    Image image(w, h);
    for (Color& pixel : image.pixels) pixel = rgb(static_cast<std::uint32_t>(random()));
    return image;
  }

  /// An 8 x 8 square in the middle of a clear 24 x 24 frame.
  static Image padded(Color color) {
    Image image(24, 24);
    for (int i = 0; i < 64; ++i) image.at(8 + i % 8, 8 + i / 8) = color;
    return image;
  }

  static std::string line(const Json& value) { return value.dump() + "\n"; }
  static std::string header() { return line({{"format", "hitlens-recording"}, {"version", 1}}); }

  /// Each 100 ticks, a fly comes at the player from the right, and at 80 their frames' rectangles hit.
  static std::string flies(int count, const std::string& layer = "fly") {
    std::string text = header() + embedded_art_line("hero", padded(rgb(0x00FF00))) +
                       embedded_art_line("fly", padded(rgb(0xFF0000))) +
                       line({{"tick", 0}, {"all", {{{"id", 0}, {"art", "hero"}, {"layer", "player"}}}}});
    for (int tick = 1; tick < 100 * count; ++tick) {
      const int id = 1 + tick / 100;
      const int step = tick % 100;
      Json entry{{"tick", tick}};
      if (step <= 80)
        entry["set"] = {{{"id", id}, {"art", "fly"}, {"layer", layer}, {"x", 103 - step}, {"y", id % 3}}};
      if (step <= 80)
        entry[step == 80 ? "hits" : "misses"] = {{{"a", 0}, {"b", id}, {"by", "game.py:9"}, {"kind", "box"}}};
      if (step == 80) entry["gone"] = {id};
      text += line(entry);
    }
    return text;
  }

  std::string page_of(const std::string& recording, const char* command = "audit") {
    return cli({command, scratch.text("game.jsonl", recording), "--format", "html"}).out;
  }

  /// What the body of a function gives, once the page's own script has run.
  Json probed(const std::string& page, const std::string& body) {
    const std::string probe = R"(<script>const errors = []; onerror = error => errors.push(error);
      const all = selector => [...document.querySelectorAll(selector)];
      const one = selector => document.querySelector(selector);
      const scrub = (clip, value) =>
        Object.assign(clip.querySelector("[type=range]"), {value}).dispatchEvent(new Event("input"));
      addEventListener("load", () => setTimeout(() => {
        const seen = (() => {)" +
                              body + R"(})();
        document.body.textContent = JSON.stringify(errors.length ? errors : seen);
      }));</script>)";
    const std::string shown = page_in_chromium(scratch.text("page.html", probe + page));
    const std::size_t start = shown.find("<body>") + 6;
    return Json::parse(shown.substr(start, shown.rfind("</body>") - start));
  }

  static std::size_t times_in(const std::string& page, const std::string& text) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = page.find(text, at)) != std::string::npos; ++at) ++count;
    return count;
  }

  Scratch scratch;
};

TEST_F(Clips, CoverTheSamePixelsAsTheCamera) {
  std::string text = header() + embedded_art_line("sky", noise(150, 140, 1)) +
                     embedded_art_line("toy", noise(9, 6, 2)) + embedded_art_line("large", noise(40, 40, 3));
  text +=
      R"({"art": "map", "tile_map": {"cell": [5, 5], "columns": 2, "cells": [1, 2, 0, 1], "tiles": [)"
      R"({"art": "toy", "region": [0, 0, 5, 5]}, {"art": "toy", "region": [2, 1, 5, 5], "transpose": true}]}}
{"tick": 0, "camera": [-400, -400, 800, 800], "all": [{"id": 0, "art": "sky", "x": -400, "y": -400, "scale": 6, "flip_x": true},)"
      R"({"id": 3, "art": "toy", "x": -20, "y": -20, "scale": 0.75, "flip_y": true},)"
      R"({"id": 4, "art": "toy", "x": 20, "y": 20, "scale": [2, -1.5], "pivot": [1, 2], "rotation": 270},)"
      R"({"id": 5, "art": "large", "x": -30, "y": 5, "scale": 0.5, "flip_x": true, "tint": "#ff8040"},)"
      R"({"id": 6, "art": "map", "x": 25, "y": -25, "scale": 2}, {"id": 7, "art": "large", "hidden": true},)"
      R"({"id": 1, "art": "toy", "pivot": "center", "flip_x": true}, {"id": 2, "art": "toy", "x": 12}]})"
      "\n";
  for (int tick = 1; tick <= 3; ++tick) {
    Json entry{{"tick", tick}, {"set", {{{"id", 1}, {"rotation", 37 * tick}, {"x", -0.7 * tick}}}}};
    if (tick == 2) entry["hits"] = {{{"a", 1}, {"b", 2}}};
    text += line(entry);
  }
  const Json frames = probed(page_of(text), R"(return [0, 1, 2, 3].map(frame => {
    scrub(one(".clip"), frame);
    const {x, y} = one(".screen svg").viewBox.baseVal;
    return {x, y, png: one("canvas").toDataURL().split(",")[1]};
  });)");
  ASSERT_EQ(frames.size(), 4) << frames;
  for (int tick = 0; tick < 4; ++tick) {
    const Json& frame = frames[tick];
    const Image clip = decode_still_png(from_base64(frame["png"].get<std::string>()).value(), "clip");
    const Image camera = decode_still_png(
        cli({"render", scratch / "game.jsonl", "--tick", std::to_string(tick), "--camera", "-o", "-"}).out,
        "camera");
    const Point corner{frame["x"].get<int>() + 400, frame["y"].get<int>() + 400};
    int wrong = 0;
    for (int i = 0; i < clip.w * clip.h; ++i)
      wrong += clip.pixels[i] != camera.at(corner.x + i % clip.w, corner.y + i / clip.w) ? 1 : 0;
    EXPECT_GE(clip.w, 100);
    EXPECT_EQ(wrong, 0) << "tick " << tick;
  }
}

TEST_F(Clips, AnswerToTheirControls) {
  const Json seen = probed(page_of(flies(4)), R"(
    const clip = one(".clip"), seen = {};
    const state = () => [one(".clip output").value, ...all(".screen path").map(path => path.classList[0])].join(" ");
    const press = key => { clip.dispatchEvent(new KeyboardEvent("keydown", {key})); return state(); };
    let next;
    window.requestAnimationFrame = callback => { next = callback; return 1; };
    seen.opens = state();
    seen.still = clip.previousElementSibling.hidden;
    const screen = one(".screen svg").getBoundingClientRect(), view = one(".screen svg").viewBox.baseVal;
    seen.boxes = all(".screen .game").map(path => path.getBBox().width + "@" + (path.transform.baseVal[0].matrix.e));
    seen.aspect = Math.abs(screen.width / screen.height - view.width / view.height) < 0.01;
    seen.keys = ["ArrowLeft", "Home", "End", "Enter"].map(press);
    one("[value=game]").click();
    seen.switched = state();
    press(" "); next(0); next(510);
    seen.playing = [one(".clip button").textContent, one(".clip output").value];
    next(5000);
    seen.ended = [one(".clip button").textContent, one(".clip output").value];
    return seen;)");
  // The fly of tick 80 and the other three are equally far off, so the first speaks for them.
  EXPECT_EQ(seen,
            Json::parse(R"({"opens": "tick 80, as tested game proposed game proposed gap", "still": true,
    "boxes": ["24@0", "24@23"], "aspect": true,
    "keys": ["tick 79, 1 before game proposed game proposed", "tick 20, 60 before game proposed game proposed",
             "tick 92, 12 after game proposed", "tick 80, as tested game proposed game proposed gap"],
    "switched": "tick 80, as tested proposed proposed gap",
    "playing": ["Pause", "tick 50, 30 before"], "ended": ["Play", "tick 80, as tested"]})"));
}

TEST_F(Clips, ShowEachKindOfFaultAsItWasTested) {
  const std::string text =
      header() + embedded_art_line("dot", Image(4, 4, rgb(0xFFFFFF))) +
      R"({"tick": 0, "all": [{"id": 1, "art": "dot", "layer": "player"}, {"id": 2, "art": "dot", "layer": "spike", "x": 500},)"
      R"({"id": 3, "art": "dot", "layer": "bullet", "x": 90}, {"id": 4, "art": "dot", "layer": "wall", "x": 100},)"
      R"({"id": 5, "art": "dot", "layer": "coin", "x": 200}], "misses": [{"a": 3, "b": 4}]}
{"tick": 1, "set": [{"id": 1, "hidden": true}], "hits": [{"a": {"id": 1, "x": 490}, "b": 2}]}
{"tick": 2, "set": [{"id": 1, "hidden": false}], "move": [3, 110, 0], "misses": [{"a": 3, "b": 4}]}
{"tick": 3, "move": [1, 200, 0], "misses": [{"a": 1, "b": 5}]}
{"tick": 4, "move": [1, 300, 0], "misses": [{"a": 1, "b": 5}]}
)";
  const Json seen = probed(page_of(text), R"(return all(".clip").map(clip => {
    const canvas = clip.querySelector("canvas"), view = clip.querySelector("svg").viewBox.baseVal;
    const row = canvas.getContext("2d").getImageData(0, -view.y, canvas.width, 1).data;
    const lit = [...Array(canvas.width).keys()].filter(x => row[4 * x] === 255).map(x => x + view.x);
    return [clip.querySelector("output").value, lit[0], lit.at(-1),
            ...[...clip.querySelectorAll("[type=checkbox]")].map(box => box.value)
              .filter(part => ["gap", "path", "touch"].includes(part))].join(" ");
  });)");
  EXPECT_EQ(seen, Json::parse(R"(["tick 1, as tested 490 503 gap", "tick 2, as tested 100 113 path",
                                  "tick 3, as tested 200 203 touch"])"));
}

TEST_F(Clips, LeaveAStillPictureForAReaderWithoutScripts) {
  const std::string page = page_of(flies(1));
  EXPECT_THAT(page, AllOf(HasSubstr(R"(<div class="stage"><div class="scene"><img alt="player#0 x fly#1")"),
                          HasSubstr(R"(<path class="game" d="M0 0 24 0 24 24 0 24Z"/>)"),
                          HasSubstr(R"(aria-label="A clip of player#0 x fly#1" hidden)")));
}

TEST_F(Clips, DrawNoRectangleForABoxOfAnotherEngine) {
  std::string text = flies(1);
  text.replace(0, 1, R"({"engine": "love", )");
  EXPECT_THAT(page_of(text), AllOf(HasSubstr("data-clip"), Not(HasSubstr(R"(class="game")"))));
}

TEST_F(Clips, HoldEachPictureOnceForAFolder) {
  scratch.text("runs/a.jsonl", flies(2, "fly"));
  scratch.text("runs/b.jsonl", flies(2, "enemy"));
  scratch.text("runs/c.jsonl", flies(2, "enemy"));
  const std::string page = cli({"audit", scratch / "runs", "--format", "html"}).out;
  EXPECT_EQ(times_in(page, "data-clip="), 2);
  EXPECT_EQ(times_in(page, "<img id="), 2);
}

TEST_F(Clips, LeaveOutACostlyBackdropAndSaySo) {
  std::string text = flies(1);
  text.insert(header().size(), embedded_art_line("sky", noise(600, 420, 1)));
  text.insert(text.find('[', text.find(R"("all")")) + 1,
              R"({"id": 99, "art": "sky", "x": -100, "y": -100, "scale": 0.6},)");
  const std::string page = page_of(text);
  EXPECT_THAT(page, HasSubstr("Pictures of the surroundings are left out"));
  EXPECT_LT(page.size(), 60'000);
}

TEST_F(Clips, StayWithinTheirBytesForManyCauses) {
  for (unsigned file = 0; file < 12; ++file) {
    scratch.text(
        fmt::format("runs/{}.jsonl", file),
        header() + embedded_art_line("large", noise(190, 190, file)) +
            R"({"tick": 0, "all": [{"id": 1, "art": "large"}, {"id": 2, "art": "large", "x": 200}], )" +
            fmt::format(R"("hits": [{{"a": 1, "b": 2, "by": "test {}"}}]}})", file) + "\n");
  }
  const std::string page = cli({"audit", scratch / "runs", "--format", "html"}).out;
  EXPECT_EQ(times_in(page, R"(<details class="cause")"), 12);
  EXPECT_GE(times_in(page, "data-clip="), 3);
  EXPECT_THAT(page, HasSubstr(fmt::format("the clips of {} causes", 12 - times_in(page, "data-clip="))));
  EXPECT_LT(page.size(), most_clip_bytes + most_still_bytes + 60'000);
}

TEST_F(Clips, TheTuningPageShowsTheProposalAndWhatItChanges) {
  const std::string page = page_of(flies(4), "tune");
  const Json tuning = cli({"tune", scratch / "game.jsonl", "--format", "json"}).json();
  const Json seen = probed(page, R"(return {
    sentence: one(".notice").textContent, code: one(".hitbox pre").textContent,
    widths: all(".hitbox svg").map(art => [...art.querySelectorAll("path")].map(path => path.getBBox().width > 16)),
    clips: all(".clip").map(clip => clip.querySelector("output").value + " " + clip.querySelectorAll("path.proposed").length)};)");
  EXPECT_EQ(seen["sentence"], tuning["summary"]);
  EXPECT_EQ(seen["code"], tuning["paste"][0]["code"]);
  EXPECT_EQ(seen["widths"], Json::parse("[[true, false], [true, false]]"));
  EXPECT_EQ(seen["clips"],
            Json::parse(R"(["tick 80, as tested 2", "tick 180, as tested 2", "tick 280, as tested 2",
                                           "tick 380, as tested 2"])"));
}

TEST_F(Clips, TheTuningPageKeepsTheGamesTextAsText) {
  const std::string page = page_of(flies(4, R"(enemy "><img src=x>)"), "tune");
  EXPECT_THAT(page, AllOf(HasSubstr("enemy &quot;&gt;&lt;img src=x&gt;"), Not(HasSubstr("<img src=x")),
                          Not(HasSubstr((scratch / "").string()))));
}

}  // namespace
}  // namespace hitlens::app
