package main

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/export"
)

// player makes up what a game might do.
type player struct {
	*script
	*rand.Rand
}

func among[T any](p player, choices ...T) T { return choices[p.IntN(len(choices))] }

// play makes some calls, some of them wrong, and then saves.
func (p player) play(calls int) (save string) {
	prog := p.pack.Program()
	vars := slices.Concat(prog.Stats, prog.States, export.States(prog))
	for range calls {
		switch kind := p.IntN(20); {
		case kind < 2 && len(vars) > 0:
			v := among(p, vars...)
			p.set(v, p.valueFor(v))
			p.get(among(p, vars...))
		case kind < 5 && len(prog.Sources) > 0:
			source := among(p, prog.Sources...)
			p.equip(source, among(p, 0, 1, 1, 2, source.Ranks, source.Ranks), among(p, 1, 1, source.Copies, 2))
		case kind < 9 && len(prog.Events) > 0:
			p.fire(among(p, prog.Events...))
			p.buffs()
		case kind < 11 && len(prog.Events) > 0:
			p.advance(among(p, 0, 1, 250*time.Millisecond, time.Second, 1250*time.Millisecond, 4*time.Second, time.Minute))
			p.get(among(p, vars...))
		case kind == 11:
			p.clone()
		case kind == 12:
			p.restore(p.save())
		case len(prog.Rules) > 0:
			p.rollAny()
		}
	}
	return p.save()
}

func (p player) rollAny() {
	prog := p.pack.Program()
	if len(prog.Bags) > 0 && p.IntN(8) == 0 {
		p.roll(among(p, prog.Bags...).Name)
		return
	}
	rule := among(p, prog.Rules...)
	var args []ir.Value
	for _, param := range rule.Params {
		if param.Default.Kind() != ir.Never && p.IntN(3) == 0 {
			break
		}
		args = append(args, p.valueFor(param))
	}
	if result, err := p.roll(rule.Name, args...); err == nil && p.IntN(10) == 0 {
		p.force(rule.Name, result, result)
	}
}

func (p player) valueFor(v *ir.Var) ir.Value {
	switch d := v.Domain; {
	case p.IntN(30) == 0:
		return among(p, ir.OfText("what"), ir.OfList(nil), ir.OfBool(true), ir.OfInt(math.MaxInt64))
	case len(d.Items) > 0:
		return among(p, d.Items...)
	case d.Limited && p.IntN(2) == 0:
		return ir.OfNum(among(p, d.Lo, d.Hi, d.Lo.Add(d.Step), d.Hi.Add(num.One), d.Lo.Add(d.Hi).Div(num.Int(2))))
	case v.Type.Kind == ir.Number:
		return ir.OfNum(among(p, num.Zero, num.One, num.Int(2), num.Int(3), num.Int(-2), num.Ratio(5, 2), num.Int(50), num.Ratio(1234567, 7654321)))
	case v.Type.Kind == ir.Bool:
		return ir.OfBool(p.IntN(2) == 0)
	}
	return v.Default
}

// rollOnThresholds rolls a rule with seeds at which one of its first draws lies
// on, or just beside, a simple fraction. No short cut can settle those.
func (p player) rollOnThresholds(rule *ir.Rule, times int) {
	if rule.NeedsArguments() {
		return
	}
	for range times {
		parts := among[uint64](p, 2, 3, 4, 5, 6, 7, 10, 20, 100, 1000)
		word, _ := bits.Div64(p.Uint64N(parts), 0, parts)
		word += among[uint64](p, 0, 0, 1, math.MaxUint64, 1<<11, 1<<32, math.MaxUint64-1<<32)
		start := unmix(word) - among[uint64](p, 0, 0, 1, 2)*draw.DrawStep
		p.newActor(unmix(start-draw.Hash(p.pack.Program().Streams[rule.Stream])) - draw.RollStep)
		p.roll(rule.Name)
	}
}

// unmix is the inverse of draw.Mix.
func unmix(z uint64) uint64 {
	z = (z ^ z>>31 ^ z>>62) * 0x319642b2d24d8ec3
	z = (z ^ z>>27 ^ z>>54) * 0x96de1b173f119089
	return z ^ z>>30 ^ z>>60
}

// damage returns a save as an editor, Git or a full disk might leave it.
func (p player) damage(save string) string {
	return among(p,
		"\uFEFF"+strings.ReplaceAll(save, "\n", "\r\n"), strings.TrimSpace(save), save[:strings.LastIndex(save, "\nend ")],
		strings.Replace(save, "seed ", "seed 1", 1), strings.Replace(save, "luck-save ", "luck-save 9", 1), "")
}
