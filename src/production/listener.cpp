#include "production/listener.hpp"

#include <fmt/core.h>

#include <utility>

namespace troupe::production {

void Listener::tell(Diagnostic diagnostic, const std::filesystem::path& file) {
  if (diagnostic.file.empty()) diagnostic.file = file.string();
  hear(std::move(diagnostic));
}

void Listener::tell(const Report& report, const std::filesystem::path& file) {
  for (const Diagnostic& diagnostic : report.items) tell(diagnostic, file);
}

void excuse_errors(Report& report) {
  for (Diagnostic& item : report.items) {
    if (item.severity == Severity::error) item.severity = Severity::warning;
  }
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace troupe::production
