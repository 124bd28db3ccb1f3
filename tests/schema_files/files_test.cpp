#include "schema_files/files.hpp"

#include <gmock/gmock.h>

#include <random>

#include "schema_files/gzip.hpp"
#include "support/support.hpp"

namespace troupe::schema {
namespace {

using test::error_of;
using test::must;
using testing::HasSubstr;

constexpr std::size_t mebibyte = 1 << 20;

TEST(Gzip, RoundTripsAndAgreesWithTheProgram) {
  const test::TemporaryFolder folder;
  std::mt19937 random(1);
  for (const std::size_t size : {0, 1, 65'536, 300'000}) {
    std::string bytes(size, '\0');
    std::generate_n(bytes.begin(), size / 2, [&] { return static_cast<char>(random()); });
    EXPECT_EQ(must(gunzip(gzip(bytes), size)), bytes);
    test::write_bytes(folder / "a.gz", gzip(bytes));
    EXPECT_EQ(test::run_program({"gzip", "-dc", folder / "a.gz"}).out, bytes);
  }
}

TEST(Gzip, JoinsMembersAndSkipsPadding) {
  EXPECT_EQ(must(gunzip(gzip("a") + gzip("b") + std::string(9, '\0'), mebibyte)), "ab");
}

TEST(Gzip, RefusesWhatIsTooBigCutShortOrDamaged) {
  std::string packed = gzip(std::string(2 * mebibyte, 'a'));
  EXPECT_THAT(error_of(gunzip(packed, mebibyte)), HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(error_of(gunzip(packed.substr(0, packed.size() - 1), 2 * mebibyte)), HasSubstr("cut short"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(error_of(gunzip(packed, 2 * mebibyte)), HasSubstr("damaged"));
}

TEST(Roots, HoldTheirSchemaFilesAtAnyDepth) {
  const test::TemporaryFolder folder;
  for (const char* name :
       {"my root/a.schema", "my root/sub/B.SCHEMA", "my root/._a.schema", "my root/notes.txt"})
    test::write_bytes(folder / name, "package p;");
  const auto sources = must(load_roots(std::vector{folder / "my root/", folder / "my root/sub/B.SCHEMA"}));
  std::vector<std::string> paths;
  paths.reserve(sources.size());
  for (const Source& source : sources) paths.push_back(source.path);
  EXPECT_THAT(paths, testing::ElementsAre("a.schema", "sub/B.SCHEMA", "B.SCHEMA"));
  EXPECT_THAT(error_of(load_roots(std::vector{folder / "absent"})), HasSubstr("absent"));
}

TEST(SnapshotFiles, TakeTheFormOfTheirName) {
  const test::TemporaryFolder folder;
  const Schema schema = must(compile({}));
  const std::vector<Entity> entities = {{1, {{55, ""}}}};
  for (const std::string name : {"a.snapshot", "a.JSON"}) {
    Report report;
    test::write_bytes(folder / name, must(snapshot_file(schema, entities, snapshot_form_of(name), report)));
    EXPECT_EQ(is_gzip(test::read_bytes(folder / name)), name == "a.snapshot");
    EXPECT_EQ(must(load_snapshot(schema, folder / name)), entities);
  }
}

}  // namespace
}  // namespace troupe::schema
