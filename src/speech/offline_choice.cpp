#include "speech/offline_choice.hpp"

#include <algorithm>

#include "speech/hush.hpp"

namespace troupe::speech {
namespace {

/// The script says which contacts of the lips there are. The audio has a say in how long they last, and in
/// the shapes between them.
void follow_script(const Script& script, std::size_t frame, ByViseme& merits) {
  constexpr float posture_merit = 0.3F;
  constexpr float scripted_merit = 0.04F;
  constexpr float decisive = 3;
  constexpr std::size_t leeway = 2;  // Frames.
  const Viseme scripted = *script[frame];
  for (std::size_t shape = 0; shape < viseme::count; ++shape)
    merits[shape] += posture_of(shape) == posture_of(scripted) ? posture_merit : 0;
  merits[scripted] += scripted_merit;

  const auto near = std::span(script)
                        .first(std::min(frame + leeway + 1, script.size()))
                        .subspan(frame - std::min(frame, leeway));
  for (const Viseme contact : {viseme::pp, viseme::ff}) {
    if (scripted == contact) merits[contact] += decisive;
    if (std::find(near.begin(), near.end(), contact) == near.end()) merits[contact] -= decisive;
  }
}

/// Each frame's loudness below the peaks on both sides of it, so that a first word is judged as any other.
std::vector<float> below_peaks(const HeardLine& heard) {
  constexpr float fall_db = 0.03F;  // In a frame.
  constexpr float rise_db = 0.1F;
  std::vector<float> below(heard.size());
  float peak = -1000;
  for (std::size_t frame = 0; frame < heard.size(); ++frame)
    below[frame] = peak = std::max(peak - fall_db, heard[frame].decibels);
  for (std::size_t frame = heard.size(); frame-- > 0;) {
    peak = std::max(peak - rise_db, below[frame]);
    below[frame] = peak - heard[frame].decibels;
  }
  return below;
}

/// A viseme that would only flicker goes on for longer if it is a closure, and otherwise gives way to the one
/// before.
void steady(std::vector<Beat>& beats) {
  for (std::size_t first = 1, end = 0; first < beats.size(); first = end) {
    const Viseme shape = beats[first].viseme;
    for (end = first; end < beats.size() && beats[end].viseme == shape;) ++end;
    if (end - first >= least_frames) continue;
    if (shape == viseme::pp) end = std::min(first + least_frames, beats.size());
    for (std::size_t frame = first; frame < end; ++frame)
      beats[frame].viseme = shape == viseme::pp ? shape : beats[first - 1].viseme;
  }
}

}  // namespace

std::vector<Beat> choose_beats(const HeardLine& heard, const Script& script, const Smoothing& smoothing) {
  const std::vector<float> below_peak_db = below_peaks(heard);
  Hush hush;
  Paths paths(smoothing);
  std::vector<Paths::Origins> origins(heard.size());
  for (std::size_t frame = 0; frame < heard.size(); ++frame) {
    ByViseme merits = merits_of(heard[frame].belief(), smoothing);
    hush.weigh(std::span(below_peak_db).subspan(frame, std::min(Hush::quiet_frames, heard.size() - frame)),
               merits);
    if (!script.empty() && script[frame]) follow_script(script, frame, merits);
    origins[frame] = paths.extend(merits);
  }
  std::vector<Beat> beats(heard.size());
  Viseme shape = paths.best();
  for (std::size_t frame = heard.size(); frame-- > 0; shape = origins[frame][shape])
    beats[frame] = {shape, level_of(below_peak_db[frame])};
  steady(beats);
  return beats;
}

}  // namespace troupe::speech
