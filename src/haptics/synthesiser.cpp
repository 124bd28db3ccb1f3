#include "troupe/haptics/synthesiser.hpp"

#include <utility>

#include "haptics/driver.hpp"
#include "haptics/frame_levels.hpp"
#include "haptics/ranges.hpp"
#include "haptics/rates.hpp"
#include "haptics/routing.hpp"
#include "player/schedule.hpp"

namespace troupe::haptics {

/// The signal is made in cells of about a millisecond. Their edges depend on the rate alone.
struct Synthesiser::State {
  State(const Device& played_on, int rate) : device(played_on), rate_hz(rate) {
    for (const Actuator& actuator : device.actuators)
      drivers.emplace_back(actuator, rate_hz, length, drivers.size() * length);
    oscillators.reserve(2 * limits::sounding_launches);
    events.reserve(limits::sounding_launches);
  }

  void make_cell(PlayerState& player) {
    owed += static_cast<std::int64_t>(length) * 1'000'000;
    catch_up(player, player.now + Time{owed / rate_hz}, events, 0);
    owed %= rate_hz;
    events.clear();

    for (std::size_t voice = 0; voice < player.voice_count; ++voice) hear(player, voice);
    std::fill(planes.begin(), planes.end(), 0.0F);
    oscillators.clear();
    for (Driver& driver : drivers) driver.finish(oscillators, planes.data());
    add_oscillators(oscillators, length, planes.data());
    for (std::size_t motor = 0; motor < drivers.size(); ++motor) {
      for (std::size_t i = 0; i < length; ++i)
        cell[i * drivers.size() + motor] = std::clamp(planes[motor * length + i], -1.0F, 1.0F);
    }
    // A waveform that was cut off has had its last cell, so its clip may go.
    for (Slot& slot : slots) slot.former.reset();
    taken = 0;
  }

  void hear(const PlayerState& player, std::size_t index) {
    const float share = felt_share(player, index) * gain;
    if (share == 0) return;
    const Voice& voice = player.voices[index];
    Slot& slot = slots[index];
    if (!slot.clip || &slot.clip->data() != &clip_of(voice)) {
      slot.former = std::exchange(slot.clip, voice.binding->clip);
      slot.cursor.emplace(clip_of(voice));
    }
    const Time played = played_at(voice, player.now);
    const double speed = static_cast<double>(voice.speed) / normal_speed;
    // A seek or a change of rate moves the anchor, and so fades a fresh tone in over the old one.
    const Time origin = played + voice.loop_start + voice.anchor;
    slot.cursor->for_each_strand(played, interpolant, [&](const Strand& strand) {
      // The ramps at a strand's two ends then lie inside it.
      const Time margin = std::min(strand.elapsed, strand.remaining);
      const float level = margin < 1_ms ? share * static_cast<float>(margin.ms()) : share;
      route(device, clip_of(voice).actuators, strand.actuator, strand.sharpness, [&](int motor, float part) {
        drivers[motor].add(strand, level * part, origin - strand.elapsed, speed);
      });
    });
  }

  struct Slot {
    std::optional<Clip> clip;
    std::optional<Clip> former;
    std::optional<Cursor> cursor;
  };

  Device device;
  int rate_hz;
  std::size_t length = kernel_width * static_cast<std::size_t>((rate_hz + 4000) / 8000);
  float gain = 1;
  std::optional<float> interpolant;
  std::array<Slot, PlayerState::max_voices> slots;
  std::vector<Driver> drivers;
  std::vector<Oscillator> oscillators;
  std::vector<Event> events;
  std::vector<float> planes = std::vector<float>(device.actuators.size() * length);  // Motor by motor.
  std::vector<float> cell = planes;                                                  // Interleaved.
  std::size_t taken = cell.size();
  std::int64_t owed = 0;  // To the player's clock, in microseconds times the rate.
};

Result<Synthesiser> Synthesiser::create(const Device& device, int rate_hz) {
  return validate(device, rate_hz).map([&] { return Synthesiser(std::make_unique<State>(device, rate_hz)); });
}

Synthesiser::Synthesiser(std::unique_ptr<State> state) : state_(std::move(state)) {}
Synthesiser::Synthesiser(Synthesiser&& other) noexcept = default;
Synthesiser& Synthesiser::operator=(Synthesiser&& other) noexcept = default;
Synthesiser::~Synthesiser() = default;

AudioFormat Synthesiser::format() const {
  return {state_->rate_hz, static_cast<int>(state_->drivers.size())};
}

void Synthesiser::render(Player& player, std::span<float> samples) {
  State& state = *state_;
  while (!samples.empty()) {
    if (state.taken == state.cell.size()) state.make_cell(state_of(player));
    const std::size_t count = std::min(samples.size(), state.cell.size() - state.taken);
    std::copy_n(state.cell.data() + state.taken, count, samples.data());
    state.taken += count;
    samples = samples.subspan(count);
  }
}

void Synthesiser::set_gain(float gain) {
  state_->gain = gain_in_range(gain);
}

void Synthesiser::set_interpolant(std::optional<float> interpolant) {
  state_->interpolant = interpolant;
}

}  // namespace troupe::haptics
