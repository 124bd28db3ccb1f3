#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/limits.hpp"

namespace troupe {
namespace {

/// The offset just past the string that opens at `quote`.
std::size_t string_end(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

/// The offset just past the comment that opens at `at`; `at` itself if there is none or it never closes.
std::size_t comment_end(std::string_view text, std::size_t at) {
  if (text.substr(at, 2) == "//") return std::min(text.find_first_of("\r\n", at), text.size());
  if (text.substr(at, 2) != "/*") return at;
  const std::size_t close = text.find("*/", at + 2);
  return close == std::string_view::npos ? at : close + 2;
}

bool is_within_line(char c) {
  return c != '\n';
}

/// Turns comments and trailing commas into spaces, so that everything else keeps its line and column.
void blank_extensions(std::string& text) {
  std::size_t comma = std::string::npos;  // The last token, if it was a comma that followed a value.
  bool after_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '/') {
      const std::size_t end = comment_end(text, at);
      if (end == at) return;  // The parser stops here too, and says why.
      std::replace_if(text.data() + at, text.data() + end, is_within_line, ' ');
      at = end;
    } else if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
      ++at;
    } else {
      if ((c == ']' || c == '}') && comma != std::string::npos) text[comma] = ' ';
      comma = c == ',' && after_value ? at : std::string::npos;
      after_value = c != ',' && c != '[' && c != '{' && c != ':';
      at = c == '"' ? string_end(text, at) : at + 1;
    }
  }
}

/// An iterator that shows its progress, since the parser does not tell its handler where it is.
struct WatchedReader {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** cursor;

  reference operator*() const { return **cursor; }
  WatchedReader& operator++() {
    ++*cursor;
    return *this;
  }
  bool operator==(const WatchedReader& other) const { return *cursor == *other.cursor; }
};

/// The parser's explanation, without its error number, position and echo of the input.
std::string plain_cause(std::string_view message) {
  for (const std::string_view lead : {"] ", " - "}) {
    if (const std::size_t at = message.find(lead); at != std::string_view::npos) {
      message.remove_prefix(at + lead.size());
    }
  }
  return std::string(message.substr(0, std::min<std::size_t>(message.find("; last read"), 120)));
}

}  // namespace

/// Takes the parser's calls. Each returns whether to go on.
class JsonBuilder {
 public:
  explicit JsonBuilder(std::string_view text) : text_(text), cursor_(text.data()), counted_(text.data()) {}

  Result<Json> run() {
    const char* end = text_.data() + text_.size();
    if (!nlohmann::json::sax_parse(WatchedReader{&cursor_}, WatchedReader{&end}, this))
      return failure(fault_);
    // The parser takes a zero byte for the end of the text.
    if (text_.find_first_not_of('\0', cursor_ - text_.data()) != std::string_view::npos) {
      fail("there is more after the end of the JSON");
      return failure(fault_);
    }
    return std::move(root_);
  }

  Result<Json::Array> run_sequence() {
    const char* end = text_.data() + text_.size();
    Json::Array values;
    while (true) {
      start_ = cursor_ - text_.data();
      if (text_.find_first_not_of(" \t\r\n", start_) == std::string_view::npos) return values;
      const bool must_end = false;
      if (!nlohmann::json::sax_parse(WatchedReader{&cursor_}, WatchedReader{&end}, this,
                                     nlohmann::json::input_format_t::json, must_end))
        return failure(fault_);
      if (root_.array() == nullptr && root_.object() == nullptr) {
        fail("a list or an object should start here");
        return failure(fault_);
      }
      values.push_back(std::move(root_));
    }
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(Json::exact(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Json::exact(value)); }
  bool number_float(double value, const std::string& /*spelling*/) { return add(value); }
  bool string(std::string& value) { return add(value); }
  static bool binary(nlohmann::json::binary_t& /*never_in_text*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open(Json::Array{}); }
  bool start_object(std::size_t /*size*/) { return open(Json::Object{}); }
  bool key(std::string& name) {
    open_.back().object()->push_back({name, {}});
    return true;
  }
  bool end_array() { return close(); }
  bool end_object() { return has_distinct_names(*open_.back().object()) && close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    if (start_ + position <= text_.size())
      return fail("this is not valid JSON: " + plain_cause(error.what()));
    if (open_.empty()) return fail("the text ends before any JSON value does");
    return fail(fmt::format("the file ends inside the {} that opens on line {}",
                            open_.back().array() != nullptr ? "list" : "object", open_.back().line_),
                "it may have been cut short");
  }

 private:
  /// The line of the last character read.
  std::uint32_t line() {
    const char* last = cursor_ > counted_ ? cursor_ - 1 : counted_;
    line_ += static_cast<std::uint32_t>(std::count(counted_, last, '\n'));
    counted_ = last;
    return line_;
  }

  bool fail(std::string cause, std::string remedy = {}) {
    const std::uint32_t number = line();
    const std::string_view before = text_.substr(0, counted_ - text_.data());
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    fault_ = failure(fmt::format("line {}, column {}", number, column), std::move(cause), std::move(remedy))
                 .value();
    return false;
  }

  bool has_distinct_names(const Json::Object& object) {
    members_.clear();
    for (const JsonMember& member : object) members_.push_back(&member);
    std::sort(members_.begin(), members_.end(), [](auto* a, auto* b) { return a->name < b->name; });
    const auto twin = std::adjacent_find(members_.begin(), members_.end(),
                                         [](auto* a, auto* b) { return a->name == b->name; });
    if (twin == members_.end()) return true;
    fault_ = failure(fmt::format("line {}", std::max(twin[0]->value.line_, twin[1]->value.line_)),
                     in_quotes(twin[0]->name) + " is given twice in one object", "remove one of them")
                 .value();
    return false;
  }

  bool add(Json value) {
    if (value.line_ == 0) value.line_ = line();
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Json::Array* array = open_.back().array()) {
      array->push_back(std::move(value));
    } else {
      open_.back().object()->back().value = std::move(value);
    }
    return true;
  }

  bool open(Json container) {
    if (open_.size() == limits::nesting) {
      return fail(fmt::format("lists and objects are nested past the limit of {} levels", limits::nesting));
    }
    container.line_ = line();
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  std::string_view text_;
  std::size_t start_ = 0;  // Of the outermost value, which the parser counts from.
  const char* cursor_;
  const char* counted_;  // Newlines before this are in `line_`.
  std::uint32_t line_ = 1;
  std::vector<Json> open_;
  std::vector<const JsonMember*> members_;
  Json root_;
  Diagnostic fault_;
};

Result<Json> parse_json(std::string_view bytes) {
  std::string text = decode_text(bytes);
  blank_extensions(text);
  return JsonBuilder(text).run();
}

Result<Json::Array> parse_json_sequence(std::string_view bytes) {
  std::string text = decode_text(bytes);
  blank_extensions(text);
  return JsonBuilder(text).run_sequence();
}

}  // namespace troupe
