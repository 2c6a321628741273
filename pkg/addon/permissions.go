package addon

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"open-cluster-management.io/addon-framework/pkg/agent"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// roleName names the Role and the RoleBinding in each cluster's namespace.
const roleName = "open-cluster-management:odf-topology:agent"

// agentRules need no names: the CRD admits only one report in a namespace.
var agentRules = []rbacv1.PolicyRule{
	{
		APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"storagereports"},
		Verbs: []string{"get", "list", "watch", "create", "update"},
	},
	{
		APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"storagereports/status"},
		Verbs: []string{"update"},
	},
}

// rbacObject is the part of a Role or RoleBinding that the manager sets.
type rbacObject struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        struct {
		Name            string                  `json:"name"`
		OwnerReferences []metav1.OwnerReference `json:"ownerReferences"`
	} `json:"metadata"`
	Rules    []rbacv1.PolicyRule `json:"rules,omitempty"`
	RoleRef  *rbacv1.RoleRef     `json:"roleRef,omitempty"`
	Subjects []rbacv1.Subject    `json:"subjects,omitempty"`
}

// permissions lets each agent write its own cluster's report. The framework's helper is not used
// because it also binds the group that all agents share.
type permissions struct {
	kube            kubernetes.Interface
	roles, bindings *kindwatch.Watch[rbacObject]
}

func newPermissions(watches *kindwatch.Client, kube kubernetes.Interface, repair func(cluster string)) *permissions {
	follow := func(resource string) *kindwatch.Watch[rbacObject] {
		kind := kindwatch.Kind{
			Group: rbacv1.GroupName, Versions: []string{"v1"}, Resource: resource, Name: roleName, BuiltIn: true,
		}
		return kindwatch.New(watches, kind, kindwatch.JSON[rbacObject], func(key kindwatch.Key) {
			repair(key.Namespace)
		})
	}
	return &permissions{kube: kube, roles: follow("roles"), bindings: follow("rolebindings")}
}

func (p *permissions) grant(
	ctx context.Context, cluster *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn,
) error {
	if addon.DeletionTimestamp != nil {
		return nil
	}
	role := rbacObject{Rules: agentRules}
	if err := p.apply(ctx, p.roles, "Role", role, addon); err != nil {
		return err
	}
	binding := rbacObject{
		RoleRef:  &rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: roleName},
		Subjects: agentSubjects(cluster.Name, addon),
	}
	return p.apply(ctx, p.bindings, "RoleBinding", binding, addon)
}

// agentSubjects works the names out itself.
// The subject in the addon's status comes from the spoke, and could name anyone.
func agentSubjects(cluster string, addon *addonv1beta1.ManagedClusterAddOn) []rbacv1.Subject {
	usesToken := slices.ContainsFunc(addon.Status.Registrations, func(r addonv1beta1.RegistrationConfig) bool {
		return r.KubeClient != nil && r.KubeClient.Driver == "token"
	})
	if usesToken {
		return []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: cluster, Name: Name + "-agent"}}
	}
	return []rbacv1.Subject{
		{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: agent.DefaultUser(cluster, Name, Name)},
	}
}

// apply writes an object unless the cache shows it as wanted. It is owned by the addon, and so goes with it.
func (p *permissions) apply(
	ctx context.Context, cache *kindwatch.Watch[rbacObject], kind string, object rbacObject,
	addon *addonv1beta1.ManagedClusterAddOn,
) error {
	object.TypeMeta = metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	object.Metadata.Name = roleName
	object.Metadata.OwnerReferences = []metav1.OwnerReference{
		{APIVersion: addonv1beta1.GroupVersion.String(), Kind: "ManagedClusterAddOn", Name: addon.Name, UID: addon.UID},
	}
	cached, _ := cache.Get(addon.Namespace, roleName)
	cached.TypeMeta = object.TypeMeta
	if equality.Semantic.DeepEqual(cached, object) {
		return nil
	}
	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	err = p.kube.RbacV1().RESTClient().Patch(types.ApplyPatchType).
		Namespace(addon.Namespace).Resource(cache.Kind().Resource).Name(roleName).
		Param("fieldManager", Name).Param("force", "true").Body(body).Do(ctx).Error()
	if err != nil {
		return fmt.Errorf("apply the agent's %s: %w", kind, err)
	}
	return nil
}
