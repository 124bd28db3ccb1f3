#include "character/queue.hpp"

#include <algorithm>
#include <utility>

#include "character/showing.hpp"
#include "character/signals.hpp"

namespace troupe {
namespace {

Time later(Time now, Time length) {
  return std::min(now + length, Time::endless());
}

}  // namespace

void Queue::make_room(const Layer& layer) {
  motions_.resize(layer.slots.size());
  turnings_.resize(layer.rotation_slots);
  asks_.resize(layer.expressions.size());
  due_.resize(layer.expressions.size());
  while (motions_.size() > (std::size_t{64} << run_bits_)) ++run_bits_;
}

void Queue::ask(const Layer& layer, std::uint32_t expression, Time now, const Request& request) {
  if (asks_.empty()) make_room(layer);
  asks_[expression] = {now, now, request.hold.value_or(Ask::own_hold), request.strength, ++serial_};
  next_change_ = now;
}

void Queue::end(std::uint32_t expression, Time now, Time how) {
  if (asks_.empty()) return;
  asks_[expression] = {now, now, how, 0, ++serial_};
  next_change_ = now;
}

bool Queue::holds(std::uint32_t expression) const {
  return !asks_.empty() && asks_[expression].hold == Time::endless();
}

float Queue::strength_of(std::uint32_t expression) const {
  if (asks_.empty()) return 0;
  return holds(expression) || asks_[expression].due != Time::endless() ? asks_[expression].strength : 0;
}

Time Queue::start_of(const Controller& controller) const {
  return later(asks_[controller.expression].start, controller.timing.delay);
}

Time Queue::end_of(const Controller& controller) const {
  const Time hold = asks_[controller.expression].hold;
  return later(later(start_of(controller), controller.timing.on),
               hold < Time{} ? controller.timing.hold : hold);
}

inline float Queue::progress_of(const Layer& layer, const Motion& motion, Time now) {
  if (motion.per_us == 0) return 1;
  const float part = 1 - static_cast<float>((motion.until - now).us) * motion.per_us;
  return motion.owner == nobody ? smoothstep(0, 1, part)
                                : static_cast<float>(ease(layer.controllers[motion.owner].easing, part));
}

Overlay Queue::overlay_of(const Layer& layer, std::size_t slot, Time now) const {
  const Motion& motion = motions_[slot];
  Overlay from{motion.from.cover, motion.from.value};
  Overlay to{motion.to.cover, motion.to.value};
  if (turns(layer.slots[slot].action)) {
    from.turn = turnings_[layer.slots[slot].rotation].from;
    to.turn = turnings_[layer.slots[slot].rotation].to;
  }
  return from.towards(to, progress_of(layer, motion, now));
}

void Queue::apply(const Layer& layer, Time now, float* channels) const {
  for (std::uint64_t runs = showing_; runs != 0; runs &= runs - 1) {
    const std::size_t first = first_slot_of(runs);
    for (std::size_t i = first; i < std::min(first + (std::size_t{1} << run_bits_), motions_.size()); ++i) {
      const Motion& motion = motions_[i];
      const Slot& slot = layer.slots[i];
      if (motion.phase == Phase::idle || slot.action == Action::signal) continue;
      float* target = channels + slot.channel;
      if (slot.action == Action::set) {  // Nearly all are, and this leaves out the work on rotations.
        Overlay{motion.from.cover, motion.from.value}
            .towards({motion.to.cover, motion.to.value}, progress_of(layer, motion, now))
            .lay(Action::set, target);
        continue;
      }
      const Overlay shown = overlay_of(layer, i, now);
      if (slot.action != Action::pick) {
        shown.lay(slot.action, target);
      } else if (motion.owner != nobody) {
        const Controller& owner = layer.controllers[motion.owner];
        const float otherwise = shown.cover > 0.5F ? owner.value : *target;
        *target = frame_at(owner, shown.value)
                      .value_or(motion.phase == Phase::rising ? owner.frames[0] : otherwise);
      }
    }
  }
}

void Queue::step(const Layer& layer, const Instant& instant) {
  const Time now = instant.sink.time;
  const auto settle = [&] {
    for (std::uint32_t slot = 0; slot < motions_.size(); ++slot) {
      while (motions_[slot].until <= now) arrive(layer, slot, instant);
    }
  };
  settle();
  std::size_t count = 0;
  for (std::size_t i = 0; i < asks_.size(); ++i) {
    if (asks_[i].due <= now) due_[count++] = static_cast<std::uint16_t>(i);
  }
  const std::span<std::uint16_t> due(due_.data(), count);
  std::sort(due.begin(), due.end(), [&](auto a, auto b) { return asks_[a].serial < asks_[b].serial; });
  for (const std::uint16_t expression : due) {
    if (asks_[expression].hold <= Ask::turned_off) {
      withdraw(layer, expression, instant);
    } else {
      proceed(layer, expression, instant);
    }
  }
  settle();
  take_stock();
}

/// Turns on the components whose delay is over, and takes away those that end while another has their slot.
void Queue::proceed(const Layer& layer, std::uint32_t expression, const Instant& instant) {
  Ask& asked = asks_[expression];
  const Time due = std::exchange(asked.due, Time::endless());
  for (std::uint32_t i = layer.expressions[expression].first; i < layer.expressions[expression].end; ++i) {
    const Time start = start_of(layer.controllers[i]);
    const Time end = end_of(layer.controllers[i]);
    if (start == due) turn_on(layer, i, instant);
    if (end == due) leave_beneath(layer, layer.controllers[i], instant);
    if (end > due) asked.due = std::min(asked.due, start > due ? start : end);
  }
}

void Queue::withdraw(const Layer& layer, std::uint32_t expression, const Instant& instant) {
  asks_[expression].due = Time::endless();
  for (const Controller& controller : layer.controllers_of(layer.expressions[expression])) {
    const Motion& motion = motions_[controller.slot];
    if (motion.owner == nobody) continue;
    if (layer.controllers[motion.owner].expression != expression) {
      leave_beneath(layer, controller, instant);
    } else if (motion.is_on()) {
      let_go(layer, controller.slot, instant);
    } else if (motion.phase == Phase::resting) {
      move(layer, controller.slot, Phase::falling, {}, instant.sink.time, controller.timing.off);
    }
  }
}

void Queue::find_holders(const Layer& layer, std::uint32_t slot, Time now, Holders& holders) const {
  const auto serial_of = [&](std::uint32_t i) { return asks_[layer.controllers[i].expression].serial; };
  const std::vector<std::uint32_t>& all = layer.slots[slot].controllers;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Controller& controller = layer.controllers[all[i]];
    const Controller* next = i + 1 < all.size() ? &layer.controllers[all[i + 1]] : nullptr;
    const bool is_replaced =
        next != nullptr && next->expression == controller.expression && start_of(*next) <= now;
    if (asks_[controller.expression].hold <= Ask::turned_off || is_replaced) continue;
    if (now < start_of(controller) || now >= end_of(controller)) continue;
    if (holders.full() && serial_of(all[i]) < serial_of(holders[0])) continue;
    if (holders.full()) holders.drop_front(1);
    holders.push_back(all[i]);
    for (std::size_t at = holders.size() - 1; at > 0 && serial_of(holders[at]) < serial_of(holders[at - 1]);
         --at)
      std::swap(holders[at], holders[at - 1]);
  }
}

