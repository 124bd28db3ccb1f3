#pragma once

#include "haptics/strand.hpp"
#include "player/moment.hpp"

namespace troupe::haptics {

/// Finds all that is felt in a clip at a played time. It remembers which launches are under way until that
/// changes, which alters no result. It never allocates, and refers to the clip.
class Cursor {
 public:
  explicit Cursor(const Clip::Data& clip) : clip_(&clip) {}

  /// Calls `visit(strand)` for each, oldest first, with its timelines' weights and control curves applied.
  template <class Visit>
  void for_each_strand(Time played, std::optional<float> interpolant, const Visit& visit) {
    move_to(played);
    Strands strands;
    for (const Playing& each : launches_) {
      find_strands(*each.haptic, *each.launch, played - each.start, interpolant, strands);
      for (std::size_t i = 0; i < strands.count; ++i) {
        apply_scope(each, played, strands.items[i]);
        visit(strands.items[i]);
      }
    }
  }

  /// The next time after `played` at which anything starts, ends, jumps or turns. May be endless.
  Time next_corner(Time played);

 private:
  /// A timeline that is playing.
  struct Scope {
    const Section* section;
    Time start;
    float weight;
    int outer;  // The one that launched it, or −1.
  };
  struct Playing {
    const Haptic* haptic;
    const PackedLaunch* launch;
    Time start;
    Time end;
    int scope;
  };

  void move_to(Time played) {
    if (played < from_ || played >= until_) find_launches(played);
  }
  void find_launches(Time played);
  void apply_scope(const Playing& playing, Time played, Strand& strand) const;

  const Clip::Data* clip_;
  Time from_;  // The lists hold from this time until the next.
  Time until_;
  bool has_controls_ = false;
  BoundedList<Scope, limits::sounding_launches + 1> scopes_;
  BoundedList<Playing, limits::sounding_launches> launches_;
};

/// The strands on one motor as one: levels add up to at most 1, and each has a say in the sharpness by its
/// level.
class Mix {
 public:
  void add(float level, float sharpness) {
    constexpr float least_say = 1e-6F;  // So that a ramp from nothing has its sharpness from the start.
    sum_ += level;
    say_ += level + least_say;
    sharpness_ += (level + least_say) * sharpness;
  }

  [[nodiscard]] bool empty() const { return say_ == 0; }
  [[nodiscard]] float sum() const { return sum_; }
  [[nodiscard]] float level() const { return std::min(sum_, 1.0F); }
  [[nodiscard]] float sharpness() const { return empty() ? 0 : sharpness_ / say_; }

 private:
  float sum_ = 0;
  float say_ = 0;
  float sharpness_ = 0;
};

}  // namespace troupe::haptics
