#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe {

/// 64-bit FNV-1a. It tells honest files apart, and is no defence against forged ones.
inline std::uint64_t digest_of(std::string_view bytes) {
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return digest;
}

/// The same as text.
inline std::string version_of(std::string_view bytes) {
  return fmt::format("{:016x}", digest_of(bytes));
}

}  // namespace troupe
