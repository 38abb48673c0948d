#include "scene/migration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "base/text.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

// The keys that came with version 2. In version 1 they are the user's own.
constexpr auto new_scene_keys = std::to_array<std::string_view>({"tests"});
constexpr auto new_sprite_keys = std::to_array<std::string_view>(
    {"layer", "show_layers", "hide_layers", "sequence", "level", "solid", "backdrop", "tint"});
constexpr auto new_expectation_keys =
    std::to_array<std::string_view>({"frame_a", "frame_b", "collider_a", "collider_b", "exact_hit"});

/// `place` is asked only for a warning, since a scene may have 200,000 sprites and none.
template <class Place>
void rename_own_keys(Json& value, std::span<const std::string_view> new_keys, ParseContext& context,
                     const Place& place) {
  if (!value.is_object()) return;  // The reader reports it.
  auto& members = value.get_ref<Json::object_t&>();
  const auto is_new = [&](const auto& member) {
    return std::ranges::any_of(new_keys, [&](std::string_view key) {
      return key.size() == member.first.size() && same_ignoring_case(key, member.first);
    });
  };
  if (std::ranges::none_of(members, is_new)) return;
  // A key cannot be changed in place, and the keys must keep their order.
  Json::object_t renamed;
  renamed.reserve(members.size());
  for (auto& member : members) {
    std::string key = member.first;
    if (is_new(member)) {
      while (value.contains(key)) key += migrated_key_suffix;
      context.warn(place(), fmt::format(R"({} has no effect in a scene of version 1; set "version" to 2 to )"
                                        "use it, or a save keeps it as {}",
                                        in_quotes(member.first), in_quotes(key)));
    }
    renamed.emplace_back(std::move(key), std::move(member.second));
  }
  value = std::move(renamed);
}

void rename_own_keys_in_list(Json& document, std::string_view list_key,
                             std::span<const std::string_view> new_keys, ParseContext& context) {
  for (auto& member : document.get_ref<Json::object_t&>()) {
    Json& list = member.second;
    if (!same_ignoring_case(member.first, list_key) || !list.is_array()) continue;
    for (std::size_t i = 0; i < list.size(); ++i)
      rename_own_keys(list[i], new_keys, context, [&] { return fmt::format("{}[{}]", list_key, i); });
  }
}

}  // namespace

void migrate_scene(Json& document, ParseContext& context) {
  JsonObject top(JsonValue(document, context));
  top.check_format("hitlens-scene", scene_version);
  const auto stated = top.find("version");
  if (!stated || stated->number(1, scene_version) >= 2) return;
  rename_own_keys_in_list(document, "sprites", new_sprite_keys, context);
  rename_own_keys_in_list(document, "expect", new_expectation_keys, context);
  rename_own_keys(document, new_scene_keys, context, [] { return std::string(); });
}

}  // namespace hitlens::app
