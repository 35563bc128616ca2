package lsp

// These are the parts of the Language Server Protocol 3.17 that the server uses, under its names.

// The error codes that the protocol adds to JSON-RPC's.
const (
	codeServerNotInitialized = -32002
	codeRequestCancelled     = -32800
	codeContentModified      = -32801
	codeRequestFailed        = -32803
)

// object is a JSON object that is written in one place only.
type object = map[string]any

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"` // in UTF-16 code units
}

func (p position) before(q position) bool {
	return p.Line < q.Line || p.Line == q.Line && p.Character < q.Character
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

// touches reports whether two ranges overlap or meet.
func (r textRange) touches(other textRange) bool {
	return !r.End.before(other.Start) && !other.End.before(r.Start)
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

// resource is a TextDocumentIdentifier or a WorkspaceFolder.
type resource struct {
	URI string `json:"uri"`
}

type documentParams struct {
	TextDocument resource `json:"textDocument"`
}

type positionParams struct {
	documentParams
	Position position `json:"position"`
}

type initializeParams struct {
	RootURI          string
	WorkspaceFolders []resource
	Capabilities     clientCapabilities
}

type clientCapabilities struct {
	Workspace struct {
		WorkspaceEdit         struct{ DocumentChanges bool }
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
		CodeLens              struct{ RefreshSupport bool }
	}
	TextDocument struct {
		Synchronization struct{ DynamicRegistration bool }
		Hover           struct{ ContentFormat []string }
		DocumentSymbol  struct{ HierarchicalDocumentSymbolSupport bool }
		CodeAction      struct{ CodeActionLiteralSupport *struct{} }
		Rename          struct{ PrepareSupport bool }
	}
}

// syncParams are those of didOpen, didChange, didSave and didClose.
type syncParams struct {
	TextDocument struct {
		URI, LanguageID, Text string
		Version               int
	}
	ContentChanges []struct {
		Range *textRange
		Text  string
	}
}

// The severities of a diagnostic.
const (
	severityError   = 1
	severityWarning = 2
)

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
}

type command struct {
	Title     string `json:"title"`
	Command   string `json:"command"`
	Arguments []any  `json:"arguments,omitempty"`
}

type codeAction struct {
	Title       string       `json:"title"`
	Kind        string       `json:"kind,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics,omitempty"`
	IsPreferred bool         `json:"isPreferred,omitempty"`
	Edit        object       `json:"edit,omitempty"`
	Command     *command     `json:"command,omitempty"`
}

type codeLens struct {
	Range   textRange `json:"range"`
	Command *command  `json:"command,omitempty"`
	Data    struct {
		URI  string `json:"uri"`
		Rule string `json:"rule"`
	} `json:"data"`
}

type completionItem struct {
	Label         string   `json:"label"`
	Kind          int      `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}

// icon is a SymbolKind and a CompletionItemKind, from those that every client knows.
type icon struct{ symbol, completion int }

var (
	moduleIcon   = icon{2, 9}
	classIcon    = icon{5, 7}
	methodIcon   = icon{6, 2}
	propertyIcon = icon{7, 10}
	fieldIcon    = icon{8, 5}
	enumIcon     = icon{10, 13}
	functionIcon = icon{12, 3}
	variableIcon = icon{13, 6}
	valueIcon    = icon{14, 12}
	keywordIcon  = icon{17, 14}
)

// iconOf returns that of a declaration.
func iconOf(keyword string) icon {
	switch keyword {
	case "rule", "bag":
		return functionIcon
	case "stat":
		return propertyIcon
	case "state":
		return variableIcon
	case "table":
		return enumIcon
	case "source":
		return classIcon
	case "scenario":
		return methodIcon
	case "event":
		return valueIcon
	case "expect":
		return keywordIcon
	}
	return moduleIcon
}
