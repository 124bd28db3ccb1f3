#pragma once

#include <memory>

#include "troupe/schema/schema.hpp"
#include "world/authority.hpp"

namespace troupe::world {

/// Makes every change to the entities. It refuses what is not valid, and then changes nothing; whether the
/// asker may make it is for the caller to know.
class Scribe {
 public:
  Scribe(const schema::Schema& schema, Entities& entities, Authorities& authorities)
      : schema_(schema), entities_(entities), authorities_(authorities) {}

  /// An entity that is fit to add.
  struct Checked {
    schema::Entity entity;
    std::unique_ptr<const Interest> interest;
  };

  /// `most_bytes` is for each component, here and below.
  [[nodiscard]] Result<Checked> check(schema::Entity entity, std::size_t most_bytes) const;
  /// The same for one whose data is known to fit the schema.
  [[nodiscard]] static Result<Checked> accept(schema::Entity entity);
  Slot add(Checked checked);
  void remove(Slot slot);

  /// The entity must have the component.
  [[nodiscard]] Result<void> update(Slot slot, ComponentId component, const schema::Update& update,
                                    bool is_quiet, std::size_t most_bytes);
  [[nodiscard]] Result<void> put_component(Slot slot, ComponentId component, std::string_view data,
                                           std::size_t most_bytes);
  [[nodiscard]] Result<void> remove_component(Slot slot, ComponentId component);

  /// For an update that another node has checked, and told the other nodes of. Not for Position.
  void repeat(Slot slot, ComponentId component, const schema::Update& update, bool is_quiet);

 private:
  /// Does what the world itself must do when a component comes to hold this.
  [[nodiscard]] Result<void> obey(Slot slot, ComponentId component, std::string_view data);
  [[nodiscard]] Result<void> move(Slot slot, std::string_view data, bool is_quiet);

  const schema::Schema& schema_;
  Entities& entities_;
  Authorities& authorities_;
};

}  // namespace troupe::world
