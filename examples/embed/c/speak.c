/* speak FILE.wav: the built-in head says a recording, which is mono, of 16 bits and with a plain header. */
#include <stdio.h>
#include <troupe.h>

int main(int argc, char** argv) {
  static float samples[1 << 20];
  uint32_t count = 0;
  int32_t header[11];
  FILE* wav = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!wav || !fread(header, sizeof header, 1, wav)) return fputs("usage: speak FILE.wav\n", stderr), 2;
  for (int16_t it; count < 1 << 20 && fread(&it, sizeof it, 1, wav);) samples[count++] = (float)it / 32768;

  troupe_messages* why = troupe_messages_new();
  troupe_line* line = troupe_line_new(samples, count, header[6], 1, why);
  troupe_character* head = line ? troupe_character_stock("head", why) : NULL;
  troupe_performer* actor = head ? troupe_performer_new(head, 1, 1, why) : NULL;
  if (!actor) return fputs(troupe_messages_text(why), stderr), 1;

  troupe_performer_speak(actor, troupe_line_frames(line), troupe_line_frame_count(line), 0, why);
  for (int64_t us = 0; us < (troupe_line_frame_count(line) + 30LL) * TROUPE_MOUTH_US; us += 40000) {
    troupe_performer_advance(actor, us, why);
    printf("oh %.2f\n", troupe_channel_values(actor)[troupe_channel_find(actor, "shape.viseme_O")]);
  }
  troupe_performer_free(actor), troupe_character_free(head), troupe_line_free(line);
  troupe_messages_free(why);
}
