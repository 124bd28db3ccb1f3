#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::test {

/// The standard output of ffmpeg or ffprobe, run with these arguments. A failure fails the test.
std::string ffmpeg(const std::vector<std::string>& arguments);
std::string ffprobe(const std::filesystem::path& file, const std::string& entries);

/// Until the end of the scope, programs are sought only in `folder`.
class OnlyProgramsIn {
 public:
  explicit OnlyProgramsIn(const std::filesystem::path& folder);
  ~OnlyProgramsIn();
  OnlyProgramsIn(const OnlyProgramsIn&) = delete;
  OnlyProgramsIn& operator=(const OnlyProgramsIn&) = delete;

 private:
  std::string before_;
};

}  // namespace troupe::test
