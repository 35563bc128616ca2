package view

import (
	"context"
	"errors"
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/lint"
)

// Problem is a mistake, a refusal or a finding of lint.
type Problem struct {
	Severity string `json:"severity"`
	Code     string `json:"code"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Name     string `json:"name"` // of the declaration that it is in
	Message  string `json:"message"`
	Excerpt  string `json:"excerpt"`
	Hint     string `json:"hint"`
	// At and After are the settings and the events that show a finding.
	At    Settings `json:"at,omitempty"`
	After []string `json:"after,omitempty"`
}

// Problems describes each of the errors that err holds.
func Problems(err error) (all []Problem) {
	if errors.Is(err, context.DeadlineExceeded) {
		err = diag.Limitf(diag.Span{}, "this takes too long for the workbench").Hintf("Ask for less at once, or use luck odds or luck sim in a terminal.")
	}
	for _, e := range diag.All(err) {
		r := e.Report()
		all = append(all, Problem{Severity: lint.Error, File: r.File, Line: r.Line, Column: r.Column, Name: e.Name, Message: r.Message, Excerpt: r.Excerpt, Hint: r.Hint})
	}
	return all
}

// ProblemOf describes the first of the errors that err holds.
func ProblemOf(err error) *Problem { return &Problems(err)[0] }

// Findings is what lint says of a pack.
type Findings struct {
	Problems  []Problem `json:"problems"`
	Kept      int       `json:"kept"` // promises
	Broken    int       `json:"broken"`
	Estimated int       `json:"estimated"` // of those kept
}

// FindingsOf describes a report of lint.
func FindingsOf(prog *ir.Program, report lint.Report) *Findings {
	after := map[diag.Span][]ir.Step{}
	for _, e := range prog.Expects {
		after[e.Span] = e.After
	}
	all := &Findings{[]Problem{}, report.Expects.Passed, report.Expects.Failed, len(report.Estimated)}
	for _, f := range report.Findings {
		p := findingOf(f)
		for _, step := range after[f.Problem.Span] {
			p.After = append(p.After, stepText(step))
		}
		all.Problems = append(all.Problems, p)
	}
	return all
}

func findingOf(f lint.Finding) Problem {
	p := Problem{f.Severity, f.Code, f.File, f.Line, f.Column, f.Name, f.Message, f.Excerpt, f.Hint, settingsOf(f.At, f.Name), nil}
	if len(f.At) > 0 {
		p.Message += " (at " + f.At.String() + ")"
	}
	return p
}

func stepText(step ir.Step) string {
	switch {
	case step.Event == nil:
		return ir.Seconds(ir.Duration(step.Wait)).String() + "s"
	case step.Times == 1:
		return step.Event.Name
	}
	return fmt.Sprintf("%s*%d", step.Event.Name, step.Times)
}
