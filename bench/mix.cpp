// Mixes a crowd through the public API: every character blends three looping 4 s clips of 52 channels, each
// at a phase of its own, at 60 Hz. bench/mix.mjs does the same in three.js and compares the two.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "support/clips.hpp"
#include "support/heap.hpp"
#include "support/medians.hpp"
#include "troupe/player/player.hpp"

namespace troupe {
namespace {

constexpr int channel_count = 52;
/// Mixed upwards, these come to the shares 0.5, 0.3 and 0.2 that the peer is given.
constexpr std::array<float, 3> layer_weights = {1, 0.375F, 0.2F};

Clip make_clip(int number, int keys) {
  std::vector<std::string> channels(channel_count);
  for (int i = 0; i < channel_count; ++i) channels[i] = fmt::format("shape{}", i);
  return noisy_clip(channels, number, keys);
}

std::vector<Player> make_crowd(std::size_t size, int keys) {
  const Body body = body_for(make_clip(0, keys));
  std::vector<Player> crowd(size, Player(body));
  for (int layer = 0; layer < 3; ++layer) {
    const Binding binding(make_clip(layer, keys), body);
    for (std::size_t i = 0; i < size; ++i) {
      const Time phase = phase_of(i, layer);
      if (!crowd[i].play(binding,
                         {.layer = layer, .weight = layer_weights[layer], .loops = for_ever, .start = phase}))
        std::abort();
    }
  }
  return crowd;
}

/// The sum of the squares of all channels after one second, to show that the peer computes the same thing.
double checksum(int keys) {
  std::vector<Player> crowd = make_crowd(1000, keys);
  Frame frame;
  if (!advance(crowd, tick_time(60), frame)) std::abort();
  double sum = 0;
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    for (const float value : frame.channels(i)) sum += value * value;
  }
  return sum;
}

/// With its share of the frame and of the clips.
std::size_t bytes_per_character() {
  const std::size_t before = heap_bytes();
  std::vector<Player> crowd = make_crowd(100'000, 121);
  Frame frame;
  if (!advance(crowd, {}, frame)) std::abort();
  return (heap_bytes() - before) / crowd.size();
}

std::size_t tick_allocations = 0;

/// Each thread takes a slice of the crowd and a frame of its own.
void mix(benchmark::State& state) {
  const auto characters = static_cast<std::size_t>(state.range(0));
  const auto threads = static_cast<std::size_t>(state.range(2));
  const auto ticks = static_cast<std::int64_t>(std::max<std::size_t>(30, 240'000 / characters));
  std::vector<Player> crowd = make_crowd(characters, static_cast<int>(state.range(1)));
  std::vector<Frame> frames(threads);
  std::int64_t tick = 0;
  const auto run = [&](std::size_t thread, std::int64_t count) {
    const auto slice = std::span(crowd).subspan(thread * characters / threads, characters / threads);
    for (std::int64_t i = 0; i < count; ++i)
      if (!advance(slice, tick_time(tick + i), frames[thread])) std::abort();
    benchmark::DoNotOptimize(frames[thread].channels().data());
  };
  for (std::size_t thread = 0; thread < threads; ++thread) run(thread, 1);  // Sizes the frames.

  for ([[maybe_unused]] auto iteration : state) {
    std::vector<std::jthread> others;
    for (std::size_t thread = 1; thread < threads; ++thread) others.emplace_back(run, thread, ticks);
    const std::size_t before = allocation_count();
    run(0, ticks);
    others.clear();
    tick_allocations += allocation_count() - before;
    tick += ticks;
  }
  state.counters["units"] = static_cast<double>(ticks * characters * channel_count * layer_weights.size());
}

BENCHMARK(mix)
    ->ArgNames({"characters", "keys", "threads"})
    ->ArgsProduct({{1000, 100'000}, {121, 17}, {1}})
    ->Args({100'000, 121, 2})
    ->UseRealTime()
    ->MinTime(0.25)
    ->Repetitions(7)
    ->ReportAggregatesOnly();

}  // namespace
}  // namespace troupe

int main(int argc, char** argv) {
  using namespace troupe;
  benchmark::Initialize(&argc, argv);
  // Naming a target, such as AVX2, holds the kernels to it.
  std::int64_t target = hwy::SupportedAndGeneratedTargets().front();
  for (const std::int64_t each : hwy::SupportedAndGeneratedTargets()) {
    if (argc > 1 && std::string_view(argv[1]) == hwy::TargetName(each)) target = each;
  }
  hwy::SetSupportedTargetsForTest(target);

  Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);

  fmt::print("{}\n", to_compact_text(Json::Object{
                         {"target", hwy::TargetName(target)},
                         {"ns", medians.cases},
                         {"tick_allocations", tick_allocations},
                         {"bytes_per_character", bytes_per_character()},
                         {"checksums", Json::Object{{"121", checksum(121)}, {"17", checksum(17)}}}}));
}
