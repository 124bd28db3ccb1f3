#pragma once

#include <fmt/format.h>
#include <pybind11/pybind11.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "production/arguments.hpp"
#include "production/assets.hpp"
#include "production/ranges.hpp"
#include "troupe/player/body.hpp"

// How arguments, results and diagnostics cross between Python and C++. Arrays cross as plain buffers, so the
// module works with any version of NumPy.

namespace troupe::python {

namespace py = pybind11;
using namespace production;

/// Bytes that are not UTF-8, as in a file's name, are kept as Python keeps them.
py::str text_of(std::string_view bytes);

template <class Texts>
py::list list_of(const Texts& texts) {
  py::list list;
  for (const auto& text : texts) list.append(text_of(text));
  return list;
}

py::list names_of(const Body& body);

/// The memory of an array, which Python comes to own.
struct Block {
  std::vector<std::byte> bytes;

  template <class Number>
  void append(std::span<const Number> numbers) {
    const std::span<const std::byte> more = std::as_bytes(numbers);
    bytes.insert(bytes.end(), more.begin(), more.end());
  }
};
py::memoryview view_of(Block block);

/// A list of `troupe.Diagnostic`.
py::list diagnostics_of(const Report& report);

/// Warns of its warnings, logs its notes and raises its errors.
void pass_on(const Report& told);

/// Raises it as a `TroupeError`.
[[noreturn]] void fail(Diagnostic fault);

template <class Value>
Value or_fail(Result<Value> result) {
  if (!result) fail(result.error());
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

/// A call's keyword arguments. One that is missing or `None` is not given, and one that is wrong raises.
class Options {
 public:
  explicit Options(py::kwargs given) : given_(std::move(given)) {}

  [[nodiscard]] py::object find(const char* name) const;

  /// From `str` or `bytes`.
  [[nodiscard]] std::optional<std::string> maybe_text(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const { return maybe_text(name).value_or(""); }
  [[nodiscard]] std::vector<std::string> texts(const char* name) const;
  /// Never that of standard input or output.
  [[nodiscard]] std::string path(const char* name) const;
  [[nodiscard]] bool flag(const char* name) const { return py::bool_(find(name)); }
  /// From milliseconds.
  [[nodiscard]] std::optional<Time> time(const char* name) const;

  template <class Number>
  [[nodiscard]] std::optional<Number> number(const char* name, Range<Number> range) const {
    const py::object value = find(name);
    if (value.is_none()) return std::nullopt;
    if (PyNumber_Check(value.ptr()) == 0) refuse_type(name, "a number", value);
    py::detail::make_caster<Number> caster;
    if (caster.load(value, true)) {
      const auto number = py::detail::cast_op<Number>(caster);
      if (number >= range.least && number <= range.most) return number;
    }
    refuse(name, fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "",
                             range.least, range.most));
  }

  /// `words` are the names of `Enum`'s values, in order.
  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(const char* name, std::span<const std::string_view> words) const {
    const std::optional<std::size_t> index = index_among(name, words);
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
  }

  /// A copy, since another thread may change the original.
  template <class Number>
  [[nodiscard]] std::vector<Number> numbers(const char* name) const {
    const py::buffer_info buffer = py::buffer(find(name)).request();
    if (buffer.ndim != 1 || buffer.format != py::format_descriptor<Number>::format() ||
        (buffer.size > 1 && buffer.strides[0] != sizeof(Number)))
      refuse_type(name, "a flat array", find(name));
    const auto* first = static_cast<const Number*>(buffer.ptr);
    return {first, first + buffer.size};
  }

  [[noreturn]] void refuse(const char* name, const std::string& expected) const;

 private:
  [[noreturn]] static void refuse_type(const char* name, std::string_view expected, const py::handle& value);
  static std::string bytes_of(const char* name, const py::handle& value);
  [[nodiscard]] std::optional<std::size_t> index_among(const char* name,
                                                       std::span<const std::string_view> words) const;

  py::dict given_;
};

/// Lets other Python threads run for as long as it lasts.
class Unlocked {
 public:
  Unlocked() : thread_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock(); }

  /// Runs Python's signal handlers, and throws what they raise.
  void heed_signals();

 private:
  void lock();

  PyThreadState* thread_;
};

/// One call's work, done without Python's lock. Ctrl-C abandons it at its next step.
class Call final : public Listener {
 public:
  /// Gives the value of `work(listener)`. What the listener was told then becomes warnings, or an exception.
  template <class Work>
  static auto run(const Work& work) {
    Report told;
    auto result = [&] {
      Call call(told);
      return work(static_cast<Listener&>(call));
    }();
    if (!result && told.count(Severity::error) == 0) told.items.push_back(result.error());
    pass_on(told);
    return or_fail(std::move(result));
  }

  std::unique_ptr<Meter> begin(std::string label, std::int64_t total) override;

 private:
  explicit Call(Report& told) : told_(told) {}

  void hear(Diagnostic diagnostic) override { told_.items.push_back(std::move(diagnostic)); }

  Report& told_;
  Unlocked unlocked_;
};

/// Keeps what it is told.
class Collector final : public Listener {
 public:
  /// `metering`, if any, follows the progress.
  explicit Collector(Listener* metering = nullptr) : metering_(metering) {}

  std::unique_ptr<Meter> begin(std::string label, std::int64_t total) override;

  Report report;

 private:
  void hear(Diagnostic diagnostic) override { report.items.push_back(std::move(diagnostic)); }

  Listener* metering_;
};

/// A file or folder, or a `troupe.Score` that stands in for one.
struct Source {
  explicit Source(const Options& options)
      : path(options.path("input")),
        json(options.maybe_text("score")),
        format(options.text("score_format")) {}

  std::string path;
  std::optional<std::string> json;
  std::string format;  ///< Of the file that the score came from.

  /// Empty for a file or folder. Fails if any of the score is wrong.
  [[nodiscard]] Result<std::optional<Document>> held(Listener& listener) const;

  /// Gives the value of `use(documents, assets)`. Fails if any document that matters cannot be read.
  template <class Use>
  auto open(const PlayArguments& arguments, Listener& listener, const Use& use) const {
    return Assets::open(path, arguments.assets, listener).and_then([&](Assets&& assets) {
      return documents(arguments, assets, listener).and_then([&](std::vector<Document>&& read) {
        return use(read, assets);
      });
    });
  }

 private:
  [[nodiscard]] Result<std::vector<Document>> documents(const PlayArguments& arguments, Assets& assets,
                                                        Listener& listener) const;
};

/// A score in memory has no lines that its author could look at.
void forget_lines(Report& report);

CharacterArguments character_in(const Options& options);
std::uint64_t seed_in(const Options& options);
/// Those of a `troupe.Take`.
PlayArguments play_arguments_in(const Options& options);

/// As a `.troupe` file.
[[nodiscard]] Result<std::string> json_of(const Score& score, Listener& listener);

}  // namespace troupe::python
