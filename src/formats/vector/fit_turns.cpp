// The full profile hurries a turn so that it arrives on time. The robot keeps to the turn's speed.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/vector/fit.hpp"
#include "robot/chassis.hpp"
#include "score/visit.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

void judge_turn(robot::Chassis chassis, Turn turn, Trace& trace) {
  constexpr double unseen_deg = 0.5;
  if (turn.duration == Time{}) return;  // Nothing hurries it.
  if (turn.speed == 0) turn.speed = robot::max_spin_deg_per_s;
  chassis.turn(turn.time, turn, Profile::firmware);
  const auto heading_after = [&](Time elapsed) { return chassis.pose_at(turn.time + elapsed).heading_deg; };
  const double left_deg = std::abs(heading_after(limits::timeline_length) - heading_after(turn.duration));
  if (left_deg <= unseen_deg) return;
  trace.lose(Kind::turn, turn,
             fmt::format("the robot will not hurry a turn, and this one has {:.0f}° left after its {}",
                         left_deg, to_string(turn.duration)),
             "give it more time, speed or acceleration");
}

}  // namespace

void list_late_turns(const Lane& drives, const Lane& records, const Lane& turns, const Fitting& fitting) {
  if (fitting.profile != Profile::full || turns.items.empty()) return;
  std::vector<const Item*> items;
  for (const Lane* lane : {&drives, &records, &turns}) {
    for (const Item& item : lane->items) items.push_back(&item);
  }
  std::stable_sort(items.begin(), items.end(),
                   [](const Item* a, const Item* b) { return time_of(*a) < time_of(*b); });
  robot::Chassis chassis;
  for (const Item* item : items) {
    std::visit(Overloaded{[&](const Drive& drive) { chassis.drive(drive.time, drive, Profile::full); },
                          [&](const HeadingRecord& record) { chassis.record_heading(record.time); },
                          [&](const Turn& turn) {
                            judge_turn(chassis, turn, fitting.trace);
                            chassis.turn(turn.time, turn, Profile::full);
                          },
                          [](const auto&) {}},
               *item);
  }
}

}  // namespace troupe::vector
