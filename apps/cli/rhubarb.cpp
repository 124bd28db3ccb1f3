#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "console.hpp"
#include "cueing.hpp"
#include "disk/files.hpp"
#include "production/outputs.hpp"
#include "rhubarb_log.hpp"

// The command line of Rhubarb Lip Sync 1.14, for the tools that call it. As there, every failure has
// status 1.

namespace troupe::cli {
namespace {

struct Flag {
  std::string_view name;
  std::string_view letter;
  std::string_view value;  // Empty for a switch.
  std::string_view help;
};

constexpr auto flags = std::to_array<Flag>({
    {"--output", "-o", "FILE", "By default, standard output"},
    {"--exportFormat", "-f", "tsv|json|xml|dat", "tsv by default"},
    {"--dialogFile", "-d", "FILE", "The words that are said"},
    {"--recognizer", "-r", "pocketSphinx|phonetic", "phonetic, for other languages, leaves the words unused"},
    {"--extendedShapes", "", "LETTERS", "Which of G, H and X you have drawn; all by default"},
    {"--datFrameRate", "", "24..100", "24 by default"},
    {"--datUsePrestonBlair", "", "", "Name shapes in a DAT file as OpenToonz does"},
    {"--threads", "", "N", "Accepted; one recording needs only one"},
    {"--quiet", "-q", "", "Show errors only"},
    {"--machineReadable", "", "", "Write JSON lines to standard error"},
    {"--consoleLevel", "", "LEVEL", "trace, debug, info, warning, error or fatal"},
    {"--logFile", "", "FILE", "Also keep a log"},
    {"--logLevel", "", "LEVEL", "For the log; debug by default"},
    {"--version", "", "", "Show the version"},
    {"--help", "-h", "", "Show this"},
});

/// What was given for each flag, under its long name. The first fault is kept, and the rest is still read.
class CommandLine {
 public:
  explicit CommandLine(const std::vector<std::string>& words) {
    bool takes_flags = true;
    for (auto word = words.begin(); word != words.end(); ++word) {
      const std::string name = word->substr(0, word->find('='));
      const auto* flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& each) {
        return each.name == name || each.letter == name;
      });
      if (!takes_flags || word->size() < 2 || !word->starts_with('-')) {
        inputs.push_back(*word);
      } else if (*word == "--" || *word == "--ignore_rest") {
        takes_flags = false;
      } else if (flag == flags.end()) {
        refuse("there is no flag " + in_quotes(name));
      } else if (flag->value.empty() || name != *word) {
        given_[flag->name] = word->substr(std::min(name.size() + 1, word->size()));
      } else if (word + 1 == words.end()) {
        refuse(name + " needs a value");
      } else {
        given_[flag->name] = *++word;
      }
    }
    if (inputs.size() != 1) refuse("name one audio file");
  }

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const {
    const auto found = given_.find(name);
    return found != given_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// Sets `target` if the flag was given. `parse` gives nothing for a value that is wrong.
  template <class Target, class Parse>
  void read(std::string_view name, Target& target, const Parse& parse) {
    const std::optional<std::string> given = text(name);
    if (!given) return;
    if (const auto value = parse(*given)) {
      target = *value;
    } else {
      const auto* flag =
          std::find_if(flags.begin(), flags.end(), [&](const Flag& each) { return each.name == name; });
      refuse(fmt::format("{} cannot be {} (it takes {})", name, in_quotes(*given), flag->value));
    }
  }

  std::vector<std::string> inputs;
  std::optional<Diagnostic> fault;

 private:
  void refuse(std::string cause) {
    if (!fault) fault = {.file = "rhubarb", .cause = std::move(cause), .remedy = "see `rhubarb --help`"};
  }

  std::map<std::string_view, std::string> given_;
};

std::optional<bool> uses_words(std::string_view recognizer) {
  if (equal_ignoring_case(recognizer, "pocketSphinx")) return true;
  return equal_ignoring_case(recognizer, "phonetic") ? std::optional(false) : std::nullopt;
}

Result<void> run(CommandLine& line, RhubarbLog& log) {
  cues::Options options;
  bool is_english = true;
  int unused_threads = 0;
  line.read("--consoleLevel", log.console_level, RhubarbLog::level_named);
  line.read("--logLevel", log.file_level, RhubarbLog::level_named);
  line.read("--exportFormat", options.format, cues::format_named);
  line.read("--extendedShapes", options.extended_shapes, cues::extended_shapes_in);
  line.read("--recognizer", is_english, uses_words);
  line.read("--threads", unused_threads, [](std::string_view text) { return number_in(text, 1, 1 << 20); });
  if (options.format == cues::Format::dat) {
    line.read("--datFrameRate", options.dat_rate_hz, [](std::string_view text) {
      return number_in(text, cues::least_dat_rate_hz, cues::most_dat_rate_hz);
    });
  }
  options.preston_blair = line.text("--datUsePrestonBlair").has_value();
  if (line.fault) return failure(*line.fault);

  const std::string& input = line.inputs[0];
  log.start(input);
  log.progress(0);
  Report report;
  const ListeningArguments listening{.text = is_english ? line.text("--dialogFile") : std::nullopt};
  Result<void> done =
      Transcripts::open(listening, report, true).and_then([&](const Transcripts& transcripts) {
        return Cueing{listening, transcripts, options}.run({input, {}, line.text("--output").value_or("")},
                                                           report, [&](double part) { log.progress(part); });
      });
  for (Diagnostic& item : report.items) {
    if (item.file.empty()) item.file = input;
    log.add(item);
  }
  if (done && std::fflush(stdout) != 0) return failure({}, "standard output cannot be written");
  return done;
}

}  // namespace

Exit rhubarb(const std::vector<std::string>& words) {
  CommandLine line(words);
  // Tools look for the last two words.
  constexpr std::string_view version =
      "Troupe " TROUPE_VERSION ", standing in for Rhubarb Lip Sync version 1.14.0";
  if (line.text("--version") || line.text("--help")) print(fmt::format("{}\n", version));
  if (line.text("--help")) {
    print("Usage: rhubarb [FLAGS] AUDIO\n\n");
    for (const Flag& flag : flags)
      print(fmt::format("  {:3}{:36}{}\n", flag.letter, fmt::format("{} {}", flag.name, flag.value),
                        flag.help));
  }
  if (line.text("--version") || line.text("--help")) return Exit::success;

  RhubarbLog log;
  log.quiet = line.text("--quiet").has_value();
  log.machine_readable = line.text("--machineReadable").has_value();
  const std::optional<std::string> log_file = line.text("--logFile");
  const Result<void> may_log = spare_inputs(log_file.value_or(""), {line.inputs.empty() ? "" : line.inputs[0],
                                                                    line.text("--dialogFile").value_or("")});
  const Result<void> done = may_log.and_then([&] { return run(line, log); });
  if (done) {
    log.progress(1);
    log.succeed();
  } else {
    log.fail(to_string(done.error()));
  }
  const Result<void> logged = log_file && may_log ? write_file(*log_file, log.file_text()) : Result<void>();
  if (!logged) log.fail(to_string(logged.error()));
  return done && logged ? Exit::success : Exit::bad_input;
}

}  // namespace troupe::cli
