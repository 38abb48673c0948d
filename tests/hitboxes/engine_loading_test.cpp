// Exports of all the sample art, loaded in the real Box2D 3 and the real Phaser 3 and 4.
#include <fmt/core.h>

#include <numeric>
#include <set>
#include <sstream>
#include <tuple>

#include "art/art_walk.hpp"
#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/fit_frames.hpp"
#include "common/chromium.hpp"

namespace hitlens::app {

/// Collects exports, so that each engine is started once for all of them.
class EngineLoading : public testing::Test {
 protected:
  static AssetShapes all_frames_of(const AssetRef& ref) {
    AssetShapes shapes{.ref = ref, .asset = std::make_shared<const Asset>(load_asset(ref))};
    shapes.frames.resize(shapes.asset->frames.size());
    std::iota(shapes.frames.begin(), shapes.frames.end(), 0);
    return shapes;
  }

  void add_every_fit(const AssetRef& ref) {
    AssetShapes shapes = all_frames_of(ref);
    // The samples hold the same pictures in several formats, and fitting is most of these tests' time.
    std::erase_if(shapes.frames, [&](int index) {
      const Frame& frame = shapes.asset->frames[index];
      const std::vector<Color>& pixels = frame.image->pixels;
      const std::string_view bytes(reinterpret_cast<const char*>(pixels.data()),
                                   pixels.size() * sizeof(Color));
      return !seen_frames.emplace(std::hash<std::string_view>()(bytes), frame.image->w, frame.pivot).second;
    });
    for (std::size_t kind = 0; kind < fit_names().size(); ++kind) {
      shapes.hitboxes.groups["body"] = fit_frames(
          *shapes.asset, shapes.frames, 1, {static_cast<FitKind>(kind)}, Combine::each, shapes.warnings);
      add_exports(shapes, fmt::format("{} as {}", ref.path, fit_names()[kind]));
    }
  }

  void add_folder(const fs::path& folder) {
    ArtWalk({folder.string()}, {})
        .for_each([&](const fs::path& file) { add_every_fit({file}); },
                  [](const Diagnostic& error) { ADD_FAILURE() << error.text(); });
  }

  void add_exports(const AssetShapes& unprepared, const std::string& label) {
    for (const double scale : {1.0, 0.5}) {
      AssetShapes shapes = unprepared;
      make_fixtures(shapes, {.scale = scale});
      const std::string wanted = wanted_of(shapes);
      const auto line = [&](auto write, ShapeExport job) {
        std::ostringstream out;
        job.scale = scale;
        job.next_asset = [next = &shapes]() mutable { return std::exchange(next, nullptr); };
        write(out, job);
        std::string text = std::move(out).str();
        std::replace(text.begin(), text.end(), '\n', ' ');
        return fmt::format(R"({{"label": {}, "scale": {}, "wanted": {}, "export": {}}})", compact_json(label),
                           scale, wanted, text);
      };
      phaser_cases.append(line(write_matter_json, {})).append(",\n");
      // A pixel is then 0.02 m and 0.01 m, which are Box2D's two limits, or the usual 1/32 m.
      for (const double metre : scale == 1 ? std::vector{50.0, 100.0} : std::vector{16.0})
        box2d_cases.append(line(write_box2d_json, {.pixels_per_metre = metre, .y_up = metre == 50}))
            .append("\n");
    }
  }

  static std::string wanted_of(const AssetShapes& shapes) {
    Json wanted = Json::object();
    for (const Fixture& fixture : shapes.fixtures) {
      if (fixture.convex.empty() && fixture.circles.empty()) continue;
      const Image& image = *shapes.asset->frames[fixture.index].image;
      Json& frame = wanted[fixture.name];
      frame["size"] = json_of(Point{image.w, image.h});
      frame["pivot"] = json_of(fixture.pivot.value_or(Vec2{}));
      frame["convex"] = frame["circles"] = Json::array();
      for (const Ring& piece : fixture.convex) frame["convex"].push_back(json_of(piece));
      for (const Shape& circle : fixture.circles)
        frame["circles"].push_back({circle.points[0].x, circle.points[0].y, circle.radius});
    }
    return compact_json(wanted);
  }

  std::vector<std::string> phaser_command(const std::string& package, const Scratch& profile) {
    const fs::path page = scratch.text(
        package + ".html",
        fmt::format(R"(<!doctype html><meta charset="utf-8"><body><script src="cases.js"></script>
        <script src="file://{0}/node_modules/{1}/dist/phaser.min.js"></script>
        <script src="file://{0}/phaser.js"></script>)",
                    consumers.string(), package));
    return chromium_command(page, profile);
  }

  static Json result_in(const std::string& page) {
    const std::size_t start = page.find("RESULT ");
    if (start == std::string::npos) throw Error("the page did not finish: " + page);
    return Json::parse(page.substr(start + 7, page.rfind(" END") - start - 7));
  }

