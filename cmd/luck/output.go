package main

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/show/screen"
)

func printJSON(cmd *cobra.Command, v any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	if inner, ok := errors.AsType[*json.MarshalerError](err); ok {
		return inner.Err
	}
	return err
}

// printText prints what the package screen laid out, in colour if that suits.
func printText(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(screen.Writer(cmd.OutOrStdout()), text)
	return err
}
