// The chunks of an Aseprite file. Every number is little-endian.
#include <fmt/core.h>

#include <algorithm>

#include "art/art_layers.hpp"
#include "art/formats/aseprite/aseprite.hpp"
#include "art/formats/aseprite/tags.hpp"
#include "base/limits.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

/// Reads a file's chunks into a Sheet, and flattens each frame as soon as its chunks are in.
/// Fields are read inside braces, where C++ evaluates from left to right; a call's arguments have no order.
class AsepriteReader {
 public:
  AsepriteReader(std::string_view bytes, const fs::path& file) : sheet_{file}, in_(bytes, sheet_.file) {}

  Asset read(Progress& progress, const LayerChoice& choice) {
    read_header(in_.part(128));
    for (std::size_t i = 0; i < frame_count_; ++i) {
      progress.report(i, frame_count_);
      const int duration = read_frame(sized_part(in_));
      if (i == 0) apply(choice);  // The first frame lists the layers.
      asset_.frames.push_back({"", std::make_shared<Image>(aseprite::flatten(sheet_)), duration});
    }
    std::vector<Frame*> frames(frame_count_);
    std::ranges::transform(asset_.frames, frames.begin(), [](Frame& frame) { return &frame; });
    for (const auto& [name, keys] : slices_) tags_.add_slice(name, keys, frames);
    return std::move(asset_);
  }

  std::vector<ArtLayer> read_layers() {
    read_header(in_.part(128));
    read_frame(sized_part(in_));
    return choose_layers(nodes_, {}, sheet_.file);
  }

 private:
  void apply(const LayerChoice& choice) {
    asset_.layers = choose_layers(nodes_, choice, sheet_.file);
    auto chosen = asset_.layers.begin();
    // Groups are all shown, since the choice for each layer already allows for its groups.
    for (const std::size_t index : layer_of_node_) {
      aseprite::Layer& layer = sheet_.layers[index];
      layer.visible = layer.is_group || (chosen++)->shown;
    }
  }

  /// A frame or a chunk: it starts with its size, which counts those four bytes too.
  static ByteReader sized_part(ByteReader& in) {
    const std::uint32_t size = in.u32();
    if (size < 6) in.fail("the Aseprite file is damaged: a part is too short");
    return in.part(size - 4);
  }
  static std::string read_string(ByteReader& in) { return std::string(in.take(in.u16())); }
  static int read_coordinate(ByteReader& in) {
    const int value = in.i32();
    if (value < -limits::coordinate || value > limits::coordinate)
      in.fail("a slice is beyond the limit of 2^24 pixels");
    return value;
  }

  void read_header(ByteReader in) {
    frame_count_ = in.skip(6).u16();
    sheet_.size = {in.u16(), in.u16()};
    const int depth = in.u16();
    if (depth != 8 && depth != 16 && depth != 32)
      in.fail(fmt::format("the Aseprite file has an unknown colour depth, {}", depth));
    if (frame_count_ == 0) in.fail("the Aseprite file has no frames");
    check_image_size(sheet_.file, sheet_.size.x, sheet_.size.y, static_cast<std::int64_t>(frame_count_));
    sheet_.pixel_bytes = depth / 8;
    const std::uint32_t flags = in.u32();
    layers_have_opacity_ = (flags & 1) != 0;
    sheet_.groups_have_opacity = (flags & 2) != 0;
    default_duration_ = in.u16();
    sheet_.transparent_index = in.skip(8).u8();
  }

  /// Gives its duration.
  int read_frame(ByteReader in) {
    if (in.u16() != 0xF1FA) in.fail("the Aseprite file is damaged: a frame has no signature");
    const std::uint32_t short_count = in.u16();
    const int duration = in.u16();
    const std::uint32_t long_count = in.skip(2).u32();
    sheet_.cels.emplace_back();
    // Older files have only the 16-bit count of chunks.
    for (std::uint32_t left = long_count != 0 ? long_count : short_count; left > 0; --left)
      read_chunk(sized_part(in));
    return duration > 0 ? duration : default_duration_;
  }

