#include "troupe/base/json.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "support/support.hpp"

namespace troupe {
namespace {

using namespace std::string_literals;
using test::error_of;
using test::must;
using testing::AllOf;
using testing::HasSubstr;

std::string wide(std::u32string_view text, int unit_bytes, bool big_endian) {
  std::string bytes;
  for (const char32_t unit : text) {
    for (int i = 0; i < unit_bytes; ++i)
      bytes += static_cast<char>(unit >> (8 * (big_endian ? unit_bytes - 1 - i : i)));
  }
  return bytes;
}

TEST(Json, ReadsAFileHoweverItWasSaved) {
  const Json clean = Json::Object{{"é€", Json::Array{1, "a//b,]"}}};
  const std::u32string text = U"{\"é€\": [1, \"a//b,]\"]}";
  for (const std::string& saved : {
           "\xEF\xBB\xBF{\"é€\": [1, \"a//b,]\"]}"s,
           "{\r\n\"é€\": [1,\r\n\"a//b,]\"]\r\n}\r\n"s,
           "// a \"note\r{\"é€\": /* \" */ [1, \"a//b,]\", /* last */ ], // end\n}"s,
           "{\"\xE9\x80\": [1, \"a//b,]\"]}"s,
           wide(U"\uFEFF" + text, 2, false),
           wide(U"\uFEFF" + text, 2, true),
           wide(U"\uFEFF" + text, 4, false),
           wide(text, 2, false),
           wide(text, 2, true),
           wide(text, 4, true),
       }) {
    EXPECT_EQ(must(parse_json(saved)), clean) << saved;
  }
}

TEST(Json, JoinsSurrogatePairs) {
  EXPECT_EQ(must(parse_json("\xFF\xFE\"\0\x3D\xD8\x00\xDE\"\0"s)), Json("😀"));
}

TEST(Json, ErrorsNameThePlaceAndTheCause) {
  EXPECT_THAT(error_of(parse_json("{\n  \"a\": 1\n  \"b\": 2}")),
              AllOf(HasSubstr("line 3"), HasSubstr("expected '}'")));
  EXPECT_THAT(error_of(parse_json("{\"a\":\n[1,\n2")),
              HasSubstr("ends inside the list that opens on line 2"));
  EXPECT_THAT(error_of(parse_json("{\"a\": 1,\n\"a\": 2}")),
              HasSubstr("line 2: error: \"a\" is given twice"));
  EXPECT_THAT(error_of(parse_json("[,]")), HasSubstr("line 1, column 2"));
  EXPECT_THAT(error_of(parse_json("[1] \0 [2]"s)), HasSubstr("more after the end"));
  EXPECT_THAT(error_of(parse_json("[1e999]")), HasSubstr("overflow"));
  EXPECT_THAT(error_of(parse_json("")), HasSubstr("before any JSON value"));
}

TEST(Json, NestsUpToTheLimit) {
  EXPECT_TRUE(parse_json(std::string(128, '[') + std::string(128, ']')));
  EXPECT_THAT(error_of(parse_json(std::string(129, '[') + std::string(129, ']'))), HasSubstr("limit of 128"));
}

TEST(Json, ValuesKnowTheirLines) {
  const Json json = must(parse_json("/* one\ntwo */ [\n1\n,\n{\n}]"));
  EXPECT_EQ(json.line(), 2U);
  EXPECT_EQ((*json.array())[0].line(), 3U);
  EXPECT_EQ((*json.array())[1].line(), 5U);
}

TEST(Json, FindsTheExactNameBeforeAnotherLetterCase) {
  const Json json = Json::Object{{"NAME", 1}, {"name", 2}};
  EXPECT_EQ(*json.find("name"), Json(2));
  EXPECT_EQ(*json.find("Name"), Json(1));
  EXPECT_EQ(json.find("other"), nullptr);
}

TEST(Json, KeepsLongIntegersAndNegativeZero) {
  const std::string text = "[18446744073709551615,-9007199254740993,-0.0,0.1]";
  EXPECT_EQ(to_compact_text(must(parse_json(text))), text);
}

TEST(Json, GivesWholeNumbersExactlyOrNotAtAll) {
  EXPECT_EQ(must(parse_json("18446744073709551615")).uint64(), UINT64_MAX);
  EXPECT_EQ(Json::exact(std::int64_t{INT64_MIN}).int64(), INT64_MIN);
  EXPECT_EQ(Json(-2.0).int64(), -2);
  EXPECT_FALSE(Json(-2.0).uint64());
  for (const char* text : {"9223372036854775808", "-9223372036854775809", "1.5", "1e17", "true"})
    EXPECT_FALSE(must(parse_json(text)).int64()) << text;
}

TEST(Json, ReadsValuesThatFollowOneAnother) {
  const Json::Array values = must(parse_json_sequence("{}[1] // two\n{}\n"));
  ASSERT_EQ(values.size(), 3);
  EXPECT_EQ(values[2].line(), 2);
  EXPECT_FALSE(parse_json_sequence("{} 1"));
}

TEST(Json, WritesOneTimedRecordToALine) {
  const Json json =
      Json::Object{{"items", Json::Array{Json::Object{{"time_ms", 1}, {"v", Json::Array{1, 2}}}}}};
  EXPECT_EQ(to_text(json), "{\n  \"items\": [\n    {\"time_ms\": 1, \"v\": [1, 2]}\n  ]\n}\n");
}

TEST(Json, ReadsBackWhatItWrites) {
  EXPECT_TRUE(rc::check([](double number, const std::string& bytes) {
    RC_PRE(std::isfinite(number));
    // Any bytes become valid text once, and then stay as they are.
    const Json json = must(parse_json(to_text(Json::Array{number, bytes})));
    RC_ASSERT(*(*json.array())[0].number() == number);
    RC_ASSERT(must(parse_json(to_compact_text(json))) == json);
  }));
}

}  // namespace
}  // namespace troupe
