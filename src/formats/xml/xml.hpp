#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/json.hpp"

namespace troupe::xml {

struct Attribute {
  std::string name;
  std::string value;
};

struct Element {
  std::string name;
  std::vector<Attribute> attributes;
  std::vector<Element> children;
  std::string text;
  std::uint32_t line = 0;

  /// In any letter case.
  [[nodiscard]] bool is(std::string_view wanted) const;
  /// "line 4"
  [[nodiscard]] std::string place() const;
};

/// The name of the first element, in lower case, whatever may be wrong further on. Empty if it is not XML.
std::string root_name(std::string_view bytes);

/// Takes any encoding that `decode_text` does. A document that declares entities is refused, so none is ever
/// expanded or fetched.
[[nodiscard]] Result<Element> parse(std::string_view bytes);

/// A whole document, indented.
std::string to_text(const Element& root);

/// For keeping among a score's extras. What is not a well-formed element does not come back.
Json to_json(const Element& element);
std::optional<Element> from_json(const Json& json);

/// Reads one element's attributes, as `JsonFields` does an object's members.
class Attributes {
 public:
  Attributes(const Element& element, std::optional<Diagnostic>& fault);

  /// Null if it is absent.
  const std::string* take(std::string_view name);
  [[nodiscard]] bool has(std::string_view name) const;

  std::string text(std::string_view name);
  double number(std::string_view name, std::optional<double> fallback = {});
  std::size_t choice(std::string_view name, std::span<const std::string_view> words,
                     std::optional<std::size_t> fallback = {});

  /// The element with only the attributes that no read asked for, and with no children.
  [[nodiscard]] Element rest() const;

  void fail(std::string cause, std::string remedy = {});

 private:
  const std::string* fetch(std::string_view name, bool required);

  const Element& element_;
  std::optional<Diagnostic>& fault_;
  std::vector<bool> taken_;
};

}  // namespace troupe::xml
