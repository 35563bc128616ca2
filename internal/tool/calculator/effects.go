package calculator

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/stack"
)

type effect struct {
	Name          string   `json:"name"`
	Label         string   `json:"label"`
	Doc           string   `json:"doc"`
	Group         string   `json:"group"`
	Unit          ir.Unit  `json:"unit"`
	LowerIsBetter bool     `json:"lowerIsBetter"`
	Controls      []string `json:"controls"`
	Memory        []int32  `json:"memory"`
	Stacks        *stacks  `json:"stacks,omitempty"`
}

type stacks struct {
	Item  int `json:"item"`
	Count int `json:"count"`
}

// effects returns the rules and bags on offer. The main ones come first, as the game groups
// them; then helpers, and rolls that luck does not reach.
func (b *builder) effects(ctx context.Context, only string) (effects []effect) {
	var influences []*flow.Influence
	for _, stat := range b.prog.Stats {
		if stat.Flag("luck") {
			influences = append(influences, flow.InfluenceOf(ctx, b.prog, stat))
		}
	}
	calls := flow.NewCallGraph(b.prog.Rules)
	var main, others []*ir.Rule
	for _, decl := range b.prog.Decls {
		rule, isRule := decl.(*ir.Rule)
		if bag, ok := decl.(*ir.Bag); ok {
			rule = &ir.Rule{Info: bag.Info, Query: bag.Query}
		}
		if rule == nil || rule.Flag("hidden") || only != "" && rule.Name != only {
			continue
		}
		lucky := slices.ContainsFunc(influences, func(in *flow.Influence) bool { return in.Reaches(rule.Body) })
		named := rule.Name == only || rule.Flag("headline") || rule.Note("group") != ""
		switch {
		case named || (lucky || influences == nil && rule.Body.Random) && (!isRule || calls.IsTop(rule)):
			main = append(main, rule)
		case lucky || rule.Body.Random || influences == nil && len(rule.Params)+len(rule.Body.Stats)+len(rule.Body.Reads) > 0:
			others = append(others, rule)
		}
	}
	// With no headline to say so, a roll is likelier to be the point than a sum.
	slices.SortStableFunc(main, func(x, y *ir.Rule) int { return interest(x) - interest(y) })
	groups := show.Groups(b.prog, main, b.Code())
	for i, group := range append(groups, show.Group[*ir.Rule]{Members: others}) {
		if i > 0 {
			group.Title = cmp.Or(group.Title, b.Phrase("Other effects"))
		}
		for _, rule := range group.Members {
			effects = append(effects, b.effect(rule, group.Title))
		}
	}
	return effects
}

func interest(rule *ir.Rule) int {
	if rule.Body.Random || rule.Note("group") != "" {
		return 0
	}
	return 1
}

func (b *builder) effect(rule *ir.Rule, group string) effect {
	e := effect{
		Name: rule.Name, Label: b.Heading(&rule.Info), Doc: b.about(&rule.Info, restsOnGuess(rule)), Group: group, Unit: rule.Unit,
		LowerIsBetter: rule.Note("better") == "lower", Controls: b.controlsOf(rule), Memory: []int32{},
	}
	for _, cell := range flow.CellsThatMatter(rule.Body) {
		if rule.Body.Sets.Has(int(cell)) {
			e.Memory = append(e.Memory, cell)
		}
	}
	if fields := stack.InListOf(rule); fields != nil {
		e.Stacks = &stacks{fields.Item, fields.Count}
	}
	return e
}

// restsOnGuess reports whether a rule uses anything that is @assumed.
func restsOnGuess(rule *ir.Rule) bool {
	uses := flow.Uses{}
	uses.Add(rule.Body)
	for used := range uses {
		if decl, ok := used.(ir.Decl); ok && decl.About().Flag("assumed") {
			return true
		}
	}
	return false
}

// about returns a declaration's docs, and whether it is a guess or rests on one.
func (b *builder) about(info *ir.Info, restsOnGuess bool) string {
	doc := b.Doc(info)
	if restsOnGuess || info.Flag("assumed") {
		doc += " " + b.Phrase("Partly assumed.") + " " + b.Assumed(info)
	}
	return strings.Join(strings.Fields(doc), " ")
}
