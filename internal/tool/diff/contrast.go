package diff

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// contrast is two distributions that differ, to be put into words.
type contrast struct {
	phrasing
	odds    both[*dist.Dist]
	format  show.Format
	subject string // what they are of, or "" for a rule's result
	line    line   // through them, if one is known
}

func (c contrast) String() string { return strings.Join(c.few(c.clauses()), "; ") }

func (c contrast) it() string { return cmp.Or(c.subject, c.phrase("it")) }

func (c contrast) clauses() []string {
	was, is := c.odds[older], c.odds[newer]
	var words []string
	switch kind := kindOf(is); {
	case kind != kindOf(was):
		return []string{c.is(c.it(), c.nowAndThen(c.overview(c.format, was), c.overview(c.format, is)))}
	case kind == ir.Record:
		words = c.fields()
	case kind == ir.Bool && c.subject == "":
		return []string{c.phrase("the chance is {0}", c.chanceOf(ir.OfBool(true)))}
	case kind == ir.Bool:
		return []string{c.phrase("the chance of {0} is {1}", bare(c.subject), c.chanceOf(ir.OfBool(true)))}
	case was.Len() == 1 && is.Len() == 1:
		what := c.nowAndThen(c.apart(c.format, was.Value(0), is.Value(0)))
		if kind == ir.Number && c.line.isCertain() {
			what += c.trendAlong(c.line, c.format, (*dist.Dist).Mean)
		}
		return []string{c.is(c.it(), what)}
	case kind == ir.Number && max(was.Len(), is.Len()) > 2:
		words = c.numbers()
	case kind == ir.List:
		words = c.lists()
	}
	if words != nil {
		return words
	}
	return []string{c.outcomes()}
}

func bare(subject string) string { return strings.TrimPrefix(subject, "the ") }

func (c contrast) chanceOf(outcome ir.Value) string {
	id := idOf(outcome)
	chance := func(d *dist.Dist) num.Num {
		for i := range d.Len() {
			if idOf(d.Value(i)) == id {
				return d.P(i)
			}
		}
		return num.Zero
	}
	return c.figures(show.Percent, chance(c.odds[older]), chance(c.odds[newer])) + c.trendAlong(c.line, show.Percent, chance)
}

func (c contrast) outcomes() string {
	moved, total := weigh(c.odds, itself)
	// The empty text, or of two numbers 0 or else the commoner, only takes up what the others leave.
	moved = slices.DeleteFunc(moved, func(s shift) bool { return s.value.Kind() == ir.Text && s.value.Text() == "" })
	isNumber := moved[0].value.Kind() == ir.Number
	switch many := len(moved) > 2 || len(moved) == 2 && !isNumber; {
	case many && c.subject != "":
		return c.phrase("for {0}, {1}", c.subject, c.phrase("the chance of {0}", c.chances(c.format, moved, total)))
	case many:
		return c.phrase("the chance of {0}", c.chances(c.format, moved, total))
	}
	weight := func(s shift) *big.Int { return new(big.Int).Add(s.weights[older], s.weights[newer]) }
	isZero := func(s shift) bool { return s.value.Num().Sign() == 0 }
	if len(moved) == 2 && !isZero(moved[1]) && (isZero(moved[0]) || weight(moved[0]).Cmp(weight(moved[1])) >= 0) {
		slices.Reverse(moved)
	}
	names := c.labels(c.format, values(moved)...)
	outcome, chance := names[0], c.chanceOf(moved[0].value)
	if c.subject != "" && !isNumber {
		outcome = c.subject + " " + outcome
	} else if isPlural(c.subject) {
		outcome += " " + bare(c.subject)
	}
	if len(moved) == 2 {
		outcome = c.phrase("{0} instead of {1}", outcome, names[1])
	}
	if c.subject != "" && isNumber && !isPlural(c.subject) {
		return c.phrase("{0} is {1} with a chance of {2}", c.subject, outcome, chance)
	}
	return c.phrase("the chance of {0} is {1}", outcome, chance)
}

