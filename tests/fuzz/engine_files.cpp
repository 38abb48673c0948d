#include "fuzz/engine_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "art/asset.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/text_file.hpp"
#include "level/level_file.hpp"
#include "level/outlines.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {
namespace {

/// A project with the images a.png and b.png, which goes when the program ends.
class StockProject {
 public:
  StockProject() {
    fs::create_directories(folder_);
    Image image(128, 64, rgb(0xFF00FF));
    for (int i = 0; i < image.h; ++i) image.at(i, i) = {};
    write_file(folder_ / "a.png", encode_png(image));
    write_file(folder_ / "b.png", encode_png(Image(8, 8, rgb(0))));
    write_file(
        folder_ / "m_0_0.tmx",
        R"(<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="walls"><object width="4" height="4"/></objectgroup></map>)");
    write_file(folder_ / "project.godot", "config_version=5\n");
  }
  StockProject(const StockProject&) = delete;
  StockProject& operator=(const StockProject&) = delete;
  ~StockProject() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path operator/(const std::string& name) const { return folder_ / name; }

 private:
  fs::path folder_ = fs::temp_directory_path() / ("hitlens-fuzz-project-" + std::to_string(getpid()));
};

/// Frames near the size limit are valid, and only slow the search down, so a number that could be such a side
/// keeps two digits. Larger ones stay, to try the limits.
std::string with_small_sides(std::string text) {
  constexpr const char* digits = "0123456789";
  for (std::size_t at = 0; (at = text.find_first_of(digits, at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
    const double value = parse_number(text.substr(at, end - at)).value_or(0);
    const bool is_slow = value > 300 && value <= limits::image_side;
    if (is_slow) text.erase(at + 2, end - at - 2);
    at = is_slow ? at + 2 : end;
  }
  return text;
}

/// Seeds from real projects name their own images. Each name of more than one letter becomes a.png.
std::string with_stock_images(std::string text) {
  for (std::size_t at = 0; (at = text.find(".png", at)) != std::string::npos; ++at) {
    std::size_t start = text.find_last_of("\">:", at) + 1;
    if (text.compare(start, 2, "//") == 0) start += 2;  // After "res:".
    if (at <= start + 1) continue;
    text.replace(start, at - start, "a");
    at = start + 1;
  }
  return text;
}

/// What was read must be safe to collide with, to audit and to merge.
void audit_if_small(const std::shared_ptr<const Level>& level) {
  const auto roles = std::make_shared<const LevelRoles>(level, RoleChoices());
  if (std::max(level->extent.w, level->extent.h) > 1000) return;
  Progress progress;
  LevelAuditOptions every_rule;
  every_rule.rules.set(rule::uncovered_art.name, RuleSettings::Choice::on);
  audit_level(roles, every_rule, progress);
  level_outlines(*roles, 0, progress);
}

std::string engine_file_name(const std::string& target, const std::string& bytes) {
  if (target == "cocos") return "a.plist";
  if (target == "unity") return "a.png.meta";
  if (target == "gamemaker") return "a.yy";
  if (target == "godot") return bytes.find("[gd_resource") != std::string::npos ? "a.tres" : "a.tscn";
  if (target == "tileset") return first_character(bytes) == '{' ? "a.tsj" : "a.tsx";
  if (target == "tiled_map") return first_character(bytes) == '{' ? "a.tmj" : "a.tmx";
  if (target == "ldtk") return "a.ldtk";
  if (target == "godot_level") return "a.tscn";
  if (target == "tiled_world") return "a.world";
  return "";
}

}  // namespace

bool fuzz_engine_file(const std::string& target, const std::string& bytes) {
  const std::string name = engine_file_name(target, bytes);
  if (name.empty()) return false;
  // That would be taken for a picture, and SDL2_image 2.6 leaks 16 bytes for an SVG that has no size.
  if (bytes.find("<svg") != std::string::npos) return true;
  static const StockProject project;
  static PageCache pages;
  const fs::path file = project / name;
  std::ofstream(file, std::ios::binary) << with_stock_images(with_small_sides(bytes));
  static_cast<void>(is_art_file(file));  // What a folder's walk asks.
  Progress progress;
  FileTrail trail;
  if (target == "godot" || !is_level_file(file)) {
    load_asset({file}, progress, trail, pages);
    return true;
  }
  for (const auto& level : load_levels({file}, progress, trail, pages).levels) audit_if_small(level);
  return true;
}

}  // namespace hitlens::app
