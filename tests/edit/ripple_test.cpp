#include "edit/ripple.hpp"

#include "edit/editing.hpp"
#include "edit/stepping.hpp"

namespace troupe::test {
namespace {

std::vector<Time> starts_of(const std::vector<Span>& spans) {
  std::vector<Time> starts;
  starts.reserve(spans.size());
  for (const Span span : spans) starts.push_back(span.start);
  return starts;
}

TEST_F(Editing, ARippleTakesAlongWhatFollowsAndStopsAtZero) {
  EXPECT_EQ(run(ripple_shift, Selection{0, {{0, 0}}}, Time{} - 900_ms), "no error");
  EXPECT_EQ(starts_of(spans(all)), (std::vector{0_ms, 300_ms, 600_ms, 200_ms, 500_ms, 200_ms, 400_ms}));
  EXPECT_EQ(timeline().markers[0].time, 550_ms);
  EXPECT_EQ(timeline().repeats, (std::vector<Repeat>{{100_ms, 400_ms, 1}}));
}

TEST_F(Editing, ARippleRemovalSparesWhatIsNotSelected) {
  run(ripple_remove, Selection{0, {{0, 0}}});
  EXPECT_EQ(starts_of(spans(select_all(document.score(), 0))),
            (std::vector{200_ms, 500_ms, 200_ms, 400_ms, 100_ms, 300_ms}));
}

TEST_F(Editing, ARipplePasteMakesRoom) {
  const Score copied = must(copy(document.score(), {0, {{0, 0}}}));
  run([&](Draft& draft) { return ripple_paste(draft, 0, copied, 400_ms).map([](const Selection&) {}); });
  EXPECT_EQ(times_of(launches()), (std::vector{100_ms, 600_ms, 900_ms, 400_ms}));
}

TEST_F(Editing, StepsFollowTimeAndNotTheOrderWritten) {
  run(shift, Selection{0, {{0, 0}}}, 400_ms);
  EXPECT_EQ(neighbour_of({0, 1}, Direction::later, timeline()), (ItemRef{0, 0}));
  EXPECT_EQ(neighbour_of({0, 1}, Direction::earlier, timeline()), std::nullopt);
  EXPECT_EQ(neighbour_of({0, 0}, Direction::down, timeline()), (ItemRef{1, 1}));
  EXPECT_EQ(neighbour_of({0, 0}, Direction::up, timeline()), std::nullopt);
  EXPECT_EQ(outermost(all_launches, Direction::earlier, timeline()), (ItemRef{0, 1}));
}

}  // namespace
}  // namespace troupe::test
