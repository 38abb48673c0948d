#include "recording/roles/role.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {

const std::vector<std::string>& role_names() {
  static const std::vector<std::string> names{"none", "hurts", "rewards", "solid", "trigger", "ignore"};
  return names;
}

bool names_layer(const std::string& name, const std::string& layer) {
  return name.empty() || name == "*" || name == layer || case_folded(name) == case_folded(layer);
}

bool names_test(const std::string& name, const std::string& by) {
  if (name.empty()) return true;
  const auto as_path = [](std::string text) {
    std::ranges::replace(text, '\\', '/');
    return "/" + lower_case(text.starts_with("./") ? text.substr(2) : text);
  };
  const std::string wanted = as_path(name);
  const std::string place = as_path(by);
  return place.ends_with(wanted) || place.substr(0, place.rfind(':')).ends_with(wanted);
}

bool RoleEntry::fits_in_order(const Contact& contact) const {
  return names_layer(names.a, contact.a) && names_layer(names.b, contact.b) &&
         names_test(names.by, contact.by);
}

const RoleEntry* entry_for(const RoleEntries& entries, const Contact& contact) {
  const auto last = std::find_if(entries.rbegin(), entries.rend(), [&](const RoleEntry& entry) {
    return entry.fits_in_order(contact) || entry.fits_in_order({contact.b, contact.a, contact.by});
  });
  return last != entries.rend() ? &*last : nullptr;
}

std::string ContactRole::text() const {
  const auto& [a, b, by] = contact;
  if (role == Role::hurts) return fmt::format("{} hurts {}", b, a);
  if (role == Role::rewards) return fmt::format("{} is meant to hit {}", a, b);
  if (role == Role::solid) return fmt::format("{} is solid to {}", b, a);
  return fmt::format("{} and {} {}", a, b,
                     role == Role::trigger  ? "are a trigger"
                     : role == Role::ignore ? "are ignored"
                                            : "have no known role");
}

Json role_entry_json(const Contact& names, Role role) {
  Json entry{{"a", names.a}, {"b", names.b}};
  if (!names.by.empty()) entry["by"] = names.by;
  entry["role"] = name_of(role);
  return entry;
}

}  // namespace hitlens::app
