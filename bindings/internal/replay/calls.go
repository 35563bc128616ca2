package main

import (
	"context"
	"io/fs"
	"math"
	"math/rand/v2"
	"strings"
	"testing/fstest"
	"time"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

const slots = 8

// The first is the pack, and the others are what it needs.
var paths = []string{"calls.luck", "kit.luck", "parts/ores.luck", "parts/ores.csv"}

// game makes random calls in Go. A slot is nil once it has been freed.
type game struct {
	*rand.Rand
	files  map[string]string
	packs  [slots]*luck.Pack
	actors [slots]*player
	saved  string
}

type player struct {
	*luck.Actor
	pack *luck.Pack
}

func generate(folder fs.FS, seed uint64, count int) ([]step, error) {
	g := &game{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{}}
	if _, err := luck.Load(folder, paths[0]); err != nil {
		return nil, err
	}
	for _, path := range paths {
		data, err := fs.ReadFile(folder, path)
		if err != nil {
			return nil, err
		}
		g.files[path] = string(data)
	}

	var script []step
	for slot := range slots {
		script = append(script, g.loadEdited(slot, strings.NewReplacer()))
	}
	for slot := range slots {
		script = append(script, g.newActor(slot))
	}
	for len(script) < count {
		call := pick(g.Rand, g.roll, g.roll, g.roll, g.rollMany, g.set, g.get, g.equip, g.fire, g.advance, g.buffs, g.odds, g.save)
		if g.IntN(8) == 0 {
			call = pick(g.Rand, g.load, g.load, g.load, g.newActor, g.newActor, g.restore, g.restore, g.restore, g.clone, g.seed, g.free, g.unload)
		}
		script = append(script, call(g.IntN(slots)))
	}
	return script, nil
}

// load sometimes edits the pack, so that a restore has notes, or breaks it.
func (g *game) load(slot int) step {
	return g.loadEdited(slot, pick(g.Rand,
		strings.NewReplacer(), strings.NewReplacer("0..1000", "0..9"), strings.NewReplacer("digs", "holes"), strings.NewReplacer("d20", "ё20"),
		strings.NewReplacer("💎,", "tin,")))
}

func (g *game) loadEdited(slot int, edit *strings.Replacer) step {
	folder := fstest.MapFS{}
	files := each(paths, func(path string) string {
		content := edit.Replace(g.files[path])
		folder[path] = &fstest.MapFile{Data: []byte(content)}
		return words(encode(path), encode(content))
	})
	pack, err := luck.Load(folder, paths[0])
	if err == nil {
		g.packs[slot] = pack
	}
	return step{words("load", slot, counted(files)), outcome(none, err)}
}

func (g *game) unload(slot int) step {
	g.packs[slot] = nil
	return step{words("unload", slot), none}
}

func (g *game) free(slot int) step {
	g.actors[slot] = nil
	return step{words("free", slot), none}
}

func (g *game) anySeed() uint64 { return pick(g.Rand, g.Uint64(), g.Uint64N(100), math.MaxUint64) }

func (g *game) seed(int) step {
	world, name := g.anySeed(), pick(g.Rand, "", "chest 12", "сундук 💎", strings.Repeat("far ", 20_000))
	return step{words("seed", 0, world, encode(name)), words("seed", luck.Seed(world, name))}
}

func (g *game) newActor(slot int) step {
	from, seed := g.IntN(slots), g.anySeed()
	call, pack := words("new", slot, from, seed), g.packs[from]
	if pack == nil {
		return step{call, badHandle}
	}
	g.actors[slot] = &player{pack.NewActor(seed), pack}
	return step{call, none}
}

func (g *game) restore(slot int) step {
	from, save := g.IntN(slots), pick(g.Rand, g.saved, g.saved, g.saved, g.saved, strings.TrimSuffix(g.saved, "end\n"), "")
	call, pack := words("restore", slot, from, encode(save)), g.packs[from]
	if pack == nil {
		return step{call, badHandle}
	}
	actor, notes, err := pack.Restore([]byte(save))
	if err == nil {
		g.actors[slot] = &player{actor, pack}
	}
	return step{call, outcome(list(notes, showNote), err)}
}

// on makes a call on the actor in a slot.
func (g *game) on(slot int, call string, answer func(*player) string) step {
	if g.actors[slot] == nil {
		return step{call, badHandle}
	}
	return step{call, answer(g.actors[slot])}
}

// named is on, for a call whose first argument is a name. Now and then that is misspelt.
func (g *game) named(verb string, slot int, name string, rest []any, answer func(p *player, name string) string) step {
	if g.IntN(25) == 0 {
		name = pick(g.Rand, name+"s", "", "удача")
	}
	return g.on(slot, words(append([]any{verb, slot, encode(name)}, rest...)...), func(p *player) string {
		if err := p.find(name); err != nil {
			return outcome("", err)
		}
		return answer(p, name)
	})
}

// find looks up a declaration, or one row of a state.
func (p *player) find(name string) error {
	if strings.Contains(name, ".") || strings.HasSuffix(name, "]") {
		_, err := p.pack.State(name)
		return err
	}
	_, err := p.pack.Info(name)
	return err
}

func (g *game) clone(slot int) step {
	from := g.IntN(slots)
	return g.on(from, words("clone", slot, from), func(p *player) string {
		g.actors[slot] = &player{p.Clone(), p.pack}
		return none
	})
}

// ruleAndArguments sometimes gives too few arguments, too many, or a name that is no rule.
func (g *game) ruleAndArguments() (string, []input) {
	rule := pick(g.Rand, rules...)
	args := rule.inputs(g.Rand)
	switch g.IntN(20) {
	case 0:
		return rule.name, args[:g.IntN(len(args)+1)]
	case 1:
		return rule.name, append(args, anything(g.Rand))
	case 2:
		return "clover", args
	}
	return rule.name, args
}

func (g *game) roll(slot int) step {
	rule, args := g.ruleAndArguments()
	return g.named("roll", slot, rule, []any{counted(each(args, writtenOf))}, func(p *player, rule string) string {
		result, err := p.Roll(rule, each(args, valueOf)...)
		return outcome(show(result), err)
	})
}

func (g *game) rollMany(slot int) step {
	rule, args := g.ruleAndArguments()
	times := pick(g.Rand, 1, 2, 3, g.IntN(30), g.IntN(30), pick(g.Rand, 0, -1, 1_000_001))
	return g.named("many", slot, rule, []any{times, counted(each(args, writtenOf))}, func(p *player, rule string) string {
		if _, err := luck.Bind[luck.Value](p.pack, rule); err != nil {
			return outcome("", err)
		}
		if times < 0 {
			return refused
		}
		if times > 1_000_000 {
			return pastLimit
		}
		trial, results := p.Clone(), make([]luck.Value, times)
		for i := range results {
			var err error
			if results[i], err = trial.Roll(rule, each(args, valueOf)...); err != nil {
				return outcome("", err)
			}
		}
		p.Actor = trial
		return list(results, show)
	})
}

func (p *player) variable(name string) (luck.Var, error) {
	if stat, err := p.pack.Stat(name); err == nil {
		return stat, nil
	}
	return p.pack.State(name)
}

func (g *game) set(slot int) step {
	target := pick(g.Rand, variables...)
	value := target.inputs(g.Rand)[0]
	return g.named("set", slot, target.name, []any{value.written}, func(p *player, name string) string {
		variable, err := p.variable(name)
		if err != nil {
			return refused
		}
		return outcome(none, p.Set(variable, value.value))
	})
}

func (g *game) get(slot int) step {
	return g.named("get", slot, pick(g.Rand, variables...).name, nil, func(p *player, name string) string {
		variable, err := p.variable(name)
		if err != nil {
			return refused
		}
		value, err := p.Get(variable)
		return outcome(show(value), err)
	})
}

func (g *game) equip(slot int) step {
	rank, copyNumber := pick(g.Rand, 0, 1, 2, 3, 3, 4, math.MinInt32), pick(g.Rand, 1, 1, 1, 2, 2, 0, math.MaxInt32)
	return g.named("equip", slot, pick(g.Rand, "clover", "frenzy"), []any{rank, copyNumber}, func(p *player, name string) string {
		source, err := p.pack.Source(name)
		if err == nil {
			err = p.SetRank(source, copyNumber, rank)
		}
		return outcome(none, err)
	})
}

func (g *game) fire(slot int) step {
	return g.named("fire", slot, pick(g.Rand, "healed", "healed", "healed", "hit", "hit", "luck"), nil, func(p *player, name string) string {
		event, err := p.pack.Event(name)
		if err == nil {
			err = p.Fire(event)
		}
		return outcome(none, err)
	})
}

func (g *game) advance(slot int) step {
	if g.IntN(10) == 0 {
		seconds := pick(g.Rand, math.NaN(), math.Inf(1), 1e10)
		return g.on(slot, words("advance", slot, bits(seconds)), func(*player) string { return refused })
	}
	d := pick(g.Rand, 0, time.Second/60, time.Duration(g.Int64N(5e9)), -time.Second)
	return g.on(slot, words("advance", slot, bits(d.Seconds())), func(p *player) string { return outcome(none, p.Advance(d)) })
}

func (g *game) buffs(slot int) step {
	return g.on(slot, words("buffs", slot), func(p *player) string { return list(p.Buffs(), showBuff) })
}

func (g *game) odds(slot int) step {
	question := pick(g.Rand, "crit", "ore", "tiles", "4d6 / 3", "{ a: d2, b: [ore] }", "tries(d6 == 6)", `ore == "💎" and die > 10`, "die +", "",
		"ore given it.weight < d4", "mean(sum(d6 until it < 6))", "median(mined[ore] + d4)", "pair")
	question += strings.Repeat(" ", pick(g.Rand, 0, 0, g.IntN(100), g.IntN(10_000)))
	return g.on(slot, words("odds", slot, encode(question)), func(p *player) string {
		result, err := odds.Of(context.Background(), p.Actor, question)
		if err != nil {
			return outcome("", err)
		}
		return showOdds(result)
	})
}

func (g *game) save(slot int) step {
	return g.on(slot, words("save", slot), func(p *player) string {
		g.saved = string(p.Save())
		return text(g.saved)
	})
}
