package main

import (
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/tool/audit"
)

func auditCommand() *cobra.Command {
	var f logFlags
	cmd := &cobra.Command{
		Use:   "audit [PACK] EXPR LOG…",
		Short: "Judge whether a log of real results fits the rules",
		Long: `Judge whether a log of real results fits the rules, and show the rates that it has.

LOG is CSV, TSV, xlsx, JSON or JSON lines, with one row for each roll or with tallies; - reads standard input.
Each file is one player's. A column named after a stat sets it for that row. Rules with state are replayed in order.
A rule that gives a list is judged item by item, and tries(C) against a log of waits.
With --in-order or --order-by it also looks for streaks, pity and drift.
It exits with 1 if the log is a misfit.`,
		Example: `  luck audit starship rarity cards.csv --set luck=50
  luck audit mine.luck drop kills.jsonl --without nothing --trials 150
  luck audit boss.luck 'chance(1/128)' drops.csv --per kill --has item=Halberd
  luck audit soft-pity 'wish != "lesser"' uigf.json --map 3,4=false --map 5=true --player uid --order-by id
  luck audit 'chance(20/423)' --seen 42/262`,
		Args:              takes(1, -1),
		ValidArgsFunction: completePackThen("rule", "bag"),
		RunE: func(cmd *cobra.Command, args []string) error {
			question, names, err := f.split(cmd, args)
			if err != nil {
				return err
			}
			pack, expr, err := packAndExpr(question)
			if err != nil {
				return err
			}
			subject, all, err := f.prepare(cmd, pack, expr, names)
			if err != nil {
				return err
			}
			report, err := audit.Run(cmd.Context(), subject, all, f.Options)
			if err != nil {
				return err
			}
			return f.print(cmd, report, report.Verdict)
		},
	}
	f.add(cmd)
	return cmd
}
