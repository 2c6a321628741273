package story

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// groupsKey holds, in an application, the edits of the view on each of its clusters. It is no field of the object.
const groupsKey = "groups"

type groupEdits map[string][]func(view Thing)

// Objects implements Part. An application comes with its Placement and Ramen's views, which follow its status.
func (t Thing) Objects() []Object {
	groups, hasGroups := t[groupsKey].(groupEdits)
	if !hasGroups {
		return []Object{t}
	}
	objects := []Object{t.Placement()}
	for _, cluster := range slices.Sorted(maps.Keys(groups)) {
		view := t.GroupView(cluster)
		for _, edit := range groups[cluster] {
			edit(view)
		}
		objects = append(objects, view)
	}
	return append(objects, t.Alone())
}

// Alone is an application without its Placement and its views.
func (t Thing) Alone() Thing {
	alone := maps.Clone(t)
	delete(alone, groupsKey)
	return alone
}

// ViewOn edits the view of an application's group on a cluster.
func (t Thing) ViewOn(cluster string, edit func(view Thing)) Thing {
	groups := t[groupsKey].(groupEdits)
	groups[cluster] = append(groups[cluster], edit)
	return t
}

func (t Thing) text(path ...string) string {
	text, _, _ := unstructured.NestedString(t, path...)
	return text
}

// Placement is that of an application.
func (t Thing) Placement() Thing {
	return thing("cluster.open-cluster-management.io/v1beta1", "Placement", t.text("metadata", "name"), Object{}).
		Set("metadata.namespace", t.text("metadata", "namespace"))
}

// GroupView is Ramen's view of an application's group, which is primary where the application was last deployed.
func (t Thing) GroupView(cluster string) Thing {
	var view Thing
	isPrimary := t.text("metadata", "annotations", deployedOn) == cluster
	manifest := odftest.GroupView(t.text("metadata", "namespace"), t.text("metadata", "name"), cluster, isPrimary)
	if err := yaml.Unmarshal([]byte(manifest), &view); err != nil {
		panic(err)
	}
	return view
}

// Volume is a protected PVC of the class rbd, as a group lists it.
func Volume(name string) Thing { return Thing{"name": name, "storageClassName": "rbd"} }
