#include "schema/changes.hpp"

#include <limits>

#include "schemas.hpp"

namespace troupe::schema {
namespace {

const Type& crate() {
  return sample().component(crate_id)->own;
}

Update random_update(std::mt19937_64& random) {
  Update update{.fields = random_bytes(crate(), random)};
  for (const Field& field : crate().fields) {
    if (field.shape != Field::Shape::singular && random() % 2 == 0) update.cleared.push_back(field.id);
  }
  if (random() % 2 == 0) update.events = bytes_field(1, random_bytes(*sample().type("game.Note"), random));
  return must(normalise(sample(), crate_id, update));
}

TEST(Wire, MatchesAnEntityOfARealSnapshot) {
  const std::string bytes =
      hex("b2 03 1d 0a 1b 09 00 00 00 00 00 00 f0 3f 11 00 00 00 00 00 00 00 40 19 00 00 00 00 00 00 08 40 "
          "ba 03 00");
  const Entity entity = must(entity_from_json(
      sample(),
      json_of(
          R"({"improbable.Persistence": {}, "improbable.Position": {"coords": {"x": 1, "y": 2, "z": 3}}})")));
  EXPECT_EQ(pack(entity.components), bytes);
  EXPECT_EQ(must(unpack(bytes)), entity.components);
  EXPECT_EQ(wire::find(wire::bytes_of(entity.components.at(54), 1), 3)->as_double(), 3);
}

TEST(Wire, KeepsEveryVarintAndZigzag) {
  using Limits = std::numeric_limits<std::int64_t>;
  EXPECT_EQ(wire::zigzag(-2), 3);
  for (const std::int64_t value : std::vector<std::int64_t>{0, 63, -64, 64, Limits::min(), Limits::max()}) {
    std::string bytes;
    wire::put_varint(bytes, wire::zigzag(value));
    wire::Reader reader(bytes);
    EXPECT_EQ(wire::unzigzag(reader.varint()), value);
    EXPECT_TRUE(reader.empty() && !reader.failed());
  }
}

TEST(Wire, FailsOnWhatIsNoField) {
  for (const char* digits :
       {"08", "08 80", "00 00", "0b", "09 00", "0a 02 00", "0a ff ff ff ff ff ff ff ff ff 01",
        "08 80 80 80 80 80 80 80 80 80 80 00", "80 80 80 80 10 00"}) {
    const std::string bytes = hex(digits);
    wire::Reader reader(bytes);
    EXPECT_FALSE(reader.field()) << digits;
    EXPECT_TRUE(reader.failed()) << digits;
  }
  EXPECT_THAT(error_of(unpack(hex("08 01"))), HasSubstr("must be a message"));
}

TEST(Changes, ReplaceAndClearWholeFields) {
  std::string data = hex("08 01 12 01 61 22 00 22 00");
  schema::apply({.fields = hex("22 02 10 01 18 05"), .cleared = {2}}, data);
  EXPECT_EQ(data, hex("08 01 18 05 22 02 10 01"));
}

TEST(Changes, MergeAsTheyWouldApplyInTurn) {
  std::mt19937_64 random(4);
  for (int round = 0; round < 500; ++round) {
    const std::string start = must(normalise(sample(), crate_id, random_bytes(crate(), random)));
    std::string in_turn = start;
    std::string events;
    Update merged;
    for (auto count = random() % 5; count > 0; --count) {
      const Update update = random_update(random);
      schema::apply(update, in_turn);
      events += update.events;
      merge(merged, update);
    }
    std::string at_once = start;
    schema::apply(merged, at_once);
    ASSERT_EQ(at_once, in_turn);
    ASSERT_EQ(merged.events, events);
    ASSERT_EQ(must(normalise(sample(), crate_id, merged)), merged);
    ASSERT_EQ(must(normalise(sample(), crate_id, at_once)), at_once);
  }
}

TEST(Changes, ReplaceOneValueWithAnother) {
  std::mt19937_64 random(5);
  for (int round = 0; round < 200; ++round) {
    std::string data = must(normalise(sample(), crate_id, random_bytes(crate(), random)));
    const std::string after = must(normalise(sample(), crate_id, random_bytes(crate(), random)));
    schema::apply(replacement(data, after), data);
    ASSERT_EQ(data, after);
  }
}

}  // namespace
}  // namespace troupe::schema
