#pragma once

#include <map>

#include "support/running_program.hpp"

namespace troupe::test {

/// `tools/cluster`, from the project's root.
class LocalCluster {
 public:
  explicit LocalCluster(const std::vector<std::string>& words)
      : program_({"tools/cluster", "--no-set-up"}, words) {
    read_until("ready");
  }
  LocalCluster(const LocalCluster&) = delete;
  LocalCluster& operator=(const LocalCluster&) = delete;
  ~LocalCluster() { program_.end(SIGTERM); }

  void command(const std::string& line) {
    program_.write_line(line);
    read_until("ok");
  }

  /// What it printed after that name, such as "nats" or "node 2".
  [[nodiscard]] const std::string& operator[](const std::string& name) const { return facts_.at(name); }
  /// The nodes' too.
  [[nodiscard]] std::string errors() const { return program_.errors(); }
  [[nodiscard]] pid_t process() const { return program_.process(); }

  /// In a URL.
  static std::uint16_t port_in(const std::string& url) { return std::stoi(url.substr(url.rfind(':') + 1)); }

 private:
  void read_until(std::string_view last) {
    for (std::string line; (line = program_.read_line()) != last;) {
      if (line.empty() || line.starts_with("error")) throw std::runtime_error(line + errors());
      const std::size_t gap = line.starts_with("node ") ? line.rfind(' ') : line.find(' ');
      facts_[line.substr(0, gap)] = line.substr(gap + 1);
    }
  }

  RunningProgram program_;
  std::map<std::string, std::string> facts_;
};

}  // namespace troupe::test
