#include "player/key_times.hpp"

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

  const auto most_buckets = static_cast<std::int64_t>(4 * keys_.size());
  while (((last_ - first_).us >> bucket_shift_) >= most_buckets) ++bucket_shift_;
  keys_.push_back({.time = Time::endless()});
  std::uint32_t index = 0;
  for (Time start = first_; start <= last_; start += Time{std::int64_t{1} << bucket_shift_}) {
    while (keys_[index + 1].time <= start) ++index;
    buckets_.push_back(index);
  }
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
