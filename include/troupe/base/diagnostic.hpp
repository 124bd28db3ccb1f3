#pragma once

#include <cstddef>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace troupe {

enum class Severity {
  note,     ///< Worth knowing; nothing was changed or lost.
  warning,  ///< Something was, or will be, clamped, skipped or approximated.
  error,    ///< Something was, or will be, refused.
};

/// Something to tell the user about their input.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;    ///< Filled in by whoever opened the file.
  std::string place;   ///< Such as `line 4, column 9` or `clip "wave", track "head", 330 ms`.
  std::string cause;   ///< A lower-case clause with no full stop.
  std::string remedy;  ///< In the same form. Empty if the cause says it all.
};

/// One line: `file: place: error: cause; remedy`. Control characters are shown as escapes.
std::string to_string(const Diagnostic& diagnostic);

/// A value, or the reason why there is none.
template <class T>
using Result = tl::expected<T, Diagnostic>;

/// The failed result of any type.
tl::unexpected<Diagnostic> failure(std::string place, std::string cause, std::string remedy = {});
tl::unexpected<Diagnostic> failure(Diagnostic diagnostic);

/// What an operation has to say although it carried on.
struct Report {
  std::vector<Diagnostic> items;

  void note(std::string place, std::string cause, std::string remedy = {});
  void warn(std::string place, std::string cause, std::string remedy = {});
  void error(std::string place, std::string cause, std::string remedy = {});

  [[nodiscard]] std::size_t count(Severity severity) const;
};

}  // namespace troupe
