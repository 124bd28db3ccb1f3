#include "troupe/haptics/synthesiser.hpp"

#include <utility>

#include "haptics/driver.hpp"
#include "haptics/frame_levels.hpp"
#include "haptics/ranges.hpp"
#include "haptics/rates.hpp"
#include "haptics/routing.hpp"
#include "player/schedule.hpp"

namespace troupe::haptics {

/// The signal is made in cells of about a millisecond, or of four where every level is a straight line
/// anyway. Their edges do not depend on the caller's blocks.
struct Synthesiser::State {
  State(const Device& played_on, int rate) : device(played_on), rate_hz(rate) {
    for (const Actuator& actuator : device.actuators)
      drivers.emplace_back(actuator, rate_hz, drivers.size() * stride * step);
    oscillators.reserve(2 * limits::sounding_launches);
    events.reserve(limits::sounding_launches);
  }

  void make_cell(PlayerState& player) {
    const std::size_t length = is_calm(player) ? stride * step : step;
    for (Driver& driver : drivers) driver.begin(length);
    owed += static_cast<std::int64_t>(length) * 1'000'000;
    catch_up(player, player.now + Time{owed / rate_hz}, events, 0);
    owed %= rate_hz;
    events.clear();

    for (std::size_t voice = 0; voice < player.voice_count; ++voice) hear(player, voice);
    std::fill(planes.begin(), planes.end(), 0.0F);
    oscillators.clear();
    for (Driver& driver : drivers) driver.finish(oscillators, planes.data());
    add_oscillators(oscillators, length, step, planes.data());
    cell.resize(drivers.size() * length);
    for (std::size_t motor = 0; motor < drivers.size(); ++motor) {
      for (std::size_t i = 0; i < length; ++i)
        cell[i * drivers.size() + motor] = std::clamp(planes[motor * stride * step + i], -1.0F, 1.0F);
    }
    // A waveform that was cut off has had its last cell, so its clip may go.
    for (Slot& slot : slots) slot.former.reset();
    taken = 0;
  }

  /// Whether no corner lies in the next long cell, or so near it that its ramp would.
  bool is_calm(const PlayerState& player) {
    const auto is_coil = [](const Actuator& each) { return each.kind == Actuator::Kind::voice_coil; };
    constexpr Time ahead = 8_ms;
    // A slow motor's driver must follow its response closely.
    bool calm = player.next_change - player.now > ahead &&
                std::all_of(device.actuators.begin(), device.actuators.end(), is_coil);
    for (std::size_t index = 0; index < player.voice_count && calm; ++index) {
      if (felt_share(player, index) == 0) continue;
      const Voice& voice = player.voices[index];
      Slot& slot = slots[index];
      if (!slot.holds(voice) || voice.speed != normal_speed) return false;
      const Time played = played_at(voice, player.now);
      if (played < slot.straight_from || played >= slot.straight_until) {
        slot.straight_from = played;
        slot.straight_until = slot.cursor->next_corner(played);
      }
      calm = played - slot.straight_from >= 1_ms && slot.straight_until - played > ahead;
    }
    return calm;
  }

  void hear(const PlayerState& player, std::size_t index) {
    const float share = felt_share(player, index) * gain;
    if (share == 0) return;
    const Voice& voice = player.voices[index];
    Slot& slot = slots[index];
    if (!slot.holds(voice)) {
      slot.straight_until = {};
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
    [[nodiscard]] bool holds(const Voice& voice) const { return clip && &clip->data() == &clip_of(voice); }

    std::optional<Clip> clip;
    std::optional<Clip> former;
    std::optional<Cursor> cursor;
    Time straight_from;  // Played, as is the next.
    Time straight_until;
  };

  static constexpr std::size_t stride = 4;

  Device device;
  int rate_hz;
  std::size_t step =
      kernel_width * static_cast<std::size_t>((rate_hz + 4000) / 8000);  // A short cell's samples.
  float gain = 1;
  std::optional<float> interpolant;
  std::array<Slot, PlayerState::max_voices> slots;
  std::vector<Driver> drivers;
  std::vector<Oscillator> oscillators;
  std::vector<Event> events;
  std::vector<float> planes = std::vector<float>(device.actuators.size() * stride * step);  // Motor by motor.
  std::vector<float> cell = planes;                                                         // Interleaved.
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
