package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/sim"
)

type simFlags struct {
	formFlags
	plotFlags
	sets        []string
	seed        seedFlag
	runs        countFlag
	jobs        countFlag
	shard       shardFlag
	percentiles percentilesFlag
	chart       string
	merge, all  bool
}

func simCommand() *cobra.Command {
	f := simFlags{runs: sim.DefaultRuns}
	cmd := &cobra.Command{
		Use:   "sim PACK SCENARIO",
		Short: "Play a scenario many times",
		Long: `Play a scenario many times, and report its tallies, buffs and stats.

Each mean comes with its 95% interval. "low 5%" and "high 5%" are the spread of
single runs: one run in twenty is at or below the one, and one at or above the other.

A --set replaces the scenario's given. It may have several values, as 0,50,100 or
0..6 or 0..200:50, and each combination is then played from the same seeds, and compared
with the first.

To use several machines, play each --shard and join them: luck sim --merge FILE...`,
		Example: `  luck sim starship ten_minutes
  luck sim starship ten_minutes --set hunter=0..4 --plot hunter.svg
  parallel luck sim starship ten_minutes --seed 7 --shard {}/4 ::: 1 2 3 4 | luck sim --merge`,
		ValidArgsFunction: completePackThen("scenario"),
		RunE:              f.run,
	}
	flags := cmd.Flags()
	addSetFlag(cmd, &f.sets)
	flags.Var(&f.seed, "seed", "the seed of all the runs (random, and reported)")
	flags.Var(&f.runs, "runs", "play it N times")
	flags.Var(&f.jobs, "jobs", "use N cores (all)")
	flags.Var(&f.shard, "shard", "play only slice I of N, and print it as JSON for --merge")
	flags.BoolVar(&f.merge, "merge", false, "join the slices in the files given, or else on standard input")
	flags.BoolVar(&f.all, "all", false, "list every outcome, however many")
	flags.Var(&f.percentiles, "percentile", "also report these percentiles of single runs, as in 50,99.9")
	flags.StringVar(&f.chart, "chart", "", "the `SUBJECT` of --plot: a stat, a tally by its name or text, uptime, or length")
	f.formFlags.add(cmd)
	f.plotFlags.add(cmd)
	return cmd
}

// countFlag is a whole number above 0. Unlike pflag's, it never reads 010 as 8.
type countFlag int64

func (f *countFlag) Type() string   { return "N" }
func (f *countFlag) String() string { return strconv.FormatInt(int64(*f), 10) }

func (f *countFlag) Set(text string) error {
	n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
	*f = countFlag(n)
	if err != nil || n < 1 {
		return diag.Errorf(diag.Span{}, "it takes a whole number from 1, such as 4 or 100_000")
	}
	return nil
}

// percentilesFlag gathers numbers from 0 to 100, each as 99, 99% or p99.
type percentilesFlag []num.Num

func (f *percentilesFlag) Type() string   { return "P,…" }
func (f *percentilesFlag) String() string { return "" }

func (f *percentilesFlag) Set(text string) error {
	const most = 101
	for part := range strings.SplitSeq(text, ",") {
		percent, err := num.Parse(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(part), "p"), "%"))
		if err != nil || percent.Sign() < 0 || num.Int(100).Less(percent) || len(*f) == most {
			return diag.Errorf(diag.Span{}, "it takes up to %d numbers from 0 to 100, such as 50,99.9", most)
		}
		*f = append(*f, percent)
	}
	return nil
}

type shardFlag struct{ given *sim.Shard }

func (f *shardFlag) Type() string { return "I/N" }

func (f *shardFlag) String() string {
	if f.given == nil {
		return ""
	}
	return f.given.String()
}

func (f *shardFlag) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	var index, of countFlag
	if index.Set(i) != nil || of.Set(n) != nil {
		return diag.Errorf(diag.Span{}, "a slice is I/N, counting from 1: 1/4 to 4/4")
	}
	f.given = &sim.Shard{Index: int64(index), Of: int64(of)}
	return f.given.Check()
}

func (f *simFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.checkUsage(cmd); err != nil {
		return err
	}
	if f.merge {
		r, err := mergeSlices(cmd, args, f.percentiles)
		if err != nil {
			return err
		}
		return f.print(cmd, r, r)
	}
	spec, err := f.spec(cmd, args)
	if err != nil {
		return err
	}
	defer delayInterrupt()() // to report the runs that finished
	r, asJSON, err := f.play(cmd, spec)
	if r == nil {
		return err
	}
	if err := f.print(cmd, r, asJSON); err != nil || !r.Interrupted {
		return err
	}
	return fmt.Errorf("interrupted: the report is of the %s that finished", show.Counted(r.Runs, "run"))
}

