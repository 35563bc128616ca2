// Package view works out what the workbench shows: a pack's controls, and the
// odds, curves, rolls and scenarios at some settings.
//
// It knows nothing of HTTP and remembers nothing between calls. Its types go to
// the page as JSON, and web/types.js describes them there. They hold users'
// text as it was written.
package view

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

// Outline is all that a pack offers, less what is @hidden. Its size is in proportion to the pack's.
type Outline struct {
	Title     string     `json:"title"`
	Stats     []Control  `json:"stats"`
	States    []Control  `json:"states"`
	Sources   []Source   `json:"sources"`
	Events    []Event    `json:"events"`
	Rules     []Rule     `json:"rules"` // and bags
	Bags      []About    `json:"bags"`
	Scenarios []Scenario `json:"scenarios"`
	Axes      []Axis     `json:"axes"`
	Lists     [][]Option `json:"lists"`
	Timed     bool       `json:"timed"` // time can change something
}

// About describes a declaration.
type About struct {
	Name string `json:"name"`
	show.Look
	Doc     string `json:"doc"`
	Assumed string `json:"assumed"`
}

// Source is a rank picker.
type Source struct {
	About
	Ranks   int      `json:"ranks"`
	Copies  int      `json:"copies"`
	Changes []string `json:"changes"` // the titles of stats
}

// Axis is what curves can go along.
type Axis struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Kind  string `json:"kind"` // "luck", "stat", "state" or "source"
}

// Event is a button.
type Event struct {
	About
	Heeded []string `json:"heeded"` // by these sources
}

// Rule is a card.
type Rule struct {
	About
	Params []Control `json:"params"`
	Random bool      `json:"random"`
}

// Scenario is one that can be run.
type Scenario struct {
	About
	Given Settings `json:"given"`
	// Changes names the settings that its lines change.
	Changes []string `json:"changes"`
	// Version stays the same while only other scenarios are edited.
	Version string `json:"version"`
}

// OutlineOf lists what a pack offers.
func OutlineOf(prog *ir.Program) *Outline {
	controls := newControls(prog)
	rule := func(info *ir.Info, body *ir.Node, params []*ir.Var) Rule {
		return Rule{about(info), shown(params, controls.of), body.Random}
	}
	rest := fingerprint(prog, prog.Scenarios)
	outline := &Outline{
		Title:   prog.Game.Title(""),
		Stats:   shown(prog.Stats, controls.of),
		States:  shown(prog.States, controls.of),
		Sources: shown(prog.Sources, sourceOf),
		Events:  shown(prog.Events, eventOf),
		Rules: append(shown(prog.Rules, func(r *ir.Rule) Rule { return rule(&r.Info, r.Body, r.Params) }),
			shown(prog.Bags, func(b *ir.Bag) Rule { return rule(&b.Info, b.Body, nil) })...),
		Bags: shown(prog.Bags, aboutDecl),
		Scenarios: shown(prog.Scenarios, func(s *ir.Scenario) Scenario {
			return Scenario{about(&s.Info), settingsOf(s.Given, ""), changedIn(s), digest(rest, s.Span.Text())}
		}),
		Axes: append(shown(slices.DeleteFunc(slices.Concat(prog.Stats, prog.States), func(v *ir.Var) bool { return !isNumber(v) }), axisOfVar),
			shown(prog.Sources, axisOfSource)...),
		Timed: slices.ContainsFunc(prog.Sources, func(s *ir.Source) bool { return len(s.Triggers) > 0 }),
	}
	outline.Lists = controls.lists
	return outline
}

// shown describes the declarations that are not hidden.
func shown[D ir.Decl, T any](decls []D, describe func(D) T) []T {
	all := []T{}
	for _, decl := range decls {
		if !decl.About().Flag("hidden") {
			all = append(all, describe(decl))
		}
	}
	return all
}

func about(info *ir.Info) About {
	return About{info.Name, show.LookOf(info, ""), info.Description(""), info.Note("assumed")}
}

func aboutDecl[D ir.Decl](decl D) About { return about(decl.About()) }

func changedIn(s *ir.Scenario) []string {
	names := []string{}
	for statement := range flow.Statements(s) {
		if name := statement.Setting.Name(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func sourceOf(s *ir.Source) Source {
	return Source{about(&s.Info), s.Ranks, s.Copies, shown(flow.StatsChanged(s), func(v *ir.Var) string { return v.Title("") })}
}

func axisOfVar(v *ir.Var) Axis {
	switch {
	case v.IsState:
		return Axis{v.Name, v.Title(""), "state"}
	case v.Flag("luck"):
		return Axis{v.Name, v.Title(""), "luck"}
	}
	return Axis{v.Name, v.Title(""), "stat"}
}

func axisOfSource(s *ir.Source) Axis { return Axis{s.Name, s.Title(""), "source"} }

func eventOf(e *ir.Event) Event {
	event := Event{about(&e.Info), []string{}}
	for _, t := range slices.Concat(e.Fires, e.Ends) {
		event.Heeded = append(event.Heeded, t.Source.Name)
	}
	slices.Sort(event.Heeded)
	event.Heeded = slices.Compact(event.Heeded)
	return event
}
