#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "troupe/base/easing.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

/// The times and easings of a curve's keys, with a table that finds the key for any time in one step. It has
/// no cursor, so a crowd shares it and seeking costs the same as playing.
class KeyTimes {
 public:
  /// Keys come in order. Two may share a time, which makes a jump.
  void add(Time time, const Easing& easing);
  /// Call once, after the last of at least one key.
  void finish();

  [[nodiscard]] Time first() const { return first_; }
  [[nodiscard]] Time last() const { return last_; }

  struct Position {
    std::uint32_t key;
    float progress;  ///< Eased, towards the next key. Zero at the last.
  };

  /// `time` must not be before the first key.
  [[nodiscard]] Position find(Time time) const {
    time = std::min(time, last_);
    std::uint32_t index = guess(time);
    if (time < keys_[index].time || keys_[index + 1].time <= time) [[unlikely]]
      index = search(time);
    const Entry& key = keys_[index];
    const float part = static_cast<float>((time - key.time).us) * key.per_us;
    return {index, key.easing == 0 ? part : eased(key.easing, part)};
  }

 private:
  struct Entry {
    Time time;
    float per_us = 0;          // One over the time to the next key; zero for a step.
    std::uint32_t easing = 0;  // One more than an index into `easings_`; zero for none.
  };

  static constexpr int rate_bits = 40;

  /// Nearly always the last key at or before `time`.
  [[nodiscard]] std::uint32_t guess(Time time) const {
    const std::int64_t elapsed = (time - first_).us;
    if (even_rate_ != 0) return static_cast<std::uint32_t>(elapsed * even_rate_ >> rate_bits);
    // Buckets are narrower than the average gap, so one step, which needs no branch, is nearly always enough.
    const std::uint32_t index = buckets_[elapsed >> bucket_shift_];
    return index + static_cast<std::uint32_t>(keys_[index + 1].time <= time);
  }

  [[nodiscard]] std::int64_t find_even_rate() const;
  [[nodiscard]] std::uint32_t search(Time time) const;
  [[nodiscard]] float eased(std::uint32_t easing, float part) const;

  Time first_;
  Time last_;
  std::int64_t even_rate_ = 0;  // Keys per 2⁴⁰ µs if they are evenly spaced, as sampled curves are; else 0.
  int bucket_shift_ = 0;
  std::vector<std::uint32_t> buckets_;  // The last key at or before each bucket's start.
  std::vector<Entry> keys_;             // Then one that is never reached.
  std::vector<Easing> easings_;
};

}  // namespace troupe
