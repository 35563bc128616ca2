/* The functions of luck.h. Each calls its twin in export.go, out of reach of the host's signal handlers. */
#include "luck.h"

#include "_cgo_export.h"
#include "signals.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

_Static_assert(sizeof(luck_value) == 32 && sizeof(luck_reply) == 56, "the bridge and the wrappers rely on this layout");

#define FORWARD(call)          \
  held_signals held;           \
  hold_signals(&held);         \
  __auto_type result = (call); \
  release_signals(&held);      \
  return result

EXPORT void luck_free_reply(luck_reply *reply) {
  held_signals held;
  hold_signals(&held);
  luckFreeReply(reply);
  release_signals(&held);
}

EXPORT luck_status luck_free(uint64_t handle) {
  FORWARD(luckFree(handle));
}

EXPORT luck_status luck_load(const luck_value *files, uint32_t count, luck_pack *pack, luck_reply *reply) {
  FORWARD(luckLoad((void *)files, count, pack, reply));
}

EXPORT luck_status luck_find(uint64_t pack_or_actor, const char *text, luck_name *name, luck_reply *reply) {
  FORWARD(luckFind(pack_or_actor, (void *)text, name, reply));
}

EXPORT luck_status luck_new_actor(luck_pack pack, uint64_t seed, luck_actor *actor, luck_reply *reply) {
  FORWARD(luckNewActor(pack, seed, actor, reply));
}

EXPORT uint64_t luck_seed(uint64_t world, const char *name) {
  FORWARD(luckSeed(world, (void *)name));
}

EXPORT luck_status luck_clone(luck_actor actor, luck_actor *twin, luck_reply *reply) {
  FORWARD(luckClone(actor, twin, reply));
}

EXPORT luck_status luck_set(luck_actor actor, luck_name stat, const luck_value *value, luck_reply *reply) {
  FORWARD(luckSet(actor, stat, (void *)value, reply));
}

EXPORT luck_status luck_get(luck_actor actor, luck_name stat, luck_reply *reply) {
  FORWARD(luckGet(actor, stat, reply));
}

EXPORT luck_status luck_equip(luck_actor actor, luck_name source, int32_t rank, int32_t copy, luck_reply *reply) {
  FORWARD(luckEquip(actor, source, rank, copy, reply));
}

EXPORT luck_status luck_fire(luck_actor actor, luck_name event, luck_reply *reply) {
  FORWARD(luckFire(actor, event, reply));
}

EXPORT luck_status luck_advance(luck_actor actor, double seconds, luck_reply *reply) {
  FORWARD(luckAdvance(actor, seconds, reply));
}

EXPORT luck_status luck_roll(luck_actor actor, luck_name rule, const luck_value *args, uint32_t count, luck_reply *reply) {
  FORWARD(luckRoll(actor, rule, (void *)args, count, reply));
}

EXPORT luck_status luck_roll_many(luck_actor actor, luck_name rule, int32_t times, const luck_value *args, uint32_t count, luck_reply *reply) {
  FORWARD(luckRollMany(actor, rule, times, (void *)args, count, reply));
}

EXPORT luck_status luck_buffs(luck_actor actor, luck_reply *reply) {
  FORWARD(luckBuffs(actor, reply));
}

EXPORT luck_status luck_odds(luck_actor actor, const char *expression, luck_reply *reply) {
  FORWARD(luckOdds(actor, (void *)expression, reply));
}

EXPORT luck_status luck_estimate(luck_actor actor, const char *expression, int32_t runs, uint64_t seed, luck_reply *reply) {
  FORWARD(luckEstimate(actor, (void *)expression, runs, seed, reply));
}

EXPORT luck_status luck_save(luck_actor actor, luck_reply *reply) {
  FORWARD(luckSave(actor, reply));
}

EXPORT luck_status luck_restore(luck_pack pack, const char *save, uint32_t length, luck_actor *actor, luck_reply *reply) {
  FORWARD(luckRestore(pack, (void *)save, length, actor, reply));
}
