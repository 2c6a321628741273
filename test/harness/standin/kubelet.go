package standin

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// Kubelet runs one Pod for each Deployment on a cluster that is not paused. It does not restart one that ends, so that
// a crash fails a test.
type Kubelet struct {
	stopLoop func()

	mu   sync.Mutex
	pods map[kindwatch.Key]*Pod
}

// StartKubelet keeps the pods' files and logs in dir.
func StartKubelet(server *apiserver.Server, dir string) *Kubelet {
	k := &Kubelet{pods: map[kindwatch.Key]*Pod{}}
	l := newLoop()
	deployments := follow[appsv1.Deployment](l, server, appsv1.SchemeGroupVersion.WithResource("deployments"), "")
	follow[corev1.Secret](l, server, corev1.SchemeGroupVersion.WithResource("secrets"), "")
	k.stopLoop = l.start(filepath.Join(dir, "kubelet.log"), func(ctx context.Context) error {
		k.mu.Lock()
		defer k.mu.Unlock()
		var errs []error
		for key, pod := range k.pods {
			now, _ := deployments.Get(key.Namespace, key.Name)
			if now.UID == pod.deployment.UID && now.Generation == pod.deployment.Generation {
				errs = append(errs, pod.syncVolumes(ctx))
				continue
			}
			errs = append(errs, pod.Stop())
			delete(k.pods, key)
		}
		for _, deployment := range deployments.List() {
			key := kindwatch.Key{Namespace: deployment.Namespace, Name: deployment.Name}
			if k.pods[key] != nil || deployment.Spec.Paused {
				continue
			}
			pod, err := StartPod(ctx, server, &deployment, filepath.Join(dir, key.Namespace), Overrides{})
			errs = append(errs, err)
			if err == nil {
				k.pods[key] = pod
			}
		}
		return errors.Join(errs...)
	})
	return k
}

// Pod returns the pod of a Deployment, or nil.
func (k *Kubelet) Pod(namespace, name string) *Pod {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.pods[kindwatch.Key{Namespace: namespace, Name: name}]
}

// Stop kills every pod, as a power cut would.
func (k *Kubelet) Stop() {
	k.stopLoop()
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, pod := range k.pods {
		pod.Kill()
	}
	clear(k.pods)
}

// MountSecret keeps a Secret's keys as files in dir, once it exists.
func MountSecret(server *apiserver.Server, namespace, name, dir string) (stop func()) {
	l := newLoop()
	secrets := follow[corev1.Secret](l, server, corev1.SchemeGroupVersion.WithResource("secrets"), namespace)
	return l.start(dir+".log", func(context.Context) error {
		secret, _ := secrets.Get(namespace, name)
		return writeFiles(dir, secret.Data)
	})
}