func values(moved []shift) (all []ir.Value) {
	for _, s := range moved {
		all = append(all, s.value)
	}
	return all
}

// chances lists outcomes in their order or, if they are many, those that moved most.
func (p phrasing) chances(f show.Format, moved []shift, total *big.Int) string {
	if len(moved) > mostListed {
		slices.SortStableFunc(moved, func(a, b shift) int { return b.size().Cmp(a.size()) })
	} else if moved[0].value.Kind() == ir.Number {
		slices.SortFunc(moved, func(a, b shift) int { return ir.Compare(a.value, b.value) })
	}
	words := make([]string, len(moved))
	for i, name := range p.labels(f, values(moved[:min(len(moved), mostListed)])...) {
		weights := moved[i].weights
		words[i] = p.phrase("of {0} is {1}", name, p.figures(show.Percent, num.FromFrac(weights[older], total), num.FromFrac(weights[newer], total)))
	}
	return strings.TrimPrefix(p.and(words), "of ")
}

func (p phrasing) extent(f show.Format, d *dist.Dist) string {
	if d.Len() == 1 {
		return p.label(f, d.Value(0))
	}
	return p.phrase("{0} to {1}", p.label(f, d.Value(0)), p.label(f, d.Value(d.Len()-1)))
}

func (c contrast) numbers() []string {
	it, was, is := c.it(), c.extent(c.format, c.odds[older]), c.extent(c.format, c.odds[newer])
	if c.odds[newer].Len() == 1 {
		return []string{c.is(it, c.phrase("always {0}", c.nowAndThen(c.overview(c.format, c.odds[older]), is)))}
	}
	var facts []string
	trend := ""
	if means := onBoth(c.odds, (*dist.Dist).Mean); !means[older].Equal(means[newer]) {
		mean := c.figures(c.format, means[older], means[newer])
		facts = append(facts, agreeing(it, c.phrase("averages {0}", mean), c.phrase("average {0}", mean)))
		trend = c.trendAlong(c.line, c.format, (*dist.Dist).Mean)
	}
	if was != is {
		extent := c.nowAndThen(was, is)
		facts = append(facts, agreeing(it, c.phrase("ranges from {0}", extent), c.phrase("range from {0}", extent)))
	}
	if trend != "" {
		slices.Reverse(facts) // so that it follows the mean
	}
	if facts == nil {
		return nil
	}
	return []string{it + " " + c.and(facts) + trend}
}

func (c contrast) lists() (words []string) {
	lengths := onBoth(c.odds, func(d *dist.Dist) num.Num {
		return d.Map(func(v ir.Value) ir.Value { return ir.OfInt(int64(len(v.Items()))) }).Mean()
	})
	if !lengths[older].Equal(lengths[newer]) {
		words = append(words, c.averageNumber(bare(c.subject), lengths))
	}
	moved, total := weigh(c.odds, func(list ir.Value) []ir.Value { return ir.Distinct(list.Items()) })
	if len(moved) > 0 {
		words = append(words, c.phrase("the chance of getting {0}", c.chances("", moved, total)))
	}
	return words
}

func (p phrasing) averageNumber(things string, means both[num.Num]) string {
	return p.phrase("the average number of {0} is {1}", cmp.Or(things, p.phrase("items")), p.figures(show.Plain, means[older], means[newer]))
}

// overview sums one distribution up.
func (p phrasing) overview(f show.Format, d *dist.Dist) string {
	switch {
	case kindOf(d) == ir.Bool:
		return p.phrase("{0} of the time", p.rounded(show.Percent, d.ShareOf(ir.OfBool(true))))
	case d.Len() == 1:
		return p.label(f, d.Value(0))
	case d.Value(0).Kind() == ir.Number:
		return p.phrase("{0}, on average {1}", p.extent(f, d), p.rounded(f, d.Mean()))
	}
	words := make([]string, d.Len())
	for i := range min(d.Len(), mostListed) {
		words[i] = p.label(f, d.Value(i)) + " " + p.rounded(show.Percent, dist.Share(d.Weight(i), d.Total()))
	}
	return strings.Join(p.few(words), ", ")
}