void Queue::turn_on(const Layer& layer, std::uint32_t controller, const Instant& instant) {
  const Controller& each = layer.controllers[controller];
  Motion& motion = motions_[each.slot];
  if (each.action == Action::signal && motion.is_on() && holds(each.expression)) {
    // It is on already, and only has to stay so.
    if (motion.phase == Phase::held) motion.until = Time::endless();
    return;
  }
  take(layer, controller, each.timing.on, instant);
  announce(each, Change::turning_on, instant.sink);
}

/// Gives a slot to the controller. At part strength, whatever else is on there shows through.
void Queue::take(const Layer& layer, std::uint32_t controller, Time length, const Instant& instant) {
  const Controller& taker = layer.controllers[controller];
  const Time now = instant.sink.time;
  Overlay goal;
  const auto add = [&](const Controller& each) {
    const float strength = each.action == Action::pick ? 1 : asks_[each.expression].strength;
    goal = goal.towards(Overlay::of(each, instant.beneath, instant.rest), strength);
  };
  Holders holders;
  if (asks_[taker.expression].strength < 1) find_holders(layer, taker.slot, now, holders);
  for (const std::uint32_t other : holders) {
    if (layer.controllers[other].expression != taker.expression) add(layer.controllers[other]);
  }
  add(taker);
  move(layer, taker.slot, Phase::rising, goal, now, length);
  Motion& motion = motions_[taker.slot];
  if (taker.action == Action::pick && motion.owner != controller) motion.from.value = 0;
  motion.owner = static_cast<std::uint16_t>(controller);
}

/// A controller has ended, which may have been showing through the one that has its slot.
void Queue::leave_beneath(const Layer& layer, const Controller& controller, const Instant& instant) {
  const Motion& motion = motions_[controller.slot];
  if (!motion.is_on()) return;
  const std::uint32_t owner = layer.controllers[motion.owner].expression;
  if (owner == controller.expression || asks_[owner].hold <= Ask::turned_off || asks_[owner].strength == 1)
    return;
  const Time left = motion.phase == Phase::rising ? motion.until - instant.sink.time : Time{};
  take(layer, motion.owner, std::max(left, controller.timing.off), instant);
}

