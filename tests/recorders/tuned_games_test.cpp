// The lines that `hitlens tune` prints, pasted into games that run in the real engines.
#include "art/hitboxes/fit.hpp"
#include "recorders/godot_game.hpp"
#include "recorders/pasted_shapes.hpp"
#include "recorders/pygame_games.hpp"

namespace hitlens::app {

class TunedPygame : public PygameGames {
 protected:
  struct Played {
    int deaths = 0;
    int unfair = 0;
  };

  /// `code` has the lines for each comment that starts with "Paste".
  Played play(int seed, const std::map<std::string, std::string>& code = {}) {
    std::string source = read_file(source_folder() / "tests/recorders/pygame/meteors.py");
    for (const auto& [place, lines] : code)
      source.replace(source.find("# Paste " + place), 8 + place.size(), lines);
    const CliResult result = record({scratch.text("meteors.py", source).string(), std::to_string(seed)});
    return {std::stoi(result.out), audit_report(file)["warning_count"].get<int>()};
  }

  /// The line for what `shapes --fit box` makes of a layer's picture.
  static std::string fitted_line(const Play& seen, const std::string& layer) {
    const ShownArt& art = seen.arts[seen.find_layer(layer)->groups[0][0]];
    const Shapes box = fit_shapes(seen.pose_of(art).upright->mask(), {FitKind::box});
    return paste_lines(seen, {{layer, {}, box}}).blocks.at(0).code;
  }
};
INSTANTIATE_TEST_SUITE_P(Debians, TunedPygame, testing::Values("old"),
                         [](const auto& which) { return which.param; });

TEST_P(TunedPygame, NineInTenUnfairDeathsAreGoneOnAnotherSeed) {
  scratch.text("hitlens.json", R"({"contacts": [{"a": "Ship", "b": "Meteor", "role": "hurts"}]})");
  play(1);
  ASSERT_EQ(cli({"tune", file, "-o", scratch / "tuning.json"}).status, 0);
  EXPECT_TRUE(fits_schema("tuning", {scratch / "tuning.json"}));
  const Json tuning = json_file(scratch / "tuning.json");
  std::map<std::string, std::string> tuned{{"shared", tuning["shared_code"].get<std::string>()}};
  std::map<std::string, std::string> fitted = tuned;
  const Play seen = play_in(file);
  for (const Json& block : tuning["paste"]) {
    const auto layer = block["layer"].get<std::string>();
    tuned[layer] = block["code"].get<std::string>();
    fitted[layer] = fitted_line(seen, layer);
  }

  const Played before = play(2);
  const Played after = play(2, tuned);
  EXPECT_GE(before.unfair, 20);
  EXPECT_LE(10 * after.unfair, before.unfair);
  EXPECT_GE(2 * after.deaths, before.deaths);
  EXPECT_LT(after.unfair, play(2, fitted).unfair);
}

TEST_P(GodotGame, PastedLinesGiveTheTunedShapesToAScaledBodyWithAScaledAndOffsetSprite) {
  const auto play_with = [&](const std::map<std::string, std::string>& code) {
    std::string script = "\nfunc build():\n  last_tick = 3\n  var body\n  var holder\n";
    for (const auto& [layer, lines] : code) {
      script += fmt::format(R"gd(  body = block("Area2D", "{}", Vector2(50, 50))
  body.scale = Vector2(2, 2)
  body.get_child(1).scale = Vector2(1.5, 1.5)
  body.get_child(1).position = Vector2(3, -5)
  body.get_child(1).offset = Vector2(2, 1)
  holder = body.get_child(0)
  holder.rotation = 0.5
)gd",
                            layer) +
                lines;
    }
    const std::string node = "$CollisionShape2D";
    for (std::size_t at = 0; (at = script.find(node)) != std::string::npos;)
      script.replace(at, node.size(), "  holder");
    play(script);
    return play_in(file);
  };
  const TunedHitboxes tuned{{"Box", {}, {{Shape::Kind::rect, {{1, 2}, {7, 5}}}}},
                            {"Circle", {}, {{Shape::Kind::circle, {{3, 5}}, 2}}},
                            {"Capsule", {}, {{Shape::Kind::capsule, {{2, 3}, {6, 3}}, 1}}}};
  expect_pasted(tuned,
                play_with(code_by_layer(play_with({{"Box", ""}, {"Circle", ""}, {"Capsule", ""}}), tuned)));
}

}  // namespace hitlens::app
