package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// maxRemembered bounds each cache of what a cell's text means.
const maxRemembered = 20_000

// outcomes numbers the values of rolls, and reads them from cells.
type outcomes struct {
	notation sheet.Notation
	values   []ir.Value
	ids      map[string]int
	near     map[string][]int    // the outcomes of the pack, by their first digits
	names    names               // the texts that the expression might give
	keys     map[*ir.Table]names // of tables
	read     map[typedCell]int
	words    map[string]string // of --map
}

type typedCell struct {
	text string
	typ  *ir.Type
}

// names holds values by their folded spellings.
type names map[string][]ir.Value

// fold drops what does not tell names apart: case, stray spaces, and the width of letters.
func fold(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " "))
}

// spelling is fold for the name of an outcome, which a pack may write as iron_ingot and a log as Iron Ingot.
func spelling(name string) string { return fold(strings.ReplaceAll(name, "_", " ")) }

func (n names) add(name string, v ir.Value) {
	if name = spelling(name); !slices.ContainsFunc(n[name], v.Equal) {
		n[name] = append(n[name], v)
	}
}

// addTitles lets a row be found by its name in any language, unless that is a key.
func (n names) addTitles(t *ir.Table, value func(row int) ir.Value) {
	titles := names{}
	for _, column := range t.Columns[1:] {
		if column.Name == "name" || strings.HasPrefix(column.Name, "name_") {
			for i, title := range column.Values {
				titles.add(title.Text(), value(i))
			}
		}
	}
	for title, values := range titles {
		if n[title] == nil && title != "" {
			n[title] = values
		}
	}
}

func newOutcomes(body *ir.Node) *outcomes {
	o := &outcomes{ids: map[string]int{}, near: map[string][]int{}, names: names{}, keys: map[*ir.Table]names{}, read: map[typedCell]int{}}
	var tables []*ir.Table
	seen := map[any]bool{}
	first := func(of any) bool { defer func() { seen[of] = true }(); return !seen[of] }
	var walk func(n *ir.Node)
	walk = func(n *ir.Node) {
		o.learn(n.Value)
		if n.Op == ir.Call && first(n.Rule) {
			walk(n.Rule.Body)
		}
		if n.Op == ir.Draw && first(n.Bag) {
			o.learn(n.Bag.Items...)
		}
		if n.Var != nil && first(n.Var) {
			o.learn(n.Var.Domain.Items...)
		}
		if column := n.Type.Column; column != nil && first(column) {
			o.learn(column.Values...)
		}
		if table := n.Type.Table; table != nil && first(table) {
			o.learn(table.Columns[0].Values...)
			tables = append(tables, table)
		}
		for _, arg := range n.Args {
			walk(arg)
		}
	}
	walk(body)
	for _, t := range tables {
		if keys := t.Columns[0]; keys.Type.Kind == ir.Text {
			o.names.addTitles(t, func(row int) ir.Value { return keys.Values[row] })
		}
	}
	return o
}

func (o *outcomes) learn(values ...ir.Value) {
	for _, v := range values {
		if v.Kind() == ir.Text {
			o.names.add(v.Text(), v)
		} else if items := v.Items(); len(items) > 0 && (v.Kind() == ir.Record || items[0].Kind() != ir.Row) {
			o.learn(items...)
		}
	}
}

// id returns the number of an outcome that the pack gives.
func (o *outcomes) id(v ir.Value) int {
	id, isNew := o.index(v)
	if isNew {
		key := string(appendKey(nil, v, true))
		o.near[key] = append(o.near[key], id)
		if len(o.near[key]) > 1 {
			clear(o.read)
		}
	}
	return id
}

func (o *outcomes) index(v ir.Value) (id int, isNew bool) {
	var buffer [64]byte
	key := appendKey(buffer[:0], v, false)
	id, known := o.ids[string(key)]
	if !known {
		id = len(o.values)
		o.ids[string(key)], o.values = id, append(o.values, v)
		o.learn(v)
	}
	return id, !known
}

