// Package version tells which build is running. It imports nothing else of this project.
package version

import "runtime/debug"

// stamp is set by the linker from `git describe`.
var stamp string

// String is the version that make stamped, else the module version that `go install` recorded.
func String() string {
	if stamp != "" {
		return stamp
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}
