// Package lint finds what is wrong with a pack: mistakes that stop it loading,
// and promises that it breaks.
package lint

import (
	"context"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/ask"
	"github.com/luck-engine/luck/internal/tool/promise"
)

// The severities.
const (
	Error   = "error"
	Warning = "warning"
)

// Finding is one thing that is wrong.
type Finding struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Name     string `json:"name"`
	Message  string `json:"message"`
	Hint     string `json:"hint"`
	At       ask.At `json:"at"`
	Excerpt  string `json:"-"`
}

func newFinding(code, severity string, problem *diag.Error, at ask.At) Finding {
	r := problem.Report()
	return Finding{code, severity, r.File, r.Line, r.Column, problem.Name, r.Message, r.Hint, at, r.Excerpt}
}

// String gives the place, the fault, the setting, the marked line and the fix.
func (f Finding) String() string {
	message := f.Severity + ": " + f.Message
	if len(f.At) > 0 {
		message += " (at " + f.At.String() + ")"
	}
	return diag.Report{File: f.File, Line: f.Line, Column: f.Column, Message: message + " [" + f.Code + "]", Excerpt: f.Excerpt, Hint: f.Hint}.String()
}

// Report is what a check found.
type Report struct {
	Findings []Finding `json:"findings"`
	Expects  struct {
		Passed int `json:"passed"`
		Failed int `json:"failed"`
	} `json:"expects"`
}

// Add takes in another pack's report.
func (r *Report) Add(other Report) {
	r.Findings = append(r.Findings, other.Findings...)
	r.Expects.Passed += other.Expects.Passed
	r.Expects.Failed += other.Expects.Failed
}

// Count returns how many findings have a severity.
func (r *Report) Count(severity string) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Unloaded reports the mistakes that stopped a pack from loading.
func Unloaded(mistakes diag.List) (r Report) {
	for _, mistake := range mistakes {
		r.Findings = append(r.Findings, newFinding("load", Error, mistake, nil))
	}
	return r
}

// Check proves a pack's promises. Its only error is the context's.
func Check(ctx context.Context, pack *actor.Pack, limits solve.Limits) (r Report, _ error) {
	expects := pack.Program().Expects
	broken := make([]*promise.Broken, len(expects))
	err := ask.InParallel(len(expects), func(i int) (err error) {
		broken[i], err = promise.Prove(ctx, pack, expects[i], limits)
		return err
	})
	for _, b := range broken {
		if b == nil {
			r.Expects.Passed++
			continue
		}
		r.Expects.Failed++
		r.Findings = append(r.Findings, newFinding("broken-promise", Error, b.Problem, b.At))
	}
	return r, err
}