// appendKey appends what identifies a value. Fractions count as floats, which
// is how logs have them. A rough key keeps only the digits that a spreadsheet shows.
func appendKey(key []byte, v ir.Value, rough bool) []byte {
	key = append(key, byte(v.Kind()))
	switch table, _ := v.Row(); v.Kind() {
	case ir.Number:
		x := v.Num()
		if n, whole := x.Int64(); whole && -1e15 < n && n < 1e15 {
			key = strconv.AppendInt(key, n, 10)
		} else if rough {
			key = strconv.AppendFloat(key, x.Float64(), 'g', 12, 64)
		} else if x.IsInt() {
			key = append(key, x.Exact()...)
		} else {
			key = strconv.AppendFloat(key, x.Float64(), 'f', -1, 64)
		}
		return append(key, ';')
	case ir.Row:
		key = append(key, table.Name...)
	case ir.List, ir.Record:
		for _, item := range v.Items() {
			key = appendKey(key, item, rough)
		}
		return append(key, ';')
	}
	return v.AppendID(key)
}

// hasAllDigits reports whether a value holds a whole number that no float was rounded to.
func hasAllDigits(v ir.Value) bool {
	if v.Kind() == ir.Number {
		return v.Num().IsInt() && v.Num().Exact() != strconv.FormatFloat(v.Num().Float64(), 'f', -1, 64)
	}
	return slices.ContainsFunc(v.Items(), hasAllDigits)
}

// matches returns the outcome that a logged value is, or else those that may have been rounded to it.
func (o *outcomes) matches(v ir.Value) []int {
	if id, known := o.ids[string(appendKey(nil, v, false))]; known {
		return []int{id}
	}
	if hasAllDigits(v) {
		return nil
	}
	return o.near[string(appendKey(nil, v, true))]
}

// find returns the number of the value in a cell.
func (o *outcomes) find(text string, t *ir.Type) (int, *diag.Error) {
	if id, known := o.read[typedCell{text, t}]; known {
		return id, nil
	}
	v, err := o.parse(o.translate(sheet.Trim(text)), t)
	if err != nil {
		return 0, err
	}
	if len(o.read) == maxRemembered {
		clear(o.read)
	}
	var id int
	switch found := o.matches(v); len(found) {
	case 0:
		id, _ = o.index(v)
	case 1:
		id = found[0]
	default:
		return 0, diag.Errorf(diag.Span{}, "%s has lost digits, and could be %s or %s", sheet.Quote(text), o.values[found[0]].Brief(), o.values[found[1]].Brief()).
			Hintf("Log long numbers as text, so that nothing rounds them.")
	}
	o.read[typedCell{strings.Clone(text), t}] = id
	return id, nil
}

// known reports whether a cell holds one of the outcomes met so far, or a name that might be one.
func (o *outcomes) known(text string, t *ir.Type) bool {
	if text = o.translate(text); t.Kind == ir.Text || t.Kind == ir.Row && t.Key().Kind == ir.Text {
		return o.spellings(t)[spelling(text)] != nil || o.spellings(t)[spelling(show.Unguard(text))] != nil
	}
	v, err := o.parse(text, t)
	if err != nil || t.Kind != ir.Number {
		return err == nil
	}
	return o.matches(v) != nil
}

// identity returns what is the same for two cells only if they hold the same outcome.
func (o *outcomes) identity(text string, t *ir.Type) string {
	if v, err := o.parse(text, t); err == nil {
		return string(appendKey(nil, v, false))
	}
	return fold(text)
}

// parse reads a cell as a value of a type.
func (o *outcomes) parse(text string, t *ir.Type) (ir.Value, *diag.Error) {
	switch t.Kind {
	case ir.Number:
		x, err := o.number(text)
		return ir.OfNum(x), err
	case ir.Bool:
		if b, ok := o.notation.Bool(text); ok {
			return ir.OfBool(b), nil
		}
		if at := slices.Index([]string{"yes", "no", "y", "n", "1", "0"}, strings.ToLower(text)); at >= 0 {
			return ir.OfBool(at%2 == 0), nil
		}
		return ir.Value{}, diag.Errorf(diag.Span{}, "%s is not true or false", sheet.Quote(text)).Hintf("Yes and no, or 1 and 0, will do too.")
	case ir.List, ir.Record:
		return o.parts(text, t)
	case ir.Row:
		if t.Key().Kind != ir.Text && o.spellings(t)[spelling(text)] == nil {
			key, err := o.parse(text, t.Key())
			if err != nil {
				return key, err
			}
			return ir.Fit(diag.Span{}, key, t)
		}
	}
	return o.name(text, o.spellings(t))
}

