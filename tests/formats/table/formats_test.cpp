#include "troupe/formats/table/formats.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "support/scores.hpp"
#include "support/support.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

std::string nod_to(const std::string& degrees) {
  return R"({"troupe": 1, "timelines": [{"name": "nod", "tracks": [{"name": "head", "type": "move", "motor": "head",
      "items": [{"time_ms": 33, "duration_ms": 99, "target": )" +
         degrees + "}]}]}]}";
}

Imported read(std::string_view bytes) {
  Report report;
  return must(read_score(bytes, report));
}

std::string nod_as(std::string_view format) {
  Report report;
  return must(write_score(read(nod_to("20")).score, format, {}, report));
}

std::string refusal(std::string_view bytes) {
  Report report;
  return error_of(read_score(bytes, report));
}

std::string findings(std::string_view bytes, std::string_view target) {
  Report report;
  must(check_for_target(bytes, target, {}, report));
  return text_of(report);
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(Formats, EachIsRecognisedByWhatItWrites) {
  std::vector<std::string_view> written;
  for (const FormatInfo& format : formats()) {
    const bool needs_avatar = format.name == "gltf";
    if (format.writable && !needs_avatar && !format.touch_only)
      written.push_back(read(nod_as(format.name)).format);
    if (!format.writable || !format.readable || !format.touch_only) continue;
    Report report;
    const Score tap = score_of({Launches{{{0_ms, "tap"}}}}, {}, {{"tap", Haptic{haptics::Transient{}}}});
    written.push_back(read(must(write_score(tap, format.extension, {}, report))).format);
  }
  EXPECT_THAT(written, testing::ElementsAre("troupe", "vrma", "vector-json", "vector-bin", "ivs", "ahap",
                                            "haptic", "android", "android"));
}

TEST(Formats, TextIsReadHoweverItWasSaved) {
  for (const char* format : {"troupe", "vector-json"}) {
    const std::string text = nod_as(format);
    for (const std::string& saved :
         {"\xef\xbb\xbf" + text, "// A nod\r\n" + text, "/* A nod */" + text, std::string(5000, '\n') + text,
          utf16(text, false), utf16("// A nod\n" + text, true), utf16(text, false).substr(2)}) {
      EXPECT_EQ(read(saved).score, read(text).score);
    }
  }
}

TEST(Formats, AVectorClipMayBeNamedAfterAMemberOfAScore) {
  for (const char* name : {"troupe", "timelines"}) {
    std::string text = nod_as("vector-json");
    EXPECT_EQ(read(text.replace(text.find("nod"), 3, name)).format, "vector-json");
  }
}

TEST(Formats, FlatcsBareNamesAreNoSyntaxError) {
  const Imported imported = read(R"({ clips: [ { Name: "nod", keyframes: { HeadAngleKeyFrame: [
      { triggerTime_ms: 33, durationTime_ms: 99, angle_deg: 20 } ] } } ] })");
  EXPECT_EQ(imported.score.timelines.at(0).name, "nod");
}

TEST(Formats, ABinaryClipMayBeginWithABracket) {
  // The file begins with the offset of its root table, and every other offset is relative.
  const std::string clip = nod_as("vector-bin");
  const int root = static_cast<unsigned char>(clip[0]);
  for (const char bracket : {'{', '['}) {
    const std::string moved = bracket + std::string(bracket - root + 3, '\0') + clip.substr(4);
    EXPECT_THAT(refusal(moved), testing::Not(testing::AnyOf(HasSubstr("JSON"), HasSubstr("column"))));
  }
}

