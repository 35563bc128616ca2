package mechanics

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/luck-engine/luck"
)

const (
	mostAffixes    = 6
	affixesOfAKind = 3
	itemLevel      = 85
)

// The slots that an affix fits.
const (
	helm = 1 << iota
	body
	ring
	anywhere = helm | body | ring
)

type affix struct {
	name                         string
	kind, group, slots           int
	level, weight, least, spread int
}

// affixes returns 83 tiers, in six groups of prefixes and eight of suffixes.
func affixes() (all []affix) {
	const prefixGroups = 6
	for group, g := range []struct{ tiers, weight, slots int }{
		{8, 1000, anywhere}, {6, 1000, anywhere}, {6, 1000, helm | body}, {5, 1000, anywhere}, {6, 500, ring}, {3, 500, helm | ring},
		{8, 1000, anywhere}, {8, 1000, anywhere}, {8, 1000, anywhere}, {6, 250, anywhere},
		{5, 1000, anywhere}, {5, 1000, anywhere}, {5, 1000, anywhere}, {4, 1000, anywhere},
	} {
		for tier := range g.tiers {
			all = append(all, affix{fmt.Sprintf("g%d_t%d", group, tier), boolScore(group >= prefixGroups), group, g.slots,
				1 + group%4 + 81*tier/(g.tiers-1), g.weight, 6 + 6*tier, 5})
		}
	}
	return all
}

const affixRules = `
rule fits(m in mods, slot = "helm") = if slot == "helm" then m.helm else if slot == "body" then m.body else m.ring
rule room(m in mods, have in list of mods) =
  not (m.group in [h.group for h in have]) and count([h.kind == m.kind for h in have]) < 3
rule add_mods(have in list of mods, n = 0, slot = "helm", ilvl = 85) =
  if n == 0 then have
  else add_mods(have + [pick m in mods by (if m.ilvl <= ilvl and fits(m, slot) and room(m, have) then m.weight else 0)], n - 1, slot, ilvl)
rule how_many = pick { 8 => 4, 3 => 5, 1 => 6 }
rule rare_item(slot = "helm" in ["helm", "body", "ring"], ilvl = 85 in 1..99) =
  [{ mod: m, value: between(m.lo, m.hi) } for m in add_mods([], how_many, slot, ilvl)]
rule distinct_item(slot = "helm" in ["helm", "body", "ring"], ilvl = 85 in 1..99) {
  let taken = pick m in mods by (if m.ilvl <= ilvl and fits(m, slot) then m.weight else 0) take how_many distinct m.group
  [{ mod: m, value: between(m.lo, m.hi) } for m in taken]
}
table mods
| mod | kind | group | ilvl | weight | lo | hi | helm | body | ring |
`

type rolledAffix struct {
	Mod   string
	Value int
}

func affixScore(item []rolledAffix) (score int) {
	for _, a := range item {
		score += len(a.Mod)<<4 + a.Value/24
	}
	return score
}

func packAffixes(name string) func() Loop {
	return func() Loop {
		var text strings.Builder
		text.WriteString(affixRules)
		for _, a := range affixes() {
			fmt.Fprintf(&text, "| %s | %s | group%d | %d | %d | %d | %d | %v | %v | %v |\n", a.name, []string{"prefix", "suffix"}[a.kind],
				a.group, a.level, a.weight, a.least, a.least+a.spread, a.slots&helm != 0, a.slots&body != 0, a.slots&ring != 0)
		}
		rule, a := bind[[]rolledAffix](written(text.String()), name, nil)
		return listLoop(rule, a, affixScore, luck.Text("helm"), luck.Int(itemLevel))
	}
}

type forge struct {
	random  *rand.Rand
	affixes []affix
	pool    []*affix
	ofAKind int // the most prefixes, and the most suffixes
}

// craft filters the affixes once, and drops those that no longer fit after each pick.
func (f *forge) craft(item []rolledAffix, slot, level int) []rolledAffix {
	pool, total := f.pool[:0], 0
	for i := range f.affixes {
		if a := &f.affixes[i]; a.level <= level && a.slots&slot != 0 {
			pool, total = append(pool, a), total+a.weight
		}
	}
	count := [...]int{4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 6}[f.random.IntN(12)]
	var kinds [2]int
	for {
		i := 0
		for drawn := f.random.IntN(total); drawn >= pool[i].weight; i++ {
			drawn -= pool[i].weight
		}
		chosen := pool[i]
		item = append(item, rolledAffix{chosen.name, chosen.least + f.random.IntN(chosen.spread+1)})
		if len(item) == count {
			return item
		}
		kinds[chosen.kind]++
		kept := pool[:0]
		total = 0
		for _, a := range pool {
			if a.group != chosen.group && kinds[a.kind] < f.ofAKind {
				kept, total = append(kept, a), total+a.weight
			}
		}
		pool = kept
	}
}

func handAffixes(ofAKind int) func() Loop {
	return func() Loop {
		all := affixes()
		f, item := &forge{newRandom(), all, make([]*affix, len(all)), ofAKind}, make([]rolledAffix, mostAffixes)
		return func(n int) float64 {
			total := 0
			for range n {
				total += affixScore(f.craft(item[:0], helm, itemLevel))
			}
			return float64(total)
		}
	}
}
