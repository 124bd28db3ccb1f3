// Draws the robot on its stage while it turns and raises its lift.

#include "troupe/picture/stage.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "support/medians.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe {
namespace {

void stage(benchmark::State& state) {
  auto stage =
      picture::Stage::create({static_cast<int>(state.range(0)), static_cast<int>(state.range(1))}).value();
  const Image screen = robot::Screen().draw({});
  int frame = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const robot::Pose pose{.lift_mm = static_cast<float>(32 + frame * 7 % 60),
                           .floor = {.heading_deg = frame * 37.0}};
    benchmark::DoNotOptimize(stage.draw(pose, screen).pixels.data());
    ++frame;
  }
  state.counters["units"] = 1e6;  // Nanoseconds in a millisecond.
}

BENCHMARK(stage)->Args({640, 400})->Args({1280, 800})->Args({1920, 1080})->Repetitions(5);

}  // namespace
}  // namespace troupe

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  troupe::Medians medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  fmt::print("{}\n", to_compact_text(troupe::Json::Object{{"ms_per_frame", medians.cases}}));
}