/// Turns a slot's owner off. The newest request that is still on there gets it back.
void Queue::let_go(const Layer& layer, std::uint32_t slot, const Instant& instant) {
  const Controller& owner = layer.controllers[motions_[slot].owner];
  const Time now = instant.sink.time;
  const Time off = owner.timing.off;
  announce(owner, Change::turning_off, instant.sink);
  Holders holders;
  if (owner.action != Action::signal) find_holders(layer, slot, now, holders);
  if (!holders.empty()) return take(layer, holders.pop_back(), off, instant);
  if (owner.merge_back) return move(layer, slot, Phase::falling, {}, now, off);

  const float* rest = instant.rest + owner.channel;
  Overlay goal{1, owner.action == Action::set ? *rest : 0};
  if (owner.action == Action::turn) goal.turn = load_rotation(rest);
  move(layer, slot, Phase::sinking, goal, now, off);
}

/// Ends a slot's present phase.
void Queue::arrive(const Layer& layer, std::uint32_t slot, const Instant& instant) {
  Motion& motion = motions_[slot];
  const Time now = instant.sink.time;
  motion.per_us = 0;
  motion.until = Time::endless();
  if (motion.phase == Phase::falling) {
    if (motion.owner != nobody) announce(layer.controllers[motion.owner], Change::off, instant.sink);
    motion = {};
    return;
  }
  const Controller& owner = layer.controllers[motion.owner];
  if (motion.phase == Phase::rising) {
    motion.phase = Phase::held;
    motion.until = std::max(now, end_of(owner));
    announce(owner, Change::on, instant.sink);
  } else if (motion.phase == Phase::held) {
    let_go(layer, slot, instant);
  } else if (owner.persistent && asks_[owner.expression].hold != Ask::released) {
    motion.phase = Phase::resting;
  } else {
    move(layer, slot, Phase::falling, {}, now, owner.timing.off);
  }
}

void Queue::move(const Layer& layer, std::uint32_t slot, Phase phase, const Overlay& goal, Time now,
                 Time length) {
  const Overlay present = overlay_of(layer, slot, now);
  Motion& motion = motions_[slot];
  motion.from = {present.cover, present.value};
  motion.to = {goal.cover, goal.value};
  motion.until = later(now, length);
  motion.per_us = length > Time{} ? 1 / static_cast<float>(length.us) : 0;
  motion.phase = phase;
  if (turns(layer.slots[slot].action)) turnings_[layer.slots[slot].rotation] = {present.turn, goal.turn};
}

void Queue::take_stock() {
  next_change_ = Time::endless();
  showing_ = 0;
  for (const Ask& each : asks_) next_change_ = std::min(next_change_, each.due);
  for (std::size_t slot = 0; slot < motions_.size(); ++slot) {
    next_change_ = std::min(next_change_, motions_[slot].until);
    if (motions_[slot].phase != Phase::idle) showing_ |= std::uint64_t{1} << (slot >> run_bits_);
  }
}

Queue Queue::carried(const Layer& from, const Layer& to, Time now) const {
  constexpr Time fade = 200_ms;
  Queue queue;
  if (asks_.empty()) return queue;
  queue.make_room(to);
  queue.serial_ = serial_;
  for (std::uint32_t old = 0; old < asks_.size(); ++old) {
    const auto same = to.find(from.expressions[old].name);
    if (!same) continue;
    queue.asks_[*same].start = asks_[old].start;
    if (holds(old)) queue.asks_[*same] = {now, now, Time::endless(), asks_[old].strength, asks_[old].serial};
  }
  for (std::uint32_t old_slot = 0; old_slot < motions_.size(); ++old_slot) {
    const Slot& old = from.slots[old_slot];
    if (motions_[old_slot].phase == Phase::idle) continue;
    if (old.action == Action::signal) {
      const auto same = same_signal(from, motions_[old_slot].owner, to);
      if (!same) continue;
      Motion& motion = queue.motions_[to.controllers[*same].slot] = motions_[old_slot];
      motion.owner = static_cast<std::uint16_t>(*same);
      if (!queue.holds(to.controllers[*same].expression) && motion.until == Time::endless())
        motion.until = now;
      continue;
    }
    const auto same = std::partition_point(to.slots.begin(), to.slots.end(), [&](const Slot& each) {
      return std::pair(each.action, each.channel) < std::pair(old.action, old.channel);
    });
    const auto slot = static_cast<std::uint32_t>(same - to.slots.begin());
    const Overlay present = overlay_of(from, old_slot, now);
    queue.motions_[slot].to = {present.cover, present.value};
    if (turns(old.action)) queue.turnings_[same->rotation].to = present.turn;
    queue.move(to, slot, Phase::falling, {}, now, fade);
  }
  queue.take_stock();
  return queue;
}

}  // namespace troupe
