package packgen

import (
	"fmt"
	"slices"
	"strings"
)

// Forms is a set of those that only PackWith writes.
type Forms uint8

// The sets of forms.
const (
	Lists        Forms = 1 << iota // last, first, flatten, by a key, distinct and list of
	Rows                           // state for each row
	Ranks                          // rank of a source
	BoundedLoops                   // until and while, sure to end within a few passes
	Retries                        // given and until, which end with each pass's chance, so have endless paths

	AllForms = Lists | Rows | Ranks | BoundedLoops | Retries
)

// PackWith is like Pack, but also writes some more forms.
func PackWith(seed uint64, forms Forms) string {
	g := newGenerator(seed)
	g.forms = forms
	return g.pack()
}

// extras holds what each set of forms declares, and its templates.
var extras = []struct {
	forms      Forms
	declares   string
	templates  map[kind][]string
	statements []string
}{
	{Lists, "state hand = [] in list of ores\nstate seen = [1] in list of 0..3\nrule small(xs = [] in list of 0..2) = sum(xs)\n",
		map[kind][]string{
			number:  {"last([1] + $n)", "!last($n)", "small([d2, 0])", "!small($n)"},
			row:     {"last($r + [tool])"},
			numbers: {"first($W, $n)", "!first($W - 1, $n)", "flatten([$n, $n])", "flatten(2 of $n)", "seen"},
			rows:    {"first($W, $r)", "flatten([$r, hand])", "hand"},
		},
		[]string{"set hand = first(2, [$R] + hand)", "set seen = [$W]", "!set seen = $n"},
	},
	{Rows, "state mined = 0 in 0..2 step 1 per ores\nstate known = it.shiny per ores\n",
		map[kind][]string{
			number: {"mined[$R]", `mined["tin"]`, "mined[d3]", "!mined[$W]"}, numbers: {"mined"},
			boolean: {"known[$R]"}, bools: {"known"},
		},
		[]string{
			"set mined[$R] = $W", "set mined[tool] = mined[tool] + 1", `set mined["gold"] = $W`, "!set mined[$R] = $P",
			"set known[$R] = $B", "set mined = [$W, 0, 1]", "!set known = $b",
		},
	},
	{Ranks, "source stone {}\nsource tin ranks 3 {}\nsource gold ranks 2 copies 2 {}\n",
		map[kind][]string{number: {"rank(tin)", "rank($R)", "!rank($T)"}}, nil,
	},
	{BoundedLoops, "state passes = 0 in 0..4 step 1\n", nil, nil},
}

func (g *generator) extraDeclarations() (text string) {
	for _, extra := range extras {
		if g.forms&extra.forms != 0 {
			text += extra.declares
		}
	}
	return text
}

func (g *generator) statements() []string {
	all := statements
	for _, extra := range extras {
		if g.forms&extra.forms != 0 {
			all = slices.Concat(all, extra.statements)
		}
	}
	return all
}

// extra returns an expression in one of the generator's forms, or "" if none fits.
func (g *generator) extra(k kind, depth int) string {
	var makers []func(kind, int) string
	for _, extra := range extras {
		if templates := extra.templates[k]; templates != nil && g.forms&extra.forms != 0 {
			makers = append(makers, func(k kind, depth int) string { return g.fill(g.template(templates), k, depth) })
		}
	}
	if g.forms&Lists != 0 {
		makers = append(makers, g.keyed)
	}
	if g.forms&BoundedLoops != 0 && !g.pure {
		makers = append(makers, g.boundedLoop)
	}
	if g.forms&Retries != 0 {
		makers = append(makers, g.retry)
	}
	if makers == nil {
		return ""
	}
	return among(g, makers...)(k, depth)
}

// aboutIt returns an expression that changes nothing, where it is of one kind.
func (g *generator) aboutIt(it, k kind, depth int) string {
	defer func(locals []name, pure bool) { g.locals, g.pure = locals, pure }(g.locals, g.pure)
	others := slices.DeleteFunc(slices.Clone(g.locals), func(n name) bool { return n.text == "it" })
	g.locals, g.pure = append(others, name{text: "it", kind: it}), true
	if k == boolean && g.oneIn(2) {
		return "it == " + g.expr(it, depth)
	}
	return g.expr(k, depth)
}

func (g *generator) keyed(k kind, depth int) string {
	key := func(item kind) string { return g.aboutIt(item, among(g, number, number, boolean, row), depth-1) }
	if !k.isList() {
		return among(g, "min(", "max(") + g.fill(g.template([]string{"$x + [$X]", "!$x"}), k, depth) + " by " + key(k) + ")"
	}
	if g.oneIn(2) {
		return g.fill(among(g, "sort($X", "highest($W, $X", "lowest($W, $X"), k, depth) + " by " + key(k.item()) + ")"
	}
	list, wanted := g.expr(k, depth-1), among(g, wholes...)
	defer g.scope()()
	item := g.bind(k.item())
	part := map[kind]string{numbers: " mod 2", rows: ".word", records: ".won"}[k]
	return fmt.Sprintf("pick %s in %s by %s take %s distinct %[1]s%[5]s", item, list, g.weight(depth), wanted, part)
}

// boundedLoop counts its passes in a state that nothing lowers.
func (g *generator) boundedLoop(k kind, depth int) string {
	g.sets = true
	item := k
	if k.isList() {
		item = k.item()
	}
	loop := "{ set passes = passes + 1; " + g.expr(item, depth-1) + " }"
	switch {
	case !k.isList():
		loop = "last(" + loop + " until passes >= stop or " + g.aboutIt(item, boolean, depth-2) + ")"
	case g.oneIn(2):
		loop += " until passes >= stop or " + g.aboutIt(item, boolean, depth-2)
	default:
		loop += " while passes < stop and " + among(g, "true", "chance(2/3)", "misses < 2")
	}
	return "{ let stop = min(passes + 2, 4); " + loop + " }"
}

func (g *generator) retry(k kind, depth int) string {
	ends := func(it kind) string { return "[it] == [] or " + g.aboutIt(it, boolean, depth-2) + " or chance(1/2)" }
	if k.isList() || g.oneIn(2) {
		return g.expr(k, depth-1) + " given " + ends(k)
	}
	loop := g.expr(k, depth-1) + " until " + ends(k)
	if k == number {
		return strings.Replace(among(g, "sum(…)", "len(…)", "last(…)"), "…", loop, 1)
	}
	return "last(" + loop + ")"
}
