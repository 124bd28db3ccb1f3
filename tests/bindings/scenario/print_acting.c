/* print_acting < AVATAR writes the bytes of each pose of a short performance.
 * wasm_test.mjs gives the same. */

#include <stdio.h>

#include "troupe.h"

int main(void) {
  static char file[1 << 20];
  troupe_avatar* avatar = troupe_avatar_read(file, (uint32_t)fread(file, 1, sizeof file, stdin), NULL);
  troupe_character* character = troupe_character_rig(avatar, "talk", NULL);
  troupe_performer* performer = troupe_performer_new(character, 3, 1, NULL);
  int going = troupe_performer_emote(performer, "happy", TROUPE_EMOTE_ROUND_TRIP, 0.75F, -1, NULL);
  troupe_performer_look_at(performer, 1, 2, 3);
  for (int frame = 0; going && frame < 200; ++frame) {
    troupe_mouth mouth = {.emphasis = frame % 40 == 0 ? 1 : 0, .speaking = frame < 150};
    mouth.weights[frame % TROUPE_VISEME_COUNT] = 0.5F;
    going = troupe_performer_speak(performer, &mouth, 1, (int64_t)frame * 31000, NULL) &&
            troupe_performer_advance(performer, (int64_t)frame * 33333, NULL) &&
            troupe_pose_update(performer, NULL);
    fwrite(troupe_channel_values(performer), sizeof(float), troupe_channel_count(performer), stdout);
    if (troupe_pose_node_count(performer) > 0)
      fwrite(troupe_pose_nodes(performer), sizeof(troupe_node_pose), troupe_pose_node_count(performer),
             stdout);
    if (troupe_pose_morph_count(performer) > 0)
      fwrite(troupe_pose_morphs(performer), sizeof(troupe_morph_pose), troupe_pose_morph_count(performer),
             stdout);
  }
  troupe_performer_free(performer);
  troupe_character_free(character);
  troupe_avatar_free(avatar);
  return going ? 0 : 1;
}
