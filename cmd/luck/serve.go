package main

import (
	"errors"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/serve"
)

// usualPort is the same every day, so that bookmarks work.
const usualPort = 7777

type serveFlags struct {
	port   uint16
	limits solve.Limits
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve PACK",
		Short: "Open the workbench: move a slider, see the odds",
		Long: `Serve the workbench to a browser on this computer, and print its address.

The page follows the pack, its includes and its tables as you save them.
It runs until you press Ctrl-C.`,
		Example: `  luck serve starship
  luck serve mine.luck --port 8080`,
		Args:              takes(1, 1),
		ValidArgsFunction: completePack,
		RunE:              f.run,
	}
	cmd.Flags().Uint16Var(&f.port, "port", usualPort, "listen on port `N`; 0 picks a free one, as happens if the default is taken")
	addLimitFlags(cmd, &f.limits)
	return cmd
}

func (f *serveFlags) run(cmd *cobra.Command, args []string) error {
	name := args[0]
	_, isBuiltIn := builtIn(name)
	config := serve.Config{Name: name, Limits: f.limits, Load: func(opening func(string)) (*actor.Pack, error) {
		opts := loadOptions()
		if !isBuiltIn {
			opts.Opening = opening
		}
		return loadPackWith(name, opts)
	}}
	server, err := serve.Listen(config, int(f.port))
	if refusal, taken := errors.AsType[*net.OpError](err); taken && cmd.Flags().Changed("port") {
		return diag.Errorf(diag.Span{}, "cannot listen on port %d: %v", f.port, refusal.Err).Hintf("Choose another, or let --port 0 pick one.")
	} else if taken {
		server, err = serve.Listen(config, 0)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), server.URL())
	if isBuiltIn {
		fmt.Fprintf(cmd.ErrOrStderr(), "To edit a copy of this built-in pack, run: luck init --from %s mine.luck\n", name)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl-C stops the workbench.")
	defer delayInterrupt()()
	return server.Serve(cmd.Context())
}
