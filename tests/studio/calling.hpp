#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "studio/session.hpp"
#include "troupe/base/json.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::studio {

/// A session, as the page sees it.
class Page {
 public:
  explicit Page(std::string_view score = {}) { call("editor.open", "{}", score); }

  /// Its value. A refusal fails the test.
  Json call(std::string_view command, std::string_view arguments = "{}", std::string_view bytes = {}) {
    const Json reply = parse_json(session_.call(command, arguments, bytes).json).value();
    EXPECT_EQ(reply.find("error"), nullptr) << command << ": " << to_compact_text(reply);
    return reply.find("value") != nullptr ? *reply.find("value") : Json();
  }

  /// Its cause, or nothing if it was not refused.
  std::string refusal(std::string_view command, std::string_view arguments, std::string_view bytes = {}) {
    const Json reply = parse_json(session_.call(command, arguments, bytes).json).value();
    return reply.find("error") != nullptr ? *reply.find("error")->find("cause")->string() : std::string();
  }

  Score score() {
    Report report;
    return read_score(session_.call("editor.text", "{}").bytes, report).value().score;
  }

 private:
  Session session_;
};

}  // namespace troupe::studio
