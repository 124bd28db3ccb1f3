#include <fmt/core.h>

#include "base/rounding.hpp"
#include "base/text.hpp"
#include "formats/haptic/haptic_format.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/passage.hpp"
#include "haptics/contours.hpp"
#include "score/haptic_rules.hpp"

namespace troupe::haptic_file {
namespace {

using namespace haptics;

/// A clip begins at 0, lasts for a while, and ends at its last point, so that must not precede a transient.
void cover(Contour& contour, bool is_as_read) {
  Points& points = contour.amplitude;
  if (points.empty()) points = {{}};
  if (points[0].time > Time{} && !is_as_read) {
    if (points[0].value > 0) points.insert(points.begin(), {points[0].time, 0});
    points.insert(points.begin(), Point());
  }
  const Contour::Tap* last = contour.transients.empty() ? nullptr : &contour.transients.back();
  const bool ends_early = last != nullptr && last->time + (is_as_read ? Time{} : 1_us) > points.back().time;
  if (!ends_early && points.size() > 1 && points.back().time > Time{}) return;
  if (points.back().value > 0) points.push_back({points.back().time, 0});
  points.push_back({std::max(points.back().time + 1_ms,
                             last != nullptr ? last->time + tap_length(last->sharpness) : Time{}),
                    0});
}

/// Meta's strict mode takes no frequency point outside the amplitude's.
Points within_clip(const Points& sharpness, Time end) {
  Points inside(sharpness.begin(), first_after(sharpness, end));
  if (inside.size() < sharpness.size()) inside.push_back({end, rounded(value_at(sharpness, end), 4)});
  return inside;
}

/// Writes the text as it goes, since an hour's points would take ten times the room as JSON values.
class Writer {
 public:
  Writer(const Contour& contour, bool is_as_read) : contour_(contour), is_as_read_(is_as_read) {
    text_.reserve(64 * (contour.amplitude.size() + contour.sharpness.size() + 4 * contour.transients.size()) +
                  1024);
  }

  /// `rest` is all of the file but its points.
  std::string write(const Json& rest) && {
    add_object(&rest, 0);
    text_ += '\n';
    return std::move(text_);
  }

 private:
  void start_line(std::size_t depth) {
    const bool is_first = text_.back() == '{' || text_.back() == '[';
    text_.append(is_first ? "\n" : ",\n").append(2 * depth, ' ');
  }

  void close(char bracket, std::size_t depth) { text_.append("\n").append(2 * depth, ' ') += bracket; }

  void add_object(const Json* rest, std::size_t depth) {
    const bool has_points = depth == envelopes_path.size();
    const auto is_ours = [&](std::string_view name) {
      return has_points ? name == "amplitude" || name == "frequency" : name == envelopes_path.at(depth);
    };
    const auto start_member = [&](std::string_view name) {
      start_line(depth + 1);
      text_ += to_compact_text(name) + ": ";
    };
    text_ += '{';
    for (const JsonMember& member :
         rest != nullptr && rest->object() != nullptr ? *rest->object() : Json::Object()) {
      if (is_ours(lower_case(member.name))) continue;
      start_member(member.name);
      text_ += to_compact_text(member.value);
    }
    start_member(has_points ? "amplitude" : envelopes_path.at(depth));
    if (has_points) {
      add_amplitude();
    } else {
      add_object(rest != nullptr ? rest->find(envelopes_path.at(depth)) : nullptr, depth + 1);
    }
    const bool had_none = is_as_read_ && rest != nullptr && rest->find("frequency") == nullptr;
    if (has_points && !(had_none && contour_.sharpness.empty())) {
      start_member("frequency");
      add_frequency();
    }
    close('}', depth);
  }

  void add_frequency() {
    text_ += '[';
    for (const Point& point : contour_.sharpness) {
      start_line(point_depth);
      text_ += fmt::format(R"({{"time": {}, "frequency": {}}})", point.time.seconds(),
                           touch::signed_square(point.value));
    }
    close(']', point_depth - 1);
  }

  void add_amplitude() {
    text_ += '[';
    for (const Contour::Tap& tap : contour_.transients) add_tap(tap);
    while (next_ < contour_.amplitude.size()) add_point(contour_.amplitude[next_++]);
    close(']', point_depth - 1);
  }

  void add_point(const Point& point, const Contour::Tap* tap = nullptr) {
    start_line(point_depth);
    text_ += fmt::format(R"({{"time": {}, "amplitude": {})", point.time.seconds(), point.value);
    if (tap != nullptr)
      text_ += fmt::format(R"(, "emphasis": {{"amplitude": {}, "frequency": {}}})", tap->amplitude,
                           tap->sharpness);
    text_ += '}';
  }

  /// An emphasis belongs to an amplitude point, so each transient needs one.
  void add_tap(const Contour::Tap& tap) {
    const Points& points = contour_.amplitude;
    while (next_ < points.size() && points[next_].time < tap.time) add_point(points[next_++]);
    const auto is_here = [&](std::size_t i) { return i < points.size() && points[i].time == tap.time; };
    // At a step, it goes where the file had it, or else on the first point.
    const Json* kept = touch::kept(tap.extras, format, "rank");
    const double rank = kept != nullptr && kept->number() != nullptr ? *kept->number() : 0;
    const auto first = static_cast<std::size_t>(first_after(points, tap.time - 1_us) - points.begin());
    while (static_cast<double>(next_ - first) < rank && is_here(next_ + 1)) add_point(points[next_++]);
    const Point point =
        is_here(next_) ? points[next_++] : Point{tap.time, rounded(value_at(points, tap.time), 4)};
    if (tap.amplitude >= point.value) return add_point(point, &tap);
    // It must not be below its point's amplitude, so a lighter one gets a point that takes no time.
    add_point(point);
    add_point({tap.time, tap.amplitude}, &tap);
    add_point(point);
  }

  static constexpr std::size_t point_depth = envelopes_path.size() + 2;

  const Contour& contour_;
  bool is_as_read_;
  std::string text_;
  std::size_t next_ = 0;  // Among the amplitude's points.
};

std::string text_for(const touch::Passage& passage, Contour contour) {
  const bool is_as_read = passage.came_from(format) && passage.only_contour() != nullptr;
  if (passage.score().effects.size() > 1) passage.note("its effects are mixed into one envelope");
  cover(contour, is_as_read);
  if (!is_as_read) contour.sharpness = within_clip(contour.sharpness, contour.amplitude.back().time);

  const Json* kept = find(passage.timeline().extras, format);
  Json::Object rest;
  if (kept == nullptr || kept->find("version") == nullptr) {
    for (const std::string_view part : {"major", "minor", "patch"})
      touch::keep(rest, "version", part, part == "major" ? 1 : 0);
  }
  if (kept != nullptr && kept->object() != nullptr) {
    rest.insert(rest.end(), kept->object()->begin(), kept->object()->end());
  } else {
    touch::keep(rest, "metadata", "editor", "Troupe");
    touch::keep(rest, "metadata", "project", passage.timeline().name);
  }
  return Writer(contour, is_as_read).write(std::move(rest));
}

}  // namespace

Result<std::string> write(const Score& score, const ExportOptions& options, Report& report) {
  return touch::Passage::of_first(score, options, {format, ".haptic"}, report)
      .and_then([](const touch::Passage& passage) {
        return passage.contour(Taps::apart).map([&](Contour&& contour) {
          return text_for(passage, std::move(contour));
        });
      });
}

}  // namespace troupe::haptic_file
