package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"golang.org/x/tools/txtar"
)

var release = flag.Bool("release", false, "add what is new to the lists in testdata/released")

// keeps fails for each line of a list of what was released that is not among today's.
func keeps(t *testing.T, list string, today []string) {
	name := filepath.Join("testdata", "released", list)
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	for _, line := range released {
		if !slices.Contains(today, line) {
			t.Errorf("this was released, and is lost or has changed: %s", line)
		}
	}
	if *release {
		all := slices.Compact(slices.Sorted(slices.Values(append(released, today...))))
		if err := os.WriteFile(name, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReleasedFlags(t *testing.T) {
	var today []string
	for _, cmd := range newRoot().Commands() {
		today = append(today, cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			today = append(today, fmt.Sprintf("%s --%s %s", cmd.Name(), f.Name, f.Value.Type()))
			if f.Shorthand != "" {
				today = append(today, fmt.Sprintf("%s -%s is --%s", cmd.Name(), f.Shorthand, f.Name))
			}
		})
	}
	keeps(t, "flags.txt", today)
}

func TestReleasedGoAPI(t *testing.T) {
	const module = "github.com/luck-engine/luck"
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	var today []string
	for _, folder := range []string{"", "/lint", "/odds", "/packs", "/xlsx"} {
		pkg, err := compiled.Import(module + folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				today = append(today, describe(pkg.Name()+"."+name, pkg.Scope().Lookup(name))...)
			}
		}
	}
	keeps(t, "go.txt", today)
}

// describe returns a line for each thing that a caller can rely on.
func describe(name string, object types.Object) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, name+fmt.Sprintf(format, args...)) }
	switch object := object.(type) {
	case *types.Const:
		add(" const %s = %s", typeText(object.Type()), object.Val())
	case *types.TypeName:
		typ := object.Type()
		add(" type")
		if types.Comparable(typ) {
			add(" comparable")
		}
		if fields, ok := typ.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if field.Exported() {
					add(".%s field %s", field.Name(), typeText(field.Type()))
				}
			}
		} else {
			add(" is %s", typeText(typ.Underlying()))
		}
		for receiver, of := range map[string]types.Type{"value": typ, "pointer": types.NewPointer(typ)} {
			for method := range types.NewMethodSet(of).Methods() {
				if method.Obj().Exported() {
					add(".%s on a %s %s", method.Obj().Name(), receiver, typeText(method.Type()))
				}
			}
		}
	default:
		add(" %s", typeText(object.Type()))
	}
	return lines
}

var parameterName = regexp.MustCompile(`([(]|, )\w+ ([\w*.\[])`)

func typeText(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1$2")
}

func TestReleasedBindings(t *testing.T) {
	var today []string
	for _, binding := range []struct{ files, declaration string }{
		{"c/luck.h", `^(\w[^(\n]* \*?luck_\w*[a-z]\([^)]*\))`},
		{"csharp/src/[ALPV]*.cs", `^ {4,8}(public .*?)(?: =>.*| \{.*| : \w+\(.*)?$`},
		{"java/src/io/github/luckengine/*.java", `^ *(public .*?)(?: \{.*|;)$`},
		{"typescript/src/[aipt]*.ts", `^(?:  (?:readonly )?|export async function )(\w+(?:[<(].*\))?\??: [^=\n]*?)(?: \{|;)$`},
	} {
		names, _ := filepath.Glob("../../bindings/" + binding.files)
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range regexp.MustCompile("(?m)"+binding.declaration).FindAllStringSubmatch(string(text), -1) {
				today = append(today, filepath.Base(name)+": "+strings.Join(strings.Fields(match[1]), " "))
			}
		}
	}
	keeps(t, "bindings.txt", today)
}

func TestReleasedJSON(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/released/json.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, _ := txtar.FS(archive)
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	var today []string
	for line := range strings.Lines(string(archive.Comment)) {
		args := strings.Fields(line)
		if len(args) == 0 || args[0] == "#" {
			continue
		}
		cmd := exec.Command("luck", append(args, "--json")...)
		var stderr bytes.Buffer
		cmd.Dir, cmd.Stderr = dir, &stderr
		out, _ := cmd.Output() // "no" is an answer too
		var answer any
		if err := json.Unmarshal(out, &answer); err != nil {
			t.Fatalf("luck %s%v\n%s", line, err, &stderr)
		}
		today = append(today, fieldsOf(args[0]+" ", answer)...)
	}
	keeps(t, "json.txt", today)
}

// fieldsOf returns the path and the type of everything in a JSON value.
func fieldsOf(path string, value any) (lines []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			lines = append(lines, fieldsOf(path+"."+key, field)...)
		}
		return append(lines, path+" object")
	case []any:
		for _, item := range value {
			lines = append(lines, fieldsOf(path+"[]", item)...)
		}
		return append(lines, path+" array")
	case float64:
		return []string{path + " number"}
	case nil:
		return []string{path + " null"}
	}
	return []string{fmt.Sprintf("%s %T", path, value)}
}
