#include "level/formats/tiled_cells.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

#include "base/base64.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Takes a chunk's gids one by one, and never keeps more than it should have.
class GidList {
 public:
  explicit GidList(std::size_t wanted) : wanted_(wanted) {}

  [[nodiscard]] std::size_t wanted() const { return wanted_; }
  [[nodiscard]] bool failed() const { return !result_.fault.empty(); }
  void fail(std::string cause) { result_.fault = std::move(cause); }
  void add(std::uint32_t gid) {
    if (++seen_ <= wanted_) result_.gids.push_back(gid);
  }
  void add(std::string_view written) {
    std::uint32_t gid = 0;
    const char* end = written.data() + written.size();
    const auto parsed = std::from_chars(written.data(), end, gid);
    if (parsed.ec == std::errc() && parsed.ptr == end) return add(gid);
    fail(in_quotes(written) + " is not a tile id");
  }
  TiledGids finish() && {
    if (!failed() && seen_ != wanted_)
      fail(fmt::format("the data has {} cells, where {} are needed", seen_, wanted_));
    return std::move(result_);
  }

 private:
  std::size_t wanted_;
  std::size_t seen_ = 0;
  TiledGids result_;
};

void read_csv_gids(std::string_view text, GidList& list) {
  const auto separates = [](char c) { return c == ',' || c == '\n' || c == ' ' || c == '\r' || c == '\t'; };
  for (std::size_t at = 0; at < text.size() && !list.failed(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !separates(text[at])) ++at;
    if (at > start) list.add(text.substr(start, at - start));
  }
}

void read_listed_gids(const Json& items, GidList& list) {
  for (auto item = items.begin(); item != items.end() && !list.failed(); ++item) {
    const double gid = number_in(*item).value_or(-1);
    if (gid >= 0 && gid <= UINT32_MAX && gid == std::floor(gid))
      list.add(static_cast<std::uint32_t>(gid));
    else
      list.add(item->is_string() ? item->get<std::string>() : compact_json(*item));
  }
}

/// Unpacks at most `most` bytes. Nothing when the data is damaged.
std::optional<std::string> unpacked_cells(std::string& packed, bool is_zstd, std::size_t most) {
  std::string bytes(most, '\0');
  if (is_zstd) {
    const std::size_t size = ZSTD_decompress(bytes.data(), most, packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
    if (ZSTD_isError(size) != 0) return std::nullopt;
    bytes.resize(size);
    return bytes;
  }
  z_stream stream{};
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(most);
  const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!ended && stream.avail_out > 0) return std::nullopt;
  bytes.resize(most - stream.avail_out);
  return bytes;
}

void read_base64_gids(std::string_view text, const std::string& compression, const TiledElement& layer,
                      GidList& list) {
  auto bytes = from_base64(text);
  if (!bytes) return list.fail("the data is not base64");
  if (!compression.empty()) {
    if (compression != "zlib" && compression != "gzip" && compression != "zstd")
      return list.fail("the compression " + in_quotes(compression) + " is not zlib, gzip or zstd");
    // One byte more than is wanted shows that there is too much, without unpacking it.
    bytes = unpacked_cells(*bytes, compression == "zstd", 4 * list.wanted() + 1);
    if (!bytes) return list.fail("the " + compression + " data is truncated or damaged");
    if (bytes->size() > 4 * list.wanted()) {
      throw OverLimit(
          layer.context().file, "layer " + in_quotes(layer.text("name")),
          fmt::format("its data unpacks to more than its stated size of {} cells", list.wanted()));
    }
  }
  for (std::size_t at = 0; at + 4 <= bytes->size(); at += 4) {
    const auto byte = [&](std::size_t i) {
      return std::uint32_t{static_cast<unsigned char>((*bytes)[at + i])};
    };
    list.add(byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24);
  }
}

}  // namespace

std::vector<TiledChunk> tiled_chunks(const TiledElement& layer, Point map_size) {
  const auto data = layer.node() ? layer.child("data") : layer;
  std::vector<TiledChunk> chunks;
  if (!data) return chunks;
  for (const TiledElement& chunk : data->children("chunk", "chunks"))
    chunks.push_back(
        {{chunk.integer("x"), chunk.integer("y"), chunk.integer("width"), chunk.integer("height")}, chunk});
  // An empty layer of an infinite map has no chunks, and no data either.
  const bool has_data = layer.node() ? !data->node().first_child().empty() : layer.member("data").has_value();
  if (chunks.empty() && has_data)
    chunks.push_back(
        {{0, 0, layer.integer("width", map_size.x), layer.integer("height", map_size.y)}, *data});
  return chunks;
}

TiledGids tiled_gids(const TiledElement& layer, const TiledChunk& chunk) {
  GidList list(static_cast<std::size_t>(area_of(chunk.cells)));
  const TiledElement format = layer.node() ? layer.child("data").value_or(layer) : layer;
  const std::string encoding = lower_case(format.text("encoding"));
  const std::string compression = lower_case(format.text("compression"));
  const pugi::xml_node node = chunk.holder.node();
  if (!node) {
    const auto data = chunk.holder.member("data");
    if (data && data->json().is_array()) read_listed_gids(data->json(), list);
    if (data && data->json().is_string())
      read_base64_gids(data->json().get_ref<const std::string&>(), compression, layer, list);
  } else if (encoding == "csv") {
    for (const pugi::xml_node text : node.children())
      read_csv_gids(text.value(), list);  // A comment splits it.
  } else if (encoding == "base64") {
    read_base64_gids(node.text().get(), compression, layer, list);
  } else if (encoding.empty()) {
    for (pugi::xml_node tile = node.child("tile"); tile && !list.failed(); tile = tile.next_sibling("tile"))
      list.add(tile.attribute("gid").as_string("0"));
  } else {
    list.fail("the encoding " + in_quotes(encoding) + " is not csv or base64");
  }
  return std::move(list).finish();
}

}  // namespace hitlens::app
