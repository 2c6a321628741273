// Package script writes the steps of a runbook as shell commands, and as one POSIX script that runs them side by side.
// It knows nothing of the fleet.
package script

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"text/template"
	"time"
	"unicode"

	"al.essio.dev/pkg/shellescape"
)

// Script is a runbook with what must still hold when it is run.
type Script struct {
	// Preamble is told first.
	Preamble []string
	// Queries print a line for each object: its key, UID, request and progress, with a tab between them.
	Queries []string
	Objects []Object
	// Clusters are those on which an application that is not among the Objects means that the fleet has moved on.
	Clusters []string
	// ChecksAgain has it compare the hub again before each change, and not only at the start.
	ChecksAgain bool
	Steps       []Step
	Skipped     []Skipped
}

// Object is an object on the hub as the script expects it. An empty Request and Asked allow any, as an empty UID does.
type Object struct {
	Key, UID          string
	Request, Progress string
	// Asked is the request once the script has made it. Any progress then goes.
	Asked string
	// Undone is the request once the script has taken it back again, if it does.
	Undone string
	// MustExist makes its deletion a change of the fleet.
	MustExist bool
	// Name and Outcome are told at the end if all its tasks are done. An object with no Name has no outcome.
	Name, Outcome string
}

// Step is tasks under one title.
type Step struct {
	ID, Title string
	Notes     []string
	Manual    bool
	// After are keys of Objects. The step starts when those have done all their earlier tasks, and not if one has
	// failed.
	After []string
	// IsPause makes a manual step one that is passed over with no terminal, and that starts even after a failure.
	IsPause bool
	Tasks   []Task
}

// Task is a command, a wait, or in a manual step something to confirm. It starts when each of its subjects has done all
// its earlier tasks, and never if one of those has failed.
type Task struct {
	// Subjects are keys of Objects. So is DoneIfAsked, if it is set: once that is as Asked, the task is not needed.
	Subjects    []string
	DoneIfAsked string
	// Command is run once. With Until, it is run until its output matches that extended regular expression.
	// A manual task whose Command matches is not needed. With a Timeout, that is waited for, and nothing is confirmed.
	Command, Until string
	// Unless ends the wait as failed.
	Unless  string
	Timeout time.Duration
	// Instruction is what a person does.
	Instruction string
	// Shared is Command without its object, if it is a kubectl that can work on those of several tasks at once and be
	// repeated. The Argument is then namespace/name and needs no quotes, and the task has one subject.
	Shared, Argument string
	// Manifest is a format for printf that turns a namespace and a name into input for Shared.
	Manifest string
}

// maxBatch keeps it quick to try each task of a failed batch alone.
const maxBatch = 50

// Batches groups the neighbours that share a command, since starting kubectl costs far more than a request.
func (s Step) Batches() (batches [][]Task) {
	for _, task := range s.Tasks {
		last := len(batches) - 1
		if last >= 0 && task.Shared != "" && task.Shared == batches[last][0].Shared && len(batches[last]) < maxBatch {
			batches[last] = append(batches[last], task)
		} else {
			batches = append(batches, []Task{task})
		}
	}
	return batches
}

// Skipped is an application that the script leaves alone.
type Skipped struct {
	Name, Codes string
	Comments    []string
}

// pollSeconds is how often a wait looks when it is run by itself.
const pollSeconds = 5

// Line gives a task as one command that needs no script.
func (t Task) Line() string {
	if t.Until == "" {
		return t.Command
	}
	return fmt.Sprintf("(for _ in $(seq %d); do %s | grep -Eq %s && exit; sleep %d; done; exit 1)",
		int(t.Timeout.Seconds())/pollSeconds, t.Command, Word(t.Until), pollSeconds)
}

var (
	//go:embed runtime.sh
	runtime string
	//go:embed script.sh.tmpl
	layout string
	page   = template.Must(template.New("script").Funcs(template.FuncMap{
		"word": Word, "printable": Printable, "inc": func(i int) int { return i + 1 },
	}).Parse(layout))
)

// Write gives the script's text.
func (s Script) Write() (string, error) {
	numbers := make(map[string]string, len(s.Objects))
	for i, object := range s.Objects {
		numbers[object.Key] = strconv.Itoa(i + 1)
	}
	var text strings.Builder
	err := page.Execute(&text, numbered{s, runtime, numbers})
	return text.String(), err
}

// numbered lets the script name an object by its place, which is safe in the name of a shell variable.
type numbered struct {
	Script
	Runtime string
	numbers map[string]string
}

// Numbers gives the places of some objects, as one word.
func (n numbered) Numbers(keys []string) string {
	numbers := make([]string, len(keys))
	for i, key := range keys {
		numbers[i] = n.numbers[key]
	}
	return Word(strings.Join(numbers, " "))
}

// Number gives the place of one object, or 0.
func (n numbered) Number(key string) string {
	if number, ok := n.numbers[key]; ok {
		return number
	}
	return "0"
}

// Word quotes a text as one word on one line, so that a command can be commented out.
func Word(text string) string { return shellescape.Quote(Printable(text)) }

// Printable replaces what no object's name can hold. Dropping it could turn one name into another.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
