#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// No timeline that ends may play for longer, some 73,000 years, so that sums of such times cannot overflow.
inline constexpr Time longest_play = Time::endless() / 2;

/// A timeline's repeats as arithmetic. "Written" time is a place on the timeline, and "played" time is how
/// long the cursor has been running. Every query costs a binary search for each level of nesting, whatever
/// the counts.
class RepeatMap {
 public:
  /// With no repeats, the two kinds of time are the same.
  RepeatMap() = default;

  /// Fails if the repeats partly overlap, nest too deep or play too long.
  [[nodiscard]] static Result<RepeatMap> build(const Timeline& timeline);

  [[nodiscard]] bool empty() const { return spans_.size() == 1; }

  [[nodiscard]] Time written_at(Time played) const { return locate(played).written; }

  /// When the cursor first, and last, passes a place.
  [[nodiscard]] Time first_played(Time written) const { return offset_in(spans_[0], written, Pass::first); }
  [[nodiscard]] Time last_played(Time written) const { return offset_in(spans_[0], written, Pass::last); }

  /// One pass of the cursor over the items [first, last) of a list, which share a written time.
  struct Occurrence {
    Time played;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  /// Among items at the sorted written `times`: the earliest at or after `played`, and the latest at or
  /// before.
  [[nodiscard]] std::optional<Occurrence> next(std::span<const Time> times, Time played) const;
  [[nodiscard]] std::optional<Occurrence> previous(std::span<const Time> times, Time played) const;

 private:
  enum class Pass { first, last };

  /// A repeat, or the whole timeline as a span that plays once.
  struct Span {
    Time start;
    Time end = Time::endless();
    std::int64_t passes = 1;
    Time pass_length;                   // Played, with the repeats inside it.
    Time offset;                        // Played, from the start of one pass of its parent.
    std::vector<std::size_t> children;  // In order.

    [[nodiscard]] Time length() const { return pass_length * passes; }
  };

  struct Cursor {
    struct Level {
      const Span* span = nullptr;
      std::int64_t pass = 0;
      Time pass_start;  // Played.
    };
    std::array<Level, limits::repeat_depth + 1> levels;
    int depth = 0;
    Time written;
  };

  [[nodiscard]] Cursor locate(Time played) const;
  [[nodiscard]] Time offset_in(const Span& span, Time written, Pass pass) const;
  [[nodiscard]] const Span* last_child_by(const Span& span, Time Span::*member, Time time) const;
  [[nodiscard]] bool measure(Span& span);

  std::vector<Span> spans_ = std::vector<Span>(1);
};

}  // namespace troupe
