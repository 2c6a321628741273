package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// ApplicationName names the workload's namespace and pod, and its Placement and DRPlacementControl.
const ApplicationName = "shop"

// Claims are the workload's PVCs. Each has the labels app=shop and volume=NAME.
var Claims = []string{"data", "logs"}

// Application is one pod with two PVCs. The zero value is deployed by ACM, on BlockClass, and protected whole.
type Application struct {
	// Discovered means that a person deploys it, and that Ramen captures its objects.
	Discovered bool
	// Recipe makes the capture follow a recipe, which has a check hook.
	Recipe bool
	Class  string
	// PVCSelector is the labels to match, as a YAML mapping.
	PVCSelector string
}

// Namespace is that of its DRPlacementControl, and of its groups.
func (a *Application) Namespace() string {
	if a.Discovered {
		return opsNamespace
	}
	return ApplicationName
}

func (a *Application) workload() string {
	var manifests []string
	var volumes []fields
	for _, name := range Claims {
		volumes = append(volumes, fields{"name": name, "persistentVolumeClaim": fields{"claimName": name}})
		manifests = append(manifests, fmt.Sprintf(`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: %[1]s, name: %[2]s, labels: {app: %[1]s, volume: %[2]s}}
spec: {storageClassName: %[3]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`,
			ApplicationName, name, cmp.Or(a.Class, BlockClass)))
	}
	return odftest.Join(append(manifests, fmt.Sprintf(`apiVersion: v1
kind: Pod
metadata: {namespace: %[1]s, name: %[1]s, labels: {app: %[1]s}}
spec: {containers: [{name: main, image: example.com/%[1]s}], volumes: %[2]s}`,
		ApplicationName, odftest.JSON(volumes)))...)
}

const recipe = `apiVersion: ramendr.openshift.io/v1alpha1
kind: Recipe
metadata: {namespace: shop, name: shop}
spec:
  appType: shop
  volumes: {name: volumes, type: volume, includedNamespaces: [shop], labelSelector: {matchLabels: {app: shop}}}
  groups: [{name: pods, type: resource, backupRef: pods, includedNamespaces: [shop], includedResourceTypes: [pods]}]
  hooks:
  - name: pod
    type: check
    namespace: shop
    selectResource: pod
    nameSelector: shop
    timeout: 60
    chks: [{name: running, condition: '{$.status.phase} == {"Running"}'}]
  workflows:
  - {name: backup, sequence: [{hook: pod/running}, {group: pods}]}
  - {name: restore, sequence: [{group: pods}, {hook: pod/running}]}`

// Placement is the manifest of the application's. Ramen schedules it, and writes its PlacementDecision.
func (a *Application) Placement() string {
	return fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  namespace: %s
  name: %s
  annotations: {cluster.open-cluster-management.io/experimental-scheduling-disable: "true"}
spec: {numberOfClusters: 1}`, a.Namespace(), ApplicationName)
}

func (a *Application) placementControl(home string) string {
	var capture string
	if a.Recipe {
		capture = ", recipeRef: {namespace: shop, name: shop}"
	}
	if a.Discovered {
		capture = "protectedNamespaces: [shop]\n  kubeObjectProtection: {captureInterval: 1m" + capture + "}"
	}
	return fmt.Sprintf(`apiVersion: %s
kind: DRPlacementControl
metadata: {namespace: %[2]s, name: %[3]s}
spec:
  drPolicyRef: {name: %[4]s}
  placementRef: {kind: Placement, namespace: %[2]s, name: %[3]s}
  preferredCluster: %[5]s
  pvcSelector: {matchLabels: %[6]s}
  %[7]s`, ramenAPI, a.Namespace(), ApplicationName, policyName, home, cmp.Or(a.PVCSelector, "{app: shop}"), capture)
}

func decision(cluster string) string {
	return fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata: {namespace: %[1]s, name: %[1]s-decision-1, labels: {cluster.open-cluster-management.io/placement: %[1]s}}
status: {decisions: [{clusterName: %[2]s, reason: ""}]}`, ApplicationName, cluster)
}

