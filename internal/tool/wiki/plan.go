package wiki

import (
	"slices"

	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// topic is a rule, or a trigger's roll, that a player is told of in sight.
type topic struct {
	ir.Decl // the rule, or the trigger's source
	rule    *ir.Rule
	name    page.Text
	gate    *survey.Gate // or nil
}

// plan sorts a pack's rules by what a player wants of each. What it leaves out is only for reference.
type plan struct {
	topics   []*topic              // what luck changes or, in a pack without luck, all that is rolled
	rolls    []*topic              // the named rolls that several of those share
	users    map[*ir.Rule][]*topic // of each roll
	others   []*topic              // drop tables and pity that luck leaves alone
	serving  map[*ir.Rule]bool     // those that a topic uses
	headline bool                  // the pack names its main topics
}

func (g *guide) makePlan() {
	g.users, g.serving = map[*ir.Rule][]*topic{}, map[*ir.Rule]bool{}
	g.headline = slices.ContainsFunc(g.study.Rules, func(r *ir.Rule) bool { return r.Flag("headline") })
	annotated := slices.ContainsFunc(g.study.Rules, isAnnotated)
	aliased, inOthers := map[*ir.Rule]bool{}, map[*ir.Rule]bool{}
	for _, cycle := range slices.Backward(g.study.Groups) { // callers first
		for _, rule := range cycle {
			stands := isAnnotated(rule) || g.users[rule] == nil && (!g.serving[rule] || aliased[rule] || !annotated && g.standsAlone(rule))
			switch t := (&topic{Decl: rule, rule: rule, name: g.Label(&rule.Info)}); {
			case !visible(rule) || !stands:
			case len(g.study.Lucks) == 0 || g.isAffected(rule):
				g.addTopic(t)
				g.serving[rule], aliased[rule.Body.Rule] = true, len(rule.Body.Args) == 0
			case g.isOther(rule, inOthers[rule]):
				g.others, inOthers[rule] = append(g.others, t), true
			}
			for _, called := range rule.Calls {
				g.serving[called], inOthers[called] = g.serving[called] || g.serving[rule], inOthers[called] || inOthers[rule]
			}
		}
	}
	for trigger, clause := range flow.Clauses(g.study.Sources...) {
		g.addClause(trigger, clause)
	}
	order := map[ir.Decl]int{}
	for i, decl := range g.study.Decls {
		order[decl] = i
		rule, isRule := decl.(*ir.Rule)
		if isRule && g.isShared(rule) {
			g.rolls = append(g.rolls, &topic{Decl: rule, rule: rule, name: g.Label(&rule.Info)})
		}
		if isRule && len(g.study.Lucks) == 0 && !g.study.IsTop(rule) {
			order[decl] += len(g.study.Decls)
		}
	}
	byOrder := func(a, b *topic) int { return order[a.Decl] - order[b.Decl] }
	g.topics = slices.DeleteFunc(g.topics, func(t *topic) bool { return g.isShared(t.rule) })
	slices.SortStableFunc(g.topics, byOrder)
	slices.SortStableFunc(g.others, byOrder)
	for _, roll := range g.rolls {
		slices.SortStableFunc(g.users[roll.rule], byOrder)
	}
	slices.SortStableFunc(g.rolls, func(a, b *topic) int { return len(g.users[b.rule]) - len(g.users[a.rule]) })
}

func isAnnotated(rule *ir.Rule) bool { return rule.Flag("headline") || rule.Note("group") != "" }

// standsAlone reports whether a rule that others use is a roll in its own right: a drop, or a chance.
func (g *guide) standsAlone(rule *ir.Rule) bool {
	kind := rule.Body.Type.Kind
	return rule.Body.Random && len(rule.Params) == 0 && kind != ir.Number && kind != ir.Record
}

// isOther reports whether a rule that luck leaves alone is still worth a section: a headline,
// a chest, or pity that is no mere guess. What another such rule uses must stand alone.
func (g *guide) isOther(rule *ir.Rule, used bool) bool {
	if g.study.Stacks(rule) != nil && (!used || isAnnotated(rule) || g.standsAlone(rule)) {
		return true
	}
	return rule.Flag("headline") || survey.HasMemory(rule) && !rule.Flag("assumed") && !used
}

func (g *guide) addTopic(t *topic) {
	g.topics = append(g.topics, t)
	if t.gate = g.gateOf(t.rule); t.gate != nil {
		g.users[t.gate.Roll] = append(g.users[t.gate.Roll], t)
	}
}

// addClause makes a topic of a trigger's roll that luck reaches, unless it only passes on that of a rule.
func (g *guide) addClause(trigger *ir.Trigger, clause *ir.Query) {
	ownLuck := false
	clause.Body.Walk(func(n *ir.Node) bool {
		named := n.Op == ir.Call && visible(n.Rule)
		ownLuck = ownLuck || !named && (len(n.Args) == 0 || n.Op == ir.Call) && g.study.Reaches(n)
		return true
	})
	if visible(trigger.Source) && ownLuck {
		if t := g.clauseTopic(trigger, clause); g.isAffected(t.rule) {
			g.addTopic(t)
		}
	}
}

func (g *guide) clauseTopic(trigger *ir.Trigger, clause *ir.Query) *topic {
	source := trigger.Source
	return &topic{Decl: source, rule: survey.AsRule(source, clause), name: g.Say("{0}: {1}", g.Label(&source.Info), g.clauseName(trigger, clause))}
}

func (g *guide) isShared(roll *ir.Rule) bool { return roll.Keyword == "rule" && len(g.users[roll]) > 1 }

func (g *guide) sharesRoll(t *topic) bool { return t.gate != nil && g.isShared(t.gate.Roll) }

// needsSection reports whether a topic has more to it than a row of a table can say.
func (g *guide) needsSection(t *topic) bool {
	const few = 3
	switch kind := t.rule.Body.Type.Kind; {
	case len(g.study.Lucks) == 0 || g.study.Stacks(t.rule) != nil || survey.HasMemory(t.rule):
		return true
	case g.sharesRoll(t) || t.rule.Keyword != "rule":
		return false
	case g.headline:
		return t.rule.Flag("headline")
	default:
		return len(g.topics) <= few || kind != ir.Number && kind != ir.Bool && t.rule.Body.Random && t.gate == nil
	}
}

func (g *guide) effectsOn(rule *ir.Rule) []survey.Effect {
	if g.effects[rule] == nil {
		g.effects[rule] = g.study.Effects(rule)
	}
	return g.effects[rule]
}

// statsThat returns the luck stats whose effects have one of the verdicts.
func statsThat(effects []survey.Effect, verdicts ...survey.Verdict) (stats []*ir.Var) {
	for _, e := range effects {
		if slices.Contains(verdicts, e.Verdict) {
			stats = append(stats, e.Stat)
		}
	}
	return stats
}

// isAffected reports whether luck changes a rule, or has not been shown not to.
func (g *guide) isAffected(rule *ir.Rule) bool {
	return slices.ContainsFunc(g.effectsOn(rule), func(e survey.Effect) bool { return e.Verdict > survey.Idle })
}

// isDirect reports whether luck changes a rule, and has no roundabout way to it that words would leave out.
func (g *guide) isDirect(rule *ir.Rule) bool {
	effects := g.effectsOn(rule)
	return statsThat(effects, survey.Matters) != nil && !slices.ContainsFunc(effects, func(e survey.Effect) bool { return len(e.Through) > 0 })
}

func (g *guide) gateOf(rule *ir.Rule) *survey.Gate {
	if !g.isDirect(rule) {
		return nil
	}
	return g.study.Gate(rule)
}
