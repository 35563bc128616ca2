package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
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

// writeFile replaces a file in one step, so that a crash or a full disk leaves
// the old one whole. It keeps the file's mode, and follows a link to it.
func writeFile(name string, data []byte) error {
	target, mode := name, fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		if target, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
		mode = info.Mode().Perm()
	}
	if err := atomicwriter.WriteFile(target, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

// plural writes a count with its noun: "1 error", "2 errors".
func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
