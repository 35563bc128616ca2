package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
)

const commentHint = `A comment starts with "#".`

// slips are hints for tokens that mean something in other languages, or in
// another place in this one.
var slips = map[string]string{
	"&&": `Write "and".`, "&": `Write "and".`, "AND": `Write "and".`,
	"||": `Write "or".`, "OR": `Write "or".`,
	"|":  `For either of two things, write "or". Each row of a table goes on a line of its own.`,
	"!":  `Write "not", or "!=" for "is not equal to".`,
	"~":  `For "is not equal to", write "!=".`,
	"**": `For a power, write "^".`,
	"/=": `To divide, multiply by a fraction: *= 1/2`,
	"?":  "Write it like this: if blessed then 2 else 1", "elif": `Write "else if".`, "elseif": `Write "else if".`,
	"'": straightQuotes, "`": straightQuotes, "“": straightQuotes, "”": straightQuotes,
	"‘": straightQuotes, "’": straightQuotes, "„": straightQuotes, "«": straightQuotes,
	"×": `Write "*".`, "÷": `Write "/".`, "−": `Write "-".`, "–": `Write "-", or ".." for a range.`,
	"≤": `Write "<=".`, "≥": `Write ">=".`, "≠": `Write "!=".`, "…": `For a range, write "..".`,
	"\r":        "Save the file with LF or CRLF line endings.",
	"by":        pickOrder,
	"take":      pickOrder,
	"otherwise": pickOrder,
}

const (
	straightQuotes = `A text goes in straight double quotes: "gold".`
	sometimesSet   = `To change a state only sometimes, put the "if" inside: set misses = if hit then 0 else misses`
	pickOrder      = `After "pick r in XS" may come "by W", and then either "take N", perhaps with "distinct KEY", or, only with "by", "otherwise X".`
)

// brief returns a user's text, fit for a message.
func brief(text string) string { return diag.Shorten(text, 40) }

func quote(text string) string { return `"` + brief(text) + `"` }

func written(form string) string { return "Write it like this: " + form }

func isInvisible(t Token) bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return !unicode.IsGraphic(r) || unicode.IsMark(r)
}

func describe(t Token) string {
	switch r, _ := utf8.DecodeRuneInString(t.Text); {
	case t.Kind == StringToken:
		return "the text " + brief(t.Text)
	case t.Kind == RowToken:
		return "a row of a table"
	case r == utf8.RuneError:
		return "a character that is not UTF-8"
	case isInvisible(t):
		return fmt.Sprintf("the invisible character %U", r)
	}
	return quote(t.Text)
}

// unexpected is the error for tok not being what is wanted. A hint for a
// known slip replaces the one given.
func (p *parser) unexpected(want, hint string) *diag.Error {
	if len(p.open) > 0 && p.tok.Kind == EndToken {
		return p.neverClosed()
	}
	if !p.ended() {
		return diag.Errorf(p.span(p.tok), "expected %s, but found %s", want, describe(p.tok)).
			Hintf("%s", cmp.Or(p.slip(want), hint))
	}
	if p.prev.Text == "" {
		return diag.Errorf(p.span(p.tok), "expected %s, but there is nothing", want)
	}
	if p.tok.Text == "{" {
		hint = `Move the "{" up to the end of this line.`
	}
	return diag.Errorf(p.span(p.prev), "expected %s after %s", want, describe(p.prev)).Hintf("%s", hint)
}

