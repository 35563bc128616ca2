/* luck: roll a game's luck rules from a .luck pack. For C11 and C++11.
 *
 *   luck_reply reply = LUCK_REPLY_INIT;
 *   luck_value file = luck_named("mine.luck", luck_text("rule gold = 3d6"));
 *   luck_pack pack; luck_actor hero; luck_name gold;
 *   if (luck_load(&file, 1, &pack, &reply) || luck_find(pack, "gold", &gold, &reply) ||
 *       luck_new_actor(pack, 7, &hero, &reply) || luck_roll(hero, gold, NULL, 0, &reply))
 *     puts(reply.error);
 *   else
 *     printf("%g\n", reply.value.number);
 *
 * A call that fails changes nothing but its reply. The library keeps no pointer
 * that it is given. Text is UTF-8.
 *
 * Any thread may make any call, with a reply that no other thread is using.
 * Calls on one actor take turns. The library cannot be unloaded, nor used in
 * the child of a fork.
 *
 * Signals. The library holds Go's runtime, whose stacks have no room for a handler.
 * - On Linux, install handlers at any time and with any flags. A thread's signals
 *   wait until its call returns, which for a large luck_odds can be seconds.
 *   Do not set GODEBUG=asyncpreemptoff=1: a later handler of SIGCHLD or SIGPROF
 *   without SA_ONSTACK can then corrupt memory.
 * - On macOS, a handler that is installed after the library loads must have
 *   SA_ONSTACK, or it can corrupt memory. Go adds that flag to the earlier ones.
 * - On both, leave SIGURG to the library. A later handler of SIGSEGV, such as a
 *   crash reporter's, must have SA_ONSTACK and call the handler that it replaced.
 */
#ifndef LUCK_H
#define LUCK_H

#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Handles. 0 is never one, and one that was freed never comes back. */
typedef uint64_t luck_pack;  /* one game's checked rules */
typedef uint64_t luck_actor; /* a player, ship or monster */
typedef uint64_t luck_name;  /* a pack's rule, bag, stat, state, source or event */

typedef int32_t luck_status;
enum {
  LUCK_OK = 0,
  LUCK_FAILED = 1,     /* a mistake in a pack, a save or a call, or a roll that failed */
  LUCK_LIMIT = 2,      /* the input may be sound, but is past a stated limit */
  LUCK_BAD_HANDLE = 3, /* freed, of the wrong sort, or a name from another pack */
  LUCK_INTERNAL = 4    /* a fault in luck itself; free the actor, if the call had one */
};

typedef int32_t luck_kind;
enum { LUCK_NONE = 0, LUCK_NUMBER = 1, LUCK_BOOL = 2, LUCK_TEXT = 3, LUCK_LIST = 4, LUCK_RECORD = 5 };

/* A value. A table's row goes both ways as its key. */
typedef struct luck_value {
  luck_kind kind;
  uint32_t count; /* the bytes of text, or the items of a list or record */
  double number;  /* a number, as the nearest double; of a bool, 1 or 0 */
  union {
    /* A text. For a number it is NULL, or else the number exactly, which comes
     * with whole ones beyond 2^53. From the library, it also ends with a NUL. */
    const char *text;
    const struct luck_value *items; /* of a list or record */
    uint64_t data_;
  };
  union {
    const char *name; /* of a record's field, or of a file */
    uint64_t name_;
  };
} luck_value;

/* Where a call leaves its answer or its error, until the reply's next call.
 * Start it as LUCK_REPLY_INIT, use it for any number of calls, never copy it, and
 * end with luck_free_reply. Any call takes NULL instead, if neither is wanted. */
typedef struct luck_reply {
  luck_value value;
  union {
    const char *error; /* for people; NULL after LUCK_OK, or if memory ran out */
    uint64_t error_;
  };
  uint64_t private_[2];
} luck_reply;

#define LUCK_REPLY_INIT {{LUCK_NONE, 0, 0, {0}, {0}}, {0}, {0, 0}}

/* Frees a reply's memory, and leaves it as new. */
void luck_free_reply(luck_reply *reply);

/* Frees a pack or an actor; 0 is ignored. Actors and names outlive their pack. */
luck_status luck_free(uint64_t handle);

/* Loads the first file as a pack. The others are what it includes, and its CSV
 * tables. Each is a text, named by its path from a folder that holds them all. */
luck_status luck_load(const luck_value *files, uint32_t count, luck_pack *pack, luck_reply *reply);

/* Looks a name up, once for all the actors of a pack. It needs no freeing. */
luck_status luck_find(uint64_t pack_or_actor, const char *text, luck_name *name, luck_reply *reply);

/* Makes an actor with the pack's defaults. Two with the same seed roll alike. */
luck_status luck_new_actor(luck_pack pack, uint64_t seed, luck_actor *actor, luck_reply *reply);

/* Derives the seed of one chest or monster from its world's seed and a name. */
uint64_t luck_seed(uint64_t world, const char *name);

/* Makes an actor that will roll just what this one will. */
luck_status luck_clone(luck_actor actor, luck_actor *twin, luck_reply *reply);

