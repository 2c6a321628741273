// Command exportapi writes a checkout's exported Go API in the form that `apidiff -m` reads. Unlike `apidiff -w`,
// it leaves out internal and test packages, and the paths of source files.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"regexp"

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

var private = regexp.MustCompile(`/(internal|test|cmd)(/|$)`)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: exportapi CHECKOUT FILE")
	}
	public, err := load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	archive, err := export(public)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[2], archive, 0o644); err != nil {
		log.Fatal(err)
	}
}

// load lists the packages first, so that only the public ones are compiled.
func load(checkout string) ([]*packages.Package, error) {
	config := &packages.Config{Dir: checkout, Mode: packages.NeedName}
	all, err := packages.Load(config, "./...")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, pkg := range all {
		if !private.MatchString(pkg.PkgPath) {
			paths = append(paths, pkg.PkgPath)
		}
	}
	if len(paths) == 0 {
		return nil, errors.New(checkout + " has no public package")
	}
	config.Mode |= packages.NeedTypes | packages.NeedModule
	public, err := packages.Load(config, paths...)
	if err == nil && packages.PrintErrors(public) > 0 {
		err = errors.New("the public packages do not compile")
	}
	return public, err
}

func export(public []*packages.Package) ([]byte, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	entry, err := archive.Create("module")
	if err != nil {
		return nil, err
	}
	if _, err := io.WriteString(entry, public[0].Module.Path); err != nil {
		return nil, err
	}
	for _, pkg := range public {
		entry, err := archive.Create(pkg.PkgPath + ".x")
		if err != nil {
			return nil, err
		}
		hidePrivateFields(pkg.Types)
		// An empty file set knows no position, so no path is written.
		if err := gcexportdata.Write(entry, token.NewFileSet(), pkg.Types); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return content.Bytes(), err
}

// hidePrivateFields keeps of an unexported field only what callers can notice: whether it can be compared.
// Its real type would bring in internal packages, and most of client-go.
func hidePrivateFields(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		declared, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		if !isType {
			continue
		}
		named, isNamed := declared.Type().(*types.Named)
		structure, isStruct := declared.Type().Underlying().(*types.Struct)
		if !isNamed || !isStruct {
			continue
		}
		var fields []*types.Var
		var tags []string
		for i := range structure.NumFields() {
			field := structure.Field(i)
			if !field.Exported() && !field.Embedded() {
				field = types.NewField(token.NoPos, pkg, field.Name(), placeholder(field.Type()), false)
			}
			fields, tags = append(fields, field), append(tags, structure.Tag(i))
		}
		named.SetUnderlying(types.NewStruct(fields, tags))
	}
}

func placeholder(of types.Type) types.Type {
	if types.Comparable(of) {
		return types.Typ[types.Int]
	}
	return types.NewSlice(types.Typ[types.Int])
}
