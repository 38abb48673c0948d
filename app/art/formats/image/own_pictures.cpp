#include "art/formats/image/own_pictures.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "io/files.hpp"

namespace hitlens::app {
namespace {

// hitlens signs each picture with a PNG text chunk that holds a checksum of the file's name and of all its
// other bytes. A paint program may keep the chunk when it saves, but the checksum then no longer fits.
constexpr std::size_t end_chunk_size = 12;  // Every PNG ends with this empty chunk.
constexpr std::size_t signature_size = 28;  // Length, type, "hitlens", a zero, 8 digits and the chunk's CRC.

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string big_endian_bytes(std::size_t n) {
  return {static_cast<char>(n >> 24), static_cast<char>(n >> 16), static_cast<char>(n >> 8),
          static_cast<char>(n)};
}

}  // namespace

std::string signed_png(std::string png, const fs::path& name) {
  const std::string text = fmt::format("hitlens{}{:08x}", '\0', checksum_of(name.string() + png));
  const std::string chunk = "tEXt" + text;
  png.insert(png.size() - end_chunk_size,
             big_endian_bytes(text.size()) + chunk + big_endian_bytes(checksum_of(chunk)));
  return png;
}

bool is_signed_png(const std::string& bytes, const fs::path& name) {
  if (bytes.size() < signature_size + end_chunk_size) return false;
  std::string bare = bytes;
  bare.erase(bare.size() - end_chunk_size - signature_size, signature_size);
  return signed_png(bare, name) == bytes;
}

bool is_own_picture(const fs::path& file) {
  // hitlens makes neither links nor read-only files, so those are somebody's own doing.
  // A file that cannot be looked at is not known to be ours, so it is left alone.
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  if (!fs::is_regular_file(status) || (status.permissions() & fs::perms::owner_write) == fs::perms::none)
    return false;
  std::string bytes;
  return !failure_of([&] { bytes = read_file(file); }) && is_signed_png(bytes, file.filename());
}

bool name_is_taken(const fs::path& path) {
  // Where a name cannot be looked at, the write to it fails too, and says why.
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

std::string numbered_name(const std::string& stem, int number) {
  return number == 1 ? stem : stem + "-" + std::to_string(number);
}

}  // namespace hitlens::app
