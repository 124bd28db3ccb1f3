#pragma once

#include <gmock/gmock.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/wire.hpp"
#include "support/support.hpp"
#include "troupe/schema/values.hpp"

namespace troupe::schema {

using test::error_of;
using test::must;
using testing::HasSubstr;

inline Result<Schema> compile_text(std::string text) {
  return compile(std::vector<Source>{{"a.schema", std::move(text)}});
}

inline Json json_of(std::string_view text) {
  return must(parse_json(text));
}

/// The bytes of "0a 1b".
inline std::string hex(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 3)
    bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
  return bytes;
}

inline std::string bytes_field(std::uint32_t id, std::string_view content) {
  std::string field;
  wire::put_bytes_field(field, id, content);
  return field;
}

inline std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

/// With a few bytes changed, dropped or doubled.
inline std::string mutated(std::string bytes, std::mt19937_64& random) {
  for (auto edits = 1 + random() % 3; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    switch (random() % 4) {
      case 0: bytes[at] = static_cast<char>(random()); break;
      case 1: bytes[at] = bytes[random() % bytes.size()]; break;
      case 2: bytes.erase(at, 1 + random() % 6); break;
      default: bytes.insert(at, bytes.substr(random() % bytes.size(), 1 + random() % 12));
    }
  }
  return bytes;
}

inline constexpr ComponentId crate_id = 1000;
inline constexpr ComponentId everything_id = 1001;

/// `game.Crate`, which is small, and `game.Everything`, which has each atom in each shape.
const std::string& sample_text();
const Schema& sample();

/// Valid bytes, but with fields absent, repeated and out of order.
std::string random_bytes(const Type& type, std::mt19937_64& random, int depth = 2);

}  // namespace troupe::schema
