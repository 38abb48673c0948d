#include "art/shared_images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "art/asset.hpp"
#include "art/formats/atlas/page_cache.hpp"

namespace hitlens::app {
namespace {

using UserKind = ImageUser::Kind;

template <class Item>
std::size_t hash_of_items(const std::vector<Item>& items) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

/// Equal for frames that are the same.
std::string frame_fingerprint(const Frame& frame, bool pixels_only) {
  std::string print = fmt::format("{} {}", frame.image->w, hash_of_items(frame.image->pixels));
  if (pixels_only) return print;
  if (frame.pivot) print += fmt::format(" {} {}", frame.pivot->x, frame.pivot->y);
  for (const auto& [group, shape] : frame.colliders) {
    print += fmt::format(" {} {} {} {}", group, static_cast<int>(shape.kind), shape.radius,
                         hash_of_items(shape.points));
  }
  return print;
}

/// What the files that were looked at hold.
class SeenArt {
 public:
  explicit SeenArt(bool pixels_only) : pixels_only_(pixels_only) {}

  /// Notes a file's frames, and says whether to keep it: it has something new, or a fault to report.
  bool add(const ImageUser& user) {
    const std::size_t before = images_.size() + fingerprints_.size();
    images_.insert(user.images.begin(), user.images.end());
    bool sound = false;
    // A file that fails here is kept in the walk, and its own load reports the cause.
    static_cast<void>(failure_of([&] {
      Progress progress;
      FileTrail trail;
      const Asset asset = load_asset({user.file.string()}, progress, trail, pages_);
      for (const Frame& frame : asset.frames) fingerprints_.insert(frame_fingerprint(frame, pixels_only_));
      for (const Animation& animation : asset.animations) {
        if (!pixels_only_)
          fingerprints_.insert(fmt::format("{}: {}", animation.name, hash_of_items(animation.frames)));
      }
      sound = asset.warnings.empty();
    }));
    return !sound || images_.size() + fingerprints_.size() > before;
  }

 private:
  bool pixels_only_;
  PageCache pages_;
  std::set<fs::path> images_;
  std::set<std::string> fingerprints_;
};

}  // namespace

std::vector<fs::path> repeated_users(const std::vector<ImageUser>& users, bool pixels_only) {
  struct Use {
    int files = 0;  ///< Without any .meta.
    bool by_engine = false;
  };
  std::map<fs::path, Use> uses;
  for (const ImageUser& user : users) {
    for (const fs::path& image : std::set(user.images.begin(), user.images.end())) {
      uses[image].files += user.kind == UserKind::unity_meta ? 0 : 1;
      uses[image].by_engine |= user.kind == UserKind::engine;
    }
  }
  const auto is_contested = [&](const fs::path& image) {
    return uses[image].files > 1 && uses[image].by_engine;
  };
  SeenArt seen(pixels_only);
  for (const ImageUser& user : users) {
    stop_if_cancelled();
    if (user.kind == UserKind::kept && std::ranges::any_of(user.images, is_contested)) seen.add(user);
  }
  std::vector<fs::path> repeated;
  for (const ImageUser& user : users) {
    stop_if_cancelled();
    const bool gives_way = user.kind == UserKind::unity_meta && uses[user.images.at(0)].files > 0;
    if (gives_way ||
        (user.kind == UserKind::engine && std::ranges::any_of(user.images, is_contested) && !seen.add(user)))
      repeated.push_back(user.file);
  }
  return repeated;
}

}  // namespace hitlens::app
