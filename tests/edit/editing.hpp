#pragma once

#include <gmock/gmock.h>

#include "edit/clipboard.hpp"
#include "edit/document.hpp"
#include "edit/item_edits.hpp"
#include "edit/ripple.hpp"
#include "edit/timeline_edits.hpp"
#include "support/scores.hpp"
#include "support/support.hpp"

namespace troupe::test {

using namespace edit;
using testing::HasSubstr;

/// Tracks of launches, keys, moves and media, with a repeat and a marker.
inline Score sample_score() {
  Score score = score_of({Launches{{{100_ms, "buzz"}, {400_ms, "tap"}, {700_ms, "sway"}}},
                          curve_of("smile", {{200_ms, 0}, {600_ms, 1}}),
                          Moves{Motor::head, {{300_ms, 100_ms, 20}}}, Media{"a.wav", 500_ms, 1000_ms}},
                         {{100_ms, 500_ms, 1}},
                         {{"buzz", Haptic{haptics::Periodic{200_ms}}, 0.75},
                          {"tap", Haptic{haptics::Transient{}}},
                          steady("sway", 50_ms, 3)});
  score.timelines[0].markers = {{650_ms, "beat"}};
  return score;
}

class Editing : public testing::Test {
 protected:
  /// Its error, or "no error".
  template <class Function, class... Arguments>
  std::string run(const Function& function, const Arguments&... arguments) {
    return error_of(document.apply("edit", [&](Draft& draft) -> Result<void> {
      if constexpr (std::is_same_v<decltype(function(draft, arguments...)), Result<void>>) {
        return function(draft, arguments...);
      } else {
        function(draft, arguments...);
        return {};
      }
    }));
  }

  [[nodiscard]] const Timeline& timeline() const { return document.score().timelines[0]; }
  [[nodiscard]] const std::vector<Launch>& launches(std::size_t track = 0) const {
    return std::get<Launches>(timeline().tracks[track].content).items;
  }
  [[nodiscard]] std::vector<Span> spans(const Selection& selection) const {
    std::vector<Span> found;
    found.reserve(selection.items.size());
    for (const ItemRef item : selection.items)
      found.push_back(span_of(timeline().tracks[item.track], item.index, document.launchables()));
    return found;
  }

  Document document = must(Document::open(sample_score()));
  const Selection all = select_all(document.score(), 0);
  const Selection all_launches{0, {{0, 0}, {0, 1}, {0, 2}}};
};

}  // namespace troupe::test
