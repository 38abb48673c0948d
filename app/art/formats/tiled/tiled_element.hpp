// Tiled's two syntaxes behind one interface.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/properties.hpp"
#include "base/shape.hpp"
#include "io/json_value.hpp"
#include "io/xml.hpp"

namespace hitlens::app {

/// An XML element or a JSON object in one of Tiled's files. Its document must outlive it.
class TiledElement {
 public:
  TiledElement(const XmlFile& xml, pugi::xml_node node, ParseContext& context)
      : xml_(&xml), node_(node), context_(&context) {}
  explicit TiledElement(const JsonValue& object) : json_(object), context_(&object.context()) {}

  [[nodiscard]] ParseContext& context() const { return *context_; }
  [[noreturn]] void fail(const std::string& cause) const;
  /// Whether it is that element. JSON says so in `type`, which older files lack.
  [[nodiscard]] bool is(std::string_view kind) const;

  /// Empty when absent.
  [[nodiscard]] std::string text(std::string_view key) const;
  /// Within the coordinate limit.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] int integer(std::string_view key, std::optional<int> fallback = {}) const;
  /// An empty element such as <ellipse/>, or a key that is true.
  [[nodiscard]] bool marked(std::string_view key) const;
  /// Of "polygon" or "polyline".
  [[nodiscard]] std::optional<Ring> points(std::string_view key) const;
  [[nodiscard]] Properties properties() const;
  /// Its class, which only Tiled 1.9 calls so. Not for a layer, whose JSON has its kind under "type".
  [[nodiscard]] std::string label() const { return text("type").empty() ? text("class") : text("type"); }
  /// A switch, which XML writes as 0 or 1.
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  /// In XML the image is an element of its own, whose attributes have other names than JSON's keys.
  [[nodiscard]] std::string image_text(std::string_view attribute, std::string_view key) const;

  [[nodiscard]] std::optional<TiledElement> child(std::string_view name) const;
  /// The elements called `element`, or the items of the list under `key`.
  [[nodiscard]] std::vector<TiledElement> children(std::string_view element, std::string_view key) const;
  /// The same where XML wraps them in an element called `key`.
  [[nodiscard]] std::vector<TiledElement> wrapped(std::string_view element, std::string_view key) const;

  // For layers and their cells, where the two syntaxes have little in common.
  /// Null in JSON.
  [[nodiscard]] pugi::xml_node node() const { return node_; }
  [[nodiscard]] TiledElement at_node(pugi::xml_node node) const { return {*xml_, node, *context_}; }
  /// Only in JSON: the object's keys, each with its value as text.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> keys() const;
  /// Only in JSON.
  [[nodiscard]] std::optional<JsonValue> member(std::string_view key) const;

 private:
  const XmlFile* xml_ = nullptr;
  pugi::xml_node node_;
  std::optional<JsonValue> json_;
  std::optional<Json> listed_id_;  ///< Before Tiled 1.2, JSON had a tile's id as its key.
  ParseContext* context_;
};

/// One parsed file of Tiled's, in whichever syntax it has.
class TiledDocument {
 public:
  explicit TiledDocument(ParseContext& context) : TiledDocument(read_text(context), context) {}
  TiledDocument(std::string text, ParseContext& context);
  [[nodiscard]] TiledElement root() const;

 private:
  ParseContext& context_;
  std::optional<XmlFile> xml_;
  Json json_;
};

}  // namespace hitlens::app
