#include "picture/puppet.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <map>

#include "pictures.hpp"
#include "support/support.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/character/visemes.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;
using Pictures = std::vector<NamedImage>;

constexpr int side = 100;
constexpr Rgba clear{0, 0, 0, 0};
constexpr Rgba yellow{255, 255, 0};

/// In hundredths of the canvas.
struct Patch {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

NamedImage painted(std::string name, Rgba colour, const std::vector<Patch>& patches, int size = side) {
  Image image = Image::filled(size, size, clear);
  for (const Patch& patch : patches) {
    for (int y = patch.top * size / side; y < (patch.top + patch.height) * size / side; ++y)
      std::fill_n(&image.at(patch.left * size / side, y), patch.width * size / side, colour);
  }
  return {std::move(name), std::move(image)};
}

NamedImage head(int size = side) {
  return painted("head", yellow, {{10, 10, 80, 80}}, size);
}

NamedImage mouth(std::string name, Rgba colour, int size = side) {
  return painted(std::move(name), colour, {{40, 70, 20, 10}}, size);
}

NamedImage eyes(std::string name, Rgba colour) {
  return painted(std::move(name), colour, {{20, 30, 20, 20}, {60, 30, 20, 20}});
}

NamedImage pupils(std::string name, Rgba colour) {
  return painted(std::move(name), colour, {{26, 36, 8, 8}, {66, 36, 8, 8}});
}

Pictures face_with(Pictures more) {
  more.insert(more.end(), {head(), mouth("mouth_closed", black), mouth("mouth_open", red)});
  return more;
}

class Stand {
 public:
  explicit Stand(Pictures own, Pictures built_in = {})
      : puppet_(must(Puppet::create(std::move(own), std::move(built_in), report_))),
        body_(puppet_.anatomy().channels) {}

  [[nodiscard]] std::string said() const { return text_of(report_); }

  [[nodiscard]] Image draw(const std::map<std::string, float>& values = {}, int width = side,
                           int height = side) const {
    std::vector<float> channels(body_.channels().size());
    for (const auto& [name, value] : values) channels.at(body_.find(name).value()) = value;
    return puppet_.draw(body_, channels, width, height);
  }

  [[nodiscard]] float frame(const std::string& channel, std::string_view name) const {
    const auto& choices = body_.channels()[body_.find(channel).value()].choices;
    const auto found = std::find(choices.begin(), choices.end(), name);
    EXPECT_NE(found, choices.end()) << name;
    return static_cast<float>(found - choices.begin());
  }

  [[nodiscard]] Rgba mouth_colour(std::string_view name) const {
    return draw({{"sprite.mouth", frame("sprite.mouth", name)}}).at(50, 75);
  }

