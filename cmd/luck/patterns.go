package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
)

// fileOperands are the words of a usage line that stand for a file to read.
var fileOperands = []string{"PACK", "FILE", "PATH", "LOG", "OLD", "NEW"}

// expandPatterns lets a command take *.luck for its files, since no Windows shell expands that.
func expandPatterns(cmd *cobra.Command) {
	validate, run := cmd.Args, cmd.RunE
	if run == nil {
		return
	}
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, typed []string) error {
		args, err := expanded(cmd, typed)
		if err == nil && validate != nil {
			err = validate(cmd, args)
		}
		if err != nil {
			return err
		}
		return run(cmd, args)
	}
}

func expanded(cmd *cobra.Command, typed []string) (args []string, _ error) {
	operands := operandsOf(cmd, typed)
	for _, arg := range typed {
		room, endless := filesAt(operands, len(args))
		if _, err := os.Lstat(arg); err == nil || room == 0 || !strings.ContainsAny(arg, "*?") {
			args = append(args, arg)
			continue
		}
		switch files, shown := matching(arg), diag.Shorten(arg, 200); {
		case len(files) == 0:
			return nil, diag.Errorf(diag.Span{}, "no file matches %s", shown).
				Hintf("A * stands for any part of one name, and a ? for one character. Neither looks in the folders below.")
		case len(files) > room && !endless:
			return nil, diag.Errorf(diag.Span{}, "%s matches %d files, and %s takes %d there", shown, len(files), cmd.CommandPath(), room).Suggest("", files)
		default:
			args = append(args, files...)
		}
	}
	return args, nil
}

// operandsOf returns the words of the usage line that stand for the arguments.
func operandsOf(cmd *cobra.Command, typed []string) []string {
	if merging, _ := cmd.Flags().GetBool("merge"); merging {
		return []string{"FILE…"}
	}
	words := strings.Fields(cmd.Use)[1:]
	if cmd.Flags().Changed("seen") {
		words = []string{"[PACK]", "EXPR"}
	}
	if flag := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(strings.TrimPrefix(word, "["), "-") }); flag >= 0 {
		words = words[:flag]
	}
	hasAll := len(typed) >= len(words)
	if slices.Contains(words, "LOG…") && len(typed) > 1 { // their number cannot tell whether there is a pack
		hasAll = isPackName(typed[0]) || hasAll && (len(matching(typed[0])) > 0 || len(matching(typed[1])) == 0)
	}
	if !hasAll {
		words = slices.DeleteFunc(words, func(word string) bool { return word[0] == '[' })
	}
	return words
}

// filesAt returns how many files in a row are taken from a position on, or that any number are.
func filesAt(operands []string, position int) (room int, endless bool) {
	for i, word := range operands {
		endless = strings.Contains(word, "…")
		if i < position && !endless {
			continue
		}
		if !slices.Contains(fileOperands, strings.Trim(word, "[]…")) {
			return room, false
		}
		room++
	}
	return room, endless
}

// matching returns the files that fit a pattern, in order. Only * and ? are
// special, since Windows has brackets in names. Like a shell, it passes over
// names that start with a dot.
func matching(pattern string) []string {
	folder, name := filepath.Split(pattern)
	var glob strings.Builder
	for at, r := range pattern {
		switch {
		case r == '[':
			glob.WriteString("[[]")
		case runtime.GOOS == "windows" && at >= len(folder) && unicode.ToLower(r) != unicode.ToUpper(r):
			glob.WriteString(string([]rune{'[', unicode.ToLower(r), unicode.ToUpper(r), ']'}))
		default:
			glob.WriteRune(r)
		}
	}
	found, _ := filepath.Glob(glob.String()) // a malformed pattern matches nothing
	return slices.DeleteFunc(found, func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || info.IsDir() || strings.HasPrefix(filepath.Base(file), ".") && !strings.HasPrefix(name, ".")
	})
}
