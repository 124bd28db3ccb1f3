#include <gmock/gmock.h>

#include "devices/vmc/sending.hpp"
#include "devices/vmc/udp.hpp"

namespace troupe::test {
namespace {

using devices::vmc::Address;
using testing::HasSubstr;

Score opening_the_mouth() {
  return score_of({curve_of("viseme.aa", {{0_ms, 0}, {500_ms, 1}, {1000_ms, 1}})});
}

TEST(Vmc, SendsSixtyWholeFramesASecondOnTimeInDatagramsThatNoNetworkSplits) {
  Sending sending;
  must(sending.play(opening_the_mouth()));
  const std::vector<Shown>& frames = sending.marionette.frames;
  ASSERT_GT(frames.size(), 60);
  for (std::size_t i = 0; i <= 60; ++i) {
    EXPECT_NEAR(frames[i].arrival.seconds(), static_cast<double>(i) / 60, 1e-4);
    EXPECT_NEAR(frames[i].time_s, frames[i].arrival.seconds(), 1e-6);
    EXPECT_NEAR(frames[i].blends.at("A"), std::min(2 * frames[i].time_s, 1.0F), 1e-3);
    EXPECT_EQ(frames[i].loaded, 1);
    EXPECT_EQ(frames[i].roots.at("root").rotation, Quaternion{});
    EXPECT_EQ(frames[i].bones.size(), 55);
  }
  EXPECT_LE(sending.marionette.largest_datagram, 1232);
  EXPECT_EQ(text_of(sending.report), "");
}

TEST(Vmc, LeavesTheAvatarStandingWithABlankFaceWhetherItEndsOrIsStopped) {
  for (const Time stop : {Time::endless(), 700_ms}) {
    Sending sending;
    sending.clock.stop = stop;
    sending.idle = "idle";
    must(sending.play(score_of({curve_of("viseme.aa", {{0_ms, 1}, {1000_ms, 1}}),
                                curve_of("head.yaw", {{0_ms, 0}, {500_ms, 40}, {1000_ms, 40}})})));
    const Shown& last = sending.marionette.frames.back();
    EXPECT_GT(sending.at(600_ms).blends.at("A"), 0.9F);
    for (const auto& [name, weight] : last.blends) EXPECT_EQ(weight, 0) << name;
    EXPECT_NEAR(last.bones.at("Head").rotation.y, sending.at(0_ms).bones.at("Head").rotation.y, 1e-5);
    EXPECT_GT(last.bones.at("LeftUpperArm").rotation.z, 0.4F) << "its arms hang down";
  }
}

TEST(Vmc, PlaysOnWhileNothingListens) {
  Sending sending;
  sending.which = std::to_string(Marionette().port);
  EXPECT_EQ(error_of(sending.play(opening_the_mouth())), "no error");
  EXPECT_EQ(sending.clock.now(), 1000_ms);
}

TEST(Vmc, ReachesAHostByItsNameOrByEitherKindOfAddress) {
  for (const std::string host : {"localhost", "127.0.0.1", "[::1]"}) {
    Sending sending(host == "[::1]");
    if (sending.marionette.port == 0) GTEST_SKIP() << "this machine has no IPv6";
    sending.which = host + ":" + std::to_string(sending.marionette.port);
    must(sending.play(opening_the_mouth()));
    EXPECT_GT(sending.marionette.frames.size(), 60) << host;
  }
}

TEST(Vmc, TakesWhatAnAddressLeavesOutFromTheUsualOne) {
  const std::map<std::string, Address> meanings{
      {"", {"usual", 7}},    {"9000", {"usual", 9000}},       {":9000", {"usual", 9000}},
      {"desk", {"desk", 7}}, {"desk:65535", {"desk", 65535}}, {"::1", {"::1", 7}},
      {"[::1]", {"::1", 7}}, {"[::1]:80", {"::1", 80}},       {"127.0.0.2", {"127.0.0.2", 7}}};
  for (const auto& [text, meaning] : meanings)
    EXPECT_EQ(must(devices::vmc::parse_address(text, {"usual", 7})), meaning) << text;
}

TEST(Vmc, ExplainsWhatIsNoAddress) {
  const auto error = [](const char* text) { return error_of(devices::vmc::parse_address(text, {})); };
  for (const char* text : {"0", "65536", "desk:", "desk:-1", "desk:80x", "[::1]:", "99999999999999999999"})
    EXPECT_THAT(error(text), HasSubstr("is no port; give a number from 1 to 65535")) << text;
  for (const char* text : {"[::1", "[::1]80", "udp://desk:80", "my desk"})
    EXPECT_THAT(error(text), HasSubstr("is no address; write HOST, PORT or HOST:PORT")) << text;
}

}  // namespace
}  // namespace troupe::test
