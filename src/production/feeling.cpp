#include "production/feeling.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/wav.hpp"
#include "disk/files.hpp"
#include "haptics/stock_devices.hpp"
#include "score/place.hpp"
#include "troupe/haptics/synthesiser.hpp"

namespace troupe::production {
namespace {

using haptics::Device;

Result<Device> find_device(const std::string& name, Report& report) {
  if (const Device* stock = haptics::stock_device(name)) return *stock;
  if (std::error_code ignored; !fs::exists(name, ignored)) {
    std::vector<std::string_view> names;
    for (const Device& each : haptics::stock_devices()) names.emplace_back(each.name);
    return failure({}, "there is no device or file named " + in_quotes(name),
                   fmt::format("the devices are {}", fmt::join(names, ", ")));
  }
  Report said;
  Result<Device> device =
      read_file(name).and_then([&](const std::string& bytes) { return haptics::read_device(bytes, said); });
  for (Diagnostic& item : said.items) report.items.emplace_back(std::move(item)).file = name;
  return in_file(name, std::move(device));
}

/// `usual` is the built-in of which there is one for each actuator, if the user names none.
Result<Device> device_for(const Take& take, const TouchArguments& arguments, std::string_view usual,
                          Report& report) {
  if (arguments.device.empty()) return haptics::one_for_each(usual, take.actuators());
  return load_device(arguments.device, take, report);
}

/// Plays a take's script on a device.
class TouchSignal {
 public:
  static Result<TouchSignal> create(const Take& take, const Device& device, int rate_hz, bool is_felt) {
    return haptics::Synthesiser::create(device, rate_hz).map([&](haptics::Synthesiser&& synthesiser) {
      return TouchSignal(take, device, std::move(synthesiser), is_felt);
    });
  }

  [[nodiscard]] AudioFormat format() const { return synthesiser_.format(); }
  [[nodiscard]] std::int64_t frames() const { return frames_; }

  /// Empty at the end.
  std::span<const float> next() {
    const std::span<const Script::Input> inputs = take_.script().inputs;
    // The player moves in steps, so it may come to a wait a little later than the script did.
    while (input_ < inputs.size() && frames_in(inputs[input_].time) <= done_ &&
           inputs[input_].apply_to(player_))
      ++input_;
    std::int64_t count = std::min<std::int64_t>(4096, frames_ - done_);
    if (input_ < inputs.size())
      count = std::min(count, std::max<std::int64_t>(8, frames_in(inputs[input_].time) - done_));
    block_.resize(static_cast<std::size_t>(count * format().channels));
    synthesiser_.render(player_, block_);
    if (model_) model_->feel(block_);
    done_ += count;
    return block_;
  }

 private:
  TouchSignal(const Take& take, const Device& device, haptics::Synthesiser synthesiser, bool is_felt)
      : take_(take), player_(take.body()), synthesiser_(std::move(synthesiser)) {
    const Script& script = take.script();
    synthesiser_.set_gain(script.haptic_gain);
    synthesiser_.set_interpolant(script.interpolant);
    if (is_felt) model_ = haptics::ActuatorModel::create(device, format().rate_hz).value();
    // A motor runs on, or is braked, after the clip's end.
    const auto brakes = [](const haptics::Actuator& each) {
      return each.kind != haptics::Actuator::Kind::voice_coil && each.follows_style;
    };
    const bool has_tail = is_felt || std::any_of(device.actuators.begin(), device.actuators.end(), brakes);
    frames_ = frames_in(std::min(script.length + (has_tail ? 200_ms : Time{}), script.stop));
  }

  [[nodiscard]] std::int64_t frames_in(Time time) const {
    return (time.us * format().rate_hz + 999'999) / 1'000'000;
  }

  const Take& take_;
  Player player_;
  haptics::Synthesiser synthesiser_;
  std::optional<haptics::ActuatorModel> model_;
  std::int64_t frames_ = 0;
  std::int64_t done_ = 0;
  std::size_t input_ = 0;
  std::vector<float> block_;
};

}  // namespace

Result<Device> load_device(const std::string& name, const Take& take, Report& report) {
  return find_device(name, report).map([&](Device&& device) {
    for (const Pick& pick : take.picks()) {
      for (const Effect& effect : extract_timeline(pick.document->score, pick.clip).effects) {
        const auto* haptic = std::get_if<Haptic>(&effect.shape);
        if (haptic == nullptr || haptics::is_available(device, haptic->actuator)) continue;
        report.warn(place_of_effect(effect.name),
                    fmt::format("its actuator, {}, is Unavailable on this device, so it is silent",
                                haptic->actuator));
      }
    }
    return std::move(device);
  });
}

Result<void> write_signal(const Take& take, const RenderArguments& arguments, const fs::path& output,
                          Listener& listener, Report& report) {
  Result<TouchSignal> signal =
      device_for(take, arguments.play.touch, "voice-coil", report).and_then([&](const Device& device) {
        return TouchSignal::create(take, device, arguments.sample_rate_hz,
                                   arguments.signal == RenderArguments::Signal::felt);
      });
  if (!signal) return failure(signal.error());
  constexpr std::int64_t most_samples = (std::int64_t{1} << 31) - 64;
  if (signal->frames() * signal->format().channels > most_samples)
    return failure({}, "it would pass a WAV file's limit of 4 GiB", "stop it sooner with --until");
  Result<PendingOutput> file = PendingOutput::open(output);
  if (!file) return failure(file.error());
  const auto meter =
      listener.begin("Rendering " + output.string(), signal->frames() * signal->format().channels);
  std::string bytes = wav_header(signal->format(), signal->frames());
  while (!bytes.empty()) {
    if (Result<void> written = file->write(bytes); !written) return written;
    bytes.clear();
    append_wav_samples(bytes, signal->next());
    meter->step(std::ssize(bytes) / 2);
  }
  return file->commit();
}

Result<std::vector<PeakPyramid>> felt_peaks(const Take& take, const TouchArguments& arguments,
                                            Report& report) {
  constexpr int rate_hz = 8000;
  return device_for(take, arguments, "lra", report)
      .and_then([&](const Device& device) { return TouchSignal::create(take, device, rate_hz, true); })
      .map([](TouchSignal&& signal) {
        std::vector<PeakPyramid> peaks(static_cast<std::size_t>(signal.format().channels),
                                       PeakPyramid(rate_hz));
        std::vector<float> own;
        for (std::span<const float> block = signal.next(); !block.empty(); block = signal.next()) {
          for (std::size_t motor = 0; motor < peaks.size(); ++motor) {
            own.clear();
            for (std::size_t i = motor; i < block.size(); i += peaks.size()) own.push_back(block[i]);
            peaks[motor].push(own);
          }
        }
        return peaks;
      });
}

}  // namespace troupe::production
