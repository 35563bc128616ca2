#include <luck.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static luck_reply reply = LUCK_REPLY_INIT;
static luck_pack kit;
static int passed, failed;

static void expect(int holds, int line) {
  holds ? passed++ : failed++;
  if (!holds) printf("tests.c:%d failed; the last error was: %s\n", line, reply.error ? reply.error : "none");
}
#define EXPECT(condition) expect(condition, __LINE__)
#define GIVES(call, condition) EXPECT((call) == LUCK_OK && !reply.error && (condition))
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(reply.error, words) && reply.value.kind == LUCK_NONE)
#define SAME(a, b) (strcmp(a, b) == 0)

static luck_value file(const char *name) {
  FILE *from = fopen(name, "rb");
  char *text = calloc(1 << 16, 1);
  luck_value value = luck_named(name, luck_bytes(text, (uint32_t)fread(text, 1, 1 << 16, from)));
  fclose(from);
  return value;
}

static luck_name find(uint64_t owner, const char *text) {
  luck_name name = 0;
  luck_find(owner, text, &name, NULL);
  return name;
}

static luck_actor actor_of(luck_pack pack, uint64_t seed) {
  luck_actor actor = 0;
  luck_new_actor(pack, seed, &actor, NULL);
  return actor;
}

static luck_status roll(luck_actor actor, const char *rule, luck_value arg) {
  return luck_roll(actor, find(actor, rule), &arg, 1, &reply);
}

static char *show(char *to, luck_value v) {
  if (v.kind == LUCK_BOOL) return to + sprintf(to, v.number ? "true" : "false");
  if (v.kind != LUCK_LIST) return to + (v.text ? sprintf(to, "%s", v.text) : sprintf(to, "%g", v.number));
  for (uint32_t i = 0; i < v.count; i++) to = show(to + sprintf(to, i ? ", " : "["), v.items[i]);
  return to + sprintf(to, "]");
}

static void pinned_rolls(void) {
  luck_value rules = file("pinned.luck");
  luck_pack pack;
  GIVES(luck_load(&rules, 1, &pack, &reply), 1);
  FILE *cases = fopen("pinned.txt", "r");
  char rule[64], want[256], got[512];
  for (unsigned long long seed; fscanf(cases, " %63[^;];%llu;%255[^\n]", rule, &seed, want) == 3;) {
    luck_actor actor = actor_of(pack, seed);
    char *end = got;
    while (end <= got + strlen(want) && luck_roll(actor, find(pack, rule), NULL, 0, &reply) == LUCK_OK) {
      end = show(end + sprintf(end, " "), reply.value);
    }
    EXPECT(end > got && SAME(got + 1, want));
  }
  EXPECT(feof(cases) && luck_seed(7, "ore") == 0x0cd6748ea3aba963);
  fclose(cases);
}

static void loading(void) {
  luck_value files[] = {file("kit.luck"), file("parts/ores.luck"), file("parts/ores.csv"), luck_named("./kit.luck", luck_text(""))};
  FAILS(luck_load(files, 2, &kit, &reply), LUCK_FAILED, "parts/ores.csv: it is not among the files");
  FAILS(luck_load(files, 4, &kit, &reply), LUCK_FAILED, "two files are called kit.luck");
  FAILS(luck_load(NULL, 1, &kit, &reply), LUCK_FAILED, "no file");
  FAILS(luck_load(files, 3, NULL, &reply), LUCK_FAILED, "null");
  luck_value typo = luck_named("a.luck", luck_text("rule a = b")), unnamed = luck_text("");
  FAILS(luck_load(&typo, 1, &kit, &reply), LUCK_FAILED, "a.luck:1:10: ");
  FAILS(luck_load(&unnamed, 1, &kit, &reply), LUCK_FAILED, "with a name");
  EXPECT(kit == 0);
  GIVES(luck_load(files, 3, &kit, &reply), kit != 0);
  luck_name name;
  FAILS(luck_find(kit, "clovr", &name, &reply), LUCK_FAILED, "Did you mean \"clover\"?");
  FAILS(luck_find(kit, NULL, &name, &reply), LUCK_FAILED, "null");
}

