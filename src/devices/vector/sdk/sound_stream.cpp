#include "devices/vector/sdk/sound_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "troupe/robot/hardware.hpp"

namespace troupe::devices::vector {
namespace {

constexpr int rate_hz = 16'000;
constexpr int volume_percent = 75;
constexpr Time chunk_length = 1000_ms * sdk::most_chunk_samples / rate_hz;

/// The robot plays nothing until it holds 0.2 s, and overruns at 100,000 samples.
constexpr Time shortest = 250_ms;
constexpr Time lead = 600_ms;

/// A stream does not tell what has arrived, but the answer to a call that was sent after it does.
constexpr Time between_receipts = 60_ms;
constexpr Time most_on_its_way = 900_ms;
/// A receipt is itself late by the way back, so less than this may be no lag at all.
constexpr Time least_lag = 100_ms;

/// For the robot to say that it has played the last sample.
constexpr Time last_word_timeout = 1500_ms;

}  // namespace

SoundStream::SoundStream(Session& session, const media::Mixer& mixer)
    : session_(session),
      feed_(mixer, {rate_hz, 1}),
      length_(std::max(feed_.length(), shortest)),
      received_(shortest),  // A delay of less is the link's usual one, which a device's latency makes good.
      stream_(session.open_stream(
          sdk::prepare_sound(rate_hz, volume_percent),
          [this](std::string_view message) { hear(sdk::sound_news(message)); },
          [this] { hear(sdk::SoundNews::played); })) {}

Result<void> SoundStream::advance(Time now) {
  now_ = now;
  if (is_all_sent_) return {};
  if (awaits_receipt_ && feed_.position() >= received_ + most_on_its_way) return {};
  // What is sent late would make all that follows late too.
  if (auto dropped = drop_until(std::max(feed_.position() + std::exchange(lag_, {}), now)); !dropped)
    return dropped;
  while (feed_.position() < std::min(now + lead, length_)) {
    const auto samples = feed_.read_until(feed_.position() + chunk_length);
    if (!samples) return failure(samples.error());
    for (std::span rest(*samples); !rest.empty();) {
      const auto chunk = rest.first(std::min(rest.size(), sdk::most_chunk_samples));
      session_.write(stream_, sdk::sound_chunk(chunk));
      rest = rest.subspan(chunk.size());
    }
  }
  is_all_sent_ = now + lead >= length_;
  if (is_all_sent_) session_.write(stream_, sdk::complete_sound());
  if (!is_all_sent_ && !awaits_receipt_ && feed_.position() >= received_ + between_receipts)
    ask_for_receipt();
  return {};
}

Result<void> SoundStream::drop_until(Time position) {
  const Time length = std::min(position, length_) - feed_.position();
  if (length <= Time{}) return {};
  dropped_ += length;
  received_ += length;
  return feed_.read_until(feed_.position() + length).map([](const auto& /*samples*/) {});
}

void SoundStream::ask_for_receipt() {
  awaits_receipt_ = true;
  session_.call(sdk::protocol_version(),
                [this, sent = feed_.position(), dropped = dropped_](std::string_view /*reply*/) {
                  awaits_receipt_ = false;
                  if (now_ > received_ + least_lag) lag_ = now_ - received_;
                  received_ = sent + (dropped_ - dropped);
                });
}

void SoundStream::tell_of_drops(Report& report) const {
  if (dropped_ < least_lag) return;
  report.warn({}, fmt::format("{:.1f} s of the sound was late, and was dropped", dropped_.seconds()),
              "a better Wi-Fi signal may help");
}

Result<void> SoundStream::play_out(const std::function<bool()>& is_stopped) {
  using std::chrono::microseconds;
  using Clock = std::chrono::steady_clock;
  const Clock::time_point zero = Clock::now() - microseconds(now_.us);
  while (now_ < length_ + last_word_timeout && !is_stopped()) {
    const std::scoped_lock lock(session_);
    if (session_.wait_for(robot::tick, [&] { return is_over_; })) return session_.check();
    const Time now{std::chrono::duration_cast<microseconds>(Clock::now() - zero).count()};
    if (auto sent = session_.check().and_then([&] { return advance(now); }); !sent) return sent;
  }
  return {};
}

void SoundStream::cancel() {
  if (!is_over_) session_.write(stream_, sdk::cancel_sound(), true);
}

void SoundStream::hear(sdk::SoundNews news) {
  if (news == sdk::SoundNews::other) return;
  is_over_ = true;
  if (news == sdk::SoundNews::overrun) {
    session_.fail("the robot fell seconds behind with the sound", "restart the robot");
  } else if (news == sdk::SoundNews::failed || !is_all_sent_) {
    session_.fail("the robot would not play the sound", "end any other program that sends it sound");
  }
}

}  // namespace troupe::devices::vector
