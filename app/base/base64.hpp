// Bytes as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hitlens::app {

std::string to_base64(std::string_view bytes);
/// Takes both alphabets, with or without padding and line breaks. Nothing when it is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace hitlens::app
