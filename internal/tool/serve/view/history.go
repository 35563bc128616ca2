package view

import (
	"context"
	"net/url"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

const mostEvents = 100_000

// mark is what a state was, up to a point among the steps. A scene's settings
// hold what rolls have left since, which the triggers of earlier events must not see.
// It is written STATE=VALUE, with both escaped as in a query string.
type mark struct {
	was   ir.Setting
	steps int // that come before it
}

// marksBefore writes those for a roll that may set some cells.
func marksBefore(a *actor.Actor, cells ir.Indexes) []string {
	prog, marks := a.Pack().Program(), []string{}
	var heeded ir.Indexes
	for _, clause := range flow.Clauses(prog.Sources...) {
		heeded = ir.Union(heeded, clause.Body.Reads)
	}
	for _, cell := range cells {
		if heeded.Has(int(cell)) && int(cell) < len(prog.States) {
			name, texts := memory(a, int(cell))
			marks = append(marks, url.Values{name: texts}.Encode())
		}
	}
	return marks
}

// cutMark reports false for an event or a wait.
func cutMark(step string) (state, value string, found bool) {
	state, value, found = strings.Cut(step, "=")
	state, _ = url.QueryUnescape(state)
	value, _ = url.QueryUnescape(value)
	return state, value, found
}

// readSteps takes those that fit the pack.
func (s *Stage) readSteps(texts []string) {
	events := 0
	read := func(text string) error {
		if state, value, found := cutMark(text); found {
			return s.addMark(state, value)
		}
		steps, err := check.Steps(s.program(), "", text)
		for _, step := range steps {
			events += step.Times
		}
		if err == nil && events > mostEvents {
			err = diag.Limitf(diag.Span{}, "the workbench plays at most %d events", mostEvents).Hintf("Start over, or write a scenario.")
		}
		if err == nil {
			s.play.After = append(s.play.After, steps...)
		}
		return err
	}
	for _, text := range texts {
		if err := read(text); err != nil {
			s.leaveOut(Notice{Step: text}, text, diag.All(err)[0])
		} else {
			s.scene.After = append(s.scene.After, text)
		}
	}
}

func (s *Stage) addMark(state, value string) error {
	at, err := read(s.program(), state, []string{value})
	if err != nil {
		return err
	}
	if v := at[0].Var; v == nil || !v.IsState || len(v.Rows) > 0 {
		return diag.Errorf(diag.Span{}, "%s is not one state", state)
	}
	s.marks = append(s.marks, mark{at[0], len(s.play.After)})
	return nil
}

// actorAt returns a new actor with some settings, after the events and waits.
func (s *Stage) actorAt(ctx context.Context, at study.At) (*actor.Actor, error) {
	part := s.play
	part.After = nil
	a, err := part.Actor(ctx, at)
	if err != nil {
		return nil, err
	}
	// Going back from the present, each mark tells what its state was until then.
	resets := make([]study.At, len(s.marks)+1)
	for i := len(s.marks); i > 0; i-- {
		was := s.marks[i-1].was
		since, _ := a.Get(was.Var)
		resets[i] = study.At{was.With(since)}
		if err := (study.At{was}).Apply(a); err != nil {
			return nil, err
		}
	}
	from := 0
	for i, reset := range resets {
		to := len(s.play.After)
		if i < len(s.marks) {
			to = s.marks[i].steps
		}
		part.After, from = s.play.After[from:to], to
		if err := part.Play(ctx, a, reset); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func describeSteps(steps []string) string {
	var text strings.Builder
	for i, step := range steps {
		if state, value, found := cutMark(step); found {
			step = " (until then, " + state + " = " + value + ")"
		} else if i > 0 {
			step = ", " + step
		}
		text.WriteString(step)
	}
	return text.String()
}
