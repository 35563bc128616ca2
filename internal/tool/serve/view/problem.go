package view

import (
	"context"
	"errors"

	"github.com/luck-engine/luck/internal/diag"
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
	// At holds the settings that show a finding, as a Scene has them, and
	// its arguments as RULE.PARAMETER.
	At map[string][]string `json:"at,omitempty"`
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
func FindingsOf(report lint.Report) *Findings {
	all := &Findings{[]Problem{}, report.Expects.Passed, report.Expects.Failed, len(report.Estimated)}
	for _, f := range report.Findings {
		p := Problem{f.Severity, f.Code, f.File, f.Line, f.Column, f.Name, f.Message, f.Excerpt, f.Hint, map[string][]string{}}
		if len(f.At) > 0 {
			p.Message += " (at " + f.At.String() + ")"
		}
		for _, s := range f.At {
			switch name := s.Name(); {
			case s.Source != nil:
				p.At[name] = append(p.At[name], s.Values[0].String())
			case s.Var != nil && s.Var.Keyword == "parameter":
				p.At[f.Name+"."+name] = []string{written(s.Var, s.Values[0])}
			case s.Var != nil:
				p.At[name] = []string{written(s.Var, s.Values[0])}
			}
		}
		all.Problems = append(all.Problems, p)
	}
	return all
}
