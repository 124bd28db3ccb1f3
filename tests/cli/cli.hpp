#pragma once

#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "support/scores.hpp"
#include "support/support.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {

/// Runs the real program on files in a folder of its own.
class Cli : public testing::Test {
 protected:
  static Outcome troupe(std::vector<std::string> words) {
    words.insert(words.begin(), TROUPE_PROGRAM);
    return run_program(std::move(words));
  }

  /// Its standard output. Any other status than 0 fails the test.
  static std::string succeed(const std::vector<std::string>& words) {
    const Outcome outcome = troupe(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err << outcome.out;
    return outcome.out;
  }

  /// All that it prints, on both streams. Any other status fails the test.
  static std::string messages(const std::vector<std::string>& words, int status = 0) {
    const Outcome outcome = troupe(words);
    EXPECT_EQ(outcome.status, status) << outcome.err << outcome.out;
    return outcome.out + outcome.err;
  }

  static int occurrences(std::string_view text, std::string_view part) {
    int count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
  }

  /// A clip of 99 ms for each name.
  static Score nods(const std::vector<std::string>& names) {
    Score score;
    for (const std::string& name : names)
      score.timelines.push_back(timeline_of(name, {Moves{Motor::head, {{0_ms, 99_ms, 20}}}}));
    return score;
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder / name; }

  std::string file(const std::string& name, std::string_view bytes) const {
    write_bytes(path(name), bytes);
    return path(name);
  }

  std::string file(const std::string& name, const Score& score, std::string_view format = "troupe") const {
    Report ignored;
    return file(name, must(write_score(score, format, {}, ignored)));
  }

  static std::vector<Json> json_lines(const std::string& text) {
    std::vector<Json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(must(parse_json(line)));
    return lines;
  }

  /// "33 event hello" for each event that `sample` prints.
  static std::vector<std::string> sampled_events(std::vector<std::string> words) {
    words.insert(words.begin(), "sample");
    std::vector<std::string> events;
    for (const Json& line : json_lines(succeed(words))) {
      for (const Json& event : *line.find("events")->array()) {
        events.push_back(to_compact_text(*event.find("time_ms")) + " " + *event.find("kind")->string() + " " +
                         *event.find("name")->string());
      }
    }
    return events;
  }

  static std::vector<std::string> clips_in(const std::string& file) {
    std::vector<std::string> names;
    const Json info = must(parse_json(succeed({"info", file, "--json"})));
    for (const Json& clip : *info.find("clips")->array()) names.push_back(*clip.find("name")->string());
    return names;
  }

  TemporaryFolder folder;
};

}  // namespace troupe::test
