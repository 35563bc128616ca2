package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

type auditFlags struct {
	sceneFlags
	audit.Options
	where        []string
	level, sheet string
	json         bool
}

func auditCommand() *cobra.Command {
	var f auditFlags
	cmd := &cobra.Command{
		Use:   "audit PACK EXPR LOG",
		Short: "Judge whether a log of real results fits the rules",
		Long: `Judge whether a log of real results fits the rules.

LOG is CSV, TSV, xlsx, JSON or JSON lines, with one row for each roll or with tallies; - reads standard input.
A column named after a stat sets it for that row. Rules with state are replayed in order.
With --in-order or --order-by it also looks for streaks, pity and drift.
It exits with 1 if the log is a misfit.`,
		Example: `  luck audit starship rarity cards.csv --set luck=50
  luck audit mine.luck drop kills.jsonl --without nothing --trials 150
  luck audit soft-pity wish history.json --where banner=1 --order-by id`,
		Args:              takes(3, 3),
		ValidArgsFunction: completePackThen("rule", "bag"),
		RunE:              f.run,
	}
	f.sceneFlags.add(cmd, "what the triggers of --after roll with")
	addJSONFlag(cmd, &f.json)
	flags := cmd.Flags()
	flags.StringVar(&f.Column, "column", "", "the `NAME` of the column that holds the result")
	flags.StringVar(&f.Count, "count", "", "the `NAME` of the column that holds tallies, or "+audit.NoCount)
	flags.StringArrayVar(&f.where, "where", nil, "keep only the rows with `NAME=VALUE`; repeatable")
	flags.StringArrayVar(&f.OrderBy, "order-by", nil, "the rolls were made in rising order of column `NAME`; repeat it to break ties")
	flags.BoolVar(&f.InOrder, "in-order", false, "the file has the oldest roll first, so judge the order too")
	flags.StringVar(&f.Player, "player", "", "the `NAME` of the column that tells actors apart")
	flags.StringArrayVar(&f.Without, "without", nil, "an `OUTCOME` that the log leaves out; repeatable")
	flags.Int64Var(&f.Trials, "trials", 0, "with --without: there were `N` rolls in all")
	flags.StringVar(&f.level, "level", "0.01", "the share `P` of honest logs that may be called misfits")
	flags.StringVar(&f.sheet, "sheet", "", "the `NAME` of a workbook's sheet (the first)")
	return cmd
}

func (f *auditFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.parse(cmd); err != nil {
		return err
	}
	subject, err := f.subject(cmd.Context(), args[0], args[1])
	if err != nil {
		return err
	}
	result, err := f.audit(cmd.Context(), subject, args[2])
	if err != nil {
		return err
	}
	if f.json {
		err = printJSON(cmd, result)
	} else {
		err = printText(cmd, result.Text())
	}
	if err == nil && result.Verdict == audit.Misfit {
		return errNo
	}
	return err
}

func (f *auditFlags) parse(cmd *cobra.Command) error {
	level, err := sheet.Point.Number(f.level)
	f.Level = level.Float64()
	if err != nil || f.Level <= 0 || f.Level >= 1 {
		return usage(cmd, "--level is a probability between 0 and 1, such as 0.01 or 5%%")
	}
	if cmd.Flags().Changed("trials") && f.Trials < 1 {
		return usage(cmd, "--trials is a number of rolls, 1 or more")
	}
	for _, text := range f.where {
		column, value, ok := strings.Cut(text, "=")
		if !ok {
			return usage(cmd, "--where takes NAME=VALUE, as in --where banner=1")
		}
		f.Where = append(f.Where, audit.Filter{Column: strings.TrimSpace(column), Value: strings.TrimSpace(value)})
	}
	return nil
}

func (f *auditFlags) subject(ctx context.Context, packName, expr string) (s audit.Subject, _ error) {
	pack, err := loadPack(packName)
	if err != nil {
		return s, err
	}
	scene, settings, err := f.read(pack, expr, false)
	if err != nil {
		return s, err
	}
	s.Text, s.Solver, s.Given = strings.TrimSpace(expr), scene.Solver(), settings
	if rule, ok := pack.Program().ByName[s.Text].(*ir.Rule); !ok || !rule.NeedsArguments() {
		if s.Query, err = check.Query(pack.Program(), expr, s.Given.Free()); err != nil {
			return s, err
		}
	}
	s.Actor, err = scene.Actor(ctx, settings)
	return s, err
}

func (f *auditFlags) audit(ctx context.Context, subject audit.Subject, name string) (*audit.Report, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, fmt.Errorf("cannot read the log: %w", err)
		}
		defer file.Close()
	}
	var reader io.Reader = file
	if bar := readingBar(file); bar != nil {
		reader = io.TeeReader(file, bar)
		defer bar.Finish()
	}
	log, err := logs.Open(name, reader, logs.Options{Sheet: f.sheet, Column: f.Column})
	if err != nil {
		return nil, err
	}
	return audit.Run(ctx, subject, log, f.Options)
}

// readingBar returns a progress bar for a long file, or nil if no one would see it.
func readingBar(file *os.File) *progressbar.ProgressBar {
	const long = 4 << 20
	info, err := file.Stat()
	if err != nil || info.Size() < long || !showsProgress() {
		return nil
	}
	return newBar(info.Size(), "reading",
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond))
}
