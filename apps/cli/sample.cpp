#include <fmt/format.h>

#include <cstdio>
#include <iterator>

#include "base/text.hpp"
#include "console.hpp"
#include "production/events.hpp"
#include "production/feeling.hpp"
#include "production/playable.hpp"
#include "production/take.hpp"

namespace troupe::cli {

Exit sample(const PlayArguments& arguments) {
  auto assets = Assets::open(arguments.input, arguments.assets, terminal());
  if (!assets) return refuse(assets.error());
  const Playable playable = read_playable(arguments, *assets, terminal());
  if (playable.documents.empty()) return status_of(playable.has_faults);
  Casting casting(arguments.character, false, terminal());
  const auto take = Take::of(playable.documents, arguments, *assets, casting, terminal());
  if (!take) return refuse(take.error(), arguments.input);

  std::vector<std::string> quoted_names;
  for (const Channel& channel : take->body().channels())
    quoted_names.push_back(to_compact_text(channel.name));
  std::optional<haptics::Wiring> wiring;
  std::vector<std::string> quoted_motors;
  if (!arguments.touch.device.empty()) {
    Report report;
    const Result<haptics::Device> device = load_device(arguments.touch.device, *take, report);
    if (!device) return refuse(device.error());
    tell(report, arguments.input);
    wiring.emplace(take->body(), *device);
    for (const haptics::Actuator& motor : device->actuators)
      quoted_motors.push_back(to_compact_text("motor." + motor.name));
  }
  Progress progress("Sampling", take->frame_count());
  std::string line;
  take->run(Take::Visits::every_event, [&](const Performer& performer, const Frame& frame,
                                           std::span<const Event> events) {
    line =
        fmt::format(R"({{"time_ms":{},"channels":{{)", (take->time_of(performer) + take->time_offset()).ms());
    const auto add = [&](const std::string& name, float value) {
      // The sum turns −0 into 0.
      fmt::format_to(std::back_inserter(line), "{}{}:{}", line.back() == '{' ? "" : ",", name, value + 0.0F);
    };
    for (std::size_t i = 0; i < quoted_names.size(); ++i) add(quoted_names[i], frame.channels()[i]);
    for (std::size_t i = 0; i < quoted_motors.size(); ++i)
      add(quoted_motors[i], wiring->level(frame.channels(), i));
    Json::Array described;
    for (const Event& event : events) described.push_back(describe(event, take->time_offset(), &*assets));
    print(line.append(R"(},"events":)").append(to_compact_text(std::move(described))).append("}\n"));
    progress.step(1);
    return std::ferror(stdout) == 0;
  });
  return status_of(playable.has_faults);
}

}  // namespace troupe::cli
