#include "perform/prompter.hpp"

#include <algorithm>

#include "base/maths.hpp"
#include "base/vectors.hpp"
#include "troupe/perform/voice.hpp"

namespace troupe {
namespace {

constexpr Time patience = 200_ms;
constexpr Time closing_time = 60_ms;

/// A frame's level spans 30 dB, which is five doublings.
float amplitude_of(float level) {
  return level > 0 ? static_cast<float>(maths::exp2((saturated(level) - 1) * 5)) : 0;
}

}  // namespace

Prompter::Prompter(const Sheet& sheet, std::uint64_t seed) {
  if (!speaks_by_loudness(sheet)) return;
  LoudnessSettings settings = loudness_for(sheet);
  if (Result<LevelSync> sync = LevelSync::create(settings, seed))
    loudness_ = Loudness{std::move(settings), std::move(*sync), {}};
}

void Prompter::queue(const MouthFrame& frame) {
  while (frames_.size() > shown_ && frames_.back().time >= frame.time) frames_.pop_back();
  if (shown_ * 2 >= frames_.size()) {
    frames_.erase(frames_.begin(), frames_.begin() + static_cast<std::ptrdiff_t>(shown_));
    shown_ = 0;
  }
  frames_.push_back(frame);
}

std::optional<Time> Prompter::next_time() const {
  if (shown_ == frames_.size()) return falls_silent_;
  return std::min(frames_[shown_].time, falls_silent_.value_or(Time::endless()));
}

void Prompter::prompt(Performer& performer) {
  // A performer's clock stops short of the last times that a frame can have.
  const Time now = std::max(performer.now(), next_time().value_or(Time{}));
  if (shown_ < frames_.size() && frames_[shown_].time <= now) {
    show(performer, frames_[shown_++]);
    falls_silent_ = now + MouthFrame::length + patience;
  } else {
    performer.set_speaking(false);
    falls_silent_.reset();
  }
}

void Prompter::hush(Performer& performer) {
  frames_.clear();
  shown_ = 0;
  falls_silent_.reset();
  if (loudness_) {
    loudness_->sync.restart();
    loudness_->next_pulse = {};
  }
  performer.speak({}, closing_time);
  static_cast<void>(performer.show_visemes({}));  // It fails only with no character, and so no mouth.
  performer.set_speaking(false);
}

void Prompter::show(Performer& performer, const MouthFrame& frame) {
  if (!loudness_) return follow(performer, frame);
  if (frame.time < loudness_->next_pulse) return;
  loudness_->next_pulse = frame.time + loudness_->settings.update_delay;
  const LoudnessPulse pulse = loudness_->sync.pulse(frame.time, amplitude_of(frame.level));
  static_cast<void>(
      follow(performer, pulse, loudness_->settings));  // The settings name the sheet's own visemes.
}

}  // namespace troupe