func (o *outcomes) number(text string) (num.Num, *diag.Error) {
	x, err := o.notation.Number(show.Unguard(text))
	if err == sheet.ErrAmbiguous {
		return x, diag.Errorf(diag.Span{}, "%s could have a decimal mark, or one between thousands", sheet.Quote(text)).
			Hintf("Write numbers without a mark between thousands, and decimals with other than three digits.")
	}
	if err != nil {
		return x, diag.Errorf(diag.Span{}, "%s is not a number", sheet.Quote(text)).Hintf("Mend the cell, or leave its row out with --where.")
	}
	if len(text) >= len("0.333333333333333") && !x.IsInt() {
		if simple, ok := sheet.Fraction(x.Float64(), sheet.Digits); ok {
			return simple, nil
		}
	}
	return x, nil
}

func (o *outcomes) spellings(t *ir.Type) names {
	if t.Kind != ir.Row {
		return o.names
	}
	keys := o.keys[t.Table]
	if keys == nil {
		keys = names{}
		for i, key := range t.Table.Columns[0].Values {
			keys.add(key.Plain(), ir.OfRow(t.Table, i))
		}
		keys.addTitles(t.Table, func(row int) ir.Value { return ir.OfRow(t.Table, row) })
		o.keys[t.Table] = keys
	}
	return keys
}

func (o *outcomes) name(text string, all names) (ir.Value, *diag.Error) {
	if all[spelling(text)] == nil {
		text = show.Unguard(text)
	}
	found := all[spelling(text)]
	if closer := slices.DeleteFunc(slices.Clone(found), func(v ir.Value) bool { return fold(v.Plain()) != fold(text) }); len(closer) > 0 {
		found = closer
	}
	if at := slices.IndexFunc(found, func(v ir.Value) bool { return v.Plain() == text }); at >= 0 {
		return found[at], nil
	}
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		var known []string
		for _, name := range slices.Sorted(maps.Keys(all)) {
			if plain := all[name][0].Plain(); spelling(plain) == name {
				known = append(known, plain)
			}
		}
		return ir.Value{}, diag.Errorf(diag.Span{}, "the pack has no outcome called %s", sheet.Quote(text)).Suggest(text, known)
	}
	return ir.Value{}, diag.Errorf(diag.Span{}, "%s could be %s or %s", sheet.Quote(text), found[0].Brief(), found[1].Brief()).
		Hintf("Write it just as the pack does.")
}

// partsOf returns the items of a list or the fields of a record, written as JSON or as in a pack.
func partsOf(text string) (fields, items []string, ok bool) {
	if fields, items, ok = logs.Items(text); ok || text == "" || text[0] != '[' && text[0] != '{' {
		return fields, items, ok
	}
	v, isLiteral := check.Literal(text)
	if !isLiteral {
		return nil, nil, false
	}
	json, _ := v.MarshalJSON()
	return logs.Items(string(json))
}

// parts reads a list or a record, of whose fields the log may have more.
func (o *outcomes) parts(text string, t *ir.Type) (_ ir.Value, err *diag.Error) {
	fields, items, ok := partsOf(text)
	if !ok || (text[0] == '[') != (t.Kind == ir.List) {
		return ir.Value{}, diag.Errorf(diag.Span{}, "%s is not %s", sheet.Quote(text), t).Hintf("Write it as in a pack, or as JSON.")
	}
	if t.Kind == ir.List {
		values := make([]ir.Value, len(items))
		for i := 0; i < len(items) && err == nil; i++ {
			values[i], err = o.parse(o.translate(items[i]), t.Elem)
		}
		return ir.OfList(values), err
	}
	values := make([]ir.Value, len(t.Fields))
	for i, name := range t.Shape.Names {
		at := findName(fields, name)
		if len(at) != 1 {
			return ir.Value{}, diag.Errorf(diag.Span{}, "%s has no field %s", sheet.Quote(text), name).Hintf("The result is %s.", t)
		}
		if values[i], err = o.parse(o.translate(items[at[0]]), t.Fields[i]); err != nil {
			values[i], err = o.parse(items[at[0]], t.Fields[i]) // --map is for another field
		}
		if err != nil {
			return ir.Value{}, err
		}
	}
	return ir.OfRecord(t.Shape, values), nil
}
