#include "recording/embedded_art.hpp"

#include <fmt/core.h>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "recording/line_json.hpp"

namespace hitlens::app {
namespace {

std::string_view without_data_url(std::string_view text) {
  return text.starts_with("data:") ? text.substr(text.find(',') + 1) : text;
}

std::string read_embedded_png(const fs::path& file, const LineCursor& at, std::size_t hash) {
  const std::string place = fmt::format("line {}", at.line);
  LineSource source(file, at);
  LineParser parser;
  std::optional<LineObject> object;
  if (const auto line = source.peek())
    static_cast<void>(failure_of([&] { object = parser.forgiving(line->text); }));
  if (object) {
    for (const auto field : *object) {
      const auto text = text_in(field.value);
      if (!text || std::hash<std::string_view>()(*text) != hash) continue;
      if (auto bytes = from_base64(without_data_url(*text))) return *std::move(bytes);
      throw Error(file, place, "png: is not base64");
    }
  }
  throw Error(file, place, "this picture is no longer there; the file was written anew");
}

}  // namespace

bool starts_as_png(std::string_view text) {
  return from_base64(without_data_url(text).substr(0, 16)).value_or("").starts_with("\x89PNG");
}

std::shared_ptr<const EmbeddedImage> embedded_art(const fs::path& file, const LineCursor& line,
                                                  std::string name, std::string_view png) {
  auto image = std::make_shared<EmbeddedImage>();
  image->name = std::move(name);
  // As text, the path takes a fraction of the memory, and a game may embed a picture every tick.
  image->bytes = [path = file.native(), line, hash = std::hash<std::string_view>()(png)] {
    return read_embedded_png(path, line, hash);
  };
  return image;
}

}  // namespace hitlens::app
