#pragma once

#include <deque>

#include "studio/playing/playback.hpp"
#include "studio/stage/casting.hpp"

namespace troupe::studio {

/// Edits the sheet of whoever is on the stage, with a history of its own that ends when another is loaded. An
/// edit that would not bake is refused.
class SheetEditor {
 public:
  /// It refers to all three.
  SheetEditor(Commands& commands, Casting& casting, Playback& playback, Editor& editor);

 private:
  struct Step {
    std::string label;  // Of the edit that led here.
    Sheet sheet;
  };

  /// Adds a command that finds the history belonging to the present actor.
  void offer(Commands& commands, const std::string& name, const Command& command);
  void commit(const std::string& label);
  void go_to(std::size_t step);
  [[nodiscard]] Json outline() const;

  Casting& casting_;
  std::uint64_t model_revision_ = 0;
  std::deque<Step> steps_;  // The first is the sheet as it was loaded.
  std::size_t present_ = 0;
  std::optional<Sheet> saved_;
};

}  // namespace troupe::studio
