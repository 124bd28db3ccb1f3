#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/prefetch.hpp"
#include "character/character_data.hpp"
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
/// A slot shows `beneath × (1 − cover) + value`, and eases that pair from where it is to wherever the latest
/// change aims it. So nothing jumps, and the state has a fixed size however many requests come.
class Queue {
 public:
  struct Request {
    float strength = 1;
    /// Endless to stay on, and empty for the components' own.
    std::optional<Time> hold;
  };

  /// Allocates. A queue that is asked for nothing needs no room.
  void make_room(const Layer& layer);
  /// From now on, a request's hold is its whole length, and it moves only signals.
  void keep_to_signals() { signals_only_ = true; }

  // These take effect in the `step` at `now`.
  void ask(const Layer& layer, std::uint32_t expression, Time now, const Request& request);
  /// What is persistent stays at rest.
  void turn_off(std::uint32_t expression, Time now) { end(expression, now, Ask::turned_off); }
  void release(std::uint32_t expression, Time now) { end(expression, now, Ask::released); }

  [[nodiscard]] bool holds(std::uint32_t expression) const;

  [[nodiscard]] Time next_change() const { return next_change_; }
  /// Makes the changes that are due at `next_change`.
  void step(const Layer& layer, const Instant& instant);

  [[nodiscard]] bool is_showing() const { return showing_ != 0; }
  void prefetch_showing() const {
    for (std::uint64_t runs = showing_; runs != 0; runs &= runs - 1)
      prefetch(&motions_[first_slot_of(runs)].phase);
  }
  void apply(const Layer& layer, Time now, float gain, float* channels) const;
  /// Makes what is under way show at full gain as it did at `gain`.
  void dim(float gain);

  /// The same queue for `to`, which has all the slots of `from`. What shows fades away; the caller asks
  /// again.
  [[nodiscard]] Queue carried(const Layer& from, const Layer& to, Time now) const;
  /// The strength of an expression that `holds`.
  [[nodiscard]] float strength_of(std::uint32_t expression) const { return asks_[expression].strength; }

 private:
  enum class Phase : std::uint8_t {
    idle,
    rising,
    held,
    falling,  ///< Into what is beneath.
    sinking,  ///< To rest.
    resting,
  };

  struct Level {
    float cover = 0;
    float value = 0;  ///< A pick's progress. A rotation's is apart, in `Turning`.
  };

  static constexpr std::uint16_t nobody = 0xffff;

  struct alignas(32) Motion {
    Time until = Time::endless();
    float per_us = 0;  ///< Zero once it is at `to`.
    Level from;
    Level to;
    std::uint16_t owner = nobody;  ///< A controller.
    Phase phase = Phase::idle;
  };

  struct Turning {
    Quaternion from{0, 0, 0, 0};
    Quaternion to{0, 0, 0, 0};
  };

  struct Goal {
    Level level;
    Quaternion turn{0, 0, 0, 0};
  };

  /// The latest request for one expression.
  struct Ask {
    static constexpr Time own_hold{-1};
    static constexpr Time turned_off{-2};
    static constexpr Time released{-3};

    Time start;
    Time due = Time::endless();  ///< When it next has a component to turn on, or is to be released.
    Time hold = released;
    float strength = 0;
    std::uint32_t serial = 0;
  };

  /// Of the lowest run in the set.
  [[nodiscard]] std::size_t first_slot_of(std::uint64_t runs) const {
    return static_cast<std::size_t>(__builtin_ctzll(runs)) << run_bits_;
  }
  [[nodiscard]] Timing timing_of(const Controller& controller) const;
  [[nodiscard]] float progress_of(const Layer& layer, const Motion& motion, Time now) const;
  [[nodiscard]] Goal level_of(const Layer& layer, std::size_t slot, Time now) const;
  /// The controller on a slot of the oldest request that is held and is newer than `serial`.
  [[nodiscard]] std::optional<std::uint32_t> next_held(const Layer& layer, const Slot& slot,
                                                       std::uint32_t serial, Time now) const;
  [[nodiscard]] Goal over(Goal goal, const Controller& controller, const Instant& instant) const;

  void end(std::uint32_t expression, Time now, Time how);
  void begin(const Layer& layer, std::uint32_t expression, const Instant& instant);
  void withdraw(const Layer& layer, std::uint32_t expression, const Instant& instant);
  void take(const Layer& layer, std::uint32_t controller, Time length, const Instant& instant);
  void let_go(const Layer& layer, std::uint32_t slot, const Instant& instant);
  void arrive(const Layer& layer, std::uint32_t slot, const Instant& instant);
  void move(const Layer& layer, std::uint32_t slot, Phase phase, const Goal& goal, Time now, Time length);
  void take_stock();

  std::uint64_t showing_ = 0;  // A bit for each run of 2^`run_bits_` slots that has one that is not idle.
  std::vector<Motion> motions_;
  std::vector<Turning> turnings_;
  std::vector<Ask> asks_;
  Time next_change_ = Time::endless();
  std::uint32_t serial_ = 0;
  std::uint8_t run_bits_ = 0;
  bool signals_only_ = false;
};

}  // namespace troupe
