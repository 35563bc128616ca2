package wiki

import (
	"regexp"
	"slices"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

var endsInQuote = regexp.MustCompile(`[.!?…][”»]$`)

// changes says what the success of a roll does.
func (g *guide) changes(gate *survey.Gate) (text page.Text) {
	for _, c := range gate.Changes {
		text = page.Join("; ", text, g.change(c))
	}
	if text = capital(text); endsInQuote.MatchString(text.String()) {
		return text
	}
	return g.Say("{0}.", text)
}

func (g *guide) change(c survey.Change) page.Text {
	format := show.Format(c.Unit)
	if v, ok := c.Of.(*ir.Var); ok && format == "" {
		format = show.FormatOfVar(v)
	}
	var text page.Text
	switch noun := g.noun(c, format); {
	case c.Kind == survey.Scales && c.By.Equal(num.Int(2)):
		return g.Say("doubles {0}", noun)
	case c.Kind == survey.Scales && c.By.Equal(num.Int(3)):
		return g.Say("triples {0}", noun)
	case c.Kind == survey.Scales && c.By.Equal(num.Ratio(1, 2)):
		return g.Say("halves {0}", noun)
	case c.Kind == survey.Scales:
		return g.Say("multiplies {0} by {1}", noun, g.Number("", c.By))
	case c.Kind == survey.Sets:
		return g.Say("sets {0} to {1}", noun, g.Quoted(format, c.Won))
	case c.Kind == survey.Adds && c.By.Sign() > 0:
		text = g.Say("adds {0}", g.Number(format, c.By))
	case c.Kind == survey.Adds:
		text = g.Say("takes off {0}", g.Number(format, c.By.Neg()))
	case c.Kind == survey.Rescues:
		text = g.Say("turns a failure into a success")
	case c.Kind == survey.Enables:
		text = g.Say("makes it happen")
	case c.Won.Kind() == ir.Bool:
		text = g.Say("prevents it")
	case c.Lost.Kind() == ir.Text && c.Lost.Text() == "":
		text = g.Quoted(format, c.Won)
	default:
		text = g.Say("{0} instead of {1}", g.Quoted(format, c.Won), g.Quoted(format, c.Lost))
	}
	if c.Field != "" {
		return g.Say("{0}: {1}", page.Plain(g.Term(c.Field)), text)
	}
	return text
}

// noun names what a change is to.
func (g *guide) noun(c survey.Change, format show.Format) page.Text {
	name := c.Field
	if name == "" && c.Of != nil && c.Of.About().Keyword == "parameter" {
		name = c.Of.About().Name
	} else if name == "" && c.Of != nil && visible(c.Of) {
		return g.Mention(c.Of)
	}
	switch {
	case format == show.Seconds && (name == "" || name == string(ir.InSeconds)):
		return g.Say("the duration")
	case len(name) <= 1 || name == "base" && c.Field == "":
		return g.Say("the result")
	}
	return g.Say("the {0}", page.Plain(g.Term(name)))
}

// rate writes what luck adds, without its sign: "2 s a rank", or "1% per 3 points of Luck".
func (g *guide) rate(line *survey.Linear, r survey.Rate, format show.Format) page.Text {
	each, name := r.Each.Abs(), page.Plain(g.Title(&r.Stat.Info))
	if r.Stat.Unit == ir.InPercent {
		return g.Say("{0} for each 1% of {1}", g.Number(format, each.Div(num.Int(100))), name)
	}
	points := roundPoints(each)
	amount := g.Number(format, each.Mul(num.Int(int64(points))))
	otherRank := func(v *ir.Var) bool { return v != r.Stat && g.isRank(v) }
	switch {
	case points > 1:
		return g.Say("{0} per {1} points of {2}", amount, g.Count(points), name)
	case !g.isRank(r.Stat):
		return g.Say("{0} a point of {1}", amount, name)
	case len(line.Rates) > 1 || slices.ContainsFunc(g.study.Lucks, otherRank):
		return g.Say("{0} a rank of {1}", amount, page.Plain(g.Title(&g.sourcesOf(r.Stat)[0].Info)))
	}
	return g.Say("{0} a rank", amount)
}

// roundPoints returns the fewest points that add a short decimal, or 1 if that takes too many.
func roundPoints(each num.Num) int {
	const most = 30
	for points := 1; points <= most; points++ {
		if each.Mul(num.Int(int64(points))).Mul(num.Pow10(8)).IsInt() {
			return points
		}
	}
	return 1
}

// isRank reports whether a stat is just the rank of its one source.
func (g *guide) isRank(v *ir.Var) bool {
	sources := g.sourcesOf(v)
	if len(sources) != 1 || !v.Default.Equal(ir.OfInt(0)) {
		return false
	}
	s := sources[0]
	return visible(s) && s.Ranks > 1 && s.Copies == 1 && s.Triggers == nil && len(s.Changes) == 1 && isEven(s, s.Changes[0]) && s.Changes[0].Amount.At(1).Equal(num.One)
}

// chanceFormula writes "5% + 2% a rank, up to 13%".
func (g *guide) chanceFormula(line *survey.Linear) (text page.Text) {
	add := func(sign int, term page.Text) {
		if sign < 0 {
			text = page.Join(" ", text, page.Plain("−"), term)
		} else if sign > 0 {
			text = page.Join(" + ", text, term)
		}
	}
	base := g.Number(show.Percent, line.Base.Abs())
	add(max(0, line.Base.Sign()), base)
	for _, r := range line.Rates {
		add(r.Each.Sign(), g.rate(line, r, show.Percent))
	}
	add(min(0, line.Base.Sign()), base)
	if most := line.Most.Num(); line.Given == nil && most.Sign() > 0 && line.Base.Less(most) && most.Less(num.One) {
		return g.Say("{0}, up to {1}", text, g.Chance(most))
	}
	return page.Join(" ", text, g.aside(&survey.Sweep{Given: line.Given}))
}

func (g *guide) growth(line *survey.Linear, format show.Format) (text page.Text) {
	for _, r := range line.Rates {
		if r.Each.Sign() > 0 {
			text = page.Join("; ", text, g.Say("adds {0}", g.rate(line, r, format)))
		} else {
			text = page.Join("; ", text, g.Say("takes off {0}", g.rate(line, r, format)))
		}
	}
	text = g.Say("{0}.", capital(text))
	if line.Most.Kind() == ir.Number && line.Trend() > 0 {
		return page.Join(" ", text, g.Say("The total is {0} at most.", g.Number(format, line.Most.Num())))
	}
	return text
}
