#include "devices/vector/settings.hpp"

#include <gmock/gmock.h>

#include "devices/address.hpp"
#include "devices/vector/stock.hpp"
#include "devices/vector/web/unlocked_robot.hpp"
#include "home.hpp"

namespace troupe::test {
namespace {

using namespace devices::vector;
using devices::authority_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Settings : public testing::Test {
 protected:
  Settings() {
    home.write("my robot.cert", pem);
    home.write("cut.cert", std::string(pem).erase(100, 65));
  }

  Result<Login> login_with(const std::string& text) const {
    home.write("sdk_config.ini", text);
    return choose_robot("").and_then(login_for);
  }

  void set_up_two() const {
    home.write("sdk_config.ini",
               "[00e20115]\nip=127.0.0.1\nname=Vector-A1B2\n[0060abcd]\nip=127.0.0.2\nname=Vector-Z9Y8\n");
  }

  Home home;
  std::string pem = robot_identity().certificate;
};

TEST_F(Settings, AreReadHoweverTheyWereSaved) {
  const std::string clean =
      "[00e20115]\ncert = my robot.cert\nip = 127.0.0.1\nname = Vector-A1B2\nguid = a+b/c==\n";
  std::string utf16 = "\xff\xfe";
  for (const char letter : clean) utf16 += {letter, '\0'};
  const std::string typed =
      "; mine\r\n[ 00e20115 ] # desk\r\n\tCERT: ~/.anki_vector/my robot.cert\r\n"
      "IP=127.0.0.1:443 ; wifi\r\nName = \"Vector-A1B2\"\r\nguid = 'a+b/c=='";
  const std::string merged =
      "[DEFAULT]\rip = 127.0.0.1\r[00e20115]\rcert = C:\\Users\\me\\.anki_vector\\my robot.cert\r"
      "name = old\rguid = a+b/c==\r\r[00E20115]\rname = Vector-A1B2\r";
  const std::string pasted = clean + "ip = old\n\u00a0 ip\u00a0=\u00a0127.0.0.1\u00a0\n";
  for (const std::string& text : {clean, "\xef\xbb\xbf" + clean, utf16, typed, merged, pasted}) {
    SCOPED_TRACE(text);
    const Login login = must(login_with(text));
    EXPECT_EQ(login.robot.serial, "00e20115");
    EXPECT_EQ(authority_of(login.robot.host, login.port), "127.0.0.1:443");
    EXPECT_EQ(login.robot.name, "Vector-A1B2");
    EXPECT_EQ(login.robot.token, "a+b/c==");
    EXPECT_EQ(login.certificate_pem, pem);
  }
  const Login other = must(login_with(clean + "ip = [::1]:8443"));
  EXPECT_EQ(authority_of(other.robot.host, other.port), "[::1]:8443");
}

TEST_F(Settings, AFaultNamesItsPlaceAndNeverTheToken) {
  EXPECT_THAT(error_of(choose_robot("")),
              AllOf(HasSubstr("sdk_config.ini"), HasSubstr("no robot is set up")));
  const std::string good = "[s]\ncert = my robot.cert\nip = 127.0.0.1\nname = Vector-A1B2\nguid = SECRET\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {good + "guid SECRET", "line 6"},
           {"guid = SECRET\n" + good, "line 1"},
           {good + "ip =", "[s]: error: \"ip\" is missing"},
           {good + "name =", "\"name\" is missing"},
           {good + "guid = SECRET\xc3\xa9", "no token has"},
           {good + "port = 65536", "from 1 to 65535"},
           {good + "cert = gone.cert", "gone.cert"},
           {good + "cert = sdk_config.ini", "not a whole PEM certificate"},
           {good + "cert = cut.cert", "not a whole PEM certificate"}})
    EXPECT_THAT(error_of(login_with(text)), AllOf(HasSubstr(message), Not(HasSubstr("SECRET"))));
}

TEST_F(Settings, OneOfSeveralRobotsMustBeNamed) {
  set_up_two();
  EXPECT_THAT(error_of(choose_robot("")), HasSubstr("00e20115 (Vector-A1B2), 0060abcd (Vector-Z9Y8)"));
  for (const char* which : {"0060ABCD", "vector-z9y8", "Z9Y8"})
    EXPECT_EQ(must(choose_robot(which)).host, "127.0.0.2");
  home.set("ANKI_ROBOT_SERIAL", "0060abcd");
  EXPECT_EQ(must(choose_robot("")).host, "127.0.0.2");
  EXPECT_EQ(must(choose_robot("A1B2")).host, "127.0.0.1");

  Report report;
  const auto listed = stock_kind.list(report);
  ASSERT_EQ(listed.size(), 2);
  EXPECT_EQ(listed[1].name, "vector:0060abcd");
  EXPECT_THAT(listed[1].description, HasSubstr("Vector-Z9Y8 at 127.0.0.2"));
}

TEST_F(Settings, AnUnlockedRobotMayBeNamedByItsAddress) {
  EXPECT_THAT(error_of(UnlockedRobot::named("")), HasSubstr("unlocked:ADDRESS"));
  set_up_two();
  EXPECT_EQ(must(UnlockedRobot::named("127.0.0.2")).identity(), "0060abcd");
  EXPECT_EQ(must(UnlockedRobot::named("127.0.0.3")).identity(), "127.0.0.3:8889");
  EXPECT_EQ(must(UnlockedRobot::named("[::1]:1,2")).identity(), "[::1]:2");
  EXPECT_EQ(must(UnlockedRobot::named("A1B2:1,2")).identity(), "00e20115");
  for (const char* typo : {"Vector-A1B3", "00e20116"})
    EXPECT_THAT(error_of(UnlockedRobot::named(typo)), HasSubstr("there is no robot"));
  EXPECT_THAT(error_of(UnlockedRobot::named("127.0.0.1:8889")), HasSubstr("ROBOT:8888,8889"));
}

}  // namespace
}  // namespace troupe::test