// slip guesses what the writer meant by tok.
func (p *parser) slip(want string) string {
	t, prev, next := p.tok, p.prev, p.peek()
	touchesPrev, touchesNext := prev.End() == t.Start, t.End() == next.Start
	wantsValue := want == "a value"
	afterValue := !wantsValue && !t.NewLine &&
		(prev.Kind == NameToken || prev.Kind == NumberToken || prev.Kind == DiceToken || prev.Text == ")" || prev.Text == "]")
	switch {
	case p.inForeignComment():
		return commentHint
	case t.NewLine && goesOn(t) && !prev.Opens() && !slices.Contains([]string{"=", "=>", ","}, prev.Text) && infixLevel(prev.Text) == noLevel:
		return fmt.Sprintf("A line break ends what is above it. Move the %s up to the end of that line.", quote(t.Text))
	case isLoopWord(t.Text) && t.NewLine:
		return fmt.Sprintf("A line break ends what is above it. Move the %s up to the end of that line.", quote(t.Text))
	case isLoopWord(t.Text) && !wantsValue && p.lineFirst.Text != "on" && p.lineFirst.Text != "after":
		return fmt.Sprintf("Here it needs parentheses around the whole: (X %s C).", t.Text)
	case t.Text == "distinct" && afterValue:
		return pickOrder
	case afterValue && (prev.Text == "fire" || prev.Text == "equip" || prev.Text == "tally"):
		return fmt.Sprintf("Only a scenario can %s, between the braces of a line: every 1s { %[1]s … }", prev.Text)
	case afterValue && prev == p.lineFirst && (prev.Text == "while" || prev.Text == "until"):
		return "A loop has what it repeats first: sum(tap while star < 17)"
	case t.Text == "%" && touchesPrev && prev.Text == "d":
		return written("d100")
	case t.Text == "!" && touchesPrev && prev.Kind == DiceToken:
		return explodingHint
	case t.Text == "%" && touchesPrev && (prev.Kind == NameToken || prev.Text == ")") && !startsValue(next):
		return `"%" goes only after digits. For a percentage of anything else, multiply it by 1%.`
	case t.Text == "%" && prev.Kind == NumberToken && !startsValue(next):
		return fmt.Sprintf("Leave out the space: %s%%", brief(prev.Text))
	case t.Text == "%" || afterValue && prev.Kind == NumberToken && strings.HasSuffix(prev.Text, "%") && touchesPrev:
		return `For a remainder, write "mod". A percentage is a number with "%" right after it: 5%.`
	case t.Text == "." && next.Kind == NumberToken && touchesNext:
		if prev.Text == ".." && touchesPrev {
			return "A range has two dots: 1..6"
		}
		return fmt.Sprintf("Put a 0 before the point: 0.%s", brief(next.Text))
	case prev.Text == "." && t.Kind == NumberToken:
		return "For an item of a list, write its position in brackets: xs[1]"
	case t.Text == "=" && touchesNext && next.Text == "<", t.Text == "=>" && afterValue && want != `"="`:
		return `To compare, write "<=" or ">=". "=>" belongs in the arms of a "pick".`
	case t.Text == ">" && touchesPrev && prev.Text == "<":
		return `For "is not equal to", write "!=".`
	case t.Text == ">" && touchesPrev && prev.Text == "-":
		return `An arm of a "pick" is written with "=>".`
	case t.Text == "=" && (afterValue && !strings.Contains(want, "=") || prev.Text == "==" || prev.Kind == StringToken):
		return `To compare, write "==".`
	case t.Text == "not" && next.Text == "in":
		return written("not (x in xs)")
	case t.Text == ";" && len(p.open) == 0:
		return `Leave out the ";", and put each declaration on a line of its own.`
	case t.Text == "," && prev.Kind == NumberToken && next.Kind == NumberToken && touchesPrev && touchesNext:
		return "Numbers are written like 0.5 and 1_000."
	case afterValue && t.Kind == DiceToken && t.Text[0] == 'd':
		return fmt.Sprintf("For several dice, write 3%s with no space, or dice(n, %s).", brief(t.Text), brief(t.Text[1:]))
	case afterValue && prev.Kind == NumberToken && slices.Contains([]string{"ms", "s", "min", "h"}, t.Text):
		return fmt.Sprintf("Leave out the space: %s%s", brief(prev.Text), t.Text)
	case wantsValue && t.Text == "set" && (prev.Text == "then" || prev.Text == "else"):
		return sometimesSet
	case wantsValue && (t.Text == "let" || t.Text == "set"):
		return "A statement stands in a block: { let x = d6; x * 2 }"
	case afterValue && t.Text == "for" && len(p.open) > 0 && p.closer() != "}":
		return `A list is built in square brackets, with one "for": sum([x * 2 for x in 1..6]). For two, put one list inside another.`
	case afterValue && (t.Text == "if" || t.Text == "where") && len(p.open) == 0 && p.lineFirst.Text != "expect":
		return "To choose between values, write if C then A else B. To keep some items of a list, write [x for x in xs if C]."
	case p.lineFirst.Text == "expect" && slices.Contains([]string{"if", "when", "where", "with", "at", "for"}, t.Text) && len(p.open) == 0:
		return `Settings come after "given": expect odds(crit) > 5% given luck = 10`
	case p.lineFirst.Text == "expect" && (t.Text == "~" && next.Text != "=" || t.Text == "≈"):
		return `For a rounded figure, write "about": expect odds(crit) about 5.2%`
	case t.Closes() && len(p.open) == 0:
		return "No bracket is open here, so take it away."
	case isInvisible(t) && t.Text != "\r":
		return "Delete it, or type the line again."
	case prev.Text == "return":
		return `Leave out "return": the last expression of a block is its value.`
	}
	return slips[t.Text]
}

