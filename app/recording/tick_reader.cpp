#include "recording/tick_reader.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "recording/playback.hpp"

namespace hitlens::app {
namespace {

/// The start of a file in lower case and without spaces, so that keys can be found in it as plain text.
std::string squeezed_head(const fs::path& file) {
  constexpr std::size_t head_bytes = 16384;
  std::string head = lower_case(text_of_head(read_file(file, head_bytes)));
  std::erase_if(head, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
  head.erase(0, head.find_first_not_of('\n'));
  return head;
}

bool looks_like_recording(const std::string& head) {
  const auto has = [&](std::string_view part) { return head.find(part) != std::string::npos; };
  if (has(fmt::format(R"("format":"{}")", recording_format))) return true;
  // Without a header: objects on lines of their own, which no file that is one JSON value has.
  return head.starts_with('{') && has("}\n{") && (has(R"("tick":)") || has(R"("art":)"));
}

bool has_recording_extension(const fs::path& file) { return extension_of(file) == ".jsonl"; }

}  // namespace

bool is_recording_file(const fs::path& file) {
  bool found = has_recording_extension(file);
  // Whichever reader gets the file next says why it cannot be read.
  if (!found) static_cast<void>(failure_of([&] { found = looks_like_recording(squeezed_head(file)); }));
  return found;
}

bool is_surely_a_recording(const fs::path& file) {
  const std::string head = squeezed_head(file);
  const std::string_view first_line = std::string_view(head).substr(0, head.find('\n'));
  if (first_line.starts_with('{') &&
      first_line.find(fmt::format(R"("format":"{}")", recording_format)) != std::string_view::npos)
    return true;
  // Without a header it takes a sprite, since other programs' logs have ticks too.
  bool has_sprite = false;
  // A file that the reader refuses is no recording, which is all that was asked.
  static_cast<void>(failure_of([&] {
    TickReader reader(file);
    for (const Tick* tick = reader.next(); tick != nullptr && !has_sprite; tick = reader.next())
      has_sprite = !tick->sprites.empty();
  }));
  return has_sprite;
}

void refuse_recording(const fs::path& file) {
  // The caller reads the file next, and so says why it cannot be looked at.
  if (std::error_code unknown; !fs::is_regular_file(file, unknown) || !is_recording_file(file)) return;
  throw Error(file,
              "is a recording of a game; hitlens audit judges it, and hitlens extract saves a tick of it "
              "as a scene");
}

void require_recording(const fs::path& file) {
  const std::string head = squeezed_head(file);
  // A game that has only just started has not written a whole line yet.
  const bool just_begun = head.empty() || (head[0] == '{' && head.find('\n') == std::string::npos &&
                                           (!head.ends_with('}') || has_recording_extension(file)));
  const bool one_tick = has_recording_extension(file) && head.find(R"("tick":)") != std::string::npos;
  if (just_begun || one_tick || looks_like_recording(head)) return;
  throw Error(
      file, "line 1",
      fmt::format(R"(this is not a recording, which starts with {{"format": "{}"}})", recording_format));
}

TickReader::TickReader(const fs::path& file, ArtSettingsOf project) {
  require_recording(file);
  state_ = std::make_unique<State>(file, std::make_shared<ArtCatalog>(std::move(project)));
}

TickReader::TickReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
TickReader::TickReader(TickReader&& other) noexcept = default;
TickReader& TickReader::operator=(TickReader&& other) noexcept = default;
TickReader::~TickReader() = default;

const Tick* TickReader::next() {
  return std::exchange(state_->tick_is_waiting, false) ? &state_->playback.tick()
                                                       : state_->playback.next_tick(true);
}

std::size_t TickReader::bytes_read() const { return state_->playback.source().cursor().offset; }

std::size_t TickReader::file_size() const {
  return std::max(bytes_read(), static_cast<std::size_t>(stamp_of(state_->file).size));
}

std::vector<Diagnostic> TickReader::warnings() const { return state_->playback.messages(); }

bool TickReader::is_whole() const { return state_->playback.is_whole(); }

std::vector<fs::path> TickReader::art_files() const {
  std::vector<fs::path> files;
  for (const std::string& path : state_->playback.catalog().paths()) {
    files.insert(files.end(), {path, hitbox_file_of(path)});
    for (fs::path& page : atlas_pages(path)) files.push_back(std::move(page));
  }
  return files;
}

}  // namespace hitlens::app
