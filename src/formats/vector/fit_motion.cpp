#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/motor_path.hpp"
#include "robot/firmware_clock.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

using robot::tick;

constexpr std::string_view onto_grid = "times move onto the 33 ms grid";

class MotionFitter {
 public:
  MotionFitter(Kind kind, const Fitting& fitting) : kind_(kind), fitting_(fitting) {}

  std::vector<Item> fit(std::vector<Item> items) {
    for (Item& item : items) {
      settling_ = fitting_.trace.origin_of(kind_, item);
      std::visit([this](auto& each) { settle_values(each); }, item);
    }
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

  void lose(const Item& item, std::string cause) const { fitting_.trace.lose(kind_, item, std::move(cause)); }

  void round(double& value, double rounded) const {
    if (value != rounded) fitting_.trace.add_routine("motor values are rounded to whole numbers");
    value = rounded;
  }

  void settle(std::string_view what, double& value, Range range, std::string_view unit) const {
    if (const auto clamping = clamping_of(what, value, range, unit))
      fitting_.trace.losses.add(settling_, *clamping);
    value = std::clamp(value, range.min, range.max);
    round(value, std::round(value));
  }

  static Range speeds_of(const Drive& drive) {
    const double limit =
        drive.path == Drive::Path::spin ? robot::max_spin_deg_per_s : robot::max_speed_mm_per_s;
    return {-limit, limit};
  }

  // `ChannelLosses` tells of a target that is out of range.
  void settle_values(Move& move) const {
    round(move.target, std::round(move.target));
    move.target = nearest_target(kind_, move.target);
    settle("variability", move.variability, range_of(Type::uint8), kind_ == Kind::head ? "°" : " mm");
  }

  void settle_values(Drive& drive) const {
    if (fitting_.profile == Profile::firmware) {
      round(drive.radius_mm, std::trunc(drive.radius_mm));
    } else if (drive.path == Drive::Path::arc && std::abs(drive.radius_mm) < 1) {
      // The robot would read the radius as 0, and the speed as radians per second.
      fitting_.trace.losses.add(
          settling_,
          fmt::format("the arc becomes a spin, because its radius of {} mm is under 1 mm", drive.radius_mm));
      drive.path = Drive::Path::spin;
      if (drive.radius_mm != 0) drive.speed = maths::degrees(drive.speed / drive.radius_mm);
    }
    settle("speed", drive.speed, speeds_of(drive), drive.path == Drive::Path::spin ? "°/s" : " mm/s");
    settle("radius", drive.radius_mm, range_of(Type::int16), " mm");
  }

  void settle_values(Turn& turn) const {
    const Range accelerations{-robot::max_spin_deg_per_s2, robot::max_spin_deg_per_s2};
    if (fitting_.profile == Profile::full && turn.speed == 0) turn.speed = robot::max_spin_deg_per_s;
    settle("offset", turn.offset_deg, range_of(Type::int16), "°");
    settle("speed", turn.speed, {-robot::max_spin_deg_per_s, robot::max_spin_deg_per_s}, "°/s");
    settle("acceleration", turn.acceleration, accelerations, "°/s²");
    settle("deceleration", turn.deceleration, accelerations, "°/s²");
    settle("tolerance", turn.tolerance_deg, range_of(Type::uint16), "°");
    double half_turns = turn.half_turns;
    settle("number of half turns", half_turns, range_of(Type::uint16), "");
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
        lose(item, fmt::format("its {} is cut short to {}, where {}", to_string(duration), to_string(room),
                               i + 1 < items.size() ? "the next key starts" : "the clip ends"));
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
    const Time due = fitting_.move_to_tick(time_of(item));
    Time start = placed_.empty() ? due : std::max(due, placed_.back().start + tick);
    if (start > due + tick) {
      lose(placed_.back().item, "the key is dropped, because the robot takes only one every 33 ms");
      start = placed_.back().start;
      placed_.pop_back();
    } else if (start != due) {
      lose(item, delay_cause(start - due));
    }
    if (!placed_.empty()) placed_.back().end = std::min(placed_.back().end, start);
    const Time exact_end = time_of(item) + *duration_of(item);
    const Time end = std::max(start + tick, fitting_.tick_for(exact_end));
    if (end != exact_end) fitting_.trace.add_routine(onto_grid);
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
  Origin settling_;  // Of the item whose values are being settled.
  std::vector<Placed> placed_;
};

}  // namespace

Time Fitting::tick_for(Time time) const {
  return profile == Profile::firmware ? robot::next_tick(time) : tick * ((time + tick / 2) / tick);
}

Time Fitting::move_to_tick(Time time) const {
  const Time moved = tick_for(time);
  if (moved != time) trace.add_routine(onto_grid);
  return moved;
}

std::string delay_cause(Time delay) {
  return fmt::format("the key is delayed by {}, because the robot takes only one every {}", to_string(delay),
                     to_string(tick));
}

void fit_motion(Lane& lane, const Fitting& fitting) {
  lane.items = MotionFitter(lane.kind, fitting).fit(std::move(lane.items));
}

}  // namespace troupe::vector
