// Command exportapi writes the exported API of a module's packages in the form that `apidiff -m` reads. Unlike
// `apidiff -w`, it takes only the packages of a pattern, and leaves out the paths of source files.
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

	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: exportapi MODULE-FOLDER PATTERN FILE")
	}
	public, err := load(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	archive, err := export(public)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[3], archive, 0o644); err != nil {
		log.Fatal(err)
	}
}

func load(module, pattern string) ([]*packages.Package, error) {
	public, err := packages.Load(&packages.Config{
		Dir: module, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule,
	}, pattern)
	if err == nil && (len(public) == 0 || packages.PrintErrors(public) > 0) {
		err = errors.New(pattern + " has no package that compiles")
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
