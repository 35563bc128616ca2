package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

const (
	digTime   = 3 * time.Second
	footPrice = 50
)

type game struct {
	rules
	out    io.Writer
	load   func() (*luck.Pack, error)
	world  uint64
	miner  *luck.Actor
	gold   int
	bats   int // met so far, to give each a seed
	opened map[string]bool
	before *game // as it was before the last command
}

// start loads the pack, and moves a saved miner to it if there is one. Hot
// reloading is the same: if the pack has a mistake, the old one stays.
func (g *game) start(save []byte) error {
	pack, err := g.load()
	if err != nil {
		return err
	}
	fresh, err := bindRules(pack)
	if err != nil {
		return err
	}
	miner := pack.NewActor(luck.Seed(g.world, "miner"))
	if save != nil {
		var notes []luck.Note
		if miner, notes, err = pack.Restore(save); err != nil {
			return err
		}
		for _, note := range notes {
			g.say("%v", note)
		}
	}
	g.rules, g.miner = fresh, miner
	g.watch()
	return nil
}

func (g *game) watch() {
	g.miner.Observe(luck.Observer{
		BuffStarted: func(b luck.Buff) { g.say("Your %s glows for %v.", b.Source, b.Left) },
		BuffEnded:   func(b luck.Buff) { g.say("Your %s fades.", b.Source) },
	})
}

func (g *game) say(format string, args ...any) { fmt.Fprintf(g.out, format+"\n", args...) }

func (g *game) prompt() bool {
	total, err := g.miner.Get(g.luck)
	fmt.Fprintf(g.out, "gold %d, luck %v> ", g.gold, total)
	return err == nil
}

func (g *game) do(command, argument string) error {
	switch command {
	case "peek":
		next, err := g.dig.Roll(g.miner.Clone())
		g.say("You sense %s.", next.Item)
		return err
	case "odds":
		return g.showOdds()
	case "undo":
		if g.before == nil {
			return errors.New("there is nothing to undo")
		}
		*g = *g.before
		g.say("Taken back.")
		g.watch() // a clone has no observer
		return nil
	}
	before := *g
	before.miner, before.opened = g.miner.Clone(), maps.Clone(g.opened)
	g.before = &before
	switch command {
	case "dig", "why":
		return g.digOnce(command == "why")
	case "buy":
		return g.buy()
	case "chest":
		return g.open("chest " + argument)
	case "cheat":
		return g.miner.Force("ore", luck.Text("diamond"))
	case "reload":
		return g.start(g.miner.Save())
	}
	g.before = before.before
	fmt.Fprint(g.out, help)
	return nil
}

func (g *game) digOnce(explain bool) error {
	var found find
	var trace *luck.Trace
	var err error
	if explain {
		found, trace, err = g.dig.Explain(g.miner)
	} else {
		found, err = g.dig.Roll(g.miner)
	}
	if err != nil {
		return err
	}
	if explain {
		fmt.Fprint(g.out, trace)
	}
	g.gold += found.Gold
	g.say("You find %s, worth %d.", found.Item, found.Gold)
	if err := g.miner.Advance(digTime); err != nil {
		return err
	}
	hazard, err := g.hazard.Roll(g.miner)
	switch hazard {
	case "cave_in":
		g.say("The roof comes down, and just misses you!")
		return g.miner.Fire(g.caveIn)
	case "bat":
		return g.meetBat()
	}
	return err
}

// meetBat rolls one actor against another: the bat rolls, with the miner's
// stats as arguments.
func (g *game) meetBat() error {
	g.bats++
	bat := g.pack.NewActor(luck.Seed(g.world, fmt.Sprint("bat ", g.bats)))
	agility, err1 := g.miner.Get(g.agility)
	total, err2 := g.miner.Get(g.luck)
	if err := errors.Join(err1, err2, bat.Set(g.agility, luck.Int(min(g.bats, 10)))); err != nil {
		return err
	}
	stolen, err := g.steals.Roll(bat, agility, total)
	if stolen {
		g.say("A bat makes off with %d gold.", g.gold/4)
		g.gold -= g.gold / 4
	} else {
		g.say("A bat swoops, and misses.")
	}
	return err
}

// open gives each chest its own seed, so the order of opening changes nothing.
func (g *game) open(chest string) error {
	if g.opened[chest] {
		return errors.New("that chest is empty")
	}
	gold, err := g.chestGold.Roll(g.pack.NewActor(luck.Seed(g.world, chest)))
	g.gold, g.opened[chest] = g.gold+gold, true
	g.say("It holds %d gold.", gold)
	return err
}

func (g *game) buy() error {
	rank, err := g.miner.Rank(g.foot, 1)
	if err != nil {
		return err
	}
	if g.gold < footPrice || rank == g.foot.Ranks() {
		return errors.New("there is no better foot that you can afford")
	}
	g.gold -= footPrice
	return g.miner.SetRank(g.foot, 1, rank+1)
}

func (g *game) showOdds() error {
	result, err := odds.Of(context.Background(), g.miner, "ore")
	if err != nil {
		return err
	}
	for _, outcome := range result.Outcomes {
		g.say("%-8v %5.1f%%", outcome.Value, 100*outcome.P)
	}
	return nil
}
