#pragma once

#include <optional>
#include <string>
#include <vector>

#include "show/appearance.hpp"
#include "show/schedule.hpp"

namespace troupe::show {

/// One playing of a file of a score's pack, in world time.
struct ScheduledSound {
  std::string path;
  Time start;  ///< Where the file's start falls.
  Time stop = Time::endless();
  float volume = 1;
};

/// A performance, whose frame is a function of world time alone: the same bits for every viewer, whenever it
/// arrived and whatever it asked for before.
///
/// What a character does by itself, and where a robot has driven, depend on all that came before. So each
/// take has a fresh performer, which any viewer can make, and a frame replays two takes at the most. The
/// performer of the take before plays on and fades out. Both are at the same place in the clip, so that only
/// their blinks, glances and the like are mixed.
class Showing final : public Appearance {
 public:
  [[nodiscard]] static Result<Showing> of(const Clip& clip, const Character& character, const Timing& timing);

  [[nodiscard]] const Body& body() const override { return character_.body(); }
  const Frame& at(Time world) override;
  void screen(robot::ScreenContent& content) const override;

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }

  /// Those that start from `from` to just before `to` and, if asked, those that began before.
  [[nodiscard]] std::vector<ScheduledSound> sounds(Time from, Time to, bool with_begun) const;

 private:
  struct Runner {
    Take take;
    Time origin;  // The played time at which its clock is 0.
    Performer performer;
    bool is_playing = false;
    Frame frame;
  };

  Showing(const Clip& clip, const Character& character, const Schedule& schedule);

  void run(std::optional<Runner>& runner, const Take& take, Time played) const;

  Character character_;
  Binding binding_;
  Schedule schedule_;
  std::optional<Runner> present_;
  std::optional<Runner> fading_;
  Frame frame_;
};

}  // namespace troupe::show
