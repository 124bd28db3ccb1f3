#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/motor_path.hpp"
#include "robot/firmware_clock.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

using robot::tick;

class MotionFitter {
 public:
  MotionFitter(Kind kind, const Fitting& fitting) : kind_(kind), fitting_(fitting) {}

  std::vector<Item> fit(std::vector<Item> items) {
    for (Item& item : items) std::visit([this](auto& each) { settle_values(each); }, item);
    for (Item& item : without_overlaps(std::move(items))) place(std::move(item));
    std::vector<Item> fitted;
    for (Placed& placed : placed_) {
      const bool coasts = kind_ == Kind::body && fitting_.profile == Profile::full;
      if (coasts) prepare_drive(placed, fitted);
      set_time(placed.item, placed.start);
      *duration_of(placed.item) = placed.end - placed.start;
      fitted.push_back(std::move(placed.item));
    }
    return fitted;
  }

 private:
  struct Placed {
    Item item;  // Still with its exact time and duration.
    Time start;
    Time end;
  };

  void lose(const char* cause) const { fitting_.losses.add(track_name(kind_), cause); }

  void settle(double& value, double settled) const {
    if (value != settled) lose("a value is rounded or clamped to one that the robot can use");
    value = settled;
  }
  void settle(double& value, Range range) const {
    settle(value, std::round(std::clamp(value, range.min, range.max)));
  }

  static Range speeds_of(const Drive& drive) {
    const double limit =
        drive.path == Drive::Path::spin ? robot::max_spin_deg_per_s : robot::max_speed_mm_per_s;
    return {-limit, limit};
  }

  void settle_values(Move& move) const {
    settle(move.target, nearest_target(kind_, move.target));
    settle(move.variability, range_of(Type::uint8));
  }

  void settle_values(Drive& drive) const {
    if (fitting_.profile == Profile::firmware) {
      settle(drive.radius_mm, std::trunc(drive.radius_mm));
    } else if (drive.path == Drive::Path::arc && std::abs(drive.radius_mm) < 1) {
      // The robot would read the radius as 0, and the speed as radians per second.
      lose("an arc with a radius under 1 mm becomes a spin");
      drive.path = Drive::Path::spin;
      if (drive.radius_mm != 0) drive.speed = maths::degrees(drive.speed / drive.radius_mm);
    }
    settle(drive.speed, speeds_of(drive));

    settle(drive.radius_mm, range_of(Type::int16));
  }

  void settle_values(Turn& turn) const {
    const Range accelerations{-robot::max_spin_deg_per_s2, robot::max_spin_deg_per_s2};
    if (fitting_.profile == Profile::full) {
      lose("the robot will not hurry a turn to finish it in its duration");
      if (turn.speed == 0) turn.speed = robot::max_spin_deg_per_s;
    }
    settle(turn.offset_deg, range_of(Type::int16));
    settle(turn.speed, Range{-robot::max_spin_deg_per_s, robot::max_spin_deg_per_s});
    settle(turn.acceleration, accelerations);
    settle(turn.deceleration, accelerations);
    settle(turn.tolerance_deg, range_of(Type::uint16));
    double half_turns = turn.half_turns;
    settle(half_turns, range_of(Type::uint16));
    turn.half_turns = static_cast<int>(half_turns);
  }

  template <class Other>
  void settle_values(Other& /*never_on_these_lanes*/) const {}

  // An item that is interrupted ends there; a move's target becomes the point that it had reached.
  std::vector<Item> without_overlaps(std::vector<Item> items) const {
    std::vector<Item> trimmed;
    double position = resting_position(kind_);
    for (std::size_t i = 0; i < items.size(); ++i) {
      Item& item = items[i];
      Move* move = std::get_if<Move>(&item);
      Time& duration = *duration_of(item);
      const Time room = (i + 1 < items.size() ? time_of(items[i + 1]) : fitting_.end) - time_of(item);
      if (duration > room) {
        lose("a key is cut short where the next one starts or the clip ends");
        if (room == Time{}) continue;
        if (move != nullptr) {
          move->target =
              nearest_target(kind_, position_during(kind_, position, move->target, fraction(room, duration)));
        }
        duration = room;
      }
      if (move != nullptr) position = move->target;
      if (kind_ != Kind::body || duration != Time{}) trimmed.push_back(std::move(item));
    }
    return trimmed;
  }

  // An item whose tick is taken waits for the next. Rather than wait longer, it replaces the one before it.
  void place(Item item) {
    const Time due = fitting_.move_to_tick(kind_, time_of(item));
    Time start = placed_.empty() ? due : std::max(due, placed_.back().start + tick);
    if (start > due + tick) {
      lose("a key is dropped, because the robot takes only one a tick");
      start = placed_.back().start;
      placed_.pop_back();
    } else if (start != due) {
      lose("a key is delayed, because the robot takes only one a tick");
    }
    if (!placed_.empty()) placed_.back().end = std::min(placed_.back().end, start);
    const Time exact_end = time_of(item) + *duration_of(item);
    const Time end = std::max(start + tick, fitting_.tick_for(exact_end));
    if (due == time_of(item) && end != exact_end) lose("a duration is rounded to whole ticks");
    placed_.push_back({std::move(item), start, end});
  }

  // Keeps the distance that the drive covers, and the pause before it, which the robot would drive through if
  // it were only one tick long.
  static void prepare_drive(Placed& placed, std::vector<Item>& fitted) {
    auto& drive = std::get<Drive>(placed.item);
    const double speed = drive.speed * fraction(drive.duration, placed.end - placed.start);
    drive.speed = std::round(std::clamp(speed, speeds_of(drive).min, speeds_of(drive).max));
    if (fitted.empty()) return;
    const Time stopped = time_of(fitted.back()) + *duration_of(fitted.back());
    if (placed.start - stopped == tick) fitted.emplace_back(Drive{.time = stopped, .duration = tick});
  }

  Kind kind_;
  const Fitting& fitting_;
  std::vector<Placed> placed_;
};

}  // namespace

Time Fitting::tick_for(Time time) const {
  return profile == Profile::firmware ? robot::next_tick(time) : tick * ((time + tick / 2) / tick);
}

Time Fitting::move_to_tick(Kind kind, Time time) const {
  const Time moved = tick_for(time);
  if (moved != time) losses.add(track_name(kind), "a key is moved onto the robot's 33 ms grid");
  return moved;
}

void fit_motion(Lane& lane, const Fitting& fitting) {
  lane.items = MotionFitter(lane.kind, fitting).fit(std::move(lane.items));
}

}  // namespace troupe::vector
