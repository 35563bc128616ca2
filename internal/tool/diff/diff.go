// Package diff says what changed for players between two packs.
//
// It compares behaviour, not text. Two rules that are written alike are equal
// without more ado; any others are solved side by side, at the same settings.
// Past the solver's limits their main figures are compared, by estimates if those are allowed.
// Whatever it could not compare in full is reported beside the changes.
package diff

import (
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// The kinds of change.
const (
	added   = "added"
	removed = "removed"
	changed = "changed"
)

// Change is one declaration that was added, removed or changed.
type Change struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Message string   `json:"message"`
	At      study.At `json:"at"`

	title     string
	sentences []string
	decl      ir.Decl
	// gist is the sentences that a player needs. It is empty for plumbing, whose effect other changes tell.
	gist []string
}

// Note is a remark on a declaration, which is no change.
type Note struct {
	Name    string `json:"name"`
	Message string `json:"message"`

	title     string
	sentences []string
}

// Report is how two packs differ, in the order of the newer.
type Report struct {
	Changes []Change `json:"changes"`
	// NotCompared holds what showed no change, but was not tried at every setting.
	NotCompared []Note `json:"not_compared"`
	Notes       []Note `json:"notes"`
	// Stopped is set if something was not compared because of a limit.
	Stopped bool `json:"-"`

	phrasing phrasing
	packs    both[*ir.Program]
}

// both holds something of the older pack, and of the newer.
type both[T any] [2]T

const older, newer = 0, 1

func onBoth[T, U any](b both[T], f func(T) U) both[U] { return both[U]{f(b[older]), f(b[newer])} }

// verdict is what a comparison found.
type verdict struct {
	sentences []string // none if nothing changed
	details   []string // those of them that only give an example of the others
	at        study.At
	doubt     string // why there may be a change that was not found
	stopped   bool   // by a limit
}

func (v *verdict) say(sentence string) { v.sentences = append(v.sentences, sentence) }

// show keeps the first setting that shows a change.
func (v *verdict) show(at study.At) {
	if v.at == nil {
		v.at = at
	}
}

// include takes in the verdict on a part, and starts each of its sentences with a label.
func (v *verdict) include(label string, part verdict) {
	for _, sentence := range part.sentences {
		v.say(label + sentence)
	}
	v.show(part.at)
	if v.doubt == "" || part.stopped && !v.stopped {
		v.doubt, v.stopped = part.doubt, part.stopped
	}
}

// entry is a declaration of either pack, with its twin, and what is found of them.
type entry struct {
	decls both[ir.Decl] // one is nil if its pack lacks it
	verdict
	trial    *ruleTrial          // if a game can roll both
	triggers []both[*ir.Trigger] // those of a source that both packs have
}

type comparer struct {
	phrasing
	ctx       context.Context
	packs     both[*explore.Pack]
	twins     twinning
	estimates study.Estimates
}

// Options say how hard to look, and in what language to tell. The zero value works.
type Options struct {
	Lang      string
	Limits    solve.Limits
	Estimates study.Estimates
}

// Compare returns what changed. Its only error is the context's.
func Compare(ctx context.Context, from, to *ir.Program, opts Options) (*Report, error) {
	packs := both[*explore.Pack]{explore.New(from, opts.Limits), explore.New(to, opts.Limits)}
	c := &comparer{phrasing{words.New(to, opts.Lang)}, ctx, packs, findTwins(from, to), opts.Estimates}
	entries := c.entries()
	if err := study.InParallel(len(entries), func(i int) error {
		c.compareAlone(entries[i])
		return ctx.Err()
	}); err != nil {
		return nil, err
	}
	c.compareSharing(entries)
	c.compareOrder(entries)
	u := c.usage(entries)
	handed := c.compareHanded(entries, u)
	r := &Report{Changes: []Change{}, NotCompared: []Note{}, Notes: []Note{}, phrasing: c.phrasing, packs: both[*ir.Program]{from, to}}
	for _, e := range entries {
		// What a hidden table holds shows in the rules that read it, unless they hand its rows to the game.
		if is, ok := e.decls[newer].(*ir.Table); ok && e.decls[older] != nil && !(is.Flag("hidden") && u.used[is] && !handed[is]) {
			e.verdict = c.compareTables(e.decls[older].(*ir.Table), is, u, handed[is])
		}
	}
	folds := c.plumbing(entries, u, handed)
	for _, e := range entries {
		r.add(c, e.decls, e.verdict, u, folds(e))
	}
	r.Notes = append(r.Notes, c.editedScenarios()...)
	return r, ctx.Err()
}

