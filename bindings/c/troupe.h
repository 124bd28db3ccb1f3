#ifndef TROUPE_H
#define TROUPE_H

/* Troupe's C API. docs/c-api.md has a worked example.
 *
 * Errors.    A function that can fail takes a `troupe_messages*` last, which may be null, and returns null or
 *            0. Any function may be given a null pointer, an index out of range or a number that is not
 *            finite: it fails, does nothing, or returns 0 or null.
 * Ownership. Each `_free` takes null too. A handle never depends on the one that it was made from. Text and
 *            arrays that a function returns belong to the handle, and last as long unless it says otherwise.
 * Threads.   Scores, clips, avatars, characters and lines never change, so threads may share them. Any other
 *            handle is for one thread at a time.
 * Units.     Text is UTF-8 and ends with a zero. Times are whole microseconds.
 * Versions.  libtroupe.so.0 only gains functions. Its structs never change, not even by growing. */

#include <stdint.h>

#if defined(_WIN32) && defined(TROUPE_BUILDING_LIBRARY)
#define TROUPE_API __declspec(dllexport)
#elif defined(_WIN32)
#define TROUPE_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(__EMSCRIPTEN__)
#define TROUPE_API __attribute__((visibility("default")))
#else
#define TROUPE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* 0 or 1. It has the four bytes that P/Invoke gives a `bool`. */
typedef int32_t troupe_bool;

typedef struct troupe_messages troupe_messages;
typedef struct troupe_bytes troupe_bytes;
typedef struct troupe_score troupe_score;
typedef struct troupe_clip troupe_clip;
typedef struct troupe_avatar troupe_avatar;
typedef struct troupe_character troupe_character;
typedef struct troupe_lip_sync troupe_lip_sync;
typedef struct troupe_line troupe_line;
typedef struct troupe_performer troupe_performer;

/* Such as "0.1.0". */
TROUPE_API const char* troupe_version(void);

TROUPE_API troupe_messages* troupe_messages_new(void);
TROUPE_API void troupe_messages_free(troupe_messages* messages);
/* The errors, warnings and notes of the last call that was given `messages`, one to a line. A failure's own
 * cause is the last line. Valid until the next such call. */
TROUPE_API const char* troupe_messages_text(const troupe_messages* messages);

TROUPE_API void troupe_bytes_free(troupe_bytes* bytes);
TROUPE_API const uint8_t* troupe_bytes_data(const troupe_bytes* bytes);
TROUPE_API uint32_t troupe_bytes_size(const troupe_bytes* bytes);

/* Scores and clips */

/* Recognises any format by content. A clip that cannot be read is left out, with a message. */
TROUPE_API troupe_score* troupe_score_read(const void* data, uint32_t size, troupe_messages* messages);
TROUPE_API void troupe_score_free(troupe_score* score);
TROUPE_API uint32_t troupe_score_timeline_count(const troupe_score* score);
TROUPE_API const char* troupe_score_timeline_name(const troupe_score* score, uint32_t index);
/* `format` is a name such as "troupe" or "vector-bin". */
TROUPE_API troupe_bytes* troupe_score_write(const troupe_score* score, const char* format,
                                            troupe_messages* messages);

/* A null `timeline` is the first. `profile` is "full", "firmware", or null for the timeline's own. */
TROUPE_API troupe_clip* troupe_clip_bake(const troupe_score* score, const char* timeline, const char* profile,
                                         troupe_messages* messages);
TROUPE_API void troupe_clip_free(troupe_clip* clip);
/* -1 if it is endless. */
TROUPE_API int64_t troupe_clip_duration_us(const troupe_clip* clip);

/* Avatars: what can be moved in a model that the host loads and draws. Indexes are the file's own. */

/* From a glTF, GLB or VRM file, or from its JSON alone. Buffers, accessors and animations are never read,
 * and may be left out. */
TROUPE_API troupe_avatar* troupe_avatar_read(const void* data, uint32_t size, troupe_messages* messages);
TROUPE_API void troupe_avatar_free(troupe_avatar* avatar);
/* Names are never empty, and a repeated one gains a number, as in "Hair_2". Each is null past the last. */
TROUPE_API const char* troupe_avatar_node_name(const troupe_avatar* avatar, uint32_t node);
TROUPE_API const char* troupe_avatar_morph_name(const troupe_avatar* avatar, uint32_t node, uint32_t morph);
TROUPE_API const char* troupe_avatar_material_name(const troupe_avatar* avatar, uint32_t material);
/* The node of a humanoid bone, by its VRM 1.0 name such as "head", or -1. */
TROUPE_API int32_t troupe_avatar_bone(const troupe_avatar* avatar, const char* bone);

