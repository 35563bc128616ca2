// C is the shared library that luck.h describes. The C compiler checks each
// signature here against that header.
package main

/*
#include "luck.h"

typedef const luck_value const_value;
typedef const char const_char;
*/
import "C"

import (
	"unsafe"

	"github.com/luck-engine/luck/bindings/internal/bridge"
)

func main() {}

// These fail to compile unless both sides agree on the sizes.
var (
	_ [C.sizeof_luck_value]byte = [unsafe.Sizeof(bridge.Cell{})]byte{}
	_ [C.sizeof_luck_reply]byte = [unsafe.Sizeof(bridge.Reply{})]byte{}
)

func cells(p *C.const_value) *bridge.Cell { return (*bridge.Cell)(unsafe.Pointer(p)) }
func text(p *C.const_char) *byte          { return (*byte)(unsafe.Pointer(p)) }
func reply(p *C.luck_reply) *bridge.Reply { return (*bridge.Reply)(unsafe.Pointer(p)) }
func handle(p *C.uint64_t) *bridge.Handle { return (*bridge.Handle)(p) }

//export luck_free_reply
func luck_free_reply(r *C.luck_reply) { bridge.FreeReply(reply(r)) }

//export luck_free
func luck_free(h C.uint64_t) C.luck_status { return C.luck_status(bridge.Free(bridge.Handle(h))) }

//export luck_load
func luck_load(files *C.const_value, count C.uint32_t, pack *C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Load(cells(files), uint32(count), handle(pack), reply(r)))
}

//export luck_find
func luck_find(owner C.uint64_t, word *C.const_char, name *C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Find(bridge.Handle(owner), text(word), (*bridge.Name)(name), reply(r)))
}

//export luck_new_actor
func luck_new_actor(pack, seed C.uint64_t, actor *C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.NewActor(bridge.Handle(pack), uint64(seed), handle(actor), reply(r)))
}

//export luck_seed
func luck_seed(world C.uint64_t, name *C.const_char) C.uint64_t {
	return C.uint64_t(bridge.Seed(uint64(world), text(name)))
}

//export luck_clone
func luck_clone(actor C.uint64_t, twin *C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Clone(bridge.Handle(actor), handle(twin), reply(r)))
}

//export luck_set
func luck_set(actor, stat C.uint64_t, value *C.const_value, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Set(bridge.Handle(actor), bridge.Name(stat), cells(value), reply(r)))
}

//export luck_get
func luck_get(actor, stat C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Get(bridge.Handle(actor), bridge.Name(stat), reply(r)))
}

//export luck_equip
func luck_equip(actor, source C.uint64_t, rank, number C.int32_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Equip(bridge.Handle(actor), bridge.Name(source), int32(rank), int32(number), reply(r)))
}

//export luck_fire
func luck_fire(actor, event C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Fire(bridge.Handle(actor), bridge.Name(event), reply(r)))
}

//export luck_advance
func luck_advance(actor C.uint64_t, seconds C.double, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Advance(bridge.Handle(actor), float64(seconds), reply(r)))
}

//export luck_roll
func luck_roll(actor, rule C.uint64_t, args *C.const_value, count C.uint32_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Roll(bridge.Handle(actor), bridge.Name(rule), cells(args), uint32(count), reply(r)))
}

//export luck_roll_many
func luck_roll_many(actor, rule C.uint64_t, times C.int32_t, args *C.const_value, count C.uint32_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.RollMany(bridge.Handle(actor), bridge.Name(rule), int32(times), cells(args), uint32(count), reply(r)))
}

//export luck_buffs
func luck_buffs(actor C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Buffs(bridge.Handle(actor), reply(r)))
}

//export luck_odds
func luck_odds(actor C.uint64_t, expression *C.const_char, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Odds(bridge.Handle(actor), text(expression), reply(r)))
}

//export luck_save
func luck_save(actor C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Save(bridge.Handle(actor), reply(r)))
}

//export luck_restore
func luck_restore(pack C.uint64_t, save *C.const_char, length C.uint32_t, actor *C.uint64_t, r *C.luck_reply) C.luck_status {
	return C.luck_status(bridge.Restore(bridge.Handle(pack), text(save), uint32(length), handle(actor), reply(r)))
}
