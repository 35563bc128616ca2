package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/find"
)

type findFlags struct {
	sceneFlags
	estimateFlags
	vary []string
	json bool
}

func findCommand() *cobra.Command {
	var f findFlags
	cmd := &cobra.Command{
		Use:   "find [PACK] CONDITION",
		Short: "Find the least value at which a condition holds",
		Long: `Find the least value at which a condition holds.

--vary names a stat, a state, a source's rank, or a name that only the condition
uses. Up to 1,000 steps, every value is tried. Over that it bisects, and assumes
that the condition changes only once. It exits with 1 if no value will do.

Where the odds must be estimated, a value will do only if all of its interval does.`,
		Example: `  luck find starship 'odds(rarity == "legendary") >= 3%' --vary luck=0..600
  luck find soft-pity 'odds(tries(wish == "featured") <= n) >= 75%' --vary n=1..180
  luck find 'odds(any(10 of chance(p))) >= 50%' --vary p=0..1:0.01%`,
		Args:              takes(1, 2),
		ValidArgsFunction: completePackThen("rule", "bag", "stat", "state"),
		RunE:              f.run,
	}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "what to change, as `NAME=A..B[:STEP]`; the step is 1 if left out")
	f.sceneFlags.add(cmd, sampleSeedUsage)
	f.estimateFlags.add(cmd)
	addJSONFlag(cmd, &f.json)
	completeSettings(cmd, "vary", "stat", "state", "source")
	return cmd
}

func (f *findFlags) run(cmd *cobra.Command, args []string) error {
	if len(f.vary) != 1 {
		return usage(cmd, "find needs just one --vary, as in --vary luck=0..600")
	}
	pack, condition, err := packAndExpr(args)
	if err != nil {
		return err
	}
	scene, settings, err := f.read(pack, condition, false)
	if err != nil {
		return err
	}
	vary, err := find.ParseVary(pack.Program(), f.vary[0], condition)
	if err != nil {
		return err
	}
	scene.Estimates = f.estimates(f.json, f.seed)
	result, err := find.Least(cmd.Context(), scene, condition, settings, vary)
	if err != nil {
		return err
	}
	if f.json {
		err = printFoundJSON(cmd, result, f.estimate)
	} else {
		err = printText(cmd, result.Text(vary))
	}
	if err == nil && result.Found == nil {
		return errNo
	}
	return err
}

func printFoundJSON(cmd *cobra.Command, result find.Result, estimates bool) error {
	var out struct {
		Value    ir.Value  `json:"value"`
		Exact    *string   `json:"exact"`
		Closest  *ir.Value `json:"closest,omitempty"`
		Bisected bool      `json:"bisected,omitempty"`
		show.Estimated
		Open *ir.Value `json:"open_from,omitempty"`
	}
	if p := result.Found; p != nil {
		out.Value, out.Exact = ir.OfNum(p.Value), new(p.Value.Exact())
	}
	if p := result.Closest; p != nil {
		out.Closest = new(ir.OfNum(p.Value))
	}
	if p := result.Open; p != nil {
		out.Open = new(ir.OfNum(p.Value))
	}
	if estimates {
		out.Estimated = show.EstimatedOf(result.Roughest)
	}
	out.Bisected = result.Bisected
	if out.Bisected {
		fmt.Fprintln(cmd.ErrOrStderr(), result.BisectedNote())
	}
	return printJSON(cmd, out)
}
