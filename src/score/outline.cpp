#include "score/outline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "score/haptic_rules.hpp"
#include "score/item_rules.hpp"
#include "score/place.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace {

Time own_length(const Effect& effect) {
  return std::visit(Overloaded{[](const Curve& curve) {
                                 Time length;
                                 for (const Key& key : curve.items)
                                   length = std::max(length, key.time + key.hold);
                                 return length;
                               },
                               [](const Haptic& haptic) { return haptics::length_of(haptic); },
                               [](const auto& timed) { return timed.duration; }},
                    effect.shape);
}

std::size_t total_items(const Score& score) {
  std::size_t total = score.effects.size();
  for (const Effect& effect : score.effects) {
    if (const auto* curve = std::get_if<Curve>(&effect.shape)) total += curve->items.size();
    if (const auto* contour = haptics::kind_in<haptics::Contour>(effect))
      total += contour->amplitude.size() + contour->sharpness.size() + contour->transients.size();
  }
  for (const Timeline& timeline : score.timelines) {
    total += timeline.repeats.size() + timeline.markers.size();
    for (const Track& track : timeline.tracks) total += item_count(track);
  }
  return total;
}

}  // namespace

Outline::Outline(const Score& score, Report& report) : score_(&score), timelines_(score.timelines.size()) {
  if (const std::size_t total = total_items(score); total > limits::items) {
    report.error("", fmt::format("the score has {} items, past the limit of {}", total, limits::items));
    return;
  }
  for (std::size_t i = 0; i < score.effects.size(); ++i) {
    add_name(score.effects[i].name, {false, i}, report);
    const std::size_t faults = report.items.size();
    check_items(score.effects[i], report);
    effect_lengths_.push_back(report.items.size() == faults ? own_length(score.effects[i]) : Time{});
  }
  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    add_name(score.timelines[i].name, {true, i}, report);
    const std::size_t faults = report.items.size();
    check_items(score.timelines[i], report);
    if (auto repeats = RepeatMap::build(score.timelines[i])) {
      timelines_[i].repeats = std::move(*repeats);
    } else {
      report.items.push_back(repeats.error());
    }
    timelines_[i].sound = report.items.size() == faults;
  }
  for (std::size_t i = 0; i < score.timelines.size(); ++i) {
    if (timelines_[i].progress == Progress::unseen) follow_launches(i, 1, report);
  }
}

Result<Outline> Outline::of(const Score& score) {
  Report report;
  Outline outline(score, report);
  if (!report.items.empty()) return failure(report.items.front());
  return outline;
}

Time Outline::length_of(const Launch& launch) const {
  const Target target = target_of(launch);
  if (!target.is_timeline) return launch.duration.value_or(effect_lengths_[target.index]);
  return launch.duration.value_or(timelines_[target.index].length);
}

void Outline::add_name(std::string_view name, Target target, Report& report) {
  const char* kind = target.is_timeline ? "clip" : "effect";
  if (name.empty()) {
    report.error(fmt::format("{} {}", kind, target.index + 1), "it has no name");
  } else if (!targets_.emplace(name, target).second) {
    report.error(fmt::format("{} {}", kind, in_quotes(name)), "another effect or timeline has this name",
                 "rename one of them");
  }
}

void Outline::check_launch(const Launch& launch, const std::string& track_place, Report& report) const {
  const auto refuse = [&](std::string cause, std::string remedy) {
    report.error(track_place + ", " + to_string(launch.time), std::move(cause), std::move(remedy));
  };
  if (!targets_.contains(launch.effect)) {
    // Only the first few get a suggestion, so that a score full of these is not searched once for each.
    constexpr std::size_t suggestions = 20;
    std::vector<std::string_view> names;
    if (report.items.size() < suggestions) {
      for (const Effect& effect : score_->effects) names.emplace_back(effect.name);
      for (const Timeline& timeline : score_->timelines) names.emplace_back(timeline.name);
    }
    const std::string guess = did_you_mean(launch.effect, names);
    refuse("there is no effect or timeline named " + in_quotes(launch.effect),
           guess.empty()
               ? R"(add it to "effects"; a character's emote needs only its name and "type": "emote")"
               : guess);
    return;
  }
  const Target target = target_of(launch);
  if (const auto* haptic =
          target.is_timeline ? nullptr : std::get_if<Haptic>(&score_->effects[target.index].shape)) {
    const Diagnostic fault = haptics::launch_fault(launch, *haptic);
    if (!fault.cause.empty()) refuse(fault.cause, fault.remedy);
    return;
  }
  const bool is_wave =
      !target.is_timeline && std::holds_alternative<Wave>(score_->effects[target.index].shape);
  if (launch.period && !is_wave) {
    refuse(in_quotes(launch.effect) + " is not a wave, so it has no period to override",
           "remove the override");
  }
  if (launch.duration == Time::endless() && !target.is_timeline &&
      std::holds_alternative<Curve>(score_->effects[target.index].shape)) {
    refuse("the curve " + in_quotes(launch.effect) + " cannot be stretched for ever",
           "give it a finite duration");
  }
}

