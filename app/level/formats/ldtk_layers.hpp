// The layers of one LDtk level. The results of its rules are in the file, so none is evaluated.
#pragma once

#include "io/json_value.hpp"
#include "level/formats/ldtk_json.hpp"
#include "level/formats/level_builder.hpp"

namespace hitlens::app {

/// The items under a key, or none when it is absent or null.
std::vector<JsonValue> ldtk_list(JsonObject& object, std::string_view key);

/// Holds a project's definitions, and reads its levels with them.
class LdtkLayers {
 public:
  /// The JSON must outlive this.
  LdtkLayers(FileLoad& load, const JsonValue& definitions);
  LevelBuilder read(const JsonValue& level, const std::string& name);

 private:
  /// What the tiles of one layer have in common.
  struct Sheet {
    std::string name;
    LevelImages::Opened opened;
    int size = 0;
    Point shift;  ///< From its cell's corner, for a tile of another size than the grid.
    std::map<int, std::vector<std::string>> tags;  ///< By tile id.
  };

  void read_layer(LevelBuilder& builder, const JsonValue& value);
  void read_values(LevelBuilder& builder, JsonObject& instance, bool has_tiles);
  void read_tiles(LevelBuilder& builder, JsonObject& instance, const std::vector<LdtkTile>& tiles);
  void read_entities(LevelBuilder& builder, JsonObject& instance);
  void check_offset(const LevelBuilder& builder, JsonObject& instance, JsonObject& definition);
  Sheet sheet_of(JsonObject& instance, int grid);
  std::optional<JsonObject> definition_of(JsonObject& instance);
  LevelImages::Opened picture_of(JsonObject& tileset);

  FileLoad& load_;
  LevelImages images_;
  std::map<int, JsonValue> layers_;  ///< By uid.
  std::map<int, JsonValue> tilesets_;
  std::set<std::string> stale_layers_;  ///< Each is named once, for all the levels.
};

}  // namespace hitlens::app
