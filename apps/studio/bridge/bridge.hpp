#pragma once

#include <cstddef>

#include "calls/reply.hpp"

// A page's session as WebAssembly. ../src/core/core.ts is the other side.

namespace troupe::studio {

/// `request` holds the command, its arguments and its bytes, end to end. This gives where the reply's two
/// parts are, which last until the next call.
template <class Session>
const void* call_session(const char* request, std::size_t command_size, std::size_t arguments_size,
                         std::size_t bytes_size) {
  struct Parts {
    const char* json;
    std::size_t json_size;
    const char* bytes;
    std::size_t bytes_size;
  };
  static Session session;
  static Reply reply;
  static Parts parts;
  const char* arguments = request + command_size;
  reply = session.call({request, command_size}, {arguments, arguments_size},
                       {arguments + arguments_size, bytes_size});
  parts = {reply.json.data(), reply.json.size(), reply.bytes.data(), reply.bytes.size()};
  return &parts;
}

}  // namespace troupe::studio
