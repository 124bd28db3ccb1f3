#include "formats/gltf/export_recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rotation.hpp"
#include "formats/gltf/animation.hpp"
#include "score/place.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::gltf {
namespace {

// The stated error is shared between the samples, the keys, and leaving out what barely moves.
constexpr float sampling_share = 0.25F;
constexpr float keying_share = 0.68F;
constexpr float stillness_share = 0.05F;

constexpr auto turn_error = static_cast<float>(maths::radians(error::turn_deg));

bool rotates(const Property& property) {
  return property.path == Path::rotation;
}

/// Two rotations differ by at most four times the greatest difference between their numbers.
float error_per_number(const Property& property) {
  return rotates(property) ? turn_error / 4 : property.error;
}

KeyReducer reducer_for(const Property& property) {
  return rotates(property) ? KeyReducer::for_rotations(turn_error * keying_share)
                           : KeyReducer::for_numbers(property.rest.size(), property.error * keying_share);
}

bool leaves_rest(const Property& property, const Keys& keys) {
  const float error = error_per_number(property) * stillness_share;
  for (std::size_t i = 0; i < keys.values.size(); ++i) {
    if (std::abs(keys.values[i] - property.rest[i % property.rest.size()]) > error) return true;
  }
  return false;
}

/// `probe`, with each rotation given the sign of its rest, so that a change of sign is not taken for a move.
Probe with_aligned_rotations(const Probe& probe, std::span<const Property> properties) {
  std::vector<std::pair<std::size_t, Quaternion>> rests;
  std::size_t offset = 0;
  for (const Property& property : properties) {
    if (rotates(property)) rests.emplace_back(offset, load_rotation(property.rest.data()));
    offset += property.rest.size();
  }
  return [&probe, rests](std::span<const float> channels, std::span<float> values) {
    probe(channels, values);
    for (const auto& [first, rest] : rests)
      store_rotation(aligned(load_rotation(&values[first]), rest), &values[first]);
  };
}

}  // namespace

void Recorder::Size::add(const Keys& more) {
  keys += more.seconds.size();
  numbers += more.seconds.size() + more.values.size();
}

bool Recorder::Size::fits() const {
  return keys <= limits::items && numbers <= limits::avatar_bytes / sizeof(float);
}

Result<std::vector<RecordedTrack>> Recorder::record(const Take& take, const Performer& performer,
                                                    std::span<const Property> properties,
                                                    const Probe& probe) {
  std::vector<KeyReducer> reducers;
  std::vector<float> errors;
  for (const Property& property : properties) {
    reducers.push_back(reducer_for(property));
    errors.insert(errors.end(), property.rest.size(), error_per_number(property) * sampling_share);
  }

  const auto sink = [&](Time time, std::span<const float> values) {
    Size size = recorded_;
    for (std::size_t i = 0; i < reducers.size(); ++i) {
      const std::size_t width = properties[i].rest.size();
      reducers[i].add(time, values.first(width));
      values = values.subspan(width);
      size.add(reducers[i].keys());
    }
    return size.fits();
  };
  if (!sample_finely(performer, take.length, with_aligned_rotations(probe, properties), errors, sink)) {
    return failure(place_of(take.clip.name()),
                   fmt::format("the animation would pass the limit of {} keys or {} MiB", limits::items,
                               limits::avatar_bytes >> 20),
                   "stop sooner with --until, or write one clip with --clip");
  }

  std::vector<RecordedTrack> tracks;
  for (std::size_t i = 0; i < reducers.size(); ++i) {
    Keys keys = std::move(reducers[i]).finish();
    if (!leaves_rest(properties[i], keys)) continue;
    recorded_.add(keys);
    tracks.push_back({properties[i], std::move(keys)});
  }
  return tracks;
}

RecordedTrack still_track(const Take& take, const Property& property, Report& report) {
  report.warn(place_of(take.clip.name()), "it moves nothing, so its animation only holds the resting pose");
  KeyReducer reducer = reducer_for(property);
  reducer.add({}, property.rest);
  if (take.length > Time{}) reducer.add(take.length, property.rest);
  return {property, std::move(reducer).finish()};
}

}  // namespace troupe::gltf
