package audit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
)

// Estimate is a figure that a log points to, with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func rateOf(seen, rolls int64) Estimate {
	if rolls == 0 {
		return Estimate{High: 1}
	}
	share := stats.Share(seen, rolls)
	return Estimate{share.Mean, share.Low, share.High}
}

// Breakdown is the rate of some outcomes, by a stat's total or by the rolls since the last of them.
type Breakdown struct {
	By       string     `json:"by"` // "stat" or "wait"
	Stat     string     `json:"stat,omitempty"`
	Outcomes []ir.Value `json:"outcomes"`
	Rows     []RateRow  `json:"rows"`

	format show.Format // of the stat
	shown  []RateRow   // in text, which has fewer, or none of a breakdown that says less
}

// RateRow is of the rolls at the values From to To.
type RateRow struct {
	From     ir.Value `json:"from"`
	To       ir.Value `json:"to"`
	N        int64    `json:"n"`
	Observed int64    `json:"observed"`
	Expected float64  `json:"expected"`
	Rate     Estimate `json:"rate"`
}

const (
	// maxRateCells bounds the counts kept by stat. Past it, there are no such rates.
	maxRateCells = 500_000
	// The most rows of a breakdown, past which numbers are put in bands.
	mostJSONRows, mostTextRows = 200, 20
)

// rates is what breakdowns are made of.
type rates struct {
	hits     []int // the outcomes that end a wait
	byWait   []RateRow
	shuffled bool                           // some rolls are in no known order
	byStat   map[int32]map[string]*atAValue // by the stat, and then its total
	cells    int
}

type atAValue struct {
	value    ir.Value
	rolls    int64
	outcomes map[int]total
}

// findHits reads --hit.
func (a *auditor) findHits() error {
	for _, name := range a.Hits {
		id, err := a.outcomes.find(name, a.cellType())
		if err != nil {
			err.Message = "--hit: " + err.Message
			return err
		}
		if !slices.Contains(a.rates.hits, id) {
			a.rates.hits = append(a.rates.hits, id)
		}
	}
	if a.Hits == nil && a.target.typ().Kind == ir.Bool {
		a.rates.hits = []int{a.outcomes.id(ir.OfBool(true))}
	}
	return nil
}

// rarest returns the outcomes to count as hits, given the odds of a first roll:
// the rarest item, or the rarest tier of outcomes.
func (a *auditor) rarest(first map[int]float64) (hits []int) {
	ids := slices.Sorted(maps.Keys(a.model.explored))
	chances := make([]float64, len(ids))
	for i, id := range ids {
		chances[i] = first[id]
	}
	for _, i := range goodness.Rarest(chances) {
		if hits = append(hits, ids[i]); a.items != nil {
			break
		}
	}
	return hits
}

// addWait counts rolls that were made after a player's run of misses.
func (a *auditor) addWait(p *player, f *forecast, rolls int64, outcomes []int) {
	r, hit := &a.rates, false
	for _, id := range outcomes {
		hit = hit || slices.Contains(r.hits, id)
	}
	if p.dry >= 0 {
		r.byWait = append(r.byWait, make([]RateRow, max(0, p.dry+1-len(r.byWait)))...)
		row := &r.byWait[p.dry]
		row.N, row.Expected = row.N+rolls, row.Expected+float64(rolls)*f.hitChance
		if p.dry = min(p.dry+1, goodness.MaxWait); hit {
			row.Observed += rolls
		}
	}
	if hit {
		p.dry = 0
	}
}

// record counts what was seen at some odds, which are about to be forgotten.
func (a *auditor) record(f *forecast) {
	if a.items != nil {
		f = a.model.itemOdds(f)
		a.items.add(f)
	}
	r := &a.rates
	if len(a.layout.stats) == 0 && !a.changed || f.rolls == 0 || r.cells > maxRateCells {
		return
	}
	if r.byStat == nil {
		r.byStat = map[int32]map[string]*atAValue{}
	}
	for _, stat := range f.situation.query.Body.Stats {
		value := f.situation.stats[stat]
		if r.byStat[stat] == nil {
			r.byStat[stat] = map[string]*atAValue{}
		}
		at := r.byStat[stat][value.ID()]
		if at == nil {
			at = &atAValue{value: value, outcomes: map[int]total{}}
			r.byStat[stat][value.ID()] = at
		}
		at.rolls, r.cells = at.rolls+f.rolls, r.cells-len(at.outcomes)
		for _, p := range f.predictions {
			t := at.outcomes[p.outcome]
			at.outcomes[p.outcome] = total{seen: t.seen + p.seen, expected: t.expected + float64(f.rolls)*p.p}
		}
		r.cells += len(at.outcomes)
	}
}

// breakDown adds the rates of the outcomes, by each stat that varies and by wait.
func (a *auditor) breakDown(order []int, totals []total) {
	r := &a.rates
	order = slices.Clone(order)
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(totals[i].expected, totals[j].expected) })
	if a.Hits != nil || a.target.typ().Kind == ir.Bool {
		order = r.hits
	}
	if r.cells > maxRateCells {
		a.note("The stats take too many values to give the rates by each.")
		clear(r.byStat)
	}
	for _, index := range slices.Sorted(maps.Keys(r.byStat)) {
		values := slices.SortedFunc(maps.Values(r.byStat[index]), func(x, y *atAValue) int { return ir.Compare(x.value, y.value) })
		stat, room := a.program().Stat(int(index)), mostRows
		for i := 0; i < min(len(order), mostJSONRows) && len(values) > 1; i++ {
			rows := make([]RateRow, len(values))
			for k, at := range values {
				t := at.outcomes[order[i]]
				rows[k] = RateRow{From: at.value, N: at.rolls, Observed: t.seen, Expected: t.expected}
			}
			b := a.breakdown("stat", order[i:i+1], rows)
			b.Stat, b.format = stat.Name, show.FormatOfVar(stat)
			if room -= len(b.shown); room < 0 && i > 0 {
				b.shown = nil
			}
			a.report.Rates = append(a.report.Rates, b)
		}
	}
	if len(r.byWait) > 1 && !r.shuffled {
		for i := range r.byWait {
			r.byWait[i].From = ir.OfInt(int64(i + 1))
		}
		a.report.Rates = append(a.report.Rates, a.breakdown("wait", r.hits, r.byWait))
	}
}

func (a *auditor) breakdown(by string, outcomes []int, rows []RateRow) Breakdown {
	return Breakdown{By: by, Outcomes: a.valuesOf(outcomes), Rows: banded(rows, mostJSONRows), shown: banded(rows, mostTextRows)}
}

// banded puts sorted rows of single numbers in about so many bands of a round
// width, which is not chosen by what was seen. Like 1–10 and 11–20, each has its top.
func banded(rows []RateRow, most int) (bands []RateRow) {
	var width num.Num
	if first, last := rows[0].From, rows[len(rows)-1].From; len(rows) > most && first.Kind() == ir.Number {
		width = show.RoundStep(last.Num().Sub(first.Num()).Div(num.Int(int64(most))))
	}
	band := func(row RateRow) num.Num { return row.From.Num().Div(width).Ceil() }
	for i, row := range rows {
		if i == 0 || width.Sign() == 0 || !band(row).Equal(band(rows[i-1])) {
			bands = append(bands, RateRow{From: row.From})
		}
		b := &bands[len(bands)-1]
		b.To, b.N, b.Observed, b.Expected = row.From, b.N+row.N, b.Observed+row.Observed, b.Expected+row.Expected
	}
	for i, b := range bands {
		bands[i].Rate = rateOf(b.Observed, b.N)
	}
	return bands
}
