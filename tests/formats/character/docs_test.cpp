#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "fixtures.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

std::string example_in_reference() {
  const std::string page = read_bytes("docs/character-format.md");
  constexpr std::string_view opening = "```json\n";
  const std::size_t start = page.find(opening) + opening.size();
  return page.substr(start, page.find("```", start) - start);
}

// By the exit status of Debian's python3-jsonschema, which also checks the schema itself.
bool fits_schema(const std::vector<std::string>& texts) {
  const TemporaryFolder folder;
  std::vector<std::string> words{"/usr/bin/python3", "-m", "jsonschema", "docs/character.schema.json"};
  for (const std::string& text : texts) {
    words.insert(words.end(), {"--instance", (folder / std::to_string(words.size())).string()});
    write_bytes(words.back(), text);
  }
  return run_program(std::move(words)).status == 0;
}

/// The name of every member that is written for a spread of sheets.
std::set<std::string> written_names() {
  std::vector<Json> unseen;
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    unseen.push_back(must(parse_json(write_sheet(random_sheet(seed)))));
  std::set<std::string> names;
  while (!unseen.empty()) {
    const Json json = std::move(unseen.back());
    unseen.pop_back();
    if (json.array() != nullptr) unseen.insert(unseen.end(), json.array()->begin(), json.array()->end());
    if (json.object() == nullptr) continue;
    for (const JsonMember& member : *json.object()) {
      names.insert(member.name);
      unseen.push_back(member.value);
    }
  }
  names.erase("comment");
  return names;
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
  EXPECT_TRUE(fits_schema(texts));
}

TEST(CharacterDocs, TheSchemaLooksInsideComponents) {
  constexpr std::string_view sheet = R"({{"character": 1, "emotes": [{{"name": "a", "components": [{}]}}]}})";
  EXPECT_TRUE(fits_schema({fmt::format(sheet, R"({"shape": "b", "on_ms": 1})")}));
  EXPECT_FALSE(fits_schema({fmt::format(sheet, R"({"shape": "b", "on_ms": -1})")}));
  EXPECT_FALSE(fits_schema({fmt::format(sheet, R"({"shape": "b", "bone": "c"})")}));
}

TEST(CharacterDocs, TheReferenceAndTheSchemaNameEveryMember) {
  const std::string page = read_bytes("docs/character-format.md");
  const std::string schema = read_bytes("docs/character.schema.json");
  for (const std::string& name : written_names()) {
    EXPECT_NE(page.find("`" + name + "`"), std::string::npos) << name;
    EXPECT_NE(schema.find("\"" + name + "\": {"), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace troupe::test
