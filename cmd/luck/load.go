package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/lint"
	"github.com/luck-engine/luck/internal/workbook"
	"github.com/luck-engine/luck/packs"
)

// loadOptions is how every command loads a pack.
func loadOptions() check.Options { return check.Options{Workbook: workbook.Read} }

// builtIn returns the path of a built-in pack, unless a file has that very name.
func builtIn(name string) (string, bool) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return "", false
	}
	return packs.Path(name)
}

// loadPack loads PACK, and warns on stderr of tables that may be misread.
func loadPack(name string) (*actor.Pack, error) { return loadPackWith(name, loadOptions()) }

func loadPackWith(name string, opts check.Options) (*actor.Pack, error) {
	pack, err := loadQuietly(name, opts)
	if err == nil {
		for _, finding := range lint.TableDoubts(pack.Program()) {
			fmt.Fprintln(os.Stderr, finding)
		}
	}
	return pack, err
}

// loadQuietly gives a pack's mistakes as a diag.List, and another error if it is not there.
func loadQuietly(name string, opts check.Options) (*actor.Pack, error) {
	var prog *ir.Program
	var err error
	if path, ok := builtIn(name); ok {
		prog, err = check.Load(packs.Files(), path, opts)
	} else {
		prog, err = check.LoadFile(name, opts)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noSuchPack(name)
	} else if err != nil {
		return nil, err
	}
	return actor.NewPack(prog), nil
}

func noSuchPack(name string) error {
	err := diag.Errorf(diag.Span{}, "there is no file or built-in pack called %s", diag.Shorten(name, 200))
	if _, statErr := os.Stat(name + ".luck"); statErr == nil {
		return err.Hintf("Did you mean %q?", name+".luck")
	}
	if nearest, found := diag.Nearest(strings.TrimSuffix(name, ".luck"), packs.Names()); found {
		return err.Hintf("Did you mean %q?", nearest)
	}
	return err.Hintf("Run luck packs to list the built-in ones.")
}

func isPackName(arg string) bool {
	_, isBuiltIn := builtIn(arg)
	return isBuiltIn || strings.HasSuffix(arg, ".luck")
}

// packAndExpr reads the arguments [PACK] EXPR.
func packAndExpr(args []string) (*actor.Pack, string, error) {
	expr := args[len(args)-1]
	if len(args) > 1 {
		pack, err := loadPack(args[0])
		return pack, expr, err
	}
	if isPackName(expr) {
		return nil, "", diag.Errorf(diag.Span{}, "%s is a pack, and needs an expression after it", diag.Printable(expr)).
			Hintf("Run luck packs %s to see what you can ask.", diag.Printable(expr))
	}
	prog, err := check.Parse("", "", check.Options{})
	if err != nil {
		return nil, "", err
	}
	return actor.NewPack(prog), expr, nil
}

// completePack offers the built-in packs, and files once none of those fits.
func completePack(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	for _, name := range packs.Names() {
		if strings.HasPrefix(name, typed) {
			offers = append(offers, name)
		}
	}
	return offers, cobra.ShellCompDirectiveDefault
}

// completePackThen offers a pack, and then its names with one of the keywords.
func completePackThen(keywords ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch len(args) {
		case 0:
			return completePack(cmd, args, typed)
		case 1:
			return completeNames(args, "", keywords...), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

func completeNames(args []string, suffix string, keywords ...string) (offers []string) {
	if len(args) == 0 {
		return nil
	}
	pack, err := loadQuietly(args[0], loadOptions())
	if err != nil {
		return nil
	}
	for _, name := range pack.Program().Names(keywords...) {
		if info := pack.Program().ByName[name].About(); !info.Flag("hidden") {
			offers = append(offers, cobra.CompletionWithDesc(name+suffix, diag.Printable(info.Title(""))))
		}
	}
	return offers
}
