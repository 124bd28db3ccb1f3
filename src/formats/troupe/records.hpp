#pragma once

#include "troupe/score/score.hpp"

// One part of a .troupe file by itself: an `Effect`, a `Timeline` or a `Track`. The score's rules are not
// checked.

namespace troupe::troupe_file {

template <class Record>
[[nodiscard]] Result<Record> read_record(const Json& json, Report& report);

template <class Record>
Json write_record(const Record& record, Report& report);

}  // namespace troupe::troupe_file
