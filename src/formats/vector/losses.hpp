#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/time.hpp"

namespace troupe::vector {

/// Where the user wrote something.
struct Origin {
  std::string place;  ///< The clip, and the track if there is one.
  std::optional<Time> time;
  /// Its position in the track, so that it counts once however often it is played.
  std::optional<std::size_t> item;

  [[nodiscard]] std::string text() const;
};

/// What a conversion loses. Causes that share a track and differ only in their numbers are told once: the
/// earliest, with a count of the others.
class Losses {
 public:
  void add(const Origin& origin, std::string cause, std::string remedy = {});
  /// A step of baking that stays within its stated error. Those of one clip make one note.
  void add_routine(std::string_view clip, std::string_view step);

  void merge(Losses&& other);
  /// Clip by clip and track by track, in order of time.
  void report(Report& report) const;

 private:
  struct Loss {
    std::optional<Time> time;
    std::string cause;
    std::string remedy;
    std::set<std::size_t> items;
    std::size_t other_cases = 0;  // Those that are not one item's.
  };
  using Topic = std::pair<std::string, std::string>;  // The place, and the cause without its numbers.

  void add_cases(Topic topic, Loss loss);

  std::map<Topic, Loss> losses_;
  std::map<std::string, std::set<std::string>> routine_;
};

}  // namespace troupe::vector
