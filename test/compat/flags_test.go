//go:build integration

package compat

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/process"
)

var (
	flagInHelp = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)(?: (\S+))?  `)
	gateInHelp = regexp.MustCompile(`(\w+)=true\|false`)
	// Commands stand under any heading. Unlike an example, each has its summary after a gap.
	commandsInHelp = regexp.MustCompile(`(?m)^[A-Z].*:\n((?:  [a-z-]+ +[A-Z].*\n)+)`)
	aliasesInHelp  = regexp.MustCompile(`(?m)^Aliases:\n  (.*)`)
)

// flags lists every command, alias, flag and feature gate that the programs' help shows.
func flags(t *testing.T) (list []string) {
	for _, name := range []string{"agent", "drtopo", "hub"} {
		program, err := process.Program(name)
		require.NoError(t, err)
		list = append(list, flagsOf(t, program, []string{name})...)
	}
	return list
}

func flagsOf(t *testing.T, program string, command []string) (list []string) {
	help := output(t, program, slices.Concat(command[1:], []string{"--help"})...)
	add := func(fact string) { list = append(list, strings.Join(command, " ")+": "+fact) }
	for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
		shorthand, name, valueType := match[1], match[2], match[3]
		if valueType == "" {
			valueType = "bool"
		}
		add(name + " " + valueType)
		if shorthand != "" {
			add(shorthand + " is " + name)
		}
	}
	require.NotEmpty(t, list, "the help of %v shows no flag:\n%s", command, help)
	for _, match := range gateInHelp.FindAllStringSubmatch(help, -1) {
		add("feature gate " + match[1])
	}
	if match := aliasesInHelp.FindStringSubmatch(help); match != nil {
		for _, alias := range strings.Split(match[1], ", ")[1:] {
			add("alias " + alias)
		}
	}
	for _, match := range commandsInHelp.FindAllStringSubmatch(help, -1) {
		for line := range strings.Lines(match[1]) {
			list = append(list, flagsOf(t, program, slices.Concat(command, strings.Fields(line)[:1]))...)
		}
	}
	return list
}

// missing gives the lines of one list that the other lacks.
func missing(lines, from []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(from, line) })
}

func TestReleasedFlagsRemain(t *testing.T) {
	today := flags(t)
	eachRelease(t, func(t *testing.T, r release) {
		require.Empty(t, r.unwaived(t, missing(r.lines(t, flagsFile), today)), "these are gone or have changed")
	})
}
