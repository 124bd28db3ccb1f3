#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/player/body.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// One timeline, validated and packed for playback. Immutable; copies share it, across threads too.
/// `bake`, in troupe/perform/bake.hpp, makes one.
class Clip {
 public:
  struct Data;
  explicit Clip(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] Profile profile() const;

  /// With repeats and tails. May be endless.
  [[nodiscard]] Time duration() const;

  /// Every channel that its curves and effects name.
  [[nodiscard]] std::span<const std::string> channels() const;

  /// Where an editor's cursor stands after playing for `played`.
  [[nodiscard]] Time cursor_at(Time played) const;

  /// How long it has played when the cursor first reaches `written`.
  [[nodiscard]] Time first_played(Time written) const;

  [[nodiscard]] const Data& data() const { return *data_; }  ///< For Troupe's own modules.

 private:
  std::shared_ptr<const Data> data_;
};

/// A clip's names resolved against a body, with its keys clamped to the channels' ranges and laid out in the
/// body's order. Immutable; copies share it, across threads too.
class Binding {
 public:
  Binding(const Clip& clip, const Body& body);

  [[nodiscard]] const Clip& clip() const;

  /// The clip's channels that the body lacks. They are not played.
  [[nodiscard]] std::span<const std::string> missing_channels() const;

  struct Data;
  [[nodiscard]] const std::shared_ptr<const Data>& data() const {
    return data_;
  }  ///< For Troupe's own modules.

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
