#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "troupe/base/time.hpp"

namespace troupe {

/// Something that happened at one instant. Its text belongs to the clip or character, so read it before the
/// next `play` or `recast`.
struct Event {
  enum class Kind : std::uint8_t {
    event,        ///< A signal that plays on.
    wait,         ///< A signal at which its layer now waits.
    launch,       ///< `name` is the effect or timeline, `value` its magnitude, `duration` its length.
    marker,       ///< The cursor reached a marker.
    sound,        ///< `name` (empty if unknown) and `id` are the sound that was drawn; `value` is its volume.
    audio_state,  ///< `name` and `id` are the group; `setting` and `setting_id` are its new state.
    audio_switch,     ///< Likewise.
    audio_parameter,  ///< `name` and `id` reach `value` over `duration`.
    media,            ///< `name` is the path and `value` the volume. Play the file from `offset`.
    end,              ///< The clip `name` has played its last loop.
    /// An expression's event `name` has reached the phase in `setting`: "turning_on", "on", "turning_off" or
    /// "off".
    expression,
    trigger,  ///< An expression fires the host's parameter `name`.
  };

  Time time;  ///< On the player's clock: exact, whatever the frame rate.
  Kind kind = Kind::event;
  std::string_view name;
  float value = 0;
  Time duration;  ///< In the clip's time, as is the offset.
  Time offset;
  std::uint32_t id = 0;
  std::string_view setting;
  std::uint32_t setting_id = 0;
  int layer = 0;
  std::size_t character = 0;  ///< The index within the slice that was advanced.
};

/// The enumerator's own spelling, such as "audio_state".
std::string_view name_of(Event::Kind kind);

namespace detail {
/// Sixteen channels: one cache line, and the widest vector.
struct alignas(64) Block {
  static constexpr std::size_t size = 16;
  float values[size];  // NOLINT(modernize-avoid-c-arrays)
};
}  // namespace detail

/// What one tick gives, for one character or a slice of a crowd: channel values, and the events since the
/// last tick. Reuse it: it allocates only when a tick needs more room than any before. Each thread needs its
/// own.
class Frame {
 public:
  Frame() { events_.reserve(256); }

  /// In the order of the character's body.
  [[nodiscard]] std::span<const float> channels(std::size_t character = 0) const {
    return {reinterpret_cast<const float*>(blocks_.data() + character * stride_), channel_count_};
  }

  /// Ordered by character, then by time.
  [[nodiscard]] std::span<const Event> events() const { return events_; }

 private:
  friend class FrameWriter;

  std::vector<detail::Block> blocks_;
  std::size_t stride_ = 0;  // In blocks.
  std::size_t channel_count_ = 0;
  std::vector<Event> events_;
};

}  // namespace troupe
