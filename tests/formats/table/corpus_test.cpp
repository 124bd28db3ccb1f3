#include <gtest/gtest.h>

#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

Score score_in(std::string_view bytes) {
  Report report;
  Score score = must(read_score(bytes, report)).score;
  EXPECT_EQ(report.count(Severity::error), 0) << text_of(report);
  return score;
}

std::string write(const Score& score, std::string_view format) {
  Report report;
  std::string bytes = must(write_score(score, format, {}, report));
  EXPECT_EQ(report.count(Severity::error), 0) << text_of(report);
  return bytes;
}

TEST(Corpus, EveryJsonClipKeepsEveryValueThroughAScoreFile) {
  CORPUS_OR_SKIP(folder, "robot/data/animations");
  std::size_t clips = 0;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
    if (file.path().extension() != ".json") continue;
    SCOPED_TRACE(file.path());
    const std::string original = read_bytes(file);
    const Score saved = score_in(write(score_in(original), "troupe"));
    EXPECT_TRUE(must(parse_json(write(saved, "vector-json"))) == must(parse_json(original)));
    clips += saved.timelines.size();
  }
  EXPECT_EQ(clips, 321);
}

TEST(Corpus, EveryBinaryClipKeepsEveryValueThroughAScoreFile) {
  CORPUS_OR_SKIP(folder, "robot/data/bin");
  std::size_t clips = 0;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    SCOPED_TRACE(file.path());
    const Score original = score_in(read_bytes(file));
    const std::string again = write(score_in(write(original, "troupe")), "vector-bin");
    EXPECT_TRUE(score_in(again) == original);
    EXPECT_TRUE(again == write(original, "vector-bin"));
    clips += original.timelines.size();
  }
  EXPECT_EQ(clips, 321);
}

}  // namespace
}  // namespace troupe::test
