#include "console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "disk/system.hpp"

namespace troupe::cli {
namespace {

bool on_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

/// Writes over any progress that a terminal is showing.
void write_status(std::string_view text) {
  if (on_terminal()) print_error("\r\x1b[K");
  print_error(text);
}

using Write = void (*)(std::string_view);

constexpr std::size_t files_shown_per_note = 3;

/// The files that gave notes of one cause.
struct Fold {
  Write write = nullptr;
  std::set<std::string> shown;
  std::set<std::string> held_back;
};

struct Console {
  Verbosity verbosity = Verbosity::normal;
  std::map<std::string, Fold> folds;
};

Console& console() {
  static Console one;
  return one;
}

void write_message(std::string_view text) {
  std::fflush(stdout);
  write_status(text);
}

bool holds_back(const Diagnostic& note, Write write) {
  // A cause may end by counting its other places in the same file, in brackets.
  const std::size_t count = note.cause.ends_with(')') ? note.cause.rfind(" (") : std::string::npos;
  Fold& fold = console().folds[note.cause.substr(0, count)];
  fold.write = write;
  if (fold.shown.size() < files_shown_per_note) fold.shown.insert(note.file);
  if (fold.shown.contains(note.file)) return false;
  fold.held_back.insert(note.file);
  return true;
}

class Terminal final : public Listener {
 public:
  explicit Terminal(Write write) : write_(write) {}

  std::unique_ptr<Meter> begin(std::string label, std::int64_t total) override {
    return std::make_unique<Progress>(std::move(label), total);
  }

 private:
  void hear(Diagnostic diagnostic) override {
    if (is_quiet() && diagnostic.severity != Severity::error) return;
    const bool may_fold = diagnostic.severity == Severity::note && console().verbosity == Verbosity::normal;
    if (!may_fold || !holds_back(diagnostic, write_)) write_(to_string(diagnostic) + "\n");
  }

  Write write_;
};

}  // namespace

void set_verbosity(Verbosity verbosity) {
  console().verbosity = verbosity;
}

bool is_quiet() {
  return console().verbosity == Verbosity::quiet;
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_error(std::string_view text) {
  static_cast<void>(write_all(STDERR_FILENO, text));  // There is nowhere to tell of a failure.
}

void silence_libraries() {
#ifdef __GLIBC__
  if (std::FILE* nowhere = std::fopen("/dev/null", "we")) stderr = nowhere;
#endif
}

void tell(Diagnostic diagnostic, const std::filesystem::path& file) {
  terminal().tell(std::move(diagnostic), file);
}

void tell(const Report& report, const std::filesystem::path& file) {
  terminal().tell(report, file);
}

Listener& terminal() {
  static Terminal one(write_message);
  return one;
}

Listener& findings() {
  static Terminal one(print);
  return one;
}

void tell_of_folded_notes() {
  for (const auto& [cause, fold] : std::exchange(console().folds, {})) {
    if (fold.held_back.empty()) continue;
    const Diagnostic rest{Severity::note, "and " + counted(fold.held_back.size(), "more file"), "", cause,
                          "--verbose lists them"};
    fold.write(to_string(rest) + "\n");
  }
}

void tell_summary(std::string_view line) {
  tell_of_folded_notes();
  if (!is_quiet()) write_message(fmt::format("{}\n", line));
}

Exit refuse(Diagnostic diagnostic, const std::filesystem::path& file) {
  tell(std::move(diagnostic), file);
  return Exit::bad_input;
}

Exit wrong_usage(std::string cause, std::string remedy) {
  tell({.cause = std::move(cause), .remedy = std::move(remedy)}, "troupe");
  return Exit::wrong_usage;
}

Exit wrong_usage(const Diagnostic& fault) {
  return wrong_usage(fault.cause, fault.remedy);
}

Progress::~Progress() {
  write_status(shown_ && done_ >= total_ && !on_terminal() ? printable(label_) + ": done\n" : "");
}

void Progress::step(std::int64_t count) {
  using namespace std::chrono_literals;
  done_ += count;
  if (is_quiet() || Clock::now() < next_showing_ || done_ >= total_) return;
  shown_ = true;
  // A log gets whole lines, and fewer of them.
  next_showing_ = Clock::now() + (on_terminal() ? 100ms : 3000ms);
  write_status(fmt::format("{}: {} of {} ({}%){}", printable(label_), done_, total_, 100 * done_ / total_,
                           on_terminal() ? "" : "\n"));
}

}  // namespace troupe::cli
