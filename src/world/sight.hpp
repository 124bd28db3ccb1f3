#pragma once

#include <memory>
#include <vector>

#include "troupe/schema/schema.hpp"
#include "world/authority.hpp"
#include "world/frames.hpp"
#include "world/grades.hpp"
#include "world/search.hpp"

namespace troupe::world {

/// What one worker has been told of one entity.
struct Sight {
  /// A component that it sees, or has authority over, or both.
  struct Part {
    ComponentId component = 0;
    Authority authority = Authority::none;
    bool is_present = false;
    bool is_behind = false;  ///< It has changed since `sent_at`.
    Time interval;
    Time sent_at;
    std::unique_ptr<schema::Update> held;  ///< Those changes, except for Position.
  };

  /// What to do if the entity has only moved.
  enum class OnMove : std::uint8_t {
    ignore,  ///< It does not see the Position.
    step,    ///< Pass on the step that was made for everybody.
    echo,    ///< It is the mover, and hears only of loud moves.
    consider,
  };

  Slot slot = 0;
  Grade grade = Grades::unmatched;
  OnMove on_move = OnMove::ignore;
  bool is_behind = false;  ///< In some part.
  Time stepped_at;
  std::vector<Part> parts;  ///< Sorted.
};

/// The world during one tick, as views need it.
struct Scene {
  const schema::Schema& schema;
  Entities& entities;
  const Authorities& authorities;
  Frames& frames;
  Time now;
  std::uint64_t updates_sent = 0;
  Search search{entities};
  std::vector<Slot> wanted;  ///< Scratch.
};

struct Viewer {
  Seat seat = nobody;
  bool wants_exact_positions = false;
  bool is_congested = false;
  Grades grades;
  std::size_t held_bytes = 0;
};

/// Tells a viewer what has changed in what it sees of an entity, or holds that back until it is due.
void send_changes(Scene& scene, Viewer& viewer, Sight& sight);

/// The same when the entity is graded anew, has been restructured, or `is_new` to the view. False if it is no
/// longer in the view, or never entered.
bool reconcile(Scene& scene, Viewer& viewer, Sight& sight, bool is_new);

}  // namespace troupe::world
