#include <memory>

#include "base/text.hpp"
#include "handles.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

using namespace troupe;
using c::attempt;
using c::null_argument;

struct troupe_bytes {
  std::string bytes;
};

namespace {

Result<std::optional<Profile>> profile_named(const char* name) {
  if (name == nullptr) return std::nullopt;
  if (equal_ignoring_case(name, "full")) return Profile::full;
  if (equal_ignoring_case(name, "firmware")) return Profile::firmware;
  return failure({}, "there is no profile called " + in_quotes(name), R"(use "full" or "firmware")");
}

}  // namespace

troupe_messages* troupe_messages_new() {
  return new (std::nothrow) troupe_messages;
}

void troupe_messages_free(troupe_messages* messages) {
  delete messages;
}

const char* troupe_messages_text(const troupe_messages* messages) {
  if (messages == nullptr) return "";
  return messages->fixed != nullptr ? messages->fixed : messages->text.c_str();
}

void troupe_bytes_free(troupe_bytes* bytes) {
  delete bytes;
}

const uint8_t* troupe_bytes_data(const troupe_bytes* bytes) {
  return bytes == nullptr ? nullptr : reinterpret_cast<const uint8_t*>(bytes->bytes.data());
}

uint32_t troupe_bytes_size(const troupe_bytes* bytes) {
  return bytes == nullptr ? 0 : bytes->bytes.size();
}

troupe_score* troupe_score_read(const void* data, uint32_t size, troupe_messages* messages) {
  const auto read = [&](Report& report) -> Result<std::unique_ptr<troupe_score>> {
    if (data == nullptr && size != 0) return null_argument("data");
    Result<Imported> imported = read_score({static_cast<const char*>(data), size}, report);
    if (!imported) return failure(imported.error());
    return std::make_unique<troupe_score>(troupe_score{std::move(imported->score)});
  };
  return attempt(messages, read).release();
}

void troupe_score_free(troupe_score* score) {
  delete score;
}

uint32_t troupe_score_timeline_count(const troupe_score* score) {
  return score == nullptr ? 0 : score->score.timelines.size();
}

const char* troupe_score_timeline_name(const troupe_score* score, uint32_t index) {
  return index < troupe_score_timeline_count(score) ? score->score.timelines[index].name.c_str() : nullptr;
}

troupe_bytes* troupe_score_write(const troupe_score* score, const char* format, troupe_messages* messages) {
  const auto write = [&](Report& report) -> Result<std::unique_ptr<troupe_bytes>> {
    if (score == nullptr) return null_argument("score");
    if (format == nullptr) return null_argument("format");
    Result<std::string> bytes = write_score(score->score, format, {}, report);
    if (!bytes) return failure(bytes.error());
    return std::make_unique<troupe_bytes>(troupe_bytes{std::move(*bytes)});
  };
  return attempt(messages, write).release();
}

troupe_clip* troupe_clip_bake(const troupe_score* score, const char* timeline, const char* profile,
                              troupe_messages* messages) {
  const auto make = [&](Report& /*report*/) -> Result<std::unique_ptr<troupe_clip>> {
    if (score == nullptr) return null_argument("score");
    const auto& timelines = score->score.timelines;
    if (timelines.empty()) return failure({}, "the score has no timeline");
    const Result<std::optional<Profile>> chosen = profile_named(profile);
    if (!chosen) return failure(chosen.error());
    const std::string_view name = timeline != nullptr ? timeline : std::string_view(timelines.front().name);
    Result<Clip> clip = bake(score->score, name, {.profile = *chosen});
    if (!clip) return failure(clip.error());
    return std::make_unique<troupe_clip>(troupe_clip{std::move(*clip)});
  };
  return attempt(messages, make).release();
}

void troupe_clip_free(troupe_clip* clip) {
  delete clip;
}

int64_t troupe_clip_duration_us(const troupe_clip* clip) {
  return clip == nullptr ? 0 : c::length_us(clip->clip.duration());
}
