#include "playback.hpp"

#include <algorithm>
#include <cmath>

#include "perform/play_counts.hpp"
#include "support/support.hpp"
#include "targets.hpp"
#include "troupe/base/random.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/haptics/synthesiser.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::fuzz {
namespace {

using test::must;

bool all_finite(std::span<const float> values) {
  return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

template <class List>
const auto& one_of(const List& list, Random random) {
  return list[random.bits() % list.size()];
}

void play_on_its_own_body(const Clip& clip) {
  static robot::Screen screen;
  Performer performer(body_for(clip));
  robot::ScreenContent content;
  int frames = 0;
  play_through(performer, clip, [&](const Frame& frame) {
    performer.screen(frame, content);
    if (++frames % 8 == 0) screen.draw(content);
  });
}

void play_on_a_character(const Clip& clip) {
  static const Character robot = must(Character::bake(must(stock::sheet("vector")), stock::vector_anatomy()));
  Performer performer(robot.including({&clip, 1}));
  play_through(performer, clip);
}

void feel(const Clip& clip, const haptics::Device& device) {
  Player player(body_for(clip));
  if (!player.play(Binding(clip, player.body()))) return;
  std::vector<float> samples(2400);
  must(haptics::Synthesiser::create(device)).render(player, samples);
  promise(all_finite(samples), "touch is finite");
}

/// Its cost is that of the events that it asks for, and `check` tells its author.
bool floods(const Score& score) {
  const Result<Outline> outline = Outline::of(score);
  if (!outline) return false;
  std::size_t timeline = 0;
  const std::vector<PlayCounts> counts = count_plays(score, *outline);
  return std::any_of(counts.begin(), counts.end(),
                     [&](const PlayCounts& each) { return each.floods(outline->length(timeline++)); });
}

void export_as(const FormatInfo& format, const Score& score) {
  Report report;
  const Result<std::string> bytes = write_score(score, format.extension, {.until = 1500_ms}, report);
  if (bytes && format.name == "troupe") must(read_score(*bytes, report));
}

}  // namespace

void play_through(Performer& performer, const Clip& clip, const std::function<void(const Frame&)>& show) {
  if (!performer.play(Binding(clip, performer.body()), {.loops = 2})) return;
  Frame frame;
  const Time reach = std::min(clip.duration(), 4000_ms);
  for (int step = 0; step < 16; ++step) {
    if (step == 12) performer.seek(std::min(Time{clip.duration().us / 2}, 20'000_ms));
    performer.advance(performer.now() + Time{reach.us / 10 + step}, frame);
    promise(all_finite(frame.channels()), "channels are finite");
    for (const Event& event : frame.events()) promise(std::isfinite(event.value), "events are finite");
    if (show) show(frame);
    performer.release(performer.status().waits_for);
  }
}

void use_score(const Score& score, std::uint64_t choice) {
  const Random random(choice);
  Report report;
  check(score, report);
  if (floods(score)) return;
  if (!score.timelines.empty()) {
    const Profile profile = random.at(0).unit() < 0.5 ? Profile::full : Profile::firmware;
    if (const Result<Clip> clip = bake(score, one_of(score.timelines, random.at(1)).name, {profile})) {
      switch (random.at(2).integer(0, 3)) {
        case 0: play_on_a_character(*clip); break;
        case 1: feel(*clip, one_of(haptics::stock_devices(), random.at(3))); break;
        default: play_on_its_own_body(*clip);
      }
    }
  }
  static const std::vector<FormatInfo> all = formats();
  if (const FormatInfo& format = one_of(all, random.at(4)); format.writable) export_as(format, score);
}

std::uint64_t choice_for(std::string_view bytes) {
  return std::hash<std::string_view>()(bytes);
}

}  // namespace troupe::fuzz
