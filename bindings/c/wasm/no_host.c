/* What Emscripten's libraries would ask of a host. With these, a module imports nothing. */

#include <stdint.h>

enum { BAD_FILE = 8 };

void emscripten_notify_memory_growth(uint32_t index) {
  (void)index;
}
