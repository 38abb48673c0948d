// What the readers of engines' own files have in common.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "art/file_load.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "io/json.hpp"

namespace hitlens::app {

/// The load that a reader works for.
class ArtSource : public FileLoad {
 public:
  using FileLoad::FileLoad;
  virtual ~ArtSource() = default;

  /// Cuts out the frames of a plan whose pages are written as paths from the file's folder.
  virtual Asset unpack(AtlasPlan plan) = 0;
};

/// One kind of file that an engine keeps its sprites in.
struct EngineFormat {
  /// Whether a file is of this kind. `head` is its start, in lower case.
  bool (*recognises)(const fs::path& file, std::string_view head);
  /// The images that the file takes its frames from, without decoding them. None when it holds no sprite.
  /// Throws Error when it is damaged.
  std::vector<fs::path> (*images)(ParseContext& context);
  Asset (*read)(ArtSource& source);
};

extern const EngineFormat cocos_format;
extern const EngineFormat gamemaker_format;
extern const EngineFormat godot_format;
extern const EngineFormat tileset_format;
extern const EngineFormat unity_format;

/// The first document of a Unity file, as JSON in which every scalar is text, so that JsonValue can read it
/// and name the place of a fault. Aliases, which Unity never writes, are refused.
Json parse_unity_yaml(const std::string& text, ParseContext& context);

}  // namespace hitlens::app
