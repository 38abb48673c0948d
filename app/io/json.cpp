#include "io/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ostream>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Blanks the comment that starts at `at`, and gives the offset of its last byte.
std::size_t blank_comment(std::string& text, std::size_t at, ParseContext& context) {
  const bool block = text[at + 1] == '*';
  std::size_t end = block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
  if (block && end == std::string::npos)
    throw Error({location_in(context.file, text, at), "this comment is never closed"});
  end = block ? end + 2 : std::min(end, text.size());
  for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
  context.has_comments = true;
  return end - 1;
}

/// Whether writing `value` gives the number that was read as `text`.
bool double_keeps(double value, std::string_view text) {
  // Any 15 digits survive a double, unless they are too near 0 for it. Nearly every number ends here.
  if (text.size() <= 15 && (std::isnormal(value) || text.find_first_of("eE") == std::string_view::npos))
    return true;
  return Json(value).dump() == text;
}

/// The bytes are the number's text, and the subtype holds the bits of the nearest double.
Json verbatim_number(double value, std::string_view text) {
  return Json::binary({text.begin(), text.end()}, std::bit_cast<std::uint64_t>(value));
}

bool has_verbatim_number(const Json& value) {
  return value.is_structured() ? std::any_of(value.begin(), value.end(), has_verbatim_number)
                               : value.is_binary();
}

void append_quoted(std::string& line, const std::string& text) {
  const auto is_plain = [](char c) { return c >= ' ' && c < '\x7F' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {  // Most text is, and the library is slow to find that out.
    line.append(1, '"').append(text).append(1, '"');
    return;
  }
  const std::string quoted = compact_json(text);
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    // JSON lets DEL and the controls from U+0080 to U+009F stand as they are, but a terminal obeys them.
    const bool is_high_control = quoted[at] == '\xC2' && static_cast<unsigned char>(quoted[at + 1]) < 0xA0;
    if (is_high_control) ++at;
    if (is_high_control || quoted[at] == '\x7F')
      line += fmt::format("\\u{:04x}", static_cast<unsigned char>(quoted[at]));
    else
      line += quoted[at];
  }
}

/// With a space after each comma and colon, which the library writes only together with line breaks.
void append_to_line(std::string& line, const Json& value) {
  if (value.is_string()) return append_quoted(line, value.get_ref<const std::string&>());
  if (value.is_structured()) {
    line += value.is_object() ? '{' : '[';
    const char* separator = "";
    for (auto member = value.begin(); member != value.end(); ++member) {
      line += std::exchange(separator, ", ");
      if (value.is_object()) {
        append_quoted(line, member.key());
        line += ": ";
      }
      append_to_line(line, *member);
    }
    line += value.is_object() ? '}' : ']';
  } else if (value.type() == Json::value_t::number_integer) {
    line += fmt::format_int(value.get<std::int64_t>()).c_str();
  } else {
    line += compact_json(value);
  }
}

