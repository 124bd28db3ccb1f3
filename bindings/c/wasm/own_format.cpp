// In avatar.wasm this takes the place of formats.cpp, so that the other formats are not linked.

#include "formats/troupe/troupe_format.hpp"
#include "handles.hpp"

using namespace troupe;

troupe_score* troupe_score_read(const void* data, uint32_t size, troupe_messages* messages) {
  return c::make<troupe_score>(messages, [&](Report& report) {
    return c::bytes_at(data, size).and_then([&](std::string_view bytes) {
      return read_troupe_file(bytes, report);
    });
  });
}
