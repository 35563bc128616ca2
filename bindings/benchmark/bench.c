#include <luck.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CALLS = 2000 };
static luck_reply reply = LUCK_REPLY_INIT;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

#define MEASURE(call, times, then)                                  \
  do {                                                              \
    double best = 1e18;                                             \
    for (int round = 0; round < 200; round++) {                     \
      double start = now();                                         \
      for (int i = 0; i < times; i++) {                             \
        if (call) return puts(reply.error), 1;                      \
      }                                                             \
      double took = now() - start;                                  \
      if (took < best) best = took;                                 \
    }                                                               \
    printf("%.0f" then, best / CALLS);                              \
  } while (0)

static luck_value file(const char *name) {
  char *text = malloc(1 << 16);
  return luck_named(name, luck_bytes(text, fread(text, 1, 1 << 16, fopen(name, "rb"))));
}

int main(void) {
  luck_value files[] = {file("kit.luck"), file("parts/ores.luck"), file("parts/ores.csv")}, four = luck_number(4);
  uint64_t pack, hero, crit, ore, twice, dig;
  if (luck_load(files, 3, &pack, &reply) || luck_new_actor(pack, 1, &hero, &reply) || luck_find(pack, "crit", &crit, &reply) ||
      luck_find(pack, "ore", &ore, &reply) || luck_find(pack, "twice", &twice, &reply) || luck_find(pack, "dig", &dig, &reply))
    return puts(reply.error), 1;
  MEASURE(luck_free(0), CALLS, " ");
  MEASURE(luck_roll(hero, crit, NULL, 0, &reply), CALLS, " ");
  MEASURE(luck_roll(hero, ore, NULL, 0, &reply), CALLS, " ");
  MEASURE(luck_roll(hero, twice, &four, 1, &reply), CALLS, " ");
  MEASURE(luck_roll(hero, dig, NULL, 0, &reply), CALLS, " ");
  MEASURE(luck_roll_many(hero, crit, CALLS, NULL, 0, &reply), 1, "\n");
}
