package show

import (
	"cmp"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
)

// Look is how pages and charts show something. It is users' text, not escaped,
// and Icon and Color may be empty.
type Look struct {
	Name  string `json:"title"`
	Icon  string `json:"icon"`
	Color string `json:"color"`
}

// Label returns the name, after the icon if there is one.
func (l Look) Label() string { return strings.TrimSpace(l.Icon + " " + l.Name) }

// LookOf returns the look of a declaration in a language, which may be "".
func LookOf(info *ir.Info, lang string) Look {
	return Look{info.Title(lang), info.Note("icon"), info.Note("color")}
}

// Look returns the look of a value in a language, which may be "". A row has
// those of its columns name (name_ru and so on), icon and color. A list or a
// record is named by its parts, and has the first colour among them. A record
// leaves out its empty texts, such as a message that the player is not shown.
func (f Format) Look(v ir.Value, lang string) Look {
	const mostParts = 30
	switch kind := v.Kind(); {
	case kind == ir.Row:
		look := Look{cellOf(v, "name_"+strings.ReplaceAll(strings.ToLower(lang), "-", "_")), cellOf(v, "icon"), cellOf(v, "color")}
		look.Name = cmp.Or(look.Name, cellOf(v, "name"), f.Value(v))
		return look
	case kind != ir.List && kind != ir.Record || len(v.Items()) == 0 || v.Size() > mostParts:
		return Look{Name: f.Value(v)}
	}
	var whole Look
	var names []string
	for i, item := range v.Items() {
		field := ""
		if shape := v.Shape(); shape != nil {
			item = v.Items()[shape.Written[i]]
			if item.Kind() == ir.Text && item.Text() == "" {
				continue
			} else if item.Kind() == ir.Number || item.Kind() == ir.Bool {
				field = shape.Names[shape.Written[i]] + " "
			}
		}
		part := f.Look(item, lang)
		name := field + part.Label()
		if item.Kind() == ir.List && len(item.Items()) > 0 {
			name = "[" + name + "]"
		}
		names, whole.Color = append(names, name), cmp.Or(whole.Color, part.Color)
	}
	whole.Name = cmp.Or(strings.Join(names, ", "), `""`)
	return whole
}

func cellOf(row ir.Value, column string) string {
	table, index := row.Row()
	if at, found := table.Column(column); found {
		return table.Columns[at].Values[index].Plain()
	}
	return ""
}

// LookOfExpr returns the look of what an expression names, or else its text.
func LookOfExpr(n *ir.Node, lang string) Look {
	switch {
	case n.Op == ir.Stat || n.Op == ir.State:
		return LookOf(&n.Var.Info, lang)
	case n.Op == ir.Draw:
		return LookOf(&n.Bag.Info, lang)
	case n.Op == ir.Call:
		look := LookOf(&n.Rule.Info, lang)
		if arguments, found := strings.CutPrefix(Source(n.Span), n.Rule.Name+"("); found && look.Name != n.Rule.Name {
			look.Name += " (" + arguments
		} else if found {
			look.Name = Source(n.Span)
		}
		return look
	}
	return Look{Name: Source(n.Span)}
}

// LookOfSetting returns the look of what a setting sets.
func LookOfSetting(s ir.Setting, lang string) Look {
	switch {
	case s.Var != nil:
		return LookOf(&s.Var.Info, lang)
	case s.Source != nil:
		return LookOf(&s.Source.Info, lang)
	}
	return Look{Name: s.Free}
}
