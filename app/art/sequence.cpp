#include "art/sequence.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "art/formats/image/codecs.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// A file's name around its last number: "walk (", "7" and ")" for "walk (007).png".
struct MemberName {
  std::string before;
  std::string number;  ///< Without leading zeros, so 0 is empty. It may be too long for an integer.
  std::string after;
  std::string family;  ///< Equal for the members of one sequence.
};

std::optional<MemberName> numbered_name(const fs::path& file) {
  constexpr const char* digits = "0123456789";
  const std::string stem = file.stem().string();
  // The 2 of "walk_01@2x" is a scale.
  const std::size_t scale = stem.ends_with('x') ? stem.rfind('@') : std::string::npos;
  const std::size_t last = stem.find_last_of(digits, scale);
  if (last == std::string::npos) return std::nullopt;
  const std::size_t first = stem.find_last_not_of(digits, last) + 1;  // npos + 1 is 0.
  MemberName name{stem.substr(0, first), stem.substr(first, last + 1 - first), stem.substr(last + 1)};
  name.number.erase(0, name.number.find_first_not_of('0'));
  name.family = case_folded(name.before + "/" + name.after + file.extension().string());
  return name;
}

using SequencesByFamily = std::map<std::string, std::vector<std::string>>;

SequencesByFamily list_sequences(const fs::path& folder) {
  std::vector<std::tuple<std::size_t, std::string, std::string, std::string>> found;
  std::error_code failed;
  for (fs::directory_iterator it(folder, failed); !failed && it != fs::directory_iterator();
       it.increment(failed)) {
    const auto name = numbered_name(it->path());
    // An entry that cannot be looked at, such as a link to nothing, is no frame.
    if (std::error_code ignored; name && it->is_regular_file(ignored))
      found.emplace_back(name->number.size(), name->number, it->path().filename().string(), name->family);
  }
  if (failed) throw Error(folder, "cannot be read: " + failed.message());
  std::sort(found.begin(), found.end());  // A number with fewer digits is smaller.
  SequencesByFamily sequences;
  for (auto& [length, number, file, family] : found) sequences[family].push_back(std::move(file));
  return sequences;
}

/// The latest listings are kept, or a folder of thousands of sequences would be listed once for each.
std::shared_ptr<const SequencesByFamily> sequences_in(const fs::path& folder) {
  struct Listing {
    FileStamp stamp;
    std::shared_ptr<const SequencesByFamily> sequences;
  };
  static std::mutex mutex;
  static std::map<fs::path, Listing> kept;
  const FileStamp stamp = stamp_of(folder);
  const std::scoped_lock lock(mutex);
  if (const auto known = kept.find(folder); known != kept.end() && known->second.stamp == stamp)
    return known->second.sequences;
  // File times move in steps, so a folder that has only just changed can change again under the same stamp.
  const auto age =
      std::chrono::system_clock::now().time_since_epoch() - std::chrono::nanoseconds(stamp.modified_ns);
  const bool settled = std::chrono::abs(age) > std::chrono::seconds(1);
  auto sequences = std::make_shared<const SequencesByFamily>(list_sequences(folder));
  if (kept.size() >= 16) kept.clear();  // Enough for the folders that a walk is in at one time.
  if (settled) kept[folder] = {stamp, sequences};
  return sequences;
}

fs::path folder_of_sequence(const fs::path& image) { return full_path(image).parent_path(); }

/// "walk" for "walk_01.png", and the folder's name for "01.png".
std::string sequence_title(const fs::path& image) {
  const MemberName name = numbered_name(image).value_or(MemberName{});
  constexpr const char* separators = " _-.()[]#";
  std::string title = name.before.substr(0, name.before.find_last_not_of(separators) + 1) + name.after;
  title.erase(title.find_last_not_of(separators) + 1);
  title.erase(0, title.find_first_not_of(separators));
  return title.empty() ? folder_of_sequence(image).filename().string() : title;
}

/// One warning, for the first place where the numbers do not count up by one.
void warn_of_odd_numbers(const std::vector<std::string>& names, ParseContext& context) {
  const auto number = [&](std::size_t i) {
    return parse_number(numbered_name(names[i]).value_or(MemberName{}).number).value_or(0);
  };
  for (std::size_t i = 1; i < names.size(); ++i) {
    const double step = number(i) - number(i - 1);
    if (step == 1) continue;
    std::string text = in_quotes(names[i - 1]);
    text += step == 0 ? " has the same number as " : " is followed, after a gap in the numbers, by ";
    return context.warn("", text.append(in_quotes(names[i])));
  }
}

}  // namespace

std::optional<std::string> series_of(const std::string& path) {
  fs::path file = path;
  const std::optional<MemberName> name = numbered_name(file);
  if (!name) return std::nullopt;
  return file.replace_filename(name->before + name->after + file.extension().string()).string();
}

std::shared_ptr<const std::vector<std::string>> sequence_of(const fs::path& image) {
  const auto name = numbered_name(image);
  if (!name || format_of(image) != Format::image) return nullptr;
  const auto sequences = sequences_in(folder_of_sequence(image));
  const auto found = sequences->find(name->family);
  if (found == sequences->end()) return nullptr;
  return {sequences, &found->second};
}

std::shared_ptr<const std::vector<std::string>> sequence_around(const fs::path& file) {
  std::shared_ptr<const std::vector<std::string>> names;
  // The caller then loads the file alone, which reports the cause.
  static_cast<void>(failure_of([&] { names = sequence_of(file); }));
  return names && names->size() > 1 ? names : nullptr;
}

std::optional<Asset> read_sequence(ArtSource& source) {
  ParseContext& context = source.context();
  if (!numbered_name(context.file)) return std::nullopt;
  source.noted(folder_of_sequence(context.file));  // Its stamp changes when a frame is added.
  const auto names = sequence_of(context.file);
  if (!names || names->size() < 2) return std::nullopt;
  check_image_size(context.file, 1, 1, std::ssize(*names));
  warn_of_odd_numbers(*names, context);

  Asset asset;
  Animation& animation = asset.animations.emplace_back();
  animation.name = sequence_title(context.file.parent_path() / names->front());
  std::int64_t pixels = 0;
  for (std::size_t i = 0; i < names->size(); ++i) {
    source.progress().report(i, names->size());
    const fs::path file = os::joined(context.file.parent_path(), (*names)[i]);
    for (Picture& picture : read_image(source.noted(file))) {
      pixels += area_of(picture.image.rect());
      animation.frames.push_back(static_cast<int>(asset.frames.size()));
      asset.frames.push_back(
          {file.stem().string(), std::make_shared<Image>(std::move(picture.image)), picture.duration_ms});
    }
    check_image_size(context.file, 1, 1, std::ssize(asset.frames));
    if (pixels > limits::asset_pixels)
      throw OverLimit(context.file, "its sequence is over the limit of 2^28 pixels for one asset");
  }
  return asset;
}

}  // namespace hitlens::app
