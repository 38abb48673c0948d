#include "recording/report/clip_view.hpp"

#include <algorithm>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// In the page. Each zoom divides both sides.
constexpr Point clip_screen{600, 420};
constexpr std::array clip_zooms{6.0, 5.0, 4.0, 3.0, 2.0, 1.0, 0.5};

Point view_size(double zoom) {
  return {static_cast<int>(clip_screen.x / zoom), static_cast<int>(clip_screen.y / zoom)};
}

bool fits_in(Rect box, Point size) { return box.w <= size.x && box.h <= size.y; }

/// The meeting, with each sprite that is small enough to be shown whole. A floor or a level is not.
Rect subject_of(const PairBoxes& boxes, Rect meeting) {
  Rect subject = meeting;
  const std::size_t smaller = area_of(boxes[1]) < area_of(boxes[0]) ? 1 : 0;
  const Rect small = boxes.at(smaller);
  const Rect large = boxes.at(1 - smaller);
  if (meeting.empty() || fits_in(united(subject, small), clip_screen)) subject = united(subject, small);
  // Beside something four times its length, the smaller would be hard to make out.
  const int longest = std::max(64, 4 * std::max(small.w, small.h));
  if (fits_in(large, {longest, longest}) && fits_in(united(subject, large), clip_screen))
    return united(subject, large);
  return meeting.empty() ? subject : united(subject, intersection(large, inflated(meeting, 24)));
}

/// Of the sprites that fit in the view, the one that travels least: the other comes in from outside.
std::size_t side_to_follow(const std::vector<PairBoxes>& frames, std::size_t decisive, Point size) {
  const auto cost = [&](std::size_t side) {
    Rect all;
    for (const PairBoxes& boxes : frames) all = united(all, boxes.at(side));
    const Rect own = frames[decisive].at(side);
    return std::pair(!fits_in(own, size), std::int64_t{all.w} - own.w + all.h - own.h);
  };
  return cost(1) < cost(0) ? 1 : 0;
}

/// Moves as little as it takes for `box` to be inside, with a margin where there is room.
Rect keeping_in_sight(Rect view, Rect box) {
  if (box.empty() || !fits_in(box, {view.w, view.h})) return view;
  const auto start = [](int from, int length, int box_from, int box_length) {
    const int margin = (length - box_length) / 8;
    return std::clamp(from, box_from + box_length + margin - length, box_from - margin);
  };
  return {start(view.x, view.w, box.x, box.w), start(view.y, view.h, box.y, box.h), view.w, view.h};
}

}  // namespace

ClipView choose_clip_view(const std::vector<PairBoxes>& frames, std::size_t decisive, Rect meeting) {
  const Rect subject = subject_of(frames[decisive], meeting);
  // Half as much again leaves room to see the approach. Pixels are dropped only for a subject that needs it.
  const auto suits = [&](double zoom) {
    return fits_in(zoom > 1 ? Rect{0, 0, subject.w + subject.w / 2, subject.h + subject.h / 2} : subject,
                   view_size(zoom));
  };
  ClipView view{*std::find_if(clip_zooms.begin(), clip_zooms.end() - 1, suits)};
  const Point size = view_size(view.zoom);
  const Rect centred{subject.x + (subject.w - size.x) / 2, subject.y + (subject.h - size.y) / 2, size.x,
                     size.y};
  const std::size_t side = side_to_follow(frames, decisive, size);
  // Two that are further apart than any view is wide would leave it empty.
  view.areas.assign(frames.size(),
                    fits_in(subject, size) ? centred : keeping_in_sight(centred, frames[decisive].at(side)));
  const auto follow = [&](std::size_t frame, std::size_t from) {
    const Rect box = frames[frame].at(side);
    view.areas[frame] =
        box == frames[from].at(side) ? view.areas[from] : keeping_in_sight(view.areas[from], box);
  };
  for (std::size_t i = decisive; i > 0; --i) follow(i - 1, i);
  for (std::size_t i = decisive + 1; i < frames.size(); ++i) follow(i, i - 1);
  return view;
}

}  // namespace hitlens::app
