#include "player/moment.hpp"

#include <algorithm>
#include <tuple>

namespace troupe {
namespace {

bool is_newer(const Sounding& a, const Sounding& b) {
  return std::tuple(b.elapsed.us, a.scene, a.launch->order) >
         std::tuple(a.elapsed.us, b.scene, b.launch->order);
}

/// An effect is over at its end, but a timeline shows its last frame and fires its last cues then.
bool is_under_way(const PackedLaunch& launch, Time elapsed) {
  return launch.is_timeline ? elapsed <= launch.length : elapsed < launch.length;
}

void sort_oldest_first(SoundingList& list) {
  std::sort(list.begin(), list.end(), [](const Sounding& a, const Sounding& b) { return is_newer(b, a); });
}

}  // namespace

Moment::Moment(const Clip::Data& clip, Time played, Random random) : clip_(clip), played_(played) {
  scenes_.push_back({.elapsed = std::min(played, clip.duration()),
                     .remaining = clip.duration() - played,
                     .random = random});
  for (std::uint32_t scene = 0; scene < scenes_.size(); ++scene) add_inner_scenes(scene);
}

void Moment::add_inner_scenes(std::uint32_t scene) {
  const Scene& outer = scenes_[scene];
  const auto& lanes = clip_.sections[outer.section].timeline_launches;
  if (lanes.empty()) return;
  SoundingList launches;
  find_sounding(lanes, scene, launches);
  sort_oldest_first(launches);

  const std::size_t room = limits::sounding_launches + 1 - scenes_.size();
  crowded_ = crowded_ || launches.size() > room;
  for (std::size_t i = launches.size() - std::min(room, launches.size()); i < launches.size(); ++i) {
    const PackedLaunch& launch = *launches[i].launch;
    const Time elapsed = launches[i].elapsed;
    const Time own_length = clip_.sections[launch.target].length;
    scenes_.push_back({.section = launch.target,
                       .elapsed = std::min(elapsed, own_length),
                       .remaining = std::min(outer.remaining, std::min(launch.length, own_length) - elapsed),
                       .weight = outer.weight * launch.magnitude,
                       .random = outer.random.at(launch.order).at((outer.elapsed - elapsed).us)});
  }
}

void Moment::find_effects(SoundingList& effects) {
  for (std::uint32_t scene = 0; scene < scenes_.size(); ++scene) {
    find_sounding(clip_.sections[scenes_[scene].section].effect_launches, scene, effects);
  }
  sort_oldest_first(effects);
}

/// Walks each lane backwards from now. `newest` is kept as a heap with its oldest on top.
void Moment::find_sounding(const std::vector<LaunchLane>& lanes, std::uint32_t scene, SoundingList& newest) {
  const RepeatMap& repeats = clip_.sections[scenes_[scene].section].repeats;
  const Time now = scenes_[scene].elapsed;
  const auto offer = [&](const Sounding& sounding) {
    if (newest.full()) {
      crowded_ = true;
      if (!is_newer(sounding, newest[0])) return false;
      std::pop_heap(newest.begin(), newest.end(), is_newer);
      newest[newest.size() - 1] = sounding;
    } else {
      newest.push_back(sounding);
    }
    std::push_heap(newest.begin(), newest.end(), is_newer);
    return true;
  };

  for (const LaunchLane& lane : lanes) {
    bool wanted = true;
    for (Time before = now; wanted && before >= Time{};) {
      const auto at = repeats.previous(lane.times, before);
      if (!at || now - at->played > lane.longest) break;
      const Time elapsed = now - at->played;
      for (std::size_t i = at->last; wanted && i > at->first; --i) {
        if (is_under_way(lane.items[i - 1], elapsed)) wanted = offer({elapsed, &lane.items[i - 1], scene});
      }
      before = at->played - 1_us;
    }
  }
}

Time next_cue(const Clip::Data& clip, Lane<Cue> Section::*lane, Time played) {
  Time next = Time::endless();
  if ((clip.sections[0].*lane).items.empty()) return next;
  // A timeline that has yet to start needs no search, because its launch is itself a cue.
  const Moment moment(clip, played);
  for (const Scene& scene : moment.scenes()) {
    const Section& section = clip.sections[scene.section];
    const auto at = section.repeats.next((section.*lane).times, scene.elapsed);
    if (at && at->played - scene.elapsed <= scene.remaining) {
      next = std::min(next, played + (at->played - scene.elapsed));
    }
  }
  return next;
}

}  // namespace troupe
