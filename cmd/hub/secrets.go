package main

import (
	"context"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/cert"

	"github.com/odf-topology/odf-topology/internal/kube/cli"
)

// certificateLife is that of the certificate that Helm generates.
const certificateLife = 3650 * 24 * time.Hour

type secretsFlags struct {
	kubeconfig, namespace, passwordSecret, tlsSecret string
	hosts                                            []string
}

func createSecretsCommand() *cobra.Command {
	var f secretsFlags
	cmd := &cobra.Command{
		Use:   "create-secrets",
		Short: "Create the chart's password and certificate, unless they exist",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return createSecrets(cmd.Context(), f, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.kubeconfig, "kubeconfig", "",
		"kubeconfig of the hub (default KUBECONFIG, then the pod's service account)")
	flags.StringVar(&f.namespace, "namespace", "", "namespace of the Secrets (required)")
	flags.StringVar(&f.passwordSecret, "password-secret", "", "Secret for a random password (default none)")
	flags.StringVar(&f.tlsSecret, "tls-secret", "", "Secret for a certificate and its authority (default none)")
	flags.StringSliceVar(&f.hosts, "hosts", nil, "the certificate's names, beside 127.0.0.1")
	return cmd
}

func createSecrets(ctx context.Context, f secretsFlags, out io.Writer) error {
	if f.namespace == "" {
		return errors.New("--namespace is required")
	}
	secrets, err := f.generate()
	if err != nil {
		return err
	}
	config, err := cli.LoadKubeconfig(f.kubeconfig)
	if err != nil {
		return err
	}
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return err
	}
	for _, secret := range secrets {
		outcome := "created"
		_, err := client.Secrets(f.namespace).Create(ctx, secret, metav1.CreateOptions{})
		if apierrors.IsAlreadyExists(err) {
			outcome = "unchanged"
		} else if err != nil {
			return fmt.Errorf("create Secret %s: %w", secret.Name, err)
		}
		if _, err := fmt.Fprintf(out, "secret/%s %s\n", secret.Name, outcome); err != nil {
			return err
		}
	}
	return nil
}

func (f secretsFlags) generate() (secrets []*corev1.Secret, err error) {
	if f.passwordSecret != "" {
		secrets = append(secrets, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: f.passwordSecret},
			StringData: map[string]string{"password": rand.Text()},
		})
	}
	if f.tlsSecret == "" {
		return secrets, nil
	}
	if len(f.hosts) == 0 {
		return nil, errors.New("--tls-secret needs --hosts")
	}
	// The common name has a limit of 64 characters, which a Service's name may pass.
	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{
		Host: "odf-topology", AlternateDNS: f.hosts, AlternateIPs: []net.IP{net.IPv4(127, 0, 0, 1)},
		MaxAge: certificateLife,
	})
	if err != nil {
		return nil, fmt.Errorf("generate a certificate: %w", err)
	}
	certificate, authority := pem.Decode(chain)
	return append(secrets, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: f.tlsSecret}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{
			"ca.crt": authority, corev1.TLSCertKey: pem.EncodeToMemory(certificate), corev1.TLSPrivateKeyKey: key,
		},
	}), nil
}
