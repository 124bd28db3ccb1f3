#include "player/key_times.hpp"

#include <cstdlib>

namespace troupe {

void KeyTimes::add(Time time, const Easing& easing) {
  Entry entry{.time = time, .per_us = easing.shape == Easing::Shape::step ? 0.0F : 1.0F};
  if (easing.shape != Easing::Shape::step && easing.shape != Easing::Shape::linear) {
    if (easings_.empty() || easings_.back() != easing) easings_.push_back(easing);
    entry.easing = static_cast<std::uint32_t>(easings_.size());
  }
  keys_.push_back(entry);
}

void KeyTimes::finish() {
  first_ = keys_.front().time;
  last_ = keys_.back().time;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    const Time gap = i + 1 < keys_.size() ? keys_[i + 1].time - keys_[i].time : Time{};
    keys_[i].per_us = gap > Time{} ? keys_[i].per_us / static_cast<float>(gap.us) : 0;
  }

  even_rate_ = find_even_rate();
  const auto most_buckets = static_cast<std::int64_t>(4 * keys_.size());
  while (((last_ - first_).us >> bucket_shift_) >= most_buckets) ++bucket_shift_;
  keys_.push_back({.time = Time::endless()});
  if (even_rate_ != 0) return;
  std::uint32_t index = 0;
  for (Time start = first_; start <= last_; start += Time{std::int64_t{1} << bucket_shift_}) {
    while (keys_[index + 1].time <= start) ++index;
    buckets_.push_back(index);
  }
}

std::int64_t KeyTimes::find_even_rate() const {
  constexpr std::int64_t one_key = std::int64_t{1} << rate_bits;
  constexpr std::int64_t most_gaps = std::int64_t{1} << (62 - rate_bits);
  const auto gaps = static_cast<std::int64_t>(keys_.size() - 1);
  const std::int64_t span = (last_ - first_).us;
  if (span == 0 || gaps >= most_gaps) return 0;
  const std::int64_t rate = (gaps * one_key + span - 1) / span;
  for (std::int64_t k = 0; k <= gaps; ++k) {
    if (std::abs((keys_[k].time - first_).us * rate - k * one_key) > one_key / 100) return 0;
  }
  return rate;
}

std::uint32_t KeyTimes::search(Time time) const {
  const auto after = std::upper_bound(keys_.begin(), keys_.end(), time,
                                      [](Time t, const Entry& key) { return t < key.time; });
  return static_cast<std::uint32_t>(after - keys_.begin() - 1);
}

float KeyTimes::eased(std::uint32_t easing, float part) const {
  return static_cast<float>(ease(easings_[easing - 1], part));
}

}  // namespace troupe
