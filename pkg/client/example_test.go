package client_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/client"
)

// The look-ups that MCO makes for a MirrorPeer: each side's provider, its type, and whether the versions fit.
func Example() {
	address, stop := sampleService()
	defer stop()
	ctx := context.Background()
	service, err := client.New(address)
	if err != nil {
		log.Fatal(err)
	}

	for _, cluster := range []string{"hosted-1", "hosted-2"} {
		clients, err := service.Clients(ctx, api.ListClientsParams{Cluster: &cluster})
		if err != nil {
			log.Fatal(err)
		}
		providers, err := service.Providers(ctx, api.ListProvidersParams{Cluster: clients.Items[0].Provider.Cluster})
		if err != nil {
			log.Fatal(err)
		}
		provider := providers.Items[0]
		fmt.Printf("%s is a client of %s (%s, ODF %s)\n", cluster, provider.Cluster, *provider.DeploymentType,
			*provider.Version)
	}

	pairing, err := service.Pairing(ctx, "hosted-1", "hosted-2", api.GetPairingParams{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("mode:", *pairing.Mode, "eligible:", pairing.Eligible)
	for _, reason := range pairing.Reasons {
		fmt.Println(reason.Code+":", reason.Message)
	}

	_, err = service.ClientInfoEntry(ctx, "hosted-3_client", api.GetClientInfoEntryParams{})
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		fmt.Println(problem.Status, problem.Detail)
	}

	// Output:
	// hosted-1 is a client of east (internal, ODF 4.21.2-rhodf)
	// hosted-2 is a client of west (internal, ODF 4.20.4-rhodf)
	// mode: RDR eligible: false
	// VersionMismatch: hosted-2 uses ODF 4.20, which is older than the hub's MCO 4.21.
	// 404 there is no client-info key "hosted-3_client"
}
