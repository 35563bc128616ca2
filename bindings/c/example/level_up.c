/* A Starship Survivors level-up during a Caretaker burst. It is also C++. */
#include <luck.h>
#include <stdio.h>
#include <stdlib.h>

static luck_reply reply = LUCK_REPLY_INIT;

static luck_value check(luck_status status) {
  if (status != LUCK_OK) {
    fprintf(stderr, "%s\n", reply.error);
    exit(1);
  }
  return reply.value;
}

static luck_name find(luck_pack pack, const char *text) {
  luck_name name = 0;
  check(luck_find(pack, text, &name, &reply));
  return name;
}

int main(void) {
  static char text[1 << 20];
  FILE *file = fopen("starship.luck", "rb");
  if (!file) return perror("starship.luck"), 1;
  luck_value rules = luck_named("starship.luck", luck_bytes(text, (uint32_t)fread(text, 1, sizeof text, file)));
  fclose(file);

  luck_pack pack;
  luck_actor ship;
  check(luck_load(&rules, 1, &pack, &reply));
  check(luck_new_actor(pack, 7, &ship, &reply));
  luck_name rarity = find(pack, "rarity");

  check(luck_equip(ship, find(pack, "caretaker"), 4, 1, &reply));
  check(luck_fire(ship, find(pack, "healed"), &reply));
  printf("luck: %g\n", check(luck_get(ship, find(pack, "luck"), &reply)).number);
  luck_value odds = check(luck_odds(ship, "rarity == \"legendary\"", &reply));
  printf("legendary: %.1f%%\n", 100 * luck_field(odds, "chance").number);

  printf("rolls:");
  luck_value cards = check(luck_roll_many(ship, rarity, 10, NULL, 0, &reply));
  for (uint32_t i = 0; i < cards.count; i++) printf(" %s", cards.items[i].text);

  check(luck_advance(ship, 9.5, &reply));
  if (!(file = fopen("actor.save", "wb"))) return perror("actor.save"), 1;
  fputs(check(luck_save(ship, &reply)).text, file);
  fclose(file);

  printf("\nlater:");
  for (int i = 0; i < 20; i++) {
    check(luck_advance(ship, 1, &reply));
    printf(" %s", check(luck_roll(ship, rarity, NULL, 0, &reply)).text);
  }
  printf("\n");

  luck_free(ship);
  luck_free(pack);
  luck_free_reply(&reply);
  return 0;
}
