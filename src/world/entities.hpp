#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "world/constraint.hpp"
#include "world/grid.hpp"
#include "world/slot_index.hpp"

namespace troupe::world {

/// The item of this component in a list that is sorted by that, or null.
template <class List>
auto* find_component(List& list, ComponentId component) {
  const auto at = std::lower_bound(list.begin(), list.end(), component,
                                   [](const auto& item, ComponentId id) { return item.component < id; });
  return at != list.end() && at->component == component ? &*at : nullptr;
}

/// All that happened to one component since the last tick. Position has `News` instead.
struct Change {
  ComponentId component = 0;
  schema::Update update;
  bool is_quiet = true;
  bool is_new = false;                ///< It was added to an entity that already was.
  std::vector<std::string> messages;  ///< The update as it travels, once a viewer has needed that.
  std::size_t foreign_event_bytes =
      0;  ///< The first so many came from another node, which told the rest too.
};

struct Record {
  struct Stored {
    ComponentId component = 0;
    std::uint32_t index = 0;  ///< Among the entities that have the component.
    std::string data;         ///< Empty for Position.
  };

  std::vector<Stored> components;  ///< Sorted.
  std::vector<Change> changes;     ///< Sorted.
  std::unique_ptr<const Interest> interest;
  std::unique_ptr<schema::Components> dormant;  ///< Stored under an earlier schema, and only carried along.
  EntityId tether = 0;                          ///< The entity of a worker that this one does not outlive.
  bool is_deleted = false;  ///< It lasts until the tick's end, so that viewers can be told.
};

/// What happened to an entity since the last tick. It is all that a viewer reads of one that only moved.
struct alignas(32) News {
  static constexpr std::uint8_t moved = 1;
  static constexpr std::uint8_t updated = 2;
  static constexpr std::uint8_t restructured = 4;  ///< Its components, ACL or writers are others.
  static constexpr std::uint8_t gap = 8;           ///< See `op::Gap`. It comes with `restructured`.

  std::array<char, 23> step{};  ///< Its part of a `Moves`.
  std::uint8_t step_size = 0;   ///< 0 if it moved by less than the precision, or too far for `step`.
  std::uint8_t what = 0;
  bool has_jumped = false;   ///< It moved too far.
  bool is_written = false;   ///< Its data has changed, and it has not merely arrived or changed hands.
  bool is_loud = false;      ///< Its mover is to hear of the move too.
  std::uint32_t wanted = 0;  ///< Scratch for the view that is being updated. It is left at 0.
};

/// The entities' state and indexes, and what has changed in them. It checks nothing.
class Entities {
 public:
  Entities(double cell_m, double precision_m) : grid_(cell_m), precision_m_(precision_m) {}

  Slot add(const schema::Entity& entity);
  void remove(Slot slot);
  /// Adds it or replaces it.
  void put_component(Slot slot, ComponentId component, std::string data);
  void remove_component(Slot slot, ComponentId component);
  /// `data` is what the update leads to. Not for Position.
  void update(Slot slot, ComponentId component, const schema::Update& update, std::string data,
              bool is_quiet);
  void move(Slot slot, const Coordinates& to, bool is_quiet) {
    whereabouts_[slot].at = to;
    note(slot, News::moved);
    news_[slot].is_written = true;
    if (!is_quiet) news_[slot].is_loud = true;
  }
  void note(Slot slot, std::uint8_t what) {
    if (news_[slot].what == 0) changed_.push_back(slot);
    news_[slot].what |= what;
  }

  /// Brings the grid up to date, and encodes each move for the viewers. Nothing may change from here to
  /// `forget_changes`.
  void publish();
  /// Also frees the slots of those that were removed.
  void forget_changes();

  [[nodiscard, gnu::always_inline]] std::optional<Slot> find(EntityId id) const { return slots_.find(id); }
  [[nodiscard]] std::size_t size() const { return all().size(); }
  [[nodiscard]] std::span<const Slot> all() const { return having(component::acl); }
  [[nodiscard]] std::span<const Slot> changed() const { return changed_; }
  /// Those among them that have done more than move quietly, as of `publish`.
  [[nodiscard]] std::span<const Slot> eventful() const { return eventful_; }
  [[nodiscard]] std::span<const Slot> having(ComponentId component) const;
  [[nodiscard]] const Grid& grid() const { return grid_; }

  [[nodiscard]] EntityId id(Slot slot) const { return whereabouts_[slot].id; }
  /// Null for a worker's entity, and for one that was removed.
  [[nodiscard]] const Coordinates* position(Slot slot) const {
    return whereabouts_[slot].is_placed ? &whereabouts_[slot].at : nullptr;
  }
  [[nodiscard]] bool has(Slot slot, ComponentId component) const {
    return find_component(records_[slot].components, component) != nullptr;
  }
  /// Empty if it lacks the component.
  [[nodiscard]] std::string data(Slot slot, ComponentId component) const;
  [[nodiscard]] schema::Entity copy(Slot slot) const;
  /// Its Position as of the last `publish`.
  [[nodiscard]] const Quanta& quanta(Slot slot) const { return whereabouts_[slot].quanta; }

  Record& operator[](Slot slot) { return records_[slot]; }
  const Record& operator[](Slot slot) const { return records_[slot]; }
  News& news(Slot slot) { return news_[slot]; }
  [[nodiscard]] const News& news(Slot slot) const { return news_[slot]; }

 private:
  struct Whereabouts {
    EntityId id = 0;
    Coordinates at;
    Quanta quanta{};
    bool is_placed = false;
  };

  void insert(Slot slot, ComponentId component, std::string data);
  void unlist(const Record::Stored& stored);
  Change& change_of(Slot slot, ComponentId component);
  void encode_step(Whereabouts& where, News& news) const;

  SlotIndex slots_;
  Numbers numbers_;
  std::vector<Record> records_;
  std::vector<News> news_;
  std::vector<Whereabouts> whereabouts_;
  std::vector<Slot> changed_;
  std::vector<Slot> eventful_;
  std::unordered_map<ComponentId, std::vector<Slot>> having_;
  Grid grid_;
  double precision_m_;
};

}  // namespace troupe::world
