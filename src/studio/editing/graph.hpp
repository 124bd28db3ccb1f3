#pragma once

#include "edit/lines.hpp"
#include "studio/editing/editor.hpp"

namespace troupe::studio {

/// The curve editor. Each call names its "effect", if it has one, and the "lines" that are shown.
///
/// On a timeline, the editor's selection says which keys are selected, and this class on which of their
/// channels. It alone knows which of an effect's points are.
class Graph {
 public:
  Graph(Commands& commands, Editor& editor);

 private:
  struct Shown {
    edit::LineRef line;
    std::vector<edit::Point> points;
  };
  struct Scope {
    edit::Subject subject;
    std::vector<Shown> lines;
    std::vector<edit::PointRef> selected;  // In order.
  };

  /// By the call's "index".
  static std::vector<edit::Point>::const_iterator find_point(const std::vector<edit::Point>& points,
                                                             const Call& call);
  [[nodiscard]] edit::Subject subject_of(const Call& call) const;
  [[nodiscard]] Scope scope_of(const Call& call) const;
  void remember(const edit::Subject& subject, std::vector<edit::PointRef> points);
  void pick(const edit::Subject& subject, std::vector<edit::PointRef> points);

  [[nodiscard]] Json draw(Call& call) const;
  [[nodiscard]] Json bounds(const Call& call) const;
  [[nodiscard]] static Json handles_of(const Scope& scope);
  [[nodiscard]] std::optional<edit::PointRef> stepped_to(const Scope& scope, const Call& call) const;
  void select_box(const Call& call);
  void offer_selecting(Commands& commands);
  void offer_edits();

  Editor& editor_;
  edit::Subject picked_in_;
  std::vector<edit::PointRef> picked_;
  std::vector<edit::PointRef> before_box_;
  edit::PointRef caret_;  // The last that was picked alone, or that the arrow keys went to.
};

}  // namespace troupe::studio
