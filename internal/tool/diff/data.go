package diff

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// compareVars compares the defaults and limits of a stat, state or parameter.
func (p phrasing) compareVars(was, is *ir.Var) (v verdict) {
	f := show.FormatOfVar(is)
	if (was.Per == nil) != (is.Per == nil) {
		v.say(p.phrase("It holds {0}.", p.nowAndThen(p.holding(was), p.holding(is))))
	} else if is.Per != nil {
		for _, rows := range keptRows(was.Per, is.Per) {
			if old, row := was.Rows[rows[older]], is.Rows[rows[newer]]; !sameValue(old.Default, row.Default) {
				v.say(p.phrase("Default for {0}: {1}.", p.label("", ir.OfRow(is.Per, rows[newer])), arrow(p.apart(f, old.Default, row.Default))))
			}
		}
		v.sentences = p.few(v.sentences)
	} else if !sameValue(was.Default, is.Default) && was.Default.Kind() != ir.Never && is.Default.Kind() != ir.Never {
		v.say(p.phrase("Default: {0}.", arrow(p.apart(f, was.Default, is.Default))))
	}
	if was.Default.Kind() != ir.Never && is.Default.Kind() == ir.Never {
		v.say(p.phrase("Default: {0}.", arrow(p.label(f, was.Default), p.phrase("none"))))
	}
	switch old, now := was.Domain.Items, is.Domain.Items; {
	case sameDomain(was, is):
	case old != nil && now != nil:
		if gained := lacking(now, old); gained != nil {
			v.say(p.phrase("Can now be {0}.", p.or(p.labels(f, gained...))))
		}
		if lost := lacking(old, now); lost != nil {
			v.say(p.phrase("Can no longer be {0}.", p.or(p.labels(f, lost...))))
		}
	default:
		v.say(p.phrase("Limits: {0}.", p.newLimits(was, is)))
	}
	return v
}

func (p phrasing) holding(state *ir.Var) string {
	if state.Per == nil {
		return p.phrase("one value")
	}
	return p.phrase("a value for each of {0}", p.title(&state.Per.Info))
}

// newLimits writes a change of limits. If their first few items are the same, it writes those that are not.
func (p phrasing) newLimits(was, is *ir.Var) string {
	before, now := p.limits(&was.Domain, show.FormatOfVar(was)), p.limits(&is.Domain, show.FormatOfVar(is))
	if before != now {
		return arrow(before, now)
	}
	items := onBoth(both[*ir.Domain]{&was.Domain, &is.Domain}, func(d *ir.Domain) ir.Value {
		for d.Each != nil {
			d = d.Each
		}
		return ir.OfList(append(slices.Clip(d.Items), ends(d)...))
	})
	return arrow(excerpts(items[older].String(), items[newer].String()))
}

func ends(d *ir.Domain) []ir.Value {
	if d.Items != nil {
		return nil
	}
	return []ir.Value{ir.OfNum(d.Lo), ir.OfNum(d.Hi), ir.OfNum(d.Step)}
}

func (p phrasing) limits(d *ir.Domain, f show.Format) string {
	write := p.figure(f)
	switch span := p.phrase("{0} to {1}", write(d.Lo), write(d.Hi)); {
	case d.Each != nil:
		return p.phrase("a list of {0}", p.limits(d.Each, f))
	case d.Items != nil:
		return p.or(p.labels(f, d.Items...))
	case !d.Limited:
		return p.phrase("none")
	case d.Step.Sign() != 0:
		return p.phrase("{0} in steps of {1}", span, write(d.Step))
	default:
		return span
	}
}

func (p phrasing) compareBags(was, is *ir.Bag) (v verdict) {
	var items []ir.Value
	counts := map[string]*both[int64]{}
	for _, side := range []int{newer, older} {
		bag := both[*ir.Bag]{was, is}[side]
		for i, item := range bag.Items {
			id := idOf(item)
			if counts[id] == nil {
				counts[id], items = &both[int64]{}, append(items, item)
			}
			counts[id][side] += bag.Copies[i]
		}
	}
	var edits []string
	for _, item := range items {
		if n := counts[idOf(item)]; n[older] != n[newer] {
			edits = append(edits, p.phrase("{0} of {1}", counted(n[older], n[newer]), p.label("", item)))
		}
	}
	if edits != nil {
		v.say(p.phrase("Copies in the bag: {0}.", strings.Join(p.few(edits), ", ")))
	}
	if was.Total != is.Total {
		v.say(p.phrase("Draws until it refills: {0}.", counted(was.Total, is.Total)))
	}
	return v
}

