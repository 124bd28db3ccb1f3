#include "formats/xml/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace troupe::xml {
namespace {

void append_escaped(std::string& out, std::string_view text) {
  for (const char c : as_utf8(text)) {
    if (std::string_view("&<>\"\t\n\r").find(c) != std::string_view::npos) {
      out += fmt::format("&#{};", int{c});
    } else if (static_cast<unsigned char>(c) < ' ') {
      out += "\uFFFD";  // XML has no way to say it.
    } else {
      out += c;
    }
  }
}

void append(std::string& out, const Element& element, std::size_t depth) {
  out.append(2 * depth, ' ').append("<").append(element.name);
  std::set<std::string_view> written;
  for (const Attribute& attribute : element.attributes) {
    if (!written.insert(attribute.name).second) continue;
    out.append(" ").append(attribute.name).append("=\"");
    append_escaped(out, attribute.value);
    out += '"';
  }
  if (element.children.empty() && element.text.empty()) {
    out += "/>\n";
    return;
  }
  out += '>';
  append_escaped(out, element.text);
  if (!element.children.empty()) out += '\n';
  for (const Element& child : element.children) append(out, child, depth + 1);
  out.append(element.children.empty() ? 0 : 2 * depth, ' ').append("</").append(element.name).append(">\n");
}

bool is_name(std::string_view name) {
  const auto may_begin = [](unsigned char c) {
    return c >= 0x80 || c == '_' || c == ':' || ((c | 32) >= 'a' && (c | 32) <= 'z');
  };
  const auto may_follow = [&](unsigned char c) {
    return may_begin(c) || c == '-' || c == '.' || (c >= '0' && c <= '9');
  };
  return !name.empty() && may_begin(name[0]) && std::all_of(name.begin(), name.end(), may_follow);
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

/// JSON's parser heeds no locale. It lacks a plus sign, leading zeros and a bare point.
std::optional<double> number_in(std::string_view text) {
  std::string spelt = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return std::nullopt;
  while (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') text.remove_prefix(1);
  spelt.append(text.starts_with('.') ? "0" : "").append(text).append(text.ends_with('.') ? "0" : "");
  const Result<Json> json = parse_json(spelt);
  return json && json->number() != nullptr ? std::optional(*json->number()) : std::nullopt;
}

}  // namespace

bool Element::is(std::string_view wanted) const {
  return equal_ignoring_case(name, wanted);
}

std::string Element::place() const {
  return fmt::format("line {}", line);
}

std::string to_text(const Element& root) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  append(text, root, 0);
  return text;
}

Json to_json(const Element& element) {
  Json::Object json = {{"element", element.name}};
  for (const Attribute& attribute : element.attributes)
    json.push_back({"@" + attribute.name, attribute.value});
  if (!element.text.empty()) json.push_back({"text", element.text});
  Json::Array children;
  for (const Element& child : element.children) children.push_back(to_json(child));
  if (!children.empty()) json.push_back({"children", std::move(children)});
  return json;
}

std::optional<Element> from_json(const Json& json) {
  if (json.object() == nullptr) return std::nullopt;
  Element element;
  for (const JsonMember& member : *json.object()) {
    if (const std::string* text = member.value.string()) {
      if (member.name == "element") element.name = *text;
      if (member.name == "text") element.text = *text;
      if (member.name.starts_with('@') && is_name(member.name.substr(1)))
        element.attributes.push_back({member.name.substr(1), *text});
    } else if (member.value.array() != nullptr) {
      for (const Json& child : *member.value.array()) {
        if (auto read = from_json(child)) element.children.push_back(std::move(*read));
      }
    }
  }
  return is_name(element.name) ? std::optional(std::move(element)) : std::nullopt;
}

Attributes::Attributes(const Element& element, std::optional<Diagnostic>& fault)
    : element_(element), fault_(fault), taken_(element.attributes.size()) {}

const std::string* Attributes::take(std::string_view name) {
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (!equal_ignoring_case(element_.attributes[i].name, name)) continue;
    taken_[i] = true;
    return &element_.attributes[i].value;
  }
  return nullptr;
}

bool Attributes::has(std::string_view name) const {
  return std::any_of(element_.attributes.begin(), element_.attributes.end(),
                     [&](const Attribute& each) { return equal_ignoring_case(each.name, name); });
}

const std::string* Attributes::fetch(std::string_view name, bool required) {
  const std::string* value = take(name);
  if (value == nullptr && required) fail(fmt::format("it has no \"{}\"", name));
  return value;
}

std::string Attributes::text(std::string_view name) {
  const std::string* value = fetch(name, true);
  return value != nullptr ? *value : std::string();
}

double Attributes::number(std::string_view name, std::optional<double> fallback) {
  if (const std::string* value = fetch(name, !fallback)) {
    if (const auto number = number_in(trimmed(*value))) return *number;
    fail(fmt::format("\"{}\" must be a number, but it is {}", name, in_quotes(*value)));
  }
  return fallback.value_or(0);
}

std::size_t Attributes::choice(std::string_view name, std::span<const std::string_view> words,
                               std::optional<std::size_t> fallback) {
  if (const std::string* value = fetch(name, !fallback)) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (equal_ignoring_case(trimmed(*value), words[i])) return i;
    }
    fail(fmt::format(R"("{}" must be one of "{}", but it is {})", name, fmt::join(words, "\", \""),
                     in_quotes(*value)));
  }
  return fallback.value_or(0);
}

Element Attributes::rest() const {
  Element rest{.name = lower_case(element_.name), .text = element_.text};
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    if (!taken_[i]) rest.attributes.push_back(element_.attributes[i]);
  }
  return rest;
}

void Attributes::fail(std::string cause, std::string remedy) {
  if (fault_) return;
  std::string place = element_.place() + ", " + printable(element_.name);
  for (const Attribute& each : element_.attributes) {
    if (each.name == "name" || each.name == "effect") place += " " + in_quotes(each.value);
  }
  fault_ = failure(std::move(place), std::move(cause), std::move(remedy)).value();
}

}  // namespace troupe::xml
