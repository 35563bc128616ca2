package audit

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// sampleRows is how many rows decide what the columns are.
const sampleRows = 1000

// column is one that a flag names. JSON may not have shown it yet.
type column struct {
	flag, name string
	index      int // or -1
}

// rows picks out the rows of a log that bear on the audit.
type rows struct {
	named      []*column // all those below
	player     *column
	orderBy    []*column
	per        []*column
	where, has []*filter
	bound      int // how many of the log's columns have been looked at

	// observed is set if rows name their rule, as a game's observer writes them.
	observed           bool
	rule, args, result int
	rules              map[string]ir.Decl // whose rows bear on the audit
	otherRule          string             // one whose rows do not

	read, matched int // rows in all, and those that pass --where
	ahead         []logs.Row
	total         *logs.Row  // one of the last rows, if it is called Total
	peeked        []logs.Row // those that were read to see whether a Total was among the last
	ended         bool
}

func (r *rows) name(flag, name string) *column {
	c := &column{flag: flag, name: name, index: -1}
	r.named = append(r.named, c)
	return c
}

// start reads the first rows.
func (a *auditor) start() error {
	r := &a.rows
	if a.Player != "" {
		r.player = r.name("--player", a.Player)
	}
	for _, by := range a.OrderBy {
		r.orderBy = append(r.orderBy, r.name("--order-by", by))
	}
	for _, filter := range a.Where {
		r.where = a.addFilter(r.where, "--where", filter)
	}
	for _, filter := range a.Has {
		r.has = a.addFilter(r.has, "--has", filter)
	}
	for i := 0; i < len(a.Per) && a.gathers(); i++ {
		r.per = append(r.per, r.name("--per", a.Per[i]))
	}
	a.bind()
	if a.log.JSON {
		if err := a.sample(sampleRows); err != nil {
			return err
		}
	}
	for _, c := range r.named {
		if _, err := a.mustFind(c.flag, c.name); err != nil && (r.read > 0 || !a.log.JSON) {
			return err
		}
	}
	return a.sample(sampleRows)
}

// sample reads ahead until it holds that many rows, or all.
func (a *auditor) sample(rows int) error {
	for r := &a.rows; len(r.ahead) < rows && !r.ended; {
		row, err := a.nextKept()
		switch err {
		case nil:
			r.ahead = append(r.ahead, row.Clone())
		case io.EOF:
			r.ended = true
		default:
			return err
		}
	}
	return nil
}

// next returns the next row to audit, or io.EOF.
func (a *auditor) next() (row logs.Row, err error) {
	switch r := &a.rows; {
	case len(r.ahead) > 0:
		row, r.ahead = r.ahead[0], r.ahead[1:]
		return row, nil
	case r.ended:
		return row, io.EOF
	}
	return a.nextKept()
}

func (a *auditor) nextKept() (logs.Row, error) {
	for r := &a.rows; ; {
		row, err := a.nextRead()
		if err != nil {
			return row, err
		}
		r.read++
		if r.read%4096 == 0 && a.model.ctx.Err() != nil {
			return row, a.model.ctx.Err()
		}
		a.bind()
		if r.read == 1 {
			a.recognise(row)
		}
		if !a.passes(r.where, row) {
			continue
		}
		r.matched++
		if !r.observed || r.rules[row.Cell(r.rule)] != nil {
			return row, nil
		}
		r.otherRule = cmp.Or(r.otherRule, row.Cell(r.rule))
	}
}

// nextRead leaves out the last rows, if they are called Total or, below waits, Average.
func (a *auditor) nextRead() (row logs.Row, err error) {
	const mostSummaries = 10
	r := &a.rows
	for len(r.peeked) == 0 || len(r.peeked) <= mostSummaries && a.summaryLabel(r.peeked[len(r.peeked)-1]) != "" {
		if row, err = a.log.Next(); err != nil {
			if at := slices.IndexFunc(r.peeked, func(row logs.Row) bool { return sheet.IsTotal(a.summaryLabel(row)) }); at >= 0 {
				r.total = &r.peeked[at]
			}
			return row, err
		}
		if len(r.peeked) == 0 && a.summaryLabel(row) == "" {
			return row, nil
		}
		r.peeked = append(r.peeked, row.Clone())
	}
	row, r.peeked = r.peeked[0], r.peeked[1:]
	return row, nil
}

func (a *auditor) isHeader(row logs.Row) bool {
	return !a.log.JSON && slices.Equal(row.Cells, a.log.Columns)
}