/* Characters. `idle` is the loop beneath everything: "idle", "talk", "walk", "none" for a host that animates
 * the body itself, or null for the character's own. */

/* "vector", "head" or "puppet". */
TROUPE_API troupe_character* troupe_character_stock(const char* name, troupe_messages* messages);
/* Finds the avatar's visemes, emotes, gaze and blinks. Each that it lacks is a note in `messages`, and a
 * mouth that cannot move at all is a warning. */
TROUPE_API troupe_character* troupe_character_rig(const troupe_avatar* avatar, const char* idle,
                                                  troupe_messages* messages);
/* From a `.character` file, for `avatar`. With a null `avatar` it moves Vector if it says so, and otherwise
 * whichever channels it names. */
TROUPE_API troupe_character* troupe_character_read(const void* data, uint32_t size,
                                                   const troupe_avatar* avatar, const char* idle,
                                                   troupe_messages* messages);
TROUPE_API void troupe_character_free(troupe_character* character);
/* Each is null past the last. The expressions are a VRM's, by their 1.0 names. */
TROUPE_API const char* troupe_character_emote_name(const troupe_character* character, uint32_t index);
TROUPE_API const char* troupe_character_viseme_name(const troupe_character* character, uint32_t index);
TROUPE_API const char* troupe_character_expression_name(const troupe_character* character, uint32_t index);

/* Lip sync. Samples are interleaved, within -1 to 1, and `count` counts those of every channel. */

enum { TROUPE_VISEME_COUNT = 15, TROUPE_MOUTH_US = 10000 };

/* The mouth during 10 ms of speech: 88 bytes. */
typedef struct troupe_mouth {
  int64_t time_us;                    /* Where it starts in the audio. */
  float weights[TROUPE_VISEME_COUNT]; /* No more than 1 in all, and all 0 at rest. */
  float level;                        /* Loudness, from 0 to 1. */
  float emphasis;                     /* Up to 1, on one frame of each stressed syllable. Otherwise 0. */
  uint32_t viseme;                    /* The one shape to show, for a mouth that cannot blend. */
  troupe_bool speaking;               /* It stays 1 through pauses of under 300 ms. */
  uint32_t reserved;
} troupe_mouth;

/* "sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "ih", "oh" and "ou". */
TROUPE_API const char* troupe_viseme_name(uint32_t index);

/* For a voice as it arrives. Only this allocates or can fail, so the rest may run on an audio thread. */
TROUPE_API troupe_lip_sync* troupe_lip_sync_new(int32_t rate_hz, int32_t channels, troupe_messages* messages);
TROUPE_API void troupe_lip_sync_free(troupe_lip_sync* lip_sync);
/* A frame is ready once the audio is this far past its time. */
TROUPE_API int64_t troupe_lip_sync_delay_us(const troupe_lip_sync* lip_sync);
/* Hears a block of any size, and returns how many frames it wrote. Room for one frame for each 10 ms and two
 * more is enough; frames past `room` are lost. */
TROUPE_API uint32_t troupe_lip_sync_push(troupe_lip_sync* lip_sync, const float* samples, uint32_t count,
                                         troupe_mouth* frames, uint32_t room);
/* For when the audio has ended or was cut off: the frames still due, until the mouth is at rest. Call it
 * until it returns less than `room`. The next samples then begin a new stream, at time 0. */
TROUPE_API uint32_t troupe_lip_sync_drain(troupe_lip_sync* lip_sync, troupe_mouth* frames, uint32_t room);

/* For a whole recording, which is more accurate. */
TROUPE_API troupe_line* troupe_line_new(const float* samples, uint32_t count, int32_t rate_hz,
                                        int32_t channels, troupe_messages* messages);
TROUPE_API void troupe_line_free(troupe_line* line);
TROUPE_API uint32_t troupe_line_frame_count(const troupe_line* line);
TROUPE_API const troupe_mouth* troupe_line_frames(const troupe_line* line);

/* Performers. The same seed and the same commands at the same times give the same frames on every machine. */

/* Nothing plays yet, and its clock is at zero. If `spontaneous`, it blinks, glances and emotes by itself. */
TROUPE_API troupe_performer* troupe_performer_new(const troupe_character* character, uint64_t seed,
                                                  troupe_bool spontaneous, troupe_messages* messages);
/* With no character, and so no expressions. Its body is the one that shows all of `clip`, or Vector's if
 * `clip` is null. */
TROUPE_API troupe_performer* troupe_performer_for_clip(const troupe_clip* clip, uint64_t seed,
                                                       troupe_messages* messages);
TROUPE_API void troupe_performer_free(troupe_performer* performer);

