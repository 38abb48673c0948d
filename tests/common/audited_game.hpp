// Small recordings written by hand, and what the audit makes of them.
#pragma once

#include <fmt/core.h>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// Its art: "box" is 4 x 4 and solid; "wall" is 1 x 40; "glow" is 4 x 1 with alphas 255, 26, 25 and 25; and
/// "blank" has no solid pixel. No role is guessed, so that the pixels alone decide.
class AuditedGame : public testing::Test {
 protected:
  AuditedGame() {
    scratch.solid("box.png", 4, 4);
    scratch.solid("wall.png", 1, 40);
    scratch.png("blank.png", Image(4, 4));
    Image glow(4, 1, Color{9, 9, 9, 25});
    glow.pixels[0].a = 255;
    glow.pixels[1].a = 26;
    scratch.png("glow.png", glow);
    scratch.text("hitlens.json", R"({"contacts": [{"a": "*", "b": "*", "role": "none"}]})");
  }

  /// A header with `more` keys, and the art.
  static std::string header(const std::string& more = "") {
    std::string text =
        fmt::format(R"({{"format": "hitlens-recording", "version": 1{}{}}})", more.empty() ? "" : ", ", more);
    for (const char* art : {"box", "wall", "glow", "blank"})
      text += fmt::format("\n{{\"art\": \"{0}\", \"asset\": \"{0}.png\"}}", art);
    return text;
  }

  /// Its layer has the name of its art.
  static std::string sprite(int id, const std::string& art, double x, double y,
                            const std::string& more = "") {
    return fmt::format(R"({{"id": {0}, "art": "{1}", "layer": "{1}", "x": {2}, "y": {3}{4}{5}}})", id, art, x,
                       y, more.empty() ? "" : ", ", more);
  }

  static std::string tick(int number, const std::string& keys) {
    return fmt::format(R"({{"tick": {}{}{}}})", number, keys.empty() ? "" : ", ", keys);
  }

  /// Tick 0, with two sprites.
  static std::string start(const std::string& a, const std::string& b, const std::string& keys = "") {
    return tick(0, fmt::format(R"("all": [{}, {}]{}{})", a, b, keys.empty() ? "" : ", ", keys));
  }

  TestPath write(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text.append(line).push_back('\n');
    return scratch.text("game.jsonl", text);
  }

  CliResult audit(const std::vector<std::string>& lines,
                  std::vector<std::string> flags = {"--format", "json"}) {
    flags.insert(flags.begin(), {"audit", write(lines).string()});
    return cli(flags);
  }

  /// The findings, each as "rule a-b first..last", with "; " between them.
  std::string found(const std::vector<std::string>& lines, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--format", "json"});
    const CliResult result = audit(lines, flags);
    EXPECT_EQ(result.err, "");
    const Json document = result.json();
    std::string text;
    for (const Json& finding : document["findings"]) {
      text += fmt::format("{}{} {}-{} {}..{}", text.empty() ? "" : "; ", finding["rule"].get<std::string>(),
                          finding["a"].dump(), finding["b"].dump(), finding["tick"].dump(),
                          finding["last_tick"].dump());
    }
    return text;
  }

  const std::string hit = R"("hits": [{"a": 2, "b": 1, "by": "game.py:7"}])";
  const std::string miss = R"("misses": [{"a": 1, "b": 2, "by": "game.py:9"}])";
  const std::string complete = R"("complete": [["box", "wall"]])";
  Scratch scratch;
};

}  // namespace hitlens::app