var averageWords = strings.Fields("average avg mean median")

// summaryLabel returns the word by which a row says that it sums up those above, or "".
func (a *auditor) summaryLabel(row logs.Row) string {
	label := row.Cell(slices.IndexFunc(row.Cells, sheet.IsLabel))
	isAverage := a.target.waits && slices.Contains(averageWords, strings.ToLower(strings.TrimRight(label, ":.")))
	if (sheet.IsTotal(label) || isAverage) && !a.outcomes.known(label, a.target.typ()) {
		return label
	}
	return ""
}

// bind finds the columns that have appeared since it last looked.
func (a *auditor) bind() {
	r := &a.rows
	if r.bound == len(a.log.Columns) {
		return
	}
	r.bound = len(a.log.Columns)
	for _, c := range r.named {
		if found := a.find(c.name); c.index < 0 && len(found) == 1 {
			c.index = found[0]
		}
	}
	if a.layout.wide {
		a.layout.result = a.outcomeColumns()
	}
	a.findStats()
}

// recognise sees from its first row whether the log names each roll's rule.
func (a *auditor) recognise(first logs.Row) {
	r, columns, program := &a.rows, a.log.Columns, a.program()
	r.rule, r.args, r.result = slices.Index(columns, "rule"), slices.Index(columns, "args"), slices.Index(columns, "result")
	if r.rule < 0 || r.result < 0 || a.target.decl == nil || r.args < 0 && queryOf(program.ByName[first.Cell(r.rule)]) == nil {
		r.args = -1
		return
	}
	var others []*ir.Query
	for _, decl := range program.Decls {
		if q := queryOf(decl); q != nil {
			others = append(others, q)
		}
	}
	a.model.flush() // of an earlier file, which may have followed fewer cells
	a.model.cells = flow.Feeding(a.target.query, append(others, a.target.query))
	r.observed, r.rules = true, map[string]ir.Decl{}
	for _, decl := range program.Decls {
		if q := queryOf(decl); decl == a.target.decl || q != nil && q.Body.Sets.Meets(a.model.cells) {
			r.rules[decl.About().SavedName()], r.rules[decl.About().Name] = decl, decl
		}
	}
	a.findStats()
}

// findName returns the positions of a name, or else of those that differ only in case and punctuation.
func findName(names []string, name string) (exact []int) {
	var alike []int
	plain := sheet.ColumnName(name)
	for i, other := range names {
		if other == name {
			exact = append(exact, i)
		} else if plain != "" && sheet.ColumnName(other) == plain {
			alike = append(alike, i)
		}
	}
	if exact == nil {
		return alike
	}
	return exact
}

// find returns the columns that a name may mean. A JSON path may be given
// with the array that holds the rows, or by its last part alone.
func (a *auditor) find(name string) []int {
	if found := findName(a.log.Columns, name); found != nil || !a.log.JSON {
		return found
	}
	if inner, ok := strings.CutPrefix(name, a.log.Array); ok && a.log.Array != "" {
		if found := findName(a.log.Columns, cmp.Or(strings.TrimLeft(inner, "[]."), "value")); found != nil {
			return found
		}
	}
	if _, inner, ok := strings.Cut(name, "list[]."); ok && a.log.Accounts > 0 {
		name = inner
	}
	ends := make([]string, len(a.log.Columns))
	for i, path := range a.log.Columns {
		ends[i] = lastPart(path)
	}
	return findName(ends, name)
}

func lastPart(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func (a *auditor) mustFind(flag, name string) (int, *diag.Error) {
	switch found := a.find(name); len(found) {
	case 0:
		return 0, a.log.Errorf(logs.Row{}, "%s: the log has no column %s", flag, sheet.Quote(name)).Suggest(name, a.log.Columns)
	case 1:
		return found[0], nil
	default:
		return 0, a.log.Errorf(a.log.Header, "%s: %s could be column %s", flag, sheet.Quote(name), a.columnNames(found, "or")).
			Hintf("Give the whole name, or rename one of the columns.")
	}
}

func (a *auditor) columnName(index int) string {
	if a.layout.headless || a.log.Columns[index] == "" {
		return strconv.Itoa(index + 1)
	}
	return sheet.Quote(a.log.Columns[index])
}

// columnNames lists the first few of some columns.
func (a *auditor) columnNames(indexes []int, conjunction string) string {
	var names []string
	for _, index := range indexes {
		names = append(names, a.columnName(index))
	}
	return show.Listed(names, conjunction, 9)
}
