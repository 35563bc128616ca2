package main

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// seedFlag is --seed, which may be left out.
type seedFlag struct{ given *uint64 }

func (f *seedFlag) Type() string { return "S" }

func (f *seedFlag) String() string {
	if f.given == nil {
		return ""
	}
	return strconv.FormatUint(*f.given, 10)
}

func (f *seedFlag) Set(text string) error {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return diag.Errorf(diag.Span{}, "a seed is a whole number from 0 to 18446744073709551615")
	}
	f.given = &seed
	return nil
}

// orRandom returns the seed that was given, or a new one.
func (f *seedFlag) orRandom() uint64 {
	if f.given == nil {
		return rand.Uint64()
	}
	return *f.given
}

func addSetFlag(cmd *cobra.Command, sets *[]string) {
	cmd.Flags().StringArrayVar(sets, "set", nil, "a stat's base, a state's value or a source's rank, as `NAME=VALUE`; repeatable")
	completeSettings(cmd, "set", "stat", "state", "source")
}

// completeSettings offers NAME= for a flag.
func completeSettings(cmd *cobra.Command, flag string, keywords ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return completeNames(args, "=", keywords...), cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
	})
}

func addLimitFlags(cmd *cobra.Command, limits *solve.Limits) {
	cmd.Flags().IntVar(&limits.Cases, "max-cases", solve.DefaultCases, "the most cases that the solver may hold")
	cmd.Flags().IntVar(&limits.States, "max-states", solve.DefaultStates, "the most states in a chain")
	cmd.Flags().Int64Var(&limits.Work, "max-work", solve.DefaultWork, "the most work for one question, in units of about one multiplication (odds.MaxWork counts multiples of the default)")
}

// sceneFlags describe the actor, and bound the solver.
type sceneFlags struct {
	sets   []string
	after  string
	seed   seedFlag
	limits solve.Limits
}

func (f *sceneFlags) add(cmd *cobra.Command, seedUsage string) {
	addSetFlag(cmd, &f.sets)
	cmd.Flags().StringVar(&f.after, "after", "", "`EVENTS` and waits to play first, as in 'healed, 3s, shot*50'")
	cmd.Flags().Var(&f.seed, "seed", seedUsage)
	addLimitFlags(cmd, &f.limits)
}

// read checks the flags against a pack and an expression. With sweep, a
// setting may have several values.
func (f *sceneFlags) read(pack *actor.Pack, expr string, sweep bool) (*study.Scene, []ir.Setting, error) {
	mentioned, err := check.Names(expr)
	if err != nil {
		return nil, nil, err
	}
	settings, err := study.Settings(pack.Program(), f.sets, mentioned, sweep)
	if err != nil {
		return nil, nil, err
	}
	warnOfUnknownTexts(pack.Program(), expr, settings)
	after, err := check.Steps(pack.Program(), "--after", f.after)
	scene := &study.Scene{Pack: pack, After: after, Seed: f.seed.given, Limits: f.limits, Unseeded: "Add --seed to say how it rolls, as in --seed 1."}
	return scene, settings, err
}

const sampleSeedUsage = "the seed for sampling, and for triggers that roll during --after"

// estimateFlags say what becomes of a question that is past the solver's limits.
type estimateFlags struct {
	estimate, exact bool
	runs            runsFlag
}

func (f *estimateFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.estimate, "estimate", false, "allow estimates in output for programs too, and give each result's kind")
	cmd.Flags().BoolVar(&f.exact, "exact", false, "use no estimates")
	cmd.Flags().Var(&f.runs, "runs", "the runs in a sample (default: about a second's worth)")
	cmd.MarkFlagsMutuallyExclusive("exact", "estimate")
	cmd.MarkFlagsMutuallyExclusive("exact", "runs")
}

// estimates allows them to people, and to a program that has asked.
func (f *estimateFlags) estimates(forProgram bool, seed seedFlag) study.Estimates {
	e := study.Estimates{Allowed: f.estimate || !f.exact && !forProgram, Offer: "Add --estimate to get an estimate."}
	if f.exact {
		e.Offer = "Give --estimate in place of --exact to get an estimate."
	}
	e.Runs = int64(f.runs.countFlag)
	if seed.given != nil {
		e.Seed = *seed.given
	}
	return e
}

// runsFlag is --runs, which is 0 if it is left out.
type runsFlag struct{ countFlag }

func (f *runsFlag) Set(text string) error {
	if f.countFlag.Set(text) != nil || f.countFlag < 2 || f.countFlag > stats.MaxRuns {
		return diag.Errorf(diag.Span{}, "a sample has a whole number of runs from 2 to %d", int64(stats.MaxRuns))
	}
	return nil
}

// formFlags choose between text, JSON and CSV.
type formFlags struct{ json, csv bool }

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON")
}

func (f *formFlags) add(cmd *cobra.Command) {
	addJSONFlag(cmd, &f.json)
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print CSV, for a spreadsheet")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
}

// questionFlags are those that odds and drops share. Each words --within for itself.
type questionFlags struct {
	sceneFlags
	formFlags
	plotFlags
	estimateFlags
	within []int64
}

func (f *questionFlags) add(cmd *cobra.Command) {
	f.sceneFlags.add(cmd, sampleSeedUsage)
	f.estimateFlags.add(cmd)
	f.formFlags.add(cmd)
	f.plotFlags.add(cmd)
}

// question reads the arguments [PACK] EXPR, and checks the flags against them.
func (f *questionFlags) question(cmd *cobra.Command, args []string) (*study.Scene, string, []ir.Setting, error) {
	pack, expr, err := packAndExpr(args)
	if err != nil {
		return nil, "", nil, err
	}
	scene, settings, err := f.read(pack, expr, true)
	if err != nil {
		return nil, "", nil, err
	}
	if slices.ContainsFunc(f.within, func(n int64) bool { return n < 0 }) {
		return nil, "", nil, usage(cmd, "--within takes a number of tries, which cannot be below 0")
	}
	scene.Estimates, scene.Within = f.estimates(f.json || f.csv, f.seed), f.within
	return scene, expr, settings, nil
}
