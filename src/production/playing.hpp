#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cast/actor.hpp"
#include "devices/kinds.hpp"
#include "production/arguments.hpp"
#include "production/assets.hpp"

namespace troupe::production {

struct PlayingArguments {
  PlayArguments play;            ///< Its rate and its touch's device are not used.
  const Actor* actor = nullptr;  ///< In place of the character that `play` names. It outlives the playing.
  /// If empty: the speaker for sound and any gamepad for touch, or VMC for a microphone. Never a robot.
  std::vector<devices::Choice> on;
  std::optional<std::string>
      microphone;  ///< The character speaks what this hears. Empty text is the usual one.
  robot::ScreenOptions screen;
  std::vector<RenderArguments::SpriteMapping> image_map;
};

/// A performance on real devices, which are open but have not moved. What never ends is stopped after 24
/// hours.
class Playing {
 public:
  /// With a microphone, there need be no document. It refers to `listener`, which hears nothing on other
  /// threads.
  [[nodiscard]] static Result<Playing> open(std::vector<Document> documents, PlayingArguments arguments,
                                            Assets& assets, Listener& listener);

  Playing(Playing&& other) noexcept;
  ~Playing();

  [[nodiscard]] const std::vector<devices::Choice>& devices() const;
  [[nodiscard]] Time length() const;

  /// These are as `devices::Ensemble`'s.
  [[nodiscard]] Result<void> get_ready();
  [[nodiscard]] Time run_up() const;
  [[nodiscard]] Result<void> play(const std::function<bool()>& is_stopped) &&;

 private:
  struct State;
  explicit Playing(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Every device that could be played on, and the microphones.
std::vector<devices::Listing> list_devices(Listener& listener);

}  // namespace troupe::production
