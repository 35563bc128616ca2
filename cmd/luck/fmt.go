package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/format"
)

type fmtFlags struct{ check, json bool }

// fmtResult is what became of one file. With --check, it only would be changed.
type fmtResult struct {
	File    string `json:"file"`
	Changed bool   `json:"changed"`
	Error   string `json:"error,omitempty"`
}

func fmtCommand() *cobra.Command {
	var f fmtFlags
	cmd := &cobra.Command{
		Use:   "fmt FILE…",
		Short: "Lay packs out in one style, in place",
		Long: `fmt changes only the space in a pack: it indents, and aligns tables, arms and comments.
A file with a mistake in its grammar is left as it is.`,
		Example: `  luck fmt mine.luck
  luck fmt --check packs/*.luck`,
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"luck"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              f.run,
	}
	cmd.Flags().BoolVar(&f.check, "check", false, "change nothing, and exit with 1 if a file is not formatted")
	addJSONFlag(cmd, &f.json)
	return cmd
}

func (f *fmtFlags) run(cmd *cobra.Command, names []string) error {
	var results []fmtResult
	var failures diag.List
	var answer error
	line := "formatted %s\n"
	if f.check {
		line = "%s is not formatted\n"
	}
	for _, name := range names {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		changed, err := f.formatFile(name)
		result := fmtResult{File: name, Changed: changed && err == nil}
		if err != nil {
			result.Error, failures = err.Error(), append(failures, diag.All(err)...)
		}
		results = append(results, result)
		if changed && f.check {
			answer = errNo
		}
		if result.Changed && !f.json {
			if err := printText(cmd, fmt.Sprintf(line, diag.Printable(name))); err != nil {
				return err
			}
		}
	}
	if f.json {
		if err := printJSON(cmd, map[string][]fmtResult{"files": results}); err != nil {
			return err
		}
	}
	if failures != nil {
		return failures
	}
	return answer
}

func (f *fmtFlags) formatFile(name string) (changed bool, err error) {
	const byteOrderMark = "\uFEFF"
	old, err := readPackFile(name)
	if err != nil {
		return false, err
	}
	src, undecoded := sheet.Decode(name, old)
	if undecoded != nil {
		return false, undecoded
	}
	text, mistakes := format.Format(src)
	if mistakes != nil {
		return false, mistakes
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	changed = text != string(old)
	if !changed || f.check {
		return changed, nil
	}
	return true, writeFile(name, []byte(text))
}

// readPackFile returns the bytes of a plain file that a pack could be.
func readPackFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	switch shown := diag.Printable(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, diag.Errorf(diag.Span{}, "there is no file called %s", shown).Hintf("Give the path of a .luck file.")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, diag.Errorf(diag.Span{}, "%s is not a file", shown).Hintf("Name the packs themselves, as in: luck fmt packs/*.luck")
	case info.Size() > ir.MaxPackBytes:
		return nil, diag.Limitf(diag.Span{}, "%s is larger than the %d MB that a pack may take", shown, ir.MaxPackBytes>>20).
			Hintf("Split it into packs that load apart.")
	}
	return os.ReadFile(name)
}