  void read_chunk(ByteReader in) {
    switch (in.u16()) {
      case 0x0004: return read_old_palette(in, 255);
      case 0x0011: return read_old_palette(in, 63);
      case 0x2004: return read_layer(in);
      case 0x2005: return read_cel(in);
      case 0x2018: return read_tags(in);
      case 0x2019: return read_palette(in);
      case 0x2022: return read_slice(in);
      case 0x2023: return read_tileset(in);
      default: return;  // Colour profiles, user data and the like do not change the pixels.
    }
  }

  /// Files also carry this form for old readers, so it counts only when there is no new palette.
  void read_old_palette(ByteReader& in, int brightest) {
    std::size_t index = 0;
    const auto channel = [&] {
      return static_cast<std::uint8_t>(std::min(in.u8(), brightest) * 255 / brightest);
    };
    for (int packets = in.u16(); packets > 0 && !has_new_palette_; --packets) {
      index += in.u8();
      // A count of 0 means 256.
      for (int left = (in.u8() + 255) % 256 + 1; left > 0; --left, ++index) {
        const Color color{channel(), channel(), channel(), 255};
        if (index < 256) sheet_.palette[index] = color;
      }
    }
  }

  void read_palette(ByteReader& in) {
    has_new_palette_ = true;
    const std::uint32_t first = in.skip(4).u32();
    const std::uint32_t last = std::min(in.u32(), 255U);
    in.skip(8);
    const auto channel = [&] { return static_cast<std::uint8_t>(in.u8()); };
    for (std::uint32_t index = first; index <= last; ++index) {
      const bool named = (in.u16() & 1) != 0;
      sheet_.palette[index] = {channel(), channel(), channel(), channel()};
      if (named) read_string(in);
    }
  }

  void read_layer(ByteReader& in) {
    const int flags = in.u16();
    const int type = in.u16();
    // Flags: 1 visible, 8 background, 64 reference. Types: 0 image, 1 group, 2 tilemap.
    aseprite::Layer layer{.visible = (flags & 1) != 0 && (flags & 64) == 0,
                          .background = (flags & 8) != 0,
                          .is_group = type == 1,
                          .level = in.u16()};
    const int opacity = in.skip(6).u8();  // After a size that is unused, and the blend mode.
    if (layers_have_opacity_) layer.opacity = opacity;
    std::string name = read_string(in.skip(3));
    if (type == 2) layer.tileset = in.u32();
    if (layer.level > limits::nesting)
      in.fail("its layer groups are nested deeper than the limit of 64 levels");
    // A reference layer is only something to trace over, and Aseprite never exports it.
    if ((flags & 64) == 0 || layer.is_group) {
      nodes_.push_back({std::move(name), layer.level, layer.is_group, layer.visible});
      layer_of_node_.push_back(sheet_.layers.size());
    }
    sheet_.layers.push_back(layer);
  }

