#include "base/text.hpp"
#include "handles.hpp"

using namespace troupe;

namespace {

Result<std::optional<Profile>> profile_named(const char* name) {
  if (name == nullptr) return std::nullopt;
  if (equal_ignoring_case(name, "full")) return Profile::full;
  if (equal_ignoring_case(name, "firmware")) return Profile::firmware;
  return failure({}, "there is no profile called " + in_quotes(name), R"(use "full" or "firmware")");
}

}  // namespace

void troupe_score_free(troupe_score* score) {
  delete score;
}

uint32_t troupe_score_timeline_count(const troupe_score* score) {
  return score == nullptr ? 0 : c::count_of(score->score.timelines);
}

const char* troupe_score_timeline_name(const troupe_score* score, uint32_t index) {
  return score == nullptr ? nullptr : c::name_at(score->score.timelines, index);
}

troupe_clip* troupe_clip_bake(const troupe_score* score, const char* timeline, const char* profile,
                              troupe_messages* messages) {
  return c::make<troupe_clip>(messages, [&](Report& /*report*/) -> Result<Clip> {
    if (score == nullptr) return c::null_argument("score");
    const auto& timelines = score->score.timelines;
    if (timelines.empty()) return failure({}, "the score has no timeline");
    const Result<std::optional<Profile>> chosen = profile_named(profile);
    if (!chosen) return failure(chosen.error());
    const std::string_view name = timeline != nullptr ? timeline : std::string_view(timelines.front().name);
    return bake(score->score, name, {.profile = *chosen});
  });
}

void troupe_clip_free(troupe_clip* clip) {
  delete clip;
}

int64_t troupe_clip_duration_us(const troupe_clip* clip) {
  return clip == nullptr ? 0 : c::length_us(clip->clip.duration());
}
