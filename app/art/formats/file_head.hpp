// What the start of a text file shows, for telling formats apart without parsing them.
#pragma once

#include <set>
#include <string_view>

namespace hitlens::app {

/// Whether that is the first element of an XML file.
bool starts_with_element(std::string_view head, std::string_view name);
/// The keys of the outermost object, as far as the start of a JSON file shows them.
std::set<std::string_view> outer_keys_in_head(std::string_view head);

}  // namespace hitlens::app
