// Command luck gives the exact odds of a game's luck rules, rolls them, and
// checks them. Run `luck help` to begin.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/diag"
)

// errNo makes a command exit with 1. It has already said why the answer is no.
var errNo = errors.New("the answer is no")

func main() {
	// Outside Windows Terminal, a console prints colour codes as text until it is told not to.
	lipgloss.EnableLegacyWindowsANSI(os.Stdout)
	os.Exit(exitCode(newRoot().ExecuteContext(interruptible())))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "luck",
		Short: "Exact odds, rolls and guides from a game's luck rules",
		Long: `luck reads a game's luck rules from a .luck pack, the same one that the game rolls.

PACK is the path of a .luck file, or the name of a built-in pack.
It exits with 0 if all is well, 1 if the answer is no, and 2 if it could not do its job.`,
		Example: `  luck odds starship rarity --set luck=0,50,200
  luck odds 'sum(highest(3, 4 of d6))'
  luck packs starship
  luck init mine.luck`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		oddsCommand(),
		dropsCommand(),
		findCommand(),
		rollCommand(),
		checkCommand(),
		diffCommand(),
		simCommand(),
		wikiCommand(),
		auditCommand(),
		fitCommand(),
		serveCommand(),
		packsCommand(),
		initCommand(),
		importCommand(),
		exportCommand(),
		bundleCommand(),
		fmtCommand(),
		lspCommand(),
	)
	for _, cmd := range root.Commands() {
		expandPatterns(cmd)
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand flag") && strings.Contains(cmd.Use, "[PACK] ") {
			return usage(cmd, "%v", err).Hintf("If that is an expression, put it last, after --, as in: %s -- -d6", cmd.CommandPath())
		}
		return usage(cmd, "%v", err)
	})
	return root
}

// releaseVersion is set by the linker, in a release archive.
var releaseVersion string

func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func exitCode(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNo):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	for _, problem := range diag.All(err) {
		if problem.Span.File == nil {
			fmt.Fprint(os.Stderr, "luck: ")
		}
		fmt.Fprintln(os.Stderr, problem)
	}
	return 2
}

// usage returns the error for a command that was called wrongly.
func usage(cmd *cobra.Command, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Span{}, format, args...).Hintf("Usage: %s. For examples, run %s --help.", cmd.UseLine(), cmd.CommandPath())
}

// takes checks the number of arguments. A most below 0 is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least {
			return usage(cmd, "too few arguments")
		}
		if most >= 0 && len(args) > most {
			return usage(cmd, "too many arguments (an expression with spaces needs quotes around it)")
		}
		return nil
	}
}
