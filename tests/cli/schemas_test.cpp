#include "cli.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view lamp = R"(package game;
import "improbable/standard_library.schema";
enum Hue { RED = 0; BLUE = 1; }
type Flash { map<string, EntityId> seen = 1; option<Entity> spark = 2; }
type a_b {}
type a { type b {} }
component Lamp {
  id = 1000;
  option<Hue> hue = 1;
  list<bytes> notes = 2;
  event Flash flashed;
  command Flash aim(improbable.Coordinates);
})";

constexpr std::string_view lamp_user = R"(import type { Components, game_Flash } from "./types";
type Lamp = Components["game.Lamp"];
const flash: game_Flash = { seen: [{ key: "a", value: 1n }], spark: { "improbable.Persistence": {} } };
export const lamp: Lamp = {
  id: 1000,
  data: { hue: null, notes: [new Uint8Array()] },
  events: { flashed: flash },
  commands: { aim: { request: { x: 0, y: 0, z: 0 }, response: flash } },
};
// @ts-expect-error
export const hue: Lamp["data"]["hue"] = "GREEN";
)";

class Schemas : public Cli {
 protected:
  Schemas() { file("root/lamp.schema", lamp); }

  /// Of every TypeScript file in the folder.
  void expect_to_type_check() const {
    const std::string project =
        file("tsconfig.json", R"({"compilerOptions": {"target": "es2022", "lib": ["es2022"], "types": []}})");
    const Outcome outcome = run_program({"node_modules/.bin/tsc", "--strict", "--noEmit", "-p", project});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }
};

TEST_F(Schemas, CompileToABundle) {
  EXPECT_THAT(messages({"schema", path("root"), "--bundle", path("b.json")}),
              HasSubstr("compiled 1 file: 4 types, 1 enum, 1 component"));
  EXPECT_THAT(read_bytes(path("b.json")), HasSubstr(R"("componentId": 1000)"));
}

TEST_F(Schemas, WithFaultsListThemAllAndWriteNothing) {
  const std::string bad =
      file("more/bad.schema", "package p;\ntype A { X x = 1; }\ncomponent C { id = 1000; }");
  const std::string said = messages({"schema", path("root"), path("more"), "--bundle", path("b.json")}, 1);
  EXPECT_THAT(said, HasSubstr(bad + ": line 2, column 10: error"));
  EXPECT_THAT(said, HasSubstr("component id 1000 is taken by game.Lamp"));
  EXPECT_FALSE(std::filesystem::exists(path("b.json")));
}

TEST_F(Schemas, AreNeverReplacedByAnOutput) {
  messages({"schema", path("root"), "--bundle", path("root/lamp.schema")}, 1);
  EXPECT_EQ(read_bytes(path("root/lamp.schema")), lamp);
}

TEST_F(Schemas, MustBeFoundInEachRoot) {
  file("other/notes.txt", "");
  EXPECT_THAT(messages({"schema", path("other")}, 1), HasSubstr("there is no .schema file here"));
}

TEST_F(Schemas, GiveTypesThatDescribeValues) {
  succeed({"schema", path("root"), "--typescript", path("types.ts")});
  file("user.ts", lamp_user);
  expect_to_type_check();
}

TEST_F(Schemas, OfRealProjectsGiveSoundTypes) {
  CORPUS_OR_SKIP(data, "world/data");
  for (const std::filesystem::path& project : std::filesystem::directory_iterator(data)) {
    if (!std::filesystem::exists(project / "schema")) continue;
    succeed({"schema", project / "schema", "--typescript", path(project.filename().string() + ".ts")});
  }
  expect_to_type_check();
}

TEST_F(Schemas, AreNeededOnlyForASnapshotsJson) {
  const std::string json = R"([{"__entity_id": "5", "game.Lamp": {"hue": ["BLUE"], "notes": []}}])";
  EXPECT_THAT(messages({"snapshot", file("in.json", json), "-o", path("a.snapshot")}, 1),
              HasSubstr("--schema"));
  succeed({"snapshot", "--schema", path("root"), path("in.json"), "-o", path("a.snapshot")});
  succeed({"snapshot", path("a.snapshot"), "-o", path("b.snapshot")});
  EXPECT_THAT(
      messages({"snapshot", path("b.snapshot"), "-o", path("out.json")}, 1),
      HasSubstr(
          "entity 5: error: the schema has no component 1000; name the root that defines it with --schema"));
  const std::string back =
      succeed({"snapshot", path("b.snapshot"), "-o", "-", "--to", "json", "--schema", path("root")});
  EXPECT_EQ(must(parse_json(back)), must(parse_json(json)));
}

}  // namespace
}  // namespace troupe::test
