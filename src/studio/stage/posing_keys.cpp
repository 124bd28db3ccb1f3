#include "studio/stage/posing_keys.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/text.hpp"
#include "edit/timeline_edits.hpp"
#include "robot/firmware_clock.hpp"
#include "studio/stage/posing_motors.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::studio {
namespace {

using edit::Draft;
using edit::ItemRef;

constexpr std::size_t face_channel_count = robot::channel::lights;
constexpr Time usual_move = robot::tick * 10;
constexpr double unkeyed = std::numeric_limits<double>::quiet_NaN();

std::size_t add_track(Draft& draft, Track track) {
  std::vector<Track>& tracks = draft.timeline(draft.selection().timeline).tracks;
  // It would not be heard beside a solo.
  track.solo = std::any_of(tracks.begin(), tracks.end(), [](const Track& other) { return other.solo; });
  tracks.push_back(std::move(track));
  return tracks.size() - 1;
}

/// After all that are no later.
template <class Item>
std::size_t insert_in_order(std::vector<Item>& items, Item item) {
  const auto later =
      std::find_if(items.begin(), items.end(), [&](const Item& each) { return each.time > item.time; });
  const auto index = static_cast<std::size_t>(later - items.begin());
  items.insert(later, std::move(item));
  return index;
}

/// What a timeline's curves make of one of Vector's channels at one time.
struct Written {
  std::optional<std::size_t> track;  ///< The last that has it.
  double value = 0;
};

std::vector<Written> written_at(const Timeline& timeline, Time time) {
  const Body& body = robot::vector_body();
  std::vector<Written> written;
  for (const Channel& channel : body.channels()) written.push_back({std::nullopt, widen(channel.rest)});
  for (const Track* track : playing_tracks(timeline)) {
    const auto* curve = std::get_if<Curve>(&track->content);
    if (curve == nullptr) continue;
    const Key key = edit::key_on(*curve, time, unkeyed);
    for (std::size_t column = 0; column < curve->channels.size(); ++column) {
      const auto channel = body.find(curve->channels[column]);
      if (!channel) continue;
      written[*channel].track = track - timeline.tracks.data();
      if (!std::isnan(key.values[column])) written[*channel].value = key.values[column];
    }
  }
  return written;
}

/// One curve for all of the face that none has yet. It starts at rest, so that the face glides to its first
/// pose.
void add_face_curve(Draft& draft, std::vector<Written>& written) {
  Curve curve{.items = {Key()}};
  for (std::size_t channel = 0; channel < face_channel_count; ++channel) {
    if (written[channel].track) continue;
    written[channel].track = draft.timeline().tracks.size();
    curve.channels.push_back(robot::vector_body().channels()[channel].name);
    curve.items[0].values.push_back(written[channel].value);
  }
  add_track(draft, {"face", std::move(curve)});
}

/// The index of the key that shows at `time`, which is added if there is none.
std::size_t key_at(Curve& curve, Time time, const std::vector<Written>& written) {
  sort_by_time(curve.items);
  const auto before = std::find_if(curve.items.rbegin(), curve.items.rend(),
                                   [&](const Key& key) { return key.time <= time; });
  if (before != curve.items.rend() && before->time == time)
    return static_cast<std::size_t>(curve.items.rend() - before - 1);

  Key key = edit::key_on(curve, time, unkeyed);
  for (std::size_t column = 0; column < key.values.size(); ++column) {
    const auto channel = robot::vector_body().find(curve.channels[column]);
    if (channel && std::isnan(key.values[column])) key.values[column] = written[*channel].value;
  }
  if (before != curve.items.rend()) {
    key.easing = before->easing;
    key.hold = std::max(before->time + before->hold - time, Time());
    if (key.hold > Time()) before->hold = {};
  }
  return insert_in_order(curve.items, std::move(key));
}

double changed_by(std::size_t index, double value, double change) {
  const Channel& channel = robot::vector_body().channels()[index];
  constexpr double steps = 1000;  // Finer than a pixel shows, and short in a file.
  const double sum = std::clamp<double>(value, channel.min, channel.max) + change;
  return std::clamp<double>(std::round(sum * steps) / steps, channel.min, channel.max);
}

/// Fits a move among a motor's others. The firmware starts moves on ticks alone, and skips any that another
/// overlaps.
class MoveFitter {
 public:
  MoveFitter(std::vector<Move>& moves, Profile profile)
      : moves_(moves), on_ticks_(profile == Profile::firmware) {
    sort_by_time(moves_);
  }

