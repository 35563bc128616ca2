package minecraft

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/num"
)

// width is about how long a line may grow before it is broken.
const width = 90

// precedence is how tightly an expression holds together.
type precedence uint8

const (
	branching precedence = iota // if, pick and of, which take in all to their right
	disjunction
	conjunction
	negation
	comparison
	addition
	multiplication
	primary
)

// expr is a piece of a pack's text. It is not indented, which the formatter does.
type expr struct {
	text     string
	prec     precedence
	random   bool
	opposite *expr // of a condition, if there is a better one than "not"
}

var always, never = atom("true"), atom("false")

func atom(text string) expr { return expr{text: text, prec: primary} }

func quote(text string) expr {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always has JSON
	return atom(strings.TrimSpace(quoted.String()))
}

// literal writes a number as a decimal if that is short, and otherwise as a fraction.
func literal(x num.Num) expr {
	const longest = 8
	text := x.String()
	if len(text) > longest && len(x.Exact()) < len(text) {
		text = x.Exact()
	}
	if strings.ContainsAny(text, "/-") {
		return expr{text: text, prec: multiplication}
	}
	return atom(text)
}

// percentage writes a probability, as a fraction if its percentage has no short form.
func percentage(p num.Num) expr {
	if percent := literal(p.Mul(num.Int(100))); percent.prec == primary {
		return atom(percent.text + "%")
	}
	return literal(p)
}

// within returns the text for a place that needs at least some precedence.
func (e expr) within(least precedence) string {
	if e.prec < least {
		return "(" + e.text + ")"
	}
	return e.text
}

// short reports whether the expression can be repeated without cluttering a rule.
func (e expr) short() bool { return len(e.text) <= 60 }

func anyRandom(parts ...expr) bool {
	return slices.ContainsFunc(parts, func(e expr) bool { return e.random })
}

func join(parts []expr, separator string, least precedence) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.within(least)
	}
	return strings.Join(texts, separator)
}

func call(name string, args ...expr) expr {
	return expr{text: name + "(" + join(args, ", ", branching) + ")", prec: primary, random: anyRandom(args...)}
}

// roll calls something that is random itself.
func roll(name string, args ...expr) expr {
	e := call(name, args...)
	e.random = true
	return e
}

func listOf(items ...expr) expr {
	return expr{text: "[" + join(items, ", ", branching) + "]", prec: primary, random: anyRandom(items...)}
}

func quoteAll(texts []string) expr {
	items := make([]expr, len(texts))
	for i, text := range texts {
		items[i] = quote(text)
	}
	return wrapped(items)
}

// wrapped is listOf, on several lines if it is long.
func wrapped(items []expr) expr {
	if list := listOf(items...); len(list.text) <= width {
		return list
	}
	lines := []string{""}
	for _, item := range items {
		if last := lines[len(lines)-1]; last != "" && len(last)+len(item.text) > width {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += item.text + ", "
	}
	return atom("[\n" + strings.Join(lines, "\n") + "\n]")
}

func binary(left expr, operator string, right expr, prec precedence) expr {
	return expr{text: left.within(prec) + " " + operator + " " + right.within(prec+1), prec: prec, random: anyRandom(left, right)}
}

var opposites = map[string]string{"==": "!=", "!=": "==", ">": "<=", ">=": "<", "<=": ">"}

func compare(left expr, operator string, right expr) expr {
	e, opposite := binary(left, operator, right, comparison), binary(left, opposites[operator], right, comparison)
	e.opposite, opposite.opposite = &opposite, &e
	return e
}

// among tests whether a text is one of some.
func among(text expr, texts []string) expr {
	switch len(texts) {
	case 0:
		return never
	case 1:
		return compare(text, "==", quote(texts[0]))
	}
	return binary(text, "in", quoteAll(texts), comparison)
}

func not(e expr) expr {
	switch {
	case e == always:
		return never
	case e == never:
		return always
	case e.opposite != nil:
		return *e.opposite
	}
	return expr{text: "not " + e.within(primary), prec: negation, random: e.random, opposite: &e}
}

func and(terms ...expr) expr { return connect(terms, " and ", conjunction, always) }
func or(terms ...expr) expr  { return connect(terms, " or ", disjunction, never) }

func connect(terms []expr, operator string, prec precedence, neutral expr) expr {
	terms = slices.DeleteFunc(slices.Clone(terms), func(e expr) bool { return e == neutral })
	switch {
	case len(terms) == 0:
		return neutral
	case slices.Contains(terms, not(neutral)):
		return not(neutral)
	case len(terms) == 1:
		return terms[0]
	}
	return expr{text: join(terms, operator, prec), prec: prec, random: anyRandom(terms...)}
}

// branch is a result with the condition for it.
type branch struct{ when, then expr }

// firstOf gives the result of the first branch that holds, or else the last argument.
func firstOf(branches []branch, otherwise expr) expr {
	var arms []string
	random := false
	for _, b := range branches {
		if b.when == always {
			otherwise = b.then
			break
		}
		if b.when != never {
			arms, random = append(arms, b.text()), random || anyRandom(b.when, b.then)
		}
	}
	if arms == nil {
		return otherwise
	}
	arms = append(arms, otherwise.text)
	text := strings.Join(arms, " else ")
	if len(text) > width && (len(arms) > 2 || otherwise.text != "[]" || strings.Contains(arms[0], "\nthen ")) {
		text = strings.Join(arms, "\nelse ")
	}
	return expr{text: text, prec: branching, random: random || otherwise.random}
}

func (b branch) text() string {
	test, then := "if "+b.when.within(disjunction), b.then.text
	firstLine, _, multiline := strings.Cut(then, "\n")
	switch nested := strings.HasPrefix(then, "if "); {
	case nested && (multiline || len(test)+len(then) > width):
		then = "{\n" + then + "\n}"
	case nested:
		then = "(" + then + ")"
	case len(test)+len(firstLine) > width && !strings.Contains(test, "\n"):
		return test + "\nthen " + then
	}
	return test + " then " + then
}

func ifElse(when, then, otherwise expr) expr {
	if then == otherwise {
		return then
	}
	return firstOf([]branch{{when, then}}, otherwise)
}

// block is statements on the way to a value.
type block struct {
	globals, locals names
	lets            []string
}

func (t *translator) newBlock() *block { return &block{globals: t.names, locals: names{}} }

// let gives a value a name, so that it is rolled and written once.
func (b *block) let(name string, e expr) expr {
	name = b.locals.claimWithin(b.globals, name)
	b.lets = append(b.lets, "let "+name+" = "+e.text)
	return atom(name)
}

// hold is let for a value that cannot just be written again.
func (b *block) hold(name string, e expr) expr {
	if !e.random && e.short() {
		return e
	}
	return b.let(name, e)
}

func (b *block) giving(result expr) expr {
	if b.lets == nil {
		return result
	}
	return expr{text: "{\n" + strings.Join(b.lets, "\n") + "\n" + result.text + "\n}", prec: primary, random: true}
}
