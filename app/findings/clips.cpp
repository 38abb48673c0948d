#include "findings/clips.hpp"

#include "io/html_template.hpp"

namespace hitlens::app {

PageClips::PageClips(std::span<const Clip* const> wanted) {
  std::vector<const Clip*> shown;
  for (const Clip* clip : wanted) {
    if (choose(clip, clip->bare)) shown.push_back(clip);
  }
  for (const Clip* clip : shown) choose(clip, clip->full);
}

bool PageClips::choose(const Clip* clip, const ClipMarkup& size) {
  constexpr std::size_t tag_bytes = 48;  // Around a picture's address.
  std::size_t bytes = bytes_ + size.html.size() - html_of(clip).size();
  for (const auto& [name, address] : size.pictures)
    bytes += pictures_.contains(name) ? 0 : address->size() + tag_bytes;
  if (bytes > most_clip_bytes) return false;
  bytes_ = bytes;
  chosen_[clip] = &size;
  pictures_.insert(size.pictures.begin(), size.pictures.end());
  return true;
}

std::string PageClips::html_of(const Clip* clip) const {
  const auto found = chosen_.find(clip);
  return found == chosen_.end() ? "" : found->second->html;
}

void PageClips::write_shared_parts(std::ostream& out) const {
  static const HtmlTemplate form(
#include "findings/clip_parts.mustache.inc"
  );
  constexpr const char* player =
#include "findings/clip_player.js.inc"
      ;
  if (chosen_.empty()) return;
  Json pictures = Json::array();
  for (const auto& [name, address] : pictures_) pictures.push_back({{"name", name}, {"address", *address}});
  form.write(out, {{"pictures", std::move(pictures)}, {"player", player}});
}

}  // namespace hitlens::app