  void expect_both_engines_agree(int least_shapes) {
    scratch.text("cases.js", "const cases = [" + phaser_cases + "];");
    const Scratch second_profile;
    Process phaser3(phaser_command("phaser", scratch));
    Process phaser4(phaser_command("phaser4", second_profile));
    const CliResult box2d =
        run_program({"node", consumers / "box2d3.mjs", scratch.text("cases", box2d_cases)});
    ASSERT_EQ(box2d.status, 0) << box2d.err.substr(box2d.err.size() -
                                                   std::min<std::size_t>(box2d.err.size(), 900));
    for (const Json& result : {box2d.json(), result_in(phaser3.wait().out), result_in(phaser4.wait().out)}) {
      EXPECT_TRUE(result["faults"].empty())
          << result["faults"].size() << result["faults"].dump(1).substr(0, 2000);
      EXPECT_GE(result["shapes"].get<int>(), least_shapes);
    }
  }

  Scratch scratch;
  const fs::path consumers = source_folder() / "tests/consumers";
  std::set<std::tuple<std::size_t, int, std::optional<Vec2>>> seen_frames;
  std::string box2d_cases;
  std::string phaser_cases;
};

TEST_F(EngineLoading, EveryExportLoadsHoweverAwkwardItsShapes) {
  add_folder(source_folder() / "assets/sprites");
  // Lone pixels and thin lines, away from the middle of their frame.
  add_every_fit(
      {scratch.png("specks.png", image_of({"#.#.#...", "........", "##..#...", "##..#...", "##......"}))});
  AssetShapes drawn = all_frames_of({scratch.solid("generator_info.png", 40, 30)});
  const std::vector<Shapes> awkward{
      {{.points = {{5, 5}, {35, 35}, {35, 5}, {5, 35}}}},
      {{.points = {{0, 0}, {9, 0}, {9, 0}, {9, 9}, {0, 0}}}, {.points = {{1, 1}, {2, 2}, {3, 3}}}},
      {{.points = {{0, 0}, {9, 0}, {9, 9}, {0, 9}}, .holes = {{{5, 5}, {15, 5}, {15, 7}}}}},
      {Shape::of({3, 3, 0, 5}), {Shape::Kind::circle, {{4, 4}}, 0}, Shape::of({900, 700, 2, 1})},
      {{.points = {{0, 0}, {30, 0.1}, {40, 0.2}, {0, 0.3}}}},
      {{Shape::Kind::circle, {{4, 4}}, 3}, {Shape::Kind::circle, {{14, 4}}, 3}},
      {{Shape::Kind::circle, {{4, 4}}, 3}, {Shape::Kind::circle, {{14, 4}}, 12.5}}};
  for (std::size_t i = 0; i < awkward.size(); ++i) {
    drawn.hitboxes.groups["body"]["generator_info"] = awkward[i];
    add_exports(drawn, fmt::format("awkward shape {}", i));
  }
  expect_both_engines_agree(1000);
}

TEST_F(EngineLoading, TheSampleSprites) {
  SKIP_WITHOUT_SAMPLES();
  add_folder(sample_folder() / "sprites");
  const fs::path cases = sample_folder() / "cases/exports";
  add_every_fit({cases / "rope.png"});
  add_every_fit({cases / "off.png"});
  add_every_fit({cases / "stars.png", Grid{128, 128}});
  expect_both_engines_agree(3000);
}

TEST_F(EngineLoading, TheSampleAtlases) {
  SKIP_WITHOUT_SAMPLES();
  add_folder(sample_folder() / "atlases");
  expect_both_engines_agree(3000);
}

TEST(Box2DPiece, OneAtTheLimitCountsAsUnchanged) {
  const Box2DPiece at_limit = box2d_piece({{1, 0}, {1.02, 0}, {1.02, 2}, {1, 2}});
  EXPECT_NEAR(signed_area(at_limit.ring), 0.04, 1e-4);
  EXPECT_EQ(at_limit.lost + at_limit.added, 0);
}

TEST(Box2DPiece, OneUnderTheLimitIsWidened) {
  const Box2DPiece thin = box2d_piece({{1, 0}, {1.015, 0}, {1.015, 2}, {1, 2}});
  EXPECT_EQ(thin.lost, 0);
  EXPECT_NEAR(thin.added, 0.01, 1e-4);
}

TEST(Box2DPiece, WhatChangesIsSaid) {
  Scratch scratch;
  EXPECT_THAT(
      cli({"shapes", scratch.solid("a.png", 3, 40), "--to", "box2d", "--pixels-per-metre", "200"}).err,
      HasSubstr("1 piece reshaped, as Box2D would weld vertices (area lost: 0 px, added: 40"));
  EXPECT_THAT(cli({"shapes", scratch.solid("b.png", 2, 1), "--to", "box2d", "--pixels-per-metre", "200"}).err,
              HasSubstr("1 piece too small for Box2D, and not written (area lost: 2 px)"));
}

}  // namespace hitlens::app