func (f *simFlags) checkUsage(cmd *cobra.Command) error {
	for _, name := range []string{"set", "seed", "runs", "shard"} {
		if f.merge && cmd.Flags().Changed(name) {
			return diag.Errorf(diag.Span{}, "--merge does not take --%s", name).Hintf("The slices say what was played: luck sim --merge FILE...")
		}
	}
	switch sharded := f.shard.given != nil; {
	case f.chart != "" && f.plot == "":
		return usage(cmd, "--chart needs --plot FILE")
	case sharded && f.seed.given == nil:
		return diag.Errorf(diag.Span{}, "--shard needs --seed").Hintf("Give every slice the same one, as in --seed 1.")
	case sharded && (f.csv || f.plot != ""):
		return diag.Errorf(diag.Span{}, "a slice is always JSON").Hintf("Give --csv or --plot to luck sim --merge.")
	}
	return nil
}

func (f *simFlags) spec(cmd *cobra.Command, args []string) (spec sim.Spec, err error) {
	if err := takes(1, 2)(cmd, args); err != nil {
		return spec, err
	}
	if spec.Pack, err = loadPack(args[0]); err != nil {
		return spec, err
	}
	prog := spec.Pack.Program()
	if len(args) == 1 && len(prog.Scenarios) > 0 {
		return spec, diag.Errorf(diag.Span{}, "name a scenario after the pack").
			Hintf("It has %s.", diag.Shorten(strings.Join(prog.Names("scenario"), ", "), 300))
	}
	if spec.Scenario, err = sim.FindScenario(prog, args[len(args)-1]); err != nil {
		return spec, err
	}
	if subjects := sim.ChartSubjects(prog, spec.Scenario); f.chart != "" && !slices.Contains(subjects, f.chart) {
		return spec, diag.Errorf(diag.Span{}, "--chart: %s is not a tally of this scenario, a stat that is a number, uptime, or length after an until", diag.Shorten(f.chart, 60)).
			Suggest(f.chart, subjects)
	}
	for _, line := range spec.Scenario.Lines {
		if line.Timing != ir.AboutEvery && spec.Scenario.Lasting.Less(line.Time) {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: the scenario ends before this line's time comes\n", line.Span)
		}
	}
	spec.Seed, spec.Runs, spec.Percentiles = f.seed.orRandom(), int64(f.runs), f.percentiles
	if spec.Settings, err = study.Settings(prog, f.sets, nil, true); err == nil && f.csv && f.seed.given == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "seed %d\n", spec.Seed)
	}
	return spec, err
}

// play returns a report, and what stands for it in JSON. After Ctrl-C it may
// return those and an error.
func (f *simFlags) play(cmd *cobra.Command, spec sim.Spec) (r *sim.Report, asJSON any, err error) {
	opts := sim.Options{Jobs: int(min(f.jobs, 1<<20)), Release: version()}
	if showsProgress() {
		var bar *progressbar.ProgressBar
		opts.Progress = func(done, total int64) {
			if bar == nil {
				bar = newBar(total, "playing",
					progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionSetRenderBlankState(true))
			}
			_ = bar.Set64(done)
		}
		defer func() {
			if bar != nil {
				_ = bar.Clear()
			}
		}()
	}
	if f.shard.given == nil {
		r, err = sim.Run(cmd.Context(), spec, opts)
		return r, r, err
	}
	slice, err := sim.RunShard(cmd.Context(), spec, *f.shard.given, opts)
	if slice == nil {
		return nil, nil, err
	}
	return slice.Report, slice, err
}

func mergeSlices(cmd *cobra.Command, files []string, percentiles []num.Num) (*sim.Report, error) {
	if len(files) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return nil, diag.Errorf(diag.Span{}, "--merge needs slices").Hintf("Name their files, or pipe them in.")
		}
		files = []string{"-"}
	}
	merger := sim.Merger{Percentiles: percentiles, Release: version()}
	read := func(name string) error {
		if name == "-" {
			return merger.Read("the input", cmd.InOrStdin())
		}
		file, err := os.Open(name)
		if err != nil {
			return diag.Errorf(diag.Span{}, "%v", err).Hintf("--merge takes only the slices' files, with no pack or scenario.")
		}
		defer file.Close()
		return merger.Read(diag.Printable(name), file)
	}
	for _, name := range files {
		if err := read(name); err != nil {
			return nil, err
		}
	}
	return merger.Report()
}

// print draws last, so that a chart that cannot be written does not lose the runs.
func (f *simFlags) print(cmd *cobra.Command, r *sim.Report, asJSON any) (err error) {
	switch {
	case f.json || f.shard.given != nil:
		err = printJSON(cmd, asJSON)
	case f.csv:
		err = r.WriteCSV(cmd.OutOrStdout())
	default:
		err = printText(cmd, r.Text(f.all))
	}
	if err != nil {
		return err
	}
	return f.draw(cmd, func(lang string) (*plot.Chart, error) { return r.Chart(f.chart, lang) })
}
