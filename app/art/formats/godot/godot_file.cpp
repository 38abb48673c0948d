#include "art/formats/godot/godot_file.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/text_file.hpp"

namespace hitlens::app {
namespace {

/// Goes through one file's text once.
class GodotParser {
 public:
  GodotParser(std::string_view text, const fs::path& path) : text_(text), path_(path) {}

  bool at_end() { return peek() == '\0' && at_ == text_.size(); }

  GodotSection section() {
    GodotSection section;
    expect('[');
    section.tag = token();
    while (!take(']')) {
      const std::string name(token());
      expect('=');
      count();
      section.attributes[name] = value(0);
    }
    count();
    while (!at_end() && peek() != '[') {
      const std::string name = property_name();
      expect('=');
      count();
      section.properties[name] = value(0);
    }
    return section;
  }

 private:
  using Kind = GodotValue::Kind;

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error({location_in(path_, text_, at_), at_ < text_.size() ? cause : "the file ends too soon"});
  }

  int current_line() {
    peek();
    for (; counted_to_ < at_; ++counted_to_) line_ += text_[counted_to_] == '\n' ? 1 : 0;
    return line_;
  }

  void count() {
    if (++values_ > limits::annotated_frames) throw OverLimit(path_, "is over the limit of 2^22 values");
  }

  /// The next character that is neither space nor in a comment; 0 at the end.
  char peek() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == ';')
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      else if (c == ' ' || c == '\n' || c == '\r' || c == '\t')
        ++at_;
      else
        return c;
    }
    return '\0';
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  void expect(char wanted) {
    if (!take(wanted)) fail(in_quotes({&wanted, 1}) + " is missing here");
  }

  /// A name or a number.
  std::string_view token() {
    peek();
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_of(" \t\r\n,:;=\"()[]{}", at_), text_.size());
    if (at_ == start) fail("a name or a value is missing here");
    return text_.substr(start, at_ - start);
  }

  std::string property_name() {
    if (peek() == '"') return quoted();
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_of("=\r\n", at_), text_.size());
    const std::string_view name = trimmed(text_.substr(start, at_ - start));
    if (name.starts_with("<<<<<<<")) fail("a merge conflict is left in the file");
    return std::string(name);
  }

  std::string quoted() {
    expect('"');
    std::string text;
    for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
      const bool escaped = text_[at_] == '\\' && at_ + 1 < text_.size();
      const char c = text_[escaped ? ++at_ : at_];
      text += !escaped ? c : c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
    }
    expect('"');
    return text;
  }

  GodotValue value(int depth) {
    if (depth >= limits::nesting) fail("is nested deeper than the limit of 64 levels");
    GodotValue result;
    const int line = current_line();
    // Names and node paths are text with a mark in front.
    if (take('&') || take('^') || take('@') || peek() == '"') {
      result.kind = Kind::text;
      result.text = quoted();
    } else if (take('[')) {
      result = sequence(Kind::list, ']', depth);
    } else if (take('{')) {
      result = sequence(Kind::dictionary, '}', depth);
    } else {
      result = named(depth);
    }
    result.line = line;
    return result;
  }

  GodotValue named(int depth) {
    const std::string_view name = token();
    GodotValue result;
    if (name == "null" || name == "nil") return result;
    if (const auto number = constant(name)) {
      result.kind = Kind::number;
      result.number = *number;
      return result;
    }
    // As in Array[Texture2D]([...]), where only what is in the parentheses matters.
    const bool typed = (name == "Array" || name == "Dictionary") && take('[');
    if (typed) sequence(Kind::list, ']', depth);
    if (take('(')) {
      result = sequence(Kind::call, ')', depth);
      if (typed && result.items.size() == 1) return std::move(result.items[0]);
    } else if (depth == 0 && !name.starts_with('#')) {  // Deeper, a bare word is the name of a type.
      fail(in_quotes(name) + " is not a value");
    }
    result.kind = Kind::call;
    result.text = name;
    return result;
  }

  static std::optional<double> constant(std::string_view name) {
    if (name == "true" || name == "false") return name == "true" ? 1 : 0;
    // No size or place can use these, so they need not be told apart.
    if (name == "inf" || name == "inf_neg" || name == "-inf" || name == "nan")
      return std::numeric_limits<double>::quiet_NaN();
    return parse_number(name);
  }

  GodotValue sequence(Kind kind, char closer, int depth) {
    GodotValue result;
    result.kind = kind;
    while (!take(closer)) {
      GodotValue item = value(depth + 1);
      if (kind == Kind::call && item.kind == Kind::number) {
        result.numbers.push_back(item.number);
      } else {
        count();
        result.items.push_back(std::move(item));
      }
      if (peek() != closer && !take(':')) expect(',');
    }
    return result;
  }

  std::string_view text_;
  const fs::path& path_;
  std::size_t at_ = 0;
  std::size_t counted_to_ = 0;  ///< The place that line_ is for.
  int line_ = 1;
  std::int64_t values_ = 0;
};

}  // namespace

const GodotValue& GodotValue::at(std::string_view key) const {
  static const GodotValue none;
  for (std::size_t i = 0; kind == Kind::dictionary && i + 1 < items.size(); i += 2) {
    if (items[i].text == key) return items[i + 1];
  }
  return none;
}

std::string GodotValue::word() const {
  if (kind == Kind::number) return number_text(number);
  if (kind != Kind::call) return text;
  return !items.empty() ? items[0].text : !numbers.empty() ? number_text(numbers[0]) : "";
}

std::string GodotSection::attribute(std::string_view name) const {
  const auto found = attributes.find(name);
  return found != attributes.end() ? found->second.word() : "";
}

GodotFile parse_godot_file(std::string_view text, const fs::path& path) {
  GodotParser parser(text, path);
  GodotFile file;
  file.path = path;
  file.header = parser.section();
  if (file.header.tag != "gd_scene" && file.header.tag != "gd_resource")
    throw Error(path, "is not a Godot scene or resource");
  const std::string format = file.header.attribute("format");
  file.format = format == "1" ? 1 : format == "2" ? 2 : 3;
  while (!parser.at_end()) {
    GodotSection section = parser.section();
    const std::string id = section.attribute("id");
    if (section.tag == "node")
      file.nodes.push_back(std::move(section));
    else if (section.tag == "ext_resource")
      file.external[id] = std::move(section);
    else if (section.tag == "sub_resource")
      file.internal[id] = std::move(section);
    else if (section.tag == "resource")
      file.resource = std::move(section);
  }
  return file;
}

}  // namespace hitlens::app
