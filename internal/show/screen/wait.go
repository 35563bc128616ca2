package screen

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// wait shows what a player asks about a number of tries, or another total.
func wait(ctx context.Context, r study.Result, detail Detail) (string, error) {
	s, words := r.Summary, wordsFor(r)
	if r.Never().Equal(num.One) {
		return words.never + ".\n", nil
	}
	text := Table(waitSummary(r))
	if never := r.Wait.Never; never.Sign() != 0 {
		text += "\n" + words.mayNever + ": " + never.Percent() + " (" + show.OneIn(never) + ").\n"
	}
	switch {
	case detail == SummaryOnly, s.Unsolved, show.FormatOf(r.Query.Body) != show.Plain, num.Int(study.MaxHorizon).Less(s.Quantiles[0].Num()):
		return text, nil
	case detail == All && r.Dist != nil:
		return text + "\n" + Values{title: words.title, typ: ir.NumberType}.outcomes(r.Answer, All), nil
	case detail == All && s.Min.Kind() != ir.Never && s.Max.Kind() != ir.Never:
		text += "\nIts outcomes have too many digits to list; a higher --max-work allows more.\n"
	}
	if first, last := r.Horizon(); first == last && !r.CountsTries() {
		return text, nil // whole numbers would tell nothing of so small a total
	}
	within, err := chancesWithin(ctx, r)
	if diag.IsLimit(err) {
		return text, nil // the table was not asked for
	}
	return text + "\n" + within, err
}

// waitWords are those for a number of tries, or for any other total.
type waitWords struct{ title, least, most, leastSeen, share, column, never, mayNever string }

func wordsFor(r study.Result) waitWords {
	if r.CountsTries() {
		return waitWords{"tries", "at best", "at worst", "fewest seen", "% are done within", "within", "It never happens", "It may never happen"}
	}
	return waitWords{"total", "least", "most", "least seen", "% are at most", "at most", "It never ends", "It may never end"}
}

func waitSummary(r study.Result) *page.Table {
	a, words, f := r.Answer, wordsFor(r), show.FormatOf(r.Query.Body)
	t := new(page.Table).Left("").Right(titled(a.Accuracy, words.title)).Left(asideTitle(a.Accuracy))
	t.Row("average").Add(marked(f, a, a.Mean(), "endless"))
	if a.Tally != nil {
		words.least, words.most = words.leastSeen, "most seen"
	}
	t.Row(words.least, extreme(f, a, a.Summary.Min, "no limit"), "")
	for i, percent := range solve.Percents {
		t.Row(strconv.Itoa(percent) + words.share).Add(marked(f, a, a.Quantile(i), "never"))
	}
	return t.Row(words.most, extreme(f, a, a.Summary.Max, "no limit"), "")
}

func chancesWithin(ctx context.Context, r study.Result) (string, error) {
	tries := milestones(r)
	chances, err := r.Within(ctx, tries...)
	if err != nil {
		return "", err
	}
	for _, streak := range r.Streaks {
		i, found := slices.BinarySearch(tries, streak.Tries)
		if !found {
			tries, chances = slices.Insert(tries, i, streak.Tries), slices.Insert(chances, i, streak.Done)
		}
	}
	t := new(page.Table).Right(wordsFor(r).column, titled(r.Accuracy, "chance")).Left(asideTitle(r.Accuracy), "")
	for i, n := range tries {
		t.Row(show.Whole(n)).Add(chanceWithin(r, n, chances[i])).AddText(Bar(chances[i].Float(), barCells, ir.Value{}))
	}
	return Table(t), nil
}

// chanceWithin allows for a float being 0 or 1 where the truth is not.
func chanceWithin(r study.Result, tries int64, done study.Figure) (percent, aside string) {
	tiny, n := num.Pow10(-9), num.Int(tries)
	switch worst := r.Summary.Max; {
	case done.Accuracy == study.Sampled:
	case worst.Kind() != ir.Never && !n.Less(worst.Num()):
		done.Value = ir.OfInt(1)
	case n.Less(r.Summary.Min.Num()):
		done.Value = ir.OfInt(0)
	case done.Num().Less(tiny):
		return "<0.0000001%", ""
	default:
		done.Value = ir.OfNum(num.Min(done.Num(), num.One.Sub(tiny.Mul(tiny))))
	}
	if done.Accuracy > r.Accuracy {
		return chance(done)
	}
	return show.Chance(done)
}

// streak answers "how unlucky am I?"
func streak(r study.Result, s study.Streak) string {
	tries, waiting := show.Whole(s.Tries)+" tries", s.Waiting.Num()
	if !r.CountsTries() {
		tries = "a total of " + show.Whole(s.Tries)
	} else if s.Tries == 1 {
		tries = "1 try"
	}
	switch exact := s.Waiting.Accuracy == study.Exact; {
	case exact && waiting.Sign() == 0:
		return "Every player is done within " + tries + "."
	case exact && s.Done.Num().Sign() == 0:
		return "No player is done within " + tries + "."
	case s.Waiting.IsAllOrNothing() && waiting.Sign() == 0:
		return "Waiting longer than " + tries + " was " + markedChance(s.Waiting, study.Exact) + "."
	case s.Done.IsAllOrNothing():
		return "Being done within " + tries + " was " + markedChance(s.Done, study.Exact) + "."
	}
	rarity := markedChance(s.Waiting, study.Exact)
	if _, oneIn := show.Chance(s.Waiting); s.Waiting.Accuracy != study.Sampled && strings.HasPrefix(oneIn, "1 in") {
		rarity += ", or " + oneIn + ","
	}
	return markedChance(s.Done, study.Exact) + " of players are done within " + tries + ". The other " + rarity + " are still waiting."
}

// milestones returns round numbers of tries, over the wait's horizon.
func milestones(r study.Result) []int64 {
	const rows = 12
	first, last := r.Horizon()
	step, _ := show.RoundStep(num.Max(num.One, num.Ratio(last-first, rows))).Int64()
	tries := []int64{first}
	start, _ := num.Ratio(first, step).Floor().Int64()
	for n := (start + 1) * step; n < last+step; n += step {
		if worst, fits := r.Summary.Max.Num().Int64(); fits && 0 < worst && worst <= n {
			return slices.Compact(append(tries, worst))
		}
		tries = append(tries, n)
	}
	return tries
}
