// Package lint does what `luck check` does, so that a game's own tests can
// prove its pack's promises and look for bugs in its rules.
//
//	report, err := lint.Check(t.Context(), pack)
//	for _, finding := range report.Findings {
//		t.Error(finding)
//	}
package lint

import (
	"context"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/public"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
	"github.com/luck-engine/luck/odds"
)

// Report is what a check found.
type Report struct {
	Findings []Finding
	// Kept is how many promises held at every setting that was tried.
	Kept int
	// Summary is for people. It has the counts, and names each promise and rule
	// that was tried at only some settings, or judged by an estimate.
	Summary string
}

// Finding is a broken promise, a rule that can fail, or something that looks wrong.
type Finding struct {
	Code         string // as in the manual and in @allow, such as "luck-hurts"
	Severity     string // "error" or "warning"; a later release may give more warnings
	File         string
	Line, Column int    // from 1, in characters
	Name         string // of the declaration
	Message      string
	Hint         string
	At           luck.Value // a record of the settings that show it; all else has its default

	text string
}

// String returns the finding as the command prints it, starting with file:line:column.
func (f Finding) String() string { return f.text }

// Check proves a pack's promises and lints it, on all cores.
//
// It takes the limits of the package odds. A rule that is too large to solve is
// the warning "not-checked", unless [odds.Estimate] is given.
//
// What is wrong with the pack is in the report. The error is the context's, if
// that ends first, or a [*luck.Error] for a nil pack or [odds.With].
func Check(ctx context.Context, pack *luck.Pack, opts ...odds.Option) (Report, error) {
	inner := (*actor.Pack)(pack)
	if inner == nil || inner.Program() == nil {
		return Report{}, public.Misuse("there is no pack to check", "Load one, and check the error that comes with it.")
	}
	var chosen study.Choices
	chosen.Offer = "To get an estimate, give the option odds.Estimate()."
	for _, opt := range opts {
		chosen.Apply(study.Option(opt))
	}
	if chosen.Free != nil {
		return Report{}, public.Misuse("a check has no expression for odds.With to give a value to", "Write the setting in the promise, after given.")
	}
	found, err := lint.Check(ctx, inner, chosen.Limits, chosen.Estimates, nil)
	if err != nil {
		return Report{}, err
	}
	report := Report{Kept: found.Expects.Passed, Summary: found.Summary(inner.Program().Files[0].Name)}
	for _, f := range found.Findings {
		report.Findings = append(report.Findings, Finding{
			Code: f.Code, Severity: f.Severity, File: f.File, Line: f.Line, Column: f.Column, Name: f.Name,
			Message: f.Message, Hint: f.Hint, At: luck.Value(f.At.Record()), text: f.String(),
		})
	}
	return report, nil
}
