// Names as JSON and XML files can hold them.
#pragma once

#include <string>

namespace hitlens::app {

/// The name as it reads back from a JSON file: bytes that are not UTF-8 become U+FFFD. Two names that differ
/// only in such bytes would be the same key, so compare them in this form.
std::string as_json_holds_it(const std::string& name);
/// Whether the text is UTF-8, and has none of the characters that XML forbids even as an escape.
bool xml_can_hold(const std::string& text);

}  // namespace hitlens::app
