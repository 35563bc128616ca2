package lint

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// The severities.
const (
	Error   = "error"
	Warning = "warning"
)

// The codes, in the order in which a rule's one finding is chosen.
const (
	load               = "load"
	brokenPromise      = "broken-promise"
	betweenSteps       = "between-steps"
	canFail            = "can-fail"
	notChecked         = "not-checked"
	unknownText        = "unknown-text"
	misspeltAnnotation = "misspelt-annotation"
	chanceRange        = "chance-range"
	percentTotal       = "percent-total"
	offByOne           = "off-by-one"
	rolledTwice        = "rolled-twice"
	unreachable        = "unreachable"
	deadLuck           = "dead-luck"
	luckHurts          = "luck-hurts"
	rarityInverted     = "rarity-inverted"
	wastedLuck         = "wasted-luck"
	pityStuck          = "pity-stuck"
)

var codes = []string{
	load, brokenPromise, canFail, notChecked, unknownText, misspeltAnnotation, chanceRange, percentTotal,
	offByOne, rolledTwice, unreachable, deadLuck, luckHurts, rarityInverted, wastedLuck, pityStuck,
}

// Finding is one thing that is wrong.
type Finding struct {
	Code     string   `json:"code"`
	Severity string   `json:"severity"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Name     string   `json:"name"`
	Message  string   `json:"message"`
	Hint     string   `json:"hint"`
	At       study.At `json:"at"`
	Excerpt  string   `json:"-"`
	// Problem is what the rest was read from. It has the whole span.
	Problem *diag.Error `json:"-"`
}

func newFinding(code string, problem *diag.Error, at study.At) Finding {
	r, severity := problem.Report(), Warning
	if code == load || code == brokenPromise || code == canFail {
		severity = Error
	}
	return Finding{code, severity, r.File, r.Line, r.Column, problem.Name, r.Message, r.Hint, at, r.Excerpt, problem}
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
	// PartlyTried names the rules and sources that were not tried at every
	// setting, so of which no finding says "never".
	PartlyTried []string `json:"partly_tried"`
	// ByEstimate names the rules that were too large to solve, and were judged by estimates.
	ByEstimate []string `json:"by_estimate,omitempty"`
	// PartlyProved lists those of the kept promises that may be false at values not tried.
	PartlyProved []PartlyProved `json:"partly_proved,omitempty"`
	// Estimated lists those that were kept over some runs, which proves nothing.
	Estimated []Estimated `json:"estimated,omitempty"`
}

// Estimated is the place of a promise, and the runs over which it was kept.
type Estimated struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Runs  int    `json:"runs"`
	Tried string `json:"tried,omitempty"` // the values, if it rises or falls
}

// keep counts a promise that holds, and notes what that rests on.
func (r *Report) keep(e *ir.Expect, coverage study.Coverage) {
	r.Expects.Passed++
	switch place := (&diag.Error{Span: e.Span}).Report(); {
	case e.Runs > 0:
		r.Estimated = append(r.Estimated, Estimated{place.File, place.Line, e.Runs, show.Tried(coverage)})
	case !coverage.Complete():
		r.PartlyProved = append(r.PartlyProved, PartlyProved{place.File, place.Line, show.Tried(coverage)})
	}
}

// PartlyProved is the place of a promise, and the values at which it was kept.
type PartlyProved struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Tried string `json:"tried"`
}

// Add takes in another pack's report.
func (r *Report) Add(other Report) {
	r.Findings = append(r.Findings, other.Findings...)
	r.PartlyTried = append(r.PartlyTried, other.PartlyTried...)
	r.ByEstimate = append(r.ByEstimate, other.ByEstimate...)
	r.PartlyProved = append(r.PartlyProved, other.PartlyProved...)
	r.Estimated = append(r.Estimated, other.Estimated...)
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
		r.Findings = append(r.Findings, newFinding(load, mistake, nil))
	}
	return r
}
