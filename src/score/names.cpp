#include "score/names.hpp"

#include <fmt/core.h>

namespace troupe {

FreshNames::FreshNames(const Score& score) {
  for (const Effect& effect : score.effects) taken_.insert(effect.name);
  for (const Timeline& timeline : score.timelines) taken_.insert(timeline.name);
}

std::string FreshNames::claim(const std::string& wanted) {
  std::string name = wanted;
  // Counting on from the number of names keeps very many of one name cheap.
  for (std::size_t copy = 2; !taken_.insert(name).second; copy = copy < 20 ? copy + 1 : copy + taken_.size())
    name = fmt::format("{} {}", wanted, copy);
  return name;
}

}  // namespace troupe
