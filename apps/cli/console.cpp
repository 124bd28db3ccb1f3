#include "console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "base/text.hpp"

namespace troupe::cli {
namespace {

bool on_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

/// Writes over any progress that a terminal is showing.
void write_status(std::string_view text) {
  if (on_terminal()) std::fputs("\r\x1b[K", stderr);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void tell(Diagnostic diagnostic, const std::filesystem::path& file) {
  if (diagnostic.file.empty()) diagnostic.file = file.string();
  std::fflush(stdout);
  write_status(to_string(diagnostic) + "\n");
}

void tell(const Report& report, const std::filesystem::path& file) {
  for (const Diagnostic& diagnostic : report.items) tell(diagnostic, file);
}

Exit refuse(Diagnostic diagnostic, const std::filesystem::path& file) {
  tell(std::move(diagnostic), file);
  return Exit::bad_input;
}

Exit wrong_usage(std::string cause, std::string remedy) {
  tell({.cause = std::move(cause), .remedy = std::move(remedy)}, "troupe");
  return Exit::wrong_usage;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::~Progress() {
  write_status(shown_ && done_ >= total_ && !on_terminal() ? printable(label_) + ": done\n" : "");
}

void Progress::step(std::int64_t count) {
  using namespace std::chrono_literals;
  done_ += count;
  if (Clock::now() < next_showing_ || done_ >= total_) return;
  shown_ = true;
  // A log gets whole lines, and fewer of them.
  next_showing_ = Clock::now() + (on_terminal() ? 100ms : 3000ms);
  write_status(fmt::format("{}: {} of {} ({}%){}", printable(label_), done_, total_, 100 * done_ / total_,
                           on_terminal() ? "" : "\n"));
}

}  // namespace troupe::cli