// goesOn reports whether t can only go on with something before it.
func goesOn(t Token) bool {
	return infixLevel(t.Text) != noLevel ||
		slices.Contains([]string{".", "=", "=>", "by", "take", "otherwise", "step", "given", "after", "about", "rises", "falls", "ignores"}, t.Text)
}

func startsValue(t Token) bool {
	return !t.NewLine && (t.Kind == NameToken || t.Kind == NumberToken || t.Kind == DiceToken || t.Text == "(")
}

// inForeignComment reports whether tok starts, or is a word in, a comment of
// another language. After a value, // and -- read as operators.
func (p *parser) inForeignComment() bool {
	for t := p.lineFirst; t.Start <= p.tok.Start && t.Kind != EndToken; t = p.after(t) {
		switch rest := p.src.Text[t.Start:]; {
		case strings.HasPrefix(rest, "/*"):
			return true
		case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "--"):
			if t == p.tok || p.tok.isWord() || p.after(t) != p.tok && p.prev.isWord() && len(p.open) == 0 {
				return true
			}
		}
	}
	return false
}

// notClosed is the error for an open bracket going on with something else.
func (p *parser) notClosed(want string) *diag.Error {
	switch {
	case p.tok.NewLine && !p.closesLater():
		return p.neverClosed()
	case p.tok.Text == ";" || p.tok.Text == ",":
		return p.unexpected(want, `A ";" separates statements, and a "," separates items, fields and arms.`)
	}
	opening := p.open[len(p.open)-1]
	line, column := p.span(opening).Position()
	return p.unexpected(want, fmt.Sprintf("The %s at line %d, column %d is still open.", quote(opening.Text), line, column))
}

// closesLater reports whether the innermost bracket meets its partner before
// the next declaration.
func (p *parser) closesLater() bool {
	depth := 0
	for t := p.tok; t.Kind != EndToken && !(t.NewLine && p.startsDeclaration(t)); t = p.after(t) {
		if t.Opens() {
			depth++
		} else if t.Closes() {
			if depth--; depth < 0 {
				return t.Text == p.closer()
			}
		}
	}
	return false
}

func (p *parser) neverClosed() *diag.Error {
	opening := p.open[len(p.open)-1]
	return diag.Errorf(p.span(opening), "this %s is never closed", quote(opening.Text)).
		Hintf("Add the %s that ends it.", quote(p.closer()))
}

func (p *parser) notName(what string) *diag.Error {
	const rename = `Choose another name, such as "my_%s".`
	switch t := p.tok; {
	case p.atKind(ReservedToken):
		return diag.Errorf(p.span(t), "%q is a reserved word, so it cannot be a name", t.Text).Hintf(rename, t.Text)
	case p.atKind(DiceToken):
		return diag.Errorf(p.span(t), "%s is a die, so it cannot be a name", quote(t.Text)).Hintf(rename, brief(t.Text))
	}
	return p.unexpected(what, `A name has letters, digits and "_", does not start with a digit, and needs no quotes.`)
}

// notDeclaration is the error for a line that starts with no keyword. It
// keeps the name that the line seems to declare.
func (p *parser) notDeclaration() *diag.Error {
	t, next := p.tok, p.peek()
	err := p.unexpected("a declaration", "A declaration starts with one of: "+strings.Join(keywords, ", ")+".")
	switch {
	case t.Kind == RowToken:
		err.Hintf(`Rows go right below a line such as "table ores".`)
	case !t.isWord() || goesOn(t) || next.NewLine:
	case next.Text == "=" && t.Kind == NameToken:
		p.names = append(p.names, &Ident{At{p.span(t)}, t.Text})
		err.Hintf(`Put "rule" or "stat" before the name.`)
	default:
		if next.Kind == NameToken {
			p.names = append(p.names, &Ident{At{p.span(next)}, next.Text})
		}
		if _, near := diag.Nearest(t.Text, keywords); near && t.Kind == NameToken {
			err.Suggest(t.Text, keywords)
		}
	}
	return err
}

// afterResult is the error for a block that goes on after an expression.
func (p *parser) afterResult(result Expr) *diag.Error {
	if p.tok.Kind == SignToken && !p.tok.Opens() || p.tok.Kind == ReservedToken && goesOn(p.tok) {
		return p.notClosed(`"}"`)
	}
	return diag.Errorf(result.Where(), "this value is not used, because the block goes on after it").
		Hintf(`Only the last part of a block is its value. To keep this one, name it with "let".`)
}

// inOrder refuses any of those words, whose places have all been passed.
func (p *parser) inOrder(form string, words ...string) {
	if slices.ContainsFunc(words, p.at) {
		panic(diag.Errorf(p.span(p.tok), "%q is out of place here", p.tok.Text).
			Hintf("Each part comes at most once, in this order: %s", form))
	}
}
