#include "media/frame_writer.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

#include "disk/disk.hpp"
#include "formats/pictures/decoding.hpp"
#include "programs.hpp"
#include "support/support.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using test::must;
using test::names_in;
using testing::ElementsAre;
using testing::HasSubstr;
using Film = std::vector<Image>;

Film glance(int frames) {
  robot::Screen screen;
  Film film;
  for (int i = 0; i < frames; ++i) {
    robot::ScreenContent content{.tick = i};
    content.face.center_x = static_cast<float>(i);
    film.push_back(screen.draw(content));
  }
  return film;
}

// A shaded square that crosses the top of a backdrop of thousands of colours.
Film shaded_scene(int frames) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
  Film film(frames, Image::filled(160, 100));
  for (int i = 0; i < frames; ++i) {
    for (int y = 0; y < 100; ++y) {
      for (int x = 0; x < 160; ++x) {
        const bool square = y < 30 && x >= 5 * i && x < 5 * i + 30;
        film[i].at(x, y) =
            square ? Rgba{byte(200 + y), byte(x - 5 * i), 40} : Rgba{byte(40 + x / 2), byte(60 + y / 2), 120};
      }
    }
  }
  return film;
}

double rms_error(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b})
      sum += std::pow(a.pixels[i].*channel - b.pixels[i].*channel, 2);
  }
  return std::sqrt(sum / 3 / static_cast<double>(a.pixels.size()));
}

