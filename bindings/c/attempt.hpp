#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "troupe.h"
#include "troupe/base/diagnostic.hpp"

// What keeps exceptions and bad arguments from crossing the boundary.

struct troupe_messages {
  std::string text;
  const char* fixed = nullptr;  // Stands in for `text` after an exception, when memory may be short.
};

namespace troupe::c {

/// Runs `run(body, report)`, and tells `messages` of all that went wrong, an exception included.
bool attempt(troupe_messages* messages, const void* body, Result<void> (*run)(const void*, Report&)) noexcept;

/// `body(report)` gives a `Result<void>`. Returns whether it succeeded.
template <class Body>
troupe_bool attempt(troupe_messages* messages, const Body& body) noexcept {
  const auto run = [](const void* erased, Report& report) -> Result<void> {
    return (*static_cast<const Body*>(erased))(report);
  };
  return attempt(messages, &body, run) ? 1 : 0;
}

/// `body(report)` gives a `Result` of what a new handle is to hold. Null if it fails.
template <class Handle, class Body>
Handle* make(troupe_messages* messages, const Body& body) noexcept {
  std::unique_ptr<Handle> made;
  const troupe_bool done = attempt(messages, [&](Report& report) -> Result<void> {
    auto content = body(report);
    if (!content) return failure(std::move(content.error()));
    // It may be an aggregate, and `attempt` catches what `new` throws.
    // NOLINTNEXTLINE(modernize-make-unique, bugprone-unhandled-exception-at-new)
    made.reset(new Handle{std::move(*content)});
    return {};
  });
  return done != 0 ? made.release() : nullptr;
}

tl::unexpected<Diagnostic> null_argument(std::string_view name);

Result<std::string_view> bytes_at(const void* data, std::uint32_t size);

/// Empty if `first` is null.
template <class Item>
std::span<Item> span_at(Item* first, std::uint32_t count) {
  return {first, first != nullptr ? count : 0};
}

template <class List>
std::uint32_t count_of(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

/// Null past the last.
template <class List>
const char* name_at(const List& list, std::uint32_t index) {
  return index < list.size() ? list[index].name.c_str() : nullptr;
}

}  // namespace troupe::c
