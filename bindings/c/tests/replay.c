/* Makes the calls that bindings/internal/replay writes, and prints their answers in its notation. */
#include <inttypes.h>
#include <luck.h>
#include <stdio.h>
#include <stdlib.h>

static luck_pack packs[8];
static luck_actor actors[8];
static luck_reply reply = LUCK_REPLY_INIT;

/* Texts are decoded in the line itself, and the items of one call's values go in cells. */
static char *rest;
static luck_value cells[1 << 16];
static size_t cells_used;

static char *word(void) { return strsep(&rest, " \n"); }
static int is(const char *a, const char *b) { return strcmp(a, b) == 0; }
static int32_t integer(void) { return (int32_t)strtol(word(), NULL, 10); }
static uint64_t seed(void) { return strtoull(word(), NULL, 10); }

static double number(void) {
  uint64_t bits = strtoull(word(), NULL, 16);
  double result;
  memcpy(&result, &bits, sizeof result);
  return result;
}

static luck_value text(void) {
  char *start = word();
  uint32_t length = 0;
  for (const char *pair = start + 1; *pair; pair += 2) {
    start[length++] = (char)strtol((char[]){pair[0], pair[1], 0}, NULL, 16);
  }
  start[length] = 0;
  return luck_bytes(start, length);
}

static luck_value value(void);

static luck_value several(luck_kind kind, luck_value (*read)(void)) {
  uint32_t count = (uint32_t)integer();
  luck_value *items = cells + cells_used;
  cells_used += count;
  if (cells_used > sizeof cells / sizeof *cells) abort();
  for (uint32_t i = 0; i < count; i++) {
    const char *name = kind == LUCK_RECORD ? text().text : NULL;
    items[i] = luck_named(name, read());
  }
  return kind == LUCK_RECORD ? luck_record(items, count) : luck_list(items, count);
}

static luck_value value(void) {
  const char *kind = word();
  if (is(kind, "number")) return luck_number(number());
  if (is(kind, "whole")) return luck_exact(word());
  if (is(kind, "bool")) return luck_bool(integer());
  if (is(kind, "text")) return text();
  if (is(kind, "ratio")) {
    *strchr(rest, ' ') = '/';
    return luck_exact(word());
  }
  return several(is(kind, "list") ? LUCK_LIST : LUCK_RECORD, value);
}

static void show_text(const char *bytes, size_t length) {
  fputs(" x", stdout);
  for (size_t i = 0; i < length; i++) printf("%02x", (unsigned char)bytes[i]);
}

static void show(luck_value v) {
  static const char *const kinds[] = {"none", "number", "bool", "text", "list", "record"};
  fputs(kinds[v.kind], stdout);
  if (v.kind == LUCK_NUMBER) {
    uint64_t bits;
    memcpy(&bits, &v.number, sizeof bits);
    printf(" %016" PRIx64, bits);
  } else if (v.kind == LUCK_BOOL) {
    printf(" %g", v.number);
  } else if (v.kind == LUCK_TEXT) {
    show_text(v.text, v.count);
  } else if (v.kind != LUCK_NONE) {
    printf(" %" PRIu32, v.count);
    for (uint32_t i = 0; i < v.count; i++) {
      if (v.kind == LUCK_RECORD) show_text(v.items[i].name, strlen(v.items[i].name));
      putchar(' ');
      show(v.items[i]);
    }
  }
}

static luck_status call_by_name(const char *verb, luck_actor actor) {
  luck_name name;
  luck_status status = luck_find(actor, text().text, &name, &reply);
  if (status) return status;
  if (is(verb, "get")) return luck_get(actor, name, &reply);
  if (is(verb, "fire")) return luck_fire(actor, name, &reply);
  if (is(verb, "set")) {
    luck_value given = value();
    return luck_set(actor, name, &given, &reply);
  }
  if (is(verb, "equip")) {
    int32_t rank = integer();
    return luck_equip(actor, name, rank, integer(), &reply);
  }
  if (is(verb, "roll")) {
    luck_value args = several(LUCK_LIST, value);
    return luck_roll(actor, name, args.items, args.count, &reply);
  }
  int32_t times = integer();
  luck_value args = several(LUCK_LIST, value);
  return luck_roll_many(actor, name, times, args.items, args.count, &reply);
}

static luck_status call(const char *verb, int32_t slot) {
  if (is(verb, "load")) {
    luck_value files = several(LUCK_RECORD, text);
    return luck_load(files.items, files.count, &packs[slot], &reply);
  }
  if (is(verb, "new")) {
    luck_pack pack = packs[integer()];
    return luck_new_actor(pack, seed(), &actors[slot], &reply);
  }
  if (is(verb, "restore")) {
    luck_pack pack = packs[integer()];
    luck_value save = text();
    return luck_restore(pack, save.text, save.count, &actors[slot], &reply);
  }
  if (is(verb, "clone")) return luck_clone(actors[integer()], &actors[slot], &reply);
  if (is(verb, "advance")) return luck_advance(actors[slot], number(), &reply);
  if (is(verb, "buffs")) return luck_buffs(actors[slot], &reply);
  if (is(verb, "odds")) return luck_odds(actors[slot], text().text, &reply);
  if (is(verb, "save")) return luck_save(actors[slot], &reply);
  return call_by_name(verb, actors[slot]);
}

static void answer(void) {
  const char *verb = word();
  int32_t slot = integer();
  if (is(verb, "seed")) {
    uint64_t world = seed();
    printf("seed %" PRIu64, luck_seed(world, text().text));
  } else if (is(verb, "free") || is(verb, "unload")) {
    luck_free(is(verb, "free") ? actors[slot] : packs[slot]);
    fputs("none", stdout);
  } else {
    luck_status status = call(verb, slot);
    if (status == LUCK_OK) {
      show(reply.value);
    } else {
      printf("error %" PRId32, status);
      show_text(reply.error, strlen(reply.error));
    }
  }
}

int main(void) {
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    rest = line;
    cells_used = 0;
    answer();
    putchar('\n');
  }
  free(line);
  luck_free_reply(&reply);
  return 0;
}
