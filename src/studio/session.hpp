#pragma once

#include <memory>
#include <string_view>

#include "calls/reply.hpp"

namespace troupe::studio {

/// All that one page of the studio has open. The page reaches it by named commands, which are private to the
/// two of them and change with any release.
class Session {
 public:
  using Reply = studio::Reply;

  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// `arguments` is a JSON object.
  Reply call(std::string_view command, std::string_view arguments, std::string_view bytes = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::studio
