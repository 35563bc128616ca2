package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/export"
)

// subject is a pack, as a report of a difference shows it.
type subject struct{ name, text string }

// step is a call, and Go's answer to it.
type step struct {
	subject      *subject
	call, answer string
}

// anyError stands for one whose place the driver need not match.
const anyError = "error"

func (s step) accepts(answer string) bool {
	return answer == s.answer || s.answer == anyError && strings.HasPrefix(answer, anyError)
}

// script makes calls in Go, and records them.
type script struct {
	only    string
	steps   []step
	packs   int
	used    map[ir.Op]bool
	subject *subject
	pack    *actor.Pack
	actor   *actor.Actor
}

func (s *script) record(call string, err error, result ...string) {
	answer := "ok"
	for _, text := range result {
		answer += " " + export.Token(text)
	}
	if diag.IsLimit(err) {
		answer = "limit"
	} else if err != nil {
		answer = anyError
		if at := diag.All(err)[0].Span; at.Line() > 0 && at.File == s.pack.Program().Files[0] && !strings.Contains(at.File.Name, "/") {
			answer += " " + at.String()
		}
	}
	s.steps = append(s.steps, step{s.subject, call, answer})
}

func call(verb, name string, values ...ir.Value) string {
	words := []string{verb, export.Token(name)}
	for _, v := range values {
		words = append(words, export.Token(v.String()))
	}
	return strings.Join(words, " ")
}

func (s *script) load(name string, prog *ir.Program) {
	s.subject, s.pack = &subject{name, prog.Files[0].Text}, actor.NewPack(prog)
	s.packs++
	if s.used == nil {
		s.used = make(map[ir.Op]bool)
	}
	for _, rule := range prog.Rules {
		rule.Body.Walk(func(n *ir.Node) bool {
			s.used[n.Op] = true
			return true
		})
	}
	s.record("load "+strings.ReplaceAll(export.Data(s.pack), "\n", " "), nil)
}

func (s *script) unusedOperators() (missing []ir.Op) {
	for op := range ir.Ops() {
		if !s.used[op] && op.Class() != ir.Question && op.Class() != ir.Planned {
			missing = append(missing, op)
		}
	}
	return missing
}

func (s *script) newActor(seed uint64) {
	s.actor = s.pack.NewActor(seed)
	s.record(fmt.Sprint("new ", seed), nil)
}

func (s *script) restore(save string) {
	restored, notes, err := s.pack.Restore("", []byte(save))
	if err != nil {
		s.steps = append(s.steps, step{s.subject, call("restore", save), anyError})
		return
	}
	s.actor = restored
	s.record(call("restore", save), nil, joined(notes, func(n actor.Note) string { return n.Kind + " " + n.Name }))
}

func joined[T any](items []T, write func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return strings.Join(parts, ", ")
}

func (s *script) clone() {
	s.actor = s.actor.Clone()
	s.record("clone", nil)
}

func (s *script) save() string {
	save := string(s.actor.Save())
	s.record("save", nil, save)
	return save
}

func (s *script) set(v *ir.Var, value ir.Value) {
	s.record(call("set", v.Name, value), s.actor.Set(v, value))
}

func (s *script) get(v *ir.Var) {
	value, err := s.actor.Get(v)
	s.record(call("get", v.Name), err, value.String())
}

func (s *script) equip(source *ir.Source, rank, copy int) {
	s.record(fmt.Sprint(call("equip", source.Name), " ", rank, " ", copy), s.actor.SetRank(source, copy, rank))
}

func (s *script) fire(e *ir.Event) { s.record(call("fire", e.Name), s.actor.Fire(e, nil)) }

func (s *script) advance(d time.Duration) {
	s.record(fmt.Sprint("advance ", int64(d)), s.actor.Advance(d))
}

func (s *script) buffs() {
	s.record("buffs", nil, joined(s.actor.Buffs(), func(b actor.Buff) string {
		if b.Endless {
			b.Left = -1
		}
		return fmt.Sprintf("%s %d %d %d %d", b.Trigger.Source.Name, b.Copy, b.Trigger.Index+1, b.Stacks, b.Left)
	}))
}

func (s *script) roll(name string, args ...ir.Value) (result ir.Value, err error) {
	roll, err := s.pack.Named(name)
	if err == nil {
		result, err = roll.Run(s.actor, actor.Hooks{}, args...)
	}
	s.record(call("roll", name, args...), err, result.String())
	if err != nil && s.isMisuse(name, args) {
		s.steps[len(s.steps)-1].answer = anyError
	}
	return result, err
}

// isMisuse reports whether a rule refuses its arguments. Go places that at the parameter, and a runtime nowhere.
func (s *script) isMisuse(name string, args []ir.Value) bool {
	rule, _ := s.pack.Program().ByName[name].(*ir.Rule)
	return rule != nil && slices.ContainsFunc(rule.Params, func(param *ir.Var) bool {
		i := slices.Index(rule.Params, param)
		if i >= len(args) {
			return param.Default.Kind() == ir.Never
		}
		_, err := param.Accept(diag.Span{}, args[i])
		return err != nil
	})
}

func (s *script) force(name string, results ...ir.Value) {
	s.record(call("force", name, results...), s.actor.Force(name, results...))
}

// odds asks only what the solver answers quickly.
func (s *script) odds(rule *ir.Rule) {
	if len(rule.Params) > 0 {
		return
	}
	d, err := solve.New(s.pack.Program(), solve.Limits{Work: 2_000_000}).Dist(context.Background(), &rule.Query, s.actor.Env())
	if diag.IsLimit(err) {
		return
	} else if err != nil {
		s.steps = append(s.steps, step{s.subject, call("odds", rule.Name), anyError})
		return
	}
	outcomes := make([]string, d.Len())
	for i := range outcomes {
		outcomes[i] = d.Value(i).String() + "=" + d.P(i).Exact()
	}
	s.record(call("odds", rule.Name), nil, strings.Join(outcomes, ", "))
}
