#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "formats/troupe/fixtures.hpp"
#include "support/reference.hpp"

namespace troupe::test {
namespace {

const std::string schema_path = "docs/troupe.schema.json";

std::set<std::string> members_in(const std::string& text) {
  std::set<std::string> names;
  collect_names(must(parse_json(text)), {"vector", "comment"}, names);
  return names;
}

/// The name of every member that is written for a spread of scores.
std::set<std::string> written_names() {
  std::set<std::string> names;
  for (std::uint64_t seed = 0; seed < 20; ++seed) names.merge(members_in(write_troupe(random_score(seed))));
  return names;
}

TEST(TroupeVersions, AFileOfVersion1OpensWhole) {
  const std::string saved = read_bytes("tests/saved/score-1.troupe");
  EXPECT_EQ(write_troupe(read_troupe(saved)), saved);
  // A member that is no longer understood would be kept too, but would do nothing.
  EXPECT_THAT(written_names(), testing::IsSupersetOf(members_in(saved)));
}

TEST(TroupeDocs, TheReferencesExamplesAreSavedExactlyAsShown) {
  const std::vector<std::string> examples = json_examples_in("docs/score-format.md");
  EXPECT_EQ(examples.size(), 2);
  for (const std::string& example : examples) EXPECT_EQ(write_troupe(read_troupe(example)), example);
}

TEST(TroupeDocs, WhatIsWrittenFitsTheSchema) {
  std::vector<std::string> texts = json_examples_in("docs/score-format.md");
  for (std::uint64_t seed = 0; seed < 20; ++seed) texts.push_back(write_troupe(random_score(seed)));
  EXPECT_TRUE(fits_schema(schema_path, texts));
}

TEST(TroupeDocs, TheSchemaLooksInsideItems) {
  constexpr std::string_view score = R"({{"troupe": 1, "timelines": [{{"name": "a", "tracks": [
      {{"name": "b", "type": "event", "items": [{{"time_ms": {}, "name": "c"}}]}}]}}]}})";
  EXPECT_TRUE(fits_schema(schema_path, {fmt::format(score, 1)}));
  EXPECT_FALSE(fits_schema(schema_path, {fmt::format(score, -1)}));
}

TEST(TroupeDocs, TheReferenceAndTheSchemaNameEveryMember) {
  const std::string page = read_bytes("docs/score-format.md");
  const std::string schema = read_bytes(schema_path);
  for (const std::string& name : written_names()) {
    EXPECT_NE(page.find("`" + name + "`"), std::string::npos) << name;
    EXPECT_NE(schema.find("\"" + name + "\": {"), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace troupe::test
