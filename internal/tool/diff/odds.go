package diff

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
)

// shift is an outcome whose probability changed.
type shift struct {
	value   ir.Value
	weights both[*big.Int] // over the product of the two totals
}

// weigh adds each outcome's weight to the things that it counts towards, and returns those whose weights differ.
func weigh(odds both[*dist.Dist], things func(ir.Value) []ir.Value) (moved []shift, total *big.Int) {
	places := map[string]int{}
	for _, side := range []int{newer, older} {
		d, scale := odds[side], odds[1-side].Total()
		for i := range d.Len() {
			weight := new(big.Int).Mul(d.Weight(i), scale)
			for _, v := range things(d.Value(i)) {
				id := idOf(v)
				if _, known := places[id]; !known {
					places[id], moved = len(moved), append(moved, shift{v, both[*big.Int]{new(big.Int), new(big.Int)}})
				}
				sum := moved[places[id]].weights[side]
				sum.Add(sum, weight)
			}
		}
	}
	moved = slices.DeleteFunc(moved, func(s shift) bool { return s.weights[older].Cmp(s.weights[newer]) == 0 })
	return moved, new(big.Int).Mul(odds[older].Total(), odds[newer].Total())
}

func itself(v ir.Value) []ir.Value { return []ir.Value{v} }

func (s shift) size() *big.Int {
	gap := new(big.Int).Sub(s.weights[older], s.weights[newer])
	return gap.Abs(gap)
}

// distance returns about how much probability moved, and whether any did.
func distance(odds both[*dist.Dist]) (gap float64, differ bool) {
	// Equal is quick, but sees no names of fields, and tells the rows of two packs apart.
	if last := odds[newer].Len() - 1; odds[older].Equal(odds[newer]) && sameValue(odds[older].Value(last), odds[newer].Value(last)) {
		return 0, false
	}
	moved, total := weigh(odds, itself)
	sum := new(big.Int)
	for _, s := range moved {
		sum.Add(sum, s.size())
	}
	const grain = 1e9 // gaps that are equal must stay so
	return math.Round(dist.Share(sum, total.Lsh(total, 1)).Float64()*grain) / grain, len(moved) > 0
}

func differ(odds both[*dist.Dist]) bool {
	_, moved := distance(odds)
	return moved
}

func kindOf(d *dist.Dist) ir.Kind { return d.Value(0).Key().Kind() }

// contrast puts the difference between two distributions into words. They are
// of what a subject names, or else of a rule's result.
func contrast(f show.Format, odds both[*dist.Dist], subject string) string {
	return strings.Join(few(contrastPart(f, odds, subject)), "; ")
}

func contrastPart(f show.Format, odds both[*dist.Dist], subject string) []string {
	was, is, it := odds[older], odds[newer], cmp.Or(subject, "it")
	var words []string
	switch kind := kindOf(is); {
	case kind != kindOf(was):
		return []string{it + " " + agree(it, "is") + " " + nowAndThen(overview(f, was), overview(f, is))}
	case kind == ir.Record:
		words = contrastFields(odds, subject)
	case kind == ir.Bool:
		yes := ir.OfBool(true)
		return []string{"the chance" + of(bare(subject)) + " is " + nowAndThen(show.Percent.Apart(was.Of(yes), is.Of(yes)))}
	case was.Len() == 1 && is.Len() == 1:
		return []string{it + " " + agree(it, "is") + " " + nowAndThen(apart(f, was.Value(0), is.Value(0)))}
	case kind == ir.Number && max(was.Len(), is.Len()) > 2:
		words = contrastNumbers(f, odds, it)
	case kind == ir.List:
		words = contrastLists(odds, subject)
	}
	if words != nil {
		return words
	}
	return []string{contrastOutcomes(f, odds, subject)}
}

func bare(subject string) string { return strings.TrimPrefix(subject, "the ") }

func of(subject string) string {
	if subject == "" {
		return ""
	}
	return " of " + subject
}