  void read_cel(ByteReader& in) {
    const std::size_t layer = in.u16();
    aseprite::Cel cel{.at{in.i16(), in.i16()}, .opacity = in.u8()};
    const int type = in.u16();
    const int z_index = in.i16();
    in.skip(5);
    // Types: 0 raw, 1 linked, 2 compressed, 3 tilemap.
    if (layer >= sheet_.layers.size() || type > 3)
      in.fail("the Aseprite file is damaged: a cel has an unknown layer or type");
    if (type == 1) {  // Linked cels share their pixels, place and opacity.
      const std::size_t frame = in.u16();
      if (frame >= sheet_.cels.size() || !sheet_.cels[frame].contains(layer))
        in.fail("the Aseprite file is damaged: a cel links to one that is not there");
      cel = sheet_.cels[frame][layer];
    } else {
      cel.kind = type == 0   ? aseprite::Cel::Kind::raw
                 : type == 2 ? aseprite::Cel::Kind::compressed
                             : aseprite::Cel::Kind::tilemap;
      cel.size = {in.u16(), in.u16()};
      if (cel.size.x == 0 || cel.size.y == 0) return;
      check_image_size(sheet_.file, cel.size.x, cel.size.y, 1,
                       fmt::format("a cel of frame {}", sheet_.cels.size() - 1));
      if (type == 3) {
        cel.tile_bytes = in.u16() / 8;
        cel.tile_masks = {in.u32(), in.u32(), in.u32(), in.u32()};
        if (cel.tile_bytes != 1 && cel.tile_bytes != 2 && cel.tile_bytes != 4)
          in.fail("a tilemap has an unknown number of bits for a tile");
        in.skip(10);
      }
      cel.data = in.take(type == 0 ? static_cast<std::size_t>(cel.size.x) * cel.size.y * sheet_.pixel_bytes
                                   : in.left());
    }
    cel.z_index = z_index;
    sheet_.cels.back()[layer] = cel;
  }

  void read_tags(ByteReader& in) {
    const int count = in.u16();
    in.skip(8);
    for (int i = 0; i < count; ++i) {
      const int from = in.u16();
      const int to = in.u16();
      const int direction = in.u8();
      const int repeat = in.u16();
      asset_.animations.push_back(tags_.tag(read_string(in.skip(10)), from, to,
                                            static_cast<Direction>(direction <= 3 ? direction : 0), repeat,
                                            frame_count_));
    }
  }

  void read_slice(ByteReader& in) {
    const std::uint32_t count = in.u32();
    const std::uint32_t flags = in.u32();
    auto& [name, keys] = slices_.emplace_back(read_string(in.skip(4)), std::vector<SliceKey>());
    for (std::uint32_t i = 0; i < count; ++i) {
      keys.push_back(
          {in.u32(), {read_coordinate(in), read_coordinate(in), read_coordinate(in), read_coordinate(in)}});
      if ((flags & 1) != 0) in.skip(16);  // The centre of a nine-patch.
      if ((flags & 2) != 0) keys.back().pivot = Point{read_coordinate(in), read_coordinate(in)};
    }
  }

  void read_tileset(ByteReader& in) {
    aseprite::Tileset& tileset = sheet_.tilesets[in.u32()] = {};
    const std::uint32_t flags = in.u32();
    tileset.count = in.u32();
    tileset.tile_size = {in.u16(), in.u16()};
    check_image_size(sheet_.file, tileset.tile_size.x, tileset.tile_size.y, tileset.count, "a tileset");
    read_string(in.skip(16));
    if ((flags & 1) != 0) in.skip(8);  // A link to another file.
    const std::size_t bytes =
        std::size_t{tileset.count} * tileset.tile_size.x * tileset.tile_size.y * sheet_.pixel_bytes;
    if ((flags & 2) != 0) tileset.pixels = aseprite::inflate_exactly(in.take(in.u32()), bytes, sheet_.file);
  }

  aseprite::Sheet sheet_;
  ByteReader in_;
  AsepriteTags tags_{sheet_.file};
  Asset asset_;
  std::vector<LayerNode> nodes_;
  std::vector<std::size_t> layer_of_node_;
  std::vector<std::pair<std::string, std::vector<SliceKey>>> slices_;
  std::size_t frame_count_ = 0;
  int default_duration_ = 100;
  bool layers_have_opacity_ = false;
  bool has_new_palette_ = false;
};

}  // namespace

Asset read_aseprite(std::string_view bytes, const fs::path& file, Progress& progress,
                    const LayerChoice& choice) {
  return AsepriteReader(bytes, file).read(progress, choice);
}

std::vector<ArtLayer> read_aseprite_layers(std::string_view bytes, const fs::path& file) {
  return AsepriteReader(bytes, file).read_layers();
}

}  // namespace hitlens::app
