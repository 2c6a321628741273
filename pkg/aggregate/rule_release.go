package aggregate

import (
	"strconv"
	"strings"
)

// release is a version's major and minor. Suffixes such as -rhodf are pre-releases to semver, so the rest is dropped.
type release struct{ major, minor int }

var (
	// strictMCO is the first MCO that needs a key for each side and an equal version.
	strictMCO = release{4, 19}
	// firstPeerClasses is the first release whose policies list their peer classes.
	firstPeerClasses = release{4, 18}
	// firstLocalClient is the first release in which every internal cluster is a client of its own provider.
	firstLocalClient = release{4, 19}
	// needsDROptimized is the one release whose Regional-DR needs OSDs of a type of its own.
	needsDROptimized = release{4, 17}
	// refusesUnprotected is the one release of Ramen that refuses a failover unless Protected is True.
	refusesUnprotected = release{4, 21}
)

func parseRelease(version string) (release, bool) {
	majorText, rest, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	if end := strings.IndexAny(rest, ".-+"); end >= 0 {
		rest = rest[:end]
	}
	major, majorErr := strconv.ParseUint(majorText, 10, 16)
	minor, minorErr := strconv.ParseUint(rest, 10, 16)
	return release{int(major), int(minor)}, majorErr == nil && minorErr == nil
}

// IsVersion reports whether the rules can read a major and minor from the text.
func IsVersion(text string) bool {
	_, ok := parseRelease(text)
	return ok
}

func (r release) before(other release) bool {
	return r.major < other.major || r.major == other.major && r.minor < other.minor
}

func (r release) String() string { return strconv.Itoa(r.major) + "." + strconv.Itoa(r.minor) }

func (f *Fleet) mcoRelease() (release, bool) {
	if f.mco == nil {
		return release{}, false
	}
	return parseRelease(f.mco.Version)
}

// releaseFor is the release whose rules hold for a pair with this storage: MCO's, or failing that the provider's.
func (f *Fleet) releaseFor(st storage) (release, bool) {
	if mco, ok := f.mcoRelease(); ok || st.provider == nil {
		return mco, ok
	}
	return parseRelease(st.provider.Version)
}

func (f *Fleet) mcoIsBefore(r release) bool {
	mco, ok := f.mcoRelease()
	return ok && mco.before(r)
}

// versionMismatch says how a side's version fails the console's rule or MCO's, or is empty.
func (f *Fleet) versionMismatch(s side) phrase {
	mco, ok := f.mcoRelease()
	if !ok {
		return phrase{}
	}
	for _, st := range s.storage {
		var relation phrase
		odf, ok := parseRelease(st.provider.Version)
		switch {
		case ok && odf.before(mco):
			relation = say("older").because("Older")
		case ok && mco.before(odf) && !mco.before(strictMCO):
			relation = say("newer").because("Newer")
		default:
			continue
		}
		return say("%s uses ODF %s, which is %s than the hub's MCO %s.", s.subject(), value("version", odf.String()),
			relation, value("mcoVersion", mco.String()))
	}
	return phrase{}
}