 private:
  Report report_;
  Puppet puppet_;
  Body body_;
};

std::string refusal_of(Pictures own) {
  Report report;
  return error_of(Puppet::create(std::move(own), {}, report));
}

TEST(Puppet, StacksLayersInTheirOwnOrder) {
  const Image image = Stand(face_with({painted("body", blue, {{0, 50, 100, 50}}),
                                       painted("background", green, {{0, 0, 100, 100}})}))
                          .draw();
  EXPECT_EQ(image.at(2, 2), green);
  EXPECT_EQ(image.at(2, 75), blue);
  EXPECT_EQ(image.at(20, 75), yellow);
  EXPECT_EQ(image.at(50, 75), black);
}

TEST(Puppet, SpeaksEveryVisemeWithTwoMouthsAndSaysSo) {
  const Stand stand(face_with({}));
  for (const std::string_view viseme : viseme_names)
    EXPECT_EQ(stand.mouth_colour(viseme), viseme == "sil" || viseme == "PP" || viseme == "FF" ? black : red)
        << viseme;
  EXPECT_THAT(stand.said(), HasSubstr("mouth_open for TH DD"));
}

TEST(Puppet, ReadsNamesInAnyCaseWithAnySeparator) {
  const Stand stand(face_with({mouth("MOUTH-Oh", green), mouth("Mouth pp", blue)}));
  EXPECT_EQ(stand.mouth_colour("oh"), green);
  EXPECT_EQ(stand.mouth_colour("PP"), blue);
}

TEST(Puppet, ReadsLettersAsRhubarbsShapesOnlyAmongThose) {
  EXPECT_EQ(Stand({head(), mouth("mouth_A", blue), mouth("mouth_D", red)}).mouth_colour("PP"), blue);
  EXPECT_EQ(Stand({head(), mouth("mouth", black), mouth("mouth_A", blue), mouth("mouth_O", red)})
                .mouth_colour("aa"),
            blue);
}

TEST(Puppet, ReportsPicturesThatItWillNotShow) {
  const Stand stand(face_with({mouth("muoth_oh", green), mouth("mouth_E", blue), mouth("mouth_e", blue),
                               mouth("mouth_yawn", white)}));
  EXPECT_THAT(stand.said(), HasSubstr("did you mean \"mouth_oh\"?"));
  EXPECT_THAT(stand.said(), HasSubstr("\"mouth_E\" means the same"));
  EXPECT_THAT(stand.said(), HasSubstr("only where a sheet names them: mouth_yawn"));
  EXPECT_EQ(stand.mouth_colour("yawn"), white);
}

TEST(Puppet, BorrowsWhatAPartialFolderLacks) {
  for (const int size : {side, 3 * side}) {
    const Stand stand({mouth("mouth_aa", green, size)}, face_with({}));
    EXPECT_EQ(stand.draw().at(20, 20), yellow);
    EXPECT_EQ(stand.mouth_colour("aa"), green);
    EXPECT_EQ(stand.mouth_colour("sil"), black);
    EXPECT_THAT(stand.said(), HasSubstr("lends its pictures for head, the rest of mouth"));
  }
}

TEST(Puppet, BorrowsNothingForAFigureOfItsOwn) {
  const Pictures built_in = face_with({eyes("eyes", white)});
  EXPECT_EQ(count(Stand(face_with({}), built_in).draw(), white), 0);
  const Stand mute({head(2 * side)}, built_in);
  EXPECT_EQ(count(mute.draw(), white), 0);
  EXPECT_THAT(mute.said(), HasSubstr("no mouth to speak with"));
}

TEST(Puppet, ScalesPicturesOfAnotherResolution) {
  const Stand mixed({head(4 * side), mouth("mouth_closed", black), mouth("mouth_open", red)});
  EXPECT_TRUE(mixed.draw() == Stand(face_with({})).draw());
  EXPECT_THAT(mixed.said(), HasSubstr("scaled to fill the canvas of 100 x 100 pixels: head"));
}

TEST(Puppet, RefusesWhatItCannotPlace) {
  EXPECT_THAT(refusal_of(face_with({{"nose", Image::filled(30, 10)}})),
              testing::AllOf(HasSubstr("\"nose\""), HasSubstr("30 x 10")));
  EXPECT_THAT(refusal_of(face_with({{"nose", Image{side, side, {}}}})), HasSubstr("empty or damaged"));
  EXPECT_THAT(refusal_of({{"head", Image::filled(limits::picture_side + 1, 1)}}),
              HasSubstr("over the limit"));
  EXPECT_THAT(refusal_of({mouth("holiday", red)}), HasSubstr("LAYER_FRAME.png"));
  EXPECT_THAT(refusal_of({mouth("background", red)}), HasSubstr("only a background"));
}

TEST(Puppet, SlidesItsPupilsWithinTheWhites) {
  const Stand stand(
      face_with({eyes("eyes", white), painted("pupils", blue, {{22, 32, 16, 16}, {62, 32, 16, 16}})}));
  const Image left = stand.draw({{"puppet.look_x", 1}});
  EXPECT_EQ(left.at(24, 40), white);
  EXPECT_EQ(left.at(39, 40), blue);
  EXPECT_EQ(left.at(41, 40), yellow);
  const Image up = stand.draw({{"puppet.look_y", 1}});
  EXPECT_EQ(up.at(30, 30), blue);
  EXPECT_EQ(up.at(30, 46), white);
}

TEST(Puppet, SwitchesPupilsBySectorIfTheyAreDrawn) {
  const Stand stand(face_with(
      {eyes("eyes", white), pupils("pupils", blue), pupils("pupils_left", green), pupils("pupils_up", red)}));
  EXPECT_EQ(stand.draw({{"puppet.look_x", 0.2F}}).at(30, 40), blue);
  EXPECT_EQ(stand.draw({{"puppet.look_x", 0.9F}, {"puppet.look_y", 0.3F}}).at(30, 40), green);
  EXPECT_EQ(stand.draw({{"puppet.look_x", 0.3F}, {"puppet.look_y", 0.9F}}).at(30, 40), red);
  EXPECT_EQ(stand.draw({{"puppet.look_x", -1}}).at(30, 40), blue);
}

TEST(Puppet, ShutsEachEyeAlone) {
  const Stand stand(face_with({eyes("eyes", white), eyes("eyes_closed", green), pupils("pupils", blue)}));
  for (const Image& image : {stand.draw({{"puppet.lid_left", 1}}),
                             stand.draw({{"sprite.eyes", stand.frame("sprite.eyes", "wink")}})}) {
    EXPECT_EQ(image.at(70, 40), green);
    EXPECT_EQ(image.at(30, 40), blue);
  }
}

TEST(Puppet, LeavesSmilingEyesAloneInABlink) {
  const Stand stand(face_with({eyes("eyes", white), eyes("eyes_half", blue), eyes("eyes_happy", green)}));
  EXPECT_EQ(stand.draw({{"puppet.lid_left", 0.5F}}).at(70, 40), blue);
  EXPECT_EQ(stand.draw({{"puppet.lid_left", 0.5F}, {"sprite.eyes", stand.frame("sprite.eyes", "happy")}})
                .at(70, 40),
            green);
}

TEST(Puppet, BendsOnlyMouthsThatWereNotDrawnForAMood) {
  const Stand stand(face_with({mouth("mouth_sad", blue)}));
  const auto frowning = [&](std::string_view frame) {
    return stand.draw({{"puppet.corners", -1}, {"sprite.mouth", stand.frame("sprite.mouth", frame)}});
  };
  EXPECT_EQ(frowning("aa").at(41, 81), red);
  EXPECT_EQ(frowning("aa").at(50, 81), yellow);
  EXPECT_EQ(frowning("sad").at(41, 81), yellow);
}

TEST(Puppet, TurnsItsFaceToItsOwnLeft) {
  const Image image = Stand(face_with({})).draw({{"puppet.turn", 1}});
  EXPECT_EQ(image.at(42, 75), yellow);
  EXPECT_EQ(image.at(63, 75), black);
}

TEST(Puppet, StandsOnTheBottomOfAnOutputOfAnyShape) {
  const Stand stand(face_with({}));
  EXPECT_EQ(stand.draw({}, 300, 100).at(150, 75), black);
  EXPECT_EQ(stand.draw({}, 100, 300).at(50, 275), black);
  EXPECT_EQ(stand.draw({}, 0, -5).pixels.size(), 1U);
}

TEST(Puppet, TamesWildValues) {
  const Stand stand(face_with({}));
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  constexpr float endless = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(stand.draw({{"puppet.tilt", nan}, {"sprite.mouth", endless}}) == stand.draw());
  EXPECT_TRUE(stand.draw({{"puppet.tilt", endless}}) == stand.draw({{"puppet.tilt", 30}}));
}

}  // namespace
}  // namespace troupe::test
