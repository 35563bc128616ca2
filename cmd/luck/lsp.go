package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/tool/lsp"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor: mistakes as you type, completion, odds on hover",
		Long: `Speak the Language Server Protocol on standard input and output.

An editor starts this command itself. docs/editing.md sets up VS Code and Neovim.`,
		Example:           "  luck lsp",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stdio := struct {
				io.ReadCloser
				io.Writer
			}{io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout()}
			err := lsp.Serve(cmd.Context(), stdio, loadOptions(), version())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errNo // the protocol asks for 1
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted because some editors pass it; there is no other transport")
	return cmd
}
