// The stock clips, and FlatBuffers' own compiler as the judge of binary files.

#include "clips.hpp"
#include "troupe/formats/vector/assets.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  return files;
}

void run_flatc(std::vector<std::string> words) {
  words.insert(words.begin(), {"flatc", "--no-warnings"});
  const Outcome outcome = run_program(std::move(words));
  if (outcome.status != 0) throw std::runtime_error("flatc failed: " + outcome.out + outcome.err);
}

// Prints each binary file of `from` into `to`.
void print_all(const fs::path& schema, const fs::path& from, const fs::path& to, const std::string& option) {
  std::vector<std::string> words{"--json", "--raw-binary", "-o", to, schema, "--"};
  if (!option.empty()) words.insert(words.begin(), option);
  for (const fs::path& file : files_under(from)) {
    if (file.extension() == ".bin") words.push_back(file);
  }
  run_flatc(std::move(words));
}

std::string compiled(const fs::path& schema, std::string_view json) {
  const TemporaryFolder folder;
  write_bytes(folder / "clip.json", json);
  run_flatc({"--binary", "-o", folder.path, schema, folder / "clip.json"});
  return read_bytes(folder / "clip.bin");
}

std::string printed(const fs::path& schema, std::string_view binary) {
  const TemporaryFolder folder;
  write_bytes(folder / "clip.bin", binary);
  print_all(schema, folder.path, folder.path, "--strict-json");
  return read_bytes(folder / "clip.json");
}

TEST(StockClips, ComeBackFromJsonWithEveryValue) {
  CORPUS_OR_SKIP(folder, "robot/data/animations");
  std::vector<std::string> warned;
  for (const fs::path& file : files_under(folder)) {
    const std::string text = read_bytes(file);
    Report report;
    const std::string written = write_clips(must(read_clips(text, report)), vector_json_format, report);
    EXPECT_TRUE(must(parse_json(written)) == must(parse_json(text))) << file;
    if (!report.items.empty()) warned.push_back(file.stem().string());
  }
  EXPECT_THAT(warned, ElementsAre("anim_iperformance_tangram_01"));
}

TEST(StockClips, ComeBackFromBinaryAsFlatcPrintsThem) {
  CORPUS_OR_SKIP(folder, "robot/data/bin");
  CORPUS_OR_SKIP(schema, "robot/vector_anim.fbs");
  const TemporaryFolder work;
  for (const fs::path& file : files_under(folder)) {
    const std::string bytes = read_bytes(file);
    Report report;
    EXPECT_EQ(format_of(bytes), "vector-bin");
    const Score score = must(read_clips(bytes, report));
    const std::string written = write_clips(score, vector_bin_format, report);
    EXPECT_TRUE(read_clips(written) == score) << file;  // flatc prints only six decimals.
    EXPECT_EQ(text_of(report), "");
    write_bytes(work / "bin" / file.filename(), written);
  }
  for (const char* options : {"", "--defaults-json"}) {
    print_all(schema, folder, work / "theirs", options);
    print_all(schema, work / "bin", work / "ours", options);
    for (const fs::path& file : files_under(work / "theirs")) {
      EXPECT_TRUE(read_bytes(file) == read_bytes(work / "ours" / file.filename())) << file << options;
    }
  }
}

TEST(StockClips, ConvertFromJsonToWhatAnkisBuildMade) {
  CORPUS_OR_SKIP(data, "robot/data");
  Score built;
  for (const fs::path& file : files_under(data / "bin")) {
    for (Timeline& timeline : read_clips(read_bytes(file)).timelines)
      built.timelines.push_back(std::move(timeline));
  }
  for (const fs::path& file : files_under(data / "animations")) {
    const Timeline ours =
        read_clips(write_clips(read_clips(read_bytes(file)), vector_bin_format)).timelines.at(0);
    ASSERT_NE(find_timeline(built, ours.name), nullptr) << file;
    EXPECT_TRUE(ours == *find_timeline(built, ours.name)) << file;
  }
}

