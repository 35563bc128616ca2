package goodness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// With more than fewOutcomes, rare neighbours are merged, to leave about maxCells at most.
	fewOutcomes = 32
	// maxCells bounds the work of one simulated log.
	maxCells = 400
	// maxBands is how many ranges of odds are tested apart.
	maxBands = 4

	minRuns, maxRuns = 10_000, 200_000
	// enough is how many worse logs end a simulation early (Besag and Clifford, 1991).
	enough = 400
)

// table is the contingency table of a log, cut down to a size that can be simulated.
type table struct {
	rows   []row // in order of their odds
	merged bool  // some outcomes share a column
}

func newTable(groups []Group, totals row) table {
	var t table
	columns, width := t.mergeOutcomes(totals)
	groups = byOdds(groups, totals)
	rolls := make([]float64, len(groups))
	for i, g := range groups {
		rolls[i] = g.rolls()
	}
	for i, at := range divide(rolls, max(maxBands, maxCells/width)) {
		if at == len(t.rows) {
			t.rows = append(t.rows, newRow(width))
		}
		for _, c := range groups[i].Cells {
			t.rows[at].add(columns[c.Outcome], c)
		}
	}
	return t
}

func (g Group) rolls() (n float64) {
	for _, c := range g.Cells {
		n += c.Seen
	}
	return n
}

// mergeOutcomes gives each outcome that could happen a column. Of many, rare
// ones share columns with each other, and never with a common one.
func (t *table) mergeOutcomes(totals row) (columns []int, width int) {
	columns = make([]int, len(totals.expected))
	least := 0.0
	if len(columns) > fewOutcomes {
		least = max(min(5, totals.rolls/8), totals.rolls/maxCells)
	}
	shared, filled := 0, least
	for k, expected := range totals.expected {
		switch {
		case expected == 0:
		case expected >= least:
			columns[k], width = width, width+1
		case filled >= least:
			columns[k], shared, filled, width = width, width, expected, width+1
		default:
			columns[k], filled, t.merged = shared, filled+expected, true
		}
	}
	return columns, width
}

// byOdds sorts groups by their odds of the outcome whose odds differ most between them.
func byOdds(groups []Group, totals row) []Group {
	spread := make([]float64, len(totals.expected))
	for _, g := range groups {
		rolls := g.rolls()
		for _, c := range g.Cells {
			spread[c.Outcome] += c.Expected * c.Expected / rolls / totals.expected[c.Outcome]
		}
	}
	for k, expected := range totals.expected {
		spread[k] -= expected / totals.rolls
	}
	outcome := slices.Index(spread, slices.Max(spread))
	type keyed struct {
		Group
		odds float64
	}
	all := make([]keyed, len(groups))
	for i, g := range groups {
		all[i].Group = g
		if k := slices.IndexFunc(g.Cells, func(c Cell) bool { return c.Outcome == outcome }); k >= 0 {
			all[i].odds = g.Cells[k].Expected / g.rolls()
		}
	}
	slices.SortStableFunc(all, func(a, b keyed) int { return cmp.Compare(a.odds, b.odds) })
	sorted := make([]Group, len(all))
	for i, g := range all {
		sorted[i] = g.Group
	}
	return sorted
}

// divide puts neighbours into at most that many parts, numbered from 0, of about equal size.
func divide(sizes []float64, parts int) []int {
	total := 0.0
	for _, size := range sizes {
		total += size
	}
	at := make([]int, len(sizes))
	part, filled := 0, 0.0
	for i, size := range sizes {
		left := float64(parts - part)
		if i > 0 && left > 1 && (len(sizes) <= parts || filled+size/2 > total/left) {
			part, total, filled = part+1, total-filled, 0
		}
		at[i], filled = part, filled+size
	}
	return at
}

// statistic measures how likely counts are, once the rows are added up in bands.
type statistic struct {
	bands         []int // by row
	logOdds, sums []float64
}

func (t table) statistic(bands int) *statistic {
	rolls, expected := make([]float64, len(t.rows)), make([][]float64, len(t.rows))
	for i, r := range t.rows {
		rolls[i], expected[i] = r.rolls, r.expected
	}
	v := &statistic{bands: divide(rolls, bands), sums: make([]float64, bands*len(expected[0]))}
	v.logOdds = slices.Clone(v.add(expected))
	for i, sum := range v.logOdds {
		v.logOdds[i] = math.Log(sum)
	}
	return v
}

func (v *statistic) add(counts [][]float64) []float64 {
	clear(v.sums)
	for i, row := range counts {
		for k, count := range row {
			v.sums[v.bands[i]*len(row)+k] += count
		}
	}
	return v.sums
}

// likelihood is the log of the counts' probability, but for a constant.
func (v *statistic) likelihood(counts [][]float64) (sum float64) {
	for i, count := range v.add(counts) {
		sum += weight(count, v.logOdds[i])
	}
	return sum
}

// simulate returns the p-value of the totals and, if the odds varied, that of
// the bands of rolls at like odds.
func (t table) simulate(runs int) []float64 {
	statistics := []*statistic{t.statistic(1)}
	if len(t.rows) > 1 {
		statistics = append(statistics, t.statistic(maxBands))
	}
	counts, rolls := make([][]float64, len(t.rows)), 0.0
	for i, r := range t.rows {
		counts[i], rolls = slices.Clone(r.seen), rolls+r.rolls
	}
	seen, worse, ps := make([]float64, len(statistics)), make([]int, len(statistics)), make([]float64, len(statistics))
	for i, v := range statistics {
		seen[i] = v.likelihood(counts) + slack(rolls)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for run := 1; run <= runs && slices.Min(worse) < enough; run++ {
		for i, r := range t.rows {
			r.roll(counts[i], random)
		}
		for i, v := range statistics {
			if worse[i] == enough {
				continue
			}
			if v.likelihood(counts) <= seen[i] {
				worse[i]++
			}
			ps[i] = simulated(worse[i], run)
		}
	}
	return ps
}

// simulated is the p-value when some of the runs were worse than the log. It
// adds one for the log itself, and one for the shortcut that test takes.
func simulated(worse, runs int) float64 { return min(1, float64(worse+2)/float64(runs+1)) }

// chernoff bounds the p-value of the G statistic (Agrawal, 2020), far below where simulation reaches.
func (t table) chernoff() float64 {
	half, free := 0.0, 0.0
	for _, r := range t.rows {
		free += float64(len(r.seen) - 1)
		for k, seen := range r.seen {
			half += divergence(seen, r.expected[k])
		}
	}
	if half <= free {
		return 1
	}
	return math.Exp(free - half + free*math.Log(half/free))
}

// roll fills counts with those of an honest log.
func (r row) roll(counts []float64, random *rand.Rand) {
	left, share := r.rolls, r.rolls
	for k, expected := range r.expected {
		switch {
		case left == 0 || expected == 0:
			counts[k] = 0
		case expected >= share*(1-1e-12):
			counts[k] = left
		default:
			counts[k] = distuv.Binomial{N: left, P: expected / share, Src: random}.Rand()
		}
		left, share = left-counts[k], share-expected
	}
}
