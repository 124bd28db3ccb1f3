#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/vector/lane.hpp"
#include "formats/vector/losses.hpp"

namespace troupe::vector {

/// Follows a timeline's items through unrolling, merging and fitting, so that a loss is told of the track and
/// time that the user wrote. Each item carries a tag in its extras, which no file ever holds.
class Trace {
 public:
  explicit Trace(std::string_view clip) : clip_(clip) {}

  static bool is_tag(const JsonMember& extra);

  /// Tags all but curves, which are sampled, launches and media.
  void tag(Score& score);
  /// `lane` holds the items of the clip's own `track`, in the order written.
  void tag(Lane& lane, const Track& track);
  /// The track that stands for the keys of this kind that have no tag, because they were sampled.
  void credit(Kind kind, const Track& track);

  [[nodiscard]] Origin whole_clip() const;
  [[nodiscard]] Origin origin_of(Kind kind, const Item& item) const;

  void lose(Kind kind, const Item& item, std::string cause, std::string remedy = {});
  void add_routine(std::string_view step) { losses.add_routine(clip_, step); }

  Losses losses;

 private:
  void tag(Extras& extras, Origin origin);

  std::string clip_;
  std::vector<Origin> origins_;
  std::map<Kind, std::string> credited_;
};

}  // namespace troupe::vector
