#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "commands.hpp"
#include "production/listener.hpp"

namespace troupe::cli {

enum class Verbosity {
  quiet,   ///< Errors only.
  normal,  ///< A note that many files share is shown for the first few, and counted for the rest.
  verbose,
};
void set_verbosity(Verbosity verbosity);
bool is_quiet();

/// Results go to standard output.
void print(std::string_view text);

/// Writes to standard error, as it is.
void print_error(std::string_view text);

/// The MP3 decoder prints complaints that name no file, and would break a stream of JSON.
void silence_libraries();

/// Everything else goes to standard error. `file` is named where the diagnostic names none.
void tell(Diagnostic diagnostic, const std::filesystem::path& file = {});
void tell(const Report& report, const std::filesystem::path& file = {});

/// It does as `tell` does, and shows progress.
Listener& terminal();

/// Likewise, for diagnostics that are the command's result.
Listener& findings();

/// Counts the notes that have been held back since the last call.
void tell_of_folded_notes();

/// A command's last word, unless it is to be quiet.
void tell_summary(std::string_view line);

/// Tells, and returns the status to leave with.
Exit refuse(Diagnostic diagnostic, const std::filesystem::path& file = {});
Exit wrong_usage(std::string cause, std::string remedy = {});
Exit wrong_usage(const Diagnostic& fault);

inline Exit status_of(bool has_faults) {
  return has_faults ? Exit::bad_input : Exit::success;
}

/// Shows how far long work has got. Work that is over within a second shows nothing.
class Progress final : public Meter {
 public:
  Progress(std::string label, std::int64_t total) : label_(std::move(label)), total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override;

  void step(std::int64_t count) override;

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  bool shown_ = false;
  Clock::time_point next_showing_ = Clock::now() + std::chrono::seconds(1);
};

}  // namespace troupe::cli
