#include "formats/troupe/fixtures.hpp"

#include <array>
#include <cmath>

#include "formats/troupe/troupe_format.hpp"
#include "support/support.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

class ScoreMaker {
 public:
  explicit ScoreMaker(std::uint64_t seed) : random_(seed) {}

  Score score() {
    Score score;
    score.effects = {{"wave", wave(), mostly(1), extras()},
                     {"pulse", curve(), mostly(1), extras()},
                     {"grin", Emote{coin() ? "" : text(), length()}, mostly(1), extras()},
                     {"aside", Look{mostly(0), mostly(0), length()}, mostly(1), extras()}};
    for (Haptic::Kind& kind : haptic_kinds())
      score.effects.push_back(
          {"felt " + std::to_string(kind.index()), Haptic{kind, integer(0, 1)}, mostly(1), extras()});
    score.timelines = {timeline("outer", "inner"), timeline("inner", "pulse")};
    score.extras = extras();
    return score;
  }

 private:
  Random next() { return random_.at(draws_++); }
  int integer(int low, int high) { return static_cast<int>(next().integer(low, high)); }
  bool coin() { return integer(0, 1) == 1; }
  double number() { return std::ldexp(next().between(-1, 1), coin() ? 7 : integer(-300, 300)); }
  double mostly(double usual) { return coin() ? usual : number(); }
  Time time() { return coin() ? Time{} : Time{next().integer(1, 43'200'000'000)}; }

  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(integer(0, static_cast<int>(last)));
  }

  template <class Value>
  std::optional<Value> maybe(Value value) {
    return coin() ? std::optional(value) : std::nullopt;
  }

  template <class Item>
  std::vector<Item> some(Item (ScoreMaker::*make)()) {
    std::vector<Item> items(integer(0, 2));
    for (Item& item : items) item = (this->*make)();
    return items;
  }

  std::string text() {
    constexpr std::array pieces{"a", "Zoë ", "\"", "\\", "\n", "\x01", "// no comment", ",]", "🤖"};
    return std::string(pieces.at(integer(0, 8))) + pieces.at(integer(0, 8));
  }

  Extras extras() {
    if (integer(0, 2) != 0) return {};
    return {{"vector", Json::Object{{"kept", Json::Array{number(), text(), Json(), true}}}},
            {"comment", text()}};
  }

  haptics::Envelope envelope() { return {time(), mostly(0), time(), mostly(0)}; }
  haptics::Contour::Point point() { return {time(), number()}; }
  haptics::Contour::Tap tap() { return {time(), mostly(1), mostly(0.7), extras()}; }

  std::vector<Haptic::Kind> haptic_kinds() {
    using namespace haptics;
    const Interpolated::Frame frame{number(), mostly(1), maybe(time() + 1_us), envelope(), extras()};
    const auto sample = static_cast<std::int16_t>(integer(-32768, 32767));
    return {Periodic{length(), time() + 1_us, up_to(Form::sawtooth_down), up_to(Style::sharp), envelope()},
            MagSweep{length(), mostly(0.7), up_to(Style::sharp), envelope()},
            Interpolated{{frame}, mostly(0), length(), up_to(Form::sawtooth_down), up_to(Style::sharp)},
            Waveform{coin() ? "" : "gone.wav", integer(1, 65'535), coin() ? 8 : 16, {sample, 0}},
            Transient{mostly(0.7)},
            Contour{some(&ScoreMaker::point), some(&ScoreMaker::point), some(&ScoreMaker::tap)}};
  }

  Easing easing() {
    const Easing::Shape shape = up_to(Easing::Shape::bezier);
    if (shape == Easing::Shape::bezier) {
      return {shape, {}, {next().unit(), next().between(-3, 3), next().unit(), next().between(-3, 3)}};
    }
    return {shape, shape <= Easing::Shape::step ? Easing::End::in : up_to(Easing::End::in_out)};
  }

  std::vector<std::string> channels() {
    return coin() ? std::vector{text()} : std::vector{text(), {"other"}};
  }

  Key key() { return {time(), {number(), mostly(0)}, easing(), time(), extras()}; }

  Curve curve() {
    Curve curve{channels(), some(&ScoreMaker::key)};
    for (Key& item : curve.items) item.values.resize(curve.channels.size());
    return curve;
  }

  Time length() { return coin() ? Time::endless() : time(); }

  Wave wave() {
    return {channels(), up_to(Wave::Form::steady), coin() ? 1000_ms : length(), time() + 100_ms, time(),
            time()};
  }

  Launch launch() {
    return {time(), "wave", maybe(length()), maybe(mostly(0)), maybe(time() + 1_us), extras()};
  }
  Move move() { return {time(), time(), mostly(0), std::abs(mostly(0)), extras()}; }
  Drive drive() { return {time(), time(), up_to(Drive::Path::spin), mostly(0), mostly(0), extras()}; }
  HeadingRecord heading_record() { return {time(), extras()}; }
  Turn turn() {
    return {time(),       time(),    mostly(0),     mostly(0), mostly(1000),
            mostly(1000), mostly(2), integer(0, 2), coin(),    extras()};
  }
  Signal signal() { return {time(), text(), coin(), extras()}; }

  SoundId sound() {
    if (coin()) return SoundId::named(text());
    return {coin() ? 0 : static_cast<std::uint32_t>(next().bits()), coin() ? text() : ""};
  }
  SoundChoice choice() { return {sound(), mostly(1), mostly(1), extras()}; }
  std::vector<SoundChoice> group() { return some(&ScoreMaker::choice); }
  SoundSetting setting() { return {sound(), sound(), extras()}; }
  SoundParameter parameter() { return {sound(), mostly(0), time(), integer(0, 8), extras()}; }
  SoundCue cue() {
    return {time(),
            some(&ScoreMaker::group),
            some(&ScoreMaker::setting),
            some(&ScoreMaker::setting),
            some(&ScoreMaker::parameter),
            extras()};
  }

  std::uint32_t side(std::uint32_t usual) {
    return coin() ? usual : static_cast<std::uint32_t>(next().bits());
  }
  SpriteKey sprite() {
    return {time(),         text(),
            text(),         integer(0, 10),
            coin(),         up_to(SpriteKey::Ending::loop),
            mostly(100),    integer(-1, 1) * 2'000'000'000,
            integer(-1, 1), side(184),
            side(96),       extras()};
  }
  Flipbook flipbook() { return {time(), text(), mostly(1), extras()}; }
  Marker marker() { return {time(), text(), extras()}; }

  Timeline timeline(const std::string& name, const std::string& launched) {
    Timeline made{name, {}, {}, some(&ScoreMaker::marker), {}, up_to(Profile::firmware), extras()};
    if (coin()) made.repeats.push_back({1_ms, time() + 2_ms, integer(1, 3), extras()});
    made.end = maybe(time() + 43'200'000_ms);
    const std::vector<Track::Content> contents{curve(),
                                               Launches{some(&ScoreMaker::launch)},
                                               Launches{{{time(), launched}}},
                                               Moves{up_to(Motor::lift), some(&ScoreMaker::move)},
                                               Drives{some(&ScoreMaker::drive)},
                                               HeadingRecords{some(&ScoreMaker::heading_record)},
                                               Turns{some(&ScoreMaker::turn)},
                                               Signals{some(&ScoreMaker::signal)},
                                               Sounds{some(&ScoreMaker::cue)},
                                               Sprites{some(&ScoreMaker::sprite)},
                                               Flipbooks{some(&ScoreMaker::flipbook)},
                                               Media{text(), time(), time(), mostly(1)}};
    for (const Track::Content& content : contents)
      made.tracks.push_back({text(), content, coin(), coin(), extras()});
    return made;
  }

  Random random_;
  std::uint64_t draws_ = 0;
};

template <class Value>
Value quietly(Result<Value> result, const Report& report) {
  if (result && !report.items.empty()) throw std::runtime_error(text_of(report));
  return must(std::move(result));
}

}  // namespace

Result<Score> read_troupe(std::string_view text, Report& report) {
  const Json json = must(parse_json(text));
  return troupe_format.read({text, &json}, report);
}

Score read_troupe(std::string_view text) {
  Report report;
  return quietly(read_troupe(text, report), report);
}

std::string write_troupe(const Score& score) {
  Report report;
  return quietly(troupe_format.write(score, {}, report), report);
}

Score random_score(std::uint64_t seed) {
  return ScoreMaker(seed).score();
}

}  // namespace troupe::test
