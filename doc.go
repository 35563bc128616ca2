// Package luck rolls a game's luck rules from a .luck pack.
//
// A game loads its pack once, looks up what it needs as handles, and gives
// each player, ship or monster an [Actor]:
//
//	type Dig struct {
//		Item string
//		Gold int
//	}
//
//	pack, err := luck.Load(files, "mine.luck")
//	dig, err := luck.Bind[Dig](pack, "dig") // types are checked here, once
//	depth, err := pack.Stat("depth")
//
//	hero := pack.NewActor(7)
//	err = hero.Set(depth, luck.Int(12))
//	found, err := dig.Roll(hero)
//
// The same pack and seed give the same rolls on every platform and in every
// release. Each rule has a random stream of its own, so rolling one never
// shifts another. The generator is not cryptographic: do not use it for games
// played for real money.
//
// Packs, handles and values are immutable, and goroutines may share them. An
// actor belongs to one goroutine at a time. A call that fails changes nothing,
// and its error is, or joins several of, [*Error].
//
// Exact odds are in the package odds, so that a game that only rolls does not
// link the solver. The package lint proves a pack's promises, xlsx reads tables
// from workbooks, and packs has the built-in games and recipes.
package luck
