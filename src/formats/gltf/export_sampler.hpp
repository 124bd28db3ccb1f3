#pragma once

#include <functional>
#include <span>

#include "troupe/perform/performer.hpp"

namespace troupe::gltf {

/// Turns a frame's channels into the values that are recorded.
using Probe = std::function<void(std::span<const float> channels, std::span<float> values)>;

/// Takes one sample, and returns whether to go on.
using SampleSink = std::function<bool(Time time, std::span<const float> values)>;

/// Samples from zero to `length` at each millisecond, and more closely, down to a microsecond, round corners
/// and jumps. Straight lines between the samples stay within `errors` of each value; only a flicker that
/// comes and goes between two of them is missed. Returns false if `sink` did.
bool sample_finely(const Performer& performer, Time length, const Probe& probe, std::span<const float> errors,
                   const SampleSink& sink);

}  // namespace troupe::gltf
