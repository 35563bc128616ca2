package syntax

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
)

func (p *parser) literal() Expr {
	switch {
	case p.atKind(NumberToken):
		return p.number("a number")
	case p.atKind(StringToken):
		return p.quoted("a text")
	case p.atKind(DiceToken):
		count, sides, _ := strings.Cut(p.tok.Text, "d")
		dice := &Dice{Count: num.One, Sides: p.digits(sides).Value}
		if count != "" {
			dice.Count = p.digits(count).Value
		}
		dice.Span = p.span(p.next())
		return dice
	case p.at("true") || p.at("false"):
		t := p.next()
		return &Bool{At{p.span(t)}, t.Text == "true"}
	}
	panic(p.unexpected("a value", ""))
}

func (p *parser) number(what string) *Number {
	if !p.atKind(NumberToken) {
		panic(p.unexpected(what, ""))
	}
	literal := p.digits(p.tok.Text)
	return &Number{At{p.span(p.next())}, literal}
}

// digits reads a literal that is all or part of tok.
func (p *parser) digits(text string) num.Literal {
	literal, err := num.ParseLiteral(text)
	switch {
	case errors.Is(err, num.ErrTooLarge):
		panic(diag.Limitf(p.span(p.tok), "this number takes more than %d bits", num.MaxBits).
			Hintf("Write it with fewer digits."))
	case err != nil:
		panic(diag.Errorf(p.span(p.tok), "%s is not a number", quote(p.tok.Text)).Hintf("%s", numberHint(text)))
	}
	return literal
}

func numberHint(text string) string {
	suffix := strings.ToLower(strings.TrimLeft(text, "0123456789_."))
	switch {
	case suffix == "" || suffix == "%":
		return `A "_" may stand only between two digits: 1_000.`
	case strings.TrimRight(suffix, "0123456789") == "e":
		return "Write the digits out, or use a power: 1000, or 10 ^ 3."
	case suffix[0] == 'd':
		return cmp.Or(DiceHint(text), "Dice are written 3d6, or dice(n, sides) when the numbers are worked out.")
	}
	return `A number may end in %, ms, s, min or h. To multiply, write "*". A name cannot start with a digit.`
}

// quoted reads a text. what says what it is for.
func (p *parser) quoted(what string) *String {
	if !p.atKind(StringToken) {
		panic(p.unexpected(what+" in double quotes", ""))
	}
	var value strings.Builder
	for rest := p.tok.Text[1:]; rest != `"`; {
		r, size := utf8.DecodeRuneInString(rest)
		at := diag.Span{File: p.src, Start: p.tok.End() - len(rest), End: p.tok.End() - len(rest) + size}
		switch {
		case rest == "" || rest == `\`:
			panic(diag.Errorf(p.span(p.tok), "this text is not closed").
				Hintf(`End it with " on the same line. For a line break inside it, write \n.`))
		case r == utf8.RuneError && size == 1:
			panic(diag.Errorf(at, "this text is not UTF-8").Hintf("Save it as UTF-8."))
		case r == '\\':
			if r, size = unescape(rest); size == 0 {
				panic(badEscape(at, rest))
			}
		}
		value.WriteRune(r)
		rest = rest[size:]
	}
	return &String{At{p.span(p.next())}, value.String()}
}

// unescape reads the escape that starts text. Its size is 0 if JSON has none such.
func unescape(text string) (r rune, size int) {
	if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	high, ok := codeUnit(text)
	switch {
	case !ok:
		return 0, 0
	case !utf16.IsSurrogate(high):
		return high, 6
	}
	low, _ := codeUnit(text[6:])
	if r = utf16.DecodeRune(high, low); r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

// codeUnit reads \uXXXX.
func codeUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}

func badEscape(at diag.Span, text string) *diag.Error {
	if _, ok := codeUnit(text); ok {
		at.End = at.Start + 6
		return diag.Errorf(at, "%s is only half of a character", at.Text()).
			Hintf(`Write both halves, as in \ud83c\udfb2, or the character itself.`)
	}
	_, size := utf8.DecodeRuneInString(text[1:])
	at.End += size
	return diag.Errorf(at, "%s is not an escape", brief(at.Text())).
		Hintf(`For a backslash, write \\. The other escapes are \" \/ \b \f \n \r \t, and \u with four hex digits.`)
}
