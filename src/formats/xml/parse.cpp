#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/xml/xml.hpp"
#include "troupe/base/limits.hpp"

#ifdef TROUPE_HAS_PUGIXML
#include <pugixml.hpp>
#endif

namespace troupe::xml {

std::string root_name(std::string_view bytes) {
  constexpr std::size_t enough = 1 << 16;  // For a licence in a comment.
  const std::string text = decode_text(bytes.substr(0, enough));
  std::size_t at = text.find_first_not_of(" \t\r\n");
  if (at == std::string::npos || text[at] != '<') return {};
  for (; at != std::string::npos && at + 1 < text.size(); at = text.find('<', at + 1)) {
    if (text.compare(at, 4, "<!--") == 0) {
      at = std::min(text.find("-->", at), text.size());
    } else if (text[at + 1] != '?' && text[at + 1] != '!') {
      return lower_case(text.substr(at + 1, text.find_first_of(" \t\r\n/>", at) - at - 1));
    }
  }
  return {};
}

#ifdef TROUPE_HAS_PUGIXML

namespace {

class Builder {
 public:
  explicit Builder(std::string_view text) : text_(text) {}

  /// Offsets must not fall.
  std::uint32_t line_at(std::ptrdiff_t offset) {
    for (; counted_ < std::min(offset, std::ssize(text_)); ++counted_)
      line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  Result<Element> build(pugi::xml_node node, int depth) {
    Element element{.name = node.name(), .line = line_at(node.offset_debug())};
    if (depth > limits::nesting)
      return failure(element.place(),
                     fmt::format("elements are nested past the limit of {} levels", limits::nesting));
    if (++elements_ > limits::items)
      return failure(element.place(),
                     fmt::format("there are more elements than the limit of {}", limits::items));
    std::set<std::string_view> names;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      if (!names.insert(attribute.name()).second)
        return failure(element.place(), "the attribute " + in_quotes(attribute.name()) + " is given twice");
      element.attributes.push_back({attribute.name(), as_utf8(attribute.value())});
    }
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) {
        element.text += as_utf8(child.value());
        continue;
      }
      Result<Element> built = build(child, depth + 1);
      if (!built) return built;
      element.children.push_back(std::move(*built));
    }
    return element;
  }

 private:
  std::string_view text_;
  std::ptrdiff_t counted_ = 0;
  std::uint32_t line_ = 1;
  std::size_t elements_ = 0;
};

}  // namespace

Result<Element> parse(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  Builder builder(text);
  const auto place_at = [&](std::ptrdiff_t offset) {
    return Element{.line = builder.line_at(offset)}.place();
  };
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_trim_pcdata,
      pugi::encoding_utf8);
  if (!parsed)
    return failure(place_at(parsed.offset), "the XML is malformed: " + lower_case(parsed.description()));
  for (const pugi::xml_node node : document.children()) {
    if (node.type() == pugi::node_doctype &&
        std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
      return failure(place_at(node.offset_debug()), "its DOCTYPE declares entities, which are never expanded",
                     "write their text in place, and remove it");
    }
    if (node.type() == pugi::node_element && node != document.document_element())
      return failure(place_at(node.offset_debug()), "the XML has a second root element");
  }
  return builder.build(document.document_element(), 1);
}

#else

Result<Element> parse(std::string_view /*bytes*/) {
  return failure({}, "this build of Troupe cannot read XML",
                 "open it with `troupe studio`, or convert it with `troupe convert`");
}

#endif

}  // namespace troupe::xml
