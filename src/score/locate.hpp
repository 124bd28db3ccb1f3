#pragma once

#include <optional>
#include <string_view>

#include "troupe/score/score.hpp"

namespace troupe {

/// As much of a diagnostic's place as a score has, as indexes.
struct Location {
  std::optional<std::size_t> effect;
  std::optional<std::size_t> timeline;
  std::optional<std::size_t> track;
  std::optional<std::size_t> item;  ///< The one nearest to `time`.
  std::optional<std::size_t> marker;
  std::optional<std::size_t> repeat;
  std::optional<Time> time;
};

/// The reverse of `place_of` and its kin.
Location locate(const Score& score, std::string_view place);

}  // namespace troupe
