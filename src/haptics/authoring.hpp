#pragma once

#include <string>
#include <unordered_set>

#include "troupe/score/score.hpp"

// Steps that everything which makes touch shares.

namespace troupe::haptics {

/// Gives out names that no other effect or timeline has.
class Names {
 public:
  explicit Names(const Score& score);

  /// `wanted`, or that with a number.
  std::string claim(const std::string& wanted);

 private:
  std::unordered_set<std::string> taken_;
};

/// Puts `contour` in the library, and launches it at the start of the last timeline, from a track of its own.
void add_contour(Contour contour, const std::string& track, Score& score);

/// Moves the first timeline's launches that are past the limit into timelines of 15 minutes each, which it
/// launches. It must have no repeats.
void divide_long_timeline(Score& score);

}  // namespace troupe::haptics