  /// Gives the move's index. A move that is under way then is cut in two, and goes on to its own target.
  std::size_t arrive(Time arrival, double target) {
    const std::optional<Move> last = last_begun_by(arrival);
    const Time last_end = last ? last->time + last->duration : Time();
    const bool takes_over = last && start_for(last_end) >= arrival;
    const Time usual_start = robot::next_tick(std::max(arrival - usual_move, Time()));
    const Time start = takes_over ? start_for(last->time) : std::max(start_for(last_end), usual_start);

    // Any other in this stretch is one that the robot skips, and that would now play or collide.
    std::erase_if(moves_, [&](const Move& move) {
      if (takes_over && move == *last) return true;
      return on_ticks_ && move.time >= start && start_for(move.time) < std::max(arrival, last_end);
    });
    if (takes_over && last_end > start_for(arrival)) {
      Move remainder = *last;
      remainder.time = start_for(arrival);
      remainder.duration = last_end - remainder.time;
      insert_in_order(moves_, std::move(remainder));
    }
    const auto place = std::find_if(moves_.begin(), moves_.end(), [&](const Move& move) {
      return move.time > start || move.time >= arrival;
    });
    const auto index = static_cast<std::size_t>(place - moves_.begin());
    moves_.insert(place, {start, arrival - start, target});
    return index;
  }

 private:
  [[nodiscard]] Time start_for(Time time) const { return on_ticks_ ? robot::next_tick(time) : time; }

  [[nodiscard]] std::optional<Move> last_begun_by(Time time) const {
    std::vector<robot::KeySpan> spans;
    spans.reserve(moves_.size());
    for (const Move& move : moves_) spans.push_back({move.time, move.duration});
    const robot::TrackSchedule schedule = robot::schedule_keys(spans);
    for (std::size_t i = moves_.size(); i-- > 0;) {
      const Move& move = moves_[i];
      const bool has_begun = start_for(move.time) < time || move.time + move.duration == time;
      if (has_begun && (!on_ticks_ || schedule.sent[i])) return move;
    }
    return std::nullopt;
  }

  std::vector<Move>& moves_;
  bool on_ticks_;
};

ItemRef key_motor(Draft& draft, const MotorHandle& handle, Time time, double target, Report& report) {
  std::optional<std::size_t> found;
  for (const Track* track : playing_tracks(draft.timeline())) {
    const auto* moves = std::get_if<Moves>(&track->content);
    if (moves != nullptr && moves->motor == handle.motor) found = track - draft.timeline().tracks.data();
  }
  const std::size_t track = found ? *found : add_track(draft, {lower_case(handle.name), Moves{handle.motor}});
  const Profile profile = draft.timeline().profile;
  if (profile == Profile::firmware && time == Time()) {
    time = robot::tick;
    report.note({}, "the robot skips a move that takes no time, so the " + lower_case(handle.name) +
                        " arrives at " + to_string(time));
  }
  std::vector<Move>& moves = std::get<Moves>(draft.track(draft.selection().timeline, track).content).items;
  return {track, MoveFitter(moves, profile).arrive(time, target)};
}

}  // namespace

void key_pose(Draft& draft, Time time, std::span<const float> played, std::span<const float> posed,
              Report& report) {
  time = time - time % 1_ms;  // A robot's files hold whole milliseconds.
  const bool is_unchanged = std::equal(played.begin(), played.end(), posed.begin());
  // The firmware draws a face on each tick, and that stays until the next.
  const Time key_time = draft.timeline().profile == Profile::firmware ? time - time % robot::tick : time;
  std::vector<Written> written = written_at(draft.timeline(), key_time);

  std::set<std::size_t> curves;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const bool is_face = i < face_channel_count;
    if (posed[i] == played[i] && !(is_unchanged && is_face)) continue;
    if (is_face && !written[i].track) add_face_curve(draft, written);
    if (written[i].track) curves.insert(*written[i].track);
  }

  edit::Selection keyed{draft.selection().timeline};
  for (const std::size_t track : curves) {
    auto& curve = std::get<Curve>(draft.track(keyed.timeline, track).content);
    const std::size_t index = key_at(curve, key_time, written);
    keyed.items.push_back({track, index});
    for (std::size_t column = 0; column < curve.channels.size(); ++column) {
      const auto i = robot::vector_body().find(curve.channels[column]);
      if (i && written[*i].track == track && posed[*i] != played[*i])
        curve.items[index].values[column] = changed_by(*i, written[*i].value, posed[*i] - played[*i]);
    }
  }
  for (const MotorHandle& handle : motor_handles()) {
    if (posed[handle.channel] != played[handle.channel] && !written[handle.channel].track)
      keyed.items.push_back(key_motor(draft, handle, time, posed[handle.channel], report));
  }
  std::sort(keyed.items.begin(), keyed.items.end());
  draft.select(std::move(keyed));
}

}  // namespace troupe::studio
