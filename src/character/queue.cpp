#include "character/queue.hpp"

#include <utility>

#include "base/rotation.hpp"
#include "character/showing.hpp"

namespace troupe {
namespace {

bool turns(Action action) {
  return action == Action::turn || action == Action::turn_by;
}

void announce(const Controller& controller, std::string_view phase, const EventSink& sink) {
  if (controller.action != Action::signal) return;
  if (!controller.is_trigger) {
    sink.send({.kind = Event::Kind::expression, .name = controller.signal, .setting = phase});
  } else if (phase == "turning_on") {
    sink.send({.kind = Event::Kind::trigger, .name = controller.signal});
  }
}

Time later(Time now, Time length) {
  return std::min(now + length, Time::endless());
}

}  // namespace

void Queue::make_room(const Layer& layer) {
  motions_.resize(layer.slots.size());
  turnings_.resize(layer.rotation_slots);
  asks_.resize(layer.expressions.size());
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

Timing Queue::timing_of(const Controller& controller) const {
  const Time hold = asks_[controller.expression].hold;
  Timing timing = controller.timing;
  if (hold < Time{}) return timing;
  if (signals_only_) return timing.fitted(hold);
  timing.hold = hold;
  return timing;
}

float Queue::progress_of(const Layer& layer, const Motion& motion, Time now) const {
  if (motion.per_us == 0) return 1;
  const float part = 1 - static_cast<float>((motion.until - now).us) * motion.per_us;
  return motion.owner == nobody ? smoothstep(0, 1, part)
                                : static_cast<float>(ease(layer.controllers[motion.owner].easing, part));
}

Queue::Goal Queue::level_of(const Layer& layer, std::size_t slot, Time now) const {
  const Motion& motion = motions_[slot];
  const float part = progress_of(layer, motion, now);
  Goal goal{{motion.from.cover * (1 - part) + motion.to.cover * part,
             motion.from.value * (1 - part) + motion.to.value * part}};
  if (turns(layer.slots[slot].action)) {
    const Turning& turning = turnings_[layer.slots[slot].rotation];
    goal.turn = turning.from * (1 - part) + turning.to * part;
  }
  return goal;
}

void Queue::apply(const Layer& layer, Time now, float gain, float* channels) const {
  for (std::uint64_t runs = showing_; runs != 0; runs &= runs - 1) {
    const std::size_t first = first_slot_of(runs);
    for (std::size_t i = first; i < std::min(first + (std::size_t{1} << run_bits_), motions_.size()); ++i) {
      const Motion& motion = motions_[i];
      const Slot& slot = layer.slots[i];
      if (motion.phase == Phase::idle || slot.action == Action::signal) continue;
      const Goal shown = level_of(layer, i, now);
      const float cover = shown.level.cover * gain;
      float* target = channels + slot.channel;
      switch (slot.action) {
        case Action::set: *target = *target * (1 - cover) + shown.level.value * gain; break;
        case Action::add: *target += shown.level.value * gain; break;
        case Action::turn: {
          // An easing that overshoots makes the cover negative, and the turn with it.
          const Quaternion beneath = load_rotation(target);
          store_rotation(normalised(beneath * (1 - cover) + aligned(shown.turn, beneath * cover) * gain),
                         target);
          break;
        }
        case Action::turn_by:
          store_rotation(load_rotation(target) * normalised(Quaternion{} * (1 - cover) + shown.turn * gain),
                         target);
          break;
        default: {
          if (motion.owner == nobody || gain < 0.5F) break;
          const Controller& owner = layer.controllers[motion.owner];
          const float otherwise = cover > 0.5F ? owner.value : *target;
          *target = frame_at(owner, shown.level.value)
                        .value_or(motion.phase == Phase::rising ? owner.frames[0] : otherwise);
        }
      }
    }
  }
}

void Queue::dim(float gain) {
  for (Motion& motion : motions_) {
    for (Level* level : {&motion.from, &motion.to}) *level = {level->cover * gain, level->value * gain};
  }
  for (Turning& turning : turnings_) turning = {turning.from * gain, turning.to * gain};
}

void Queue::step(const Layer& layer, const Instant& instant) {
  const Time now = instant.sink.time;
  const auto settle = [&] {
    for (std::uint32_t slot = 0; slot < motions_.size(); ++slot) {
      while (motions_[slot].until <= now) arrive(layer, slot, instant);
    }
  };
  settle();
  for (;;) {
    const Ask* oldest = nullptr;
    for (const Ask& each : asks_) {
      if (each.due <= now && (oldest == nullptr || each.serial < oldest->serial)) oldest = &each;
    }
    if (oldest == nullptr) break;
    const auto expression = static_cast<std::uint32_t>(oldest - asks_.data());
    if (oldest->hold <= Ask::turned_off) {
      withdraw(layer, expression, instant);
    } else {
      begin(layer, expression, instant);
    }
  }
  settle();
  take_stock();
}

/// Turns on the components whose delay is over.
void Queue::begin(const Layer& layer, std::uint32_t expression, const Instant& instant) {
  Ask& asked = asks_[expression];
  const Time due = std::exchange(asked.due, Time::endless());
  for (std::uint32_t i = layer.expressions[expression].first; i < layer.expressions[expression].end; ++i) {
    const Controller& controller = layer.controllers[i];
    if (signals_only_ && controller.action != Action::signal) continue;
    const Timing timing = timing_of(controller);
    const Time start = later(asked.start, timing.delay);
    if (start > due) asked.due = std::min(asked.due, start);
    if (start != due) continue;
    take(layer, i, timing.on, instant);
    announce(controller, "turning_on", instant.sink);
  }
}

void Queue::withdraw(const Layer& layer, std::uint32_t expression, const Instant& instant) {
  asks_[expression].due = Time::endless();
  for (const Controller& controller : layer.controllers_of(layer.expressions[expression])) {
    const Motion& motion = motions_[controller.slot];
    if (motion.owner == nobody) continue;
    const bool is_on = motion.phase == Phase::rising || motion.phase == Phase::held;
    const std::uint32_t owner = layer.controllers[motion.owner].expression;
    if (owner == expression && is_on) {
      let_go(layer, controller.slot, instant);
    } else if (motion.phase == Phase::resting && owner == expression) {
      move(layer, controller.slot, Phase::falling, {}, instant.sink.time, controller.timing.off);
    } else if (is_on && holds(owner) && asks_[owner].strength < 1) {
      // One that stays on at part strength may have been showing some of this one.
      const Time left = motion.phase == Phase::rising ? motion.until - instant.sink.time : Time{};
      take(layer, motion.owner, std::max(left, controller.timing.off), instant);
    }
  }
}

std::optional<std::uint32_t> Queue::next_held(const Layer& layer, const Slot& slot, std::uint32_t serial,
                                              Time now) const {
  std::optional<std::uint32_t> found;
  std::uint32_t oldest = 0;
  for (const std::uint32_t i : slot.controllers) {
    const Controller& controller = layer.controllers[i];
    const Ask& asked = asks_[controller.expression];
    const bool is_on = asked.hold == Time::endless() && asked.start + controller.timing.delay <= now;
    if (!is_on || asked.serial <= serial || (found && asked.serial > oldest)) continue;
    found = i;
    oldest = asked.serial;
  }
  return found;
}

Queue::Goal Queue::over(Goal goal, const Controller& controller, const Instant& instant) const {
  const float strength = asks_[controller.expression].strength;
  if (controller.action == Action::pick) return {{1, 1}};
  const float* anchor = controller.anchored ? instant.beneath + controller.channel : nullptr;
  goal.level.cover = mix(goal.level.cover, 1.0F, strength);
  if (turns(controller.action)) {
    const Quaternion turn = anchor != nullptr ? aligned(load_rotation(anchor) * controller.turn,
                                                        load_rotation(instant.rest + controller.channel))
                                              : controller.turn;
    goal.turn = goal.turn * (1 - strength) + turn * strength;
  } else {
    goal.level.value =
        goal.level.value * (1 - strength) + (controller.value + (anchor != nullptr ? *anchor : 0)) * strength;
  }
  return goal;
}

/// Gives a slot to the controller, over whatever else is held there.
void Queue::take(const Layer& layer, std::uint32_t controller, Time length, const Instant& instant) {
  const Controller& taker = layer.controllers[controller];
  const Slot& slot = layer.slots[taker.slot];
  const Time now = instant.sink.time;
  Goal goal;
  for (auto held = next_held(layer, slot, 0, now); held;) {
    const Controller& other = layer.controllers[*held];
    if (other.expression != taker.expression) goal = over(goal, other, instant);
    held = next_held(layer, slot, asks_[other.expression].serial, now);
  }
  move(layer, taker.slot, Phase::rising, over(goal, taker, instant), now, length);
  Motion& motion = motions_[taker.slot];
  if (slot.action == Action::pick && motion.owner != controller) motion.from.value = 0;
  motion.owner = static_cast<std::uint16_t>(controller);
}

/// Turns a slot's owner off. The newest request that is still held there gets it back.
void Queue::let_go(const Layer& layer, std::uint32_t slot, const Instant& instant) {
  const Controller& owner = layer.controllers[motions_[slot].owner];
  const Time now = instant.sink.time;
  const Time off = timing_of(owner).off;
  announce(owner, "turning_off", instant.sink);
  std::optional<std::uint32_t> newest;
  for (auto held = next_held(layer, layer.slots[slot], 0, now); held;) {
    newest = held;
    held = next_held(layer, layer.slots[slot], asks_[layer.controllers[*held].expression].serial, now);
  }
  if (newest && owner.action != Action::signal) return take(layer, *newest, off, instant);
  if (owner.merge_back) return move(layer, slot, Phase::falling, {}, now, off);

  const float* rest = instant.rest + owner.channel;
  Goal goal{{1, owner.action == Action::set ? *rest : 0}};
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
    if (motion.owner != nobody) announce(layer.controllers[motion.owner], "off", instant.sink);
    motion = {};
    return;
  }
  const Controller& owner = layer.controllers[motion.owner];
  if (motion.phase == Phase::rising) {
    motion.phase = Phase::held;
    motion.until = later(now, timing_of(owner).hold);
    announce(owner, "on", instant.sink);
  } else if (motion.phase == Phase::held) {
    let_go(layer, slot, instant);
  } else if (owner.persistent && asks_[owner.expression].hold != Ask::released) {
    motion.phase = Phase::resting;
  } else {
    move(layer, slot, Phase::falling, {}, now, owner.timing.off);
  }
}

void Queue::move(const Layer& layer, std::uint32_t slot, Phase phase, const Goal& goal, Time now,
                 Time length) {
  const Goal present = level_of(layer, slot, now);
  Motion& motion = motions_[slot];
  motion.from = present.level;
  motion.to = goal.level;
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
  queue.signals_only_ = signals_only_;
  if (asks_.empty()) return queue;
  queue.make_room(to);
  for (std::uint32_t old_slot = 0, slot = 0; old_slot < motions_.size(); ++old_slot) {
    const Slot& old = from.slots[old_slot];
    if (motions_[old_slot].phase == Phase::idle || old.action == Action::signal) continue;
    while (slot < to.slots.size() &&
           std::pair(to.slots[slot].action, to.slots[slot].channel) < std::pair(old.action, old.channel))
      ++slot;
    if (slot == to.slots.size() || to.slots[slot].action != old.action ||
        to.slots[slot].channel != old.channel)
      continue;
    const Goal present = level_of(from, old_slot, now);
    queue.motions_[slot].to = present.level;
    if (turns(old.action)) queue.turnings_[to.slots[slot].rotation].to = present.turn;
    queue.move(to, slot, Phase::falling, {}, now, fade);
  }
  queue.take_stock();
  return queue;
}

}  // namespace troupe
