#include "studio/playing/touch.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "player/clip_data.hpp"
#include "player/touch_channels.hpp"

namespace troupe::studio {
namespace {

constexpr std::size_t most_trace_columns = 8192;

/// A body with only the clip's channels of touch, which is quick to play.
Body touch_body(const Clip& clip) {
  std::vector<Channel> channels;
  for (const std::string& name : clip.channels()) {
    if (std::optional<Channel> channel = haptics::channel_named(name))
      channels.push_back(std::move(*channel));
  }
  return Body(std::move(channels));
}

Json describe(const haptics::Device& device) {
  Json::Array motors;
  for (const haptics::Actuator& actuator : device.actuators) motors.emplace_back(actuator.name);
  Json::Array actuators;
  for (int index = 0; index < haptics::actuator_count; ++index)
    actuators.push_back(haptics::is_available(device, index) ? motors[device.composite ? index : 0] : Json());
  return Json::Object{{"name", device.name},
                      {"composite", device.composite},
                      {"motors", std::move(motors)},
                      {"actuators", std::move(actuators)}};
}

}  // namespace

FeltSignal::FeltSignal(const haptics::Device& device, int rate_hz)
    : synthesiser_(need(haptics::Synthesiser::create(device, rate_hz))),
      model_(need(haptics::ActuatorModel::create(device, rate_hz))) {}

void FeltSignal::play(const Binding& binding, Time start) {
  need(player_.play(binding, without_waits(start)));
}

std::vector<float> FeltSignal::next(std::size_t frames) {
  std::vector<float> samples(frames * static_cast<std::size_t>(synthesiser_.format().channels));
  synthesiser_.render(player_, samples);
  model_.feel(samples);
  return samples;
}

Touch::Touch(Commands& commands, const Playback& playback)
    : playback_(playback), device_(haptics::stock_devices().front()) {
  commands["touch.devices"] = [](Call&) {
    Json::Array devices;
    for (const haptics::Device& device : haptics::stock_devices()) devices.push_back(describe(device));
    return Json(std::move(devices));
  };
  commands["touch.choose_device"] = [this](Call& call) { return choose_device(call); };
  commands["touch.is_present"] = [this](Call&) { return Json(playback_.clip().data().actuators != 0); };
  commands["touch.sound"] = [this](Call& call) {
    send_sound(call);
    return Json();
  };
  commands["touch.levels"] = [this](Call& call) { return levels(call.time("from_ms"), call.time("to_ms")); };
  commands["touch.traces"] = [this](Call& call) {
    send_traces(call);
    return Json();
  };
}

Json Touch::choose_device(const Call& call) {
  const haptics::Device* stock = haptics::stock_device(call.text("name"));
  if (stock == nullptr) refuse("there is no device named " + in_quotes(call.text("name")));
  device_ = *stock;
  device_.composite = call.flag("composite");
  if (!device_.composite) {
    device_.actuators.resize(1);
    device_.splits = false;
  }
  rendition_.reset();
  heard_.reset();
  return describe(device_);
}

Touch::Rendition& Touch::rendition() {
  if (!rendition_ || rendition_->revision != playback_.revision())
    rendition_.emplace(Rendition{playback_.revision(), Binding(playback_.clip(), Body())});
  return *rendition_;
}

/// The motors mixed to one channel. Unless it is `fresh`, it joins the last without a click.
void Touch::send_sound(Call& call) {
  const auto rate_hz = static_cast<int>(call.index("rate_hz", 192'001));
  const std::size_t frames = call.index("frames", static_cast<std::size_t>(rate_hz) + 1);
  const Time from = call.time("from_ms");
  Rendition& made = rendition();
  if (!heard_ || call.flag("fresh")) {
    heard_.emplace(device_, rate_hz);
    made.heard_until.reset();
  }
  const bool follows = made.heard_until && std::abs((from - *made.heard_until).ms()) < 0.1;
  if (!follows) heard_->play(made.binding, from);
  made.heard_until = from + Time{static_cast<std::int64_t>(frames) * 1'000'000 / rate_hz};

  const std::vector<float> motors = heard_->next(frames);
  std::vector<float> mixed(frames);
  for (std::size_t i = 0; i < motors.size(); ++i) mixed[i / device_.actuators.size()] += motors[i];
  call.send<float>(mixed);
}

/// Each motor's highest, so that no tap falls between two of the page's frames.
Json Touch::levels(Time from, Time to) {
  constexpr Time step = 4_ms;
  std::optional<Performer>& performer = rendition().leveller;
  if (!performer) {
    performer.emplace(touch_body(playback_.clip()));
    need(performer->play(Binding(playback_.clip(), performer->body()), without_waits()));
  }
  const haptics::Wiring wiring(performer->body(), device_);
  std::vector<float> highest(device_.actuators.size());
  Frame frame;
  performer->seek(from);
  for (Time played = from; played < std::min(to, from + 1000_ms); played += step) {
    performer->advance(performer->now() + (played > from ? step : Time{}), frame);
    for (std::size_t motor = 0; motor < highest.size(); ++motor)
      highest[motor] = std::max(highest[motor], wiring.level(frame.channels(), motor));
  }
  return Json::Array(highest.begin(), highest.end());
}

/// Makes sure that the traces cover this span. They are made for more, so that playing seldom renews them.
void Touch::trace(Time from, Time to) {
  constexpr int rate_hz = 8000;
  constexpr Time spin_up = 300_ms;
  constexpr Time spare = 500_ms;
  Rendition& made = rendition();
  const Time start = std::max(from - spin_up, Time{});
  if (!made.traces.empty() && made.traced_from <= start && made.traced_from + made.traces[0].duration() >= to)
    return;

  made.traced_from = std::max(start - spare, Time{});
  FeltSignal signal(device_, rate_hz);
  signal.play(made.binding, made.traced_from);
  const std::vector<float> samples =
      signal.next(static_cast<std::size_t>((to + spare - made.traced_from).seconds() * rate_hz));
  const std::size_t motors = device_.actuators.size();
  made.traces.assign(motors, PeakPyramid(rate_hz));
  std::vector<float> own(samples.size() / motors);
  for (std::size_t motor = 0; motor < motors; ++motor) {
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = samples[i * motors + motor];
    made.traces[motor].push(own);
  }
}

/// Motor by motor, a `Peak` for each column within `reach_ms` of the cursor.
void Touch::send_traces(Call& call) {
  const auto columns = static_cast<std::int64_t>(call.index("columns", most_trace_columns));
  const Time reach = std::clamp(call.time("reach_ms"), 1_ms, 10'000_ms);
  const Time width = std::max(reach * 2 / std::max<std::int64_t>(columns, 1), 1_us);
  // On a fixed grid, so that the picture slides and does not shimmer.
  const Time from = width * ((playback_.played() - reach) / width);
  trace(from, from + width * columns);
  std::vector<Peak> peaks;
  for (const PeakPyramid& motor : rendition_->traces) {
    for (std::int64_t column = 0; column < columns; ++column) {
      const Time start = from + width * column - rendition_->traced_from;
      peaks.push_back(motor.between(start, start + width));
    }
  }
  call.send<Peak>(peaks);
}

}  // namespace troupe::studio
