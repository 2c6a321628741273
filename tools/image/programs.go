package main

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

var programNames = []string{"agent", "drtopo", "hub"}

// machines are the platforms that OpenShift runs on.
var machines = map[string]elf.Machine{
	"linux/amd64": elf.EM_X86_64, "linux/arm64": elf.EM_AARCH64,
	"linux/ppc64le": elf.EM_PPC64, "linux/s390x": elf.EM_S390,
}

func readPrograms(folder string, platform v1.Platform) (files, error) {
	programs := files{}
	for _, name := range programNames {
		program, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		if err := checkRunsOn(program, platform); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		programs[path.Join(programsFolder, name)] = program
	}
	return programs, nil
}

// checkRunsOn finds now what would otherwise show only on a cluster, as "exec format error" or "no such file".
func checkRunsOn(program []byte, platform v1.Platform) error {
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return fmt.Errorf("it is not a Linux program: %w", err)
	}
	if machine, known := machines[platform.String()]; known && file.Machine != machine {
		return fmt.Errorf("it is built for %s", file.Machine)
	}
	if slices.ContainsFunc(file.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP }) {
		return errors.New("it is linked dynamically, and the image has no libraries: build with CGO_ENABLED=0")
	}
	return nil
}
