package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/internal/study"
)

type dropsFlags struct {
	questionFlags
	options study.DropOptions
	all     bool
}

func dropsCommand() *cobra.Command {
	var f dropsFlags
	cmd := &cobra.Command{
		Use:   "drops [PACK] EXPR",
		Short: "Give the drop table of a chest or a kill, item by item",
		Long: `Give the drop table of a chest or a kill, item by item.

EXPR gives a stack, or lists of them. A stack is a row, a text, or a record such
as { item: "bone", count: d4 }. For each item, the table has the chance of any,
the least and most when there is any, the average per roll, and the rolls by
which half and nine in ten players have one.`,
		Example: `  luck drops crypt.luck chest
  luck drops crypt.luck '10 of chest' --set luck=0,50
  luck drops arpg.luck 'kill("boss")' --item base`,
		Args:              takes(1, 2),
		ValidArgsFunction: completePackThen("rule", "bag"),
		RunE:              f.run,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&f.options.Item, "item", "", "the `FIELD` of a record that is its item")
	cmd.Flags().StringVar(&f.options.Count, "count", "", "the `FIELD` of a record that is its amount")
	cmd.Flags().BoolVar(&f.options.NoWaits, "summary", false, "leave out the rolls that each item takes")
	cmd.Flags().BoolVar(&f.all, "all", false, "list every item, however many")
	cmd.Flags().Int64SliceVar(&f.within, "within", nil, "add the chance of having each item within `N` rolls")
	cmd.MarkFlagsMutuallyExclusive("summary", "within")
	return cmd
}

func (f *dropsFlags) run(cmd *cobra.Command, args []string) error {
	scene, expr, settings, err := f.question(cmd, args)
	if err != nil {
		return err
	}
	tables, err := scene.SweepDrops(cmd.Context(), expr, settings, f.options)
	if err != nil {
		return err
	}
	err = f.draw(cmd, func(lang string) (*plot.Chart, error) {
		if chart := plot.Drops(tables, math.MaxInt, lang); chart != nil {
			return chart, nil
		}
		return nil, errors.New("nothing drops, so there is nothing to chart")
	})
	if err != nil {
		return err
	}
	return f.print(cmd, tables)
}

func (f *dropsFlags) print(cmd *cobra.Command, tables study.DropTables) error {
	switch {
	case f.json:
		all := make([]show.Drops, len(tables))
		for i, t := range tables {
			all[i] = show.DropsOf(t, f.estimate)
		}
		return printJSON(cmd, map[string]any{"results": all})
	case f.csv:
		return show.DropsCSV(cmd.OutOrStdout(), tables, f.estimate)
	case f.all:
		return printText(cmd, screen.Drops(tables, screen.All))
	}
	return printText(cmd, screen.Drops(tables, screen.Fitting))
}
