#include "support/playing.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

using namespace test;

TEST(Handover, AClipThatFadesOutCountsOnce) {
  for (const bool additive : {false, true}) {
    Performing run{Performer(robot::vector_body())};
    run.play(score_of({curve_of("face.center_x", {{0_ms, 10}, {1000_ms, 10}})}),
             {.weight = 0.5F, .additive = additive});
    ASSERT_FLOAT_EQ(run.at(100_ms, "face.center_x"), 5);
    run.play(score_of({curve_of("face.center_y", {{0_ms, 1}, {1000_ms, 1}})}), {.fade = 200_ms});
    EXPECT_NEAR(run.at(101_ms, "face.center_x"), 5, 0.05);
    EXPECT_FLOAT_EQ(run.at(400_ms, "face.center_x"), 5);
  }
}

TEST(Handover, MotorsStayWhenTheirClipEndsWithoutHolding) {
  Performing run(score_of({Moves{Motor::head, {{0_ms, 200_ms, 30}}}}), {.hold = false});
  EXPECT_FLOAT_EQ(run.at(1000_ms, "head.angle"), 30);
}

}  // namespace
}  // namespace troupe
