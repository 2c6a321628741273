package dump

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// Batch is the DR objects of some files. Nothing else in them, such as a Secret, leaves this machine.
type Batch struct {
	Manifests []facts.RawManifest
	// Files has the name of each manifest's file.
	Files  []string
	Others int
}

// ReadManifests reads each path as Read does, but in a folder or an archive only the files named as YAML or JSON. It
// fails on damage, since a verdict on some of the manifests would mislead.
func ReadManifests(ctx context.Context, paths []string, stdin io.Reader, warn func(string)) (Batch, error) {
	var batch Batch
	var damage error
	w := walker{
		stdin: stdin, wants: manifestName.MatchString, warn: warn,
		damage: func(err error) { damage = cmp.Or(damage, err) },
	}
	w.read = func(at place, content io.Reader) error {
		text, err := facts.ReadText(content)
		if err != nil {
			return err
		}
		manifests, others, err := facts.ReadManifests(text, facts.MaxFileNodes)
		if err != nil && !at.isNamed() && !facts.MentionsManifestKind(text) {
			warn(at.name + " shows no DR object, and is passed over: " + err.Error())
			return nil
		}
		batch.Manifests, batch.Others = append(batch.Manifests, manifests...), batch.Others+others
		batch.Files = append(batch.Files, slices.Repeat([]string{at.name}, len(manifests))...)
		return err
	}
	for _, path := range paths {
		if err := w.walk(ctx, "", path); err != nil || damage != nil {
			return Batch{}, cmp.Or(err, damage)
		}
	}
	if len(batch.Manifests) == 0 {
		return Batch{}, errors.New("found no " + facts.ManifestKinds + " to validate")
	}
	return batch, nil
}
