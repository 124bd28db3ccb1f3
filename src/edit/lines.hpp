#pragma once

#include <span>
#include <string>
#include <vector>

#include "edit/draft.hpp"

// Curves and haptic contours as a curve editor sees them: lines through points.

namespace troupe::edit {

/// Whose lines they are: a library effect's, or if that is empty, those of a timeline's curve tracks.
struct Subject {
  std::size_t timeline = 0;
  std::string effect;

  bool operator==(const Subject&) const = default;
};

struct LineRef {
  std::size_t source = 0;  ///< A track, or a part of a contour.
  std::size_t column = 0;  ///< Among a curve's channels.

  friend constexpr auto operator<=>(LineRef, LineRef) = default;
};

struct PointRef {
  LineRef line;
  std::size_t index = 0;  ///< As written.

  friend constexpr auto operator<=>(PointRef, PointRef) = default;
};

struct Line {
  LineRef place;
  std::string source_name;
  std::string name;
};

struct Point {
  std::size_t index = 0;
  Time time;
  double value = 0;
  bool is_own = true;  ///< Otherwise the key has no value on this line, and keeps the one before.
  Time hold;
  const Easing* easing = nullptr;  ///< In the score. Null for a contour's, which go straight.
};

std::vector<Line> lines_of(const Score& score, const Subject& subject);

/// Whether nothing joins its points, as with a contour's transients.
bool is_scattered(const Score& score, const Subject& subject, LineRef line);

/// In playing order, from the first that has a value. Empty if there is no such line.
std::vector<Point> points_of(const Score& score, const Subject& subject, LineRef line);

/// Between two neighbours.
double value_between(const Point& from, const Point& to, Time time);
/// The first and last values reach outwards, and no points give 0.
double value_on(std::span<const Point> points, Time time);

/// The keys that a timeline's points belong to.
Selection keys_of(std::span<const PointRef> points, std::size_t timeline);

// The lines and points given to these must exist. Channels share their key's time and easing.

/// It stops at the edge of what is allowed.
[[nodiscard]] Result<void> move_points(Draft& draft, const Subject& subject, std::span<const PointRef> points,
                                       Time by, double by_value);
/// Whole keys go.
[[nodiscard]] Result<void> remove_points(Draft& draft, const Subject& subject,
                                         std::span<const PointRef> points);
/// One that is already at `time` takes the value.
PointRef add_point(Draft& draft, const Subject& subject, LineRef line, Time time, double value);
/// What is not a key is left alone.
void set_easing(Draft& draft, const Subject& subject, std::span<const PointRef> points, const Easing& easing);

}  // namespace troupe::edit