/* Sets a stat's base or a state's value. */
luck_status luck_set(luck_actor actor, luck_name stat, const luck_value *value, luck_reply *reply);

/* Answers with a stat's total, with its sources and buffs, or a state's value. */
luck_status luck_get(luck_actor actor, luck_name stat, luck_reply *reply);

/* Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1. */
luck_status luck_equip(luck_actor actor, luck_name source, int32_t rank, int32_t copy, luck_reply *reply);

/* Makes an event happen. */
luck_status luck_fire(luck_actor actor, luck_name event, luck_reply *reply);

/* Lets time pass, rounded to the nearest nanosecond. */
luck_status luck_advance(luck_actor actor, double seconds, luck_reply *reply);

/* Answers with one roll of a rule or bag. Arguments left out take their defaults. */
luck_status luck_roll(luck_actor actor, luck_name rule, const luck_value *args, uint32_t count, luck_reply *reply);

/* Answers with a list: what so many calls of luck_roll would give, up to
 * 1,000,000. If one of them fails, none is made. */
luck_status luck_roll_many(luck_actor actor, luck_name rule, int32_t times, const luck_value *args, uint32_t count,
                           luck_reply *reply);

/* Answers with the live buffs, as a list of records: source, copy, event,
 * trigger (its place in the source, from 1), stacks, left (in seconds), endless. */
luck_status luck_buffs(luck_actor actor, luck_reply *reply);

/* Answers with the exact odds of an expression, for the actor as it is now. It
 * is a record, with LUCK_NONE for a number that does not apply:
 *   outcomes            a list of { value, p, exact }, least first; exact is p as
 *                       text, such as "25/69"; empty for a wait with no upper bound
 *   chance              of true, for a bool
 *   mean, sd, min, max  of a number
 *   quantiles           a record with those of "50", "90", "95" and "99" that are reached
 *   never               the chance that a wait does not end
 * Other threads may use the actor meanwhile. */
luck_status luck_odds(luck_actor actor, const char *expression, luck_reply *reply);

/* Is luck_odds, but estimates what is too large to solve exactly. A sample has
 * so many runs, or about a second's worth for 0, and the seed chooses it. The
 * record has more fields:
 *   kind       "exact", "near" (worked out under a proven bound) or "sampled"
 *   runs       of a sample, or else 0
 *   unended    runs that were still in a loop when their work was spent
 *   low, high  the 95% interval of a sampled chance or mean
 *   missed     a rare, large outcome that was not seen, and that this interval leaves out
 *   outlier    one of a few extreme outcomes on which the spread rests, so that the mean may be far off
 * Each outcome has low and high too, and exact only if the kind is "exact". */
luck_status luck_estimate(luck_actor actor, const char *expression, int32_t runs, uint64_t seed, luck_reply *reply);

/* Answers with the whole actor as a text, which any language can restore. */
luck_status luck_save(luck_actor actor, luck_reply *reply);

/* Opens a save. Answers with a list of records, one for each thing that did not
 * carry over because the pack has changed: kind ("new", "clamped", "dropped" or
 * "game"), name, message. */
luck_status luck_restore(luck_pack pack, const char *save, uint32_t length, luck_actor *actor, luck_reply *reply);

/* The rest make and read values. They copy nothing that a value points to. */

static inline luck_value luck_make_(luck_kind kind, size_t count, double number, const void *data) {
  luck_value value = {kind, (uint32_t)count, number, {(const char *)data}, {0}};
  return value;
}

/* Keeps 7 significant digits and all whole ones, so 0.1f is exactly a tenth. */
static inline luck_value luck_number(double number) { return luck_make_(LUCK_NUMBER, 0, number, NULL); }

/* A number without rounding, written as "1/3", "12.5%" or "9007199254740993". */
static inline luck_value luck_exact(const char *number) { return luck_make_(LUCK_NUMBER, strlen(number), 0, number); }

static inline luck_value luck_bool(int truth) { return luck_make_(LUCK_BOOL, 0, truth != 0, NULL); }

static inline luck_value luck_text(const char *text) { return luck_make_(LUCK_TEXT, strlen(text), 0, text); }

/* A text that need not end with a NUL, such as a file's content. */
static inline luck_value luck_bytes(const void *text, uint32_t length) { return luck_make_(LUCK_TEXT, length, 0, text); }

static inline luck_value luck_list(const luck_value *items, uint32_t count) { return luck_make_(LUCK_LIST, count, 0, items); }

/* Each field comes from luck_named. */
static inline luck_value luck_record(const luck_value *fields, uint32_t count) { return luck_make_(LUCK_RECORD, count, 0, fields); }

static inline luck_value luck_named(const char *name, luck_value value) {
  value.name = name;
  return value;
}

/* Returns a record's field, or LUCK_NONE if it has no such name. */
static inline luck_value luck_field(luck_value record, const char *name) {
  for (uint32_t i = 0; record.kind == LUCK_RECORD && i < record.count; i++) {
    if (strcmp(record.items[i].name, name) == 0) return record.items[i];
  }
  return luck_make_(LUCK_NONE, 0, 0, NULL);
}

#ifdef __cplusplus
}
#endif

#endif
