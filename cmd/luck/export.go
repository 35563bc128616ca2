package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/export"
	"github.com/luck-engine/luck/internal/tool/export/csharp"
	"github.com/luck-engine/luck/internal/tool/export/golang"
	"github.com/luck-engine/luck/internal/tool/export/java"
	"github.com/luck-engine/luck/internal/tool/export/typescript"
)

var languages = map[string]func(export.Job) ([]export.File, error){
	"csharp":     csharp.Export,
	"go":         golang.Export,
	"java":       java.Export,
	"typescript": typescript.Export,
}

type exportFlags struct {
	export.Job
	to, out     string
	data, check bool
}

func exportCommand() *cobra.Command {
	var f exportFlags
	names := slices.Sorted(maps.Keys(languages))
	cmd := &cobra.Command{
		Use:   "export PACK --to LANGUAGE --out DIR",
		Short: "Write a pack as source files, with typed names, for a game to ship",
		Long: `Write a pack as source files that a game adds to its project: the checked rules,
a small runtime with no dependency, and a typed name for each rule, stat, source and event.`,
		Example: `  luck export mine.luck --to typescript --out src/rules
  luck export mine.luck --to csharp --unity --out Packages/com.studio.rules
  luck export mine.luck --to java --package com.studio.rules --out app/src/main/java --check
  luck export mine.luck --data --out patch`,
		Args:              takes(1, 1),
		ValidArgsFunction: completePack,
		RunE:              f.run,
	}
	cmd.Flags().StringVar(&f.to, "to", "", "the `LANGUAGE`: "+strings.Join(names, ", "))
	cmd.Flags().StringVar(&f.out, "out", "", "the folder `DIR` to write into")
	cmd.Flags().StringVar(&f.Name, "name", "", "the `NAME` of the game's class (that of the pack's file)")
	cmd.Flags().StringVar(&f.Package, "package", "", "the `NAME` of the package or namespace")
	cmd.Flags().BoolVar(&f.Unity, "unity", false, "with --to csharp: make DIR a Unity package")
	cmd.Flags().BoolVar(&f.data, "data", false, "write the rules alone, as NAME.luckdata, for a running game to load")
	cmd.Flags().BoolVar(&f.check, "check", false, "change nothing, and exit with 1 if the files are stale")
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) (err error) {
	write, known := languages[f.to]
	switch names := slices.Sorted(maps.Keys(languages)); {
	case !known && (f.to != "" || !f.data):
		return diag.Errorf(diag.Span{}, "--to needs a language").Hintf("It is one of %s.", strings.Join(names, ", "))
	case f.out == "":
		return usage(cmd, "--out needs a folder")
	case f.Unity && f.to != "csharp":
		return usage(cmd, "--unity goes with --to csharp")
	case f.data && f.to == "go":
		return diag.Errorf(diag.Span{}, "Go reads packs themselves, so it has no use for --data").Hintf("To ship a patch as one file, use luck bundle.")
	}
	if f.Pack, err = loadPack(args[0]); err != nil {
		return err
	}
	if f.Name == "" {
		f.Name = strings.TrimSuffix(filepath.Base(args[0]), ".luck")
	}
	if f.data {
		return f.deliver(cmd, []export.File{{Path: filepath.Base(f.Name) + ".luckdata", Text: export.Data(f.Pack)}})
	}
	files, err := write(f.Job)
	if err != nil {
		return err
	}
	return f.deliver(cmd, files)
}

// deliver brings the folder up to date, or says where it is not.
func (f *exportFlags) deliver(cmd *cobra.Command, files []export.File) error {
	var stale []export.File
	for _, file := range files {
		file.Path = filepath.Join(f.out, filepath.FromSlash(file.Path))
		old, err := os.ReadFile(file.Path)
		// Git may have changed the line ends.
		if err == nil && strings.ReplaceAll(string(old), "\r\n", "\n") == file.Text {
			continue
		}
		if err == nil && !f.check && isExported([]byte(file.Text)) && !isExported(old) {
			return diag.Errorf(diag.Span{}, "%s is in the way, and luck export did not write it", diag.Printable(file.Path)).
				Hintf("Give the export a folder of its own, or remove that file.")
		}
		stale = append(stale, file)
	}
	leftovers := f.leftovers(files)
	if f.check {
		return reportStale(cmd, stale, leftovers)
	}
	for _, file := range stale {
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o777); err != nil {
			return err
		}
		if err := writeFile(file.Path, []byte(file.Text)); err != nil {
			return err
		}
	}
	for _, name := range leftovers {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s is from another export. Remove it if the game no longer needs it.\n", diag.Printable(name))
	}
	return printText(cmd, fmt.Sprintf("%s holds %s, of which %d changed.\n", diag.Printable(f.out), show.Counted(len(files), "file"), len(stale)))
}

func isExported(text []byte) bool {
	first, _, _ := bytes.Cut(text, []byte("\n"))
	return bytes.Contains(first, []byte(export.Notice))
}

// leftovers returns the exported files, beside those of this export, that it does not have.
func (f *exportFlags) leftovers(files []export.File) (names []string) {
	current, kinds := make(map[string]bool), make(map[string]bool)
	for _, file := range files {
		name := filepath.Join(f.out, filepath.FromSlash(file.Path))
		current[name], kinds[filepath.Dir(name)+filepath.Ext(name)] = true, true
	}
	_ = filepath.WalkDir(f.out, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !current[name] && kinds[filepath.Dir(name)+filepath.Ext(name)] {
			if text, _ := os.ReadFile(name); isExported(text) {
				names = append(names, name)
			}
		}
		return nil
	})
	return names
}

func reportStale(cmd *cobra.Command, stale []export.File, leftovers []string) error {
	var report strings.Builder
	for _, file := range stale {
		fmt.Fprintf(&report, "%s is stale\n", diag.Printable(file.Path))
	}
	for _, name := range leftovers {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s is from another export\n", diag.Printable(name))
	}
	if err := printText(cmd, report.String()); err != nil || stale == nil {
		return err
	}
	return errNo
}
