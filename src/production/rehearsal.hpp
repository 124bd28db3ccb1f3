#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <vector>

#include "production/arguments.hpp"
#include "production/pick.hpp"
#include "robot/clip_chooser.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::production {

/// What a performer is told, and when. Times are on its own clock.
struct Script {
  /// Starts a clip, or else releases a signal.
  struct Input {
    Time time;
    std::optional<Binding> binding;
    PlayOptions options;
    std::string signal;

    /// To a player or a performer. False if it is a signal that nothing waits for.
    template <class Playing>
    bool apply_to(Playing& playing) const {
      if (!binding) return playing.release(signal);
      [[maybe_unused]] const auto played = playing.play(*binding, options);
      assert(played && "the clip was bound to this body");
      return true;
    }
  };

  Body body;
  PerformerOptions performer;
  float haptic_gain = 1;
  std::optional<float> interpolant;
  std::vector<Pick> picks;
  std::vector<Input> inputs;
  Time length;
  Time time_offset;             ///< `--from`.
  Time stop = Time::endless();  ///< `--until`.
};

/// Works out a script clip by clip: when each starts, when its waits are released and when it ends.
class Rehearsal {
 public:
  /// It refers to `arguments` and `listener`.
  Rehearsal(const PlayArguments& arguments, const Body& body, Listener& listener);

  /// `clip` is `pick`, baked. It follows those before it.
  [[nodiscard]] Result<void> append(const Pick& pick, const Clip& clip);

  /// How things stand when the next clip would start.
  robot::Situation situation();

  [[nodiscard]] const Script& script() const { return script_; }

 private:
  [[nodiscard]] Result<void> set_span(const Clip& clip, PlayOptions& options);
  void play_again(Script::Input play, Time horizon);
  [[nodiscard]] Time play_through_waits(Time horizon);

  const PlayArguments& arguments_;
  Listener& listener_;
  Script script_;
  Performer performer_;  // Never past the script's length.
};

}  // namespace troupe::production