// editedScenarios notes those whose text differs. The game plays none, so that is no change for players.
func (c *comparer) editedScenarios() (notes []Note) {
	message := c.phrase("This scenario was edited. Play both with luck sim to see what that does.")
	text := func(s ir.Decl) string { return strings.Join(strings.Fields(s.About().Span.Text()), "") }
	for _, s := range c.packs[newer].Scenarios {
		if was := c.twins[s]; was != nil && text(was) != text(s) {
			notes = append(notes, Note{s.Name, message, diag.Printable(s.Title(c.Code())), []string{message}})
		}
	}
	return notes
}

// compareAlone compares all but tables, which matter as the rules that read them do.
func (c *comparer) compareAlone(e *entry) {
	was, is := e.decls[older], e.decls[newer]
	if was == nil || is == nil {
		return
	}
	switch is := is.(type) {
	case *ir.Var:
		e.verdict = c.compareVars(was.(*ir.Var), is)
	case *ir.Source:
		e.verdict, e.triggers = c.compareSources(both[*ir.Source]{was.(*ir.Source), is})
	case *ir.Bag:
		e.trial = c.newTrial(onBoth(e.decls, asRule), false)
		if was, ok := was.(*ir.Bag); ok {
			e.verdict = c.compareBags(was, is)
		} else {
			e.verdict = e.trial.compare()
		}
	case *ir.Rule:
		// What a hidden helper does shows in its callers.
		if guarded := !c.packs[newer].IsTop(is); !guarded || !is.Flag("hidden") {
			e.trial = c.newTrial(onBoth(e.decls, asRule), guarded)
			e.verdict = e.trial.compare()
		}
	}
}

// asRule returns a rule, or one that draws from a bag.
func asRule(decl ir.Decl) *ir.Rule {
	if bag, ok := decl.(*ir.Bag); ok {
		return &ir.Rule{Info: bag.Info, Query: bag.Query}
	}
	return decl.(*ir.Rule)
}

func (r *Report) add(c *comparer, pair both[ir.Decl], v verdict, u usage, isPlumbing bool) {
	decl, side, kind := pair[newer], newer, changed
	if decl == nil {
		decl, side, kind = pair[older], older, removed
	} else if pair[older] == nil {
		kind = added
	}
	info := decl.About()
	heading := diag.Printable(info.Title(c.Code()))
	note := func(message string) Note { return Note{info.Name, message, heading, []string{message}} }
	switch {
	case kind != changed && u.isNoNews(decl):
		if kind == removed && (info.Keyword == "state" || info.Keyword == "bag") {
			r.Notes = append(r.Notes, note(c.phrase("It is gone, so saves will lose it. If it was renamed, keep the old name with @was.")))
		}
	case kind != changed:
		v = c.introduce(decl, side)
	case pair[older].About().Name != info.Name:
		r.Notes = append(r.Notes, note(c.phrase("Renamed from {0}.", pair[older].About().Name)))
	}
	if v.sentences != nil {
		gist := slices.DeleteFunc(slices.Clone(v.sentences), func(s string) bool { return isPlumbing || slices.Contains(v.details, s) })
		r.Changes = append(r.Changes, Change{info.Name, kind, strings.Join(v.sentences, " "), v.at, heading, v.sentences, decl, gist})
	}
	if v.doubt != "" && (v.sentences == nil || v.stopped) {
		r.NotCompared, r.Stopped = append(r.NotCompared, note(v.doubt)), r.Stopped || v.stopped
	}
}
