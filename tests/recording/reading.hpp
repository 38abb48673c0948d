// Small recordings, and their ticks as text.
#pragma once

#include <fmt/format.h>

#include <fstream>

#include "common/fixtures.hpp"
#include "recording/recording.hpp"

namespace hitlens::app {

inline std::string sprite_in_brief(const RecordedSprite& sprite) {
  const Appearance& look = sprite.properties->appearance;
  return fmt::format("{}:{}@{},{}{}", sprite.id, sprite.properties->art, sprite.position.x, sprite.position.y,
                     look.rotation != 0 ? fmt::format("r{}", look.rotation) : "");
}

/// Such as "3 1:a@10,20 2:b@0,0r5 hit(1:a@10,20 2:b@0,0r5) -2". A later run's number comes first: "2/3".
inline std::string tick_in_brief(const Tick& tick) {
  std::string text = tick.run->number > 1 ? fmt::format("{}/{}", tick.run->number, tick.number)
                                          : std::to_string(tick.number);
  for (const RecordedSprite& sprite : tick.sprites) text += fmt::format(" {}", sprite_in_brief(sprite));
  for (const GameClaim& claim : tick.claims)
    text += fmt::format(" {}({} {})", claim.hit ? "hit" : "miss", sprite_in_brief(claim.a),
                        sprite_in_brief(claim.b));
  for (const GameId id : tick.gone) text += fmt::format(" -{}", id);
  return text;
}

struct WholeReading {
  std::vector<Tick> ticks;
  std::vector<std::string> briefs;
  std::vector<std::string> warnings;

  explicit WholeReading(const TestPath& file) {
    TickReader reader(file);
    while (const Tick* tick = reader.next()) {
      ticks.push_back(*tick);
      briefs.push_back(tick_in_brief(*tick));
    }
    warnings = texts_of(reader.warnings());
  }
  [[nodiscard]] const SpriteProperties& properties(std::size_t tick, std::size_t sprite = 0) const {
    return *ticks.at(tick).sprites.at(sprite).properties;
  }
};

class RecordingFiles : public testing::Test {
 protected:
  /// Lines 1 to 3.
  static constexpr const char* opening = R"({"format": "hitlens-recording", "version": 1}
{"art": "a", "asset": "a.png"}
{"art": "b", "asset": "b.png", "pivot": "center", "layer": "rocks", "flip_y": true}
)";

  RecordingFiles() {
    scratch.solid("a.png", 4, 4);
    scratch.solid("b.png", 6, 6);
  }
  /// Writes in place, as a game does.
  void write(const std::string& bytes) const { std::ofstream(file, std::ios::binary) << bytes; }
  void append(const std::string& bytes) const {
    std::ofstream(file, std::ios::binary | std::ios::app) << bytes;
  }
  /// The first of `lines` is line 4.
  [[nodiscard]] WholeReading read(const std::string& lines) const {
    write(opening + lines);
    return WholeReading(file);
  }

  Scratch scratch;
  TestPath file = scratch / "game.jsonl";
  Progress progress;
};

}  // namespace hitlens::app
