// Apple's property lists in XML.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/xml.hpp"

namespace hitlens::app {

/// One value of a property list, or the absence of one. The document must outlive it.
class PlistValue {
 public:
  explicit PlistValue(pugi::xml_node node = {}) : node_(node) {}
  /// The value that the whole file holds.
  static PlistValue top(const XmlFile& xml);

  explicit operator bool() const { return !node_.empty(); }
  [[nodiscard]] bool is_dictionary() const { return XmlFile::is(node_, "dict"); }
  /// A dictionary's value for a key in any letter case.
  PlistValue operator[](std::string_view key) const;
  /// A dictionary's keys and values, in the file's order.
  [[nodiscard]] std::vector<std::pair<std::string, PlistValue>> members() const;
  /// An array's values.
  [[nodiscard]] std::vector<PlistValue> items() const;
  /// Of a string or a number.
  [[nodiscard]] std::string text() const { return node_.child_value(); }
  [[nodiscard]] bool is_true() const;

 private:
  pugi::xml_node node_;
};

}  // namespace hitlens::app
