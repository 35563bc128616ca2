package lint

import (
	"cmp"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// walk is a rule's choosing of a table's row by a die, written out without
// pick: [x for x in relics if x.upto >= roll][1], relics[d4] or a recursion.
type walk struct {
	*trial
	shown []int // the columns by which the rule gives the row; -1 is the row itself
	// inner is set if the rule only calculates with the row. It is the rule as far as the walk, and gives that.
	inner *ir.Query
}

// walkedTable is what all the rules do with one table.
type walkedTable struct {
	walks map[*ir.Rule]*walk
	// accounted has the rows that are given, or are left out on purpose.
	accounted map[int]bool
}

// walkFinder follows the result of a rule back to the rows that it is made from.
type walkFinder struct {
	tables map[*ir.Table]*walkedTable
	trial  *trial
	inner  *ir.Query // that is followed in place of the trial's rule
}

// route is how a term becomes part of the result.
type route struct {
	column int  // that is read from it, or -1
	rolled bool // a die chooses it from a list
}

const wholeRow = -1

func (f *walkFinder) of(table *ir.Table) *walkedTable {
	if f.tables[table] == nil {
		f.tables[table] = &walkedTable{map[*ir.Rule]*walk{}, map[int]bool{}}
	}
	return f.tables[table]
}

// value follows a term that is in the result.
func (f *walkFinder) value(t term, r route) {
	parts := func(nodes ...*ir.Node) {
		for _, n := range nodes {
			f.value(t.at(n), r)
		}
	}
	switch t = t.origin(); t.Op {
	case ir.Const:
		if table, row := t.Value.Row(); table != nil {
			f.of(table).accounted[row] = true
		}
	case ir.If:
		r.rolled = r.rolled || recurs(t) && t.arg(0).hasDie()
		parts(t.Results()...)
	case ir.PickArms:
		parts(t.Results()...)
	case ir.MakeList, ir.MakeRecord, ir.JoinList:
		parts(t.Args...)
	case ir.Repeat:
		parts(t.Item())
	case ir.Cell:
		if r.column == wholeRow {
			f.value(t.arg(0), route{t.Slot, r.rolled})
		}
	case ir.Convert:
		if t.Type.Kind != ir.Row {
			f.value(t.arg(0), route{0, r.rolled})
		} else if t.Args[0].Type.Kind == ir.Number && (r.rolled || t.arg(0).hasDie()) {
			f.found(t, t.Type.Table, r)
		}
	case ir.Index:
		f.items(t.arg(0), route{r.column, r.rolled || t.arg(1).hasDie()})
	case ir.Map:
		if test := t.Filter(); test != nil && !test.Random { // a roll for each row is no walk
			f.items(t, r)
		}
	case ir.Last, ir.First, ir.MinBy, ir.MaxBy, ir.Min, ir.Max:
		f.items(t.arg(len(t.Args)-1), r)
	}
}

// recurs reports whether a term is in a rule that calls itself.
func recurs(t term) bool {
	call := t.in.call
	return call.Node != nil && slices.Contains(call.Rule.Calls, call.Rule)
}

// items follows a list of which some item is in the result.
func (f *walkFinder) items(list term, r route) {
	switch list = list.origin(); list.Op {
	case ir.Const:
		if table := list.wholeTable(); table != nil && r.rolled {
			f.found(list, table, r)
		}
	case ir.JoinList:
		f.items(list.arg(0), r)
		f.items(list.arg(1), r)
	case ir.Convert:
		f.items(list.arg(0), route{0, r.rolled})
	case ir.Sort, ir.SortBy, ir.First:
		f.items(list.arg(len(list.Args)-1), r)
	case ir.MakeList:
		f.value(list, route{column: r.column})
	case ir.Map:
		f.loop(list, r)
	}
}

func (f *walkFinder) loop(list term, r route) {
	for _, test := range conjuncts(list.Filter()) {
		r.rolled = r.rolled || list.at(test).hasDie()
		f.leaveOut(list, test)
	}
	item := list.Item()
	if item.Op == ir.MakeRecord && item.Type.Shape == ir.KeyedShape {
		item = item.Args[0]
	}
	switch {
	case isLocal(item, list.Slot):
		f.items(list.arg(0), r)
	case item.Op == ir.Cell && isLocal(item.Args[0], list.Slot) && r.column == wholeRow:
		f.items(list.arg(0), route{item.Slot, r.rolled})
	case item.Locals.Has(list.Slot):
		f.value(list.at(item), r)
	}
}

// leaveOut accounts for the rows that fail a test which reads only the row.
func (f *walkFinder) leaveOut(loop term, test *ir.Node) {
	for row, passes := range rowsPassing(loop, test) {
		if !passes {
			f.of(rowsPicked(loop.Node)).accounted[row] = true
		}
	}
}

// found notes a walk, unless it is in a called rule that has been judged in full by itself.
func (f *walkFinder) found(at term, table *ir.Table, r route) {
	walked := f.of(table)
	for call := at.in.call; call.Node != nil; call = call.in.call {
		if w := walked.walks[call.Rule]; w != nil && w.inner == nil && w.complete() && len(call.Reads) == 0 {
			return
		}
	}
	if walked.walks[f.trial.rule] == nil {
		walked.walks[f.trial.rule] = &walk{trial: f.trial, inner: f.inner}
	}
	if w := walked.walks[f.trial.rule]; !slices.Contains(w.shown, r.column) {
		w.shown = append(w.shown, r.column)
	}
}

// followInner follows each row that a rule chooses but does not give, if it chooses no other of that table.
func (f *walkFinder) followInner(l *linter, rule *ir.Rule) {
	chosen := map[*ir.Table]int{}
	each(rule.Body, func(n *ir.Node) {
		if choosesRow(n) {
			chosen[n.Type.Table]++
		}
	})
	var statements []*ir.Node
	parts := []*ir.Node{rule.Body}
	if rule.Body.Op == ir.Block {
		parts = rule.Body.Args
	}
	var visit func(n *ir.Node)
	visit = func(n *ir.Node) {
		if choosesRow(n) && chosen[n.Type.Table] == 1 && f.of(n.Type.Table).walks[rule] == nil {
			body := &ir.Node{Op: ir.Block, Type: n.Type, Span: n.Span, Args: append(slices.Clip(statements), n), Effects: rule.Body.Effects}
			if statements == nil {
				body = n
			}
			f.inner = &ir.Query{Body: body, Slots: rule.Slots}
			f.value(l.rootTerm(f.inner, rule.Params), route{column: wholeRow})
			f.inner = nil
		}
		for i := 0; i < n.Leading() && n.Op != ir.Block; i++ { // those that every roll evaluates
			visit(n.Args[i])
		}
	}
	for _, part := range parts {
		visit(part)
		statements = append(statements, part)
	}
}

// choosesRow reports whether a node finds a table's row by what was rolled.
func choosesRow(n *ir.Node) bool {
	return n.Type != nil && n.Type.Kind == ir.Row && (n.Random || len(n.Locals) > 0) &&
		slices.Contains([]ir.Op{ir.Index, ir.Last, ir.MinBy, ir.MaxBy, ir.Convert}, n.Op)
}

// findUnwalkedRows reports the rows that none of a table's walks ever gives.
func (l *linter) findUnwalkedRows() {
	finder := &walkFinder{tables: map[*ir.Table]*walkedTable{}}
	for _, rule := range slices.Concat(l.Groups...) { // each before its callers
		if finder.trial = l.trials[rule.Index]; rule.Body.Random {
			finder.value(l.rootTerm(&rule.Query, rule.Params), route{column: wholeRow})
			finder.followInner(l, rule)
		}
	}
	for _, table := range l.Tables {
		walked := finder.of(table)
		walks := slices.SortedFunc(maps.Values(walked.walks), func(a, b *walk) int { return a.rule.Index - b.rule.Index })
		// A rule that is tried only through its callers is judged by them.
		walks = slices.DeleteFunc(walks, func(w *walk) bool { return w.grid == nil && !l.IsTop(w.rule) })
		if len(walks) == 0 || slices.ContainsFunc(walks, func(w *walk) bool { return !w.complete() || w.failures != nil || w.rule.Allows(unreachable) }) {
			continue
		}
		var coverage study.Coverage
		var names []string
		for _, w := range walks {
			w.switchedOff(table, walked.accounted)
		}
		for _, w := range walks {
			coverage, names = coverage.And(l.searchWalk(w, table, walked.accounted)), append(names, w.rule.Name)
		}
		if rows := unaccounted(table, walked.accounted); rows != nil {
			l.blameRows(table, rows, "no roll of "+show.Listed(names, "or", mostRowsListed)+" ever gives", coverage,
				"Compare the ends of the die with the table's numbers, and < with <=. A pick needs neither.")
		}
	}
}

// switchedOff accounts for the rows with a 0 or an empty range in a column that a walk reads but does not give.
func (w *walk) switchedOff(table *ir.Table, accounted map[int]bool) {
	used := flow.Uses{}
	used.Add(w.rule.Body)
	for j, column := range table.Columns {
		for row := 0; j > 0 && used[column] && !slices.Contains(w.shown, j) && row < table.Len(); row++ {
			if v := column.Values[row]; v.Kind() == ir.Number && v.Num().Sign() == 0 || v.Kind() == ir.List && len(v.Items()) == 0 {
				accounted[row] = true
			}
		}
	}
}

// searchWalk accounts for the rows that a walk gives, and stops as soon as none is left.
// A row counts as given if the cell by which it would show is anywhere in a result.
func (l *linter) searchWalk(w *walk, table *ir.Table, accounted map[int]bool) study.Coverage {
	if len(accounted) == table.Len() {
		return study.Coverage{}
	}
	rowsShownBy := map[string][]int{}
	for _, j := range w.shown {
		for row, v := range table.Columns[max(j, 0)].Values {
			rowsShownBy[v.Key().ID()] = append(rowsShownBy[v.Key().ID()], row)
		}
	}
	var note func(v ir.Value)
	note = func(v ir.Value) {
		id := v.Key().ID()
		for _, row := range rowsShownBy[id] {
			accounted[row] = true
		}
		delete(rowsShownBy, id)
		for _, item := range v.Items() {
			note(item)
		}
	}
	probe := l.SearchProbe()
	_, coverage := l.search(probe, l.inputs(w.rule), func(setup study.At) (bool, error) {
		results, err := probe.ResultsOf(l.ctx, w.rule, cmp.Or(w.inner, &w.rule.Query), setup)
		for row := 0; diag.IsLimit(err) && row < table.Len(); row++ { // any may be given
			accounted[row] = true
		}
		for i := 0; err == nil && i < results.Len(); i++ {
			note(results.Value(i))
		}
		return len(accounted) == table.Len(), err
	})
	return coverage
}
