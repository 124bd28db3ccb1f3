// Mixes a crowd through the public API: every character blends three looping 4 s clips of 52 channels, each
// at a phase of its own, at 60 Hz. bench/mix.mjs does the same in three.js and compares the two.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <new>
#include <thread>

#include "medians.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/player/player.hpp"

namespace {

std::atomic<std::size_t> allocations;

}  // namespace

// Counts every allocation, to show that a tick makes none.
void* operator new(std::size_t size) {
  return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, static_cast<std::size_t>(alignment), size) != 0) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

namespace troupe {
namespace {

constexpr int channel_count = 52;
constexpr Time clip_length = 4000_ms;
/// Mixed upwards, these come to the shares 0.5, 0.3 and 0.2 that the peer is given.
constexpr std::array<float, 3> layer_weights = {1, 0.375F, 0.2F};

/// In [0, 1). The peer draws the same numbers.
double noise(std::uint32_t index) {
  std::uint32_t bits = (index + 1) * 0x9e3779b1U;
  bits = (bits ^ (bits >> 15)) * 0x85ebca6bU;
  return (bits ^ (bits >> 13)) / 4294967296.0;
}

Time tick_time(std::int64_t tick) {
  return 1000_ms * tick / 60;
}

Clip make_clip(int number, int keys) {
  Curve curve;
  for (int channel = 0; channel < channel_count; ++channel)
    curve.channels.push_back(fmt::format("shape{}", channel));
  for (int k = 0; k < keys; ++k) {
    Key& key = curve.items.emplace_back(Key{.time = clip_length * k / (keys - 1)});
    for (int channel = 0; channel < channel_count; ++channel) {
      key.values.push_back(noise((number * keys + k) * channel_count + channel));
    }
  }
  return bake({.timelines = {{.name = "clip", .tracks = {{"shapes", curve}}}}}, "clip").value();
}

std::vector<Player> make_crowd(std::size_t size, int keys) {
  const Body body = body_for(make_clip(0, keys));
  std::vector<Player> crowd(size, Player(body));
  for (int layer = 0; layer < 3; ++layer) {
    const Binding binding(make_clip(layer, keys), body);
    for (std::size_t i = 0; i < size; ++i) {
      const auto phase =
          milliseconds(static_cast<std::int64_t>(noise(1'000'000 + 3 * i + layer) * clip_length.ms()));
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
    const std::size_t before = allocations;
    run(0, ticks);
    others.clear();
    tick_allocations += allocations - before;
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
  const std::size_t frame_bytes = (channel_count + 15) / 16 * sizeof(detail::Block);
  fmt::print("{}\n", to_compact_text(Json::Object{
                         {"target", hwy::TargetName(target)},
                         {"ns", medians.cases},
                         {"tick_allocations", tick_allocations},
                         {"bytes_per_character", sizeof(Player) + frame_bytes},
                         {"checksums", Json::Object{{"121", checksum(121)}, {"17", checksum(17)}}}}));
}
