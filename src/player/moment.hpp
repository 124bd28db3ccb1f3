#pragma once

#include <cstdint>

#include "player/bounded_list.hpp"
#include "player/clip_data.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/random.hpp"

namespace troupe {

/// A timeline that is showing: the clip's own, or one launch of another.
struct Scene {
  std::uint32_t section = 0;
  int depth = 0;
  Time elapsed;    ///< Played, and never past the section's length.
  Time remaining;  ///< For how much longer its cues fire. Negative if it is only holding its last frame.
  float weight = 1;
  Random random;  ///< Differs between launches.
};

/// One launch that is under way.
struct Sounding {
  Time elapsed;
  const PackedLaunch* launch = nullptr;
  std::uint32_t scene = 0;
};

/// The newest launches, oldest first.
using SoundingList = BoundedList<Sounding, limits::sounding_launches>;

/// What is going on in a clip at one played time, worked out afresh and with no state, so seeking equals
/// playing.
class Moment {
 public:
  Moment(const Clip::Data& clip, Time played, Random random = Random());

  /// Each is followed by those that it launched, oldest first.
  [[nodiscard]] const auto& scenes() const { return scenes_; }
  [[nodiscard]] const Scene& scene_of(const Sounding& sounding) const {
    return scenes_.begin()[sounding.scene];
  }

  /// Fills an empty list with the effects that are sounding.
  void find_effects(SoundingList& effects);

  /// Whether a launch was left out because too many were sounding.
  [[nodiscard]] bool crowded() const { return crowded_; }

  /// Calls `visit(cue, scene, random)` for each cue at exactly this moment, until it returns false.
  template <class Visit>
  void for_each_cue(Lane<Cue> Section::*lane, const Visit& visit) const {
    for (const Scene& scene : scenes_) {
      const Section& section = clip_.sections[scene.section];
      const auto at = section.repeats.next((section.*lane).times, scene.elapsed);
      if (scene.remaining < Time{} || !at || at->played != scene.elapsed) continue;
      for (std::size_t i = at->first; i < at->last; ++i) {
        if (!visit((section.*lane).items[i], scene,
                   scene.random.at(played_.us).at((section.*lane).draw_keys[i])))
          return;
      }
    }
  }

 private:
  using Scenes = BoundedList<Scene, limits::sounding_launches + 1>;

  void add_inner_scenes();
  void push_launched(std::uint32_t scene, Scenes& waiting);
  void find_sounding(const std::vector<LaunchLane>& lanes, std::uint32_t scene, SoundingList& newest);

  const Clip::Data& clip_;
  Time played_;
  bool crowded_ = false;
  Scenes scenes_;
};

/// The played time of the first of a lane's cues at or after `played`; endless if there is none.
[[nodiscard]] Time next_cue(const Clip::Data& clip, Lane<Cue> Section::*lane, Time played);

}  // namespace troupe
