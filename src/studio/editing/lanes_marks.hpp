#pragma once

#include <vector>

#include "studio/editing/editor.hpp"
#include "studio/editing/lanes_envelopes.hpp"

// What the dope sheet draws. apps/studio/src/timeline/lanes/marks.ts reads it.

namespace troupe::studio {

/// An item, or a crowd of those that are too close to tell apart. All are floats, so that the page has one
/// array.
struct Mark {
  enum Flag {
    selected = 1,
    crowd = 2,
    resizable = 4,
    endless = 8,
    altered = 16,  ///< A launch with an override, or a key that is not linear.
  };

  float index = 0;
  float left = 0;  ///< Pixels, as is the next.
  float right = 0;
  float flags = 0;
  float label = -1;            ///< Among the sheet's labels.
  float magnitude = 0;         ///< A launch's, as are the rest.
  float full_magnitude = 0;    ///< What fills the lane.
  float envelope_corners = 0;  ///< How many of the sheet's are its own.
};

struct Sheet {
  Json::Array lanes;
  Json::Array labels;
  std::vector<Mark> marks;      ///< Lane by lane, from the left, with what is selected last.
  std::vector<Corner> corners;  ///< In the order of the marks.
};

/// It costs a pass over these tracks' items, and its size depends on the window alone.
Sheet sheet_of(const Editor& editor, const Window& window, std::size_t first_track, std::size_t end_track,
               Envelopes& envelopes);

/// The repeats, the markers and the end.
Json time_bar_of(const Editor& editor, const Window& window);

}  // namespace troupe::studio
