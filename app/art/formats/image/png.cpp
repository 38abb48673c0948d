// Still PNG files, through libpng.
#include <png.h>

#include <csetjmp>
#include <cstring>

#include "art/formats/image/codecs.hpp"
#include "base/progress.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

/// Owns libpng's state for one file in memory, and keeps the message of its error.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// libpng reports errors with longjmp, so nothing with a destructor may be made in here.
  bool read(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(cert-err52-cpp)
    png_set_read_fn(png_, this, on_read);
    // Skips every optional chunk but tRNS: colour profiles and text do not change what is solid.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.h; ++y) {
        stop_if_cancelled();
        png_read_row(png_, reinterpret_cast<png_bytep>(&image.at(0, y)), nullptr);
      }
    }
    png_read_end(png_, nullptr);
    return true;
  }

  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp png, png_const_charp message) {
    if (std::strstr(message, "Too much image data") != nullptr)
      on_error(png, "its compressed data outgrows the stated size");
  }
  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "the file is truncated");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  std::string cause_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image decode_still_png(std::string_view bytes, const fs::path& file) {
  ByteReader header(bytes, file, Endian::big);
  if (header.seek(12).take(4) != "IHDR") header.fail("the PNG is damaged: it has no header");
  const std::int64_t w = header.u32();
  const std::int64_t h = header.u32();
  check_image_size(file, w, h);
  // Deflate shrinks by at most 1032 to 1, and a pixel takes at least a bit.
  if (w * h / 8 / 1032 > static_cast<std::int64_t>(bytes.size()))
    throw Error(file, "the PNG is truncated: it is too short for its stated size");
  Image image(static_cast<int>(w), static_cast<int>(h));
  PngReader reader(bytes);
  if (!reader.read(image)) throw Error(file, "the PNG is damaged: " + reader.cause());
  return image;
}

std::string encode_png(const Image& image, PngEffort effort) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.w);
  png.height = static_cast<png_uint_32>(image.h);
  png.format = PNG_FORMAT_RGBA;
  png.flags = effort == PngEffort::quick ? PNG_IMAGE_FLAG_FAST : 0;
  // A first try in a small buffer usually fits; when it does not, libpng says what it needs.
  std::string bytes(image.pixels.size() / 2 + 4096, '\0');
  for (int attempt = 0; attempt < 2; ++attempt) {
    png_alloc_size_t size = bytes.size();
    const bool written =
        png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) != 0;
    bytes.resize(size);
    if (written) return bytes;
  }
  throw Error(std::string("a PNG cannot be written: ") + png.message);
}

}  // namespace hitlens::app
