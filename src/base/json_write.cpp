#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/text.hpp"
#include "troupe/base/json.hpp"

namespace troupe {

class JsonWriter {
 public:
  enum class Layout { indented, one_line, compact };

  static std::string text_of(const Json& json, Layout layout) {
    JsonWriter writer;
    writer.value(json, layout, 0);
    return std::move(writer.text_);
  }

 private:
  static constexpr std::size_t short_line = 88;

  static bool is_timed_record(const Json& json) {
    const Json::Object* object = json.object();
    return object != nullptr && std::any_of(object->begin(), object->end(), [](const JsonMember& member) {
             return member.name.ends_with("time_ms") || member.name.ends_with("Time_ms");
           });
  }

  /// Takes roughly the width of `json` on one line from `room`. False if it runs out, or meets a list of
  /// records.
  static bool fits(const Json& json, std::size_t& room) {
    const auto take = [&](std::size_t width) {
      if (width > room) return false;
      room -= width;
      return true;
    };
    if (const Json::Array* array = json.array()) {
      return take(2) && std::all_of(array->begin(), array->end(), [&](const Json& item) {
               return item.object() == nullptr && take(2) && fits(item, room);
             });
    }
    if (const Json::Object* object = json.object()) {
      return take(2) && std::all_of(object->begin(), object->end(), [&](const JsonMember& member) {
               return take(member.name.size() + 6) && fits(member.value, room);
             });
    }
    return take(json.string() != nullptr ? json.string()->size() + 2 : 5);
  }

  void value(const Json& json, Layout layout, int depth) {
    std::size_t room = short_line;
    if (layout == Layout::indented && (is_timed_record(json) || fits(json, room))) layout = Layout::one_line;

    if (const Json::Array* array = json.array()) {
      container("[]", *array, layout, depth, [&](const Json& item) { value(item, layout, depth + 1); });
    } else if (const Json::Object* object = json.object()) {
      container("{}", *object, layout, depth, [&](const JsonMember& member) {
        string(member.name);
        text_ += layout == Layout::compact ? ":" : ": ";
        value(member.value, layout, depth + 1);
      });
    } else if (const auto* integer = std::get_if<Json::LongInteger>(&json.value_)) {
      text_ += fmt::format("{}{}", integer->nearest < 0 ? "-" : "", integer->magnitude);
    } else if (json.number() != nullptr && std::isfinite(*json.number())) {
      number(*json.number());
    } else if (json.string() != nullptr) {
      string(*json.string());
    } else if (json.boolean() != nullptr) {
      text_ += *json.boolean() ? "true" : "false";
    } else {
      text_ += "null";
    }
  }

  template <class Elements, class WriteElement>
  void container(std::string_view brackets, const Elements& elements, Layout layout, int depth,
                 const WriteElement& write_element) {
    text_ += brackets[0];
    for (const auto& element : elements) {
      if (&element != elements.data()) text_ += layout == Layout::one_line ? ", " : ",";
      if (layout == Layout::indented) new_line(depth + 1);
      write_element(element);
    }
    if (layout == Layout::indented) new_line(depth);
    text_ += brackets[1];
  }

  void new_line(std::size_t depth) { text_.append("\n").append(2 * depth, ' '); }

  void number(double value) {
    fmt::format_to(std::back_inserter(text_), "{}", value);
    if (value == 0 && std::signbit(value)) text_ += ".0";  // "-0" would be read as the integer zero.
  }

  void string(std::string_view value) {
    text_ += '"';
    for (const unsigned char byte : as_utf8(value)) {
      if (byte == '"' || byte == '\\') text_ += '\\';
      if (byte == '\n') {
        text_ += "\\n";
      } else if (byte < ' ') {
        text_ += fmt::format("\\u{:04x}", byte);
      } else {
        text_ += static_cast<char>(byte);
      }
    }
    text_ += '"';
  }

  std::string text_;
};

std::string to_text(const Json& json) {
  return JsonWriter::text_of(json, JsonWriter::Layout::indented) + "\n";
}

std::string to_compact_text(const Json& json) {
  return JsonWriter::text_of(json, JsonWriter::Layout::compact);
}

}  // namespace troupe
