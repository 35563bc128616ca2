package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// logFlags are those that audit and fit share: how to read logs, and how to judge them.
type logFlags struct {
	sceneFlags
	audit.Options
	where, has, words  []string
	level, sheet, seen string
	json               bool
}

// readingFlags are about a file, so --seen takes none of them.
var readingFlags = strings.Fields("column count where has per map order-by in-order player without trials sheet")

func (f *logFlags) add(cmd *cobra.Command) {
	f.sceneFlags.add(cmd, "what the triggers of --after roll with")
	addJSONFlag(cmd, &f.json)
	flags := cmd.Flags()
	flags.StringVar(&f.Column, "column", "", "the `NAME` of the column that holds the result")
	flags.StringVar(&f.Count, "count", "", "the `NAME` of the column that holds tallies, or "+audit.None+" if each row is one roll")
	flags.StringArrayVar(&f.where, "where", nil, "keep only the rows with `NAME=VALUE`; repeatable")
	flags.StringArrayVar(&f.has, "has", nil, "a roll is true if it has `NAME=VALUE`, or anything in column NAME; repeatable")
	flags.StringArrayVar(&f.Per, "per", nil, "rows with one value in column `NAME` make one roll; repeatable")
	flags.StringArrayVar(&f.words, "map", nil, "the log's own `WORDS=OUTCOME`, as in 3,4=lesser; repeatable")
	flags.StringArrayVar(&f.OrderBy, "order-by", nil, "the rolls were made in rising order of column `NAME`; repeat it to break ties")
	flags.BoolVar(&f.InOrder, "in-order", false, "the file has the oldest roll first, so judge the order too")
	flags.StringVar(&f.Player, "player", "", "the `NAME` of the column that tells actors apart (each file is one's)")
	flags.StringArrayVar(&f.Without, "without", nil, "an `OUTCOME` that the log leaves out; repeatable")
	flags.Int64Var(&f.Trials, "trials", 0, "with --without: there were `N` rolls in all")
	flags.StringVar(&f.seen, "seen", "", "in place of a log: `HITS/ROLLS`, as in 42/262")
	flags.StringArrayVar(&f.Hits, "hit", nil, "an `OUTCOME` whose rate to give by stat and by wait (the rarest); repeatable")
	flags.StringVar(&f.level, "level", "0.01", "the share `P` of honest logs that may be called misfits")
	flags.StringVar(&f.sheet, "sheet", "", "the `NAME` of a workbook's sheet (the first)")
}

// split parts the arguments into [PACK] EXPR and the logs.
func (f *logFlags) split(cmd *cobra.Command, args []string) (question, names []string, _ error) {
	switch seen := cmd.Flags().Changed("seen"); {
	case seen && len(args) > 2:
		return nil, nil, usage(cmd, "--seen takes the place of a log")
	case seen:
		return args, nil, nil
	case len(args) == 1 || len(args) == 2 && isPackName(args[0]):
		return nil, nil, usage(cmd, "too few arguments: give a log, or --seen HITS/ROLLS")
	}
	if len(args) == 2 || !isPackName(args[0]) && !exists(args[0]) && exists(args[1]) {
		return args[:1], args[1:], nil
	}
	return args[:2], args[2:], nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func (f *logFlags) parse(cmd *cobra.Command) error {
	level, err := sheet.Point.Number(f.level)
	f.Level = level.Float64()
	if err != nil || f.Level <= 0 || f.Level >= 1 {
		return usage(cmd, "--level is a probability between 0 and 1, such as 0.01 or 5%%")
	}
	if cmd.Flags().Changed("trials") && f.Trials < 1 {
		return usage(cmd, "--trials is a number of rolls, 1 or more")
	}
	for _, name := range readingFlags {
		if cmd.Flags().Changed("seen") && cmd.Flags().Changed(name) {
			return usage(cmd, "--%s is about a log, and with --seen there is none", name)
		}
	}
	filter := func(text string) audit.Filter {
		column, value, _ := strings.Cut(text, "=")
		return audit.Filter{Column: strings.TrimSpace(column), Value: strings.TrimSpace(value)}
	}
	for _, text := range f.where {
		if f.Where = append(f.Where, filter(text)); !strings.Contains(text, "=") {
			return usage(cmd, "--where takes NAME=VALUE, as in --where banner=1")
		}
	}
	for _, text := range f.has {
		f.Has = append(f.Has, filter(text))
	}
	for _, text := range f.words {
		at := strings.LastIndexByte(text, '=')
		reader := csv.NewReader(strings.NewReader(" " + text[:max(0, at)])) // the space keeps an empty word
		reader.LazyQuotes, reader.TrimLeadingSpace = true, true
		words, err := reader.Read()
		if err != nil || at < 0 || strings.TrimSpace(text[at+1:]) == "" {
			return usage(cmd, "--map takes the log's words and then an outcome, as in --map 3,4=lesser")
		}
		for _, word := range words {
			f.Map = append(f.Map, audit.Mapping{Word: strings.TrimSpace(word), Outcome: strings.TrimSpace(text[at+1:])})
		}
	}
	return nil
}

// prepare reads the flags against a pack, and returns what was rolled and the logs of it.
func (f *logFlags) prepare(cmd *cobra.Command, pack *actor.Pack, expr string, names []string) (s audit.Subject, all audit.Logs, err error) {
	if err = f.parse(cmd); err == nil {
		s, err = f.subject(cmd.Context(), pack, expr)
	}
	if err != nil || names != nil {
		return s, f.files(names), err
	}
	counts := hitsAndRolls.FindStringSubmatch(f.seen)
	if counts == nil {
		return s, nil, usage(cmd, "--seen takes the hits and then the rolls, as in --seen 42/262")
	}
	all, err = audit.Seen(s, counts[1], counts[2])
	return s, all, err
}

var hitsAndRolls = regexp.MustCompile(`^\s*(.+?)\s*(?:/| of | out of | in )\s*(.+?)\s*$`)

func (f *logFlags) subject(ctx context.Context, pack *actor.Pack, expr string) (s audit.Subject, _ error) {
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

// files opens each log in its turn, and closes it after.
func (f *logFlags) files(names []string) audit.Logs {
	return func(yield func(*logs.Log, error) bool) {
		var earlier []os.FileInfo
		open := func(name string) bool {
			file := os.Stdin
			if name != "-" {
				var err error
				if file, err = os.Open(name); err != nil {
					return yield(nil, fmt.Errorf("cannot read the log: %w", err))
				}
				defer file.Close()
			}
			info, err := file.Stat()
			for _, other := range earlier {
				if os.SameFile(info, other) {
					return yield(nil, diag.Errorf(diag.Span{}, "%s is given twice, so its rolls would count double", diag.Printable(name)))
				}
			}
			var reader io.Reader = file
			const long = 4 << 20
			if earlier = append(earlier, info); err == nil && info.Size() >= long && showsProgress() {
				bar := newBar(info.Size(), "reading", progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond))
				reader = io.TeeReader(file, bar)
				defer bar.Finish()
			}
			return yield(logs.Open(name, reader, logs.Options{Sheet: f.sheet, Column: f.Column}))
		}
		for i := 0; i < len(names) && open(names[i]); i++ {
		}
	}
}

// print writes a report, and answers no if its verdict is a misfit.
func (f *logFlags) print(cmd *cobra.Command, report interface{ Text() string }, verdict string) (err error) {
	if f.json {
		err = printJSON(cmd, report)
	} else {
		err = printText(cmd, report.Text())
	}
	if err == nil && verdict == audit.Misfit {
		return errNo
	}
	return err
}
