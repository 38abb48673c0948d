#include "base/base64.hpp"

#include <yaml-cpp/binary.h>

#include <vector>

namespace hitlens::app {

std::string to_base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::optional<std::string> from_base64(std::string_view text) {
  // The library takes the standard alphabet, in whole groups of four digits.
  std::string digits;
  digits.reserve(text.size() + 3);
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > 127) return std::nullopt;  // yaml-cpp 0.7 would read past its table.
    if (c != '=' && c != ' ' && (c < '\t' || c > '\r')) digits += c == '-' ? '+' : c == '_' ? '/' : c;
  }
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(digits);
  if (bytes.empty()) return digits.empty() ? std::optional<std::string>("") : std::nullopt;
  return std::string(reinterpret_cast<const char*>(bytes.data()), size);
}

}  // namespace hitlens::app
