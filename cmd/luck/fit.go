package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/syntax"
	"github.com/luck-engine/luck/internal/tool/audit"
)

type fitFlags struct {
	logFlags
	vary []string
}

func fitCommand() *cobra.Command {
	var f fitFlags
	cmd := &cobra.Command{
		Use:   "fit [PACK] EXPR LOG… --vary STAT=LOW..HIGH",
		Short: "Find the values of stats that best explain a log",
		Long: `Find the values of up to four stats that make a log of real results likeliest, with their 95% intervals.

Write each number that you do not know as a stat, and give its range with --vary. With no pack, --vary declares it.
Logs are read as by luck audit, which then judges them at the likeliest values.
It exits with 1 if even those are a misfit.`,
		Example: `  luck fit banner.luck wish pulls.csv --vary base=0..10% --vary ramp=0..20%
  luck fit banner.luck 'tries(wish)' waits.csv --vary start=50..89:1
  luck fit 'chance(p)' --seen 42/262 --vary p=0..100%`,
		Args:              takes(1, -1),
		ValidArgsFunction: completePackThen("rule", "bag"),
		RunE:              f.run,
	}
	f.add(cmd)
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "a stat whose base to find, as `STAT=LOW..HIGH`, with :STEP if it has steps; up to four")
	completeSettings(cmd, "vary", "stat")
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, args []string) error {
	question, names, err := f.split(cmd, args)
	if err != nil {
		return err
	}
	if len(f.vary) == 0 {
		return usage(cmd, "say which stats to find, as in --vary base=0..10%%")
	}
	pack, expr, err := packAndExpr(question)
	if err == nil && len(question) == 1 {
		pack, err = f.packOfVaried()
	}
	if err != nil {
		return err
	}
	subject, all, err := f.prepare(cmd, pack, expr, names)
	if err != nil {
		return err
	}
	varied, err := audit.ParseVary(pack.Program(), f.vary, subject.Given)
	if err != nil {
		return err
	}
	fitted, err := audit.Fit(cmd.Context(), subject, all, f.Options, varied)
	if err != nil {
		return err
	}
	return f.print(cmd, fitted, fitted.Verdict)
}

// packOfVaried returns a pack that declares just the stats of --vary.
func (f *fitFlags) packOfVaried() (*actor.Pack, error) {
	var lines []string
	for _, flag := range f.vary {
		name, _, _ := strings.Cut(flag, "=")
		if line := "stat " + name + " = 0\n"; syntax.IsName(name) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	prog, err := check.Parse("--vary", strings.Join(lines, ""), check.Options{})
	if err != nil {
		return nil, err
	}
	return actor.NewPack(prog), nil
}
