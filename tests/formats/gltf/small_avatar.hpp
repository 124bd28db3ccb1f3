#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/support.hpp"
#include "troupe/formats/gltf/gltf.hpp"

namespace troupe::test {

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A skinned and textured triangle with the shape "smile", as a file that can be edited and damaged.
///
/// Nodes: 0 "root", its child 1 "joint", and 2 "face", which has mesh 0. Accessors and their views: 0 the
/// positions, 1 the indexes, 2 the shape, 3 the joints and 4 their weights.
struct SmallAvatar {
  SmallAvatar();

  /// `path` is like "nodes/0/name", and `value` is JSON. What is missing on the way is made.
  SmallAvatar& with(std::string_view path, std::string_view value);
  /// Adds a buffer and a view of it, and returns the view's index.
  std::string add_view(const std::string& bytes);

  /// With "small.bin" as its binary chunk.
  [[nodiscard]] std::string glb() const;
  [[nodiscard]] Result<Gltf> open();
  [[nodiscard]] Result<Gltf> open(std::string bytes);
  [[nodiscard]] Avatar avatar() { return must(open()).avatar(); }

  Json document;
  std::map<std::string, std::string, std::less<>> files;
  std::vector<std::string> asked;  ///< The paths that were asked for.
  Report report;
};

}  // namespace troupe::test