func (p phrasing) compareTables(was, is *ir.Table, u usage, handed bool) (v verdict) {
	if u.matters(was, is) {
		if gained := lacking(is.Rows.Items(), was.Rows.Items()); gained != nil {
			v.say(p.phrase("Adds {0}.", p.and(p.labels("", gained...))))
		}
		if lost := lacking(was.Rows.Items(), is.Rows.Items()); lost != nil {
			v.say(p.phrase("Drops {0}.", p.and(p.labels("", lost...))))
		}
	}
	if was.Flag("ranked") && is.Flag("ranked") && !slices.IsSortedFunc(keptRows(was, is), func(a, b both[int]) int { return a[older] - b[older] }) {
		v.say(p.phrase("From worst to best, it now runs {0}.", p.and(p.labels("", is.Rows.Items()...))))
	}
	v.include("", p.compareColumns(was, is, u, handed))
	return v
}

// keptRows pairs the rows that have the same key.
func keptRows(was, is *ir.Table) (kept []both[int]) {
	for row, key := range is.Columns[0].Values {
		if old, found := was.Find(key); found {
			kept = append(kept, both[int]{old, row})
		}
	}
	return kept
}

// compareColumns reports the edits that rules pass on, and those that a game reads for itself.
func (p phrasing) compareColumns(was, is *ir.Table, u usage, handed bool) (v verdict) {
	if gained := p.columnsLacking(is, was, u.used); gained != nil {
		v.say(p.phrase("Now lists {0}.", p.and(gained)))
	}
	plumbing := u.used
	if handed {
		plumbing = u.weights
	}
	if lost := p.columnsLacking(was, is, plumbing); lost != nil {
		v.say(p.phrase("No longer lists {0}.", p.or(lost)))
	}
	kept := keptRows(was, is)
	for _, column := range is.Columns[1:] {
		at, found := was.Column(column.Name)
		if !found || p.IsLook(column) {
			continue
		}
		old := was.Columns[at]
		// Only the ratios of weights mean anything.
		read := handed && !(u.weights[column] && rescaled(old, column, kept))
		if !read && !u.matters(old, column) {
			continue
		}
		var edits []string
		for _, rows := range kept {
			if !sameValue(old.Values[rows[older]], column.Values[rows[newer]]) {
				edits = append(edits, p.phrase("{0} for {1}", arrow(excerpts(cell(old, rows[older]), cell(column, rows[newer]))), p.label("", ir.OfRow(is, rows[newer]))))
			}
		}
		if edits != nil {
			v.say(p.columnTitle(column) + ": " + strings.Join(p.few(edits), ", ") + ".")
		}
	}
	return v
}

// columnsLacking names a table's columns that another lacks, and that are no mere plumbing.
func (p phrasing) columnsLacking(table, other *ir.Table, plumbing flow.Uses) (titles []string) {
	for _, column := range table.Columns[1:] {
		if _, found := other.Column(column.Name); !found && !p.IsLook(column) && !plumbing[column] {
			titles = append(titles, p.columnTitle(column))
		}
	}
	return titles
}

func (p phrasing) columnTitle(column *ir.Column) string {
	if p.isEnglish() {
		return diag.Printable(column.Title)
	}
	return diag.Printable(uncapitalised(p.Column(column)))
}

// cell keeps a number as it is written, which may be 5% or 1 in 300, and likewise a range.
func cell(column *ir.Column, row int) string {
	if items := column.Values[row].Items(); column.Type.Kind == ir.Number || len(items) > 0 && items[0].Kind() == ir.Number {
		return strings.Trim(column.Cells[row].Text(), `" `)
	}
	return column.Values[row].String()
}
