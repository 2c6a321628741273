package aggregate

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"
)

// kubectlObject is the quoted arguments that name one object. With its kind before it, no name can pass for a flag.
type kubectlObject string

func drClusterObject(name string) kubectlObject { return kubectlObject(shellWord("drcluster/" + name)) }

func applicationObject(app *Application) kubectlObject {
	return kubectlObject(shellWord("drplacementcontrol/"+app.Name) + " " + shellWord("--namespace="+app.Namespace))
}

// spec has the fields that a runbook sets.
type spec struct {
	ClusterFence     string `json:"clusterFence,omitempty"`
	Action           string `json:"action,omitempty"`
	FailoverCluster  string `json:"failoverCluster,omitempty"`
	PreferredCluster string `json:"preferredCluster,omitempty"`
	DryRun           *bool  `json:"dryRun,omitempty"`
}

func (o kubectlObject) patch(fields spec) string {
	patch, _ := json.Marshal(map[string]spec{"spec": fields}) // Strings and a bool.
	return fmt.Sprintf("kubectl patch %s --type=merge --patch %s", o, shellWord(string(patch)))
}

func (o kubectlObject) wait(condition, timeout string) string {
	return fmt.Sprintf("kubectl wait %s --for=%s --timeout=%s", o, shellWord(condition), timeout)
}

func (o kubectlObject) waitForStatus(field, value, timeout string) string {
	return o.wait("jsonpath={.status."+field+"}="+value, timeout)
}

// waitWhileStatus polls for up to ten minutes, since kubectl cannot wait for a value to change.
func (o kubectlObject) waitWhileStatus(field, value string) string {
	return fmt.Sprintf(`(for _ in $(seq 600); do now=$(kubectl get %s --output='jsonpath={.status.%s}') || exit; `+
		`[ "$now" = %s ] || exit 0; sleep 1; done; echo 'Ramen has not begun the action' >&2; exit 1)`,
		o, field, shellWord(value))
}

// shellWord quotes a text as one word on one line, so that a command can be commented out.
func shellWord(text string) string { return shellescape.Quote(printable(text)) }

// printable replaces what no object's name can hold. Dropping it could turn one name into another.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
