#include "common/level_files.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/text.hpp"

namespace hitlens::app {

void write_test_tileset(Scratch& scratch) {
  Image sheet(7 * 16, 16);
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < sheet.w; ++x) {
      const int id = x / 16;
      if (id == 4 ? x % 16 < 4 && y < 8 : id == 6 ? x % 16 + y >= 15 : id != 2)
        sheet.at(x, y) = rgb(0x405060 + 0x1000 * id);
    }
  }
  scratch.png("t.png", sheet);
  scratch.text(
      "t.tsx",
      R"(<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png" width="112" height="16"/>
    <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
    <tile id="1"><objectgroup><object y="1" width="16" height="15"/></objectgroup></tile>
    <tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile>
    <tile id="4"><objectgroup><object width="4" height="8"/></objectgroup></tile>
    <tile id="5"><objectgroup><object x="1" width="15" height="16"/></objectgroup></tile>
    <tile id="6"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
  </tileset>)");
}

std::string gids_of(const std::string& cells) {
  static const std::vector<std::string_view> names{"air",      "block",        "low_by_1",    "shape_only",
                                                   "art_only", "small_corner", "narrow_by_1", "slope"};
  std::string gids;
  for (const std::string_view cell : split(cells, ',')) {
    const auto named = std::ranges::find(names, trimmed(cell));
    gids += (named != names.end() ? std::to_string(named - names.begin()) : std::string(cell)) + ",";
  }
  return gids.substr(0, gids.size() - 1);
}

std::string tile_layer(const std::string& attributes, const std::string& cells) {
  return fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, gids_of(cells));
}

TestPath write_test_map(Scratch& scratch, const std::vector<std::string>& rows, const std::string& more,
                        const std::string& name) {
  write_test_tileset(scratch);
  return scratch.text(
      name,
      fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="t.tsx"/>
    <layer name="g" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer>{3}</map>)",
                  std::ranges::count(rows[0], ',') + 1, rows.size(),
                  gids_of(fmt::format("{}", fmt::join(rows, ",\n"))), more));
}

std::string packed_gids(const std::vector<std::uint32_t>& gids) {
  std::vector<Bytef> bytes;
  for (const std::uint32_t gid : gids) {
    for (const int shift : {0, 8, 16, 24}) bytes.push_back(static_cast<Bytef>(gid >> shift));
  }
  const auto length = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(length);
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes.data(), length);
  return to_base64(packed.substr(0, size));
}

std::string ldtk_project(const std::string& holder) {
  return R"({"jsonVersion": "1.5.3", "defs": {
    "layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": "dirt"}]}],
    "tilesets": [{"uid": 9, "identifier": "t", "relPath": "t.png", "tileGridSize": 16}]}, )" +
         holder + "}";
}

std::string ldtk_level(const std::string& name, const std::string& values, const std::string& tiles,
                       const std::string& more) {
  return fmt::format(R"({{"identifier": "{}", "pxWid": 48, "pxHei": 32, "layerInstances": [{}
    {{"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 2, "layerDefUid": 1,
     "__tilesetDefUid": 9, "intGridCsv": [{}], "autoLayerTiles": [{}]}}]}})",
                     name, more, values, tiles);
}

}  // namespace hitlens::app
