#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "studio/editing/editor.hpp"
#include "studio/playing/playback_replay.hpp"
#include "studio/stage/casting.hpp"
#include "troupe/robot/sequence_lengths.hpp"

namespace troupe::studio {

/// The shown timeline, as the present character performs it. The page keeps the clock. Baking can be slow, so
/// the page also says when to catch up with the score and the character, by "playback.refresh".
class Playback {
 public:
  /// It refers to `editor` and `casting`.
  Playback(Commands& commands, Editor& editor, const Casting& casting);

  [[nodiscard]] const Performer& performer() const { return performer_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The shown timeline's, or that of an effect which is being auditioned.
  [[nodiscard]] const Clip& clip() const { return replay_.clip(); }
  /// The present one, with the spare channels that the clip names.
  [[nodiscard]] const Character& character() const { return replay_.character(); }
  /// The position in the clip, repeats included.
  [[nodiscard]] Time played() const { return played_; }
  /// It rises whenever the clip or the character is another.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// For commands such as `emote`, which last until the next seek, edit or change of character. While
  /// stopped, they show only as long as the page has called `transport.keepLive`.
  Performer& directed() { return performer_; }

  /// It takes effect at the next refresh.
  void set_sequence_lengths(robot::SequenceLengths lengths);

 private:
  /// What a clip was baked from.
  struct Source {
    std::uint64_t score = 0;
    std::string audition;  // The effect's name. Empty for the shown timeline.

    bool operator==(const Source&) const = default;
  };

  bool refresh(const Source& wanted);
  void seek(Time played);
  void advance(Time played);
  [[nodiscard]] Json place(Time played) const;

  Editor& editor_;
  const Casting& casting_;
  robot::SequenceLengths sequence_lengths_;
  std::optional<Source> source_;
  std::uint64_t casting_revision_ = 0;
  std::uint64_t revision_ = 1;
  Replay replay_;
  Frame frame_;
  Performer performer_;
  Time played_;
};

}  // namespace troupe::studio
