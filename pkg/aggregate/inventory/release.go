package inventory

import (
	"strconv"
	"strings"
)

// Release is a version's major and minor. Suffixes such as -rhodf are pre-releases to semver, so the rest is dropped.
type Release struct{ major, minor int }

var (
	// StrictMCO is the first MCO that needs a key for each side and an equal version.
	StrictMCO = Release{4, 19}
	// FirstPeerClasses is the first release whose policies list their peer classes.
	FirstPeerClasses = Release{4, 18}
	// FirstTestFailover knows spec.dryRun.
	FirstTestFailover = Release{4, 22}
	// FirstSecondaryGroup is the first release that keeps a group on the target, and needs it for a failover.
	FirstSecondaryGroup = Release{4, 18}
	// FirstLocalClient is the first release in which every internal cluster is a client of its own provider.
	FirstLocalClient = Release{4, 19}
	// FirstFenceClass is the first release that can fence without annotations on the DRCluster.
	FirstFenceClass = Release{4, 20}
	// NeedsDROptimized is the one release whose Regional-DR needs OSDs of a type of its own.
	NeedsDROptimized = Release{4, 17}
	// RefusesUnprotected is the one release of Ramen that refuses a failover unless Protected is True.
	RefusesUnprotected = Release{4, 21}
)

func ParseRelease(version string) (Release, bool) {
	majorText, rest, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if end := strings.IndexAny(rest, ".-+"); end >= 0 {
		rest = rest[:end]
	}
	major, majorErr := strconv.ParseUint(majorText, 10, 16)
	minor, minorErr := strconv.ParseUint(rest, 10, 16)
	return Release{int(major), int(minor)}, majorErr == nil && minorErr == nil
}

// IsVersion reports whether the rules can read a major and minor from the text.
func IsVersion(text string) bool {
	_, ok := ParseRelease(text)
	return ok
}

func (r Release) Before(other Release) bool {
	return r.major < other.major || r.major == other.major && r.minor < other.minor
}

func (r Release) String() string { return strconv.Itoa(r.major) + "." + strconv.Itoa(r.minor) }

func (f *Fleet) MCORelease() (Release, bool) {
	if f.MCO() == nil {
		return Release{}, false
	}
	return ParseRelease(f.MCO().Version)
}

// ReleaseFor is the release whose rules hold for a pair with this storage: MCO's, or failing that the provider's.
func (f *Fleet) ReleaseFor(st Storage) (Release, bool) {
	if mco, ok := f.MCORelease(); ok || st.Provider == nil {
		return mco, ok
	}
	return ParseRelease(st.Provider.Version)
}

func (f *Fleet) MCOIsBefore(r Release) bool {
	mco, ok := f.MCORelease()
	return ok && mco.Before(r)
}
