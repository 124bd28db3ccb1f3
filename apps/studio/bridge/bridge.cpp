#include "bridge.hpp"

#include "studio/session.hpp"

extern "C" const void* session_call(const char* request, std::size_t command_size, std::size_t arguments_size,
                                    std::size_t bytes_size) {
  return troupe::studio::call_session<troupe::studio::Session>(request, command_size, arguments_size,
                                                               bytes_size);
}
