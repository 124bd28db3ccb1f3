#include <fmt/core.h>

#include "base/rounding.hpp"
#include "formats/haptic/haptic_format.hpp"
#include "formats/touch/importing.hpp"
#include "formats/touch/passage.hpp"
#include "haptics/contours.hpp"
#include "score/haptic_rules.hpp"

namespace troupe::haptic_file {
namespace {

using namespace haptics;

/// The member `name` of `json`, which is made an object if need be.
Json& inside(Json& json, std::string_view name) {
  if (json.object() == nullptr) json = Json::Object();
  Json::Object& members = *json.object();
  const auto found =
      std::find_if(members.begin(), members.end(), [&](const JsonMember& each) { return each.name == name; });
  if (found != members.end()) return found->value;
  members.emplace_back().name = name;
  return members.back().value;
}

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

/// An emphasis belongs to an amplitude point, so each transient needs one.
class AmplitudeWriter {
 public:
  explicit AmplitudeWriter(const Contour& contour) : points_(contour.amplitude) {
    list.reserve(points_.size() + contour.transients.size());
    for (const Contour::Tap& tap : contour.transients) add(tap);
    while (next_ < points_.size()) add(points_[next_++]);
  }

  Json::Array list;
  std::size_t raised = 0;

 private:
  void add(const Point& point) {
    list.emplace_back(Json::Object{{"time", point.time.seconds()}, {"amplitude", point.value}});
  }

  void add(const Contour::Tap& tap) {
    while (next_ < points_.size() && points_[next_].time < tap.time) add(points_[next_++]);
    const auto is_here = [&](std::size_t i) { return i < points_.size() && points_[i].time == tap.time; };
    // At a step, it goes where the file had it, or else on the first point.
    const Json* rank = touch::kept(tap.extras, format, "rank");
    for (std::size_t passed = next_ > 0 && is_here(next_ - 1) ? 1 : 0;
         rank != nullptr && rank->number() != nullptr && static_cast<double>(passed) < *rank->number() &&
         is_here(next_ + 1);
         ++passed)
      add(points_[next_++]);
    const Point point =
        is_here(next_) ? points_[next_++] : Point{tap.time, rounded(value_at(points_, tap.time), 4)};
    add(point);
    raised += tap.amplitude < point.value ? 1 : 0;
    list.back().object()->push_back(
        {"emphasis",
         Json::Object{{"amplitude", std::max(tap.amplitude, point.value)}, {"frequency", tap.sharpness}}});
  }

  const Points& points_;
  std::size_t next_ = 0;
};

Json document_for(const touch::Passage& passage, Contour contour) {
  const bool is_as_read = passage.came_from(format) && passage.only_contour() != nullptr;
  cover(contour, is_as_read);
  if (!is_as_read) contour.sharpness = within_clip(contour.sharpness, contour.amplitude.back().time);

  const Json* rest = find(passage.timeline().extras, format);
  Json document = rest != nullptr ? *rest : Json();
  if (document.find("version") == nullptr)
    inside(document, "version") = Json::Object{{"major", 1}, {"minor", 0}, {"patch", 0}};
  if (rest == nullptr) {
    inside(inside(document, "metadata"), "editor") = "Troupe";
    inside(inside(document, "metadata"), "project") = passage.timeline().name;
  }
  Json& envelopes = inside(inside(inside(document, "signals"), "continuous"), "envelopes");
  AmplitudeWriter amplitude(contour);
  if (amplitude.raised > 0)
    passage.warn(
        fmt::format("an emphasis must not be below its point's amplitude, which raises {} of its transients",
                    amplitude.raised));
  inside(envelopes, "amplitude") = std::move(amplitude.list);
  Json::Array frequency;
  frequency.reserve(contour.sharpness.size());
  for (const Point& point : contour.sharpness)
    frequency.emplace_back(
        Json::Object{{"time", point.time.seconds()}, {"frequency", touch::signed_square(point.value)}});
  if (!is_as_read || !frequency.empty()) inside(envelopes, "frequency") = std::move(frequency);
  return document;
}

}  // namespace

Result<std::string> write(const Score& score, const ExportOptions& options, Report& report) {
  const Result<Json> document = touch::Passage::of_first(score, options, {format, ".haptic"}, report)
                                    .and_then([](const touch::Passage& passage) {
                                      return passage.contour(Taps::apart).map([&](Contour&& contour) {
                                        if (passage.only_contour() == nullptr)
                                          passage.note("its effects are mixed into one envelope");
                                        return document_for(passage, std::move(contour));
                                      });
                                    });
  return document.map([](const Json& json) { return to_text(json); });
}

}  // namespace troupe::haptic_file
