#pragma once

#include <exception>
#include <new>
#include <string>
#include <type_traits>

#include "troupe.h"
#include "troupe/base/diagnostic.hpp"
#include "troupe/player/clip.hpp"
#include "troupe/score/score.hpp"

struct troupe_messages {
  std::string text;
  const char* fixed = nullptr;  // Stands in for `text` after an exception, when memory may be short.
};

struct troupe_score {
  troupe::Score score;
};

struct troupe_clip {
  troupe::Clip clip;
};

namespace troupe::c {

/// Runs `body(report)`, which returns a `Result`, and tells `messages` of all that went wrong. A failure or
/// an exception gives null or false.
template <class Body>
auto attempt(troupe_messages* messages, const Body& body) noexcept {
  using Value = typename std::invoke_result_t<Body, Report&>::value_type;
  if (messages != nullptr) *messages = {};
  const char* fixed = "error: an internal fault in Troupe\n";
  try {
    Report report;
    Result<Value> result = body(report);
    if (!result) report.items.push_back(std::move(result.error()));
    if (messages != nullptr) {
      for (const Diagnostic& item : report.items) messages->text += to_string(item) + '\n';
    }
    return result ? std::move(*result) : Value{};
  } catch (const std::bad_alloc&) {
    fixed = "error: out of memory\n";
  } catch (...) {
  }
  if (messages != nullptr) messages->fixed = fixed;
  return Value{};
}

inline tl::unexpected<Diagnostic> null_argument(const std::string& name) {
  return failure({}, "the " + name + " is null");
}

inline std::int64_t length_us(Time length) {
  return length >= Time::endless() ? -1 : length.us;
}

}  // namespace troupe::c
