#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// For a message: "a, b, c, d and 3 more", if `conjunction` is "and". `spell` writes each name.
template <class Spell>
std::string first_few(std::span<const std::string> names, std::string_view conjunction, const Spell& spell) {
  constexpr std::size_t most_named = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most_named); ++i)
    text.append(i == 0 ? "" : ", ").append(spell(names[i]));
  if (names.size() <= most_named) return text;
  return text.append(" ")
      .append(conjunction)
      .append(" " + std::to_string(names.size() - most_named) + " more");
}

}  // namespace troupe
