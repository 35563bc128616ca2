package minecraft

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// maxCopies bounds the further rules that tables in cycles need, which can double with each table.
const maxCopies = 5_000

// table is a loot table's file.
type table struct {
	id, name string
	rolls    []string // the ids of those that it names
	cycle    []*table // those that it leads to and that lead back to it, itself included
	assumed  []string

	// A table gives nothing inside itself. So one in a cycle has a rule for each
	// set of the cycle's tables that it is rolled within, by their joined ids.
	rules   map[string]*rule
	written []*rule // those, and the rules of inline tables
}

// rule is one that is written for a loot table.
type rule struct {
	table     *table
	name, doc string // the table's own rule has no doc here
	loot      loot
	tables    []string // the declarations of its pools
	inlined   int
}

// translate writes a rule for a loot table's JSON.
func (t *translator) translate(r *rule, v *value) {
	outer := t.rule
	t.rule = r
	t.knownKeys(v, "pools", "functions")
	functions := t.functions(v.Get("functions"))
	var pools []loot
	for i, pool := range v.Get("pools").Items() {
		pools = append(pools, t.pool(pool, i+1, functions))
	}
	r.loot, t.rule = concatenated(pools), outer
	t.spend(v, len(r.loot.text)+16*len(r.loot.items))
}

// mention returns the loot of rolling a rule.
func (r *rule) mention() loot {
	if r.loot.empty() {
		return nothing
	}
	return loot{expr: expr{text: r.name, prec: primary, random: true}, items: r.loot.items}
}

func (t *translator) inlineTable(v *value) loot {
	r := &rule{table: t.rule.table, doc: "A table that is written inside " + t.rule.table.id + "."}
	if t.rule.inlined++; !t.surveying {
		r.name = t.names.claim(t.rule.name + "_part_" + strconv.Itoa(t.rule.inlined))
	}
	if t.translate(r, v); !r.loot.empty() {
		r.table.written = append(r.table.written, r)
	}
	return r.mention()
}

func (t *translator) nestedTable(id string, at *value) loot {
	switch {
	case !t.pack.Has(datapack.Tables, id):
		if id != "empty" { // the game's own name for no table
			t.assume(missingTable, id, at)
		}
	case t.surveying:
		t.rule.table.rolls = append(t.rule.table.rolls, id)
	case len(t.entered) > ir.MaxCallDepth:
		datapack.Abort(diag.Limitf(at.Span, "this table is rolled within more than %d others", ir.MaxCallDepth))
	case !t.entered[id]:
		t.spend(at, 16*len(t.tables[id].cycle))
		return t.ruleFor(t.tables[id]).mention()
	}
	return nothing
}

// ruleFor returns the rule that rolls a table within those that have been entered.
func (t *translator) ruleFor(tab *table) *rule {
	var within []string
	for _, other := range tab.cycle {
		if t.entered[other.id] {
			within = append(within, other.id)
		}
	}
	key := strings.Join(within, " and ")
	if r := tab.rules[key]; r != nil {
		return r
	}
	r := &rule{table: tab, name: tab.name}
	if within != nil {
		if t.copies++; t.copies > maxCopies {
			datapack.Abort(diag.Limitf(t.pack.Find(datapack.Tables, tab.id).Span, "%s roll each other in more than %s ways",
				show.Counted(len(tab.cycle), "table"), show.Whole(maxCopies)).Hintf("Have fewer of them lead back to the others."))
		}
		r.name, r.doc = t.names.claim(tab.name+"_nested"), "The table "+tab.id+" within "+key+". No table gives anything inside itself."
	}
	t.entered[tab.id] = true
	t.translate(r, t.pack.Find(datapack.Tables, tab.id))
	delete(t.entered, tab.id)
	if tab.rules[key] = r; within == nil || !r.loot.empty() {
		tab.written = append(tab.written, r)
	}
	return r
}

// markCycles finds the cycle of each table. They are in the order of their ids.
func markCycles(tables []*table) {
	rolls := simple.NewDirectedGraph()
	for i, tab := range tables {
		for _, id := range tab.rolls {
			if j, _ := slices.BinarySearchFunc(tables, id, func(other *table, id string) int { return strings.Compare(other.id, id) }); j != i {
				rolls.SetEdge(rolls.NewEdge(simple.Node(i), simple.Node(j)))
			}
		}
	}
	for _, component := range topo.TarjanSCC(rolls) {
		cycle := make([]*table, len(component))
		for i, node := range component {
			cycle[i] = tables[node.ID()]
			cycle[i].cycle = cycle
		}
		slices.SortFunc(cycle, func(a, b *table) int { return strings.Compare(a.id, b.id) })
	}
}
