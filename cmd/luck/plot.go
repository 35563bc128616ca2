package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/show/plot"
)

// chartFile is --plot. Its name is checked before any work is done.
type chartFile string

func (f *chartFile) Type() string   { return "FILE" }
func (f *chartFile) String() string { return string(*f) }

func (f *chartFile) Set(name string) error {
	*f = chartFile(name)
	if f.format() != "svg" && f.format() != "png" {
		return errors.New("a chart's file must end in .svg or .png")
	}
	return nil
}

func (f *chartFile) format() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(string(*f)), "."))
}

// plotFlags ask for a chart, besides the usual output.
type plotFlags struct {
	plot chartFile
	lang string
	dark bool
}

func (f *plotFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(&f.plot, "plot", "also draw a chart, to a file that ends in .svg or .png")
	cmd.Flags().StringVar(&f.lang, "lang", "", "the chart's `LANGUAGE`, such as ru")
	cmd.Flags().BoolVar(&f.dark, "dark", false, "draw the chart on a dark background")
	_ = cmd.MarkFlagFilename("plot", "svg", "png")
}

// draw writes a chart, if one was asked for.
func (f *plotFlags) draw(cmd *cobra.Command, chartIn func(lang string) (*plot.Chart, error)) error {
	if f.plot == "" {
		return nil
	}
	chart, err := chartIn(f.lang)
	if err != nil {
		return err
	}
	if f.plot.format() == "png" && chart.MissingLetters() {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: the fonts for PNG lack some of these letters. An .svg file will show them.\n", f.plot)
	}
	data, err := chart.File(f.plot.format(), f.dark)
	if err != nil {
		return err
	}
	return writeFile(string(f.plot), data)
}
