#include <map>

#include "formats/touch/touch_files.hpp"
#include "formats/xml/xml.hpp"
#include "score/haptic_rules.hpp"
#include "score/rules.hpp"

namespace troupe::test {
namespace {

std::string ivs_with(std::string_view events, std::string_view more = {}) {
  return fmt::format(R"(<ivs-file><effects><timeline-effect name="T">{}</timeline-effect>
      <basis-effect name="A" type="magsweep" duration="100" magnitude="5000" style="strong"/>{}</effects></ivs-file>)",
                     events, more);
}

Json tree_of(std::string_view text) {
  return xml::to_json(must(xml::parse(text)));
}

TEST(Ivs, TheRealFileKeepsEveryValueAndItsOrder) {
  CORPUS_OR_SKIP(file, "haptics/data/ivs/immersion-IMMR-vib-Content1.ivs");
  const Score score = read_any(read_bytes(file));
  EXPECT_EQ(score.effects.size(), 9);
  EXPECT_EQ(clip_of(score).duration(), 5004_ms);
  EXPECT_EQ(kind_in<Periodic>(score.effects[1])->period, 7042_us);
  EXPECT_EQ(tree_of(round_trip(read_bytes(file), "ivs")), tree_of(read_bytes(file)));
}

TEST(Ivs, TimingAgreesWithMpegsReading) {
  CORPUS_OR_SKIP(data, "haptics/data");
  const Score score = read_any(read_bytes(data / "ivs/immersion-IMMR-vib-Content1.ivs"));
  Performing take(score);
  take.to(6000_ms);
  std::map<double, double> ours;
  for (const Event& event : take.frame.events()) {
    if (event.kind == Event::Kind::launch) ours[event.time.ms()] = event.duration.ms();
  }
  std::map<double, double> theirs;
  const Json hjif = must(parse_json(read_bytes(data / "hjif/from-immersion-IMMR-vib-Content1.hjif")));
  for (const Json& band :
       *hjif.find("perceptions")->array()->at(0).find("channels")->array()->at(0).find("bands")->array()) {
    for (const Json& effect : *band.find("effects")->array())
      theirs[number_at(effect, "position")] =
          number_at(effect.find("keyframes")->array()->back(), "relative_position");
  }
  EXPECT_EQ(ours.size(), 27);
  EXPECT_EQ(ours, theirs);

  const Contour source = contour_of(score);
  for (const char* name :
       {"hjif/from-immersion-IMMR-vib-Content1.hjif", "hjif/from-immersion-IMMR-vib-Content1-library.hjif"}) {
    const Contour mpeg = contour_of(read_any(read_bytes(data / name)));
    EXPECT_LT(rms_of(5.1,
                     [&](double time) {
                       return amplitude_at(source.amplitude, in_seconds(time)) -
                              amplitude_at(mpeg.amplitude, in_seconds(time));
                     }),
              0.01);
  }
}

TEST(Ivs, UnknownPartsRepeatsAndSpareEffectsSurvive) {
  const std::string text = ivs_with(
      R"(<launch-event time="0" effect="A" period-override="5" note="&lt;é&amp;&quot;"/><launch-event time="9" effect="W"/>
         <repeat-event time="0" duration="500" count="2"/><media path="a.wav">x</media>)",
      R"(<basis-effect name="W" type="waveform" file="w.wav"/>
         <basis-effect name="B" type="periodic" duration="2147483647" magnitude="20000" waveform="sawtooth-up" period="1" style="smooth" actuator="2"/>)");
  const Score score = read_any(text);
  EXPECT_EQ(must(played_lengths(score)), (std::vector{1500_ms, Time::endless()}));
  EXPECT_EQ(score.timelines[1].name, "B");
  EXPECT_EQ(tree_of(round_trip(text, "ivs")), tree_of(text));
}

TEST(Ivs, EachBrokenRuleIsRefusedWithTheItemNamed) {
  const auto repeat = [](int time, int duration) {
    return fmt::format(R"(<repeat-event time="{}" duration="{}" count="1"/>)", time, duration);
  };
  const std::string launch = R"(<launch-event time="0" effect="A"/>)";
  EXPECT_THAT(complaints_about(ivs_with(launch + repeat(0, 500) + repeat(400, 500))),
              HasSubstr("repeat from 400 ms to 900 ms: error: it partly overlaps"));
  EXPECT_THAT(complaints_about(ivs_with(launch + repeat(0, 9) + repeat(0, 8) + repeat(0, 7) + repeat(0, 6) +
                                        repeat(0, 5))),
              HasSubstr("to 5 ms: error: it is nested past the limit of 4"));
  EXPECT_THAT(complaints_about(ivs_with(R"(<launch-event time="900001" effect="A"/>)")),
              HasSubstr(R"(900001 ms: error: "A" starts past)"));
  EXPECT_THAT(complaints_about(ivs_with(R"(<launch-event time="0" effect="Z"/>)")),
              HasSubstr(R"(error: there is no effect or timeline named "Z")"));
  EXPECT_THAT(complaints_about(ivs_with("\n<launch-event time='1,5' effect='A'/>")),
              HasSubstr(R"(line 2, launch-event "A": error: "time" must be a number)"));
}

