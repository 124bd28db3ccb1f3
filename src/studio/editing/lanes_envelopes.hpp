#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "studio/editing/editor.hpp"
#include "studio/editing/lanes_window.hpp"

namespace troupe::studio {

/// A turn of a line on a canvas.
struct Corner {
  float x = 0;  ///< Pixels.
  float value = 0;
};

/// The magnitude that fills a lane. One that has no limit leaves room above its effect's own.
double full_magnitude_of(const edit::Launchable& launchable);

/// How strong launches are as they go.
class Envelopes {
 public:
  explicit Envelopes(const Editor& editor) : editor_(editor) {}

  /// Appends the strength from `left` to `right`, where 1 fills the lane. It appends nothing if that is
  /// steady.
  void trace(const Launch& launch, const Window& window, float left, float right,
             std::vector<Corner>& corners);

 private:
  /// As it plays. Null for a timeline.
  const Effect* effect_named(const std::string& name);

  const Editor& editor_;
  std::uint64_t revision_ = 0;
  std::map<std::string, std::optional<Effect>> effects_;
};

}  // namespace troupe::studio
