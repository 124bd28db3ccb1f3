#include "edit/draft.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "score/haptic_rules.hpp"

namespace troupe::edit {
namespace {

template <class Record>
std::size_t bytes_of(const std::vector<Record>& records);

std::size_t bytes_of(const Curve& curve) {
  return curve.items.size() * (sizeof(Key) + curve.channels.size() * sizeof(double));
}

std::size_t bytes_of(const Track& track) {
  const auto* curve = std::get_if<Curve>(&track.content);
  return curve != nullptr ? bytes_of(*curve) : item_count(track) * sizeof(Launch);
}

std::size_t bytes_of(const Timeline& timeline) {
  return bytes_of(timeline.tracks) + timeline.markers.size() * sizeof(Marker);
}

std::size_t bytes_of(const Effect& effect) {
  if (const auto* curve = std::get_if<Curve>(&effect.shape)) return bytes_of(*curve);
  if (const auto* waveform = haptics::kind_in<haptics::Waveform>(effect))
    return waveform->samples.size() * sizeof(std::int16_t);
  const auto* contour = haptics::kind_in<haptics::Contour>(effect);
  if (contour == nullptr) return 0;
  return (contour->amplitude.size() + contour->sharpness.size()) * sizeof(haptics::Contour::Point) +
         contour->transients.size() * sizeof(haptics::Contour::Tap);
}

template <class Record>
std::size_t bytes_of(const std::vector<Record>& records) {
  std::size_t bytes = records.size() * sizeof(Record);
  for (const Record& record : records) bytes += bytes_of(record);
  return bytes;
}

}  // namespace

std::size_t Change::bytes() const {
  std::size_t bytes = parts_.capacity() * sizeof(Part);
  for (const Part& part : parts_) {
    bytes += std::visit(
        Overloaded{[](const OfItem&) { return std::size_t{0}; },
                   [](const OfTrack& saved) { return bytes_of(saved.track); },
                   [](const OfTimeBar& saved) { return saved.markers.size() * sizeof(Marker); },
                   [](const OfTimeline& saved) { return bytes_of(saved.timeline); },
                   [](const std::vector<Effect>& saved) { return bytes_of(saved); },
                   [](const Score& saved) { return bytes_of(saved.effects) + bytes_of(saved.timelines); }},
        part);
  }
  return bytes;
}

void Change::exchange(Part& part, Score& score) {
  std::visit(Overloaded{[&](OfItem& saved) {
                          visit_item(score.timelines[saved.timeline].tracks[saved.place.track],
                                     saved.place.index, [&](auto& item) {
                                       std::swap(item, std::get<std::decay_t<decltype(item)>>(saved.item));
                                     });
                        },
                        [&](OfTrack& saved) {
                          std::swap(saved.track, score.timelines[saved.timeline].tracks[saved.index]);
                        },
                        [&](OfTimeBar& saved) {
                          Timeline& timeline = score.timelines[saved.timeline];
                          std::swap(saved.repeats, timeline.repeats);
                          std::swap(saved.markers, timeline.markers);
                          std::swap(saved.end, timeline.end);
                        },
                        [&](OfTimeline& saved) { std::swap(saved.timeline, score.timelines[saved.index]); },
                        [&](std::vector<Effect>& saved) { std::swap(saved, score.effects); },
                        [&](Score& saved) { std::swap(saved, score); }},
             part);
}

void Change::undo(Score& score) {
  for (auto part = parts_.rbegin(); part != parts_.rend(); ++part) exchange(*part, score);
}

void Change::redo(Score& score) {
  for (Part& part : parts_) exchange(part, score);
}

bool Change::changes_nothing(const Score& score) const {
  // A part's indexes hold only while the larger parts that were asked for after it are unchanged, so those go
  // first.
  return std::all_of(parts_.rbegin(), parts_.rend(), [&](const Part& part) {
    return std::visit(
        Overloaded{[&](const OfItem& saved) {
                     return visit_item(score.timelines[saved.timeline].tracks[saved.place.track],
                                       saved.place.index, [&](const auto& item) {
                                         return item == std::get<std::decay_t<decltype(item)>>(saved.item);
                                       });
                   },
                   [&](const OfTrack& saved) {
                     return saved.track == score.timelines[saved.timeline].tracks[saved.index];
                   },
                   [&](const OfTimeBar& saved) {
                     const Timeline& now = score.timelines[saved.timeline];
                     return std::tie(saved.repeats, saved.markers, saved.end) ==
                            std::tie(now.repeats, now.markers, now.end);
                   },
                   [&](const OfTimeline& saved) { return saved.timeline == score.timelines[saved.index]; },
                   [&](const std::vector<Effect>& saved) { return saved == score.effects; },
                   [&](const Score& saved) { return saved == score; }},
        part);
  });
}

Track& Draft::track(std::size_t timeline, std::size_t index) {
  Track& track = score_.timelines[timeline].tracks[index];
  change_.parts_.emplace_back(Change::OfTrack{timeline, index, track});
  return track;
}

TimeBar Draft::time_bar(std::size_t timeline) {
  Timeline& own = score_.timelines[timeline];
  change_.parts_.emplace_back(Change::OfTimeBar{timeline, own.repeats, own.markers, own.end});
  return {own.repeats, own.markers, own.end};
}

Timeline& Draft::timeline(std::size_t index) {
  change_.parts_.emplace_back(Change::OfTimeline{index, score_.timelines[index]});
  return score_.timelines[index];
}

std::vector<Effect>& Draft::effects() {
  change_.parts_.emplace_back(score_.effects);
  return score_.effects;
}

Score& Draft::whole() {
  change_.parts_.emplace_back(score_);
  return score_;
}

}  // namespace troupe::edit
