package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/tool/diff"
)

type diffFlags struct {
	format     string
	json, full bool
	diff.Options
	estimateFlags
}

var diffFormats = []string{"text", "markdown", "bbcode", "mediawiki", "dokuwiki"}

func diffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed for players between two packs",
		Long: `Say what changed for players between two packs.

It compares behaviour, not text: a rewrite with equal odds is no change.
It exits with 1 if anything changed.`,
		Example: `  luck diff swlor-2019 swlor-2020
  git worktree add ../last-release v1.4
  luck diff ../last-release/mine.luck mine.luck --format markdown`,
		Args:              takes(2, 2),
		ValidArgsFunction: completePack,
		RunE:              f.run,
	}
	cmd.Flags().StringVar(&f.format, "format", "text", "the `MARKUP` of the notes: "+strings.Join(diffFormats, ", "))
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(diffFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().BoolVar(&f.full, "full", false, "list every declaration that changed, helpers too")
	cmd.Flags().StringVar(&f.Lang, "lang", "", "the notes' `LANGUAGE`, such as ru")
	addJSONFlag(cmd, &f.json)
	addLimitFlags(cmd, &f.Limits)
	f.estimateFlags.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("format", "json")
	return cmd
}

func (f *diffFlags) run(cmd *cobra.Command, names []string) error {
	markup, err := markupNamed(f.format, diffFormats)
	if err != nil {
		return err
	}
	from, err := loadPack(names[0])
	if err != nil {
		return err
	}
	to, err := loadPack(names[1])
	if err != nil {
		return err
	}
	if !words.In(f.Lang).Known() {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: the notes' own words are in English, since luck has none in %s\n", diag.Printable(diag.Shorten(f.Lang, 40)))
	}
	f.Estimates = f.estimates(f.json, seedFlag{})
	report, err := diff.Compare(cmd.Context(), from.Program(), to.Program(), f.Options)
	if err != nil {
		return err
	}
	switch err := f.print(cmd, report, markup); {
	case err != nil:
		return err
	case len(report.Changes) > 0:
		return errNo
	case report.Stopped:
		return diag.Limitf(diag.Span{}, "a limit stopped the comparison, so there may be changes").
			Hintf("Raise it with --max-work or --max-cases, or give the stats fewer values with @explore.")
	}
	return nil
}

func (f *diffFlags) print(cmd *cobra.Command, report *diff.Report, markup page.Format) error {
	switch {
	case f.json:
		return printJSON(cmd, report)
	case markup.Render == nil:
		return printText(cmd, report.Text(f.full))
	}
	_, err := io.WriteString(cmd.OutOrStdout(), markup.Render(report.Page(f.full)))
	return err
}
