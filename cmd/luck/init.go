package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/bundle"
)

//go:embed starter.luck
var starter string

func initCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "init [--from PACK] FILE",
		Short: "Start a pack of your own",
		Long:  "Start a pack of your own, from a small example or from another pack. It never overwrites a file.",
		Example: `  luck init mine.luck
  luck init --from soft-pity gacha.luck`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := startingText(from)
			if err != nil {
				return err
			}
			if err := startFile(args[0], text); err != nil {
				return err
			}
			name := diag.Printable(args[0])
			return printText(cmd, fmt.Sprintf("Wrote %s. To see what you can ask of it, run: luck packs %s\n", name, name))
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy this `PACK`")
	_ = cmd.RegisterFlagCompletionFunc("from", completePack)
	return cmd
}

func startingText(from string) (string, error) {
	if from == "" {
		return starter, nil
	}
	pack, err := loadPack(from)
	if err != nil {
		return "", err
	}
	text, _, err := bundle.Bundle(pack.Program()) // so that the copy needs no other file
	return text, err
}

func startFile(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	err := createFile(name, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		return diag.Errorf(diag.Span{}, "%s already exists", diag.Printable(name)).Hintf("Choose another name, or remove that file first.")
	}
	return err
}
