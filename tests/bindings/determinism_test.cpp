#include <gmock/gmock.h>

#include <array>

#include "bindings/scenario/scenario.h"
#include "support/support.hpp"

namespace troupe::test {
namespace {

std::string perform(std::uint32_t seed) {
  std::array<char, 1024> summary{};
  const std::string score = read_bytes("tests/bindings/scenario/scenario.troupe");
  if (scenario_perform(score.c_str(), seed, summary.data(), summary.size()) == 0) {
    throw std::runtime_error(summary.data());
  }
  return summary.data();
}

TEST(Determinism, EverySimdTargetGivesOneHash) {
  const std::string expected = perform(1);
  on_each_simd_target([&](std::string_view /*target*/) { EXPECT_EQ(perform(1), expected); });
}

TEST(Determinism, TheSeedChangesTheHash) {
  EXPECT_NE(perform(1), perform(2));
}

TEST(Determinism, TheScenarioSendsEveryKindOfEvent) {
  const std::string summary = perform(1);
  for (const std::string kind : {"event", "wait", "launch", "marker", "sound", "audio_state", "audio_switch",
                                 "audio_parameter", "media", "end"}) {
    EXPECT_THAT(summary, testing::HasSubstr(" " + kind + ";"));
  }
}

}  // namespace
}  // namespace troupe::test
