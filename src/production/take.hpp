#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "production/assets.hpp"
#include "production/casting.hpp"
#include "production/rehearsal.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::production {

[[nodiscard]] Result<Clip> bake_pick(const Pick& pick, const PlayArguments& arguments, Assets& assets);

/// One run of a performer, settled before any frame is made. It refers to its documents and its actor.
class Take {
 public:
  /// Plays one timeline.
  [[nodiscard]] static Result<Take> of(const Pick& pick, const PlayArguments& arguments, Assets& assets,
                                       Casting& casting, Listener& listener);

  /// Plays what the arguments ask for: the clips that their triggers draw, a named clip, or else the first.
  [[nodiscard]] static Result<Take> of(const std::vector<Document>& documents, const PlayArguments& arguments,
                                       Assets& assets, Casting& casting, Listener& listener);

  [[nodiscard]] const Body& body() const { return script_.body; }
  /// Null if nobody plays it.
  [[nodiscard]] const Actor* actor() const { return actor_; }
  [[nodiscard]] bool shows_robot() const {
    return actor_ == nullptr || std::holds_alternative<Actor::Robot>(actor_->model);
  }
  [[nodiscard]] const Script& script() const { return script_; }
  /// A bit for each that its haptic effects name.
  [[nodiscard]] std::uint32_t actuators() const;
  /// Whether it has touch, and moves nothing.
  [[nodiscard]] bool is_only_touch() const;
  [[nodiscard]] std::span<const Pick> picks() const { return script_.picks; }
  [[nodiscard]] Time length() const { return std::min(script_.length, script_.stop); }
  [[nodiscard]] Time frame_time(std::int64_t frame) const;
  [[nodiscard]] std::int64_t frame_count() const;

  /// The take's own time, from which events count too.
  [[nodiscard]] Time time_of(const Performer& performer) const { return performer.now() - head_start(); }

  /// What to add to the take's times so that they count from the clip's start rather than from `--from`.
  [[nodiscard]] Time time_offset() const { return script_.time_offset; }

  /// One pass through a take, in steps of any size. It refers to the take.
  class Run {
   public:
    /// There is no frame until the first `advance`.
    explicit Run(const Take& take);

    /// To the take's own `time`, which never goes back.
    void advance(Time time);

    [[nodiscard]] const Performer& performer() const { return performer_; }
    /// For live input.
    [[nodiscard]] Performer& performer() { return performer_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// All that the last `advance` passed, in the take's own time.
    [[nodiscard]] std::span<const Event> events() const { return events_; }

   private:
    void step_to(Time time);

    const Take* take_;
    Performer performer_;
    Frame frame_;
    std::vector<Event> events_;
    std::size_t next_input_ = 0;
  };

  enum class Visits {
    even_frames,
    every_event,  ///< One more visit, at `--until` itself, if events lie between it and the last frame.
  };

  /// Calls `visit` for each frame in turn, with all the events since the one before, until it returns false.
  using Visit = std::function<bool(const Performer&, const Frame&, std::span<const Event>)>;
  void run(Visits visits, const Visit& visit) const;

 private:
  Take(Script script, std::optional<double> rate_hz) : script_(std::move(script)), rate_hz_(rate_hz) {}

  /// A character has lived through what `--from` skips, so that it blinks as it would have.
  [[nodiscard]] Time head_start() const {
    return character_ ? script_.time_offset % limits::timeline_length : Time{};
  }

  const Actor* actor_ = nullptr;
  std::optional<Character> character_;
  Script script_;
  std::optional<double> rate_hz_;
};

}  // namespace troupe::production
