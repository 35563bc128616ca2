package mechanics

import (
	"math/rand/v2"
	"slices"
)

// player is the mechanics as a game programmer would write them in Go.
type player struct {
	random          *rand.Rand
	luck, luckMult  float64
	lucky, gearLuck float64
	weapon          weapon
	level, strength int
	misses          int
	owed            bool
	pieces          []string
	left            int
	ringOfWealth    bool
}

type weapon struct{ tier, min, max int }

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(7, 11)) }

func newPlayer() *player {
	return &player{
		random: newRandom(), luck: playerLuck, lucky: playerLucky, gearLuck: gearLuck,
		weapon: weapon{3, 3, 16}, level: weaponLevel, strength: 10, pieces: []string{"I", "J", "L", "O", "S", "T", "Z"},
	}
}

type rarity struct {
	name               string
	weight, bias, mult float64
}

var rarities = [...]rarity{
	{"common", 50, 0, 1}, {"uncommon", 30, 0.01, 1.25}, {"rare", 15, 0.02, 1.5}, {"epic", 4, 0.03, 1.75}, {"legendary", 1, 0.04, 2},
}

func (p *player) rarity() *rarity {
	var running [len(rarities)]float64
	luck, total := p.luck*(1+p.luckMult), 0.0
	for i := range rarities {
		total += rarities[i].weight * (1 + luck*rarities[i].bias)
		running[i] = total
	}
	drawn := p.random.Float64() * total
	for i := range len(rarities) - 1 {
		if drawn < running[i] {
			return &rarities[i]
		}
	}
	return &rarities[len(rarities)-1]
}

func (p *player) card(base float64) card {
	r := p.rarity()
	return card{r.name, base * r.mult}
}

func (p *player) tranquilizer(seconds float64) effect {
	if p.random.Float64() < p.lucky*0.01 {
		return effect{2 * seconds, "Lucky Shot!"}
	}
	return effect{seconds, ""}
}

var blockingLevels = []struct {
	base float64
	heal int
}{{0.5, 1}, {0.5, 2}, {0.5, 3}, {0.75, 3}, {0.75, 4}}

func (p *player) blockingRecovery(level int) int {
	perk := blockingLevels[level-1]
	if p.random.Float64() < perk.base+(p.lucky+p.gearLuck)*0.01 {
		return perk.heal
	}
	return 0
}

func (p *player) damageRoll(least, spread int) int {
	strength := 1
	if p.strength > 10 {
		strength += p.random.IntN(p.strength - 9)
	}
	return strength + least + (p.random.IntN(spread+1)+p.random.IntN(spread+1)+p.random.IntN(2))/2
}

func (p *player) hit() hit {
	least := max(0, p.weapon.min+p.level)
	spread := max(1, p.weapon.max+p.level*p.weapon.tier) - least
	damage, bonus := p.damageRoll(least, spread), 0
	for i := 1; i <= max(0, p.level)+1; i++ {
		bonus = max(bonus, p.damageRoll(least, spread)-i-damage)
	}
	return hit{damage, bonus, damage + bonus}
}

func (p *player) crit() bool { return p.random.Float64() < 0.05+p.luck*0.001 }

func (p *player) damage() int { return p.random.IntN(6) + p.random.IntN(6) + p.random.IntN(6) + 3 + 2 }

func (p *player) wish() string {
	if p.random.Float64() >= 0.006+0.06*float64(max(0, p.misses-72)) {
		p.misses++
		return "lesser"
	}
	won := p.owed || p.random.Float64() < 0.5
	if p.misses, p.owed = 0, !won; won {
		return "featured"
	}
	return "standard"
}

// nextPiece is one step of a Fisher-Yates shuffle.
func (p *player) nextPiece() string {
	if p.left == 0 {
		p.left = len(p.pieces)
	}
	i := p.random.IntN(p.left)
	p.left--
	p.pieces[i], p.pieces[p.left] = p.pieces[p.left], p.pieces[i]
	return p.pieces[p.left]
}

func (p *player) fireGiant() string {
	switch slot := p.random.IntN(128); {
	case slot < 1:
		return p.rareTable()
	case slot < 12:
		return p.gemTable()
	}
	return "its own loot"
}

func (p *player) rareTable() string {
	switch slot := p.random.IntN(128); {
	case slot < 92:
		return "runes, coins or gear"
	case slot < 112:
		return p.gemTable()
	case slot < 127:
		return p.megaRareTable()
	}
	return "dragon med helm"
}

func (p *player) blanks(slots int) int {
	if p.ringOfWealth {
		return 0
	}
	return slots
}

func (p *player) gemTable() string {
	switch slot := p.random.IntN(65 + p.blanks(63)); {
	case slot >= 65:
		return "nothing"
	case slot < 32:
		return "sapphire"
	case slot < 48:
		return "emerald"
	case slot < 56:
		return "ruby"
	case slot < 59:
		return "talisman"
	case slot < 61:
		return "diamond"
	case slot < 63:
		return "half a key"
	case slot < 64:
		return "rune javelins"
	}
	return p.megaRareTable()
}

func (p *player) megaRareTable() string {
	switch slot := p.random.IntN(15 + p.blanks(113)); {
	case slot >= 15:
		return "nothing"
	case slot < 8:
		return "rune spear"
	case slot < 12:
		return "shield left half"
	}
	return "dragon spear"
}

func runningTotals() []float64 {
	running, total := make([]float64, tableRows), 0.0
	for row := range running {
		total += float64(rowWeight(row))
		running[row] = total
	}
	return running
}

func (p *player) drop(running []float64) int {
	row, _ := slices.BinarySearch(running, p.random.Float64()*running[len(running)-1])
	return row
}