TEST(Formats, AFileOfAnotherKindIsNamedWithTheFormatsThatAreRead) {
  const std::vector<std::pair<std::string, const char*>> files{
      {"", "is empty"},
      {" \r\n", "blank"},
      {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "a PNG picture"},
      {"RIFF\x24\0\0\0WAVEfmt "s, "a WAV sound"},
      {"PK\x03\x04\x14\0\0\0\0\0"s, "a zip archive"},
      {"<?xml version=\"1.0\"?><a/>", "XML"},
      {utf16("<a/>", false), "XML"},
      {"\n<!DOCTYPE html>", "a web page"},
      {"{\\rtf1\\ansi}", "rich text"},
      {"```json\n{}\n```\n", "``` lines"},
      {"Dear robot,\n", "plain text"},
      {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
      {R"({"layers": {"version": "2.0"}})", R"(JSON of another kind, whose first member is "layers")"},
      {"[1, 2]", "JSON that holds only a list"},
      {"\xff\xff\xff\xff\x01\x02\x03\x04\x05", "binary data"},
  };
  for (const auto& [bytes, kind] : files) {
    EXPECT_THAT(refusal(bytes),
                AllOf(HasSubstr(kind), HasSubstr("troupe, gltf, vrma, vector-json, vector-bin, cozmo-bin")));
  }
}

TEST(Formats, ASyntaxErrorKeepsItsLineAndColumn) {
  EXPECT_THAT(refusal("{\n  \"troupe\": 1\n  \"timelines\": []\n}"),
              ContainsRegex("^line 3, column [0-9]+: error"));
}

TEST(Formats, AStrayControlCharacterIsASyntaxError) {
  EXPECT_THAT(refusal("{\n  \"troupe\": 1,\n  \x1b[0m}"), testing::StartsWith("line 3, column"));
}

TEST(Formats, TextCutShortAnywhereIsRefusedWithItsPlace) {
  for (const char* format : {"troupe", "vector-json"}) {
    const std::string text = nod_as(format);
    for (std::size_t size = 1; size <= text.rfind('}'); ++size) {
      EXPECT_THAT(refusal(text.substr(0, size)), ContainsRegex("^line [0-9]+, column")) << size;
    }
  }
}

TEST(Formats, WhateverIsReadFromADamagedFileCanBeSaved) {
  const std::vector<std::string> files{nod_as("troupe"), nod_as("vector-json"), nod_as("vector-bin")};
  EXPECT_TRUE(rc::check([&](std::uint8_t byte, std::uint64_t seed) {
    for (std::string bytes : files) {
      bytes[Random(seed).bits() % bytes.size()] = static_cast<char>(byte);
      Report report;
      const Result<Imported> imported = read_score(bytes, report);
      if (imported) {
        RC_ASSERT(error_of(write_score(imported->score, "troupe", {}, report)) == "no error");
      } else {
        RC_ASSERT(!imported.error().cause.empty());
      }
    }
  }));
}

TEST(Formats, AFilePastTheLimitIsRefused) {
  EXPECT_THAT(refusal(std::string(limits::file_bytes + 1, ' ')), HasSubstr("limit of 256 MiB"));
}

TEST(Formats, WritingNamesTheFormatsThatCanBeWritten) {
  for (const char* format : {"cozmo-bin", "mp3"}) {
    Report report;
    EXPECT_THAT(
        error_of(write_score({}, format, {}, report)),
        AllOf(HasSubstr(format), testing::EndsWith("troupe, gltf, vrma, vector-json, vector-bin, ivs, ahap, "
                                                   "haptic, android, kotlin, rumble, web-vibration, wav")));
  }
}

TEST(CheckForTarget, FindsNothingInAGoodClip) {
  for (const char* format : {"troupe", "vector-json", "vector-bin"}) {
    for (const char* target : {"vector", "Vector-Bin", "vector-json", "troupe"}) {
      EXPECT_EQ(findings(nod_as(format), target), "") << format << " for " << target;
    }
  }
}

TEST(CheckForTarget, JudgesAScoreAsItWouldBeExported) {
  EXPECT_EQ(findings(nod_to("80"), "vector"),
            "clip \"nod\", track \"head\", 33 ms: warning: the head.angle of 80 is clamped to 45\n");
}

TEST(CheckForTarget, JudgesTheTargetsOwnFileAsItStands) {
  // An export would put these keys in order.
  EXPECT_THAT(findings(R"({"nod": [
      {"Name": "HeadAngleKeyFrame", "triggerTime_ms": 99, "durationTime_ms": 33, "angle_deg": 1, "angleVariability_deg": 0},
      {"Name": "HeadAngleKeyFrame", "triggerTime_ms": 0, "durationTime_ms": 33, "angle_deg": 2, "angleVariability_deg": 0}]})",
                       "vector"),
              HasSubstr("error"));
}

TEST(CheckForTarget, NamesTheTargetsWhenGivenAnother) {
  Report report;
  EXPECT_THAT(error_of(check_for_target(nod_to("0"), "toaster", {}, report)),
              AllOf(HasSubstr("toaster"), HasSubstr("troupe, gltf, vrma, vector, vector-json, vector-bin")));
}

}  // namespace
}  // namespace troupe::test
