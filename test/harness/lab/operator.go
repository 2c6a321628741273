package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// Where ODF puts things.
const (
	hubNamespace     = "openshift-operators"
	clusterNamespace = "openshift-dr-system"
	opsNamespace     = "openshift-dr-ops"
	veleroNamespace  = "openshift-adp"
)

const configFile = "ramen_manager_config.yaml"

// operator is one of Ramen's three processes.
type operator struct {
	server    *apiserver.Server
	namespace string
	// manifests are its ConfigMap and its Secret.
	manifests string
	spec      process.Spec

	mu      sync.Mutex
	running *process.Process
}

// newOperator takes dr-hub or dr-cluster as the role.
func (l *Lab) newOperator(server *apiserver.Server, role string) (*operator, error) {
	namespace, name := clusterNamespace, "ramen-dr-cluster-operator-config"
	if role == "dr-hub" {
		namespace, name = hubNamespace, "ramen-hub-operator-config"
	}
	config, dir := l.ramenConfig(role, namespace), filepath.Join(filepath.Dir(server.Kubeconfig), "ramen")
	kubeconfig, err := apiserver.Kubeconfig(server.Config)
	if err != nil {
		return nil, err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	// Up to 4.21 Ramen reads its configuration from the file as well.
	files := map[string]string{configFile: config, "kubeconfig": string(kubeconfig), "namespace": namespace}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	o := &operator{server: server, namespace: namespace, manifests: fmt.Sprintf(`apiVersion: v1
kind: ConfigMap
metadata: {namespace: %[1]s, name: %[2]s}
data: {%[3]s: %[4]q}
---
apiVersion: v1
kind: Secret
metadata: {namespace: %[1]s, name: s3}
stringData: {AWS_ACCESS_KEY_ID: lab, AWS_SECRET_ACCESS_KEY: lab}`, namespace, name, configFile, config)}
	reachable := []string{
		strings.TrimPrefix(server.Config.Host, "https://"), l.East.store.address, l.West.store.address,
	}
	o.spec, err = sandbox(l.t.Context(), dir, reachable, process.Spec{
		Path: filepath.Join(l.Release.folder, "ramen"), LogFile: dir + ".log",
		Args: []string{"--config=" + sandboxDir + "/" + configFile, "--kubeconfig=" + sandboxDir + "/kubeconfig"},
		Env:  []string{"POD_NAMESPACE=" + namespace, "RAMEN_CONTROLLER_TYPE=" + role, "AWS_EC2_METADATA_DISABLED=true"},
	})
	l.t.Cleanup(o.stop)
	return o, err
}

// ramenConfig turns off the operator's own deployment of itself, which needs OLM.
func (l *Lab) ramenConfig(role, namespace string) string {
	var profiles []fields
	for _, site := range l.sites() {
		profiles = append(profiles, fields{
			"s3ProfileName": "s3profile-" + site.Name, "s3Bucket": bucket, "s3Region": "local",
			"s3CompatibleEndpoint": "http://" + site.store.address,
			"s3SecretRef":          fields{"namespace": namespace, "name": "s3"},
		})
	}
	return odftest.JSON(fields{
		"apiVersion": ramenAPI, "kind": "RamenConfig", "ramenControllerType": role, "maxConcurrentReconciles": 50,
		"health": fields{"healthProbeBindAddress": "0"}, "metrics": fields{"bindAddress": "0"},
		"drClusterOperator":    fields{"deploymentAutomationEnabled": false, "s3SecretDistributionEnabled": false},
		"kubeObjectProtection": fields{"veleroNamespaceName": veleroNamespace},
		"multiNamespace":       fields{"FeatureEnabled": true, "volsyncSupported": true},
		"volSync":              fields{"destinationCopyMethod": "Direct"},
		"ramenOpsNamespace":    opsNamespace, "s3StoreProfiles": profiles,
	})
}

// keep starts or ends the process. As a kubelet would, it starts one again that has ended, such as by losing its lease.
func (o *operator) keep(ctx context.Context, isWanted bool) (err error) {
	if !isWanted {
		o.stop()
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.running != nil && !o.running.Exited() {
		return nil
	}
	// Ramen writes its ConfigMap back without the false values, whose defaults are true.
	if err := o.server.Apply(ctx, o.manifests); err != nil {
		return err
	}
	err = o.server.Kube.CoordinationV1().Leases(o.namespace).
		DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("end the last operator's lease: %w", err)
	}
	o.running, err = process.Start(o.spec)
	return err
}

func (o *operator) stop() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.running != nil {
		o.running.Kill()
	}
}
