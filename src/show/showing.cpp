#include "show/showing.hpp"

#include <algorithm>
#include <cmath>

#include "base/rotation.hpp"
#include "cast/suiting.hpp"
#include "perform/robot_rig.hpp"
#include "perform/soundings.hpp"
#include "player/frame_writer.hpp"
#include "show/unpacking.hpp"
#include "troupe/base/random.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::show {
namespace {

constexpr Time longest_fade = 1000_ms;
constexpr std::size_t most_sounds = 64;
constexpr std::size_t heading = robot::channel::floor + 2;

/// How long a performer lives before its take. The takes of one pass share a seed, so that their motors
/// agree, and this keeps them from blinking alike.
Time lead_of(const Take& take) {
  return {Random(take.seed).at(static_cast<std::uint64_t>(take.begin.us)).integer(3'000'000, 10'000'000)};
}

/// Lays `share` of the channels in `to` over those of `from`, in place.
void fade(const Body& body, std::span<const float> from, float* to, float share) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    switch (body.channels()[i].kind) {
      case Channel::Kind::rotation:
        store_rotation(slerp(load_rotation(&from[i]), load_rotation(to + i), share), to + i);
        i += 3;
        break;
      case Channel::Kind::choice:
        if (share < 0.5F) to[i] = from[i];
        break;
      case Channel::Kind::number:
        float gap = from[i] - to[i];
        if (i == heading && RobotRig::suits(body)) gap -= 360 * std::round(gap / 360);
        to[i] += gap * (1 - share);
    }
  }
}

}  // namespace

Result<Showing> Showing::of(const Clip& clip, const Character& character, const Timing& timing) {
  return Schedule::of(clip, timing).map([&](const Schedule& schedule) {
    return Showing(clip, character, schedule);
  });
}

Showing::Showing(const Clip& clip, const Character& character, const Schedule& schedule)
    : character_(character.including({&clip, 1})), binding_(clip, character_.body()), schedule_(schedule) {}

void Showing::run(std::optional<Runner>& runner, const Take& take, Time played) const {
  if (!runner || runner->take.begin != take.begin || runner->origin + runner->performer.now() > played) {
    const PerformerOptions options{.seed = take.seed,
                                   .spontaneous = is_spontaneous(binding_.clip(), character_)};
    runner = Runner{take, take.begin - lead_of(take), Performer(character_, options)};
  }
  const Time cue = std::max(runner->origin, take.pass_begin);
  if (!runner->is_playing && played >= cue) {
    runner->performer.advance(cue - runner->origin, runner->frame);
    // Nobody could release an event that waits.
    const PlayOptions options{.loops = schedule_.loops() ? for_ever : 1,
                              .start = std::min(cue - take.pass_begin, binding_.clip().duration()),
                              .locks = part::events};
    runner->is_playing = runner->performer.play(binding_, options).has_value();
  }
  runner->performer.advance(played - runner->origin, runner->frame);
}

const Frame& Showing::at(Time world) {
  const Time played = schedule_.played_at(world);
  const Take take = schedule_.take_at(played);
  if (present_ && present_->take.begin < take.begin) std::swap(present_, fading_);
  run(present_, take, played);

  const std::span<const float> own = present_->frame.channels();
  auto* channels = reinterpret_cast<float*>(FrameWriter(frame_, body(), 1).channels());
  std::copy(own.begin(), own.end(), channels);
  const Time fade_length = std::min(longest_fade, take.length / 2);
  if (played - take.begin < fade_length) {
    run(fading_, schedule_.take_at(take.begin - 1_us), played);
    const auto part = static_cast<float>(fraction(played - take.begin, fade_length));
    fade(body(), fading_->frame.channels(), channels, part * part * (3 - 2 * part));
  }
  return frame_;
}

void Showing::screen(robot::ScreenContent& content) const {
  if (present_) present_->performer.screen(frame_, content);
}

std::vector<ScheduledSound> Showing::sounds(Time from, Time to, bool with_begun) const {
  const Clip& clip = binding_.clip();
  const Time period = schedule_.period();
  Time first = std::max(schedule_.played_at(from), Time{});
  const Time last = schedule_.played_at(to);
  // A file may outlast its timeline.
  if (with_begun && !schedule_.loops()) first = std::min(first, std::max(clip.duration() - 1_us, Time{}));
  if (!schedule_.loops() && first > clip.duration()) return {};

  std::vector<ScheduledSound> found;
  // Sound cues ring on into the next pass, while media end with their own.
  const std::int64_t first_pass = std::max<std::int64_t>(first / period - (with_begun ? 1 : 0), 0);
  for (std::int64_t pass = first_pass; period * pass < last && found.size() < most_sounds; ++pass) {
    const Time begin = period * pass;
    const Time stop = schedule_.loops() ? schedule_.world_time_of(begin + period) : Time::endless();
    for (const FileSounding& each :
         soundings_of(clip, std::clamp(first - begin, Time{}, period), std::min(last - begin, period),
                      with_begun, schedule_.seed_of_pass(pass))) {
      const bool is_cue = each.media.empty();
      found.push_back({is_cue ? path_of(each.sound) : each.media, schedule_.world_time_of(begin + each.start),
                       is_cue ? Time::endless() : stop, each.volume});
    }
  }
  if (found.size() > most_sounds) found.erase(found.begin(), found.end() - most_sounds);
  return found;
}

}  // namespace troupe::show
