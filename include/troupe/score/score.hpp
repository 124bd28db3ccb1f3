#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "troupe/score/haptic.hpp"
#include "troupe/score/items.hpp"

namespace troupe {

// A track's items may be in any order. Those that share a time play in the order written.

/// Channels that share key times. A curve takes effect at its first key and holds its last.
struct Curve {
  std::vector<std::string> channels;
  std::vector<Key> items;

  bool operator==(const Curve&) const = default;
};

enum class Motor { head, lift };

struct Moves {
  Motor motor = Motor::head;
  std::vector<Move> items;

  bool operator==(const Moves&) const = default;
};

/// A track that is nothing but its items.
template <class Item>
struct Items {
  std::vector<Item> items;

  bool operator==(const Items&) const = default;
};

using Launches = Items<Launch>;
using Drives = Items<Drive>;
using HeadingRecords = Items<HeadingRecord>;
using Turns = Items<Turn>;
using Signals = Items<Signal>;
using Sounds = Items<SoundCue>;
using Sprites = Items<SpriteKey>;
using Flipbooks = Items<Flipbook>;

/// One file, played once from when the cursor first reaches `time`. Repeats never affect it.
struct Media {
  std::string path;  ///< Relative to the score's folder, with forward slashes.
  Time time;
  Time duration;  ///< How long the timeline lasts for it. The file is never cut short.
  double volume = 1;

  bool operator==(const Media&) const = default;
};

struct Track {
  using Content = std::variant<Curve, Launches, Moves, Drives, HeadingRecords, Turns, Signals, Sounds,
                               Sprites, Flipbooks, Media>;

  std::string name;
  Content content;
  bool mute = false;
  bool solo = false;  ///< While any track of a timeline is solo, the others are silent. Mute wins.
  Extras extras;

  bool operator==(const Track&) const = default;
};

/// Plays the span [start, end) `count` more times.
struct Repeat {
  Time start;
  Time end;
  std::int64_t count = 1;
  Extras extras;

  bool operator==(const Repeat&) const = default;
};

struct Marker {
  Time time;
  std::string name;
  Extras extras;

  bool operator==(const Marker&) const = default;
};

/// The two readings of a robot's clip: what its schema describes, and what its firmware does.
enum class Profile { full, firmware };

struct Timeline {
  std::string name;
  std::vector<Track> tracks;
  std::vector<Repeat> repeats;
  std::vector<Marker> markers;
  std::optional<Time> end;          ///< As written. Without it, the timeline ends when its last item does.
  Profile profile = Profile::full;  ///< Used unless the bake asks for the other.
  Extras extras;

  bool operator==(const Timeline&) const = default;
};

/// An oscillation between −magnitude and magnitude.
struct Wave {
  enum class Form { sine, square, triangle, sawtooth_up, sawtooth_down, steady };

  std::vector<std::string> channels;
  Form form = Form::sine;
  Time duration = milliseconds(1000);  ///< May be endless.
  Time period = milliseconds(100);
  Time attack;  ///< Rises from nothing over this long. It lies inside the duration, as does the fade.
  Time fade;

  bool operator==(const Wave&) const = default;
};

/// One of a character's emotes. It comes on, and is held so that it has gone again at the end of `duration`.
struct Emote {
  std::string emote;                   ///< The effect's own name, if this is empty.
  Time duration = milliseconds(1000);  ///< May be endless.

  bool operator==(const Emote&) const = default;
};

/// A character looks this way, eyes first, and is back at the end of `duration`.
struct Look {
  double yaw_deg = 0;                  ///< To its own left.
  double pitch_deg = 0;                ///< Up.
  Time duration = milliseconds(1000);  ///< May be endless.

  bool operator==(const Look&) const = default;
};

/// Something reusable. While a curve or wave sounds, it adds its shape times its magnitude to its channels.
struct Effect {
  std::string name;  ///< Effects and timelines share one set of names.
  /// A curve lasts until its last key. A later release may add shapes, so give a visitor a general case.
  std::variant<Curve, Wave, Emote, Look, Haptic> shape;
  double magnitude = 1;
  Extras extras;

  bool operator==(const Effect&) const = default;
};

/// The editable document.
struct Score {
  std::vector<Effect> effects;
  std::vector<Timeline> timelines;
  Extras extras;

  bool operator==(const Score&) const = default;
};

/// Null if there is none of this name.
const Timeline* find_timeline(const Score& score, std::string_view name);

/// A media track counts as one item.
std::size_t item_count(const Track& track);

/// The tracks that mute and solo leave playing, in order.
std::vector<const Track*> playing_tracks(const Timeline& timeline);

/// `score` with only the named timeline, first, and the timelines and effects that it launches.
Score extract_timeline(const Score& score, std::string_view name);

}  // namespace troupe