TEST(Ivs, RoundingKeepsALaunchInItsRepeatAndABlendKeepsItsStrength) {
  const Interpolated blend{{{.envelope = {100_ms, 1}}}, 0, 200_ms};
  for (const std::optional<double> magnitude : {std::optional<double>(), std::optional(0.5)}) {
    const Score score = score_of({Launches{{{699'600_us, "A", {}, magnitude}}}}, {{0_ms, 700_ms, 3}},
                                 {{"A", Haptic{blend}, 0.2}});
    EXPECT_NEAR(Performing(read_any(written(score, "ivs"))).at(2101_ms, "haptic.0.level"),
                magnitude.value_or(0.2), 0.01);
  }
}

TEST(Ivs, AMisspeltAttributeIsAWarning) {
  EXPECT_THAT(complaints_about(ivs_with(R"(<launch-event time="0" effect="A" magnitude_override="1"/>)")),
              HasSubstr(R"(did you mean "magnitude-override")"));
}

TEST(Xml, EntitiesAreNeverExpandedOrFetched) {
  const TemporaryFolder folder;
  write_bytes(folder / "secret", "secret");
  const std::string uses = ivs_with(R"(<launch-event time="0" effect="&b;"/>)");
  for (const std::string& entities :
       {std::string(R"(<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">)"),
        fmt::format(R"(<!ENTITY b SYSTEM "file://{}">)", (folder / "secret").string())})
    EXPECT_THAT(complaints_about(fmt::format("<!DOCTYPE ivs-file [{}]>{}", entities, uses)),
                HasSubstr("declares entities, which are never expanded"));
  EXPECT_THAT(complaints_about("<!DOCTYPE ivs-file SYSTEM \"x.dtd\">" + uses), HasSubstr(R"(named "&b;")"));
  std::string deep = "<ivs-file>";
  for (const char* tag : {"<a>", "</a>"}) {
    for (int i = 0; i < 100'000; ++i) deep += tag;
  }
  EXPECT_THAT(complaints_about(deep + "</ivs-file>"), HasSubstr("limit of 128"));
}

TEST(Ivt, TheKnownValuesComeOut) {
  CORPUS_OR_SKIP(file, "haptics/data/ivt/nokia-EffectSetMT.ivt");
  const Score score = read_any(read_bytes(file));
  EXPECT_EQ(must(played_lengths(score)), (std::vector{3915_ms, 5806_ms}));
  const Envelope ramps{200_ms, 0, 200_ms, 0};
  EXPECT_EQ(score.effects,
            (std::vector<Effect>{
                {"Periodic1", Haptic{Periodic{1000_ms, 100_ms, Form::square, Style::strong, ramps}}, 0.748},
                {"Periodic2", Haptic{Periodic{2000_ms, 100_ms, Form::square, Style::strong, ramps}}, 0.748},
                {"MagSweep1", Haptic{MagSweep{3000_ms, 0.7, Style::strong, ramps}}, 0.748},
                {"MagSweep2", Haptic{MagSweep{4000_ms, 0.7, Style::strong, ramps}}, 0.748}}));
}

TEST(Ivt, PeriodCodesGiveTheirMilliseconds) {
  for (const auto& [code, period] : std::map<int, Time>{{1150, 40_ms},
                                                        {1185, 35_ms},
                                                        {1233, 30_ms},
                                                        {1566, 15_ms},
                                                        {1733, 12_ms},
                                                        {2900, 5_ms},
                                                        {2400, 6667_us}}) {
    std::string file("\1\0\1\0\12\0\0\0\0\0\x20\1\0\0\x7f..\1", 18);
    file[15] = static_cast<char>(code % 16 * 16 + 1);
    file[16] = static_cast<char>(code / 16);
    EXPECT_EQ(kind_in<Periodic>(read_any(file).effects.at(0))->period, period);
  }
}

TEST(Ivt, EveryRealFileOpensAndBecomesTheSameIvs) {
  CORPUS_OR_SKIP(folder, "haptics/data/ivt");
  for (const fs::path& file : valid_files(folder)) {
    std::string said;
    const Score score = read_any(read_bytes(file), &said);
    EXPECT_THAT(said, testing::Not(HasSubstr("error"))) << file;
    EXPECT_TRUE(read_any(written(score, "ivs")) == score) << file;
  }
}

TEST(Ivt, AnUnknownTagIsNamedAndDamageNeverCrashes) {
  CORPUS_OR_SKIP(file, "haptics/data/ivt/nokia-Tacticons.ivt");
  const std::string bytes = read_bytes(file);
  EXPECT_THAT(complaints_about(std::string(bytes).replace(28, 1, "\xf7")),
              HasSubstr(R"("PositiveTacticon": error: it has the unknown tag F7)"));
  EXPECT_THAT(complaints_about(bytes.substr(0, 100)), HasSubstr("cut short"));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    for (const char byte : {'\0', '\xff', '\x20'}) {
      Report report;
      const auto imported = read_score(std::string(bytes).replace(i, 1, 1, byte), report);
      EXPECT_TRUE(!imported || played_lengths(imported->score));
    }
  }
}

}  // namespace
}  // namespace troupe::test
