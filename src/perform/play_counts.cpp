#include "perform/play_counts.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>

#include "score/visit.hpp"

namespace troupe {
namespace {

/// How often the cursor passes each place, from each key's time until the next's.
std::map<Time, double> passes_of(const Timeline& timeline) {
  const Time end = timeline.end.value_or(limits::timeline_length);
  std::map<Time, double> passes = {{Time{}, 1}, {end + 1_us, 0}};
  for (const Repeat& repeat : timeline.repeats) {
    if (repeat.end > end) continue;
    const double factor = static_cast<double>(repeat.count) + 1;
    passes.try_emplace(repeat.start, 1).first->second *= factor;
    passes.try_emplace(repeat.end, 1).first->second /= factor;
  }
  double product = 1;
  for (auto& entry : passes) product = entry.second = std::round(product * entry.second);
  return passes;
}

class Counter {
 public:
  Counter(const Score& score, const Outline& outline)
      : score_(score), outline_(outline), known_(score.timelines.size()) {}

  PlayCounts counts_of(std::size_t index) {
    std::optional<PlayCounts>& known = known_[index];
    if (known) return *known;
    const Timeline& timeline = score_.timelines[index];
    const auto passes = passes_of(timeline);
    const auto times_at = [&](Time time) { return std::prev(passes.upper_bound(time))->second; };
    PlayCounts total;
    for (const Marker& marker : timeline.markers) total.cues += times_at(marker.time);
    for (const Track* track : playing_tracks(timeline)) {
      for_each_item(*track, [&](const auto& item) {
        const double times = times_at(item.time);
        if (times == 0) return;
        const PlayCounts each = once(item);
        total.launches += times * each.launches;
        total.motor_moves += times * each.motor_moves;
        total.cues += times * each.cues;
      });
    }
    return known.emplace(total);
  }

 private:
  PlayCounts once(const Launch& launch) {
    const Outline::Target target = outline_.target_of(launch);
    PlayCounts counts = target.is_timeline ? counts_of(target.index) : PlayCounts{};
    ++counts.launches;
    return counts;
  }

  static PlayCounts once(const SoundCue& cue) {
    const auto is_delayed = [](const SoundParameter& change) { return change.time != Time{}; };
    return {.launches =
                static_cast<double>(std::count_if(cue.parameters.begin(), cue.parameters.end(), is_delayed)),
            .cues = 1};
  }

  static PlayCounts once(const Signal& /*signal*/) { return {.cues = 1}; }
  static PlayCounts once(const Move& /*move*/) { return {.motor_moves = 1}; }
  static PlayCounts once(const Drive& /*drive*/) { return {.motor_moves = 1}; }
  static PlayCounts once(const Turn& /*turn*/) { return {.motor_moves = 1}; }
  static PlayCounts once(const HeadingRecord& /*record*/) { return {.motor_moves = 1}; }

  template <class Other>
  static PlayCounts once(const Other& /*item*/) {
    return {};
  }

  const Score& score_;
  const Outline& outline_;
  std::vector<std::optional<PlayCounts>> known_;
};

}  // namespace

std::vector<PlayCounts> count_plays(const Score& score, const Outline& outline) {
  Counter counter(score, outline);
  std::vector<PlayCounts> counts;
  counts.reserve(score.timelines.size());
  for (std::size_t i = 0; i < score.timelines.size(); ++i) counts.push_back(counter.counts_of(i));
  return counts;
}

}  // namespace troupe
