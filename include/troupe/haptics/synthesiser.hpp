#pragma once

#include <memory>
#include <optional>
#include <span>

#include "troupe/base/audio_format.hpp"
#include "troupe/haptics/device.hpp"
#include "troupe/player/player.hpp"

namespace troupe::haptics {

/// Turns what a player plays into a drive signal for each of a device's actuators. How the signal is divided
/// into blocks changes nothing, and `render` allocates only when more sounds at once than ever before.
class Synthesiser {
 public:
  /// `rate_hz` is from 8,000 to 192,000.
  [[nodiscard]] static Result<Synthesiser> create(const Device& device, int rate_hz = 8000);

  Synthesiser(Synthesiser&& other) noexcept;
  Synthesiser& operator=(Synthesiser&& other) noexcept;
  ~Synthesiser();

  /// A channel for each actuator.
  [[nodiscard]] AudioFormat format() const;

  /// Fills `samples`, which are interleaved and within ±1, and advances `player` by as long, in steps of
  /// 1 to 4 ms. Its events are discarded. Between calls, give it any commands: none makes a click.
  void render(Player& player, std::span<float> samples);

  /// As a `Performer`'s `set_haptic_gain` and `set_interpolant`.
  void set_gain(float gain);
  void set_interpolant(std::optional<float> interpolant);

 private:
  struct State;
  explicit Synthesiser(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// A textbook model of what a device does with its drive signal.
class ActuatorModel {
 public:
  /// As `Synthesiser::create`.
  [[nodiscard]] static Result<ActuatorModel> create(const Device& device, int rate_hz = 8000);

  /// Replaces the next of the drive's samples with the acceleration that a hand would feel. The most that an
  /// actuator can keep up is about ±1.
  void feel(std::span<float> samples);

 private:
  struct Motor {
    double next(double drive, double seconds);

    Actuator actuator;
    double position = 0;  // An ERM's is in turns.
    double speed = 0;     // An ERM's is 1 at most.
  };

  ActuatorModel() = default;

  std::vector<Motor> motors_;
  double sample_seconds_ = 0;
  std::size_t next_ = 0;
};

}  // namespace troupe::haptics
