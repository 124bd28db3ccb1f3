#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/geometry.hpp"
#include "troupe/base/json.hpp"

namespace troupe::gltf {

/// The lists at the top of a file, which its parts refer to by index.
enum class List {
  accessors,
  animations,
  buffers,
  views,
  cameras,
  images,
  materials,
  meshes,
  nodes,
  samplers,
  scenes,
  skins,
  textures,
};

class Part;

/// One pass over a file. It keeps the first fault, after which reads give harmless values, so that a reader
/// need only check before it follows what it has read.
class Survey {
 public:
  /// Both must outlive this.
  Survey(const Json& root, Report& report);

  [[nodiscard]] Part root();
  [[nodiscard]] std::size_t size(List list) const { return lists_[static_cast<std::size_t>(list)].size(); }
  [[nodiscard]] Part at(List list, std::size_t index);
  [[nodiscard]] std::vector<Part> all(List list);

  [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }

 private:
  friend class Part;

  const Json& root_;
  Report& report_;
  std::array<std::span<const Json>, static_cast<std::size_t>(List::textures) + 1> lists_;
  std::optional<Diagnostic> fault_;
  std::uint64_t spent_bytes_ = 0;
};

/// A value in a file, which may be absent, and how to name it in a message: `mesh 2 "Face", primitive 0`.
class Part {
 public:
  /// False if it is absent or JSON's null.
  explicit operator bool() const { return json_ != nullptr; }
  [[nodiscard]] const Json* json() const { return json_; }
  [[nodiscard]] const std::string& place() const { return place_; }

  /// A member of an object.
  Part operator[](std::string_view name) const;
  [[nodiscard]] Part extension(std::string_view name) const { return (*this)["extensions"][name]; }
  /// A list's items. With a `word`, each adds itself to the place: "primitive 0".
  [[nodiscard]] std::vector<Part> items(std::string_view word = {}) const;
  /// An object's members, each of which knows its `key`.
  [[nodiscard]] std::vector<Part> members() const;
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] Part named(std::string place) const;

  /// A read with no fallback requires the value. Numbers are finite.
  [[nodiscard]] float number(std::optional<float> fallback = {}) const;
  [[nodiscard]] std::uint64_t whole(std::optional<std::uint64_t> fallback = {}) const;
  [[nodiscard]] Vec2 vec2(Vec2 fallback) const;
  [[nodiscard]] Vec3 vec3(Vec3 fallback) const;
  /// Fills the start of `out` from a list of at least `least` numbers, if there is one.
  void numbers(std::span<float> out, std::size_t least) const;
  /// Exporters are careless with names and flags, so a value of another type counts as absent.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool is_true() const;

  /// Nothing if it is absent, or at fault.
  std::optional<std::size_t> index(List list) const;           // NOLINT(modernize-use-nodiscard): it checks.
  std::optional<std::size_t> required_index(List list) const;  // NOLINT(modernize-use-nodiscard)
  /// The same, but an absent or negative index, which exporters write for "none", is no fault.
  std::optional<std::size_t> index_or_none(List list) const;  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] bool is_negative() const;

  void fail(std::string cause, std::string remedy = {}) const;
  void warn(std::string cause, std::string remedy = {}) const;

  /// Counts memory, before it is taken, against `limits::avatar_bytes`. False once there is any fault.
  [[nodiscard]] bool afford(std::uint64_t count, std::uint64_t bytes_each = 1) const;

 private:
  friend class Survey;
  Part(Survey& survey, const Json* json, std::string place, std::string_view key);

  void fail_type(std::string_view expected) const;

  Survey* survey_;
  const Json* json_;
  std::string place_;
  std::string_view key_;
};

}  // namespace troupe::gltf
