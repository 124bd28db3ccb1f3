#pragma once

#include "../net/worker.hpp"
#include "support/running_program.hpp"

namespace troupe::test {

/// `troupe serve` on any free port.
struct Server {
  explicit Server(const std::vector<std::string>& words)
      : program({TROUPE_PROGRAM, "serve", "--port", "0", "--no-open"}, words),
        url(program.read_line()),
        inspector(program.read_line()) {
    if (url.empty()) throw std::runtime_error(program.errors());
    port = std::stoi(url.substr(url.rfind(':') + 1));
    token = inspector.substr(inspector.find('=') + 1);
  }

  [[nodiscard]] HttpReply operate(std::string_view line) const { return request(port, line, bearer(token)); }

  RunningProgram program;
  std::string url;
  std::string inspector;
  int port = 0;
  std::string token;  ///< An operator's.
};

/// A world's folder, with a schema and a worker type "physics".
class Serving : public testing::Test {
 protected:
  Serving() {
    std::filesystem::create_directories(world / "schema");
    write_bytes(world / "schema/note.schema", note_schema);
    describe(
        R"({"schemas": ["schema"], "tick_hz": 100, "workers": {"physics": {"permissions": ["create", "delete"]}}})");
  }

  void describe(std::string_view text) const { write_bytes(world / "world.json", text); }

  [[nodiscard]] Outcome run(const std::string& command, std::vector<std::string> words) const {
    words.insert(words.begin(), {TROUPE_PROGRAM, command, world});
    return run_program(std::move(words));
  }

  [[nodiscard]] std::string token(const std::vector<std::string>& words = {"--type", "physics"}) const {
    const Outcome outcome = run("token", words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out.substr(0, outcome.out.find('\n'));
  }

  TemporaryFolder folder;
  std::filesystem::path world = folder / "my world";
};

}  // namespace troupe::test
