#include "edit/editing.hpp"
#include "score/rules.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

TEST_F(Editing, AGestureIsOneStepHoweverManyPreviewsItHas) {
  for (const Time by : {10_ms, 500_ms, 30_ms})
    must(document.preview([&](Draft& draft) { return shift(draft, all, by); }));
  EXPECT_EQ(launches()[0].time, 130_ms);
  EXPECT_FALSE(document.is_saved());
  must(document.commit("Move"));
  EXPECT_EQ(*document.undo_label(), "Move");
  must(document.undo());
  EXPECT_TRUE(document.score() == sample_score());
  EXPECT_TRUE(document.is_saved());
  EXPECT_EQ(document.undo_label(), nullptr);
}

TEST_F(Editing, AGestureThatIsCancelledOrEndsWhereItBeganIsNoStep) {
  must(document.preview([&](Draft& draft) { return edit::remove(draft, all); }));
  document.cancel();
  run(shift, all, 0_ms);
  EXPECT_TRUE(document.score() == sample_score());
  EXPECT_EQ(document.undo_label(), nullptr);
}

TEST_F(Editing, ADragStaysAtTheLastPlaceThatWasAllowed) {
  const auto drag_to = [&](Time end) {
    return document.preview([&](Draft& draft) { return set_repeat(draft, 0, 1, {0_ms, end}); });
  };
  EXPECT_TRUE(drag_to(90_ms));
  EXPECT_FALSE(drag_to(200_ms));
  must(document.commit("Repeat"));
  EXPECT_EQ(timeline().repeats.at(1).end, 90_ms);
}

TEST_F(Editing, TheOldestStepsAreForgotten) {
  for (std::size_t i = 0; i < Document::most_steps + 3; ++i) run(shift, all, 1_ms);
  while (document.undo_label() != nullptr) must(document.undo());
  EXPECT_EQ(launches()[0].time, 103_ms);
  EXPECT_FALSE(document.is_saved());
}

TEST_F(Editing, LargeStepsAreForgottenSooner) {
  Score score = sample_score();
  const std::vector<std::int16_t> samples(Document::most_history_bytes / 32);  // A sixteenth of it.
  score.effects.push_back({"long", Haptic{haptics::Waveform{.samples = samples}}});
  document = must(Document::open(std::move(score)));
  for (int i = 0; i < 20; ++i) run([](Draft& draft) { draft.effects()[2].magnitude += 1; });
  while (document.undo_label() != nullptr) must(document.undo());
  EXPECT_EQ(document.score().effects[2].magnitude, sample_score().effects[2].magnitude + 5);
}

Result<void> random_edit(Draft& draft, Random random) {
  const auto time = [&](int draw) { return milliseconds(random.at(draw).integer(0, 1500)); };
  const Selection some = select_box(draft.score(), 0, {time(1), time(1) + time(2)},
                                    random.at(3).integer(0, 2), 9, draft.launchables());
  switch (random.at(0).integer(0, 9)) {
    case 0: return shift(draft, some, time(4) - 700_ms);
    case 1: return stretch(draft, some, time(4), random.at(5).between(0.5, 2));
    case 2: return lengthen(draft, some, time(4) - 700_ms);
    case 3: return edit::remove(draft, some);
    case 4: return set_repeat(draft, 0, random.at(5).integer(0, 3), {time(4), time(6)});
    case 5: return paste(draft, 0, must(copy(draft.score(), some)), time(4)).map([](const Selection&) {});
    case 6: add_launch(draft, 0, "buzz", time(4)); break;
    case 7: return ripple_remove(draft, some);
    case 8: return ripple_shift(draft, some, time(4) - 700_ms);
    default: open_gap(draft, 0, {time(4), time(6)});
  }
  return {};
}

TEST_F(Editing, AnyEditsUndoAndRedoExactlyAndNeverBreakARule) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    document = must(Document::open(sample_score()));
    std::vector<Score> history = {document.score()};
    for (std::uint64_t step = 0; step < 30; ++step) {
      const bool is_done =
          document.apply("edit", [&](Draft& draft) { return random_edit(draft, Random(seed).at(step)); })
              .has_value();
      ASSERT_EQ(text_of(validate(document.score())), "");
      if (is_done && document.score() != history.back()) history.push_back(document.score());
      ASSERT_TRUE(document.score() == history.back()) << seed << " " << step;
    }
    for (std::size_t i = history.size() - 1; i > 0; --i) {
      must(document.undo());
      ASSERT_TRUE(document.score() == history[i - 1]) << seed << " " << i;
    }
    for (std::size_t i = 1; i < history.size(); ++i) {
      must(document.redo());
      ASSERT_TRUE(document.score() == history[i]) << seed << " " << i;
    }
  }
}

}  // namespace
}  // namespace troupe::test
