#pragma once

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "disk/system.hpp"

namespace troupe::media {

/// A run of the `ffmpeg` program. It is started with no shell, and is handed open files rather than names, so
/// no name can be mistaken for an option or a URL.
class Ffmpeg {
 public:
  struct Job {
    std::filesystem::path subject;  ///< The user's file, for messages.
    std::string_view purpose;       ///< For messages: "write MP4".
    std::vector<int> files;         ///< Descriptors, which the arguments name through `file`.
    std::vector<std::string> arguments;
  };

  /// How the arguments name `Job::files[index]`.
  static std::string file(int index);

  [[nodiscard]] static Result<std::unique_ptr<Ffmpeg>> start(const Job& job);
  [[nodiscard]] static Result<void> run(const Job& job);

  Ffmpeg(const Job& job, ScratchFile messages);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();  ///< Stops it if it is still running.

  /// Writes to its standard input.
  [[nodiscard]] Result<void> send(std::string_view bytes);

  /// Ends its input and waits for it.
  [[nodiscard]] Result<void> finish();

 private:
  int wait();
  [[nodiscard]] tl::unexpected<Diagnostic> failed(int status) const;

  std::filesystem::path subject_;
  std::string purpose_;
  ScratchFile messages_;
  Descriptor input_;
  pid_t process_ = 0;
};

}  // namespace troupe::media
