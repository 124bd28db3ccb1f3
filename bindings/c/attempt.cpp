#include "attempt.hpp"

namespace troupe::c {

bool attempt(troupe_messages* messages, const void* body,
             Result<void> (*run)(const void*, Report&)) noexcept {
  if (messages != nullptr) *messages = {};
  const char* fixed = "error: an internal fault in Troupe\n";
  try {
    Report report;
    Result<void> result = run(body, report);
    if (messages == nullptr) return result.has_value();
    if (!result) report.items.push_back(std::move(result.error()));
    for (const Diagnostic& item : report.items) messages->text += to_string(item) + '\n';
    return result.has_value();
  } catch (const std::bad_alloc&) {
    fixed = "error: out of memory\n";
  } catch (...) {
  }
  if (messages != nullptr) messages->fixed = fixed;
  return false;
}

tl::unexpected<Diagnostic> null_argument(std::string_view name) {
  return failure({}, std::string("the ").append(name).append(" is null"));
}

Result<std::string_view> bytes_at(const void* data, std::uint32_t size) {
  if (data == nullptr && size != 0) return null_argument("data");
  return std::string_view(static_cast<const char*>(data), size);
}

}  // namespace troupe::c

const char* troupe_version() {
  return TROUPE_VERSION;
}

troupe_messages* troupe_messages_new() {
  return new (std::nothrow) troupe_messages;
}

void troupe_messages_free(troupe_messages* messages) {
  delete messages;
}

const char* troupe_messages_text(const troupe_messages* messages) {
  if (messages == nullptr) return "";
  return messages->fixed != nullptr ? messages->fixed : messages->text.c_str();
}
