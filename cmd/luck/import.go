package main

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/minecraft"
)

func importCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import minecraft PATH -o FILE",
		Short: "Write a pack from Minecraft's loot tables",
		Long: `Write a pack from the loot tables of Minecraft: Java Edition 1.14 to 1.21.11.

PATH is one table, a data pack's folder or zip, or the jar of a mod or of the game.
A large pack keeps its rules in a folder beside FILE, whose name ends in -tables.
It replaces the files of an earlier import, but never one that you wrote or edited.`,
		Example: `  luck import minecraft 1.21.11.jar -o vanilla.luck
  luck import minecraft world/datapacks/crypts -o crypts.luck
  luck drops vanilla.luck blocks_diamond_ore --set fortune=0..3`,
		Args: takes(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"minecraft"}, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "minecraft" {
				return usage(cmd, "luck imports only minecraft, not %q", args[0])
			}
			if out == "" {
				return usage(cmd, "-o needs the file to write")
			}
			return importMinecraft(cmd, args[1], out)
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the pack's `FILE`")
	return cmd
}

func importMinecraft(cmd *cobra.Command, source, out string) error {
	folder := strings.TrimSuffix(out, ".luck") + "-tables"
	pack, err := minecraft.Import(cmd.Context(), source, filepath.Base(folder))
	if err != nil {
		return err
	}
	// The pack's own file is written last, so that it never includes what is not there.
	var names []string
	texts := map[string]string{out: pack.Main}
	for _, part := range slices.Sorted(maps.Keys(pack.Parts)) {
		name := filepath.Join(folder, part)
		names, texts[name] = append(names, name), pack.Parts[part]
	}
	if err := replaceImport(append(names, out), texts); err != nil {
		return err
	}
	for _, warning := range append(pack.Warnings, removeStaleParts(folder, texts)...) {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
	where := diag.Printable(out)
	if len(names) > 0 {
		where += fmt.Sprintf(" and %s in %s", show.Counted(len(names), "file"), diag.Printable(folder))
	}
	return printText(cmd, fmt.Sprintf("Wrote %s to %s. To list the rules, run: luck packs %s\n", show.Counted(len(pack.Rules), "loot table"), where, diag.Printable(out)))
}

// replaceImport writes files in order, once it knows that none of them holds anyone's work.
func replaceImport(names []string, texts map[string]string) error {
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isUntouchedImport(name)) {
			return diag.Errorf(diag.Span{}, "%s is in the way: luck import did not write it, or it has been edited since", diag.Printable(name)).
				Hintf("Choose another name, or remove it first. To keep edits, put them in a pack that includes the import and overrides its rules.")
		}
	}
	defer delayInterrupt()()
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := writeFile(name, []byte(importStamp(texts[name])+texts[name])); err != nil {
			return err
		}
	}
	return nil
}

// importStamp is the start of an imported file, by which a later import knows that it is unedited.
func importStamp(text string) string {
	return fmt.Sprintf("# Written by luck import, which replaces this file only if it is unedited (%08x).\n\n", crc32.ChecksumIEEE([]byte(text)))
}

func isUntouchedImport(name string) bool {
	data, err := os.ReadFile(name)
	whole := strings.ReplaceAll(string(data), "\r\n", "\n") // Git may have changed the line ends
	_, text, _ := strings.Cut(whole, "\n\n")
	return err == nil && whole == importStamp(text)+text
}

// removeStaleParts removes the parts of an earlier import that this one lacks, and warns of any other pack among them.
func removeStaleParts(folder string, current map[string]string) (warnings []string) {
	entries, _ := os.ReadDir(folder) // a small pack has no folder
	removed := 0
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if _, isCurrent := current[name]; isCurrent || filepath.Ext(name) != ".luck" || !entry.Type().IsRegular() {
			continue
		}
		if isUntouchedImport(name) && os.Remove(name) == nil {
			removed++
		} else {
			warnings = append(warnings, diag.Printable(name)+" is not part of this import, and was left as it is")
		}
	}
	if removed > 0 && removed == len(entries) {
		_ = os.Remove(folder) // an empty folder misleads no one
	}
	return warnings
}
