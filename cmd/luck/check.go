package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
)

type checkFlags struct {
	strict, json bool
	format       string
	limits       solve.Limits
	estimateFlags
}

var checkFormats = []string{"text", "json", "github"}

func checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check PACK…",
		Short: "Load packs, prove their expects, and lint them",
		Example: `  luck check starship
  luck check --strict packs/*.luck
  luck check --format github packs/*.luck`,
		Args:              takes(1, -1),
		ValidArgsFunction: completePack,
		RunE:              f.run,
	}
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on warnings too")
	addJSONFlag(cmd, &f.json)
	cmd.Flags().StringVar(&f.format, "format", "text", "the `FORMAT` of the findings: text, json, or github to mark the lines of a pull request")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(checkFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	addLimitFlags(cmd, &f.limits)
	f.estimateFlags.add(cmd)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, names []string) error {
	if !slices.Contains(checkFormats, f.format) {
		return diag.Errorf(diag.Span{}, "there is no format called %s", diag.Shorten(f.format, 60)).Suggest(f.format, checkFormats)
	}
	f.json = f.json || f.format == "json"
	text := checkText
	if f.format == "github" {
		text = githubText
	}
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
			if err := printText(cmd, text(name, report)); err != nil {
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
	return out.String() + report.Summary(name) + "\n"
}
