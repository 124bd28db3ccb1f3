#pragma once

#include <memory>
#include <string_view>

#include "calls/reply.hpp"

namespace troupe::viewer {

/// All that one page of a world's stage plays. Its commands are private to the two of them, as the studio's
/// are.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  studio::Reply call(std::string_view command, std::string_view arguments, std::string_view bytes = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace troupe::viewer
