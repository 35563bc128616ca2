package main

import (
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

type oddsFlags struct {
	questionFlags
	summary, all bool
}

func oddsCommand() *cobra.Command {
	var f oddsFlags
	cmd := &cobra.Command{
		Use:   "odds [PACK] EXPR",
		Short: "Give the odds of any expression",
		Long: `Give the odds of any expression.

They are exact where the limits allow. Otherwise they are near (worked out under
a proven bound) or sampled (with 95% intervals), and say so.

A --set may have several values, as 0,50,100 or 0..6 or 0..200:50, and each
combination is then a result.`,
		Example: `  luck odds 'sum(highest(3, 4 of d6))'
  luck odds starship rarity --set luck=0,50,200
  luck odds starship luck --set caretaker=4 --after 'healed, 3s'
  luck odds soft-pity 'tries(wish == "featured")' --set misses=70
  luck odds 'tries(chance(1/512))' --within 2000`,
		Args:              takes(1, 2),
		ValidArgsFunction: completePackThen("rule", "bag", "stat", "state"),
		RunE:              f.run,
	}
	f.add(cmd)
	cmd.Flags().Int64SliceVar(&f.within, "within", nil, "for a wait, say how many are done within `N` tries")
	cmd.Flags().BoolVar(&f.summary, "summary", false, "leave the outcomes out")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every outcome, however many")
	cmd.MarkFlagsMutuallyExclusive("summary", "all")
	return cmd
}

func (f *oddsFlags) run(cmd *cobra.Command, args []string) error {
	scene, expr, settings, err := f.question(cmd, args)
	if err != nil {
		return err
	}
	results, err := scene.Sweep(cmd.Context(), expr, settings)
	if err != nil {
		return err
	}
	if err := f.draw(cmd, func(lang string) (*plot.Chart, error) { return plot.Odds(cmd.Context(), results, lang) }); err != nil {
		return err
	}
	return f.print(cmd, results)
}

func (f *oddsFlags) print(cmd *cobra.Command, results []study.Result) error {
	detail := screen.Fitting
	switch {
	case f.json:
		all := make([]show.Odds, len(results))
		for i, r := range results {
			var err error
			if all[i], err = show.OddsOf(r, !f.summary, f.estimate); err != nil {
				return err
			}
		}
		return printJSON(cmd, map[string]any{"results": all})
	case f.csv:
		return show.OddsCSV(cmd.OutOrStdout(), results, f.summary, f.estimate)
	case f.summary:
		detail = screen.SummaryOnly
	case f.all:
		detail = screen.All
	}
	text, err := screen.Odds(cmd.Context(), results, detail)
	if err != nil {
		return err
	}
	return printText(cmd, text)
}
