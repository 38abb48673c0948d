#include "level/formats/level_list.hpp"

#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {

std::vector<Rect> neighbours_among(const std::vector<ListedLevel>& listed, std::size_t own) {
  std::vector<Rect> neighbours;
  const std::optional<Rect>& place = listed[own].place;
  for (std::size_t i = 0; place && i < listed.size(); ++i) {
    const std::optional<Rect>& other = listed[i].place;
    if (i != own && other && intersects(inflated(*place, 1), *other) && listed[i].plane == listed[own].plane)
      neighbours.push_back(other->moved(-place->origin()));
  }
  return neighbours;
}

std::vector<LevelBuilder> read_listed_levels(FileLoad& load, const LevelRef& ref,
                                             const std::vector<ListedLevel>& listed,
                                             const std::function<LevelBuilder(std::size_t)>& read) {
  constexpr std::size_t most_levels = 10'000;
  ParseContext& context = load.context();
  if (listed.empty()) throw Error(context.file, "has no levels");
  if (listed.size() > most_levels) throw OverLimit(context.file, "has more than the limit of 10,000 levels");
  const std::string asked = case_folded(trimmed(ref.name));
  std::vector<std::string> names;
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    names.push_back(listed[i].name);
    if (ref.name.empty() || asked == case_folded(listed[i].name) ||
        asked == case_folded(listed[i].other_name))
      wanted.push_back(i);
  }
  if (wanted.empty())
    throw Error(context.file, "has no level " + in_quotes(ref.name) + did_you_mean(ref.name, names));
  if (ref.first_only) wanted.erase(wanted.begin() + 1, wanted.end());

  std::vector<LevelBuilder> levels;
  std::vector<std::string> unread;
  std::optional<Error> first_error;
  for (const std::size_t i : wanted) {
    load.progress().report(levels.size() + unread.size(), wanted.size());
    try {
      Level& level = levels.emplace_back(read(i)).level;
      level.name = names[i];
      level.is_one_of_many = true;
      level.neighbours = neighbours_among(listed, i);
    } catch (const OverLimit&) {
      throw;  // Going on would make the refusal slow.
    } catch (const Error& error) {
      if (!first_error) first_error = error;
      unread.push_back(names[i]);
      context.lose(
          error.diagnostic().within({context.file, "level " + in_quotes(names[i]) + " is left out"}));
    }
  }
  if (levels.empty()) throw Error(first_error.value());
  levels[0].level.all_names = std::move(names);
  levels[0].level.unread_names = std::move(unread);
  return levels;
}

}  // namespace hitlens::app
