package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/tool/lint"
)

// The escapes of GitHub Actions' workflow commands, and the two marks that start one.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	githubPlain    = strings.NewReplacer("::", ": :", "##[", "## [")
)

// githubText writes each finding as a workflow command. The message repeats the
// place, since the job's log shows nothing else.
func githubText(name string, report lint.Report) string {
	var out strings.Builder
	_, isBuiltIn := builtIn(name)
	for _, f := range report.Findings {
		properties := "title=" + f.Code
		if path, ok := repositoryPath(f.File); ok && !isBuiltIn {
			properties += ",file=" + githubProperty.Replace(path) + githubRange(f.Problem.Span)
		}
		message := diag.Report{File: f.File, Line: f.Line, Column: f.Column, Message: f.Message, Hint: f.Hint}
		if len(f.At) > 0 {
			message.Message += " (at " + f.At.String() + ")"
		}
		fmt.Fprintf(&out, "::%s %s::%s\n", f.Severity, properties, githubMessage.Replace(message.String()))
	}
	return out.String() + githubPlain.Replace(report.Summary(name)) + "\n"
}

// githubRange gives the lines of a span, and its columns if it is on one line: GitHub takes them only then.
func githubRange(span diag.Span) string {
	line, column := span.Position()
	if isWorkbook := strings.HasPrefix(strings.ToLower(filepath.Ext(span.FileName())), ".xls"); line == 0 || isWorkbook {
		return ""
	}
	text := strings.TrimRight(span.Text(), "\r\n")
	if more := strings.Count(text, "\n"); more > 0 {
		return fmt.Sprintf(",line=%d,endLine=%d", line, line+more)
	}
	return fmt.Sprintf(",line=%d,endLine=%[1]d,col=%d,endColumn=%d", line, column, column+max(0, utf8.RuneCountInString(text)-1))
}

// repositoryPath returns a file's path from the top of its repository, wherever the command was run.
func repositoryPath(name string) (string, bool) {
	file := realPath(name)
	path, err := filepath.Rel(repositoryOf(file), file)
	return filepath.ToSlash(path), err == nil && name != "" && filepath.IsLocal(path)
}

// repositoryOf returns the job's workspace, unless the file was checked out somewhere else.
func repositoryOf(file string) string {
	isCheckout := func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, ".git"))
		return err == nil
	}
	workspace := os.Getenv("GITHUB_WORKSPACE")
	if workspace == "" || !isCheckout(workspace) {
		for ; file != filepath.Dir(file); file = filepath.Dir(file) {
			if isCheckout(filepath.Dir(file)) {
				return filepath.Dir(file)
			}
		}
	}
	return realPath(workspace)
}

// realPath is absolute and follows links. For "" it is the working folder.
func realPath(name string) string {
	whole, _ := filepath.Abs(name)
	return linkTarget(whole)
}
