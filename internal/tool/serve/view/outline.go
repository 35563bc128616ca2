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
	"github.com/luck-engine/luck/internal/study"
)

// Outline is all that a pack offers, less what is @hidden.
type Outline struct {
	Title     string     `json:"title"`
	Stats     []Control  `json:"stats"`
	States    []Control  `json:"states"`
	Sources   []Source   `json:"sources"`
	Events    []Event    `json:"events"`
	Rules     []Rule     `json:"rules"` // and bags
	Scenarios []Scenario `json:"scenarios"`
	// Changers holds, for each stat, the sources that can change it and the stats that it follows.
	Changers map[string][]string `json:"changers"`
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
	Ranks  int `json:"ranks"`
	Copies int `json:"copies"`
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
	Reads  []string  `json:"reads"` // its stats; see Outline.Changers
}

// Scenario is one that can be run.
type Scenario struct {
	About
	Given string `json:"given"` // its own settings
}

// OutlineOf lists what a pack offers.
func OutlineOf(prog *ir.Program) *Outline {
	control := func(v *ir.Var) Control { return controlOf(prog, v) }
	rule := func(info *ir.Info, body *ir.Node, params []*ir.Var) Rule {
		r := Rule{About: about(info), Params: shown(params, control), Random: body.Random, Reads: []string{}}
		for _, stat := range body.Stats {
			r.Reads = append(r.Reads, prog.Stat(int(stat)).Name)
		}
		return r
	}
	return &Outline{
		Title:   prog.Game.Title(""),
		Stats:   shown(prog.Stats, control),
		States:  shown(prog.States, control),
		Sources: shown(prog.Sources, func(s *ir.Source) Source { return Source{about(&s.Info), s.Ranks, s.Copies} }),
		Events:  shown(prog.Events, eventOf),
		Rules: append(shown(prog.Rules, func(r *ir.Rule) Rule { return rule(&r.Info, r.Body, r.Params) }),
			shown(prog.Bags, func(b *ir.Bag) Rule { return rule(&b.Info, b.Body, nil) })...),
		Scenarios: shown(prog.Scenarios, scenarioOf),
		Changers:  changersOf(prog),
	}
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

func scenarioOf(s *ir.Scenario) Scenario {
	return Scenario{about(&s.Info), study.At(s.Given).String()}
}

func eventOf(e *ir.Event) Event {
	event := Event{about(&e.Info), []string{}}
	for _, t := range slices.Concat(e.Fires, e.Ends) {
		event.Heeded = append(event.Heeded, t.Source.Name)
	}
	slices.Sort(event.Heeded)
	event.Heeded = slices.Compact(event.Heeded)
	return event
}

func changersOf(prog *ir.Program) map[string][]string {
	changers := map[string][]string{}
	followed := map[*ir.Var]ir.Indexes{}
	for _, s := range prog.Sources {
		changers[s.Rank.Name] = []string{s.Name}
		for change := range flow.Changes(s) {
			changers[change.Stat.Name] = append(changers[change.Stat.Name], s.Name)
			if change.Live != nil {
				followed[change.Stat] = ir.Union(followed[change.Stat], change.Live.Body.Stats)
			}
		}
	}
	for _, v := range prog.LiveStats {
		names := changers[v.Name]
		for _, index := range followed[v] {
			stat := prog.Stat(int(index))
			names = append(append(names, stat.Name), changers[stat.Name]...)
		}
		slices.Sort(names)
		changers[v.Name] = slices.Compact(names)
	}
	return changers
}
