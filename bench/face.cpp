// How fast the whole screen draws (eyes, noise and colour), with SIMD and without.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <hwy/targets.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "troupe/base/random.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::robot {
namespace {

// The resting face, turned, squashed, moved and lidded. No two are alike, so branches cannot be learnt.
Face varied_face(Random random) {
  std::uint64_t draws = 0;
  const auto between = [&](double low, double high) {
    return static_cast<float>(random.at(draws++).between(low, high));
  };
  Face face = resting_face();
  face.angle = between(-15, 15);
  face.center_x = between(-20, 20);
  face.center_y = between(-12, 12);
  face.scale_x = between(0.85, 1.25);
  face.scale_y = between(0.6, 1.3);
  const bool lidded = between(0, 1) < 0.6F;
  for (Eye* eye : {&face.left, &face.right}) {
    for (int i = eye::lower_inner_radius_x; i <= eye::lower_outer_radius_y; ++i)
      (*eye)[i] = between(0.3, 0.9);
    (*eye)[eye::hot_spot_x] = between(-1, 1);
    (*eye)[eye::hot_spot_y] = between(-1, 1);
    (*eye)[eye::lightness] = between(0.6, 1);
    if (!lidded) continue;
    for (const int lid : {eye::upper_lid_y, eye::lower_lid_y}) {
      (*eye)[lid] = between(0, 0.4);
      (*eye)[lid + 1] = between(-20, 20);
      (*eye)[lid + 2] = between(-0.05, 0.25);
    }
  }
  return face;
}

void draw_faces(benchmark::State& state, std::int64_t target) {
  std::vector<ScreenContent> contents(1024);
  for (std::size_t i = 0; i < contents.size(); ++i) {
    contents[i] = {
        .face = varied_face(Random(i)), .profile = Profile::firmware, .tick = static_cast<std::int64_t>(i)};
  }
  hwy::SetSupportedTargetsForTest(target);
  Screen screen;
  std::size_t next = 0;
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(screen.draw(contents[next++ % contents.size()]).pixels.data());
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Prints the usual table, and keeps each target's speed as a multiple of real time.
class Reporter : public benchmark::ConsoleReporter {
 public:
  Reporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      realtime[run.run_name.function_name] =
          tick.seconds() * static_cast<double>(run.iterations) / run.cpu_accumulated_time;
    }
  }

  std::map<std::string, double> realtime;
};

}  // namespace
}  // namespace troupe::robot

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const std::vector<std::int64_t> targets =
      hwy::SupportedAndGeneratedTargets();  // The best first, scalar last.
  for (const std::int64_t target : targets) {
    benchmark::RegisterBenchmark(hwy::TargetName(target), troupe::robot::draw_faces, target)
        ->Unit(benchmark::kMicrosecond);
  }
  troupe::robot::Reporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);

  const char* best = hwy::TargetName(targets.front());
  const double realtime = reporter.realtime[best];
  const double scalar = reporter.realtime[hwy::TargetName(targets.back())];
  if (realtime == 0 || scalar == 0) {
    std::fputs("The summary needs both the best target and the scalar one.\n", stderr);
    return 1;
  }
  fmt::print("{{\"realtime\": {:.0f}, \"scalar_realtime\": {:.0f}, \"ratio\": {:.2f}, \"target\": \"{}\"}}\n",
             realtime, scalar, realtime / scalar, best);
}
