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

/// Reverses the order of the launches in a scene, and of those in each of them. Each scene is followed by
/// those inside it, before and after.
void put_oldest_first(Scene* outer, Scene* end) {
  std::reverse(outer + 1, end);
  for (Scene* first = outer + 1; first != end;) {
    Scene* last =
        std::find_if(first, end, [&](const Scene& scene) { return scene.depth == outer->depth + 1; }) + 1;
    std::reverse(first, last);
    put_oldest_first(first, last);
    first = last;
  }
}

}  // namespace

Moment::Moment(const Clip::Data& clip, Time played, Random random) : clip_(clip), played_(played) {
  scenes_.push_back({.elapsed = std::min(played, clip.duration()),
                     .remaining = clip.duration() - played,
                     .random = random});
  if (!clip.sections[0].timeline_launches.empty()) add_inner_scenes();
}

/// Room goes to the newest launch first, with all that it launched.
void Moment::add_inner_scenes() {
  Scenes waiting;  // A stack, with the newest on top.
  for (push_launched(0, waiting); !waiting.empty() && !scenes_.full();) {
    scenes_.push_back(waiting.pop_back());
    push_launched(static_cast<std::uint32_t>(scenes_.size() - 1), waiting);
  }
  crowded_ = crowded_ || !waiting.empty();
  put_oldest_first(scenes_.begin(), scenes_.end());
}

void Moment::push_launched(std::uint32_t scene, Scenes& waiting) {
  const Scene& outer = scenes_[scene];
  const auto& lanes = clip_.sections[outer.section].timeline_launches;
  if (lanes.empty()) return;
  SoundingList launches;
  find_sounding(lanes, scene, launches);
  sort_oldest_first(launches);
  if (const std::size_t wanted = waiting.size() + launches.size(); wanted > limits::sounding_launches) {
    crowded_ = true;
    waiting.drop_front(wanted - limits::sounding_launches);
  }
  for (const Sounding& sounding : launches) {
    const PackedLaunch& launch = *sounding.launch;
    const Time own_length = clip_.sections[launch.target].length;
    waiting.push_back(
        {.section = launch.target,
         .depth = outer.depth + 1,
         .elapsed = std::min(sounding.elapsed, own_length),
         .remaining = std::min(outer.remaining, std::min(launch.length, own_length) - sounding.elapsed),
         .weight = outer.weight * launch.magnitude,
         .random = outer.random.at(launch.draw_key).at((outer.elapsed - sounding.elapsed).us)});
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
