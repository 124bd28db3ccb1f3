// Performs a crowd through the public API, at 60 Hz on one thread. Every character has 67 shapes and a head
// bone. It loops a clip on all the shapes, is given a frame of visemes each tick, and follows a look target.
// Its pools, glances and blinks run by themselves. bench/crowd.mjs compares it with three.js.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>

#include "support/clips.hpp"
#include "support/heap.hpp"
#include "support/medians.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe {
namespace {

using Kind = Expression::Kind;
using Way = Expression::Direction;

constexpr std::size_t crowd_size = 10'000;
constexpr int shape_count = 67;
// As on an avatar with the Oculus visemes and ARKit's 52: after the visemes come these.
constexpr int first_look = 15;
constexpr int first_lid = 23;
constexpr int first_mood = 27;

std::vector<std::string> shape_channels() {
  std::vector<std::string> names(shape_count);
  for (int i = 0; i < shape_count; ++i) names[i] = fmt::format("shape.{}", i);
  return names;
}

std::vector<ExpressionComponent> shapes(int first, int count, Time on = 80_ms, Time hold = {},
                                        Time off = 80_ms) {
  std::vector<ExpressionComponent> components;
  for (int i = first; i < first + count; ++i)
    components.push_back(
        {.control = ShapeControl{std::to_string(i), 0.8}, .on = on, .hold = hold, .off = off});
  return components;
}

Character make_character() {
  Sheet sheet;
  std::vector<Expression>& all = sheet.expressions;
  for (int i = 0; i < first_look; ++i)
    all.push_back({Kind::viseme, std::string(viseme_names.at(i)), shapes(i, 1)});
  int look = first_look;
  for (const auto& [way, turn] :
       {std::pair(Way::left, Vec3{0, 50, 0}), std::pair(Way::right, Vec3{0, -50, 0}),
        std::pair(Way::up, Vec3{-50, 0, 0}), std::pair(Way::down, Vec3{50, 0, 0})}) {
    const BoneControl head{"head", {.rotation_deg = turn}, {}, BoneControl::Mode::offset_follow};
    all.push_back({Kind::head, std::to_string(look), {{.control = head}}, way, 50});
    all.push_back({Kind::eye, std::to_string(look), shapes(look, 2), way});
    look += 2;
  }
  all.push_back({Kind::blink_lid, "both", shapes(first_lid, 2, 60_ms, 30_ms, 130_ms)});
  all.push_back({Kind::track_lid, "down", shapes(first_lid, 2), Way::down, 90});
  all.push_back({Kind::track_lid, "up", shapes(first_lid + 2, 2), Way::up, 90});

  // Eight emotes of six shapes, each of which shares two with the next.
  sheet.pools = {{.name = "moods", .interval = {2000_ms, 4000_ms}},
                 {.kind = EmotePool::Kind::emphasis, .name = "stresses"}};
  for (int i = 0; i < 8; ++i) {
    all.push_back({Kind::emote, std::to_string(i), shapes(first_mood + 4 * i, 6, 250_ms, 500_ms, 350_ms)});
    sheet.pools[i % 2].emotes.push_back(all.back().name);
  }

  Anatomy anatomy;
  for (const std::string& name : shape_channels()) anatomy.channels.push_back({name, 0, 0, 1});
  for (const char axis : std::string_view("xyzw")) {
    anatomy.channels.push_back({.name = fmt::format("bone.head.rotation.{}", axis),
                                .rest = axis == 'w' ? 1.0F : 0,
                                .kind = Channel::Kind::rotation});
  }
  return Character::bake(sheet, anatomy).value();
}

/// Speech in which each sound lasts 100 ms and runs into its neighbours.
std::vector<VisemeWeights> make_speech() {
  std::vector<VisemeWeights> frames(600);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const float part = static_cast<float>(i % 6) / 6;
    const std::array shares = {(1 - part) / 4, 0.75F, part / 4};
    for (std::size_t sound = 0; sound < shares.size(); ++sound)
      frames[i].at(static_cast<std::size_t>(noise(i / 6 + sound) * viseme_names.size())) += shares.at(sound);
  }
  return frames;
}

class Crowd {
 public:
  Crowd() {
    const Character character = make_character();
    const Binding clip(noisy_clip(shape_channels(), 0, 121), character.body());
    const std::size_t before = heap_bytes();
    performers_.reserve(crowd_size);
    for (std::size_t i = 0; i < crowd_size; ++i) {
      Performer& performer = performers_.emplace_back(character, PerformerOptions{.seed = i});
      if (!performer.play(clip, {.loops = for_ever, .start = phase_of(i, 0)})) std::abort();
    }
    // Until all their timers are out of step.
    for (int i = 0; i < 300; ++i) tick();
    bytes_per_character = (heap_bytes() - before) / crowd_size;
  }

  /// In slices, as a host would that uses each slice's channels before they leave the cache.
  void tick() {
    constexpr std::size_t slice_size = 100;
    for (std::size_t first = 0; first < crowd_size; first += slice_size) {
      if (!advance(std::span(performers_).subspan(first, slice_size), tick_time(tick_), frame_)) std::abort();
      benchmark::DoNotOptimize(frame_.channels().data());
      for (std::size_t i = first; i < first + slice_size; ++i) direct(performers_[i], tick_ + i * 7);
    }
    ++tick_;
  }

  std::size_t bytes_per_character = 0;

 private:
  void direct(Performer& performer, std::size_t beat) const {
    performer.speak(speech_[beat % speech_.size()], tick_time(1));
    if (beat % 120 == 0) performer.emphasize(0.7F);
    if (beat % 60 == 30) performer.look(GazeAngles{60 * noise(beat) - 30, 20 * noise(beat + 1) - 10});
  }

  std::vector<VisemeWeights> speech_ = make_speech();
  std::vector<Performer> performers_;
  Frame frame_;
  std::int64_t tick_ = 0;
};

}  // namespace
}  // namespace troupe

int main(int argc, char** argv) {
  using namespace troupe;
  benchmark::Initialize(&argc, argv);
  Crowd crowd;
  std::size_t tick_allocations = 0;
  const auto perform = [&](benchmark::State& state) {
    const std::size_t before = allocation_count();
    for ([[maybe_unused]] auto iteration : state) crowd.tick();
    tick_allocations += allocation_count() - before;
    state.counters["units"] = crowd_size;
  };
  benchmark::RegisterBenchmark("crowd", perform)
      ->UseRealTime()
      ->Iterations(60)
      ->Repetitions(15)
      ->ReportAggregatesOnly();
  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  fmt::print("{}\n", to_compact_text(Json::Object{{"ns", medians.cases.at(0).value},
                                                  {"characters", crowd_size},
                                                  {"bytes_per_character", crowd.bytes_per_character},
                                                  {"tick_allocations", tick_allocations}}));
}
