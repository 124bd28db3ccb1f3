#include <fmt/format.h>

#include "schemas.hpp"

namespace troupe::schema {
namespace {

Result<std::string> crate(std::string_view digits) {
  return normalise(sample(), crate_id, hex(digits));
}

Result<std::string> crate_from(std::string_view json) {
  return from_json(sample(), crate_id, json_of(json));
}

TEST(Normalise, FillsInAbsentSingularFields) {
  EXPECT_EQ(must(crate("")), hex("08 00 28 03"));
  EXPECT_EQ(must(normalise(sample(), 54, "")).size(), 29);
}

TEST(Normalise, SortsFieldsPacksListsAndKeepsTheLastSingular) {
  EXPECT_EQ(must(crate("18 36 08 01 1a 01 35 28 04 18 f8 55 08 82 00")),
            hex("08 02 1a 04 36 35 f8 55 28 04"));
}

TEST(Normalise, ReadsAListOfOneAsASingularField) {
  EXPECT_EQ(must(crate("0a 01 07")), hex("08 07 28 03"));
}

TEST(Normalise, GivesANegativeInt32TenBytes) {
  EXPECT_EQ(must(crate("08 ff ff ff ff 0f")), hex("08 ff ff ff ff ff ff ff ff ff 01 28 03"));
}

TEST(Normalise, KeepsTheLastValueOfAMapsKey) {
  EXPECT_EQ(must(crate("22 03 0a 01 62 22 03 0a 01 61 22 05 10 01 0a 01 62")),
            hex("08 00 22 05 0a 01 62 10 01 22 05 0a 01 61 10 00 28 03"));
}

TEST(Normalise, KeepsWhatTheSchemaLacksButJsonWarnsOfIt) {
  const std::string data = must(crate("78 01 32 01 ff 28 09"));
  EXPECT_EQ(data, hex("08 00 28 09 32 01 ff 78 01"));
  Report report;
  EXPECT_EQ(*must(to_json(sample(), crate_id, data, &report)).find("wood"), Json(9));
  EXPECT_THAT(test::text_of(report), HasSubstr("game.Crate: warning: the schema has no field 6"));
}

TEST(Normalise, NamesThePlaceAndCauseOfBadBytes) {
  EXPECT_EQ(error_of(normalise(sample(), 777, "")), "error: the schema has no component 777");
  EXPECT_EQ(error_of(crate("12 05 61")), "game.Crate: error: the bytes are damaged or cut short");
  EXPECT_EQ(error_of(crate("12 01 ff")), "game.Crate.label: error: the string is not UTF-8");
  EXPECT_EQ(error_of(crate("0d 00 00 00 00")), "game.Crate.weight: error: wire type 5 cannot hold int32");
  EXPECT_EQ(error_of(crate("18 80 80 80 80 10")),
            "game.Crate.sizes: error: the number is out of range for uint32");
  EXPECT_THAT(error_of(crate("42 04 1a 00 18 00")), HasSubstr("game.Crate.tree.forks[1]: error"));
  EXPECT_THAT(error_of(crate("22 02 08 01")), HasSubstr("game.Crate.flags[0].key: error"));
  EXPECT_THAT(error_of(crate("4a 05 b2 03 02 08 01")),
              HasSubstr("contents.improbable.Position.coords: error"));
}

TEST(Normalise, NamesItsLimits) {
  std::string tree;
  for (int levels = 1; levels < 128; ++levels) tree = bytes_field(1, tree);
  EXPECT_EQ(must(normalise(sample(), "game.Tree", tree)), tree);
  EXPECT_THAT(error_of(normalise(sample(), "game.Tree", bytes_field(1, tree))),
              HasSubstr("limit of 128 levels"));

  std::string doubling = "package p; type T40 { string s = 1; }";
  for (int i = 0; i < 40; ++i) doubling += fmt::format("type T{0} {{ T{1} a = 1; T{1} b = 2; }}", i, i + 1);
  EXPECT_THAT(error_of(normalise(must(compile_text(doubling)), "p.T0", "")), HasSubstr("limit of 16 MiB"));
}

TEST(Normalise, LeavesAnUpdatesAbsentFieldsAbsent) {
  const Update update{hex("1a 00 12 01 61 78 01"), {4, 2, 4}, hex("0a 00 12 00 0a 02 10 04")};
  const std::string origin = must(normalise(sample(), "improbable.Coordinates", ""));
  const Update expected{
      hex("12 01 61"), {3, 4}, hex("0a 02 0a 00") + bytes_field(2, origin) + hex("0a 04 0a 00 10 04")};
  EXPECT_EQ(must(normalise(sample(), crate_id, update)), expected);
}

TEST(Normalise, RefusesABadUpdate) {
  const auto error = [](const Update& update) { return error_of(normalise(sample(), crate_id, update)); };
  EXPECT_THAT(error({.cleared = {1}}),
              HasSubstr("game.Crate.weight: error: only an option, a list or a map"));
  EXPECT_THAT(error({.cleared = {6}}), HasSubstr("there is no field 6"));
  EXPECT_THAT(error({.events = hex("1a 00")}), HasSubstr("there is no event 3"));
  EXPECT_THAT(error({.events = hex("0a 03 0a 01 ff")}), HasSubstr("game.Crate.knocked.text: error"));
}

TEST(Normalise, ChecksEachSideOfACommand) {
  EXPECT_EQ(must(normalise_request(sample(), crate_id, 1, "")), "");
  EXPECT_EQ(must(normalise_response(sample(), crate_id, 1, "")), hex("0a 00"));
  EXPECT_THAT(error_of(normalise_request(sample(), crate_id, 0, "")), HasSubstr("there is no command 0"));
  EXPECT_THAT(error_of(normalise_response(sample(), crate_id, 2, "")), HasSubstr("there is no command 2"));
}

TEST(Transient, FieldsAreEmptiedAtAnyDepth) {
  const std::string data =
      must(crate_from(R"({"weight": 2, "holders": ["5"], "tree": [{"forks": [{"ants": [1]}]}]})"));
  EXPECT_EQ(without_transient(sample(), crate_id, data),
            must(crate_from(R"({"weight": 2, "tree": [{"forks": [{}]}]})")));
  EXPECT_EQ(without_transient(sample(), 777, data), data);
}

TEST(Transient, DataThatCanHoldNoneIsNotRead) {
  const Schema schema = must(compile_text(R"(package p;
      type Tree { list<Tree> forks = 1; } type Mark { transient list<int32> ants = 1; }
      component Plain { id = 1000; int32 count = 1; Tree tree = 2; }
      component Deep { id = 1001; int32 count = 1; map<int32, Mark> marks = 2; }
      component Holder { id = 1002; int32 count = 1; list<Entity> held = 2; })"));
  const std::string count_twice = hex("08 01 08 02");
  EXPECT_EQ(without_transient(schema, 1000, count_twice), count_twice);
  EXPECT_EQ(without_transient(schema, 1001, count_twice), hex("08 02"));
  EXPECT_EQ(without_transient(schema, 1002, count_twice), hex("08 02"));
}

TEST(JsonValues, HaveTheSpecifiedForm) {
  const Schema schema = must(compile_text(R"(package p; enum E { A = 1; } type T {
      uint64 big = 1; sint64 low = 2; EntityId id = 3; list<float> reals = 4; bytes raw = 5; option<E> e = 6;
      map<bool, sfixed32> m = 7; Entity held = 8; list<string> none = 9; })"));
  const std::string text =
      R"({"big":18446744073709551615,"low":-9223372036854775808,"id":"9007199254740993",)"
      R"("reals":[0.1,-0.0,"NaN","-Infinity"],"raw":"Zm9v","e":["A"],"m":[{"key":true,"value":-1}],)"
      R"("held":{"improbable.Persistence":{}},"none":[]})";
  const std::string data = must(from_json(schema, "p.T", json_of(text)));
  EXPECT_EQ(to_compact_text(must(to_json(schema, "p.T", data))), text);
  EXPECT_THAT(data, HasSubstr(hex("3a 07 08 01 15 ff ff ff ff 42 03 ba 03 00")));
}

TEST(JsonValues, MayBeWrittenLoosely) {
  EXPECT_EQ(must(crate_from(R"({"weight": "7", "label": "a", "sizes": null, "wood": 4, "holders": [5]})")),
            must(crate_from(R"({"weight": 7, "label": ["a"], "wood": "ASH", "holders": ["5"]})")));
}

TEST(JsonValues, NameTheLineAndPlaceOfAFault) {
  EXPECT_EQ(
      error_of(crate_from("{\n\"sizes\": [1,\n-2]}")),
      "line 3, game.Crate.sizes[1]: error: this is -2, but must be a whole number from 0 to 4294967295");
  EXPECT_THAT(error_of(crate_from(R"({"wieght": 1})")), HasSubstr(R"(did you mean "weight"?)"));
  EXPECT_THAT(error_of(crate_from(R"({"weight": 1.5})")), HasSubstr("must be a whole number"));
  EXPECT_THAT(error_of(crate_from(R"({"weight": 2147483648})")), HasSubstr("to 2147483647"));
  EXPECT_THAT(error_of(crate_from(R"({"holders": [9223372036854775808]})")), HasSubstr("holders[0]"));
  EXPECT_THAT(error_of(crate_from(R"({"wood": "ELM"})")), HasSubstr(R"(game.Wood has no value "ELM")"));
  EXPECT_THAT(error_of(crate_from(R"({"label": ["a", "b"]})")), HasSubstr("one item at most"));
  EXPECT_THAT(error_of(crate_from(R"({"flags": [{"key": "a"}]})")), HasSubstr("needs both"));
}

TEST(JsonValues, HoldAnUpdate) {
  const Json json = json_of(R"({"fields": {"weight": 3, "sizes": []},
      "events": [{"fell": {"x": 1, "y": 0, "z": 0}}, {"knocked": {"text": "", "wood": [], "marks": []}}]})");
  const Update update = must(update_from_json(sample(), crate_id, json));
  EXPECT_EQ(update.fields, hex("08 03"));
  EXPECT_THAT(update.cleared, testing::ElementsAre(3));
  EXPECT_EQ(must(to_json(sample(), crate_id, update)), json);
}

TEST(Values, RoundTripThroughJsonText) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 200; ++round) {
    const std::string data =
        must(normalise(sample(), everything_id, random_bytes(*sample().type("game.Fields"), random)));
    ASSERT_EQ(must(normalise(sample(), everything_id, data)), data);
    const std::string text = to_text(must(to_json(sample(), everything_id, data)));
    ASSERT_EQ(must(from_json(sample(), everything_id, json_of(text))), data) << text;
  }
}

TEST(Values, AreRefusedOrMadeCanonicalAfterAnyMutation) {
  std::mt19937_64 random(3);
  int accepted = 0;
  for (int round = 0; round < 10'000; ++round) {
    const std::string bytes = mutated(random_bytes(sample().component(crate_id)->own, random, 3), random);
    const auto data = normalise(sample(), crate_id, bytes);
    if (!data) continue;
    ++accepted;
    ASSERT_EQ(must(normalise(sample(), crate_id, *data)), *data);
    const auto json = to_json(sample(), crate_id, *data);
    if (!json) {
      ASSERT_THAT(error_of(json), HasSubstr("the schema has no component"));
    }
  }
  EXPECT_GT(accepted, 200);
  EXPECT_LT(accepted, 9000);
}

}  // namespace
}  // namespace troupe::schema
