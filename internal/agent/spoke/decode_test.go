package spoke

import (
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

func read[T any](t *testing.T, decode kindwatch.Decoder[T], manifest string) (T, error) {
	t.Helper()
	object, err := yaml.YAMLToJSON([]byte(manifest))
	require.NoError(t, err)
	return decode(object)
}

func decodes[T any](t *testing.T, decode kindwatch.Decoder[T], want T, manifest string) {
	t.Helper()
	got, err := read(t, decode, manifest)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func skips[T any](t *testing.T, decode kindwatch.Decoder[T], manifest string) {
	t.Helper()
	_, err := read(t, decode, manifest)
	require.ErrorIs(t, err, kindwatch.ErrSkip)
}

func TestWritersAreThoseWhoOwnContent(t *testing.T) {
	const metadata = `
metadata:
  name: shared
  resourceVersion: "7"
  labels: {app.kubernetes.io/managed-by: odf-topology}
  managedFields:
  - {manager: labeller, fieldsV1: {"f:metadata": {"f:labels": {"f:team": {}}}}}
  - {manager: displaced, fieldsV1: {"f:data": {".": {}}, "f:spec": {".": {}}}}
  - {manager: of-data, fieldsV1: {"f:data": {".": {}, "f:key": {}}}}
  - {manager: of-spec, fieldsV1: {"f:spec": {"f:value": {}}}}
`
	by := func(writer string) Shared {
		return Shared{Object: Object{Name: "shared"}, ResourceVersion: "7", Labelled: true, Writers: []string{writer}}
	}
	data := map[string]string{"key": "text"}
	decodes(t, decodeConfigMap, ConfigMap{by("of-data"), data}, metadata+"data: {key: text}")
	decodes(t, decodeClaim, Claim{by("of-spec"), "odf/odf-info"}, metadata+"spec: {value: odf/odf-info}")
	decodes(t, decodeClaim, Claim{}, "metadata: {labels: {app.kubernetes.io/managed-by: Helm}}")
}

func TestStorageClusterKeepsOnlyODFsAnnotations(t *testing.T) {
	decodes(t, decodeStorageCluster, StorageCluster{
		Object:      Object{"odf", "main", "uid"},
		Annotations: map[string]string{"ocs.openshift.io/address": "a", "uninstall.ocs.openshift.io/mode": "b"},
		External:    true, NooBaaOnly: true, Phase: "Ready", Endpoint: "host:1",
	}, `
metadata:
  namespace: odf
  name: main
  uid: uid
  annotations:
    ocs.openshift.io/address: a
    uninstall.ocs.openshift.io/mode: b
    ocs.openshift.io: no prefix
    example.com/ocs.openshift.io: another prefix
    kubectl.kubernetes.io/last-applied-configuration: credentials
spec: {externalStorage: {enable: true}, multiCloudGateway: {reconcileStrategy: standalone}}
status: {phase: Ready, storageProviderEndpoint: "host:1"}`)
}

func TestOnlyODFsOperatorsAndUsersPoolsCount(t *testing.T) {
	decodes(t, decodeOperator, Operator{"odf", OCSOperator, "4.17.0-rhodf"},
		"{metadata: {namespace: odf, name: ocs-operator.v4.17.0}, spec: {version: 4.17.0-rhodf}}")
	skips(t, decodeOperator, "metadata: {name: ocs-client-operator.v4.17.0}")
	skips(t, decodeOperator, "{metadata: {name: unrelated}, spec: {version: {not: text}}}")

	skips(t, decodePool, `metadata: {labels: {ocs.openshift.io/for-internal-use-only: "true"}}`)
	decodes(t, decodePool, Pool{Name: "pool", Mirrored: true, MirroringHealth: "ERROR"}, `
metadata: {name: pool, labels: {ocs.openshift.io/for-internal-use-only: "false"}}
spec: {mirroring: {enabled: true}}
status: {mirroringStatus: {lastChecked: now, summary: {health: ERROR, daemon_health: OK}}}`)
}

func TestARadosNamespaceCountsWhileItIsMirrored(t *testing.T) {
	const status = "status: {mirroringStatus: {lastChecked: now, summary: {health: ERROR, daemon_health: OK}}}\n"
	decodes(t, decodeRadosNamespace, RadosNamespace{"odf", "pool-a", "primary", "ERROR"}, status+`
metadata:
  namespace: odf
  name: pool-a
  ownerReferences:
  - {kind: CephBlockPool, name: pool}
  - {kind: StorageConsumer, name: sharing}
  - {kind: StorageConsumer, name: primary, controller: true}
  - {kind: StorageConsumer, name: also-sharing}
spec: {mirroring: {mode: image}}`)
	decodes(t, decodeRadosNamespace, RadosNamespace{Consumer: "only"},
		"{metadata: {ownerReferences: [{kind: StorageConsumer, name: only}]}, spec: {mirroring: {}}}")
	decodes(t, decodeRadosNamespace, RadosNamespace{},
		"{metadata: {ownerReferences: [{kind: StorageCluster, name: a, controller: true}]}, spec: {mirroring: {}}}")
	skips(t, decodeRadosNamespace, status+"spec: {blockPoolName: pool}")

	_, err := read(t, decodeRadosNamespace, "spec: [mirroring]")
	require.ErrorContains(t, err, "cannot unmarshal")
}

func TestAPeerIsReadWithoutItsTokenAndNotIn417sSchema(t *testing.T) {
	const peer = "metadata: {namespace: odf, name: west}\nspec: {apiEndpoint: 'west:1', onboardingToken: secret}\n"
	decodes(t, decodePeer, Peer{"odf", "west", "Failed"}, peer+"status: {state: Failed}")
	decodes(t, decodePeer, Peer{Namespace: "odf", Name: "west"}, peer)
	skips(t, decodePeer, "spec: {remoteCluster: {apiEndpoint: 'west:1', onboardingTicket: secret}}")
	skips(t, decodePeer, "status: {state: {of: another shape}}")
}

func TestNothingThatTicksOrIsSecretIsKept(t *testing.T) {
	decodes(t, decodeCephCluster, CephCluster{"odf", "ceph", "fsid", "HEALTH_WARN"}, `
metadata: {namespace: odf, name: ceph, resourceVersion: "9"}
status: {ceph: {fsid: fsid, health: HEALTH_WARN, previousHealth: HEALTH_OK, lastChecked: now}}`)
	decodes(t, decodeConsumer, Consumer{"odf", "consumer", "Ready", "client", "cluster-id", "client-id"}, `
metadata: {namespace: odf, name: consumer}
status: {state: Ready, lastHeartbeat: now, client: {name: client, clusterId: cluster-id, clientId: client-id}}`)
	decodes(t, decodeClient, Client{"client", "uid", "Connected"},
		"{metadata: {name: client, uid: uid}, spec: {onboardingTicket: secret}, status: {phase: Connected}}")
	decodes(t, decodeClass, Class{"rbd", "rbd.csi.ceph.com", "id"}, `
metadata: {name: rbd, labels: {ramendr.openshift.io/storageid: id}}
provisioner: rbd.csi.ceph.com
parameters: {key: secret}`)
}

func TestAnObjectWithoutAStatusIsReadAndAMalformedOneIsNotSkipped(t *testing.T) {
	decodes(t, decodeConsumer, Consumer{Name: "new"}, "metadata: {name: new}")
	decodes(t, decodeCephCluster, CephCluster{Name: "new"}, "{metadata: {name: new}, status: null}")

	// Skipping would delete the object from the cache, where an error keeps its last content.
	_, poolErr := read(t, decodePool, "spec: {mirroring: {enabled: maybe}}")
	_, operatorErr := read(t, decodeOperator, "{metadata: {name: ocs-operator.v4}, spec: {version: 4}}")
	for _, err := range []error{poolErr, operatorErr} {
		require.ErrorContains(t, err, "cannot unmarshal")
	}
}
