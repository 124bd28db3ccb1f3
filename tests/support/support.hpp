#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/time.hpp"

namespace troupe {

// How GoogleTest shows these values.
std::ostream& operator<<(std::ostream& out, Time time);
std::ostream& operator<<(std::ostream& out, const Json& json);

namespace test {

/// `relative` under TROUPE_CORPUS, if that is set and holds it.
std::optional<std::filesystem::path> corpus(std::string_view relative);

/// Declares `name` as that path, or skips the test.
#define CORPUS_OR_SKIP(name, relative)                                \
  const auto name##_found = ::troupe::test::corpus(relative);         \
  if (!name##_found) GTEST_SKIP() << "TROUPE_CORPUS lacks " relative; \
  const std::filesystem::path& name = *name##_found

std::string read_bytes(const std::filesystem::path& path);
void write_bytes(const std::filesystem::path& path, std::string_view bytes);

/// A new folder, removed with all in it at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::filesystem::path operator/(const std::filesystem::path& relative) const { return path / relative; }

  std::filesystem::path path;
};

/// The value; a failure fails the test, with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(to_string(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The failure's message, or "no error".
template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : to_string(result.error());
}

struct Outcome {
  int status = -1;  ///< −1 if the program could not start, or died of a signal.
  std::string out;
  std::string err;
};

/// Runs a program, found on the PATH, with no shell and no input.
Outcome run_program(std::vector<std::string> words);

/// The names of all that is in `folder`, hidden files included, sorted.
std::vector<std::string> names_in(const std::filesystem::path& folder);

/// Every message, one to a line.
std::string text_of(const Report& report);

/// Runs `body` once on each SIMD target of this machine, scalar included, with the target's name.
void on_each_simd_target(const std::function<void(std::string_view)>& body);

}  // namespace test
}  // namespace troupe
