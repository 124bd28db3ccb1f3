#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "assets.hpp"
#include "commands.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::cli {

/// A timeline that the user asked to see.
struct Pick {
  const Document* document = nullptr;
  std::string clip;
};

/// One run of a performer, settled before any frame is made: which clips start when, when waits are released,
/// and how long it all lasts. It refers to the documents that it plays.
class Take {
 public:
  /// Plays one timeline.
  [[nodiscard]] static Result<Take> of(const Pick& pick, const PlayArguments& arguments, Assets& assets);

  /// Plays what the arguments ask for: the clips that their triggers draw, a named clip, or else the first.
  [[nodiscard]] static Result<Take> of(const std::vector<Document>& documents, const PlayArguments& arguments,
                                       Assets& assets);

  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] std::span<const Pick> picks() const { return picks_; }
  [[nodiscard]] Time length() const { return std::min(length_, stop_); }
  [[nodiscard]] Time frame_time(std::int64_t frame) const;
  [[nodiscard]] std::int64_t frame_count() const;

  /// What to add to the performer's times so that they count from the clip's start rather than from `--from`.
  [[nodiscard]] Time time_offset() const { return time_offset_; }

  /// Calls `visit` for each frame in turn, with all the events since the one before, until it returns false.
  using Visit = std::function<bool(const Performer&, const Frame&, std::span<const Event>)>;
  void run(const Visit& visit) const;

 private:
  /// Starts a clip, or else releases a signal.
  struct Input {
    Time time;
    std::optional<Binding> binding;
    PlayOptions options;
    std::string signal;
  };

  Take(const PlayArguments& arguments, Body body);

  [[nodiscard]] Performer new_performer() const;
  [[nodiscard]] Result<void> append(const Pick& pick, const Clip& clip);
  void rehearse_to_end();
  static void apply(const Input& input, Performer& performer);

  PlayArguments arguments_;
  Body body_;
  std::vector<Pick> picks_;
  std::vector<Input> inputs_;
  Performer rehearsal_;  // Never past `length_`.
  Time length_;
  Time time_offset_;
  Time stop_ = Time::endless();  // `--until`, on the performer's clock.
};

struct Playable {
  std::vector<Document> documents;
  Exit status = Exit::success;  ///< To leave with, even if all goes well from here.
};

/// Every score of the input. What could not be read is told.
Playable read_playable(const PlayArguments& arguments, Assets& assets);

}  // namespace troupe::cli
