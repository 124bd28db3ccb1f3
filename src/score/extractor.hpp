#pragma once

#include <string_view>
#include <unordered_map>

#include "troupe/score/score.hpp"

namespace troupe {

/// `extract_timeline` for many timelines of one score, which must outlive this. The score's names are indexed
/// once, so each part costs only its own size.
class Extractor {
 public:
  explicit Extractor(const Score& score);

  /// `root` is one of the score's timelines. The score's own extras are left out.
  [[nodiscard]] Score part_for(const Timeline& root);

 private:
  void index_timelines();

  const Score& score_;
  std::unordered_map<std::string_view, const Timeline*> timelines_;  // Filled at the first launch.
  std::unordered_multimap<std::string_view, const Effect*> effects_;
};

}  // namespace troupe
