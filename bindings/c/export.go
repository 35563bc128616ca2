// C is the shared library that luck.h describes. Its functions are in entry.c.
package main

// #cgo linux LDFLAGS: -Wl,--wrap=pthread_create
import "C"

import (
	"unsafe"

	"github.com/luck-engine/luck/bindings/internal/bridge"
)

func main() {}

//export luckFreeReply
func luckFreeReply(r unsafe.Pointer) { bridge.FreeReply((*bridge.Reply)(r)) }

//export luckFree
func luckFree(h uint64) int32 { return int32(bridge.Free(bridge.Handle(h))) }

//export luckLoad
func luckLoad(files unsafe.Pointer, count uint32, pack, r unsafe.Pointer) int32 {
	return int32(bridge.Load((*bridge.Cell)(files), count, (*bridge.Handle)(pack), (*bridge.Reply)(r)))
}

//export luckFind
func luckFind(owner uint64, text *byte, name, r unsafe.Pointer) int32 {
	return int32(bridge.Find(bridge.Handle(owner), text, (*bridge.Name)(name), (*bridge.Reply)(r)))
}

//export luckNewActor
func luckNewActor(pack, seed uint64, actor, r unsafe.Pointer) int32 {
	return int32(bridge.NewActor(bridge.Handle(pack), seed, (*bridge.Handle)(actor), (*bridge.Reply)(r)))
}

//export luckSeed
func luckSeed(world uint64, name *byte) uint64 { return bridge.Seed(world, name) }

//export luckClone
func luckClone(actor uint64, twin, r unsafe.Pointer) int32 {
	return int32(bridge.Clone(bridge.Handle(actor), (*bridge.Handle)(twin), (*bridge.Reply)(r)))
}

//export luckSet
func luckSet(actor, stat uint64, value, r unsafe.Pointer) int32 {
	return int32(bridge.Set(bridge.Handle(actor), bridge.Name(stat), (*bridge.Cell)(value), (*bridge.Reply)(r)))
}

//export luckGet
func luckGet(actor, stat uint64, r unsafe.Pointer) int32 {
	return int32(bridge.Get(bridge.Handle(actor), bridge.Name(stat), (*bridge.Reply)(r)))
}

//export luckEquip
func luckEquip(actor, source uint64, rank, number int32, r unsafe.Pointer) int32 {
	return int32(bridge.Equip(bridge.Handle(actor), bridge.Name(source), rank, number, (*bridge.Reply)(r)))
}

//export luckFire
func luckFire(actor, event uint64, r unsafe.Pointer) int32 {
	return int32(bridge.Fire(bridge.Handle(actor), bridge.Name(event), (*bridge.Reply)(r)))
}

//export luckAdvance
func luckAdvance(actor uint64, seconds float64, r unsafe.Pointer) int32 {
	return int32(bridge.Advance(bridge.Handle(actor), seconds, (*bridge.Reply)(r)))
}

//export luckRoll
func luckRoll(actor, rule uint64, args unsafe.Pointer, count uint32, r unsafe.Pointer) int32 {
	return int32(bridge.Roll(bridge.Handle(actor), bridge.Name(rule), (*bridge.Cell)(args), count, (*bridge.Reply)(r)))
}

//export luckRollMany
func luckRollMany(actor, rule uint64, times int32, args unsafe.Pointer, count uint32, r unsafe.Pointer) int32 {
	return int32(bridge.RollMany(bridge.Handle(actor), bridge.Name(rule), times, (*bridge.Cell)(args), count, (*bridge.Reply)(r)))
}

//export luckBuffs
func luckBuffs(actor uint64, r unsafe.Pointer) int32 {
	return int32(bridge.Buffs(bridge.Handle(actor), (*bridge.Reply)(r)))
}

//export luckOdds
func luckOdds(actor uint64, expression *byte, r unsafe.Pointer) int32 {
	return int32(bridge.Odds(bridge.Handle(actor), expression, (*bridge.Reply)(r)))
}

//export luckEstimate
func luckEstimate(actor uint64, expression *byte, runs int32, seed uint64, r unsafe.Pointer) int32 {
	return int32(bridge.Estimate(bridge.Handle(actor), expression, runs, seed, (*bridge.Reply)(r)))
}

//export luckSave
func luckSave(actor uint64, r unsafe.Pointer) int32 {
	return int32(bridge.Save(bridge.Handle(actor), (*bridge.Reply)(r)))
}

//export luckRestore
func luckRestore(pack uint64, save *byte, length uint32, actor, r unsafe.Pointer) int32 {
	return int32(bridge.Restore(bridge.Handle(pack), save, length, (*bridge.Handle)(actor), (*bridge.Reply)(r)))
}
