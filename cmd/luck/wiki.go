package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/calculator"
	"github.com/luck-engine/luck/internal/tool/wiki"
)

type wikiFlags struct {
	wiki.Options
	format, out  string
	check, exact bool
	calculator   bool
}

func wikiCommand() *cobra.Command {
	var f wikiFlags
	cmd := &cobra.Command{
		Use:   "wiki PACK",
		Short: "Write the game's luck page",
		Long: `Write the game's luck page: what luck does and by how much, where it comes from, what
it is proved not to affect, and what is assumed. Formulas and helper rules are folded
away; dokuwiki and bbcode cannot fold, and have them only with --full.

The same pack always gives the same page, so --check lets CI fail when a page is stale.`,
		Example: `  luck wiki starship --out luck.html --calculator
  luck wiki remixed-dungeon --format dokuwiki --lang ru
  luck wiki swlor-2020 --format bbcode --rule scavenge
  luck wiki mine.luck --out docs/luck.md --check`,
		Args:              takes(1, 1),
		ValidArgsFunction: completePack,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	cmd.Flags().StringVar(&f.format, "format", "", "`MARKUP`: "+strings.Join(markupNames(), ", ")+" (default: by the ending of --out, or else markdown)")
	cmd.Flags().StringVar(&f.Lang, "lang", "", "the page's `LANGUAGE`, such as ru")
	cmd.Flags().StringVar(&f.Only, "rule", "", "write only the section on this `NAME`: a rule, stat, source, table or bag")
	cmd.Flags().StringVar(&f.out, "out", "", "write to this `FILE`, in one step")
	cmd.Flags().BoolVar(&f.Full, "full", false, "put the formulas and helper rules in sight")
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and exit with 1 if the --out file is stale")
	cmd.Flags().BoolVar(&f.exact, "exact", false, "use no estimates")
	cmd.Flags().BoolVar(&f.calculator, "calculator", false, "add a calculator to an html page")
	addLimitFlags(cmd, &f.Limits)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(markupNames(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("rule", func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		return completeNames(args, "", wiki.Sections...), cobra.ShellCompDirectiveNoFileComp
	})
	return cmd
}

func markupNames() (names []string) {
	for _, format := range page.Formats {
		names = append(names, format.Name)
	}
	return names
}

// markupNamed returns the markup with one of some names. Plain text has the zero Format.
func markupNamed(name string, names []string) (page.Format, error) {
	lower := strings.ToLower(name)
	if !slices.Contains(names, lower) {
		return page.Format{}, diag.Errorf(diag.Span{}, "there is no format called %s", diag.Shorten(name, 40)).Suggest(name, names)
	}
	if i := slices.Index(markupNames(), lower); i >= 0 {
		return page.Formats[i], nil
	}
	return page.Format{}, nil
}

func (f *wikiFlags) markup() (page.Format, error) {
	if f.format != "" {
		return markupNamed(f.format, markupNames())
	}
	ending := strings.ToLower(filepath.Ext(f.out))
	return page.Formats[max(0, slices.IndexFunc(page.Formats, func(m page.Format) bool { return slices.Contains(m.Extensions, ending) }))], nil
}

func (f *wikiFlags) run(cmd *cobra.Command, name string) error {
	format, err := f.markup()
	if err != nil {
		return err
	}
	if f.check && f.out == "" {
		return usage(cmd, "--check needs --out, to name the file that it checks")
	}
	if f.calculator && format.Name != "html" {
		return usage(cmd, "--calculator needs --format html, since no other markup can run it")
	}
	pack, err := loadPack(name)
	if err != nil {
		return err
	}
	if holdsRules(pack.Program(), f.out) {
		return diag.Errorf(diag.Span{}, "%s holds rules, which the page would replace", diag.Printable(f.out)).Hintf("Give --out another file, such as luck.md.")
	}
	f.Estimates.Allowed, f.NoCharts, f.Folds = !f.exact, format.Name != "html", format.Folds
	const hugePack = 2000 // rules, whose page is mostly text that stays in memory to the end
	if len(pack.Program().Rules) > hugePack {
		defer debug.SetGCPercent(debug.SetGCPercent(70))
	}
	written, warnings, err := wiki.Write(cmd.Context(), pack, f.Options)
	if err == nil && f.calculator {
		err = calculator.Add(cmd.Context(), written, pack, f.Lang, f.Only)
	}
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(cmd.ErrOrStderr(), warning)
	}
	switch text := format.Render(written); {
	case f.check:
		return checkPage(cmd, f.out, text)
	case f.out != "":
		return writeFile(f.out, []byte(text))
	default:
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
}

// holdsRules reports whether a file is there, and is a pack, a spreadsheet or a part of this pack.
func holdsRules(prog *ir.Program, name string) bool {
	target, err := os.Stat(name)
	if err != nil {
		return false
	}
	var parts []string
	for _, file := range prog.Files {
		parts = append(parts, file.Name)
	}
	for _, table := range prog.Tables {
		if table.Len() > 0 {
			parts = append(parts, table.Columns[0].Cells[0].FileName())
		}
	}
	return slices.Contains([]string{".luck", ".csv", ".xlsx"}, strings.ToLower(filepath.Ext(name))) || slices.ContainsFunc(parts, func(part string) bool {
		info, err := os.Stat(part)
		return err == nil && os.SameFile(info, target)
	})
}

// checkPage compares a file with a fresh page, apart from what Git and editors
// do to line ends and the byte-order mark.
func checkPage(cmd *cobra.Command, name, fresh string) error {
	data, err := os.ReadFile(name)
	lines := func(text string) []string {
		text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
		return strings.Split(strings.TrimRight(text, "\n"), "\n")
	}
	have, want := lines(string(data)), lines(fresh)
	var news string
	switch {
	case errors.Is(err, fs.ErrNotExist):
		news = fmt.Sprintf("%s is missing.\n", diag.Printable(name))
	case err != nil:
		return err
	case slices.Equal(have, want):
		return nil
	default:
		at := shared(have, want)
		has, should := lineAt(have, at), lineAt(want, at)
		const shown = 120
		if same := shared(has, should); same > shown/2 {
			has, should = append([]rune("…"), has[same-shown/2:]...), append([]rune("…"), should[same-shown/2:]...)
		}
		excerpt := func(line []rune) string { return diag.Printable(diag.Shorten(string(line), shown)) }
		news = fmt.Sprintf("%s is stale, from line %d:\n  it has:    %s\n  should be: %s\n", diag.Printable(name), at+1, excerpt(has), excerpt(should))
	}
	if err := printText(cmd, news+"Run the same command without --check to write it.\n"); err != nil {
		return err
	}
	return errNo
}

// shared returns how many items two lists begin with in common.
func shared[T comparable](a, b []T) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func lineAt(lines []string, i int) []rune {
	if i == len(lines) {
		return []rune("(the end)")
	}
	return []rune(lines[i])
}
