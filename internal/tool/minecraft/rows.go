package minecraft

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
)

// row is a stack that a table's cells can hold: a fixed item, and an even range of counts.
type row struct {
	item      item
	low, high int64
}

var plainItem = regexp.MustCompile(`^[a-z][\w.:/ ()-]*[\w)]$|^[a-z]$`)

// rowOf returns a stack as a row, or nil if it takes more than that.
func rowOf(s *stack) *row {
	only, fixed := s.fixed()
	switch {
	case fixed && only == air:
		return &row{item: air}
	case !fixed || !s.count.even || s.lets != nil || !plainItem.MatchString(only.String()) || sheet.Value(only.String()).Kind() != ir.Text:
		return nil
	}
	return &row{only, int64(s.count.low), int64(s.count.high)}
}

// fromTable declares the candidates as a table, and picks from that.
func (d *draw) fromTable(name string) loot {
	s := &stack{block: d.block, items: itemSet{}}
	low, high, lucky := unbounded, 0.0, false
	for _, c := range d.candidates {
		if s.items[c.row.item] = true; c.row.item != air {
			low, high = min(low, float64(c.row.low)), max(high, float64(c.row.high))
		}
		lucky = lucky || c.quality.Sign() != 0
	}
	if only, fixed := s.fixed(); fixed && only == air {
		return nothing
	}
	name = d.names.claim(name)
	counted := low != 1 || high != 1
	d.rule.tables = append(d.rule.tables, d.tableText(name, len(s.items) < len(d.candidates), lucky, counted))

	each := d.locals.claimWithin(d.names, "e")
	weight := atom(each + ".weight")
	if lucky {
		weight = call(d.helpers["lucky_weight"], weight, atom(each+".quality"))
	}
	drawn := d.let("entry", atom(fmt.Sprintf("pick %s in %s by %s", each, name, weight.text))).text
	s.item, s.count = atom(drawn+".item"), one
	if counted {
		s.count = ranging(roll("between", atom(drawn+".min"), atom(drawn+".max")), low, high)
	}
	l := d.outer.apply(s).finish()
	if d.alwaysWeighs() {
		return l
	}
	return l.when(atom(fmt.Sprintf("any([%s > 0 for %s in %s])", weight.text, each, name)))
}

// tableText writes the candidates as a table. One that repeats an item is keyed by "book [2]" and so on, which
// unlike a row's number stays the same when a new version adds an entry.
func (d *draw) tableText(name string, repeats, lucky, counted bool) string {
	shown := []bool{repeats, true, true, lucky, counted, counted}
	line := func(cells ...string) string {
		var kept []string
		for i, cell := range cells {
			if shown[i] {
				kept = append(kept, cell)
			}
		}
		return "| " + strings.Join(kept, " | ") + " |"
	}
	lines, seen := []string{"@hidden", "table " + name, line("entry", "item", "weight", "quality", "min", "max")}, map[item]int{}
	for _, c := range d.candidates {
		key, weight := c.row.item.String(), c.weight
		if seen[c.row.item]++; seen[c.row.item] > 1 {
			key += " [" + strconv.Itoa(seen[c.row.item]) + "]"
		}
		if !lucky {
			weight = weight.Floor()
		}
		lines = append(lines, line(key, c.row.item.String(), literal(weight).text, literal(c.quality).text, fmt.Sprint(c.row.low), fmt.Sprint(c.row.high)))
	}
	text := strings.Join(lines, "\n")
	d.spend(d.candidates[0].at, len(text))
	return text
}
