package fleet

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// InstallChart applies the hub's chart with the given YAML values, so that the demo needs no helm.
// Unlike helm, a second call deletes nothing; nor does it restart a process.
func (f *Fleet) InstallChart(ctx context.Context, values string) error {
	files, err := f.renderChart(values)
	if err != nil {
		return fmt.Errorf("render the chart: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if filepath.Ext(name) != ".yaml" {
			continue
		}
		if err := f.Hub.Apply(ctx, files[name]); err != nil {
			return fmt.Errorf("install %s: %w", name, err)
		}
	}
	return nil
}

func (f *Fleet) renderChart(yaml string) (map[string]string, error) {
	root, err := servers.Root()
	if err != nil {
		return nil, err
	}
	chart, err := loader.Load(filepath.Join(root, "charts", "odf-topology"))
	if err != nil {
		return nil, err
	}
	given, err := chartutil.ReadValues([]byte(yaml))
	if err != nil {
		return nil, err
	}
	groups, err := f.Hub.Kube.Discovery().ServerGroups()
	if err != nil {
		return nil, err
	}
	served := chartutil.DefaultCapabilities.Copy()
	served.APIVersions = metav1.ExtractGroupVersions(groups)
	values, err := chartutil.ToRenderValues(chart, given,
		chartutil.ReleaseOptions{Name: "odf-topology", Namespace: Namespace}, served)
	if err != nil {
		return nil, err
	}
	return engine.RenderWithClient(chart, values, f.Hub.Config)
}
