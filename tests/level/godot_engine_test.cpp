// The collision of Godot levels, held against the real engines' pixel by pixel.
#include "common/godot.hpp"
#include "level/level_fixture.hpp"

namespace hitlens::app {
namespace {

class LevelsInGodot : public testing::TestWithParam<int> {};

TEST_P(LevelsInGodot, SeededScenesCollideWhereTheEngineSays) {
  const int version = GetParam();
  SKIP_WITHOUT_GODOT(version);
  Scratch scratch;
  const Json scenes = godot_result(
      version, scratch, read_file(source_folder() / fmt::format("tests/level/godot/seeded{}.gd", version)));
  ASSERT_EQ(scenes.size(), 16U);
  for (std::size_t seed = 0; seed < scenes.size(); ++seed) {
    const LevelFile loaded = load_levels({scratch / fmt::format("level{}.tscn", seed)});
    EXPECT_TRUE(loaded.is_whole) << seed;
    const LevelRoles roles(loaded.levels.at(0), {});
    const auto side = static_cast<int>(scenes[seed].size());
    const Rect area{-side / 2, -side / 2, side, side};
    const Mask solid = roles.mask_of(LevelRole::solid)->window(area);
    const Mask one_way = roles.mask_of(LevelRole::one_way)->window(area);
    std::map<char, int> counts;
    int wrong = 0;
    for (int y = 0; y < side; ++y) {
      const std::string& row = scenes[seed][y].get_ref<const std::string&>();
      for (int x = 0; x < side; ++x) {
        ++counts[row[x]];
        wrong += row[x] != '?' && row[x] != (solid.get({x, y})     ? '#'
                                             : one_way.get({x, y}) ? '-'
                                                                   : '.')
                     ? 1
                     : 0;
      }
    }
    EXPECT_EQ(wrong, 0) << "seed " << seed;
    EXPECT_GT(counts['#'], 300) << seed;
    // A pixel whose centre is on an edge proves nothing, so those must be few.
    EXPECT_LT(8 * counts['?'], counts['#'] + counts['-']) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Versions, LevelsInGodot, testing::Values(3, 4), testing::PrintToStringParamName());

}  // namespace
}  // namespace hitlens::app
