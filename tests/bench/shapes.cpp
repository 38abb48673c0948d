#include "bench/shapes.hpp"

#include <iostream>
#include <map>

#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app::bench {
namespace {

/// Interpolates alpha, so that a large size has smooth edges rather than long stairs.
oracle::Grid resampled(const Image& image, int side) {
  const auto alpha = [&](double x, double y) {
    return image
        .at(std::clamp(static_cast<int>(x), 0, image.w - 1), std::clamp(static_cast<int>(y), 0, image.h - 1))
        .a;
  };
  return oracle::grid_of(side, side, [&](Point p) {
    const double x = (p.x + 0.5) * image.w / side - 0.5;
    const double y = (p.y + 0.5) * image.h / side - 0.5;
    const double across = x - std::floor(x);
    return std::lerp(std::lerp(alpha(x, y), alpha(x + 1, y), across),
                     std::lerp(alpha(x, y + 1), alpha(x + 1, y + 1), across), y - std::floor(y)) >= 128;
  });
}

std::vector<fs::path> art_files() {
  std::vector<fs::path> files;
  for (const char* name : {"rock.png", "ring.png", "sword.png"})
    files.push_back(source_folder() / "assets/sprites" / name);
  if (!fs::exists(sample_folder())) {
    std::cout << "The sample sprites are absent, so only the demo art is used.\n";
    return files;
  }
  for (const char* name :
       {"kenney-playerShip1_blue", "kenney-ufoGreen", "kenney-enemyBlack1", "kenney-meteorBrown_big1",
        "kenney-planeRed1", "kenney-saw", "kenney-bee", "kenney-zombie_walk0", "sticker-hero",
        "sticker-cloud", "crawl-bat", "pixelboy-boar"}) {
    files.push_back(sample_folder() / "sprites" / (std::string(name) + ".png"));
  }
  return files;
}

}  // namespace

const Subjects& sprites_of(int side) {
  static const std::vector<fs::path> files = art_files();
  static std::map<int, Subjects> made;
  Subjects& subjects = made[side];
  if (!subjects.empty()) return subjects;
  for (const fs::path& file : files)
    subjects.emplace_back(resampled(*load_asset({file}).frames[0].image, side));
  subjects.emplace_back(oracle::grid_of(side, side, [&](Point p) {
    const double x = (p.x + 0.5) / side - 0.5;
    const double y = (p.y + 0.5) / side - 0.5;
    return std::hypot(x, y) < 0.37 + 0.13 * std::cos(5 * std::atan2(y, x));
  }));
  return subjects;
}

const Subjects& terrain() {
  static const Subjects made{Subject(oracle::grid_of(4096, 4096, [](Point p) {
    const bool underground = p.y > 1500 + 600 * std::sin(p.x / 410.0) + 130 * std::sin(p.x / 67.0);
    return underground && std::sin(p.x / 190.0 + p.y / 700.0) * std::sin(p.y / 140.0) < 0.55;
  }))};
  return made;
}

}  // namespace hitlens::app::bench
