#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/character/sheet.hpp"
#include "troupe/player/clip.hpp"

namespace troupe {

/// What a model can move. If both lists are empty, a sheet may name anything.
struct Anatomy {
  std::vector<Channel> channels;  ///< These begin the character's body, in this order.
  std::vector<Channel> spare;     ///< These join it only if an expression or a clip names them.
};

/// A sheet, validated and baked into controllers. Immutable; copies share it, across threads too.
class Character {
 public:
  /// Fails with the first expression or setting that is incomplete or wrong. `idle` loops beneath everything.
  [[nodiscard]] static Result<Character> bake(const Sheet& sheet, const Anatomy& anatomy = {},
                                              const std::optional<Clip>& idle = {});

  /// For the same model, with another sheet. Its body begins with this one's, so the bindings that were made
  /// for this one still play, and a performer can change to it with `recast`.
  [[nodiscard]] Result<Character> revised(const Sheet& sheet) const;

  /// Likewise, with the spare channels that these clips name, and those of their touch.
  [[nodiscard]] Character including(std::span<const Clip> clips) const;

  [[nodiscard]] const Sheet& sheet() const;

  /// The model's channels, and those through which a score directs it: "viseme.NAME", "emote.NAME", "blink",
  /// "blink.NAME", "gaze.yaw", "gaze.pitch", "head.yaw", "head.pitch" and "head.roll".
  [[nodiscard]] const Body& body() const;

  /// The indexes of the model's channels that one of the sheet's expressions moves.
  [[nodiscard]] std::vector<std::size_t> channels_moved_by(std::size_t expression) const;

  struct Data;
  [[nodiscard]] const Data& data() const { return *data_; }  ///< For Troupe's own modules.

 private:
  explicit Character(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
