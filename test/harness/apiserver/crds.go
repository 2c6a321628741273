package apiserver

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// realCRDsVariable names a folder whose hub/ and spoke/ hold the real CRDs, as <plural>.<group>.yaml.
const realCRDsVariable = "ODF_TOPOLOGY_CRDS"

var crdResource = apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

// InstallCRDs installs CRDs by plural, such as "storageclusters", and waits until they are served.
func (s *Server) InstallCRDs(ctx context.Context, names ...string) error {
	var wanted []kind
	for _, name := range names {
		k, err := kindNamed(name)
		if err != nil {
			return err
		}
		wanted = append(wanted, k)
	}
	return s.install(ctx, wanted)
}

func (s *Server) install(ctx context.Context, wanted []kind) error {
	for _, k := range wanted {
		if err := s.createCRD(ctx, k); err != nil {
			return fmt.Errorf("install the CRD of %s: %w", k.name, err)
		}
	}
	for _, k := range wanted {
		if err := poll(ctx, func(ctx context.Context) bool { return s.serves(ctx, k.resource()) }); err != nil {
			return fmt.Errorf("wait for the CRD of %s: %w", k.name, err)
		}
	}
	return nil
}

// DeleteCRD deletes a CRD with its objects, and waits until it is gone.
func (s *Server) DeleteCRD(ctx context.Context, name string) error {
	crds, fullName := s.Dynamic.Resource(crdResource), Resource(name).GroupResource().String()
	if err := crds.Delete(ctx, fullName, metav1.DeleteOptions{}); err != nil {
		return fmt.Errorf("delete CRD %s: %w", name, err)
	}
	return poll(ctx, func(ctx context.Context) bool {
		_, err := crds.Get(ctx, fullName, metav1.GetOptions{})
		return apierrors.IsNotFound(err)
	})
}

func poll(ctx context.Context, done func(context.Context) bool) error {
	return wait.PollUntilContextTimeout(ctx, 25*time.Millisecond, 2*time.Minute, true,
		func(ctx context.Context) (bool, error) { return done(ctx), nil })
}

func (s *Server) serves(ctx context.Context, resource schema.GroupVersionResource) bool {
	if !s.advertises(resource) {
		return false
	}
	_, err := s.Dynamic.Resource(resource).List(ctx, metav1.ListOptions{Limit: 1})
	return err == nil
}

func (s *Server) advertises(resource schema.GroupVersionResource) bool {
	listed, err := s.Kube.Discovery().ServerResourcesForGroupVersion(resource.GroupVersion().String())
	return err == nil && slices.ContainsFunc(listed.APIResources, func(r metav1.APIResource) bool {
		return r.Name == resource.Resource
	})
}

func (s *Server) createCRD(ctx context.Context, k kind) error {
	crd, err := k.definition()
	if err != nil {
		return err
	}
	object, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crd)
	if err != nil {
		return err
	}
	_, err = s.Dynamic.Resource(crdResource).
		Create(ctx, &unstructured.Unstructured{Object: object}, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func (k kind) definition() (*apiextensionsv1.CustomResourceDefinition, error) {
	file, err := k.file()
	if err != nil {
		return nil, err
	}
	if file == "" {
		return k.sketch(), nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{}
	if err := yaml.Unmarshal(content, crd); err != nil {
		return nil, fmt.Errorf("read %s: %w", file, err)
	}
	// No conversion webhook runs here, so serve and store only the version in use.
	crd.Spec.Conversion = nil
	crd.Spec.Versions = slices.DeleteFunc(crd.Spec.Versions,
		func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return v.Name != k.resource().Version
		})
	if len(crd.Spec.Versions) != 1 {
		return nil, fmt.Errorf("%s lacks version %s", file, k.resource().Version)
	}
	crd.Spec.Versions[0].Served, crd.Spec.Versions[0].Storage = true, true
	return crd, nil
}

// file returns the file that defines the kind, or "" if there is only its sketch.
func (k kind) file() (string, error) {
	r := k.resource()
	if dir := os.Getenv(realCRDsVariable); dir != "" {
		if all, _ := filepath.Glob(filepath.Join(dir, "*", "*.yaml")); len(all) == 0 {
			return "", fmt.Errorf("%s names %q, which has no CRDs under hub/ or spoke/", realCRDsVariable, dir)
		}
		if found, _ := filepath.Glob(filepath.Join(dir, "*", r.GroupResource().String()+".yaml")); len(found) > 0 {
			return found[0], nil
		}
	}
	switch k.source {
	case ourChart:
		root, err := servers.Root()
		return filepath.Join(root, "charts", "odf-topology", "crds", r.Group+"_"+r.Resource+".yaml"), err
	case ocmModule:
		module, err := ocmModuleDir()
		if err != nil {
			return "", err
		}
		found, _ := filepath.Glob(filepath.Join(module, "*", r.Version, "*_"+r.Resource+".crd.yaml"))
		if len(found) == 0 {
			return "", fmt.Errorf("%s has no CRD for %s", module, r.Resource)
		}
		return found[0], nil
	default:
		return "", nil
	}
}

var ocmModuleDir = sync.OnceValues(func() (string, error) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "open-cluster-management.io/api").Output()
	if err != nil {
		return "", fmt.Errorf("find OCM's api module: %w", err)
	}
	return strings.TrimSpace(string(dir)), nil
})

func (k kind) sketch() *apiextensionsv1.CustomResourceDefinition {
	r := k.resource()
	scope := apiextensionsv1.NamespaceScoped
	if k.source == clusterSketch {
		scope = apiextensionsv1.ClusterScoped
	}
	return &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: crdResource.GroupVersion().String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: r.GroupResource().String()},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: r.Group,
			Scope: scope,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: k.name, Plural: r.Resource},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: r.Version, Served: true, Storage: true,
				Subresources: &apiextensionsv1.CustomResourceSubresources{
					Status: &apiextensionsv1.CustomResourceSubresourceStatus{},
				},
				Schema: &apiextensionsv1.CustomResourceValidation{
					OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{
						Type: "object", XPreserveUnknownFields: new(true),
					},
				},
			}},
		},
	}
}
