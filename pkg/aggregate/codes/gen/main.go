// Gen writes the codes into the contract's enums and the manual's tables. Run it from the repository's root.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
)

func main() {
	rewrite("api/openapi.yaml", `(?s)(\n    (Reason|Finding)Code:\n.*?enum: \[).*?\]`, func(match []string) string {
		return match[1] + enum(match[2] == "Finding") + "]"
	})
	rewrite("docs/codes.md", `<!-- codes: (.*) -->\n(?:\n?\|.*\n)*`, func(match []string) string {
		return "<!-- codes: " + match[1] + " -->\n" + table(codes.Answer(match[1]))
	})
}

func rewrite(path, pattern string, replace func(match []string) string) {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	places := regexp.MustCompile(pattern)
	text = places.ReplaceAllFunc(text, func(old []byte) []byte {
		return []byte(replace(places.FindStringSubmatch(string(old))))
	})
	if err := os.WriteFile(path, text, 0o644); err != nil {
		log.Fatal(err)
	}
}

func enum(ofFindings bool) string {
	var names, lines []string
	for _, code := range codes.All() {
		if slices.ContainsFunc(code.Uses, func(use codes.Use) bool { return use.IsFinding() == ofFindings }) {
			names = append(names, code.Name)
		}
	}
	for line := range slices.Chunk(names, 5) {
		lines = append(lines, strings.Join(line, ", "))
	}
	return strings.Join(lines, ",\n        ")
}

func table(in codes.Answer) string {
	text := "\n| Code | Severity | When |\n|---|---|---|\n"
	if in == codes.InFailover {
		text = "\n| Code | Severity | Link | When |\n|---|---|---|---|\n"
	}
	for _, code := range codes.All() {
		for _, use := range code.Uses {
			if use.In != in {
				continue
			}
			text += fmt.Sprintf("| `%s` | %s |", code.Name, cmp.Or(use.Varies, use.Severity))
			if in == codes.InFailover {
				text += " " + cmp.Or(strings.Trim(fmt.Sprint(use.Links), "[]"), "Any") + " |"
			}
			text += " " + use.When + " |\n"
		}
	}
	return text
}
