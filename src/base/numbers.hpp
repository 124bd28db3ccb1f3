#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace troupe {

/// The whole of `text`, whatever the locale, if it lies in the range. WebAssembly has it for integers alone.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number min = std::numeric_limits<Number>::lowest(),
                                Number max = std::numeric_limits<Number>::max()) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !(value >= min && value <= max))
    return std::nullopt;
  return value;
}

inline std::optional<std::uint16_t> port_in(std::string_view text) {
  return number_in<std::uint16_t>(text, 1);
}

}  // namespace troupe
