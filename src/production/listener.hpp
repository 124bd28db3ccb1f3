#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"

namespace troupe::production {

/// One piece of long work, which is over when this is destroyed.
class Meter {
 public:
  virtual ~Meter() = default;

  /// It may throw, to abandon the work. No file is then left half written.
  virtual void step(std::int64_t count) = 0;
};

/// A front end's ear. This module prints nothing: what it has to say on the way is told here.
class Listener {
 public:
  virtual ~Listener() = default;

  /// `file` is named where the diagnostic names none.
  void tell(Diagnostic diagnostic, const std::filesystem::path& file = {});
  void tell(const Report& report, const std::filesystem::path& file = {});

  /// For work of `total` steps.
  [[nodiscard]] virtual std::unique_ptr<Meter> begin(std::string label, std::int64_t total) = 0;

 private:
  virtual void hear(Diagnostic diagnostic) = 0;
};

/// For faults that the work carries on from and does not fail for: they are warnings.
void excuse_errors(Report& report);

/// "1 clip", "2 clips".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace troupe::production
