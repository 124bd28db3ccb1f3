#include "scenario.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "troupe.h"

/* The odd step makes frames fall between keys and between the robot's ticks. */
enum { FRAMES = 1100, STEP_US = 7919 };

enum { SHOW, EASINGS, SHIMMER, CLIPS };

typedef struct {
  uint64_t hash;
  char kinds[256];
} Digest;

/* FNV-1a. */
static void add_bytes(Digest* digest, const void* data, size_t size) {
  const unsigned char* bytes = data;
  for (size_t i = 0; i < size; ++i) digest->hash = (digest->hash ^ bytes[i]) * 0x100000001b3;
}

static void add_text(Digest* digest, const char* text) {
  add_bytes(digest, text, strlen(text) + 1);
}

static void note_kind(Digest* digest, const char* kind) {
  char word[32];
  snprintf(word, sizeof word, " %s;", kind);
  const size_t used = strlen(digest->kinds);
  if (!strstr(digest->kinds, word)) snprintf(digest->kinds + used, sizeof digest->kinds - used, "%s", word);
}

static void add_frame(Digest* digest, const troupe_performer* performer) {
  add_bytes(digest, troupe_channel_values(performer), troupe_channel_count(performer) * sizeof(float));
  for (size_t i = 0; i < troupe_event_count(performer); ++i) {
    const int64_t numbers[] = {troupe_event_time_us(performer, i),     troupe_event_layer(performer, i),
                               troupe_event_duration_us(performer, i), troupe_event_offset_us(performer, i),
                               troupe_event_id(performer, i),          troupe_event_setting_id(performer, i)};
    const float value = troupe_event_value(performer, i);
    add_bytes(digest, numbers, sizeof numbers);
    add_bytes(digest, &value, sizeof value);
    add_text(digest, troupe_event_kind(performer, i));
    add_text(digest, troupe_event_name(performer, i));
    add_text(digest, troupe_event_setting(performer, i));
    note_kind(digest, troupe_event_kind(performer, i));
  }
}

static bool direct(troupe_performer* performer, int frame, troupe_clip* const* clips,
                   troupe_messages* messages) {
  switch (frame) {
    case 0: return troupe_performer_play(performer, 0, clips[SHOW], 1, 0, messages);
    case 90: return troupe_performer_play(performer, 1, clips[EASINGS], 0, 300000, messages);
    case 100: troupe_performer_set_weight(performer, 1, 0.37F, 450000); break;
    case 120: troupe_performer_set_rate(performer, 1, 1.37); break;
    case 200: return troupe_performer_play(performer, 3, clips[SHIMMER], 3, 170000, messages);
    case 210: troupe_performer_set_weight(performer, 3, 0.6F, 0); break;
    case 260: troupe_performer_set_rate(performer, 0, 0.83); break;
    case 420: return troupe_performer_play(performer, 1, clips[SHIMMER], 1, 610000, messages);
    case 500: troupe_performer_release(performer, "applause"); break;
    case 560: troupe_performer_stop(performer, 1, 240000); break;
    case 570: troupe_performer_stop(performer, 3, 90000); break;
    case 640: troupe_performer_seek(performer, 0, 1234567); break;
    case 650: troupe_performer_set_rate(performer, 0, 2.1); break;
    case 800: troupe_performer_release(performer, "applause"); break;
    case 1000: return troupe_performer_play(performer, 0, clips[EASINGS], 1, 400000, messages);
    default: break;
  }
  return true;
}

static bool perform(const troupe_score* score, const char* profile, uint32_t seed, Digest* digest,
                    troupe_messages* messages) {
  const char* const names[CLIPS] = {"show", "easings", "shimmer"};
  troupe_clip* clips[CLIPS] = {0};
  bool going = true;
  for (int i = 0; going && i < CLIPS; ++i) {
    clips[i] = troupe_clip_bake(score, names[i], profile, messages);
    going = clips[i] != NULL;
  }
  troupe_performer* performer = going ? troupe_performer_for_clip(clips[SHOW], seed, messages) : NULL;
  going = performer != NULL;
  for (int frame = 0; going && frame < FRAMES; ++frame) {
    going = direct(performer, frame, clips, messages) &&
            troupe_performer_advance(performer, (int64_t)frame * STEP_US, messages);
    if (going) add_frame(digest, performer);
  }
  troupe_performer_free(performer);
  for (int i = 0; i < CLIPS; ++i) troupe_clip_free(clips[i]);
  return going;
}

int scenario_perform(const char* score_text, uint32_t seed, char* summary, size_t room) {
  troupe_messages* messages = troupe_messages_new();
  troupe_score* score = troupe_score_read(score_text, strlen(score_text), messages);
  Digest digest = {0xcbf29ce484222325, ""};
  const bool done = score != NULL && troupe_messages_text(messages)[0] == '\0' &&
                    perform(score, "full", seed, &digest, messages) &&
                    perform(score, "firmware", seed, &digest, messages);
  if (done) {
    snprintf(summary, room, "%016" PRIx64 "%s", digest.hash, digest.kinds);
  } else {
    snprintf(summary, room, "%s", troupe_messages_text(messages));
  }
  troupe_score_free(score);
  troupe_messages_free(messages);
  return done;
}
