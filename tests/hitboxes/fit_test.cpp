#include "art/hitboxes/fit.hpp"

#include "grainy.hpp"
#include "guarantees.hpp"

namespace hitlens::app {

TEST(Fit, VerticesLieOnPixelCorners) {
  EXPECT_EQ(trace(Mask(16, 16, true)).at(0).points, (Ring{{0, 0}, {16, 0}, {16, 16}, {0, 16}}));
  const Shapes diagonal = trace(image_of({"#.", ".#"}).mask(1));
  ASSERT_EQ(diagonal.size(), 2U);
  EXPECT_EQ(diagonal[1].points, (Ring{{1, 1}, {2, 1}, {2, 2}, {1, 2}}));
}

TEST(Fit, AHoleIsOutside) {
  const Shape ring = trace(image_of({"#####", "#...#", "#...#", "#...#", "#####"}).mask(1)).at(0);
  EXPECT_EQ(signed_area(ring.points) + signed_area(ring.holes.at(0)), 16);
  EXPECT_FALSE(ring.contains({2.5, 2.5}));
}

TEST(Fit, AStaircaseBecomesOneEdge) {
  const Mask slope = oracle::grid_of(64, 64, [](Point p) { return p.x <= p.y; }).mask();
  EXPECT_EQ(vertex_count(trace(slope)), 130U);
  EXPECT_LE(vertex_count(fit_shapes(slope, {.tolerance = 1})), 4U);
  expect_guarantees(slope, 1);
}

TEST(Fit, ANonagonBecomesTwoPieces) {
  const Shape nonagon{.points{{3, 0}, {6, 0}, {9, 2}, {10, 5}, {9, 8}, {5, 10}, {1, 8}, {0, 5}, {1, 2}}};
  const std::vector<Ring> pieces = convex_pieces(nonagon);
  ASSERT_EQ(pieces.size(), 2U);
  EXPECT_LE(std::max(pieces[0].size(), pieces[1].size()), 8U);
  EXPECT_EQ(signed_area(pieces[0]) + signed_area(pieces[1]), signed_area(nonagon.points));
}

TEST(Fit, TheGuaranteesHoldOnAwkwardMasks) {
  oracle::Random random(16);
  for (int round = 0; round < 150; ++round) {
    const int side = random.between(3, 30);
    const int n = random.between(2, 7);
    const auto nested = [&](Point p) {
      return std::max(std::abs(p.x - side / 2), std::abs(p.y - side / 2)) % n < (n + 1) / 2;
    };
    const auto lines = [&](Point p) { return (p.x + p.y / n) % 7 == 0 || p.y == side / 2; };
    const auto noise = [&](Point) { return random.between(0, 8) < n; };
    const Mask mask = (round % 4 == 0   ? oracle::grid_of(side, side, nested)
                       : round % 4 == 1 ? oracle::grid_of(side, side, lines)
                       : round % 4 == 2 ? oracle::grid_of(side, side, noise)
                                        : oracle::small_grid(random, 60))
                          .mask();
    for (const double tolerance : {0.0, 0.8, 1.0, 3.0, 20.0})
      ASSERT_NO_FATAL_FAILURE(expect_guarantees(mask, tolerance))
          << "round " << round << ", tolerance " << tolerance;
  }
}

TEST(Fit, TheGuaranteesHoldOnEverySampleSprite) {
  SKIP_WITHOUT_SAMPLES();
  for (const auto& entry : fs::directory_iterator(sample_folder() / "sprites")) {
    const Mask mask = load_asset({entry.path()}).frames[0].image->mask(1);
    for (const double tolerance : {0, 1, 3})
      ASSERT_NO_FATAL_FAILURE(expect_guarantees(mask, tolerance))
          << entry.path() << ", tolerance " << tolerance;
  }
}

TEST(Fit, SimpleShapesFindTheShapeThatMadeTheMask) {
  for (const auto& [kind, shape] : {std::pair{FitKind::circle, Shape{Shape::Kind::circle, {{30, 25}}, 17}},
                                    {FitKind::capsule, {Shape::Kind::capsule, {{12, 40}, {45, 15}}, 8}},
                                    {FitKind::hull, {.points{{5, 5}, {50, 9}, {20, 55}}}},
                                    {FitKind::tight_box, Shape::of({3, 4, 20, 30})}}) {
    const Mask mask = rasterize({shape}, Placement(60, 60, {})).mask;
    const Misfit misfit = misfit_of(fit_shapes(mask, {kind}), mask);
    EXPECT_LT(misfit.missed.mask.count() + misfit.added.mask.count(), mask.count() / 12)
        << fit_names()[static_cast<int>(kind)];
  }
  EXPECT_EQ(fit_shapes(image_of({"###.....", "########", "###....."}).mask(1), {FitKind::box}),
            Shapes{Shape::of({0, 0, 3, 3})});
}

// With some of these sizes, a straight side lies within a rounding error of a row's middle.
TEST(Fit, ALevelCapsuleIsFoundAtEverySize) {
  for (int span = 10; span < 50; ++span) {
    for (int radius = 4; radius < 9; ++radius) {
      const Shape capsule{Shape::Kind::capsule, {{10, 10}, {10.0 + span, 10}}, radius + 0.0};
      const Mask mask = rasterize({capsule}, Placement(70, 20, {})).mask;
      const Misfit misfit = misfit_of(fit_shapes(mask, {FitKind::capsule}), mask);
      EXPECT_LT(misfit.missed.mask.count() + misfit.added.mask.count(), mask.count() / 12)
          << span << " long, radius " << radius;
    }
  }
}

TEST(Fit, TheBoxOfATallMaskIsNotHeldToTheRowsThatWereTried) {
  // 200 rows are tried in steps of 4, and neither edge of the block lies on one.
  const auto solid = [](Point p) { return p.x == 0 || (p.y >= 51 && p.y < 150); };
  EXPECT_EQ(fit_shapes(oracle::grid_of(20, 200, solid).mask(), {FitKind::box}),
            Shapes{Shape::of({0, 51, 20, 99})});
}

TEST(Fit, FramesAreCombinedByTheirPivots) {
  Asset asset;  // The one solid pixel of each frame lies at its pivot.
  asset.frames = {{.image = std::make_shared<Image>(image_of({"#..", "..."})), .pivot = Vec2{0, 0}},
                  {.image = std::make_shared<Image>(image_of({"...", "..#"})), .pivot = Vec2{2, 1}}};
  EXPECT_EQ(between_frames(asset.frames[0], asset.frames[1]), (Point{2, 1}));
  for (const Combine combine : {Combine::union_of, Combine::intersection_of}) {
    const PlacedMask both = combined_mask(asset, {0, 1}, 1, combine);
    EXPECT_EQ(both.mask.bounds().moved(both.origin), (Rect{0, 0, 1, 1}));
  }
}

TEST(Fit, MaxVerticesIsKept) {
  const std::string slime = source_folder() / "assets/sprites/slime.json";
  EXPECT_LE(cli({"shapes", slime, "--max-vertices", "7"}).json()["frames"][0]["polygons"][0]["outer"].size(),
            7U);
}

TEST(Fit, CombinedFramesShareOneShape) {
  const std::string slime = source_folder() / "assets/sprites/slime.json";
  for (const auto& [combine, exact_side] :
       {std::pair{"union", "missed_pixels"}, {"intersection", "added_pixels"}}) {
    const Json frames = cli({"shapes", slime, "--animation", "hop", "--combine", combine, "--tolerance", "0"})
                            .json()["frames"];
    ASSERT_EQ(frames.size(), 6U);
    for (const Json& frame : frames)
      EXPECT_TRUE(frame[exact_side] == 0 && frame["polygons"] == frames[0]["polygons"]);
  }
}

TEST(Fit, ABudgetOnGrainyArtIsMetOrNearlyTheLeastThatKeepsEveryRing) {
  const Mask mask = grainy_glow(96).mask(1);
  const Shapes exact = trace(mask);
  const std::size_t rings = all_rings(exact).size();
  ASSERT_GT(rings, 300U);
  for (const std::size_t most : {std::size_t{64}, rings * 4, vertex_count(exact) - 1}) {
    const Shapes fitted = fit_shapes(mask, {.most_vertices = static_cast<int>(most)});
    EXPECT_EQ(all_rings(fitted).size(), rings);
    EXPECT_TRUE(is_valid_geometry(fitted));
    if (most == 64) {
      EXPECT_LT(vertex_count(fitted), rings * 7 / 2);
      continue;
    }
    EXPECT_EQ(vertex_count(fitted), most);
    const Misfit misfit = misfit_of(fitted, mask);
    EXPECT_LT(misfit.missed.mask.count() + misfit.added.mask.count(), mask.count() / 20);
  }
}

TEST(Fit, ThinningKeepsEveryRingValidOnNoise) {
  oracle::Random random(5);
  for (int round = 0; round < 300; ++round) {
    const int side = random.between(4, 24);
    const int density = random.between(2, 8);
    const Shapes exact =
        trace(oracle::grid_of(side, side, [&](Point) { return random.between(0, 9) < density; }).mask());
    const Shapes fewer = thinned(exact, round % 2 == 0 ? 0 : vertex_count(exact) * 2 / 3);
    ASSERT_TRUE(fewer.empty() || is_valid_geometry(fewer)) << "round " << round;
    const auto same_turn = [](const Ring& a, const Ring& b) { return signed_area(a) * signed_area(b) > 0; };
    ASSERT_TRUE(std::ranges::equal(all_rings(exact), all_rings(fewer), same_turn)) << "round " << round;
  }
}

TEST(Fit, APolygonThatCrossesItselfIsCoveredOnce) {
  double area = 0;
  for (const Ring& piece : convex_pieces({.points{{0, 0}, {8, 8}, {8, 0}, {0, 8}}}))
    area += signed_area(piece);
  EXPECT_EQ(area, 32);
}

TEST(Fit, AnExactOutlineCoversItsArtUnderAnyTransform) {
  oracle::Random random(21);
  const Image art = image_of({"##.#.", "#.###", "###.."});
  const Shapes outline = trace(art.mask(1));
  const std::vector<double> scales{1, -1, 2, 0.5, -1.5};
  for (int round = 0; round < 300; ++round) {
    const Transform transform{{random.between(0, 10) / 2.0, random.between(0, 6) / 2.0},
                              random.between(0, 1) == 1,
                              random.between(0, 1) == 1,
                              {random.from(scales), random.from(scales)},
                              random.between(0, 3) * 90.0 + (round % 4 == 0 ? 17 : 0)};
    const Misfit misfit = misfit_of(rasterize(outline, art, transform), place(art.mask(1), transform));
    ASSERT_EQ(misfit.missed.mask.count() + misfit.added.mask.count(), 0) << "round " << round;
  }
}

}  // namespace hitlens::app
