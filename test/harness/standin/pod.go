package standin

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// Pod is a Deployment's container, run as a process with the Deployment's command, arguments, variables,
// volumes and service account. Only its mount paths and its port are moved.
type Pod struct {
	*process.Process
	// Address is where the container's port is, on loopback.
	Address string

	server     *apiserver.Server
	deployment *appsv1.Deployment
	dir        string
}

// Overrides come after the Deployment's own arguments and variables, and so win.
type Overrides struct{ Args, Env []string }

// StartPod runs a Deployment's container once, with its files and log in dir.
func StartPod(
	ctx context.Context, server *apiserver.Server, deployment *appsv1.Deployment, dir string, overrides Overrides,
) (*Pod, error) {
	pod := &Pod{server: server, deployment: deployment, dir: dir}
	container := deployment.Spec.Template.Spec.Containers[0]
	program, err := process.Program(container.Command[0])
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := pod.syncVolumes(ctx); err != nil {
		return nil, err
	}
	env, err := pod.environment(ctx, container)
	if err != nil {
		return nil, err
	}
	pod.Address, err = process.FreeAddress()
	if err != nil {
		return nil, err
	}
	moves := []string{fmt.Sprintf("=:%d", container.Ports[0].ContainerPort), "=" + pod.Address}
	for _, mount := range container.VolumeMounts {
		if image == nil {
			moves = append(moves, "="+mount.MountPath, "="+pod.Volume(mount.Name))
		}
	}
	args := slices.Concat(container.Command[1:], container.Args)
	for _, values := range [][]string{args, env} {
		for i, value := range values {
			values[i] = strings.NewReplacer(moves...).Replace(value)
		}
	}
	spec := process.Spec{
		Path: program, Args: append(args, overrides.Args...), Env: append(env, overrides.Env...),
		LogFile: filepath.Join(dir, container.Name+".log"),
	}
	if image != nil {
		if spec, err = image.contain(pod, container, spec); err != nil {
			return nil, err
		}
	}
	pod.Process, err = process.Start(spec)
	return pod, err
}

// Volume returns the folder of one of the pod's volumes.
func (p *Pod) Volume(name string) string { return filepath.Join(p.dir, name) }

// environment gives the service account through KUBECONFIG, since the path of a real pod's token is fixed.
func (p *Pod) environment(ctx context.Context, container corev1.Container) ([]string, error) {
	namespace, name := p.deployment.Namespace, p.deployment.Spec.Template.Spec.ServiceAccountName
	if _, err := p.server.Kube.CoreV1().ServiceAccounts(namespace).Get(ctx, name, metav1.GetOptions{}); err != nil {
		return nil, err
	}
	account, err := p.server.ServiceAccount(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	kubeconfig := filepath.Join(p.dir, "kubeconfig")
	env := []string{"KUBECONFIG=" + kubeconfig}
	for _, variable := range container.Env {
		if from := variable.ValueFrom; from != nil && from.ResourceFieldRef != nil {
			limit := strings.TrimPrefix(from.ResourceFieldRef.Resource, "limits.")
			variable.Value = fmt.Sprint(new(container.Resources.Limits[corev1.ResourceName(limit)]).Value())
		} else if from != nil {
			secret, err := p.server.Kube.CoreV1().Secrets(namespace).
				Get(ctx, variable.ValueFrom.SecretKeyRef.Name, metav1.GetOptions{})
			if err != nil {
				return nil, err
			}
			variable.Value = string(secret.Data[variable.ValueFrom.SecretKeyRef.Key])
		}
		env = append(env, variable.Name+"="+variable.Value)
	}
	return env, apiserver.WriteKubeconfig(kubeconfig, account)
}

func (p *Pod) syncVolumes(ctx context.Context) error {
	core := p.server.Kube.CoreV1()
	for _, volume := range p.deployment.Spec.Template.Spec.Volumes {
		var files map[string][]byte
		if volume.Secret != nil {
			secret, err := core.Secrets(p.deployment.Namespace).Get(ctx, volume.Secret.SecretName, metav1.GetOptions{})
			if err != nil {
				return err
			}
			files = secret.Data
		} else if volume.ConfigMap != nil {
			configMap, err := core.ConfigMaps(p.deployment.Namespace).
				Get(ctx, volume.ConfigMap.Name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			files = configMap.BinaryData
		}
		if err := writeFiles(p.Volume(volume.Name), files); err != nil {
			return err
		}
	}
	return nil
}

func writeFiles(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
			continue
		}
		if err := apiserver.ReplaceFile(path, content); err != nil {
			return err
		}
	}
	return nil
}
