#include "edit/snapper.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::edit {

Snapper::Snapper(const Score& score, const Selection& moving, const Launchables& launchables,
                 const SnapOptions& options)
    : frame_rate_hz_(options.frame_rate_hz), moving_(span_of(moving, score, launchables)) {
  const Timeline& timeline = score.timelines[moving.timeline];
  for (std::size_t track = 0; options.to_items && track < timeline.tracks.size(); ++track) {
    for (std::size_t index = 0, count = item_count(timeline.tracks[track]); index < count; ++index) {
      if (moving.contains({track, index})) continue;
      const Span span = span_of(timeline.tracks[track], index, launchables);
      targets_.push_back(span.start);
      if (span.end != span.start) targets_.push_back(span.end);
    }
  }
  if (options.to_markers) {
    for (std::size_t i = 0; i < timeline.markers.size(); ++i) {
      if (!std::binary_search(moving.markers.begin(), moving.markers.end(), i))
        targets_.push_back(timeline.markers[i].time);
    }
    for (const Repeat& repeat : timeline.repeats) targets_.insert(targets_.end(), {repeat.start, repeat.end});
  }
  std::erase(targets_, Time::endless());
  std::sort(targets_.begin(), targets_.end());
}

std::optional<Time> Snapper::pull(Time time, Time reach) const {
  const auto next = std::lower_bound(targets_.begin(), targets_.end(), time);
  const Time ahead = next != targets_.end() ? *next - time : Time::endless();
  const Time behind = next != targets_.begin() ? time - *(next - 1) : Time::endless();
  if (std::min(ahead, behind) > reach) return std::nullopt;
  return ahead <= behind ? ahead : Time{} - behind;
}

Time Snapper::snap(Time time, Time reach) const {
  if (const auto by = pull(time, reach)) return time + *by;
  if (!(frame_rate_hz_ > 0)) return time;
  return Time::from_ms(std::round(time.seconds() * frame_rate_hz_) * 1000 / frame_rate_hz_).value_or(time);
}

Time Snapper::snap_shift(Time by, Time reach) const {
  if (!moving_) return by;
  const auto at_start = pull(moving_->start + by, reach);
  const auto at_end = moving_->end != Time::endless() ? pull(moving_->end + by, reach) : std::nullopt;
  if (at_end && (!at_start || std::abs(at_end->us) < std::abs(at_start->us))) return by + *at_end;
  return snap(moving_->start + by, reach) - moving_->start;
}

}  // namespace troupe::edit
