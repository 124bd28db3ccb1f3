#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"
#include "troupe/player/body.hpp"

namespace troupe::haptics {

/// One motor.
struct Actuator {
  enum class Kind {
    erm,         ///< A spinning weight. Its drive is a level, and it turns faster as that rises.
    lra,         ///< A mass on a spring. Its drive is a sine near its resonance.
    voice_coil,  ///< The same with a wide band, so it also plays each wave and waveform as it is.
  };

  std::string name;
  Kind kind = Kind::voice_coil;
  double low_hz = 50;        ///< The carrier at sharpness 0. An ERM has none.
  double high_hz = 300;      ///< At sharpness 1; for an ERM, its speed at full drive.
  double resonance_hz = 65;  ///< Of a spring, as is the next.
  double q = 1;
  Time rise = milliseconds(35);   ///< An ERM's time constant under drive...
  Time coast = milliseconds(60);  ///< ...and with less than it needs.
  double stall = 0.2;             ///< The drive below which an ERM does not turn.
  bool follows_style = true;      ///< Its driver can overdrive and brake.

  bool operator==(const Actuator&) const = default;
};

/// What touch is played on.
struct Device {
  std::string name;
  std::vector<Actuator> actuators;  ///< From 1 to 16.
  /// Each effect plays on the actuator of its index, and is silent ("Unavailable") if there is none.
  /// Otherwise all are merged onto the first.
  bool composite = false;
  /// What is merged, or names no other actuator than 0, is shared between the first two: dull to the first
  /// and sharp to the second.
  bool splits = false;

  bool operator==(const Device&) const = default;
};

/// "lra", "erm", "voice-coil" and "gamepad".
std::span<const Device> stock_devices();
/// Null if there is none of this name, in any letter case.
const Device* stock_device(std::string_view name);

/// From JSON. It passes `validate`.
[[nodiscard]] Result<Device> read_device(std::string_view bytes, Report& report);
[[nodiscard]] Result<void> validate(const Device& device);

/// Whether an effect with this actuator index would be felt.
bool is_available(const Device& device, int actuator);

/// From the "haptic.N" channels of one body's frames to the levels of a device's motors. Where that splits
/// an actuator, a frame has only the mean sharpness of what overlaps, while a `Synthesiser` splits each
/// effect.
class Wiring {
 public:
  Wiring(const Body& body, const Device& device);

  /// From 0 to 1. `motor` is an index among the device's actuators.
  [[nodiscard]] float level(std::span<const float> channels, std::size_t motor) const;

 private:
  struct Input {
    int actuator;
    std::size_t level;
    std::size_t sharpness;
  };

  Device device_;
  std::vector<Input> inputs_;
};

}  // namespace troupe::haptics
