#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "fixtures.hpp"
#include "support/reference.hpp"

namespace troupe::test {
namespace {

const std::string schema_path = "docs/character.schema.json";

std::string example_in_reference() {
  return json_examples_in("docs/character-format.md").at(0);
}

/// The name of every member that is written for a spread of sheets.
std::set<std::string> written_names() {
  std::set<std::string> names;
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    collect_names(must(parse_json(write_sheet(random_sheet(seed)))), {"comment"}, names);
  return names;
}

TEST(CharacterVersions, AFileOfVersion1OpensWhole) {
  const std::string saved = read_bytes("tests/saved/sheet-1.character");
  EXPECT_EQ(write_sheet(read_clean(saved)), saved);
  // A member that is no longer understood would be kept too, but would do nothing.
  std::set<std::string> names;
  collect_names(must(parse_json(saved)), {"comment", "loudness"}, names);
  EXPECT_THAT(written_names(), testing::IsSupersetOf(names));
  EXPECT_THAT(read_clean(saved).loudness.value().extras, testing::IsEmpty());
}

TEST(CharacterDocs, TheReferencesExampleIsSavedExactlyAsShown) {
  EXPECT_EQ(write_sheet(read_clean(example_in_reference())), example_in_reference());
}

TEST(CharacterDocs, WhatIsWrittenAndWhatIsBuiltInFitTheSchema) {
  std::vector<std::string> texts{example_in_reference()};
  for (const char* name : {"vector", "head", "puppet"}) {
    texts.push_back(read_bytes(fmt::format("assets/characters/{}.character", name)));
    texts.push_back(write_sheet(read_clean(texts.back())));
  }
  for (std::uint64_t seed = 0; seed < 10; ++seed) texts.push_back(write_sheet(random_sheet(seed)));
  EXPECT_TRUE(fits_schema(schema_path, texts));
}

TEST(CharacterDocs, TheSchemaLooksInsideComponents) {
  constexpr std::string_view sheet = R"({{"character": 1, "emotes": [{{"name": "a", "components": [{}]}}]}})";
  EXPECT_TRUE(fits_schema(schema_path, {fmt::format(sheet, R"({"shape": "b", "on_ms": 1})")}));
  EXPECT_FALSE(fits_schema(schema_path, {fmt::format(sheet, R"({"shape": "b", "on_ms": -1})")}));
  EXPECT_FALSE(fits_schema(schema_path, {fmt::format(sheet, R"({"shape": "b", "bone": "c"})")}));
}

TEST(CharacterDocs, TheReferenceAndTheSchemaNameEveryMember) {
  const std::string page = read_bytes("docs/character-format.md");
  const std::string schema = read_bytes(schema_path);
  for (const std::string& name : written_names()) {
    EXPECT_NE(page.find("`" + name + "`"), std::string::npos) << name;
    EXPECT_NE(schema.find("\"" + name + "\": {"), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace troupe::test
