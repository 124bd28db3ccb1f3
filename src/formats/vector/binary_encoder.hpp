#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "formats/vector/schema.hpp"
#include "troupe/base/json.hpp"

namespace troupe::vector {

/// Writes Vector's binary format from the keys of Anki's JSON, converting them as Anki's build does.
class BinaryEncoder {
 public:
  BinaryEncoder();
  ~BinaryEncoder();
  BinaryEncoder(const BinaryEncoder&) = delete;
  BinaryEncoder& operator=(const BinaryEncoder&) = delete;

  /// `key` must be one that `read_key` understands, with its audio in the current form.
  /// Returns what the key loses.
  [[nodiscard]] std::set<std::string> add_key(Kind kind, const Json& key, bool pads_eyes);
  /// Makes a clip of the keys that were added since the last.
  void end_clip(std::string_view name);

  /// The bytes so far.
  [[nodiscard]] std::size_t size() const;
  std::string finish() &&;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::vector
