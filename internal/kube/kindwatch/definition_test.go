//go:build integration

package kindwatch_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

type gadget struct{ Size int }

func widerSchema(t *testing.T, server *apiserver.Server) {
	t.Parallel()
	define := func(properties string) {
		require.NoError(t, server.Apply(t.Context(), `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {`+properties+`}}}}`))
	}
	// The server refuses a field until it has taken up the schema.
	write := func(fields string) {
		body := []byte("{apiVersion: example.com/v1, kind: Gadget, metadata: {name: a}, " + fields + "}")
		eventually.Holds(t, func(c eventually.T) {
			require.NoError(c, server.Kube.Discovery().RESTClient().Patch(types.ApplyPatchType).
				AbsPath("/apis/example.com/v1/gadgets/a").Param("fieldManager", "test").Body(body).
				Do(t.Context()).Error())
		})
	}
	kind := kindwatch.Kind{Group: "example.com", Versions: []string{"v1"}, Resource: "gadgets"}
	watch, _ := startKind[gadget](t, server.Config, kind, func(kindwatch.Key) {})
	sees := func(want gadget) {
		eventually.Holds(t, func(c eventually.T) { require.Equal(c, []gadget{want}, watch.List()) })
	}

	define("")
	write("")
	sees(gadget{})
	define("size: {type: integer}")
	write("size: 2")
	sees(gadget{Size: 2})
}
