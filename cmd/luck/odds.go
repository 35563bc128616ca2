package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

type oddsFlags struct {
	sceneFlags
	formFlags
	plotFlags
	summary, all bool
}

func oddsCommand() *cobra.Command {
	var f oddsFlags
	cmd := &cobra.Command{
		Use:   "odds [PACK] EXPR",
		Short: "Give the exact odds of any expression",
		Long: `Give the exact odds of any expression.

A --set may have several values, as 0,50,100 or 0..6 or 0..200:50, and each
combination is then a result.`,
		Example: `  luck odds 'sum(highest(3, 4 of d6))'
  luck odds starship rarity --set luck=0,50,200
  luck odds starship luck --set caretaker=4 --after 'healed, 3s'
  luck odds soft-pity 'tries(wish == "featured")' --set misses=70`,
		Args:              takes(1, 2),
		ValidArgsFunction: completePackThen("rule", "bag", "stat", "state"),
		RunE:              f.run,
	}
	f.sceneFlags.add(cmd, "the seed for triggers that roll during --after")
	f.formFlags.add(cmd)
	f.plotFlags.add(cmd)
	cmd.Flags().BoolVar(&f.summary, "summary", false, "leave the outcomes out")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every outcome, however many")
	cmd.MarkFlagsMutuallyExclusive("summary", "all")
	return cmd
}

func (f *oddsFlags) run(cmd *cobra.Command, args []string) error {
	pack, expr, err := packAndExpr(args)
	if err != nil {
		return err
	}
	scene, settings, err := f.read(pack, expr, true)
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
			if all[i], err = show.OddsOf(r.At.Record(), r.Answer, !f.summary); err != nil {
				return err
			}
		}
		return printJSON(cmd, map[string]any{"results": all})
	case f.csv:
		return oddsCSV(cmd.OutOrStdout(), results, f.summary)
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

// oddsCSV writes a row for each outcome or, if those are unwanted or endless,
// for each result.
func oddsCSV(out io.Writer, results []study.Result, summary bool) error {
	first := results[0]
	summary = summary && first.Summary != nil || slices.ContainsFunc(results, func(r study.Result) bool { return r.Dist == nil })
	var header []string
	for _, s := range first.At {
		header = append(header, s.Name())
	}
	if summary {
		header = append(header, "mean", "sd", "min", "median", "p90", "p95", "p99", "max")
	} else {
		header = append(append(header, show.Columns(first.Type, "value")...), "p")
	}
	endless := slices.ContainsFunc(results, study.Result.MayNotEnd)
	if endless {
		header = append(header, "never")
	}
	sheet := show.NewCSV(out, header...)
	for _, r := range results {
		var settings []ir.Value
		for _, s := range r.At {
			settings = append(settings, s.Values[0])
		}
		if s := r.Summary; summary {
			sheet.Add(append(settings, s.Mean)...)
			if s.Mean.Kind() == ir.Never {
				sheet.Add(ir.Value{})
			} else {
				sheet.AddFloat(s.SD)
			}
			sheet.Add(slices.Concat([]ir.Value{s.Min}, s.Quantiles[:], []ir.Value{s.Max})...)
			if endless {
				sheet.AddFloat(r.Wait.Never.Float64())
			}
			sheet.EndRow()
			continue
		}
		for i := range r.Dist.Len() {
			sheet.Add(slices.Concat(settings, show.Cells(r.Type, r.Dist.Value(i)))...)
			sheet.AddFloat(r.Dist.Float(i))
			sheet.EndRow()
		}
	}
	return sheet.Close()
}
