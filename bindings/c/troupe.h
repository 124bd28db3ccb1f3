#ifndef TROUPE_H
#define TROUPE_H

/* Troupe's C API. docs/c-api.md has a worked example.
 *
 * Errors.    A function that can fail takes a `troupe_messages*` last, which may be null, and returns null or
 * false. Any function may be given a null handle or an index out of range: it fails, or returns 0 or null.
 * Ownership. Each `_free` takes null too. A handle never depends on the one that it was made from.
 * Threads.   Scores and clips never change, so threads may share them. Any other handle is for one thread at
 * a time. Text is UTF-8 and ends with a zero. Times are whole microseconds. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct troupe_messages troupe_messages;
typedef struct troupe_bytes troupe_bytes;
typedef struct troupe_score troupe_score;
typedef struct troupe_clip troupe_clip;
typedef struct troupe_performer troupe_performer;

troupe_messages* troupe_messages_new(void);
void troupe_messages_free(troupe_messages* messages);
/* The errors, warnings and notes of the last call that was given `messages`, one to a line. A failure's own
 * cause is the last line. Valid until the next such call. */
const char* troupe_messages_text(const troupe_messages* messages);

void troupe_bytes_free(troupe_bytes* bytes);
const uint8_t* troupe_bytes_data(const troupe_bytes* bytes);
size_t troupe_bytes_size(const troupe_bytes* bytes);

/* Recognises any format by content. A clip that cannot be read is left out, with a message. */
troupe_score* troupe_score_read(const void* data, size_t size, troupe_messages* messages);
void troupe_score_free(troupe_score* score);
size_t troupe_score_timeline_count(const troupe_score* score);
const char* troupe_score_timeline_name(const troupe_score* score, size_t index);
/* `format` is a name such as "troupe" or "vector-bin". */
troupe_bytes* troupe_score_write(const troupe_score* score, const char* format, troupe_messages* messages);

/* A null `timeline` is the first. `profile` is "full", "firmware", or null for the timeline's own. */
troupe_clip* troupe_clip_bake(const troupe_score* score, const char* timeline, const char* profile,
                              troupe_messages* messages);
void troupe_clip_free(troupe_clip* clip);
/* −1 if it is endless. */
int64_t troupe_clip_duration_us(const troupe_clip* clip);

/* Its body is the one that shows all of `clip`, or Vector's if `clip` is null. Nothing plays yet, and its
 * clock is at zero. The same seed and the same commands at the same times give the same frames on every
 * machine. */
troupe_performer* troupe_performer_new(const troupe_clip* clip, uint64_t seed, troupe_messages* messages);
void troupe_performer_free(troupe_performer* performer);

/* Commands take effect at the time of the last advance. Layers are 0 to 7, mixed upwards. */

/* Replaces the layer's clip, cross-fading over `fade_us`. `loops` is the number of times to play, or 0 for
 * ever. Channels that the body lacks are not played, with a message. */
bool troupe_performer_play(troupe_performer* performer, int layer, const troupe_clip* clip, int64_t loops,
                           int64_t fade_us, troupe_messages* messages);
void troupe_performer_stop(troupe_performer* performer, int layer, int64_t fade_us);
void troupe_performer_seek(troupe_performer* performer, int layer, int64_t position_us);
/* 0 to 1000; 0 pauses. Each play starts at 1. */
void troupe_performer_set_rate(troupe_performer* performer, int layer, double rate);
/* 0 to 1. Each play starts at 1. */
void troupe_performer_set_weight(troupe_performer* performer, int layer, float weight, int64_t fade_us);
/* Resume, or stop, each layer that waits for this event. They return whether any did. */
bool troupe_performer_release(troupe_performer* performer, const char* event);
bool troupe_performer_cancel(troupe_performer* performer, const char* event);

/* Moves the clock forwards to `now_us` and makes a new frame: the channels' values and the events since the
 * last. */
bool troupe_performer_advance(troupe_performer* performer, int64_t now_us, troupe_messages* messages);

size_t troupe_channel_count(const troupe_performer* performer);
const char* troupe_channel_name(const troupe_performer* performer, size_t index);
/* One value for each channel. Valid until the next advance. */
const float* troupe_channel_values(const troupe_performer* performer);

/* The frame's events, in order of time. Their text is valid until the next advance. */
size_t troupe_event_count(const troupe_performer* performer);
/* "event", "wait", "launch", "marker", "sound", "audio_state", "audio_switch", "audio_parameter", "media" or
 * "end". Later versions may add kinds. */
const char* troupe_event_kind(const troupe_performer* performer, size_t index);
const char* troupe_event_name(const troupe_performer* performer, size_t index);
int64_t troupe_event_time_us(const troupe_performer* performer, size_t index);
int troupe_event_layer(const troupe_performer* performer, size_t index);
/* A launch's magnitude, a sound's or media file's volume, or an audio parameter's value. */
float troupe_event_value(const troupe_performer* performer, size_t index);
/* A launch's length, or −1 if it is endless; the length of an audio parameter's ramp. */
int64_t troupe_event_duration_us(const troupe_performer* performer, size_t index);
/* Where in its file a media event starts. */
int64_t troupe_event_offset_us(const troupe_performer* performer, size_t index);
/* The id of a sound, audio group or audio parameter, whose name may be unknown and so empty. */
uint32_t troupe_event_id(const troupe_performer* performer, size_t index);
/* The new state of an audio state or switch, by name and by id. */
const char* troupe_event_setting(const troupe_performer* performer, size_t index);
uint32_t troupe_event_setting_id(const troupe_performer* performer, size_t index);

enum { TROUPE_SCREEN_WIDTH = 184, TROUPE_SCREEN_HEIGHT = 96 };

/* The robot's screen in the present frame: red, green, blue and alpha bytes, row by row from the top left.
 * Valid until the next draw. Sprites show as placeholders. */
const uint8_t* troupe_screen_draw(troupe_performer* performer, troupe_messages* messages);

#ifdef __cplusplus
}
#endif

#endif
