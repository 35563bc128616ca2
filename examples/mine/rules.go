package main

import (
	"errors"

	"github.com/luck-engine/luck"
)

// find is what the rule dig gives.
type find struct {
	Item string
	Gold int
}

// rules is a pack with its handles, looked up once.
type rules struct {
	pack          *luck.Pack
	dig           luck.Rule[find]
	hazard        luck.Rule[string]
	steals        luck.Rule[bool]
	chestGold     luck.Rule[int]
	luck, agility luck.Stat
	foot          luck.Source
	caveIn        luck.Event
}

func bindRules(pack *luck.Pack) (rules, error) {
	r := rules{pack: pack}
	var errs [8]error
	r.dig, errs[0] = luck.Bind[find](pack, "dig")
	r.hazard, errs[1] = luck.Bind[string](pack, "hazard")
	r.steals, errs[2] = luck.Bind[bool](pack, "steals")
	r.chestGold, errs[3] = luck.Bind[int](pack, "chest_gold")
	r.luck, errs[4] = pack.Stat("luck")
	r.agility, errs[5] = pack.Stat("agility")
	r.foot, errs[6] = pack.Source("rabbit_foot")
	r.caveIn, errs[7] = pack.Event("cave_in")
	return r, errors.Join(errs[:]...)
}