func contrastOutcomes(f show.Format, odds both[*dist.Dist], subject string) string {
	moved, total := weigh(odds, itself)
	// The empty text, or the commoner of two numbers, only takes up what the others leave.
	moved = slices.DeleteFunc(moved, func(s shift) bool { return s.value.Kind() == ir.Text && s.value.Text() == "" })
	instead := ""
	if len(moved) == 2 && moved[0].value.Kind() == ir.Number {
		sums := onBoth(both[shift](moved), func(s shift) *big.Int { return new(big.Int).Add(s.weights[older], s.weights[newer]) })
		if sums[0].Cmp(sums[1]) >= 0 {
			slices.Reverse(moved)
		}
		moved, instead = moved[:1], " instead of "+label(f, moved[1].value)
	}
	outcome := label(f, moved[0].value)
	switch {
	case subject == "":
	case len(moved) > 1:
		return "for " + subject + ", the chance of " + chances(f, moved, total)
	case moved[0].value.Kind() != ir.Number:
		outcome = subject + " " + outcome
	case isPlural(subject):
		outcome += " " + bare(subject)
	default:
		return subject + " is " + outcome + instead + " with a chance of " + moved[0].words(total)
	}
	if len(moved) > 1 {
		return "the chance of " + chances(f, moved, total)
	}
	return "the chance of " + outcome + instead + " is " + moved[0].words(total)
}

func (s shift) words(total *big.Int) string {
	return nowAndThen(show.Percent.Apart(num.FromFrac(s.weights[older], total), num.FromFrac(s.weights[newer], total)))
}

// chances lists outcomes in their order or, if they are many, those that moved most.
func chances(f show.Format, moved []shift, total *big.Int) string {
	if len(moved) > mostListed {
		slices.SortStableFunc(moved, func(a, b shift) int { return b.size().Cmp(a.size()) })
	} else if moved[0].value.Kind() == ir.Number {
		slices.SortFunc(moved, func(a, b shift) int { return ir.Compare(a.value, b.value) })
	}
	words := make([]string, len(moved))
	for i, s := range moved[:min(len(moved), mostListed)] {
		words[i] = "of " + label(f, s.value) + " is " + s.words(total)
	}
	return strings.TrimPrefix(series(words, "and"), "of ")
}

func extent(f show.Format, d *dist.Dist) string {
	if d.Len() == 1 {
		return label(f, d.Value(0))
	}
	return label(f, d.Value(0)) + " to " + label(f, d.Value(d.Len()-1))
}

func contrastNumbers(f show.Format, odds both[*dist.Dist], subject string) []string {
	var facts []string
	if means := onBoth(odds, (*dist.Dist).Mean); !means[older].Equal(means[newer]) {
		facts = append(facts, agree(subject, "averages")+" "+nowAndThen(f.Apart(means[older], means[newer])))
	}
	if was, is := extent(f, odds[older]), extent(f, odds[newer]); odds[newer].Len() == 1 {
		return []string{subject + " " + agree(subject, "is") + " always " + nowAndThen(overview(f, odds[older]), is)}
	} else if was != is {
		facts = append(facts, agree(subject, "ranges")+" from "+nowAndThen(was, is))
	}
	if facts == nil {
		return nil
	}
	return []string{subject + " " + series(facts, "and")}
}

func contrastLists(odds both[*dist.Dist], field string) (words []string) {
	lengths := onBoth(odds, func(d *dist.Dist) num.Num {
		return d.Map(func(v ir.Value) ir.Value { return ir.OfInt(int64(len(v.Items()))) }).Mean()
	})
	if !lengths[older].Equal(lengths[newer]) {
		words = append(words, "the average number of "+cmp.Or(bare(field), "items")+" is "+nowAndThen(show.Plain.Apart(lengths[older], lengths[newer])))
	}
	moved, total := weigh(odds, func(list ir.Value) []ir.Value { return ir.Distinct(list.Items()) })
	if len(moved) > 0 {
		words = append(words, "the chance of getting "+chances("", moved, total))
	}
	return words
}

// overview sums one distribution up.
func overview(f show.Format, d *dist.Dist) string {
	switch {
	case kindOf(d) == ir.Bool:
		return show.Percent.Figure(d.ShareOf(ir.OfBool(true)), 3) + " of the time"
	case d.Len() == 1:
		return label(f, d.Value(0))
	case d.Value(0).Kind() == ir.Number:
		return fmt.Sprintf("%s, on average %s", extent(f, d), f.Figure(d.Mean(), 3))
	}
	words := make([]string, d.Len())
	for i := range min(d.Len(), mostListed) {
		words[i] = label(f, d.Value(i)) + " " + show.Percent.Figure(dist.Share(d.Weight(i), d.Total()), 3)
	}
	return strings.Join(few(words), ", ")
}
