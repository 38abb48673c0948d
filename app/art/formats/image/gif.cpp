// GIF files, through giflib. Each picture is the whole canvas after one frame is drawn on it.
#include <gif_lib.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "art/formats/image/codecs.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// One pass over the frames of a GIF in memory. giflib keeps a pointer to it, so it must not move.
class GifReader {
 public:
  GifReader(std::string_view bytes, const fs::path& file) : rest_(bytes), file_(file) {
    int code = 0;
    gif_.reset(DGifOpen(this, on_read, &code));
    if (!gif_) fail(code);
  }

  [[nodiscard]] Rect screen() const { return {0, 0, gif_->SWidth, gif_->SHeight}; }
  [[nodiscard]] Rect area() const {
    return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
  }
  [[nodiscard]] const GraphicsControlBlock& control() const { return control_; }

  /// Moves to the next frame's pixels, which must then be skipped or drawn.
  bool next_frame() {
    control_ = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
      check(DGifGetRecordType(gif_.get(), &type));
      if (type == EXTENSION_RECORD_TYPE) read_extension();
      if (type == IMAGE_DESC_RECORD_TYPE) {
        check(DGifGetImageDesc(gif_.get()));
        return true;
      }
    }
    return false;
  }

  void skip_pixels() {
    int size = 0;
    GifByteType* block = nullptr;
    check(DGifGetCode(gif_.get(), &size, &block));
    while (block != nullptr) check(DGifGetCodeNext(gif_.get(), &block));
  }

  void draw(Image& canvas) {
    const ColorMapObject* palette = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
    if (palette == nullptr) throw Error(file_, "the GIF is damaged: a frame has no palette");
    const Rect frame = area();
    std::vector<GifPixelType> line(frame.w);
    using Passes = std::vector<std::pair<int, int>>;  // The first row, and the step.
    for (const auto& [first, step] :
         gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < frame.h; y += step) {
        check(DGifGetLine(gif_.get(), line.data(), frame.w));
        for (int x = 0; x < frame.w; ++x) {
          if (line[x] == control_.TransparentColor || !canvas.rect().contains({frame.x + x, frame.y + y}))
            continue;
          const GifColorType c = line[x] < palette->ColorCount ? palette->Colors[line[x]] : GifColorType{};
          canvas.at(frame.x + x, frame.y + y) = {c.Red, c.Green, c.Blue, 255};
        }
      }
    }
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int on_read(GifFileType* gif, GifByteType* out, int count) {
    std::string_view& rest = static_cast<GifReader*>(gif->UserData)->rest_;
    const std::size_t given = rest.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(count));
    rest.remove_prefix(given);
    return static_cast<int>(given);
  }
  [[noreturn]] void fail(int code) const {
    const char* cause = GifErrorString(code);
    throw Error(file_, rest_.empty()
                           ? "the GIF is truncated"
                           : std::string("the GIF is damaged: ") + (cause != nullptr ? cause : "bad data"));
  }
  void check(int status) const {
    if (status == GIF_ERROR) fail(gif_->Error);
  }
  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
      DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
  }

  std::string_view rest_;
  const fs::path& file_;
  std::unique_ptr<GifFileType, Close> gif_;
  GraphicsControlBlock control_{};
};

}  // namespace

std::vector<Picture> decode_gif(std::string_view bytes, const fs::path& file) {
  // A first pass decodes nothing, so that the limits are met before memory is spent.
  GifReader survey(bytes, file);
  Rect screen = survey.screen();
  if (!screen.empty()) check_image_size(file, screen.w, screen.h);
  int frames = 0;
  while (survey.next_frame()) {
    const Rect area = survey.area();
    // Some writers leave the size at 0.
    if (screen.empty()) screen = {0, 0, area.x + area.w, area.y + area.h};
    check_image_size(file, area.w, area.h);
    check_image_size(file, screen.w, screen.h, ++frames);
    survey.skip_pixels();
  }
  if (frames == 0) throw Error(file, "the GIF has no frames");

  std::vector<Picture> pictures;
  Image canvas(screen.w, screen.h);
  for (GifReader reader(bytes, file); reader.next_frame();) {
    const GraphicsControlBlock control = reader.control();
    Picture& picture = pictures.emplace_back();
    picture.image = canvas;
    reader.draw(picture.image);
    if (frames > 1) picture.duration_ms = control.DelayTime * 10;  // From hundredths of a second.
    if (control.DisposalMode != DISPOSE_PREVIOUS) canvas = picture.image;
    if (control.DisposalMode == DISPOSE_BACKGROUND) {  // As in browsers, the background is transparent.
      const Rect area = intersection(reader.area(), screen);
      for (int y = area.y; y < area.y + area.h; ++y) std::fill_n(&canvas.at(area.x, y), area.w, Color{});
    }
  }
  return pictures;
}

}  // namespace hitlens::app