/// Builds the document in linear time. The stock builder searches an ordered object for every new key,
/// which is quadratic on an atlas with many frames, and it drops a repeated key in silence.
class DocumentBuilder : public nlohmann::json_sax<Json> {
 public:
  DocumentBuilder(const std::string& text, ParseContext& context, const std::optional<ListLimit>& limit,
                  std::string_view list_key)
      : text_(text), context_(context), limit_(limit), list_key_(list_key) {
    open_.emplace_back();
  }
  Json take() { return std::move(open_.front().values.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& text) override {
    return add(double_keeps(value, text) ? Json(value) : verbatim_number(value, text));
  }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t size) override { return start_array(size); }
  bool start_array(std::size_t /*size*/) override {
    open_.emplace_back();
    return true;
  }
  bool key(string_t& name) override {
    open_.back().keys.push_back(std::move(name));
    return true;
  }
  bool end_array() override { return add(std::move(pop().values)); }
  bool end_object() override {
    Container members = pop();
    const std::vector<bool> dropped = repeats_in(members);
    Json::object_t object;
    object.reserve(members.keys.size());
    for (std::size_t i = 0; i < members.keys.size(); ++i) {
      if (!dropped[i]) object.emplace_back(std::move(members.keys[i]), std::move(members.values[i]));
    }
    return add(std::move(object));
  }
  bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) override {
    // The library has no call for the cause alone. Its own code and place come first, and mean nothing to a
    // user.
    std::string cause = error.what();
    const std::size_t after_place = cause.find(" - ");
    cause.erase(0, after_place != std::string::npos ? after_place + 3 : cause.find("] ") + 2);
    // A text that breaks off after a backslash is a Windows path, as a rule: "art\ship.png" or "C:\users".
    const bool is_escape =
        token.starts_with('"') && !token.ends_with('"') && token.find('\\') != std::string::npos;
    throw Error({location_in(context_.file, text_, position - 1),
                 "invalid JSON: " + printable(cause.substr(0, 200)) +
                     (is_escape ? R"(; in a path, write / or \\)" : "")});
  }

 private:
  /// A list or an object that is still open. A list has no keys.
  struct Container {
    std::vector<std::string> keys;
    Json::array_t values;
  };

  /// Which members of the object that has just ended come again later under the same key.
  std::vector<bool> repeats_in(const Container& members) {
    std::vector<bool> repeated(members.keys.size());
    const std::vector<std::string>& outer = open_.back().keys;
    if (!list_key_.empty() && !outer.empty() && same_ignoring_case(outer.back(), list_key_)) return repeated;
    std::vector<std::pair<std::string_view, std::size_t>> sorted;
    sorted.reserve(members.keys.size());
    for (const std::string& key : members.keys) sorted.emplace_back(key, sorted.size());
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      const auto [key, earlier] = sorted[i - 1];
      if (key != sorted[i].first) continue;
      repeated[earlier] = true;
      if (members.values[earlier] == members.values[sorted[i].second]) continue;
      const std::string twice = "the key " + in_quotes(key) + " appears twice";
      if (list_key_.empty()) throw Error(context_.file, place(), twice + "; keep one");
      context_.warn(place(), twice + "; the later one counts");
    }
    return repeated;
  }

  bool add(Json value) {
    // Three are open when this is an item of a list directly under the top-level object.
    if (limit_ && open_.size() == 3 && open_[2].values.size() == limit_->most && !open_[1].keys.empty() &&
        same_ignoring_case(open_[1].keys.back(), limit_->key))
      throw OverLimit(context_.file, limit_->key, limit_->cause);
    open_.back().values.push_back(std::move(value));
    return true;
  }
  Container pop() {
    Container top = std::move(open_.back());
    open_.pop_back();
    return top;
  }
  [[nodiscard]] std::string place() const {
    std::string path;
    for (std::size_t i = 1; i < open_.size(); ++i) {
      path += open_[i].keys.empty() ? "[" + std::to_string(open_[i].values.size()) + "]"
                                    : (i > 1 ? "." : "") + open_[i].keys.back();
    }
    return path;
  }

  const std::string& text_;
  ParseContext& context_;
  const std::optional<ListLimit>& limit_;
  std::string_view list_key_;    ///< See parse_json_with_repeats(). Empty for parse_json().
  std::vector<Container> open_;  ///< Outermost first, after one that only receives the whole document.
};

Json parse_document(std::string text, ParseContext& context, const std::optional<ListLimit>& limit,
                    std::string_view list_key) {
  make_strict_json(text, context);
  if (trimmed(text).empty()) throw Error(context.file, "is empty");
  try {
    DocumentBuilder builder(text, context, limit, list_key);
    Json::sax_parse(text, &builder);
    return builder.take();
  } catch (const std::bad_alloc&) {
    throw Error(context.file, "there is not enough memory to read it");
  }
}

}  // namespace

void make_strict_json(std::string& text, ParseContext& context) {
  int depth = 0;
  std::size_t last = 0;  // The last byte that was neither space nor comment.
  char before_last = '[';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ' || c == '\n' || c == '\t' || c == '\r') continue;
    if (c == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      at = blank_comment(text, at, context);
      continue;
    }
    if (c == '"') {
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    } else if ((c == '[' || c == '{') && ++depth > limits::nesting) {
      throw Error({location_in(context.file, text, at), "is nested deeper than the limit of 64 levels"});
    } else if (c == ']' || c == '}') {
      --depth;
      // A comma with no item before it stays, so that "[,]" is still an error.
      if (text[last] == ',' && before_last != '[' && before_last != '{') text[last] = ' ';
    }
    before_last = text[last];
    last = at;
  }
}

