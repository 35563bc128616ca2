package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/bundle"
)

func bundleCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "bundle PACK",
		Short: "Print a pack as one file, with its includes and tables inlined",
		Long: `Print a pack as one file, with its includes and tables inlined.

The bundle has the same odds, gives the same rolls from a seed, and reads the same saves.
A game can load it without the pack's other files, and without the package xlsx.`,
		Example:           `  luck bundle mine.luck > shipped.luck`,
		Args:              takes(1, 1),
		ValidArgsFunction: completePack,
		RunE: func(cmd *cobra.Command, args []string) error {
			pack, err := loadPack(args[0])
			if err != nil {
				return err
			}
			text, warnings, err := bundle.Bundle(pack.Program())
			if err != nil {
				return err
			}
			if term.IsTerminal(int(os.Stdout.Fd())) && strings.ContainsFunc(text, bundle.IsControl) {
				return diag.Errorf(diag.Span{}, "a table's cell holds a control character, which a terminal would act on").
					Hintf("Take it out of the cell, or send the bundle to a file.")
			}
			for _, warning := range warnings {
				warning.Message = "warning: " + warning.Message + "; no rule reads it"
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
}
