// Events, heading records and sounds.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/vocabulary.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

// Returns whether the robot has such an event.
bool fit_signal(Signal& signal, const Fitting& fitting) {
  const auto known = index_of(signal.name, event_names);
  if (!known) {
    const auto likely = closest(signal.name, event_names);
    fitting.trace.lose(Kind::event, signal,
                       fmt::format("the event {} is dropped, because the robot rejects a clip with an event "
                                   "name that it does not know",
                                   in_quotes(signal.name)),
                       likely ? fmt::format("did you mean {}?", *likely)
                              : fmt::format("it knows {}", fmt::join(event_names, ", ")));
    return false;
  }
  if (signal.waits && fitting.profile == Profile::full) {
    fitting.trace.lose(
        Kind::event, signal,
        fmt::format("playback will not wait at {}, because the robot never waits", in_quotes(signal.name)));
  }
  signal.name = event_names[*known];
  return true;
}

// The full profile takes probabilities as weights; the firmware lays them end to end and stops at 1.
void make_absolute(std::vector<SoundChoice>& group, Profile profile) {
  double total = 0;
  for (SoundChoice& choice : group) {
    choice.probability = std::clamp(choice.probability, 0.0, range_of(Type::float32).max);
    total += choice.probability;
  }
  const double scale = profile == Profile::full && total > 0 ? total : 1;
  float sum = 0;
  for (SoundChoice& choice : group) {
    auto share = static_cast<float>(std::min<double>(choice.probability / scale, 1 - sum));
    while (sum + share > 1) share = std::nextafter(share, 0.0F);
    sum += share;
    choice.probability = widen(share);
  }
}

void fit_group(std::vector<SoundChoice>& group, const Origin& origin, const Fitting& fitting) {
  Losses& losses = fitting.trace.losses;
  if (std::erase_if(group, [](const SoundChoice& choice) { return choice.sound.id == 0; }) != 0) {
    losses.add(origin, "a sound whose id is 0 is dropped");
  }
  const std::vector<SoundChoice> before = group;
  make_absolute(group, fitting.profile);
  const auto is_close = [](const SoundChoice& a, const SoundChoice& b) {
    return std::abs(a.probability - b.probability) < 1e-6;
  };
  if (!std::equal(group.begin(), group.end(), before.begin(), is_close)) {
    if (fitting.profile == Profile::full) {
      fitting.trace.add_routine("weights of sounds become probabilities");
    } else {
      losses.add(
          origin,
          "a group's probabilities are clamped, so that none is negative and they add up to at most 1");
    }
  }
  for (SoundChoice& choice : group) {
    if (const auto clamping = clamping_of("volume", choice.volume, {0, 1}, "")) losses.add(origin, *clamping);
    choice.volume = std::clamp(choice.volume, 0.0, 1.0);
  }
}

// The robot cannot delay a parameter, so one that the full profile delays gets a key of its own.
void fit_parameters(SoundCue& cue, const Origin& origin, const Fitting& fitting, std::vector<Item>& delayed) {
  Losses& losses = fitting.trace.losses;
  std::vector<SoundParameter> prompt;
  for (SoundParameter& parameter : cue.parameters) {
    if (parameter.curve < 0 || parameter.curve > last_sound_curve) {
      losses.add(origin, fmt::format("the curve type {} is not one of 0 to {}, and becomes linear",
                                     parameter.curve, last_sound_curve));
      parameter.curve = 0;
    }
    const Time delay = fitting.profile == Profile::full ? std::exchange(parameter.time, Time{}) : Time{};
    if (delay == Time{}) {
      prompt.push_back(std::move(parameter));
    } else if (!fitting.is_cut || cue.time + delay <= fitting.end) {
      SoundCue later{.time = cue.time + delay, .parameters = {std::move(parameter)}};
      std::copy_if(cue.extras.begin(), cue.extras.end(), std::back_inserter(later.extras), Trace::is_tag);
      delayed.emplace_back(std::move(later));
    } else {
      losses.add(origin, fmt::format("a parameter is dropped, because its delay of {} passes the clip's end",
                                     to_string(delay)));
    }
  }
  cue.parameters = std::move(prompt);
}

template <class Part>
void append(std::vector<Part>& to, std::vector<Part>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

}  // namespace

void fit_instants(Lane& records_or_events, const Fitting& fitting) {
  const Kind kind = records_or_events.kind;
  std::vector<Item> fitted;
  Time free;
  for (Item& item : records_or_events.items) {
    auto* signal = std::get_if<Signal>(&item);
    if (signal != nullptr && !fit_signal(*signal, fitting)) continue;
    const Time due = fitting.move_to_tick(time_of(item));
    if (due < free && signal == nullptr) continue;  // A second record of the same heading.
    if (due < free) fitting.trace.lose(kind, item, delay_cause(free - due));
    set_time(item, std::max(due, free));
    free = time_of(item) + robot::tick;
    fitted.push_back(std::move(item));
  }
  records_or_events.items = std::move(fitted);
}

void fit_sounds(Lane& lane, const Fitting& fitting) {
  std::vector<Item> delayed;
  for (Item& item : lane.items) {
    auto& cue = std::get<SoundCue>(item);
    const Origin origin = fitting.trace.origin_of(Kind::audio, item);
    for (std::vector<SoundChoice>& group : cue.groups) fit_group(group, origin, fitting);
    std::erase_if(cue.groups, [](const std::vector<SoundChoice>& group) { return group.empty(); });
    fit_parameters(cue, origin, fitting, delayed);
  }
  append(lane.items, delayed);
  sort_lane(lane);

  std::vector<Item> merged;
  for (Item& item : lane.items) {
    auto& cue = std::get<SoundCue>(item);
    cue.time = fitting.move_to_tick(cue.time);
    if (merged.empty() || time_of(merged.back()) != cue.time) {
      merged.push_back(std::move(item));
      continue;
    }
    auto& shared = std::get<SoundCue>(merged.back());
    append(shared.groups, cue.groups);
    append(shared.states, cue.states);
    append(shared.switches, cue.switches);
    append(shared.parameters, cue.parameters);
  }
  lane.items = std::move(merged);
}

}  // namespace troupe::vector
