#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "haptics/ranges.hpp"
#include "haptics/slips.hpp"
#include "perform/play_counts.hpp"
#include "player/body_data.hpp"
#include "player/moment.hpp"
#include "robot/chassis.hpp"
#include "score/controls.hpp"
#include "score/extractor.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe {
namespace {

bool is_crowded(const Clip::Data& clip, Time played) {
  Moment moment(clip, played);
  SoundingList effects;
  moment.find_effects(effects);
  return moment.crowded();
}

/// A time at which too many launches sound. Launches pile up only as one starts, so this tries each start,
/// and where repeats make those too many to try, the first few thousand and each launch's last.
std::optional<Time> find_crowding(const Clip::Data& clip) {
  const Section& root = clip.sections[0];
  constexpr std::size_t extra_tries = 20'000;
  Time played = next_cue(clip, &Section::host_cues, {});
  for (std::size_t tries = root.host_cues.times.size() + extra_tries; tries > 0; --tries) {
    if (played == Time::endless()) return std::nullopt;
    if (is_crowded(clip, played)) return played;
    played = next_cue(clip, &Section::host_cues, played + 1_us);
  }
  for (const Time written : root.host_cues.times) {
    played = root.repeats.last_played(written);
    if (played <= clip.duration() && is_crowded(clip, played)) return played;
  }
  return std::nullopt;
}

void check_crowding(Extractor& extractor, const Timeline& timeline, Report& report) {
  const auto clip = bake(extractor.part_for(timeline), timeline.name);
  if (!clip) {
    report.items.push_back(clip.error());
  } else if (const auto played = find_crowding(clip->data())) {
    report.warn(place_of(timeline.name) + ", " + to_string(clip->cursor_at(*played)),
                fmt::format("after playing for {}, more launches sound at once than the limit of {}, so the "
                            "oldest are dropped",
                            to_string(*played), limits::sounding_launches));
  }
}

void check_seeking(const Timeline& timeline, const PlayCounts& counts, Report& report) {
  if (counts.motor_moves <= 1e6) return;
  report.note(
      place_of(timeline.name),
      "its repeats and launches start over a million motor moves, and a seek replays all that it passes",
      "a curve on head.angle or lift.height seeks at once");
}

void check_flooding(const Timeline& timeline, const PlayCounts& counts, Time length, Report& report) {
  if (!counts.floods(std::max(length, 1000_ms))) return;
  report.warn(
      place_of(timeline.name),
      fmt::format(
          "it can start over {:.0f} launches, moves and cues a second, and a player passes each one by one",
          PlayCounts::most_per_second),
      "a wave or a periodic effect repeats at no cost");
}

/// Any name makes a channel, so a slip in one of the robot's would otherwise pass in silence.
void check_spelling(const std::vector<std::string>& channels, const std::string& place, Report& report) {
  for (const std::string& name : channels) {
    if (robot::vector_body().find(name) || controls::is_control(name)) continue;
    std::vector<std::string_view> known;
    for (const Channel& channel : robot::vector_body().channels()) known.emplace_back(channel.name);
    if (const std::string remedy = did_you_mean(name, known); !remedy.empty())
      report.warn(place, "the robot has no channel " + in_quotes(name), remedy);
  }
}

/// The first value of a track that is outside the range of one of the robot's channels.
void check_ranges(const Timeline& timeline, const Track& track, Report& report) {
  const auto is_clamped = [&](std::optional<std::size_t> index, Time time, double value) {
    if (!index) return false;
    const Channel& channel = robot::vector_body().channels()[*index];
    if (!(channel_value(value) < channel.min || channel_value(value) > channel.max)) return false;
    report.warn(place_of(timeline.name, track.name, time),
                fmt::format("the {} of {} is clamped to {}", channel.name, value,
                            within(channel, channel_value(value))));
    return true;
  };
  if (const auto* curve = std::get_if<Curve>(&track.content)) {
    for (std::size_t column = 0; column < curve->channels.size(); ++column) {
      const auto index = robot::vector_body().find(curve->channels[column]);
      for (const Key& key : curve->items) {
        if (is_clamped(index, key.time, key.values[column])) return;
      }
    }
  } else if (const auto* moves = std::get_if<Moves>(&track.content)) {
    const std::size_t index = moves->motor == Motor::head ? robot::channel::head : robot::channel::lift;
    for (const Move& move : moves->items) {
      if (is_clamped(index, move.time, move.target)) return;
    }
  }
}

/// The first drive or turn of a track that is too fast for the treads.
void check_speeds(const Timeline& timeline, const Track& track, Report& report) {
  bool warned = false;
  const auto check_speed = [&](Time time, double speed, bool spins) {
    const double limit = spins ? robot::max_spin_deg_per_s : robot::max_speed_mm_per_s;
    if (std::abs(speed) <= limit || std::exchange(warned, true)) return;
    report.warn(place_of(timeline.name, track.name, time),
                fmt::format("the speed of {0}{2} is clamped to {1}{2}", speed, std::copysign(limit, speed),
                            spins ? "°/s" : " mm/s"));
  };
  for_each_item(
      track,
      Overloaded{[&](const Drive& drive) { check_speed(drive.time, drive.speed, robot::is_spin(drive)); },
                 [&](const Turn& turn) { check_speed(turn.time, turn.speed, true); }, [](const auto&) {}});
}

/// A box glides to its next key even if that clears it, so a clear with no position pulls it into the corner.
void check_clears(const Timeline& timeline, const Track& track, Report& report) {
  const auto* sprites = std::get_if<Sprites>(&track.content);
  if (sprites == nullptr) return;
  std::vector<SpriteKey> keys = sprites->items;
  sort_by_time(keys);
  std::map<std::string_view, bool> is_away_from_corner;
  for (const SpriteKey& key : keys) {
    const bool clears = key.asset == SpriteKey::clear_asset;
    const bool in_corner = key.x == 0 && key.y == 0;
    if (std::exchange(is_away_from_corner[key.box], !clears && !in_corner) && clears && in_corner) {
      report.note(place_of(timeline.name, track.name, key.time),
                  in_quotes(key.box) + " glides to the top left corner before this key clears it",
                  "repeat its x and y here to keep it still");
    }
  }
}

/// A weight in per cent would otherwise be clamped in silence.
void check_weights(const Timeline& timeline, const Track& track, const Curve& curve, Report& report) {
  for (std::size_t column = 0; column < curve.channels.size(); ++column) {
    if (!controls::is_weight(curve.channels[column])) continue;
    for (const Key& key : curve.items) {
      if (key.values[column] <= 1) continue;
      return report.warn(
          place_of(timeline.name, track.name, key.time),
          fmt::format("the {} of {} is clamped to 1", curve.channels[column], key.values[column]));
    }
  }
}

/// Likewise for launches of emotes and looks, and for their times in seconds.
void check_directing(const Timeline& timeline, const Track& track,
                     const std::set<std::string_view>& directions, Report& report) {
  const auto* launches = std::get_if<Launches>(&track.content);
  if (launches == nullptr) return;
  for (const Launch& launch : launches->items) {
    if (!directions.contains(launch.effect)) continue;
    if (launch.magnitude && *launch.magnitude > 1) {
      return report.warn(place_of(timeline.name, track.name, launch.time),
                         fmt::format("the magnitude of {} is clamped to 1", *launch.magnitude));
    }
    if (launch.duration && *launch.duration < 10_ms) {
      return report.warn(place_of(timeline.name, track.name, launch.time),
                         fmt::format("a duration of {} is too short to see", to_string(*launch.duration)),
                         "times are in milliseconds");
    }
  }
}

void check_track(const Timeline& timeline, const Track& track, Report& report) {
  if (const auto* curve = std::get_if<Curve>(&track.content)) {
    check_spelling(curve->channels, place_of(timeline.name, track.name), report);
    check_weights(timeline, track, *curve, report);
  }
  // A timeline in the firmware profile is the robot's own, and `--target vector` judges it key by key.
  if (timeline.profile == Profile::full) {
    check_ranges(timeline, track, report);
    check_speeds(timeline, track, report);
  }
  check_clears(timeline, track, report);
  Time first_unreached = Time::endless();
  for_each_item(track, Overloaded{[](const Key& /*still_shapes_the_curve*/) {},
                                  [&](const auto& item) {
                                    if (item.time > timeline.end.value_or(item.time)) {
                                      first_unreached = std::min(first_unreached, item.time);
                                    }
                                  }});
  if (first_unreached != Time::endless()) {
    report.warn(place_of(timeline.name, track.name, first_unreached),
                "the timeline ends before this, so it never plays");
  }
}

}  // namespace

void check(const Score& score, Report& report) {
  Report broken;
  const Outline outline(score, broken);
  report.items.insert(report.items.end(), broken.items.begin(), broken.items.end());
  if (!broken.items.empty()) return;

  haptics::check_ranges(score, report);
  haptics::check_slips(score, report);
  std::set<std::string_view> directions;
  for (const Effect& effect : score.effects) {
    if (std::holds_alternative<Emote>(effect.shape) || std::holds_alternative<Look>(effect.shape))
      directions.insert(effect.name);
    std::visit(
        [&](const auto& shape) {
          if constexpr (requires { shape.channels; }) {
            check_spelling(shape.channels, place_of_effect(effect.name), report);
          }
        },
        effect.shape);
  }
  const std::vector<PlayCounts> counts = count_plays(score, outline);
  Extractor extractor(score);
  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    const Timeline& timeline = score.timelines[i];
    for (const Track& track : timeline.tracks) {
      check_track(timeline, track, report);
      check_directing(timeline, track, directions, report);
    }
    if (counts[i].launches > limits::sounding_launches) check_crowding(extractor, timeline, report);
    check_seeking(timeline, counts[i], report);
    check_flooding(timeline, counts[i], outline.length(i), report);
  }
}

}  // namespace troupe
