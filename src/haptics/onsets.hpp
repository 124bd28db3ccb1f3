#pragma once

#include <cstdint>
#include <optional>

#include "haptics/bands.hpp"

namespace troupe::haptics {

/// Finds attacks: moments at which some bands rise well above what they held just before, and then die away.
/// A steady sound beneath, however loud, is in both and so does not count.
class OnsetFinder {
 public:
  /// An attack is known this many frames after it.
  static constexpr int delay = 20;

  struct Onset {
    double frame;  ///< It lies between two.
    Bands added;   ///< At its height.
  };

  /// `sensitivity` is from 0 to 1, and `widths` are the analyser's.
  OnsetFinder(double sensitivity, const Bands& widths);

  std::optional<Onset> next(const Bands& bands);

 private:
  struct Frame {
    Bands bands{};
    float novelty = 0;
  };

  [[nodiscard]] const Frame& at(std::int64_t frame) const { return frames_[frame & (frames_.size() - 1)]; }
  [[nodiscard]] Bands held_before(std::int64_t frame) const;
  [[nodiscard]] bool stands_out(std::int64_t frame) const;
  [[nodiscard]] std::optional<Onset> measure(std::int64_t frame) const;

  float threshold_;
  float loudest_ = 0;
  float masking_ = 0;  // A weaker attack is lost in the last one. It fades in about 60 ms.
  Bands mean_{};       // Over about 100 ms, as is the next.
  Bands deviation_{};
  Bands wander_{};  // How far above its mean noise goes, as a part of that.
  std::int64_t count_ = 0;
  std::array<Frame, 64> frames_;
};

}  // namespace troupe::haptics
