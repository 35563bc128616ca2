package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
)

type checkFlags struct {
	strict, json bool
	limits       solve.Limits
	estimateFlags
}

func checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check PACK…",
		Short: "Load packs, prove their expects, and lint them",
		Example: `  luck check starship
  luck check --strict packs/*.luck`,
		Args:              takes(1, -1),
		ValidArgsFunction: completePack,
		RunE:              f.run,
	}
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	addJSONFlag(cmd, &f.json)
	addLimitFlags(cmd, &f.limits)
	f.estimateFlags.add(cmd)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, names []string) error {
	// A check makes much garbage beside a tiny heap. This spaces the collections out.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	all := lint.Report{Findings: []lint.Finding{}, PartlyTried: []string{}}
	for _, name := range names {
		report, err := f.check(cmd, name)
		if err != nil {
			return err
		}
		all.Add(report)
		if !f.json {
			if err := printText(cmd, checkText(name, report)); err != nil {
				return err
			}
		}
	}
	if f.json {
		if err := printJSON(cmd, all); err != nil {
			return err
		}
	}
	if all.Count(lint.Error) > 0 || f.strict && all.Count(lint.Warning) > 0 {
		return errNo
	}
	return nil
}

func (f *checkFlags) check(cmd *cobra.Command, name string) (lint.Report, error) {
	pack, err := loadQuietly(name, loadOptions())
	if mistakes, ok := errors.AsType[diag.List](err); ok {
		return lint.Unloaded(mistakes), nil
	} else if err != nil {
		return lint.Report{}, err
	}
	estimates := f.estimates(f.json, seedFlag{})
	if !showsProgress() {
		return lint.Check(cmd.Context(), pack, f.limits, estimates, nil)
	}
	bar := newBar(int64(max(1, lint.Steps(pack))), "checking",
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionThrottle(100*time.Millisecond))
	defer func() { _ = bar.Clear() }()
	return lint.Check(cmd.Context(), pack, f.limits, estimates, func() { _ = bar.Add(1) })
}

// warnOfUnknownTexts lints a tool's own expression. If that has a mistake, the tool reports it.
func warnOfUnknownTexts(prog *ir.Program, expr string, settings []ir.Setting) {
	if q, err := check.Query(prog, expr, study.At(settings).Free()); err == nil {
		for _, finding := range lint.UnknownTexts(q) {
			fmt.Fprintln(os.Stderr, finding)
		}
	}
}

func checkText(name string, report lint.Report) string {
	var out strings.Builder
	for _, finding := range report.Findings {
		out.WriteString(finding.String() + "\n\n")
	}
	fmt.Fprintf(&out, "%s: %s, %s", diag.Printable(name), show.Counted(report.Count(lint.Error), "error"), show.Counted(report.Count(lint.Warning), "warning"))
	if expects := report.Expects.Passed + report.Expects.Failed; expects > 0 {
		fmt.Fprintf(&out, ", %d of %s kept", report.Expects.Passed, show.Counted(expects, "promise"))
	}
	for partly := report.PartlyProved; len(partly) > 0; {
		var lines []string
		tried, subject := partly[0].Tried, "Line %s is"
		for ; len(partly) > 0 && partly[0].Tried == tried; partly = partly[1:] {
			lines = append(lines, strconv.Itoa(partly[0].Line))
		}
		if len(lines) > 1 {
			subject = "Lines %s are"
		}
		fmt.Fprintf(&out, "\n  "+subject+" kept %s", strings.Join(lines, ", "), diag.Printable(tried))
	}
	for _, kept := range report.Estimated {
		fmt.Fprintf(&out, "\n  Line %d is kept on an estimate, from %s", kept.Line, show.Counted(kept.Runs, "run"))
		if kept.Tried != "" {
			out.WriteString(", " + diag.Printable(kept.Tried))
		}
	}
	if len(report.PartlyTried) > 0 {
		out.WriteString("\n  Tried at only some settings, which cannot show dead luck or unreachable results: " + show.Listed(report.PartlyTried, "and", 5))
	}
	if len(report.ByEstimate) > 0 {
		out.WriteString("\n  Too large to solve, so judged by estimates at a few settings: " + show.Listed(report.ByEstimate, "and", 5))
	}
	return out.String() + "\n"
}
