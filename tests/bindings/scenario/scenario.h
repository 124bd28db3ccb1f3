#ifndef TROUPE_TESTS_SCENARIO_H
#define TROUPE_TESTS_SCENARIO_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Performs scenario.troupe, given as text, through the C API in both profiles. Writes one line to `summary`:
 * a hash of every bit of every frame, then the kinds of event that were seen. On a failure it writes the
 * messages instead, and returns 0. */
int scenario_perform(const char* score_text, uint32_t seed, char* summary, size_t room);

#ifdef __cplusplus
}
#endif

#endif