Json parse_json(std::string text, ParseContext& context, const std::optional<ListLimit>& limit) {
  return parse_document(std::move(text), context, limit, "");
}

Json parse_json_with_repeats(std::string text, ParseContext& context, std::string_view list_key) {
  return parse_document(std::move(text), context, {}, list_key);
}

std::optional<double> number_in(const Json& value) {
  if (value.is_binary()) return std::bit_cast<double>(value.get_binary().subtype());
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

Json json_of(double number) {
  // Just under 2^53, up to which a double holds every whole number.
  return number == std::floor(number) && std::abs(number) < 9e15 ? Json(static_cast<std::int64_t>(number))
                                                                 : Json(number);
}

Json json_of(Point point) { return Json::array({point.x, point.y}); }

Json json_of(Vec2 point) { return Json::array({json_of(point.x), json_of(point.y)}); }

Json json_of(Rect rect) {
  if (rect.empty()) return {};
  // A braced Json would first make a list of each key and its value, and a report has many of these.
  return Json::object_t{{"x", rect.x}, {"y", rect.y}, {"w", rect.w}, {"h", rect.h}};
}

std::string compact_json(const Json& value) {
  if (!has_verbatim_number(value)) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
  std::string text(1, value.is_object() ? '{' : '[');
  for (auto member = value.begin(); member != value.end(); ++member) {
    if (member != value.begin()) text += ',';
    if (value.is_object()) text += compact_json(member.key()) + ':';
    text += compact_json(*member);
  }
  return text + (value.is_object() ? '}' : ']');
}

std::string as_json_holds_it(const std::string& name) {
  for (std::size_t at = 0; at < name.size();) {
    if (!next_character(name, at)) return Json::parse(compact_json(name)).get<std::string>();
  }
  return name;
}

std::string json_line(const Json& value) {
  std::string line;
  append_to_line(line, value);
  return line;
}

void JsonWriter::start(const std::string& key) {
  out_ << (first_ ? "{\n  " : ",\n  ") << json_line(key) << ": ";
  first_ = false;
}

void JsonWriter::field(const std::string& key, const Json& value) {
  start(key);
  out_ << json_line(value);
}

void JsonWriter::fields(const Json& object) {
  for (auto member = object.begin(); member != object.end(); ++member) field(member.key(), member.value());
}

void JsonWriter::list(const std::string& key, std::size_t count,
                      const std::function<Json(std::size_t)>& item_at) {
  open_list(key);
  for (std::size_t i = 0; i < count; ++i) item(item_at(i));
  close_list();
}

void JsonWriter::nested(const std::string& key, const Json& object) {
  start(key);
  out_ << '{';
  for (auto member = object.begin(); member != object.end(); ++member) {
    out_ << (member == object.begin() ? "\n    " : ",\n    ") << json_line(member.key()) << ": ";
    const bool has_lines = member->is_array() && !member->empty() && member->front().is_object();
    for (auto item = member->begin(); has_lines && item != member->end(); ++item)
      out_ << (item == member->begin() ? "[\n      " : ",\n      ") << json_line(*item);
    out_ << (has_lines ? "\n    ]" : json_line(*member));
  }
  out_ << "\n  }";
}

void JsonWriter::open_list(const std::string& key) {
  start(key);
  list_is_empty_ = true;
}

void JsonWriter::item(const Json& value) {
  out_ << (std::exchange(list_is_empty_, false) ? "[\n    " : ",\n    ") << json_line(value);
}

void JsonWriter::close_list() { out_ << (list_is_empty_ ? "[]" : "\n  ]"); }

void JsonWriter::finish() { out_ << (first_ ? "{}\n" : "\n}\n"); }

}  // namespace hitlens::app