TEST(StockClips, AreAllAcceptedButTheOneWithTooMuchProbability) {
  CORPUS_OR_SKIP(data, "robot/data");
  std::vector<std::string> rejected;
  for (const char* folder : {"animations", "bin"}) {
    for (const fs::path& file : files_under(data / folder)) {
      if (check_clips(read_bytes(file)).count(Severity::error) != 0)
        rejected.push_back(file.filename().string());
    }
  }
  EXPECT_THAT(rejected, ElementsAre("anim_iperformance_tangram_01.json"));
}

TEST(StockGroups, AreAllRead) {
  CORPUS_OR_SKIP(folder, "robot/data/animationGroups");
  for (const fs::path& file : files_under(folder)) {
    EXPECT_EQ(vector_asset_kind(read_bytes(file)), VectorAsset::group) << file;
    EXPECT_FALSE(must(read_group(read_bytes(file))).empty()) << file;
  }
}

TEST(Flatc, AgreesWithUsOnEveryField) {
  CORPUS_OR_SKIP(schema, "robot/vector_anim.fbs");
  const std::string ours = write_clips(read_clips(clip_with_everything()), vector_bin_format);
  const std::string text = printed(schema, ours);
  EXPECT_EQ(read_clips(text), read_clips(ours));
  EXPECT_EQ(read_clips(compiled(schema, text)), read_clips(ours));
}

TEST(Flatc, OddValuesInABinaryFileComeBack) {
  CORPUS_OR_SKIP(schema, "robot/vector_anim.fbs");
  const std::string theirs = compiled(schema, R"({clips: [{Name: "", keyframes: {
    LiftHeightKeyFrame: [], HeadAngleKeyFrame: [{angle_deg: -128}], RecordHeadingKeyFrame: [], TurnToRecordedHeadingKeyFrame: [],
    EventKeyFrame: [], FaceAnimationKeyFrame: [{animName: "a", scanlineOpacity: 0}],
    ProceduralFaceKeyFrame: [{faceAngle: nan, leftEye: [nan, 2], rightEye: []}],
    RobotAudioKeyFrame: [{states: [], eventGroups: [{eventIds: [1, 2], volumes: [1], probabilities: []}]}],
    BackpackLightsKeyFrame: [{Front: [255, 3, 0], Middle: [0, 0, 0, 1], Back: [-1, 0, 0, 0]}],
    BodyMotionKeyFrame: [{radius_mm: "12.7"}, {triggerTime_ms: 1, radius_mm: "POINT_TURN"}, {triggerTime_ms: 2, radius_mm: "99999"}],
    SpriteBoxKeyFrame: [{spriteBoxName: "SpriteBox_9", layer: "Layer_10", assetName: "", renderMethod: "CustomHue",
                         spriteSeqEndType: "Hold", alpha: 33.3, xPos: -2147483648, width: 4294967295}]}}]})");
  EXPECT_EQ(printed(schema, write_clips(read_clips(theirs), vector_bin_format)), printed(schema, theirs));
}

TEST(Flatc, ACozmoFileIsReadAsCozmos) {
  CORPUS_OR_SKIP(schema, "robot/cozmo_anim.fbs");
  const std::string text = R"({clips: [{Name: "hi", keyframes: {
    RobotAudioKeyFrame: [{triggerTime_ms: 33, audioEventId: [3000000000, 12], volume: 0.5, probability: [0.25, 0.75], hasAlts: false}],
    BackpackLightsKeyFrame: [{Left: [1, 0, 0, 0], Right: [1, 0, 0, 0], Front: [0, 1, 0, 0], Middle: [0, 0, 1, 0], Back: [0, 0, 0, 0]}]}}]})";
  const std::string binary = compiled(schema, text);
  EXPECT_EQ(format_of(binary), "cozmo-bin");
  for (const std::string& file : {binary, text}) {
    const Timeline timeline = read_clips(file).timelines.at(0);
    EXPECT_THAT(
        items_of<Sounds>(timeline).at(0).groups,
        ElementsAre(ElementsAre(SoundChoice{{3'000'000'000}, 0.5, 0.25}, SoundChoice{{12}, 0.5, 0.75})));
    EXPECT_THAT(items_of<Curve>(timeline).at(0).values, ElementsAre(0, 1, 0, 0, 0, 1, 0, 0, 0));
    EXPECT_THAT(text_of(check_clips(file)), HasSubstr("Cozmo's"));
  }
}

}  // namespace
}  // namespace troupe::test
