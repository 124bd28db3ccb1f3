#include "troupe/formats/table/formats.hpp"

#include "handles.hpp"

using namespace troupe;

struct troupe_bytes {
  std::string bytes;
};

troupe_score* troupe_score_read(const void* data, uint32_t size, troupe_messages* messages) {
  return c::make<troupe_score>(messages, [&](Report& report) {
    return c::bytes_at(data, size)
        .and_then([&](std::string_view bytes) { return read_score(bytes, report); })
        .map([](Imported&& imported) { return std::move(imported.score); });
  });
}

troupe_bytes* troupe_score_write(const troupe_score* score, const char* format, troupe_messages* messages) {
  return c::make<troupe_bytes>(messages, [&](Report& report) -> Result<std::string> {
    if (score == nullptr) return c::null_argument("score");
    if (format == nullptr) return c::null_argument("format");
    return write_score(score->score, format, {}, report);
  });
}

void troupe_bytes_free(troupe_bytes* bytes) {
  delete bytes;
}

const uint8_t* troupe_bytes_data(const troupe_bytes* bytes) {
  return bytes == nullptr ? nullptr : reinterpret_cast<const uint8_t*>(bytes->bytes.data());
}

uint32_t troupe_bytes_size(const troupe_bytes* bytes) {
  return bytes == nullptr ? 0 : c::count_of(bytes->bytes);
}
