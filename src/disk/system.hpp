#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/files.hpp"

// What files need of POSIX, with failures as diagnostics.

namespace troupe {

tl::unexpected<Diagnostic> file_failure(const std::filesystem::path& file, std::string cause,
                                        std::string remedy = {});

/// Such as "cannot be written: permission denied", from an `errno` value.
tl::unexpected<Diagnostic> system_failure(const std::filesystem::path& file, std::string_view what,
                                          int error);

/// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);

/// Closes at the end of the scope.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// 0, or an `errno` value. A reader that has gone gives EPIPE, and no signal.
[[nodiscard]] int write_all(int descriptor, std::string_view bytes);

template <class Value>
std::string_view bytes_of(std::span<Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Working space on disk. It has no name, so it vanishes however the program ends.
class ScratchFile {
 public:
  [[nodiscard]] static Result<ScratchFile> create();

  [[nodiscard]] Result<void> append(std::string_view bytes) const;

  /// Fills all of `out`.
  [[nodiscard]] Result<void> read(std::uint64_t offset, std::span<std::byte> out) const;

  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] int descriptor() const { return file_.number(); }

 private:
  explicit ScratchFile(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

}  // namespace troupe
