// Recordings of a few moving squares, and the roles and warnings that the audit gives them.
#pragma once

#include <functional>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// Its art is solid: "big" is 20 x 20, "small" 4 x 4, "tile" 8 x 8 and "long" 200 x 20.
class StagedGame : public testing::Test {
 protected:
  StagedGame() {
    for (const auto& [art, size] :
         {std::pair{"big", Point{20, 20}}, {"small", {4, 4}}, {"tile", {8, 8}}, {"long", {200, 20}}}) {
      scratch.solid(std::string(art) + ".png", size.x, size.y);
      art_lines_ += Json{{"art", art}, {"asset", std::string(art) + ".png"}}.dump() + "\n";
    }
  }

  static Json sprite(int id, const std::string& layer, double x, double y, const std::string& art = "big") {
    return {{"id", id}, {"layer", layer}, {"art", art}, {"x", x}, {"y", y}};
  }
  static Json with_box(Json of, int left, int top, int right, int bottom) {
    of["shapes"] = {{{"type", "rect"}, {"from", {left, top}}, {"to", {right, bottom}}}};
    return of;
  }
  static Json claim(int a, int b, const std::string& by = "game.py:88") {
    return {{"a", a}, {"b", b}, {"by", by}, {"kind", "box"}};
  }

  /// Adds a tick in which the game tests sprite 1 against sprite 2.
  void add_tick(const std::vector<Json>& sprites, bool hit) {
    add_tick(sprites, hit ? "hits" : "misses", {claim(1, 2)});
  }
  void add_tick(const std::vector<Json>& sprites, const char* said, const std::vector<Json>& claims) {
    ticks.push_back({{"tick", ticks.size()}, {"all", sprites}, {said, claims}});
  }
  /// Sprite 1 of the layer `a` flies along y = 0, from x = 0 to `last_x`, at sprite 2, which is at (100,
  /// `y`).
  void fly(const std::string& a, const std::string& b, int step, int last_x, int y,
           const std::function<bool(int x)>& hits) {
    for (int x = 0; x <= last_x; x += step) add_tick({sprite(1, a, x, 0), sprite(2, b, 100, y)}, hits(x));
  }
  static bool never(int /*x*/) { return false; }

  void set_contacts(const std::string& entries) {
    scratch.text("hitlens.json",
                 R"({"format": "hitlens-project", "version": 1, "contacts": [)" + entries + "]}");
  }
  void set_role(const std::string& role) { set_contacts(R"({"a": "A", "b": "B", "role": ")" + role + "\"}"); }

  TestPath write(const std::string& name = "game.jsonl") {
    std::string text = header.dump() + "\n" + art_lines_;
    for (const Json& tick : ticks) text += tick.dump() + "\n";
    return scratch.text(name, text);
  }
  CliResult audit(std::vector<std::string> flags = {"--format", "json"}) {
    flags.insert(flags.begin(), {"audit", write().string()});
    return cli(flags);
  }
  /// Each finding as "warning early-hit", with "; " between them.
  std::string found() {
    const Json document = audit().json();
    std::string text;
    for (const Json& finding : document["findings"])
      text += (text.empty() ? "" : "; ") + finding["severity"].get<std::string>() + " " +
              finding["rule"].get<std::string>();
    return text;
  }
  std::string found_as(const std::string& role) {
    set_role(role);
    return found();
  }

  Scratch scratch;
  Json header{{"format", "hitlens-recording"}, {"version", 1}};
  std::vector<Json> ticks;

 private:
  std::string art_lines_;
};

}  // namespace hitlens::app