// Deploy runs the workload on East, and lets it write to its volumes.
func (l *Lab) Deploy(app *Application) {
	t, ctx := l.t, l.t.Context()
	require.NoError(t, l.East.EnsureNamespace(ctx, ApplicationName))
	require.NoError(t, l.Hub().Apply(ctx, app.Placement()))
	l.app.Store(app)
	if app.Discovered && !l.Release.AtLeast("4.21") {
		// An older Ramen leaves this to the admin, and restores nothing without it.
		require.NoError(t, l.West.EnsureNamespace(ctx, ApplicationName))
	}
	if app.Recipe {
		require.NoError(t, l.East.Apply(ctx, recipe))
	}
	if app.Discovered {
		// A pod is refused until its namespace has a service account.
		l.Await("the workload's creation", func() bool { return l.East.create(ctx, app.workload()) == nil })
	} else {
		require.NoError(t, l.Hub().Apply(ctx, decision(l.East.Name)))
	}
	l.Await("the workload", func() bool { return l.East.pod().text("status.phase") == "Running" })
	for _, name := range Claims {
		l.volumes.write(l.East.volumeOf(l.East.pvc(ApplicationName, name)))
	}
}

// Protect creates the DRPlacementControl of the deployed application.
func (l *Lab) Protect() {
	l.State() // Filling the caches takes longer than an enrolment's first steps.
	require.NoError(l.t, l.Hub().Apply(l.t.Context(), l.app.Load().placementControl(l.East.Name)))
	l.Await("the DRPlacementControl", func() bool { return l.placementControl().exists() })
}

func (l *Lab) placementControl() object {
	return l.Hub().get("DRPlacementControl", l.app.Load().Namespace(), ApplicationName)
}

// Ask changes the spec of the DRPlacementControl, as the console does.
func (l *Lab) Ask(spec map[string]any) {
	require.NoError(l.t, l.Hub().patch(l.t.Context(), l.placementControl(), fields{"spec": spec}))
}

// AskToFence changes the spec of the site's DRCluster.
func (s *Site) AskToFence() {
	hub := s.lab.Hub()
	request := fields{"spec": fields{"clusterFence": "Fenced"}}
	require.NoError(s.lab.t, hub.patch(s.lab.t.Context(), hub.get("DRCluster", "", s.Name), request))
}

// DeleteWorkload cleans up a discovered application, as a person must. Ramen waits for the PVCs to go too.
func (s *Site) DeleteWorkload() {
	require.NoError(s.lab.t, s.Delete(s.lab.t.Context(), s.lab.app.Load().workload()))
}

func (l *Lab) decisions(application string) (decisions []object) {
	for _, decision := range l.Hub().list("PlacementDecision") {
		if decision.GetLabels()["cluster.open-cluster-management.io/placement"] == application {
			decisions = append(decisions, decision.items("status.decisions")...)
		}
	}
	return decisions
}

// deploy stands in for ACM's deployer, which keeps a workload on each cluster that its PlacementDecision names.
func (s *Site) deploy(ctx context.Context) (err error) {
	if app := s.lab.app.Load(); app != nil && !app.Discovered {
		err = s.keep(ctx, ApplicationName, app.workload())
	}
	return errors.Join(err, s.keep(ctx, DatabaseName, ofDatabase((&Application{}).workload())))
}

func (s *Site) keep(ctx context.Context, application, workload string) error {
	switch {
	case slices.ContainsFunc(s.lab.decisions(application), func(d object) bool {
		return d.text("clusterName") == s.Name
	}):
		s.isDeployed[application] = true
		return s.create(ctx, workload)
	case s.isDeployed[application]:
		err := s.Delete(ctx, workload)
		s.isDeployed[application] = err != nil
		return err
	}
	return nil
}

func (s *Site) pod() object { return s.get("Pod", ApplicationName, ApplicationName) }

// runPods stands in for the kubelet. The workload runs once its PVCs are bound, and a Job completes at once.
func (s *Site) runPods(ctx context.Context) error {
	return errors.Join(
		s.each("Pod", func(pod object) error {
			if pod.text("status.phase") == "Running" || slices.ContainsFunc(Claims, func(name string) bool {
				return s.pvc(pod.GetNamespace(), name).text("status.phase") != "Bound"
			}) {
				return nil
			}
			return s.patchStatus(ctx, pod,
				fields{"phase": "Running", "conditions": []any{newCondition("Ready", "True", "")}})
		}),
		s.each("Job", func(job object) error {
			if job.field("status.completionTime") != nil {
				return nil
			}
			return s.patchStatus(ctx, job, fields{
				"startTime": metav1.Now(), "completionTime": metav1.Now(), "succeeded": 1, "conditions": []any{
					newCondition("SuccessCriteriaMet", "True", ""), newCondition("Complete", "True", ""),
				},
			})
		}))
}
