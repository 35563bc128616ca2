package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// compareVars compares the defaults and limits of a stat, state or parameter.
func compareVars(was, is *ir.Var) (v verdict) {
	f := show.FormatOfVar(is)
	if (was.Per == nil) != (is.Per == nil) {
		v.say("It holds %s.", nowAndThen(holding(was), holding(is)))
	} else if is.Per != nil {
		for _, rows := range keptRows(was.Per, is.Per) {
			if old, row := was.Rows[rows[older]], is.Rows[rows[newer]]; !sameValue(old.Default, row.Default) {
				v.say("Default for %s: %s.", label("", ir.OfRow(is.Per, rows[newer])), arrow(apart(f, old.Default, row.Default)))
			}
		}
		v.sentences = few(v.sentences)
	} else if !sameValue(was.Default, is.Default) && was.Default.Kind() != ir.Never && is.Default.Kind() != ir.Never {
		v.say("Default: %s.", arrow(apart(f, was.Default, is.Default)))
	}
	if was.Default.Kind() != ir.Never && is.Default.Kind() == ir.Never {
		v.say("Default: %s.", arrow(label(f, was.Default), "none"))
	}
	switch old, now := was.Domain.Items, is.Domain.Items; {
	case sameDomain(was, is):
	case old != nil && now != nil:
		if gained := lacking(now, old); gained != nil {
			v.say("Can now be %s.", series(labels(f, gained), "or"))
		}
		if lost := lacking(old, now); lost != nil {
			v.say("Can no longer be %s.", series(labels(f, lost), "or"))
		}
	default:
		v.say("Limits: %s.", arrow(limits(&was.Domain, show.FormatOfVar(was)), limits(&is.Domain, f)))
	}
	return v
}

func holding(state *ir.Var) string {
	if state.Per == nil {
		return "one value"
	}
	return "a value for each of " + title(&state.Per.Info)
}

func limits(d *ir.Domain, f show.Format) string {
	switch ends := f.Value(ir.OfNum(d.Lo)) + " to " + f.Value(ir.OfNum(d.Hi)); {
	case d.Each != nil:
		return "a list of " + limits(d.Each, f)
	case d.Items != nil:
		return series(labels(f, d.Items), "or")
	case !d.Limited:
		return "none"
	case d.Step.Sign() != 0:
		return ends + " in steps of " + f.Value(ir.OfNum(d.Step))
	default:
		return ends
	}
}

func compareBags(was, is *ir.Bag) (v verdict) {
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
			edits = append(edits, fmt.Sprintf("%d → %d of %s", n[older], n[newer], label("", item)))
		}
	}
	if edits != nil {
		v.say("Copies in the bag: %s.", strings.Join(few(edits), ", "))
	}
	if was.Total != is.Total {
		v.say("Draws until it refills: %d → %d.", was.Total, is.Total)
	}
	return v
}

func compareTables(was, is *ir.Table, u usage, handed bool) (v verdict) {
	if u.matters(was, is) {
		if gained := lacking(is.Rows.Items(), was.Rows.Items()); gained != nil {
			v.say("Adds %s.", series(labels("", gained), "and"))
		}
		if lost := lacking(was.Rows.Items(), is.Rows.Items()); lost != nil {
			v.say("Drops %s.", series(labels("", lost), "and"))
		}
	}
	if was.Flag("ranked") && is.Flag("ranked") && !slices.IsSortedFunc(keptRows(was, is), func(a, b both[int]) int { return a[older] - b[older] }) {
		v.say("From worst to best, it now runs %s.", series(labels("", is.Rows.Items()), "and"))
	}
	v.include("", compareColumns(was, is, u, handed))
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
func compareColumns(was, is *ir.Table, u usage, handed bool) (v verdict) {
	if gained := columnsLacking(is, was, u.used); gained != nil {
		v.say("Now lists %s.", series(gained, "and"))
	}
	plumbing := u.used
	if handed {
		plumbing = u.weights
	}
	if lost := columnsLacking(was, is, plumbing); lost != nil {
		v.say("No longer lists %s.", series(lost, "or"))
	}
	kept := keptRows(was, is)
	for _, column := range is.Columns[1:] {
		at, found := was.Column(column.Name)
		if !found || english.IsLook(column) {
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
				edits = append(edits, arrow(cell(old, rows[older]), cell(column, rows[newer]))+" for "+label("", ir.OfRow(is, rows[newer])))
			}
		}
		if edits != nil {
			v.say("%s: %s.", diag.Printable(column.Title), strings.Join(few(edits), ", "))
		}
	}
	return v
}

// columnsLacking names a table's columns that another lacks, and that are no mere plumbing.
func columnsLacking(table, other *ir.Table, plumbing flow.Uses) (titles []string) {
	for _, column := range table.Columns[1:] {
		if _, found := other.Column(column.Name); !found && !english.IsLook(column) && !plumbing[column] {
			titles = append(titles, diag.Printable(column.Title))
		}
	}
	return titles
}

// cell keeps a number as it is written, which may be 5% or 1 in 300, and likewise a range.
func cell(column *ir.Column, row int) string {
	if items := column.Values[row].Items(); column.Type.Kind == ir.Number || len(items) > 0 && items[0].Kind() == ir.Number {
		return diag.Shorten(strings.Trim(column.Cells[row].Text(), `" `), 60)
	}
	return column.Values[row].Brief()
}

// introduce describes what only one pack has.
func (c *comparer) introduce(decl ir.Decl, side int) (v verdict) {
	info := decl.About()
	doc := diag.Printable(strings.Join(strings.Fields(info.Description("")), " "))
	switch {
	case side == older && info.Keyword != "source":
		v.say("This %s is gone.", info.Keyword)
		return v
	case side == older:
		v.say("This source is gone, with all that it gave.")
	case doc == "":
		v.say("A new %s.", info.Keyword)
	default:
		v.say("%s", doc)
	}
	switch decl := decl.(type) {
	case *ir.Var:
		v.say("Default: %s.", label(show.FormatOfVar(decl), decl.Default))
		if decl.Domain.Limited || decl.Domain.Items != nil {
			v.say("Limits: %s.", limits(&decl.Domain, show.FormatOfVar(decl)))
		}
	case *ir.Table:
		if decl.Len() > 0 {
			v.say("Rows: %s.", series(labels("", decl.Rows.Items()), "and"))
		}
	case *ir.Source:
		v.sentences = append(v.sentences, c.describeEffects(decl)...)
		if decl.Ranks > 1 {
			v.say("Top rank: %d.", decl.Ranks)
		}
		if decl.Copies > 1 {
			v.say("Most copies: %d.", decl.Copies)
		}
		v.at = atRank(decl, 1)
	default:
		if rule := asRule(decl); !rule.NeedsArguments() {
			probe := c.packs[side].Probe()
			defer probe.Close()
			d, err := probe.Results(c.ctx, rule, nil)
			if err == nil && (doc == "" || d.Len() > 1) && kindOf(d) != ir.Record && kindOf(d) != ir.List {
				v.say("By default: %s.", overview(show.Format(rule.Unit), d))
			}
		}
	}
	return v
}