/* Moves the clock forwards to `now_us` and makes a new frame: the channels' values and the events since the
 * last. Every command takes effect at the time of the last advance. */
TROUPE_API troupe_bool troupe_performer_advance(troupe_performer* performer, int64_t now_us,
                                                troupe_messages* messages);

/* Replaces the clip of a layer, cross-fading over `fade_us`. Layers are 0 to 7, mixed upwards. `loops` is the
 * number of times to play, or 0 for ever. The last frame stays until the layer is stopped. Channels that the
 * body lacks are not played, with a message. */
TROUPE_API troupe_bool troupe_performer_play(troupe_performer* performer, int32_t layer,
                                             const troupe_clip* clip, int64_t loops, int64_t fade_us,
                                             troupe_messages* messages);
TROUPE_API void troupe_performer_stop(troupe_performer* performer, int32_t layer, int64_t fade_us);
TROUPE_API void troupe_performer_seek(troupe_performer* performer, int32_t layer, int64_t position_us);
/* 0 to 1000; 0 pauses. Each play starts at 1. */
TROUPE_API void troupe_performer_set_rate(troupe_performer* performer, int32_t layer, double rate);
/* 0 to 1. Each play starts at 1. */
TROUPE_API void troupe_performer_set_weight(troupe_performer* performer, int32_t layer, float weight,
                                            int64_t fade_us);
/* Resume, or stop, each layer that waits for this event. They return whether any did. */
TROUPE_API troupe_bool troupe_performer_release(troupe_performer* performer, const char* event);
TROUPE_API troupe_bool troupe_performer_cancel(troupe_performer* performer, const char* event);

enum {
  TROUPE_EMOTE_ROUND_TRIP = 0, /* On, hold and off, by itself. */
  TROUPE_EMOTE_ON = 1,         /* Turns on and stays. */
  TROUPE_EMOTE_OFF = 2,
  TROUPE_EMOTE_TOGGLE = 3
};

/* `strength` is from 0 to 1. `hold_us` is for a round trip; a negative one leaves the emote's own. */
TROUPE_API troupe_bool troupe_performer_emote(troupe_performer* performer, const char* name, int32_t handling,
                                              float strength, int64_t hold_us, troupe_messages* messages);
/* Hushes, turns off every emote and viseme, and lets go of the look target. */
TROUPE_API void troupe_performer_relax(troupe_performer* performer);
TROUPE_API void troupe_performer_blink(troupe_performer* performer);
/* Degrees to the character's left, and up. The eyes go first and the head follows. */
TROUPE_API void troupe_performer_look(troupe_performer* performer, float yaw_deg, float pitch_deg);
/* At a point in the space of the avatar's file, whichever way the avatar faces there. */
TROUPE_API void troupe_performer_look_at(troupe_performer* performer, float x, float y, float z);
TROUPE_API void troupe_performer_look_ahead(troupe_performer* performer);

/* Queues frames of lip sync. Each is shown when the clock reaches `start_us` plus its time, or at once if
 * that has passed, and replaces any that were queued for then or later. When they run out, the mouth shuts.
 */
TROUPE_API troupe_bool troupe_performer_speak(troupe_performer* performer, const troupe_mouth* frames,
                                              uint32_t count, int64_t start_us, troupe_messages* messages);
/* Drops the queued frames, shuts the mouth and ends the speaking. */
TROUPE_API void troupe_performer_hush(troupe_performer* performer);
/* For a host with visemes of its own. One stays until the next; a null or empty `name` is none. */
TROUPE_API troupe_bool troupe_performer_show_viseme(troupe_performer* performer, const char* name,
                                                    float strength, troupe_messages* messages);
/* Likewise. A change brings the character's gestures for starting or ending speech. */
TROUPE_API void troupe_performer_set_speaking(troupe_performer* performer, troupe_bool speaking);

/* The frame's channels. Playing a clip may add some at the end, from the next advance. */

TROUPE_API uint32_t troupe_channel_count(const troupe_performer* performer);
/* Valid until the next play. */
TROUPE_API const char* troupe_channel_name(const troupe_performer* performer, uint32_t index);
/* The index, or -1. */
TROUPE_API int32_t troupe_channel_find(const troupe_performer* performer, const char* name);
/* One value for each channel. Valid until the next advance. */
TROUPE_API const float* troupe_channel_values(const troupe_performer* performer);

/* The frame's events, in order of time. Their text is valid until the next advance. */

TROUPE_API uint32_t troupe_event_count(const troupe_performer* performer);
/* "event", "wait", "launch", "marker", "sound", "audio_state", "audio_switch", "audio_parameter", "media",
 * "end", "expression" or "trigger". Later versions may add kinds. */
