#include "common/over_limits.hpp"

#include <zlib.h>

#include "common/level_files.hpp"
#include "common/process.hpp"

namespace hitlens::app {
namespace {

using namespace std::string_literals;

std::string repeated(const std::string& part, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += part;
  return all;
}

/// Zeros follow the text, which cost no space on disk.
TestPath padded(Scratch& scratch, const std::string& name, const std::string& start, std::uintmax_t size) {
  TestPath file = scratch.text(name, start);
  fs::resize_file(file, size);
  return file;
}

auto file_of(const std::string& name, const std::string& content) {
  return [=](Scratch& scratch) { return scratch.text(name, content); };
}

auto map_of(const std::string& size, const std::string& data = "") {
  return file_of(
      "a.tmx",
      fmt::format(R"(<map {} tilewidth="16" tileheight="16"><layer name="a">{}</layer></map>)", size, data));
}

/// `count` sprites of 4 x 4 with these keys.
auto scene_of(const std::string& keys, int count = 1) {
  return [=](Scratch& scratch) {
    scratch.solid("a.png", 4, 4);
    const std::string sprite = R"({"asset": "a.png")" + keys + "}";
    return scratch.scene(repeated(sprite + ",", count - 1) + sprite);
  };
}

/// A large picture's data under a header that says 1 x 1.
TestPath png_bomb(Scratch& scratch) {
  std::string bytes = encode_png(Image(2048, 2048));
  bytes.replace(16, 8, "\0\0\0\1\0\0\0\1"s);
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(bytes.data() + 12), 17);
  for (int i = 0; i < 4; ++i) bytes[29 + i] = static_cast<char>(sum >> (24 - 8 * i));
  return scratch.text("bomb.png", bytes);
}

}  // namespace

const std::vector<OverLimitCase>& over_limit_cases() {
  constexpr std::uintmax_t two_gib = std::uintmax_t{2} << 30;
  const std::string side = "limit of 16384 pixels a side";
  const std::string pixels = "limit of 2^28";
  const std::string deep = "limit of 64 levels";
  const std::string coordinate = "limits -16777216 to 16777216";
  static const std::vector<OverLimitCase> cases{
      {"a 2 GiB BMP", "inspect", side,
       [](Scratch& s) {
         return padded(s, "a.bmp", "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\0\x50\0\0\0\x50\0\0"s, two_gib);
       }},
      {"a 2 GiB PNG", "inspect", side,
       [](Scratch& s) {
         return padded(s, "a.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0"s, two_gib);
       }},
      {"an SVG as large as its shapes", "inspect", side,
       file_of("a.svg", R"(<svg><rect width="20000" height="20000"/></svg>)")},
      {"a PNM whose comment hides its size", "inspect", side,
       file_of("a.pgm", "P5 #\r40000 40000 255\n1 1\n")},
      {"an atlas frame", "inspect", side,
       file_of("a.xml", R"(<TextureAtlas><SubTexture name="f" x="0" y="0" width="1" height="1"
                           frameX="0" frameY="0" frameWidth="16385" frameHeight="1"/></TextureAtlas>)")},
      {"a scaled sprite", "report", side, scene_of(R"(, "scale": 4097)")},
      {"a turned sprite", "report", side, scene_of(R"(, "scale": 4000, "rotation": 45)")},
      {"atlas pixels", "inspect", pixels,
       file_of("a.atlas", "a.png\n" + repeated("f\nbounds: 0,0,1,1\noffsets: 0,0,16384,8192\n", 3))},
      {"GIF pixels", "inspect", pixels,
       file_of("a.gif", "GIF89a\0\x20\0\x20\0\0\0"s + repeated(",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s, 5) + ";")},
      {"Aseprite pixels", "inspect", pixels,
       file_of("a.ase", "\0\0\0\0\xE0\xA5\5\0\0\x20\0\x20\x20\0"s + std::string(200, '\0'))},
      {"tagged frames", "inspect", "limit of 2^22",
       file_of("a.json", R"({"frames": [)" +
                             repeated(R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},)", 20'000) +
                             R"(], "meta": {"frameTags": [)" +
                             repeated(R"({"name": "a", "from": 0, "to": 19999},)", 20'000) + "]}}")},
      {"a 2 GiB scene", "report", "limit of 64 MiB",
       [](Scratch& s) { return padded(s, "a.json", "{", two_gib); }},
      {"a 2 GiB atlas", "inspect", "limit of 64 MiB",
       [](Scratch& s) { return padded(s, "a.xml", "<TextureAtlas>", two_gib); }},
      {"nested JSON", "report", deep,
       [](Scratch& s) { return s.text("a.json", std::string(60 << 20, '[')); }},
      {"nested XML", "inspect", deep,
       [](Scratch& s) { return s.text("a.xml", repeated("<a>", 8'000'000) + repeated("</a>", 8'000'000)); }},
      {"200,001 sprites", "report", "limit of 200,000", scene_of("", 200'001)},
      {"3,000,000 sprites", "report", "limit of 200,000", scene_of("", 3'000'000)},
      {"a position", "report", coordinate, scene_of(R"(, "x": -16777217)")},
      {"a move", "report", coordinate, scene_of(R"(, "move": [0, 16777217])")},
      {"5,000,703 pairs", "report", "limit of 5,000,000", scene_of("", 3163)},
      {"200,000 sprites in one place", "report", "limit of 5,000,000", scene_of("", 200'000)},
      {"a zero scale", "report", "a scale cannot be 0", scene_of(R"(, "scale": [1, 0])")},
      {"an infinite scale", "report", "number overflow", scene_of(R"(, "scale": 1e999)")},
      {"an infinite scale in quotes", "report", "scale: must be a number", scene_of(R"(, "scale": "inf")")},
      {"a 2 GiB level", "audit", "limit of 256 MiB",
       [](Scratch& s) { return padded(s, "a.tmx", "<map>", two_gib); }},
      {"a level 2^18 + 16 wide", "audit", "limit of 2^18", map_of(R"(width="16385" height="1")")},
      {"a level of 4097 x 4096 tiles", "audit", "limit of 2^24", map_of(R"(width="4097" height="4096")")},
      {"a chunk of 2^32 tiles", "audit", "limit of 2^24",
       map_of(R"(infinite="1")",
              R"(<data encoding="csv"><chunk x="0" y="0" width="65536" height="65536">1</chunk></data>)")},
      {"chunks 2^18 apart", "audit", "limit of 2^18",
       map_of(
           R"(infinite="1")",
           R"(<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="16384" y="0" width="1" height="1">1</chunk></data>)")},
      {"a layer that outgrows its size", "audit", "unpacks to more than its stated size",
       map_of(R"(width="2" height="2")", R"(<data encoding="base64" compression="zlib">)" +
                                             packed_gids(std::vector<std::uint32_t>(9999)) + "</data>")},
      {"an LDtk level 2^18 + 1 wide", "audit", "limit of 2^18",
       file_of("a.ldtk", ldtk_project(R"("levels": [{"identifier": "a", "pxWid": 262145, "pxHei": 1}])"))},
      {"a PNG that outgrows its size", "inspect", "outgrows the stated size", png_bomb}};
  return cases;
}

CliResult run_capped(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"prlimit", "--as=1073741824", program_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_program(command);
}

}  // namespace hitlens::app
