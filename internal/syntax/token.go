package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token. The parser checks the insides of numbers, texts and rows.
const (
	EndToken      Kind = iota
	NameToken          // also a word that is special only in some places
	ReservedToken      // a word that is never a name
	NumberToken        // anything else that starts with a digit
	DiceToken
	StringToken // with its quotes
	RowToken    // a whole line of a table, with any comment
	SignToken   // an operator, punctuation or a stray character
)

// Token is a word, literal or sign. Only space and comments lie between two.
type Token struct {
	Text    string
	Start   int
	Kind    Kind
	NewLine bool // it is the first on its line
}

// End returns the offset after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool { return t.Text == "(" || t.Text == "[" || t.Text == "{" }

// Closes reports whether the token is a closing bracket.
func (t Token) Closes() bool { return t.Text == ")" || t.Text == "]" || t.Text == "}" }

// isWord reports whether the token can name a field.
func (t Token) isWord() bool {
	return t.Kind == NameToken || t.Kind == ReservedToken || t.Kind == DiceToken && t.Text[0] == 'd'
}

// IsName reports whether s can be declared.
func IsName(s string) bool {
	t := Scan(s, 0)
	return t.Kind == NameToken && t.Text == s
}

// Scan returns the next token of text. from is 0 or the end of a token.
func Scan(text string, from int) Token {
	start, newLine := skipSpace(text, from)
	rest := text[start:]
	t := Token{Start: start, NewLine: newLine || from == 0}
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
	case first == '_' || unicode.IsLetter(first):
		size = wordLength(rest)
		t.Kind = wordKind(rest[:size])
	case isDigit(rest[0]):
		t.Kind, size = NumberToken, numberLength(rest)
		if isDice(rest[:size]) {
			t.Kind = DiceToken
		}
	case first == '"':
		t.Kind, size = StringToken, stringLength(rest)
	case first == '|' && t.NewLine:
		t.Kind, size = RowToken, lineLength(rest)
	default:
		t.Kind = SignToken
		switch rest[:min(2, len(rest))] {
		case "==", "!=", "<=", ">=", "=>", "..", "//", "+=", "-=", "*=", "/=", "&&", "||", "**":
			size = 2
		}
	}
	t.Text = rest[:size]
	return t
}

// skipSpace passes space and comments. A carriage return in the middle of a
// line is not space: taken so, it would let a comment hide what follows.
func skipSpace(text string, at int) (next int, newLine bool) {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\n':
			newLine = true
		case r == '#':
			size = lineLength(text[at:])
		case r == '\r' && (at+1 == len(text) || text[at+1] == '\n' || text[at+1] == '\r'):
		case r == ' ' || r == '\t' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r):
		default:
			return at, newLine
		}
		at += size
	}
	return at, newLine
}

func lineLength(text string) int {
	if n := strings.IndexAny(text, "\r\n"); n >= 0 {
		return n
	}
	return len(text)
}

func wordLength(text string) int {
	for at, r := range text {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			return at
		}
	}
	return len(text)
}

func wordKind(word string) Kind {
	switch word {
	case "and", "or", "not", "if", "then", "else", "let", "set", "for", "in", "of", "by", "take", "pick", "mod", "true", "false":
		return ReservedToken
	}
	if isDice(word) {
		return DiceToken
	}
	return NameToken
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDice(word string) bool {
	sides, found := strings.CutPrefix(strings.TrimLeft(word, "0123456789_"), "d")
	return found && word[0] != '_' && sides != "" && strings.TrimLeft(sides, "0123456789") == ""
}

// numberLength takes in any letters that follow, so that 1e3 is one mistake.
func numberLength(text string) int {
	n := wordLength(text)
	if n+1 < len(text) && text[n] == '.' && isDigit(text[n+1]) {
		n += 1 + wordLength(text[n+1:])
	}
	if n < len(text) && text[n] == '%' {
		n++
	}
	return n
}

// stringLength stops at the end of the line if the quote is not closed.
func stringLength(text string) int {
	escaped := false
	for at := 1; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\r' || c == '\n':
			return at
		case c == '"' && !escaped:
			return at + 1
		default:
			escaped = c == '\\' && !escaped
		}
	}
	return len(text)
}