Film decoded(const fs::path& file, const Image& like) {
  const std::string bytes =
      test::ffmpeg({"-i", file, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"});
  const std::size_t size = like.pixels.size() * sizeof(Rgba);
  Film film(bytes.size() / size, like);
  for (std::size_t i = 0; i < film.size(); ++i) std::memcpy(film[i].pixels.data(), &bytes[i * size], size);
  return film;
}

class Frames : public testing::Test {
 protected:
  Result<void> write(const fs::path& path, const Film& film, const FrameWriterOptions& options = {}) {
    const auto writer = FrameWriter::open(path, options, report);
    if (!writer) return failure(writer.error());
    for (const Image& frame : film) {
      if (Result<void> added = (*writer)->add(frame); !added) return added;
    }
    return (*writer)->finish();
  }

  test::TemporaryFolder folder;
  fs::path gif = folder / "out.GIF";
  fs::path mp4 = folder / "-it's $(a) http:%d\n.mp4";
  Report report;
};

TEST_F(Frames, AGifOfTheFaceIsExactAndLoops) {
  const Film film = glance(12);
  must(write(gif, film));
  EXPECT_TRUE(decoded(gif, film[0]) == film);
  EXPECT_THAT(test::read_bytes(gif), HasSubstr(std::string("NETSCAPE2.0\3\1\0\0", 15)));
}

TEST_F(Frames, AGifOfAShadedSceneIsCloseSteadyAndSmall) {
  const Film film = shaded_scene(10);
  must(write(folder / "one.gif", {film[0]}));
  must(write(gif, film));
  const Film seen = decoded(gif, film[0]);
  ASSERT_EQ(seen.size(), film.size());
  for (std::size_t i = 0; i < film.size(); ++i) {
    EXPECT_LT(rms_error(seen[i], film[i]), 2);
    EXPECT_TRUE(std::equal(&seen[i].at(0, 30), &seen[i].at(159, 99), &seen[0].at(0, 30)))
        << "the backdrop flickers";
  }
  EXPECT_LT(fs::file_size(gif), 4 * fs::file_size(folder / "one.gif"));
}

TEST_F(Frames, AGifKeepsTrueTimeEvenWhenNothingMoves) {
  must(write(gif, Film(100, Image::filled(4, 4, {1, 2, 3}))));
  EXPECT_EQ(test::ffprobe(gif, "format=duration"), "3.300000\n");
}

TEST_F(Frames, AFastGifDropsFramesButKeepsItsLengthAndItsLastFrame) {
  const Film film = glance(59);
  must(write(gif, film, {.period = 16'667_us}));
  EXPECT_NEAR(std::stod(test::ffprobe(gif, "format=duration")), 0.983, 0.021);
  EXPECT_TRUE(decoded(gif, film[0]).back() == film.back());
}

TEST_F(Frames, PngFramesAreNumberedFromZeroAndOtherPerCentSignsStay) {
  const Film film = glance(2);
  must(write(folder / "100%s%n/%04d.png", film));
  EXPECT_THAT(names_in(folder / "100%s%n"), ElementsAre("0000.png", "0001.png"));
  EXPECT_TRUE(must(pictures::read_png(disk(), folder / "100%s%n/0001.png")) == film[1]);
  must(write(folder / "plain/f%d", film, {.format = FrameFormat::png}));
  EXPECT_THAT(names_in(folder / "plain"), ElementsAre("f0", "f1"));
}

TEST_F(Frames, APngWithNoNumberHoldsOneFrame) {
  EXPECT_THAT(error_of(write(folder / "still.png", glance(2))), HasSubstr("%04d"));
  EXPECT_THAT(names_in(folder.path), ElementsAre());
  must(write(folder / "still.png", glance(1)));
  EXPECT_THAT(names_in(folder.path), ElementsAre("still.png"));
}

TEST_F(Frames, AnMp4HasTheExactPeriodAndTrueColours) {
  const Film film = shaded_scene(10);
  must(write(mp4, film));
  EXPECT_EQ(test::ffprobe(mp4, "stream=codec_name,pix_fmt,r_frame_rate,duration"),
            "h264,yuv420p,1000/33,0.330000\n");
  const Film seen = decoded(mp4, film[0]);
  ASSERT_EQ(seen.size(), film.size());
  EXPECT_LT(rms_error(seen[5], film[5]), 5);
}

TEST_F(Frames, AnMp4OfOddSizeHasASoundTrackOfItsOwnLength) {
  test::ffmpeg({"-f", "lavfi", "-i", "sine=duration=5", folder / "tone.wav"});
  must(write(mp4, Film(30, Image::filled(33, 17)), {.sounds = {{100_ms, folder / "tone.wav"}}}));
  EXPECT_EQ(test::ffprobe(mp4, "stream=codec_name,width,height,duration"),
            "h264,34,18,0.990000\naac,0.990000\n");
}

TEST_F(Frames, AMissingOrDyingFfmpegIsAnErrorThatKeepsTheOldFile) {
  test::write_bytes(mp4, "old");
  const test::TemporaryFolder programs;
  const test::OnlyProgramsIn only(programs.path);
  EXPECT_THAT(error_of(write(mp4, glance(5))), HasSubstr("install ffmpeg"));
  test::write_bytes(programs / "ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
  fs::permissions(programs / "ffmpeg", fs::perms::owner_all);
  EXPECT_THAT(error_of(write(mp4, glance(5))), HasSubstr("ffmpeg could not write MP4 (Unknown encoder)"));
  EXPECT_EQ(test::read_bytes(mp4), "old");
  EXPECT_EQ(names_in(folder.path).size(), 1);
}

TEST_F(Frames, AFilmThatCannotBeWrittenLeavesNothing) {
  for (const char* name : {"new/a.gif", "new/a.mp4", "new/%d.png"}) {
    EXPECT_THAT(error_of(write(folder / name, {})), HasSubstr("no frames"));
    EXPECT_THAT(error_of(write(folder / name, {Image::filled(2, 2), Image::filled(4, 2)})),
                HasSubstr("follows frames of 2 × 2"));
    EXPECT_THAT(error_of(write(folder / name, glance(1), {.period = 0_ms})), HasSubstr("outside the limits"));
  }
  EXPECT_THAT(error_of(write(folder / "a.bmp", glance(1))), HasSubstr(".gif, .mp4 or .png"));
  EXPECT_THAT(names_in(folder.path), ElementsAre());
}

}  // namespace
}  // namespace troupe::media
