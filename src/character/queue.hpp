#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/prefetch.hpp"
#include "character/overlay.hpp"
#include "player/bounded_list.hpp"
#include "player/cue_events.hpp"

namespace troupe {

/// What a queue needs at an instant when something changes.
struct Instant {
  const EventSink& sink;  ///< Its time is the instant's.
  const float* rest;
  const float* beneath;  ///< The pose that the clips make. Null if the character has no use for it.
};

/// The requests on one layer, and what they have made of its slots.
///
/// A slot eases its `Overlay` from where it is to wherever the latest change aims it. So nothing jumps, and
/// the state has a fixed size however many requests come.
class Queue {
 public:
  struct Request {
    float strength = 1;
    /// Endless to stay on, and empty for the components' own.
    std::optional<Time> hold;
  };

  /// Allocates. A queue that is asked for nothing needs no room.
  void make_room(const Layer& layer);

  // These take effect in the `step` at `now`.
  void ask(const Layer& layer, std::uint32_t expression, Time now, const Request& request);
  /// What is persistent stays at rest.
  void turn_off(std::uint32_t expression, Time now) { end(expression, now, Ask::turned_off); }
  void release(std::uint32_t expression, Time now) { end(expression, now, Ask::released); }

  /// Whether it was left on.
  [[nodiscard]] bool holds(std::uint32_t expression) const;
  /// Zero once the last of its components has begun to turn off.
  [[nodiscard]] float strength_of(std::uint32_t expression) const;

  [[nodiscard]] Time next_change() const { return next_change_; }
  /// Makes the changes that are due at `next_change`.
  void step(const Layer& layer, const Instant& instant);

  void prefetch_showing() const {
    for (std::uint64_t runs = showing_; runs != 0; runs &= runs - 1)
      prefetch(&motions_[first_slot_of(runs)].phase);
  }
  void apply(const Layer& layer, Time now, float* channels) const;

  /// The same queue for `to`, which has all the slots of `from`. What was left on is asked for again, signals
  /// run their course, and the rest fades away.
  [[nodiscard]] Queue carried(const Layer& from, const Layer& to, Time now) const;

 private:
  enum class Phase : std::uint8_t {
    idle,
    rising,
    held,
    falling,  ///< Into what is beneath.
    sinking,  ///< To rest.
    resting,
  };

  /// An `Overlay` is kept in two parts, since few slots turn.
  struct Level {
    float cover = 0;
    float value = 0;
  };
  struct Turning {
    Quaternion from{0, 0, 0, 0};
    Quaternion to{0, 0, 0, 0};
  };

  static constexpr std::uint16_t nobody = 0xffff;

  struct alignas(32) Motion {
    Time until = Time::endless();
    float per_us = 0;  ///< Zero once it is at `to`.
    Level from;
    Level to;
    std::uint16_t owner = nobody;  ///< A controller.
    Phase phase = Phase::idle;

    [[nodiscard]] bool is_on() const { return phase == Phase::rising || phase == Phase::held; }
  };

  /// The latest request for one expression.
  struct Ask {
    static constexpr Time own_hold{-1};
    static constexpr Time turned_off{-2};
    static constexpr Time released{-3};

    Time start;
    Time due = Time::endless();  ///< When it next has a component to turn on or off.
    Time hold = released;
    float strength = 0;
    std::uint32_t serial = 0;
  };

  /// Controllers, oldest request first. Any that are older still would hardly show through.
  using Holders = BoundedList<std::uint32_t, 8>;

  /// Of the lowest run in the set.
  [[nodiscard]] std::size_t first_slot_of(std::uint64_t runs) const {
    return static_cast<std::size_t>(__builtin_ctzll(runs)) << run_bits_;
  }
  /// When its request has it turn on, and when it has it turn off.
  [[nodiscard]] Time start_of(const Controller& controller) const;
  [[nodiscard]] Time end_of(const Controller& controller) const;
  [[nodiscard]] static float progress_of(const Layer& layer, const Motion& motion, Time now);
  [[nodiscard]] Overlay overlay_of(const Layer& layer, std::size_t slot, Time now) const;
  /// Fills an empty list with those that are asked to be on in a slot.
  void find_holders(const Layer& layer, std::uint32_t slot, Time now, Holders& holders) const;

  void end(std::uint32_t expression, Time now, Time how);
  void proceed(const Layer& layer, std::uint32_t expression, const Instant& instant);
  void withdraw(const Layer& layer, std::uint32_t expression, const Instant& instant);
  void turn_on(const Layer& layer, std::uint32_t controller, const Instant& instant);
  void take(const Layer& layer, std::uint32_t controller, Time length, const Instant& instant);
  void leave_beneath(const Layer& layer, const Controller& controller, const Instant& instant);
  void let_go(const Layer& layer, std::uint32_t slot, const Instant& instant);
  void arrive(const Layer& layer, std::uint32_t slot, const Instant& instant);
  void move(const Layer& layer, std::uint32_t slot, Phase phase, const Overlay& goal, Time now, Time length);
  void take_stock();

  std::uint64_t showing_ = 0;  // A bit for each run of 2^`run_bits_` slots that has one that is not idle.
  std::vector<Motion> motions_;
  std::vector<Turning> turnings_;
  std::vector<Ask> asks_;
  std::vector<std::uint16_t> due_;  // Room to put the asks of one instant in order.
  Time next_change_ = Time::endless();
  std::uint32_t serial_ = 0;
  std::uint8_t run_bits_ = 0;
};

}  // namespace troupe
