#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "formats/gltf/animation.hpp"
#include "formats/gltf/export_sampler.hpp"
#include "formats/gltf/export_take.hpp"
#include "formats/gltf/key_reducer.hpp"

namespace troupe::gltf {

/// Something that an animation's channel can move.
struct Property : Target {
  std::vector<float> rest;
  float error = 0;  ///< In each number. A rotation's is always `error::turn_deg`.
};

struct RecordedTrack {
  Property property;
  Keys keys;
};

/// Records performances for one file, and holds them all to its limits.
class Recorder {
 public:
  /// `probe` writes the values of each of `properties` in turn. Those that never leave rest get no track.
  [[nodiscard]] Result<std::vector<RecordedTrack>> record(const Take& take, const Performer& performer,
                                                          std::span<const Property> properties,
                                                          const Probe& probe);

 private:
  struct Size {
    std::size_t keys = 0;
    std::size_t numbers = 0;

    void add(const Keys& more);
    [[nodiscard]] bool fits() const;
  };

  Size recorded_;
};

/// A track that holds `property` at rest, with a warning. An animation must have one at least.
RecordedTrack still_track(const Take& take, const Property& property, Report& report);

}  // namespace troupe::gltf
