package standin

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
)

// ArbitraryUID is from the range that OpenShift gives to namespaces. No image knows it.
const ArbitraryUID = "1000680000"

const serviceAccountPath = "/var/run/secrets/kubernetes.io/serviceaccount"

// Image is a container image whose layers are unpacked in Root.
type Image struct {
	Root string
	Env  []string
}

var image *Image

// UseImage runs every pod from an image for the length of a test, which must not be parallel. Such a pod has a
// read-only root, ArbitraryUID, and its volumes and service account at their real paths. It shares the host's network.
func UseImage(t testing.TB, unpacked Image) {
	image = &unpacked
	t.Cleanup(func() { image = nil })
}

// contain turns a pod's process into one that bubblewrap runs from the image.
func (i *Image) contain(pod *Pod, container corev1.Container, spec process.Spec) (process.Spec, error) {
	bwrap, err := servers.Find("bwrap")
	if err != nil {
		return spec, err
	}
	inCluster, err := pod.projectServiceAccount()
	if err != nil {
		return spec, err
	}
	args := []string{
		"--unshare-user", "--unshare-pid", "--as-pid-1", "--die-with-parent", "--uid", ArbitraryUID, "--gid", "0",
		"--cap-drop", "ALL", "--ro-bind", i.Root, "/", "--proc", "/proc", "--dev", "/dev", "--chdir", "/", "--clearenv",
	}
	mountPoints := []string{"/proc", "/dev"}
	account := corev1.VolumeMount{Name: "serviceaccount", MountPath: serviceAccountPath}
	for _, mount := range append(slices.Clone(container.VolumeMounts), account) {
		args = append(args, "--ro-bind", pod.Volume(mount.Name), mount.MountPath)
		mountPoints = append(mountPoints, mount.MountPath)
	}
	for _, path := range mountPoints {
		if err := os.MkdirAll(filepath.Join(i.Root, path), 0o755); err != nil {
			return spec, err
		}
	}
	for _, variable := range slices.Concat(i.Env, inCluster, spec.Env) {
		if name, value, _ := strings.Cut(variable, "="); name != "KUBECONFIG" {
			args = append(args, "--setenv", name, value)
		}
	}
	args = slices.Concat(args, []string{"--", container.Command[0]}, spec.Args)
	return process.Spec{Path: bwrap, Args: args, LogFile: spec.LogFile}, nil
}

// projectServiceAccount turns the pod's kubeconfig into the files and variables that a kubelet gives a container.
func (p *Pod) projectServiceAccount() (env []string, err error) {
	account, err := clientcmd.BuildConfigFromFlags("", filepath.Join(p.dir, "kubeconfig"))
	if err != nil {
		return nil, err
	}
	server, err := url.Parse(account.Host)
	if err != nil {
		return nil, err
	}
	env = []string{"KUBERNETES_SERVICE_HOST=" + server.Hostname(), "KUBERNETES_SERVICE_PORT=" + server.Port()}
	return env, writeFiles(p.Volume("serviceaccount"), map[string][]byte{
		"token": []byte(account.BearerToken), "ca.crt": account.CAData, "namespace": []byte(p.deployment.Namespace),
	})
}
