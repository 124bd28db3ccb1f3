#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "assets.hpp"
#include "rehearsal.hpp"

namespace troupe::cli {

/// One run of a performer, settled before any frame is made. It refers to the documents that it plays.
class Take {
 public:
  /// Plays one timeline.
  [[nodiscard]] static Result<Take> of(const Pick& pick, const PlayArguments& arguments, Assets& assets);

  /// Plays what the arguments ask for: the clips that their triggers draw, a named clip, or else the first.
  [[nodiscard]] static Result<Take> of(const std::vector<Document>& documents, const PlayArguments& arguments,
                                       Assets& assets);

  [[nodiscard]] const Body& body() const { return script_.body; }
  [[nodiscard]] std::span<const Pick> picks() const { return script_.picks; }
  [[nodiscard]] Time length() const { return std::min(script_.length, script_.stop); }
  [[nodiscard]] Time frame_time(std::int64_t frame) const;
  [[nodiscard]] std::int64_t frame_count() const;

  /// What to add to the performer's times so that they count from the clip's start rather than from `--from`.
  [[nodiscard]] Time time_offset() const { return script_.time_offset; }

  enum class Visits {
    even_frames,
    every_event,  ///< One more visit, at `--until` itself, if events lie between it and the last frame.
  };

  /// Calls `visit` for each frame in turn, with all the events since the one before, until it returns false.
  using Visit = std::function<bool(const Performer&, const Frame&, std::span<const Event>)>;
  void run(Visits visits, const Visit& visit) const;

 private:
  Take(Script script, std::optional<double> rate_hz) : script_(std::move(script)), rate_hz_(rate_hz) {}

  Script script_;
  std::optional<double> rate_hz_;
};

}  // namespace troupe::cli
