package view

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Scene is an actor, and the arguments of the rules, as the page describes them.
type Scene struct {
	Set   Settings `json:"set"`
	After []string `json:"after"` // events and waits, as for --after, and marks
	Seed  uint64   `json:"seed"`  // for scenarios, and for triggers that roll
}

// Notice is a warning about a scene.
type Notice struct {
	Text    string `json:"text"`
	Setting string `json:"setting,omitempty"` // the name in Set that is left out
	Step    string `json:"step,omitempty"`    // or the item of After
	Typed   string `json:"typed,omitempty"`   // the setting's values, with commas between
	Reason  string `json:"reason,omitempty"`
}

// Spelling is a value that was typed in another way than the page writes it.
type Spelling struct {
	Setting string `json:"setting"`
	Typed   string `json:"typed"`
	Written string `json:"written"`
}

// Stage is a scene on one version of a pack.
type Stage struct {
	// Notices tell of the parts of the scene that do not fit the pack, and are left out.
	Notices []Notice

	version   string
	scene     Scene // what does fit
	spellings []Spelling
	play      study.Scene
	marks     []mark
	at        study.At
	args      map[*ir.Var]ir.Value
}

// NewStage checks a scene against a pack. No two packs may share a version.
func NewStage(pack *actor.Pack, version string, scene Scene, limits solve.Limits) *Stage {
	s := &Stage{version: version, scene: Scene{Set: Settings{}, Seed: scene.Seed}, args: map[*ir.Var]ir.Value{}}
	s.play = study.Scene{Pack: pack, Seed: &scene.Seed, Limits: limits, Estimates: study.Estimates{Allowed: true}}
	for _, name := range slices.Sorted(maps.Keys(scene.Set)) {
		s.set(name, scene.Set[name])
	}
	s.readSteps(scene.After)
	return s
}

func (s *Stage) program() *ir.Program { return s.play.Pack.Program() }

func (s *Stage) set(name string, texts []string) {
	if len(texts) == 0 {
		return
	}
	typed := strings.Join(texts, ",")
	at, err := read(s.program(), name, texts)
	if err != nil {
		err.Hint = cmp.Or(s.expressionHint(name, typed), err.Hint)
		s.leaveOut(Notice{Setting: name, Typed: typed}, name+" = "+typed, err)
		return
	}
	if last := at[len(at)-1]; last.Var != nil {
		texts = []string{written(show.FormatOfVar(last.Var), last.Value())}
		if texts[0] != typed {
			s.spellings = append(s.spellings, Spelling{name, typed, texts[0]})
		}
		if isParameter(last) {
			s.args[last.Var], at = last.Value(), nil
		}
	}
	s.scene.Set[name], s.at = texts, append(s.at, at...)
}

// expressionHint tells where a roll can be an argument, if one was typed as a parameter's value.
func (s *Stage) expressionHint(name, typed string) string {
	target, problem := targetOf(s.program(), name)
	if problem != nil || !isParameter(target) {
		return ""
	}
	if q, err := check.Query(s.program(), typed, nil); err != nil || q.Body.Fixed() {
		return ""
	}
	owner, _, _ := strings.Cut(name, ".")
	return "This box takes one value. For an expression, use Ask: " + s.call(s.program().ByName[owner].(*ir.Rule), target.Var, typed) + "."
}

func (s *Stage) leaveOut(notice Notice, what string, why *diag.Error) {
	notice.Reason = strings.TrimSpace(why.Message + ". " + why.Hint)
	notice.Text = diag.Shorten(what, 60) + " is left out: " + notice.Reason
	s.Notices = append(s.Notices, notice)
}

// exprOf returns what a question asks here. A card's rule takes this stage's arguments, or else this version's defaults.
func (s *Stage) exprOf(question Question) string {
	rule, found := s.program().ByName[question.Expr].(*ir.Rule)
	if !question.Card || !found || len(rule.Params) == 0 {
		return question.Expr
	}
	return s.call(rule, nil, "")
}

// call writes a rule with its arguments. One of them, unless that is nil, is an expression instead.
func (s *Stage) call(rule *ir.Rule, one *ir.Var, expr string) string {
	args := make([]string, len(rule.Params))
	for i, param := range rule.Params {
		value, set := s.args[param]
		if !set {
			value = explore.Start(s.program(), param)
		}
		if args[i] = literal(show.FormatOfVar(param), value); param == one {
			args[i] = expr
		}
	}
	return rule.Name + "(" + strings.Join(args, ", ") + ")"
}

func (s *Stage) query(question Question) (*ir.Query, error) {
	return check.Query(s.program(), s.exprOf(question), nil)
}

// actor returns a new actor with the settings, after the events and waits. It
// is a clone, which has no frames that reading it would write to.
func (s *Stage) actor(ctx context.Context) (*actor.Actor, error) {
	a, err := s.actorAt(ctx, s.at)
	if err != nil {
		return nil, err
	}
	return a.Clone(), nil
}

// without returns the settings of every other name.
func (s *Stage) without(name string) study.At {
	return slices.DeleteFunc(slices.Clone(s.at), func(set ir.Setting) bool { return set.Name() == name })
}

// describe puts some settings into words, and then some events.
func (s *Stage) describe(set Settings, after []string) string {
	const longest = 200 // of one list
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if _, isBag := s.program().ByName[name].(*ir.Bag); isBag {
			parts = append(parts, diag.Shorten(strings.Join(set[name], " and "), longest)+" "+study.DrawnFrom+name)
		} else {
			parts = append(parts, name+" = "+diag.Shorten(strings.Join(set[name], " and "), longest))
		}
	}
	text := cmp.Or(strings.Join(parts, ", "), "the defaults")
	if len(after) > 0 {
		text += ", after " + diag.Shorten(describeSteps(after), longest)
	}
	return text
}

// caption says what a chart's figures are for, since a saved one has no page around it.
func (p Pair) caption(describe func(*Stage) string) string {
	text := "With " + describe(p.Now) + "."
	if p.Pinned != nil {
		text += " Pinned: " + describe(p.Pinned) + p.pinnedSave() + "."
	}
	return text
}

func (p Pair) pinnedSave() string {
	if p.Pinned.version == p.Now.version {
		return ""
	}
	return ", on an earlier save"
}
