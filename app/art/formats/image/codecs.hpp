// Image files in and out. The size limits are checked before the memory is spent.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "art/formats/image/image.hpp"

namespace hitlens::app {

/// One whole picture of an image file; an animated file has several.
struct Picture {
  Image image;
  std::optional<int> duration_ms;
};

/// Whether the bytes start like an image of any supported format.
bool is_image(std::string_view bytes, const fs::path& file);
/// Picks the decoder from the content. `file` is for messages.
std::vector<Picture> decode_image(std::string_view bytes, const fs::path& file);

/// Most art is smaller than this and is read once. A header is within it, even behind metadata.
inline constexpr std::size_t image_head_size = 1 << 20;
/// Reads and decodes a file. One whose header is past the limits is refused before the rest is read.
std::vector<Picture> read_image(const fs::path& file);

// PNG, GIF and WebP have their own decoders, because SDL2_image misreads transparency keys in PNG and
// cropped frames in GIF, and gives only the first frame of an animation.
Image decode_still_png(std::string_view bytes, const fs::path& file);
std::vector<Picture> decode_png(std::string_view bytes, const fs::path& file);
std::vector<Picture> decode_gif(std::string_view bytes, const fs::path& file);
std::vector<Picture> decode_webp(std::string_view bytes, const fs::path& file);

/// SDL2_image's name for the format, such as "BMP", or null.
const char* sdl_format_of(std::string_view bytes, const fs::path& file);
Image decode_with_sdl(std::string_view bytes, const fs::path& file);
/// For the formats of SDL2_image's that need it: checks the size that the header states, and that the file is
/// all there.
void check_header(std::string_view format, std::string_view bytes, const fs::path& file);
/// Refuses one that is past the limits.
Point jpeg_xl_size(std::string_view bytes, const fs::path& file);

/// Whether a name from sdl_format_of() is that of a Windows icon or cursor.
bool is_icon_format(std::string_view format);
/// The bytes from the start of the picture that SDL2_image picks: the first with the most colours.
std::string_view icon_picture(std::string_view icon, const fs::path& file);
/// SDL2_image makes a pixel opaque wherever the icon's 1-bit mask is, even if it has an alpha of its own.
void restore_icon_alpha(std::string_view icon, const fs::path& file, Image& image);

bool looks_like_tga(std::string_view bytes);
/// The same pixels under a header that SDL2_image accepts.
std::string tga_for_sdl(std::string_view tga);
/// Puts right what SDL2_image made of tga_for_sdl(). `stored` gives the 8 or 16 bits that it unpacked for a
/// pixel.
void correct_tga(std::string_view tga, const fs::path& file, const std::function<int(int, int)>& stored,
                 Image& image);

/// `quick` takes a third of the time. A sprite's file is then smaller, and a large picture's a tenth larger.
enum class PngEffort : std::uint8_t { usual, quick };
std::string encode_png(const Image& image, PngEffort effort = PngEffort::usual);

}  // namespace hitlens::app