static void values(void) {
  luck_actor hero = actor_of(kit, 1);
  GIVES(roll(hero, "twice", luck_number(0.1f)), reply.value.number == 0.2 && !reply.value.text);
  GIVES(roll(hero, "is_third", luck_exact("1/3")), reply.value.kind == LUCK_BOOL && reply.value.number == 1);
  GIVES(roll(hero, "twice", luck_exact("-9007199254740993")), SAME(reply.value.text, "-18014398509481986"));
  GIVES(roll(hero, "greet", luck_bytes("Ёж and more", 4)), SAME(reply.value.text, "hi Ёж") && reply.value.count == 7);
  GIVES(roll(hero, "greet", reply.value), SAME(reply.value.text, "hi hi Ёж"));

  luck_value sizes[] = {luck_number(1), luck_number(2.5)};
  luck_value fields[] = {luck_named("sizes", luck_list(sizes, 2)), luck_named("lucky", luck_bool(7)), luck_named("name", luck_text(""))};
  GIVES(roll(hero, "echo", luck_record(fields, 3)), reply.value.count == 3 && luck_field(reply.value, "lucky").number == 1);
  EXPECT(luck_field(reply.value, "sizes").items[1].number == 2.5 && SAME(luck_field(reply.value, "name").text, ""));
  EXPECT(luck_field(reply.value, "size").kind == LUCK_NONE);
  GIVES(luck_roll(hero, find(kit, "dig"), NULL, 0, &reply), SAME(reply.value.items[0].name, "ore") && reply.value.items[2].count == 2);

  luck_value endless = luck_list(&endless, 1), odd = {99, 0, 0, {0}, {0}};
  FAILS(roll(hero, "echo", endless), LUCK_LIMIT, "larger than a pack can hold");
  FAILS(roll(hero, "echo", luck_record(sizes, 2)), LUCK_FAILED, "a name of its own");
  FAILS(roll(hero, "echo", luck_list(NULL, 2)), LUCK_FAILED, "null");
  FAILS(roll(hero, "twice", odd), LUCK_FAILED, "99 is no kind");
  FAILS(roll(hero, "twice", luck_number(NAN)), LUCK_FAILED, "NaN");
  FAILS(roll(hero, "twice", luck_exact("1/0")), LUCK_FAILED, "\"1/0\" is not a number");
  FAILS(roll(hero, "twice", luck_text("2")), LUCK_FAILED, "expected a number");
  FAILS(roll(hero, "greet", luck_text("\xff")), LUCK_FAILED, "not UTF-8");
  FAILS(roll(hero, "luck", luck_number(1)), LUCK_FAILED, "luck is a stat, not a rule or bag");
}

static void sources_and_time(void) {
  luck_actor hero = actor_of(kit, 1);
  luck_name luck = find(kit, "luck");
  luck_value two = luck_number(2), gem = luck_text("💎");
  GIVES(luck_set(hero, find(kit, "tool"), &gem, &reply) || luck_get(hero, find(kit, "tool"), &reply), SAME(reply.value.text, "💎"));
  GIVES(luck_set(hero, luck, &two, &reply) || luck_equip(hero, find(kit, "clover"), 3, 2, &reply), 1);
  GIVES(luck_fire(hero, find(kit, "healed"), &reply) || luck_advance(hero, 0.5, &reply), 1);
  GIVES(luck_get(hero, luck, &reply), reply.value.number == 2 + 15 + 30 + 1);
  GIVES(luck_buffs(hero, &reply), reply.value.count == 2 && luck_field(reply.value.items[0], "left").number == 7.5);
  EXPECT(luck_field(reply.value.items[1], "endless").number && luck_field(reply.value.items[1], "copy").number == 2);
  GIVES(luck_odds(hero, "crit", &reply), luck_field(reply.value, "chance").number == 0.53);
  EXPECT(SAME(luck_field(luck_field(reply.value, "outcomes").items[0], "exact").text, "47/100"));
  EXPECT(luck_field(reply.value, "mean").kind == LUCK_NONE && luck_field(reply.value, "sd").kind == LUCK_NONE);
  /* Two sides of a huge die tie too seldom to see, so each wins half the time. */
  const char *duel = "between(1, 10 ^ 9) ^ 2 > between(1, 10 ^ 9) ^ 2";
  FAILS(luck_odds(hero, duel, &reply), LUCK_LIMIT, "estimate");
  GIVES(luck_estimate(hero, duel, 4000, 1, &reply), SAME(luck_field(reply.value, "kind").text, "sampled"));
  EXPECT(luck_field(reply.value, "runs").number == 4000 && luck_field(reply.value, "low").number > 0.45 && luck_field(reply.value, "high").number < 0.55);
  GIVES(luck_estimate(hero, "crit", 0, 0, &reply), SAME(luck_field(reply.value, "kind").text, "exact") && luck_field(reply.value, "low").kind == LUCK_NONE);
  FAILS(luck_odds(hero, "200000 of d6", &reply), LUCK_LIMIT, "");
  FAILS(luck_advance(hero, -1, &reply), LUCK_FAILED, "cannot go back");
  FAILS(luck_advance(hero, NAN, &reply), LUCK_FAILED, "NaN");
  FAILS(luck_equip(hero, find(kit, "clover"), 4, 1, &reply), LUCK_FAILED, "no rank 4");
  FAILS(luck_set(hero, luck, NULL, &reply), LUCK_FAILED, "null");

  luck_pack edited;
  luck_actor again;
  luck_value rules = luck_named("a.luck", luck_text("stat luck = 0 in 0..1"));
  GIVES(luck_load(&rules, 1, &edited, &reply) || luck_save(hero, &reply), strlen(reply.value.text) == reply.value.count);
  GIVES(luck_restore(edited, reply.value.text, reply.value.count, &again, &reply), SAME(luck_field(reply.value.items[0], "kind").text, "clamped"));
  FAILS(luck_get(again, luck, &reply), LUCK_BAD_HANDLE, "not from the actor's pack");
  GIVES(luck_free(edited) || luck_get(again, find(again, "luck"), &reply), reply.value.number == 1);
  FAILS(luck_restore(kit, "luck-save 1\n", 12, &again, &reply), LUCK_FAILED, "save");
}

