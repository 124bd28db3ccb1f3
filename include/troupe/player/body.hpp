#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A set of a body's parts, for track locks. The low bits are those of Vector's own lock mask; a host may
/// give the top sixteen any meaning.
using Parts = std::uint32_t;

namespace part {
inline constexpr Parts head = 1;
inline constexpr Parts lift = 2;
inline constexpr Parts treads = 4;
inline constexpr Parts face = 8;
inline constexpr Parts events = 16;
inline constexpr Parts lights = 32;
inline constexpr Parts audio = 64;
inline constexpr Parts other = 128;
// While a clip's curves drive these two, a character's own glances and blinks give way.
inline constexpr Parts gaze = 256;
inline constexpr Parts lids = 512;
inline constexpr Parts touch = 1024;
}  // namespace part

/// One number that a clip can drive.
struct Channel {
  /// No value is larger, so that no sum or difference of values overflows.
  static constexpr float largest = 1e30F;

  enum class Kind : std::uint8_t {
    number,
    rotation,  ///< Four of these in a row are a quaternion's x, y, z and w. They blend as one turn.
    choice,    ///< A whole number, which switches and never blends.
  };

  std::string name;
  float rest = 0;  ///< Its value when nothing drives it.
  float min = -largest;
  float max = largest;
  Parts part = part::other;
  Kind kind = Kind::number;
  /// What a choice's values from 0 up stand for, if they have names. −1 is none of them.
  std::vector<std::string> choices;
};

/// The channels of one kind of character, in the order that frames hold them. Immutable; copies share it.
class Body {
 public:
  explicit Body(std::vector<Channel> channels = {});

  [[nodiscard]] std::span<const Channel> channels() const;

  /// The index of the first channel of this name.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  struct Data;
  [[nodiscard]] const Data& data() const { return *data_; }  ///< For Troupe's own modules.

 private:
  std::shared_ptr<const Data> data_;
};

}  // namespace troupe
