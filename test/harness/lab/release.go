package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// ramenVariable names a folder with Ramen's program, its CRDs in hub/ and spoke/, and version.yaml.
const ramenVariable = "ODF_TOPOLOGY_RAMEN"

// Release is one build of Ramen.
type Release struct {
	// Name is the release of ODF that it belongs to, such as 4.22.
	Name   string `json:"release"`
	Commit string `json:"commit"`

	folder string
}

// FindRelease reads the folder that ODF_TOPOLOGY_RAMEN names.
func FindRelease() (Release, error) {
	r := Release{folder: os.Getenv(ramenVariable)}
	if !filepath.IsAbs(r.folder) {
		return r, fmt.Errorf("set %s to the full path of a folder with Ramen: see docs/ramen.md", ramenVariable)
	}
	path := filepath.Join(r.folder, "version.yaml")
	text, err := os.ReadFile(path)
	if err != nil {
		return r, fmt.Errorf("read the folder that %s names: %w", ramenVariable, err)
	}
	if err := yaml.UnmarshalStrict(text, &r); err != nil {
		return r, fmt.Errorf("read %s: %w", path, err)
	}
	if _, err := version.ParseGeneric(r.Name); err != nil || r.Commit == "" {
		return r, fmt.Errorf(`%s needs a release, such as "4.22", and a commit`, path)
	}
	r.Commit = r.Commit[:min(len(r.Commit), 8)] // So that one build has one name in all recordings.
	return r, nil
}

// AtLeast reports whether this is the named release or a later one.
func (r Release) AtLeast(name string) bool {
	return version.MustParseGeneric(r.Name).AtLeast(version.MustParseGeneric(name))
}

func (r Release) odfVersion() string { return r.Name + ".0-rhodf" }

// installCRDs installs those of hub/ or spoke/, over the harness's own that have no schema.
func (r Release) installCRDs(ctx context.Context, server *apiserver.Server, side string) (*cluster, error) {
	files, _ := filepath.Glob(filepath.Join(r.folder, side, "*.yaml"))
	if len(files) == 0 {
		return nil, fmt.Errorf("%s names %q, which has no CRDs under %s/", ramenVariable, r.folder, side)
	}
	var kinds []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		crds, err := apiserver.Parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		for _, crd := range crds {
			delete(crd.Object, "status")
			kinds = append(kinds, object{crd}.text("spec.names.kind"))
			// Server-side apply refuses a CRD that repeats a validation rule, as an older NetworkFence does.
			_, err := server.ClientFor(crd).Create(ctx, crd, metav1.CreateOptions{})
			if apierrors.IsAlreadyExists(err) {
				err = server.ApplyAs(ctx, "lab", crd)
			}
			if err != nil {
				return nil, fmt.Errorf("install %s: %w", file, err)
			}
		}
	}
	c := newCluster(ctx, server)
	err := wait.PollUntilContextTimeout(ctx, tick, patience, true,
		func(context.Context) (bool, error) { return c.discover(kinds), nil })
	if err != nil {
		return nil, fmt.Errorf("wait for the CRDs of %s/: %w", side, err)
	}
	return c, nil
}