TROUPE_API const char* troupe_event_kind(const troupe_performer* performer, uint32_t index);
TROUPE_API const char* troupe_event_name(const troupe_performer* performer, uint32_t index);
TROUPE_API int64_t troupe_event_time_us(const troupe_performer* performer, uint32_t index);
TROUPE_API int32_t troupe_event_layer(const troupe_performer* performer, uint32_t index);
/* A launch's magnitude, a sound's or media file's volume, or an audio parameter's value. */
TROUPE_API float troupe_event_value(const troupe_performer* performer, uint32_t index);
/* A launch's length, or -1 if it is endless; the length of an audio parameter's ramp. */
TROUPE_API int64_t troupe_event_duration_us(const troupe_performer* performer, uint32_t index);
/* Where in its file a media event starts. */
TROUPE_API int64_t troupe_event_offset_us(const troupe_performer* performer, uint32_t index);
/* The id of a sound, audio group or audio parameter, whose name may be unknown and so empty. */
TROUPE_API uint32_t troupe_event_id(const troupe_performer* performer, uint32_t index);
/* The new state of an audio state or switch, by name and by id; an expression's phase. */
TROUPE_API const char* troupe_event_setting(const troupe_performer* performer, uint32_t index);
TROUPE_API uint32_t troupe_event_setting_id(const troupe_performer* performer, uint32_t index);

/* The frame as the avatar's pose, in glTF's terms. Every member has four bytes. */

enum { TROUPE_MOVES_TRANSLATION = 1, TROUPE_MOVES_ROTATION = 2, TROUPE_MOVES_SCALE = 4 };

/* Within its parent. */
typedef struct troupe_node_pose {
  uint32_t node;
  uint32_t moves; /* Which of the next three to write. */
  float translation[3];
  float rotation[4]; /* x, y, z and w. */
  float scale[3];
} troupe_node_pose;

typedef struct troupe_morph_pose {
  uint32_t node;
  uint32_t morph;
  float weight;
} troupe_morph_pose;

typedef struct troupe_material_pose {
  uint32_t material;
  uint32_t shown;  /* The material to draw in its place, which is usually itself. */
  int32_t texture; /* The base colour's, or -1. */
  float colour[4]; /* Linear red, green and blue, and opacity. */
  float emission[3];
  float uv_offset[2];
  float uv_scale[2];
} troupe_material_pose;

/* Poses the avatar for the present frame. The lists then hold what is away from its rest in the file, or was
 * at the last update, so the host can write them all and is free to move anything else. They are valid until
 * the next update. Fails if the character has no avatar. */
TROUPE_API troupe_bool troupe_pose_update(troupe_performer* performer, troupe_messages* messages);
TROUPE_API uint32_t troupe_pose_node_count(const troupe_performer* performer);
TROUPE_API const troupe_node_pose* troupe_pose_nodes(const troupe_performer* performer);
TROUPE_API uint32_t troupe_pose_morph_count(const troupe_performer* performer);
TROUPE_API const troupe_morph_pose* troupe_pose_morphs(const troupe_performer* performer);
TROUPE_API uint32_t troupe_pose_material_count(const troupe_performer* performer);
TROUPE_API const troupe_material_pose* troupe_pose_materials(const troupe_performer* performer);
/* The weight of each of the character's expressions. The morphs and materials above already include them, so
 * a host that hands these to its own VRM library writes the nodes, and only the morphs that no expression
 * binds. */
TROUPE_API uint32_t troupe_pose_expression_count(const troupe_performer* performer);
TROUPE_API const float* troupe_pose_expressions(const troupe_performer* performer);

/* The frame's touch. */

/* `device` is "gamepad", "erm", "lra" or "voice-coil". `gain` scales every level, and is usually 1. */
TROUPE_API troupe_bool troupe_haptic_use(troupe_performer* performer, const char* device, float gain,
                                         troupe_messages* messages);
/* 0 until a device is used. A gamepad's motors are the heavy one and the light one. */
TROUPE_API uint32_t troupe_haptic_motor_count(const troupe_performer* performer);
/* From 0 to 1. */
TROUPE_API float troupe_haptic_level(const troupe_performer* performer, uint32_t motor);

enum { TROUPE_SCREEN_WIDTH = 184, TROUPE_SCREEN_HEIGHT = 96 };

/* The robot's screen in the present frame: red, green, blue and alpha bytes, row by row from the top left.
 * Valid until the next draw. Sprites show as placeholders. */
TROUPE_API const uint8_t* troupe_screen_draw(troupe_performer* performer, troupe_messages* messages);

#ifdef __cplusplus
}
#endif

#endif
