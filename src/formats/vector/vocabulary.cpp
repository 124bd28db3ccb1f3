#include "formats/vector/vocabulary.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace troupe::vector {
namespace {

constexpr std::string_view digits = "0123456789";

struct NamedColour {
  std::string_view name;
  std::array<double, 3> colour;
};

constexpr std::array<NamedColour, 9> named_colours{{
    {"BLACK", {0, 0, 0}},
    {"RED", {1, 0, 0}},
    {"GREEN", {0, 1, 0}},
    {"BLUE", {0, 0, 1}},
    {"YELLOW", {1, 1, 0}},
    {"CYAN", {0, 1, 1}},
    {"MAGENTA", {1, 0, 1}},
    {"ORANGE", {1, 0.5, 0}},
    {"WHITE", {1, 1, 1}},
}};

}  // namespace

std::string sprite_box_name(int number) {
  return fmt::format("SpriteBox_{}", number);
}

bool is_sprite_box_name(std::string_view name) {
  const auto number = leading_integer(name.substr(name.find('_') + 1));
  return number && *number >= 1 && *number <= sprite_box_count &&
         name == sprite_box_name(static_cast<int>(*number));
}

std::optional<std::size_t> index_of(std::string_view word, Words words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (equal_ignoring_case(word, words[i])) return i;
  }
  return std::nullopt;
}

std::optional<std::array<double, 3>> colour_named(std::string_view name) {
  for (const NamedColour& named : named_colours) {
    if (equal_ignoring_case(name, named.name)) return named.colour;
  }
  return std::nullopt;
}

std::optional<double> leading_integer(std::string_view text) {
  if (text.find_first_of(digits) == std::string_view::npos) return std::nullopt;
  text.remove_prefix(text.find_first_not_of(" \t\r\n"));
  const bool negative = text.front() == '-';
  if (negative || text.front() == '+') text.remove_prefix(1);
  constexpr double largest_exact = 1e15;
  double value = 0;
  for (const char digit : text.substr(0, text.find_first_not_of(digits))) {
    value = std::min(value * 10 + (digit - '0'), largest_exact);
  }
  return negative ? 0 - value : value;
}

}  // namespace troupe::vector
