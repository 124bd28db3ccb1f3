// The studio's session as WebAssembly. ../src/core/core.ts is the other side.

#include <cstddef>

#include "studio/session.hpp"

namespace {

/// Where the last reply's two parts are.
struct Parts {
  const char* json;
  std::size_t json_size;
  const char* bytes;
  std::size_t bytes_size;
};

}  // namespace

/// `request` holds the command, its arguments and its bytes, end to end. The reply lasts until the next call.
extern "C" const void* studio_call(const char* request, std::size_t command_size, std::size_t arguments_size,
                                   std::size_t bytes_size) {
  static troupe::studio::Session session;
  static troupe::studio::Session::Reply reply;
  static Parts parts;
  const char* arguments = request + command_size;
  reply = session.call({request, command_size}, {arguments, arguments_size},
                       {arguments + arguments_size, bytes_size});
  parts = {reply.json.data(), reply.json.size(), reply.bytes.data(), reply.bytes.size()};
  return &parts;
}
