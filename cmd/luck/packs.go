package main

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/screen"
	"github.com/luck-engine/luck/packs"
)

func packsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "packs [PACK]",
		Short: "List the built-in packs, or what one pack holds",
		Example: `  luck packs
  luck packs starship
  luck packs mine.luck`,
		Args:              takes(0, 1),
		ValidArgsFunction: completePack,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listPacks(cmd, asJSON)
			}
			return listContents(cmd, args[0], asJSON)
		},
	}
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func listPacks(cmd *cobra.Command, asJSON bool) error {
	type listed struct {
		Name  string `json:"name"`
		Kind  string `json:"kind"`
		Title string `json:"title"`
		Doc   string `json:"doc"`
	}
	var all []listed
	table := new(page.Table).Left("pack", "kind", "title")
	for _, name := range packs.Names() {
		file, _ := packs.Path(name)
		prog, err := check.Load(packs.Files(), file, loadOptions())
		if err != nil {
			return err
		}
		pack := listed{name, strings.TrimSuffix(path.Dir(file), "s"), prog.Game.Name, prog.Game.Doc}
		all = append(all, pack)
		table.Row(pack.Name, pack.Kind, pack.Title)
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"packs": all})
	}
	return printText(cmd, screen.Table(table)+"\nRun luck packs NAME to see what one holds.\n")
}

// content is a declaration as it is listed.
type content struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Title string `json:"title"`
	Form  string `json:"form"` // its parameters, default, limits or ranks
	Doc   string `json:"doc"`
}

func listContents(cmd *cobra.Command, name string, asJSON bool) error {
	pack, err := loadPack(name)
	if err != nil {
		return err
	}
	prog := pack.Program()
	contents := []content{}
	for _, decl := range prog.Decls {
		if info := decl.About(); !info.Flag("hidden") {
			contents = append(contents, content{info.Keyword, info.Name, info.Title(""), form(decl), info.Description("")})
		}
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"title": prog.Game.Name, "doc": prog.Game.Doc, "declarations": contents})
	}
	var out strings.Builder
	out.WriteString(screen.Bold(diag.Printable(cmp.Or(prog.Game.Name, name))) + "\n" + paragraph(prog.Game.Doc, ""))
	for _, section := range [][2]string{
		{"rule", "Rules (ask for their odds, or roll them)"}, {"bag", "Bags (drawn like rules)"},
		{"stat", "Stats (--set NAME=VALUE)"}, {"state", "State (--set NAME=VALUE)"}, {"source", "Sources (--set NAME=RANK)"},
		{"event", "Events (--after NAME)"}, {"table", "Tables"}, {"scenario", "Scenarios (luck sim)"},
	} {
		heading := "\n" + screen.Bold(section[1]) + "\n"
		for _, c := range contents {
			if c.Kind != section[0] {
				continue
			}
			about := c.Doc
			if about == "" && c.Title != c.Name {
				about = c.Title
			}
			out.WriteString(heading + "  " + diag.Printable(c.Form) + "\n" + paragraph(about, "      "))
			heading = ""
		}
	}
	return printText(cmd, out.String())
}

func paragraph(text, indent string) (lines string) {
	const width = 80
	for line := range strings.Lines(lipgloss.Wrap(diag.Printable(text), width-len(indent), "")) {
		lines += indent + screen.Faint(strings.TrimSpace(line)) + "\n"
	}
	return lines
}

func form(decl ir.Decl) string {
	name := decl.About().Name
	switch decl := decl.(type) {
	case *ir.Rule:
		return decl.Signature()
	case *ir.Var:
		name += " = " + decl.Start().Brief()
		if decl.Domain.Span.File != nil {
			name += " in " + diag.Shorten(show.Source(decl.Domain.Span), 60)
		}
		if decl.Per != nil {
			name += " per " + decl.Per.Name
		}
	case *ir.Source:
		if decl.Ranks > 1 {
			name += fmt.Sprintf(" ranks %d", decl.Ranks)
		}
		if decl.Copies > 1 {
			name += fmt.Sprintf(" copies %d", decl.Copies)
		}
	case *ir.Table:
		columns := make([]string, len(decl.Columns))
		for i, column := range decl.Columns {
			columns[i] = column.Name
		}
		name += ": " + show.Counted(decl.Len(), "row") + " of " + diag.Shorten(strings.Join(columns, ", "), 200)
	}
	return name
}
