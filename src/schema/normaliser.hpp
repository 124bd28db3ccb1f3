#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/wire.hpp"
#include "troupe/schema/schema.hpp"

namespace troupe::schema {

/// Checks one value's bytes, and writes their canonical form.
class Normaliser {
 public:
  enum class Transient { kept, emptied };

  explicit Normaliser(const Schema& schema, Transient transient = Transient::kept)
      : schema_(schema), transient_(transient) {}

  [[nodiscard]] Result<std::string> value(const Type& type, std::string_view bytes) &&;

  /// Only the fields that are there and that `type` has. The ids of those that hold nothing go to `emptied`.
  [[nodiscard]] Result<std::string> changes(const Type& type, std::string_view bytes,
                                            std::vector<std::uint32_t>& emptied) &&;

  [[nodiscard]] Result<std::string> events(const Component& component, std::string_view bytes) &&;

 private:
  /// The occurrences of one field.
  using Run = std::span<const wire::Field>;

  Result<void> message(const Type& type, std::string_view bytes);
  Result<void> entity(std::string_view bytes);
  Result<void> field(const Field& field, Run run);
  Result<void> last_of(std::uint32_t id, const Atom& atom, Run run, bool is_required);
  Result<void> packed_list(const Field& field, Run run);
  Result<void> map(const Field& field, Run run);
  Result<void> entry(const Field& field, const wire::Field& occurrence);
  Result<void> content(std::uint32_t id, const Atom& atom, const wire::Field& occurrence);

  /// Writes a field whose content is what `write` appends.
  template <class Write>
  Result<void> nested(std::uint32_t id, const Write& write);

  const Schema& schema_;
  Transient transient_;
  std::string out_;
  int depth_ = 1;
};

}  // namespace troupe::schema
