/* print_scenario SEED < scenario.troupe */

#include <stdio.h>
#include <stdlib.h>

#include "scenario.h"

int main(int argc, char** argv) {
  static char score[1 << 16];
  char summary[1024];
  if (argc != 2 || fread(score, 1, sizeof score - 1, stdin) == 0) return 2;
  const int done = scenario_perform(score, (uint32_t)strtoul(argv[1], NULL, 10), summary, sizeof summary);
  fputs(summary, stdout);
  return done ? 0 : 1;
}
