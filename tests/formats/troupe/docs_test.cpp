#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "formats/troupe/fixtures.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

std::vector<std::string> examples_in_reference() {
  const std::string page = read_bytes("docs/score-format.md");
  constexpr std::string_view opening = "```json\n";
  std::vector<std::string> examples;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    examples.push_back(page.substr(at, page.find("```", at) - at));
  }
  return examples;
}

// By the exit status of Debian's python3-jsonschema, which also checks the schema itself.
bool fits_schema(const std::vector<std::string>& texts) {
  const TemporaryFolder folder;
  std::vector<std::string> words{"/usr/bin/python3", "-m", "jsonschema", "docs/troupe.schema.json"};
  for (const std::string& text : texts) {
    words.insert(words.end(), {"--instance", (folder / std::to_string(words.size())).string()});
    write_bytes(words.back(), text);
  }
  return run_program(std::move(words)).status == 0;
}

void collect_names(const Json& json, std::set<std::string>& names) {
  if (const Json::Array* array = json.array()) {
    for (const Json& element : *array) collect_names(element, names);
  } else if (const Json::Object* object = json.object()) {
    for (const JsonMember& member : *object) {
      if (member.name == "vector" || member.name == "comment") continue;
      names.insert(member.name);
      collect_names(member.value, names);
    }
  }
}

TEST(TroupeDocs, TheReferencesExamplesAreSavedExactlyAsShown) {
  const std::vector<std::string> examples = examples_in_reference();
  EXPECT_EQ(examples.size(), 2);
  for (const std::string& example : examples) EXPECT_EQ(write_troupe(read_troupe(example)), example);
}

TEST(TroupeDocs, WhatIsWrittenFitsTheSchema) {
  std::vector<std::string> texts = examples_in_reference();
  for (std::uint64_t seed = 0; seed < 20; ++seed) texts.push_back(write_troupe(random_score(seed)));
  EXPECT_TRUE(fits_schema(texts));
}

TEST(TroupeDocs, TheSchemaLooksInsideItems) {
  constexpr std::string_view score = R"({{"troupe": 1, "timelines": [{{"name": "a", "tracks": [
      {{"name": "b", "type": "event", "items": [{{"time_ms": {}, "name": "c"}}]}}]}}]}})";
  EXPECT_TRUE(fits_schema({fmt::format(score, 1)}));
  EXPECT_FALSE(fits_schema({fmt::format(score, -1)}));
}

TEST(TroupeDocs, TheReferenceAndTheSchemaNameEveryMember) {
  std::set<std::string> names;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    collect_names(must(parse_json(write_troupe(random_score(seed)))), names);
  }
  const std::string page = read_bytes("docs/score-format.md");
  const std::string schema = read_bytes("docs/troupe.schema.json");
  for (const std::string& name : names) {
    EXPECT_NE(page.find("`" + name + "`"), std::string::npos) << name;
    EXPECT_NE(schema.find("\"" + name + "\": {"), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace troupe::test