/// Depth first, so that each timeline is measured after those that it launches.
void Outline::follow_launches(std::size_t timeline, int depth, Report& report) {
  const Timeline& source = score_->timelines[timeline];
  Entry& entry = timelines_[timeline];
  entry.progress = Progress::open;
  const std::size_t faults = report.items.size();
  for (const Track& track : source.tracks) {
    const std::string place = place_of(source.name, track.name);
    for (const Launch& launch : launches_of(track)) {
      check_launch(launch, place, report);
      if (!targets_.contains(launch.effect) || !target_of(launch).is_timeline) continue;
      const std::size_t inner = target_of(launch).index;
      if (timelines_[inner].progress == Progress::open) {
        report.error(place_of(source.name, track.name, launch.time),
                     fmt::format("launching {} here makes a cycle, in which a timeline is inside itself",
                                 in_quotes(launch.effect)));
        continue;
      }
      if (timelines_[inner].progress == Progress::unseen && depth < limits::nesting) {
        follow_launches(inner, depth + 1, report);
      }
      if (depth == limits::nesting || timelines_[inner].height == limits::nesting) {
        report.error(place_of(source.name, track.name, launch.time),
                     fmt::format("timelines are nested past the limit of {} levels", limits::nesting));
        continue;
      }
      entry.height = std::max(entry.height, timelines_[inner].height + 1);
    }
  }
  entry.progress = Progress::measured;
  if (entry.sound && report.items.size() == faults) measure(timeline, report);
}

void Outline::measure(std::size_t timeline, Report& report) {
  const Timeline& source = score_->timelines[timeline];
  Entry& entry = timelines_[timeline];
  const RepeatMap& repeats = entry.repeats;
  if (source.end) {
    entry.length = repeats.first_played(*source.end);
    return;
  }

  Time length;
  bool endless = false;
  // Whatever has begun plays to its own end, wherever the cursor goes meanwhile.
  const auto reach = [&](Time start, Time tail) {
    length = std::max(length, repeats.last_played(start) + tail);
  };
  for (const Repeat& repeat : source.repeats) length = std::max(length, repeats.first_played(repeat.end));
  for (const Marker& marker : source.markers) reach(marker.time, {});

  const auto playing = playing_tracks(source);
  for (const Track& track : source.tracks) {
    // Muting a track leaves the length alone, unless it would be endless.
    const bool plays = std::binary_search(playing.begin(), playing.end(), &track);
    for_each_item(track, Overloaded{[&](const Key& key) { reach(key.time + key.hold, {}); },
                                    [&](const Media& media) {
                                      length =
                                          std::max(length, repeats.first_played(media.time) + media.duration);
                                    },
                                    [&](const Launch& launch) {
                                      const bool ends = length_of(launch) != Time::endless();
                                      endless = endless || (plays && !ends);
                                      reach(launch.time, ends ? length_of(launch) : Time{});
                                    },
                                    [&](const Move& move) { reach(move.time, move.duration); },
                                    [&](const Drive& drive) { reach(drive.time, drive.duration); },
                                    [&](const Turn& turn) { reach(turn.time, turn.duration); },
                                    [&](const auto& instant) { reach(instant.time, {}); }});
  }
  if (length > longest_play) {
    report.error(place_of(source.name), "with all that it launches, it plays past the limit of 73,000 years",
                 "lower the repeats' counts");
    return;
  }
  entry.length = endless ? Time::endless() : length;
}

Report validate(const Score& score) {
  Report report;
  const Outline outline(score, report);
  return report;
}

Result<std::vector<Time>> played_lengths(const Score& score) {
  const auto outline = Outline::of(score);
  if (!outline) return failure(outline.error());
  std::vector<Time> lengths;
  for (std::size_t i = 0; i < score.timelines.size(); ++i) lengths.push_back(outline->length(i));
  return lengths;
}

}  // namespace troupe
