// A program that holds Troupe may have set any locale.

#include <gmock/gmock.h>

#include <clocale>
#include <cstdlib>
#include <locale>

#include "score/locate.hpp"
#include "score/place.hpp"
#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {
namespace {

/// Numbers are written as in Germany until the end of the scope.
class DecimalCommas {
 public:
  DecimalCommas() {
    const Outcome made = run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder_ / "commas"});
    if (made.status != 0) throw std::runtime_error(made.err);
    setenv("LOCPATH", folder_.path.c_str(), 1);
    std::locale::global(std::locale("commas"));
  }
  DecimalCommas(const DecimalCommas&) = delete;
  DecimalCommas& operator=(const DecimalCommas&) = delete;
  ~DecimalCommas() {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
  }

 private:
  TemporaryFolder folder_;
};

/// A score in each format, and each of those as it is read back.
std::vector<std::string> in_every_format() {
  Report report;
  std::vector<std::string> files;
  for (const FormatInfo& format : formats()) {
    if (!format.writable || format.name == "gltf") continue;
    const char* example = format.touch_only ? "examples/heartbeat.troupe" : "examples/sneeze.troupe";
    const Score score = must(read_score(read_bytes(example), report)).score;
    files.push_back(must(write_score(score, format.extension, {}, report)));
    if (format.readable)
      files.push_back(must(write_score(must(read_score(files.back(), report)).score, "troupe", {}, report)));
  }
  files.push_back(text_of(report));
  return files;
}

TEST(Locale, DecimalCommasChangeNoFileAndNoMessage) {
  const std::vector<std::string> usual = in_every_format();
  const DecimalCommas commas;
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(in_every_format(), usual);
}

TEST(Locale, AMessagesPlaceIsFoundWithDecimalCommas) {
  const Score score{.timelines = {{.name = "a", .tracks = {{"cues", Signals{{{1500_us, "ping"}}}}}}}};
  const DecimalCommas commas;
  EXPECT_EQ(locate(score, place_of("a", "cues", 1500_us)).time, 1500_us);
}

}  // namespace
}  // namespace troupe::test
