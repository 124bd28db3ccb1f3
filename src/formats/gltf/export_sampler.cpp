#include "formats/gltf/export_sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace troupe::gltf {
namespace {

constexpr Time grid = milliseconds(1);

struct Sample {
  Time time;
  std::vector<float> values;
};

class Sampler {
 public:
  Sampler(const Probe& probe, std::span<const float> errors, const SampleSink& sink)
      : probe_(probe), errors_(errors), sink_(sink) {}

  /// A scout runs two steps ahead to find the bends. As a performer cannot go back, another follows it.
  bool run(const Performer& performer, Time length) {
    Performer scout = performer;
    Performer follower = performer;
    Sample from;
    Sample to;
    Sample ahead;
    take(scout, {}, from);
    take(scout, std::min(grid, length), to);
    bool bends_at_from = true;
    while (from.time < length) {
      take(scout, std::min(to.time + grid, length), ahead);
      const bool bends_at_to = ahead.time < to.time + grid || bends(from, to, ahead);
      if (!sink_(from.time, from.values)) return false;
      if (bends_at_from || bends_at_to) {
        follower.advance(from.time, frame_);
        if (!fill_in(follower, from, to)) return false;
      }
      bends_at_from = bends_at_to;
      std::swap(from, to);
      std::swap(to, ahead);
    }
    return sink_(from.time, from.values);
  }

 private:
  void take(Performer& performer, Time time, Sample& sample) {
    performer.advance(time, frame_);
    sample.time = time;
    sample.values.resize(errors_.size());
    probe_(frame_.channels(), sample.values);
  }

  /// One corner or jump between evenly spaced samples strays from their lines by no more than their second
  /// difference.
  [[nodiscard]] bool bends(const Sample& before, const Sample& middle, const Sample& after) const {
    int count = 0;  // With no early exit, the loop is vectorised.
    for (std::size_t i = 0; i < errors_.size(); ++i) {
      const float bend = (after.values[i] - middle.values[i]) - (middle.values[i] - before.values[i]);
      count += static_cast<int>(std::abs(bend) > errors_[i]);
    }
    return count > 0;
  }

  /// Sends the samples that are needed between two others. A whole step is always halved twice, because an S
  /// passes through its own middle.
  bool fill_in(const Performer& at_from, const Sample& from, const Sample& to) {
    const Time span = to.time - from.time;
    if (span <= 1_us) return true;
    Performer at_middle = at_from;
    Sample middle;
    take(at_middle, from.time + span / 2, middle);
    if (span < grid && !bends(from, middle, to)) return sink_(middle.time, middle.values);
    return fill_in(at_from, from, middle) && sink_(middle.time, middle.values) &&
           fill_in(at_middle, middle, to);
  }

  const Probe& probe_;
  std::span<const float> errors_;
  const SampleSink& sink_;
  Frame frame_;
};

}  // namespace

bool sample_finely(const Performer& performer, Time length, const Probe& probe, std::span<const float> errors,
                   const SampleSink& sink) {
  return Sampler(probe, errors, sink).run(performer, length);
}

}  // namespace troupe::gltf
