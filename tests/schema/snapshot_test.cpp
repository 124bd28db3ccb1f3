#include "troupe/schema/snapshot.hpp"

#include "schemas.hpp"

namespace troupe::schema {
namespace {

constexpr std::string_view text_form = R"(# An old world.
entity {
  entity_id: 7
  entity_state {
    [schema.improbable.Position.component_extension] { field1_coords { field1_x: 1.5 field2_y: -0 field3_z: -inf } }
    [schema.game.Crate.component_extension] {
      field2_label: "caf\303\251" " #1"
      field3_sizes: 1
      field3_sizes: [2, 3]
      field4_flags { key: "wet" value: true }
      field5_wood: ASH
    }
  }
}
entity { entity_id: 8 entity_state {} }
)";

constexpr std::string_view json_form = R"({"__entity_id": "7",
  "improbable.Position": {"coords": {"x": 1.5, "y": -0.0, "z": "-Infinity"}},
  "game.Crate": {"label": ["café #1"], "sizes": [1, 2, 3], "flags": [{"key": "wet", "value": true}], "wood": "ASH"}
}{"__entity_id": "8"} // The end.
)";

Result<std::vector<Entity>> read(std::string_view bytes) {
  return read_snapshot(sample(), bytes);
}

std::vector<Entity> random_entities(std::mt19937_64& random) {
  std::vector<Entity> entities(random() % 4);
  for (Entity& entity : entities) {
    entity.id = static_cast<EntityId>(random() >> 1);
    for (const ComponentId id : {ComponentId{50}, ComponentId{58}, crate_id, everything_id}) {
      if (random() % 2 == 0) continue;
      entity.components[id] =
          must(normalise(sample(), id, random_bytes(*sample().component(id)->data.type, random, 3)));
    }
  }
  return entities;
}

TEST(Snapshot, HasTheRecordsOfTheBinaryForm) {
  EXPECT_EQ(binary_snapshot({}), hex("00 02 08 01"));
  EXPECT_EQ(binary_snapshot(std::vector<Entity>{{100, {{55, ""}}}}),
            hex("00 09 12 07 08 64 1a 03 ba 03 00 02 08 01"));
}

TEST(Snapshot, RoundTripsInBothForms) {
  std::mt19937_64 random(6);
  for (int round = 0; round < 60; ++round) {
    const std::vector<Entity> entities = random_entities(random);
    Report report;
    ASSERT_EQ(must(read(binary_snapshot(entities))), entities);
    ASSERT_EQ(must(read(must(json_snapshot(sample(), entities, report)))), entities);
    ASSERT_TRUE(report.items.empty());
  }
}

TEST(Snapshot, ReadsTheTextFormAndLooseObjectsAlike) {
  const std::vector<Entity> entities = must(read(json_form));
  EXPECT_EQ(entities.size(), 2);
  EXPECT_EQ(must(read(text_form)), entities);
  std::string big_endian;
  for (const char c : text_form) big_endian.append({'\0', c});
  EXPECT_EQ(must(read(big_endian)), entities);
}

TEST(Snapshot, KeepsUnknownComponentsOnlyInTheBinaryForm) {
  const std::vector<Entity> entities = {{3, {{777, "anything"}}}};
  EXPECT_EQ(must(read(binary_snapshot(entities))), entities);
  Report report;
  EXPECT_EQ(error_of(json_snapshot(sample(), entities, report)),
            "entity 3: error: the schema has no component 777");
}

TEST(Snapshot, WarnsOnceOfAFieldThatJsonLeavesOut) {
  Report report;
  EXPECT_TRUE(json_snapshot(
      sample(), std::vector<Entity>{{1, {{55, hex("08 01")}}}, {2, {{55, hex("08 01")}}}}, report));
  ASSERT_EQ(report.items.size(), 1);
  EXPECT_EQ(report.items[0].place, "entity 1, improbable.Persistence");
}

TEST(Snapshot, WritesNoJsonThatIsTooDeepToRead) {
  std::string tree;
  for (int levels = 0; levels < 70; ++levels) tree = bytes_field(1, tree);
  Report report;
  const std::vector<Entity> entities = {{1, {{crate_id, bytes_field(8, tree)}}}};
  EXPECT_THAT(error_of(json_snapshot(sample(), entities, report)), HasSubstr("limit of 128 levels"));
}

TEST(Snapshot, NoticesBeingCutShortAnywhere) {
  const std::string bytes = binary_snapshot(must(read(json_form)));
  for (std::size_t size = 1; size < bytes.size(); ++size)
    EXPECT_THAT(error_of(read(bytes.substr(0, size))), HasSubstr("cut short")) << size;
}

TEST(Snapshot, NamesThePlaceOfAFault) {
  EXPECT_THAT(error_of(read("")), HasSubstr("the file holds nothing"));
  EXPECT_THAT(error_of(read("PK\3\4")), HasSubstr("this is not a snapshot"));
  EXPECT_EQ(error_of(read("[\n{}]")), R"(line 2: error: this entity has no "__entity_id")");
  EXPECT_EQ(error_of(read(R"([{"__entity_id": "0"}])")), "entity 0: error: an entity's id must be above 0");
  EXPECT_EQ(error_of(read(R"({"__entity_id": 4} {"__entity_id": "4"})")),
            "entity 4: error: two entities have this id");
  EXPECT_THAT(error_of(read("{\"__entity_id\": 4}\n{\"a\" ]}")), HasSubstr("line 2, column 6"));
  EXPECT_THAT(error_of(read("{\"__entity_id\": 4}\n{")), HasSubstr("cut short"));
  EXPECT_THAT(error_of(read("{\"__entity_id\": 4,\n\"game.Crat\": {}}")),
              testing::AllOf(HasSubstr("line 2"), HasSubstr(R"(did you mean "game.Crate"?)")));
  EXPECT_EQ(error_of(read("entity {\n entity_id: 1\n state {} }")),
            R"(line 3: error: expected "entity_id" or "entity_state", but found "state")");
  EXPECT_THAT(error_of(read("entity { entity_state { [game.Crate] { field8_tree " +
                            repeated("{ field1_next ", 100'000))),
              HasSubstr("limit of 128 levels"));
}

TEST(Snapshot, IsRefusedOrWholeAfterAnyMutation) {
  std::mt19937_64 random(7);
  for (const std::string& form :
       {std::string(text_form), std::string(json_form), binary_snapshot(must(read(json_form)))}) {
    for (int round = 0; round < 3000; ++round) {
      const auto entities = read(mutated(form, random));
      if (entities) {
        ASSERT_EQ(must(read(binary_snapshot(*entities))), *entities);
      } else {
        ASSERT_NE(entities.error().cause, "");
      }
    }
  }
}

}  // namespace
}  // namespace troupe::schema
