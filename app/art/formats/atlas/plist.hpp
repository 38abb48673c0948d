// Apple's property lists in XML.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "art/formats/atlas/atlas.hpp"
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

// The sprite frames of Cocos2d, in its formats 0 to 3.

/// Whether a property list has sprite frames, unlike an Info.plist or a particle system.
bool is_plist_atlas(const PlistValue& top);
/// The image, as the file writes it. Empty when it names none.
std::string plist_page(const PlistValue& top);
/// Aliases are frames of their own, after all the others.
AtlasPlan read_plist_atlas(const PlistValue& top, ParseContext& context);

/// Adds a copy of a region to its plan, and gives it. `copied` counts the corners of the meshes in all the
/// copies, which a few bytes could otherwise multiply without end.
Region& copy_region(AtlasPlan& plan, std::size_t index, std::int64_t& copied, const fs::path& file);

}  // namespace hitlens::app
