#include "art/hitboxes/hitbox_merge.hpp"

#include <utility>

namespace hitlens::app {

MergedHitboxes merge_hitboxes(const Hitboxes& before, const Hitboxes& ours, Hitboxes theirs) {
  std::set<std::string> clashes;
  for (const std::string& name : changed_keys(before.groups, ours.groups)) {
    const HitboxGroup& old_group = value_or_empty(before.groups, name);
    const HitboxGroup& our_group = value_or_empty(ours.groups, name);
    HitboxGroup& group = theirs.groups[name];
    for (const std::string& frame : changed_keys(old_group, our_group)) {
      const Shapes& wanted = value_or_empty(our_group, frame);
      const Shapes& found = value_or_empty(group, frame);
      if (found != value_or_empty(old_group, frame) && found != wanted) clashes.insert(name);
      set_or_erase(group, frame, wanted);
    }
    if (group.empty() && !ours.groups.contains(name)) theirs.groups.erase(name);
  }
  for (const std::string& name : changed_keys(before.colors, ours.colors))
    set_or_erase(theirs.colors, name, value_or_empty(ours.colors, name));
  if (ours.unknown != before.unknown) theirs.unknown = ours.unknown;
  return {std::move(theirs), std::move(clashes)};
}

}  // namespace hitlens::app