static void batches(void) {
  luck_actor hero = actor_of(kit, 1), twin;
  luck_name die = find(kit, "die"), brittle = find(kit, "brittle");
  luck_reply batch = LUCK_REPLY_INIT;
  GIVES(luck_clone(hero, &twin, &reply) || luck_roll_many(twin, die, 20, NULL, 0, &batch), batch.value.count == 20);
  for (int i = 0; i < 20; i++) GIVES(luck_roll(hero, die, NULL, 0, &reply), reply.value.number == batch.value.items[i].number);
  luck_free_reply(&batch);
  FAILS(luck_roll_many(hero, brittle, 3, NULL, 0, &reply), LUCK_FAILED, "zero");
  GIVES(luck_roll_many(hero, brittle, 2, NULL, 0, &reply), reply.value.items[0].number == 3 && reply.value.items[1].number == 6);
  GIVES(luck_roll_many(hero, die, 0, NULL, 0, &reply), reply.value.kind == LUCK_LIST && reply.value.count == 0);
  FAILS(luck_roll_many(hero, die, -1, NULL, 0, &reply), LUCK_FAILED, "not -1");
  FAILS(luck_roll_many(hero, die, 1000001, NULL, 0, &reply), LUCK_LIMIT, "1000000");
}

static void stale_handles(void) {
  luck_actor gone = actor_of(kit, 1), made;
  luck_name die = find(kit, "die");
  EXPECT(luck_free(gone) == LUCK_OK && luck_free(gone) == LUCK_BAD_HANDLE && luck_free(0) == LUCK_OK);
  luck_actor heir = actor_of(kit, 1);
  uint64_t bad[] = {gone, 0, 1, UINT64_MAX, die};
  for (int i = 0; i < 5; i++) {
    FAILS(luck_roll(bad[i], die, NULL, 0, &reply), LUCK_BAD_HANDLE, "freed");
    FAILS(luck_odds(bad[i], "die", &reply), LUCK_BAD_HANDLE, "freed");
    FAILS(luck_new_actor(bad[i], 1, &made, &reply), LUCK_BAD_HANDLE, "freed");
    FAILS(luck_find(bad[i], "die", &made, &reply), LUCK_BAD_HANDLE, "freed");
  }
  FAILS(luck_save(kit, &reply), LUCK_BAD_HANDLE, "not an actor's");
  FAILS(luck_restore(heir, "", 0, &made, &reply), LUCK_BAD_HANDLE, "not a pack's");
  FAILS(luck_roll(heir, heir, NULL, 0, &reply), LUCK_BAD_HANDLE, "name");
  EXPECT(luck_roll(gone, die, NULL, 0, NULL) == LUCK_BAD_HANDLE && luck_roll(heir, die, NULL, 0, NULL) == LUCK_OK);
}

/* Rolls for a shared actor, while making and freeing its own. */
static void *work(void *shared) {
  luck_reply own = LUCK_REPLY_INIT;
  luck_name dig = find(kit, "dig");
  for (int i = 0; i < 10000; i++) {
    luck_actor passing = actor_of(kit, 1);
    if (luck_roll(*(luck_actor *)shared, dig, NULL, 0, &own) || luck_roll(passing, dig, NULL, 0, &own) || luck_free(passing)) abort();
  }
  luck_free_reply(&own);
  return NULL;
}

static void threads(void) {
  luck_actor shared = actor_of(kit, 1);
  pthread_t all[4];
  for (int i = 0; i < 4; i++) pthread_create(&all[i], NULL, work, &shared);
  for (int i = 0; i < 4; i++) pthread_join(all[i], NULL);
  GIVES(luck_save(shared, &reply), strstr(reply.value.text, "rolls \"dig\" 40000\n"));
}

static long resident_kb(void) {
  long kb = 0;
  const char *line = strstr(file("/proc/self/status").text, "VmRSS:");
  return sscanf(line, "VmRSS: %ld", &kb), kb;
}

static void churn(int rolls) {
  luck_name dig = find(kit, "dig");
  for (int i = 0; i < rolls / 10; i++) {
    luck_reply own = LUCK_REPLY_INIT;
    luck_actor actor = actor_of(kit, 1);
    for (int j = 0; j < 10; j++) {
      if (luck_roll(actor, dig, NULL, 0, &own)) abort();
    }
    luck_free(actor);
    luck_free_reply(&own);
  }
}

static void leaks(void) {
  churn(200000);
  long before = resident_kb();
  size_t allocated = mallinfo2().uordblks;
  churn(1000000);
  EXPECT(mallinfo2().uordblks < allocated + 65536);
  EXPECT(resident_kb() - before < 6000);
}

int main(void) {
  loading();
  leaks();
  pinned_rolls();
  values();
  sources_and_time();
  batches();
  stale_handles();
  threads();
  printf("c: %d passed, %d failed\n", passed, failed);
  return failed > 0;
}
