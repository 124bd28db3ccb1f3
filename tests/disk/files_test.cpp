#include "disk/files.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "support/support.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using test::must;
using test::names_in;
using testing::ElementsAre;
using testing::HasSubstr;

fs::path path_of(int descriptor) {
  return "/dev/fd/" + std::to_string(descriptor);
}

class Files : public testing::Test {
 protected:
  test::TemporaryFolder folder;
  fs::path file = folder / "file";
};

TEST_F(Files, ReadingNamesTheFileAndTheCause) {
  EXPECT_EQ(read_file(file).error().file, file);
  EXPECT_THAT(error_of(read_file(file)), HasSubstr("no such file"));
  EXPECT_THAT(error_of(read_file(folder.path)), HasSubstr("is a folder"));
  test::write_bytes(file, "12345");
  EXPECT_EQ(must(read_file(file, 5)), "12345");
  EXPECT_THAT(error_of(read_file(file, 4)), HasSubstr("limit of 4 bytes"));
  fs::resize_file(file, limits::file_bytes + 1);
  EXPECT_THAT(error_of(read_file(file)), HasSubstr("limit of 256 MiB"));
}

TEST_F(Files, APipeIsReadToItsEndOrToTheLimit) {
  for (const std::size_t limit : {5, 4}) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    must(write_file(path_of(ends[1]), "12345"));
    close(ends[1]);
    EXPECT_EQ(read_file(path_of(ends[0]), limit).value_or("refused"), limit == 5 ? "12345" : "refused");
    close(ends[0]);
  }
}

TEST_F(Files, WritingMakesFoldersAndLeavesNothingElse) {
  const std::string longest(255, 'x');
  must(write_file(folder / "a/b" / longest, "new"));
  EXPECT_EQ(test::read_bytes(folder / "a/b" / longest), "new");
  EXPECT_THAT(names_in(folder / "a/b"), ElementsAre(longest));
}

TEST_F(Files, AnOutputThatIsNotCommittedLeavesNoTrace) {
  test::write_bytes(file, "old");
  for (const fs::path& path : {file, folder / "a/b/new"}) {
    PendingOutput output = must(PendingOutput::open(path));
    must(output.write("new"));
    must(output.close());
  }
  EXPECT_EQ(test::read_bytes(file), "old");
  EXPECT_THAT(names_in(folder.path), ElementsAre("file"));
}

TEST_F(Files, AFailedWriteKeepsTheOldFileEvenIfCommitted) {
  test::write_bytes(file, "old");
  PendingOutput output = must(PendingOutput::open(file));
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{4, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<void> written = output.write("too long");
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(error_of(written), HasSubstr("file too large"));
  EXPECT_THAT(error_of(output.commit()), HasSubstr("not written whole"));
  EXPECT_EQ(test::read_bytes(file), "old");
  EXPECT_THAT(names_in(folder.path), ElementsAre("file"));
}

TEST_F(Files, PermissionsFollowTheUmaskOrTheOldFile) {
  const mode_t before = umask(027);
  must(write_file(file, "new"));
  umask(before);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0640));
  fs::permissions(file, fs::perms(0604));
  must(write_file(file, "newer"));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0604));
}

TEST_F(Files, ALinksTargetIsWrittenWhetherOrNotItExists) {
  fs::create_symlink("file", folder / "link");
  for (const std::string text : {"first", "second"}) {
    must(write_file(folder / "link", text));
    EXPECT_EQ(test::read_bytes(file), text);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
  }
}

TEST_F(Files, ImpossibleOutputsAreRefused) {
  test::write_bytes(file, "old");
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT(error_of(write_file(folder.path, "")), HasSubstr("is a folder"));
  EXPECT_THAT(error_of(write_file(folder / "new/", "")), HasSubstr("is a folder"));
  EXPECT_THAT(error_of(write_file(file / "inside", "")), HasSubstr("not a directory"));
  EXPECT_THAT(error_of(write_file(folder / "loop", "")), HasSubstr("symbolic links"));
  EXPECT_THAT(error_of(write_file("", "")), HasSubstr("empty"));
}

TEST_F(Files, ANamedPipeIsWrittenAndNotReplaced) {
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  const int reader = open(file.c_str(), O_RDONLY | O_NONBLOCK);
  must(write_file(file, "abc"));
  std::string got(3, ' ');
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  EXPECT_EQ(got, "abc");
  EXPECT_TRUE(fs::is_fifo(file));

  PendingOutput output = must(PendingOutput::open(file));
  close(reader);
  EXPECT_THAT(error_of(output.write("unheard")), HasSubstr("broken pipe"));
}

TEST_F(Files, ARedirectedDescriptorIsAppendedTo) {
  test::write_bytes(file, "old ");
  const int descriptor = open(file.c_str(), O_WRONLY | O_APPEND);
  fs::create_symlink(path_of(descriptor), folder / "stdout");
  must(write_file(folder / "stdout", "new"));
  close(descriptor);
  EXPECT_EQ(test::read_bytes(file), "old new");
}

TEST_F(Files, AListingIsSortedAndSurvivesLoops) {
  for (const char* name : {"z", "m/b", "m/a"}) test::write_bytes(folder / name, "");
  fs::create_directory_symlink("..", folder / "m/up");
  fs::create_directory_symlink("m", folder / "alias");
  fs::create_symlink("self", folder / "self");
  Report report;
  EXPECT_THAT(must(list_files(folder.path, report)),
              ElementsAre(folder / "m/a", folder / "m/b", folder / "z"));
  EXPECT_THAT(error_of(list_files(folder / "z", report)), HasSubstr("as a folder"));
}

}  // namespace
}  // namespace troupe
