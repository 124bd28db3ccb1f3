#include "troupe/haptics/device.hpp"

#include <fmt/core.h>

#include "base/json_records.hpp"
#include "base/text.hpp"
#include "haptics/routing.hpp"
#include "haptics/stock_devices.hpp"
#include "score/haptic_rules.hpp"

namespace troupe {

template <>
inline constexpr auto words_of<haptics::Actuator::Kind> = words("erm", "lra", "voice_coil");

namespace haptics {
namespace {

Actuator actuator_in(const Json& json, std::optional<Diagnostic>& fault, Report& report) {
  RecordReader reader(json, "an actuator", fault);
  const Actuator usual;
  Actuator actuator;
  reader.required("name", actuator.name);
  reader.required("kind", actuator.kind);
  // An LRA is of little use away from its resonance.
  const bool is_lra = actuator.kind == Actuator::Kind::lra;
  reader.optional("resonance_hz", actuator.resonance_hz, is_lra ? 170 : usual.resonance_hz);
  reader.optional("q", actuator.q, is_lra ? 10 : usual.q);
  reader.optional("low_hz", actuator.low_hz, is_lra ? actuator.resonance_hz : usual.low_hz);
  reader.optional("high_hz", actuator.high_hz, is_lra ? actuator.resonance_hz : usual.high_hz);
  reader.optional("rise_ms", actuator.rise, usual.rise);
  reader.optional("coast_ms", actuator.coast, usual.coast);
  reader.optional("stall", actuator.stall, usual.stall);
  reader.optional("follows_style", actuator.follows_style, usual.follows_style);
  reader.finish({}, report);
  return actuator;
}

Result<Device> device_in(const Json& json, Report& report) {
  std::optional<Diagnostic> fault;
  RecordReader reader(json, "a device", fault);
  Device device;
  reader.optional("name", device.name);
  for (const Json& each : reader.elements("actuators"))
    device.actuators.push_back(actuator_in(each, fault, report));
  reader.optional("composite", device.composite, device.actuators.size() > 1);
  reader.optional("splits", device.splits);
  reader.finish({}, report);
  if (fault) return failure(*fault);
  return validate(device).map([&] { return device; });
}

std::string_view fault_of(const Actuator& actuator) {
  const auto is_felt = [](double hz) { return hz >= 1 && hz <= 1000; };
  if (!is_felt(actuator.low_hz) || !is_felt(actuator.high_hz) || !is_felt(actuator.resonance_hz))
    return "its frequencies must be from 1 to 1,000 Hz";
  if (!(actuator.q >= 0.5 && actuator.q <= 100)) return "its q must be from 0.5 to 100";
  if (std::min(actuator.rise, actuator.coast) < 2_ms) return "its rise and coast must be at least 2 ms";
  return actuator.stall >= 0 && actuator.stall < 1 ? "" : "its stall must be from 0 to below 1";
}

}  // namespace

std::span<const Device> stock_devices() {
  static const std::vector<Device> devices = [] {
    std::vector<Device> read;
    Report ignored;
    const Json list = parse_json(stock_devices_json()).value();
    for (const Json& each : *list.array()) read.push_back(device_in(each, ignored).value());
    return read;
  }();
  return devices;
}

const Device* stock_device(std::string_view name) {
  const std::span<const Device> devices = stock_devices();
  const auto found = std::find_if(devices.begin(), devices.end(), [&](const Device& each) {
    return equal_ignoring_case(each.name, name == "voice_coil" ? "voice-coil" : name);
  });
  return found != devices.end() ? &*found : nullptr;
}

Device one_for_each(std::string_view stock, std::uint32_t actuators) {
  Device device{.name = std::string(stock), .composite = true};
  do {
    device.actuators.push_back(stock_device(stock)->actuators[0]);
    device.actuators.back().name = fmt::format("{}", device.actuators.size() - 1);
  } while ((actuators >>= 1) != 0);
  return device;
}

Result<Device> read_device(std::string_view bytes, Report& report) {
  return parse_json(bytes).and_then([&](const Json& json) { return device_in(json, report); });
}

Result<void> validate(const Device& device) {
  if (device.actuators.empty() || device.actuators.size() > actuator_count)
    return failure({}, fmt::format("a device must have from 1 to {} actuators", actuator_count));
  for (const Actuator& actuator : device.actuators) {
    if (const std::string_view fault = fault_of(actuator); !fault.empty())
      return failure("actuator " + in_quotes(actuator.name), std::string(fault));
  }
  return {};
}

bool is_available(const Device& device, int actuator) {
  return !device.composite || (actuator >= 0 && actuator < std::ssize(device.actuators));
}

Wiring::Wiring(const Body& body, const Device& device) : device_(device) {
  for (int actuator = 0; actuator < actuator_count; ++actuator) {
    const auto level = body.find(level_channel_of(actuator));
    const auto sharpness = body.find(sharpness_channel_of(actuator));
    if (level && sharpness) inputs_.push_back({actuator, *level, *sharpness});
  }
}

float Wiring::level(std::span<const float> channels, std::size_t motor) const {
  std::uint32_t named = 0;
  for (const Input& input : inputs_) named |= 1U << input.actuator;
  float sum = 0;
  for (const Input& input : inputs_) {
    if (std::max(input.level, input.sharpness) >= channels.size()) continue;
    route(device_, named, input.actuator, channels[input.sharpness], [&](int given, float share) {
      if (static_cast<std::size_t>(given) == motor) sum += share * channels[input.level];
    });
  }
  return std::min(sum, 1.0F);
}

}  // namespace haptics
}  // namespace troupe
