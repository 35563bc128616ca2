package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
)

type rollFlags struct {
	sceneFlags
	formFlags
	plotFlags
	times          int64
	tally, explain bool
	save           string
}

func rollCommand() *cobra.Command {
	var f rollFlags
	cmd := &cobra.Command{
		Use:   "roll [PACK] EXPR",
		Short: "Roll an expression, just as the game would",
		Example: `  luck roll 3d6
  luck roll starship card -n 5 --seed 7 --set luck=50
  luck roll starship rarity -n 10000 --tally
  luck roll starship rarity --set caretaker=4 --after healed --explain
  luck roll soft-pity wish -n 10 --save me.save`,
		Args:              takes(1, 2),
		ValidArgsFunction: completePackThen("rule", "bag"),
		RunE:              f.run,
	}
	f.sceneFlags.add(cmd, "the actor's seed (random, and reported)")
	f.formFlags.add(cmd)
	f.plotFlags.add(cmd)
	cmd.Flags().Int64VarP(&f.times, "times", "n", 1, "roll `N` times")
	cmd.Flags().BoolVar(&f.tally, "tally", false, "count the outcomes instead of listing them")
	cmd.Flags().BoolVar(&f.explain, "explain", false, "show where each stat and each draw came from")
	cmd.Flags().StringVar(&f.save, "save", "", "load the actor from `FILE` if that exists, and write it back")
	cmd.MarkFlagsMutuallyExclusive("explain", "tally")
	cmd.MarkFlagsMutuallyExclusive("explain", "csv")
	return cmd
}

func (f *rollFlags) run(cmd *cobra.Command, args []string) error {
	if f.times < 0 {
		return usage(cmd, "-n cannot be negative")
	} else if f.times == 0 && f.plot != "" {
		return usage(cmd, "--plot needs at least one roll")
	}
	pack, expr, err := packAndExpr(args)
	if err != nil {
		return err
	}
	scene, settings, err := f.read(pack, expr, false)
	if err != nil {
		return err
	}
	at := study.At(settings)
	q, err := check.Query(pack.Program(), expr, at.Free())
	if err != nil {
		return err
	}
	if f.save != "" {
		unlock, err := lockFile(f.save)
		if err != nil {
			return err
		}
		defer unlock()
	}
	a, err := f.actor(cmd, pack)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	scene.Seed = new(a.Seed())
	if err := scene.Play(ctx, a, at); err != nil {
		return err
	}

	if f.tally && f.times > 1 && len(q.Body.Sets) > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "One actor makes all these rolls, and its state carries from each to the next, so the shares are not the odds of one roll.")
	}
	out := f.output(cmd, q, a)
	counted, isTally := out.(*tally)
	if !isTally && f.plot != "" {
		counted = f.newTally(cmd, q, a)
		out = alsoCounted{out, counted}
	}
	roll, hooks := pack.Prepare(q), actor.Hooks{}
	if q.Body.Asks {
		hooks.Ask = scene.Solver().Asker(ctx)
	}
	for range f.times {
		if f.explain {
			hooks.Trace = new(actor.Trace)
		}
		v, err := roll.Run(a, hooks)
		if err == nil {
			err = errors.Join(ctx.Err(), out.add(v, hooks.Trace))
		}
		if err != nil {
			return err
		}
	}
	if err := f.draw(cmd, func(lang string) (*plot.Chart, error) { return plot.Rolls(q, at, counted.sorted(), lang), nil }); err != nil {
		return err
	}
	if f.save != "" {
		if err := writeFile(f.save, a.Save()); err != nil {
			return err
		}
	}
	return out.finish()
}

// actor returns the saved actor if there is one, or else a new one.
func (f *rollFlags) actor(cmd *cobra.Command, pack *actor.Pack) (*actor.Actor, error) {
	stderr := cmd.ErrOrStderr()
	data, err := readSave(f.save)
	if errors.Is(err, fs.ErrNotExist) {
		seed := f.seed.orRandom()
		if f.seed.given == nil && !f.json {
			fmt.Fprintf(stderr, "seed %d\n", seed)
		}
		return pack.NewActor(seed), nil
	} else if err != nil {
		return nil, err
	}
	a, notes, err := pack.Restore(f.save, data)
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		fmt.Fprintf(stderr, "%s: %s\n", f.save, note.Message)
	}
	if f.seed.given != nil && *f.seed.given != a.Seed() {
		fmt.Fprintf(stderr, "%s: the saved actor keeps its own seed, %d, so --seed is not used\n", f.save, a.Seed())
	}
	return a, nil
}

func readSave(name string) ([]byte, error) {
	if name == "" {
		return nil, fs.ErrNotExist
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot save to %s: it is not a plain file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, actor.MaxSaveBytes+1))
}
