package fleet

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const (
	sampleVersion = "4.20.1-rhodf"
	infoPath      = odftest.Namespace + "/" + odf.ConfigMapName
)

// AddSample fills the fleet, and returns its spokes by name:
//
//	east, west            providers in a Regional-DR pair
//	east-apps, west-apps  their remote clients, also a pair
//	edge                  ODF 4.16, so its agent writes odf-info; it has an unmanaged client, and is offline
//	metro-a, metro-b      a Metro-DR pair on one external Ceph, with no agent: known from MCO's views
//
// Of its applications, reports has stopped syncing, and payroll is on a cluster that cannot be fenced. The
// namespace wiki on east-apps has no DR at all.
func (f *Fleet) AddSample(ctx context.Context, progress func(string)) (map[string]*Spoke, error) {
	names := []string{"east", "west", "east-apps", "west-apps", "edge"}
	joined := make([]*Spoke, len(names))
	var joining errgroup.Group
	for i, name := range names {
		joining.Go(func() (err error) {
			joined[i], err = f.Join(ctx, name, CSR)
			if err == nil {
				progress("Cluster " + name + " has joined")
			}
			return err
		})
	}
	if err := joining.Wait(); err != nil {
		return nil, err
	}
	spokes := map[string]*Spoke{}
	for _, spoke := range joined {
		spokes[spoke.Name] = spoke
	}

	var filling errgroup.Group
	filling.Go(func() error { return addSite(ctx, spokes["east"], spokes["east-apps"], "west") })
	filling.Go(func() error { return addSite(ctx, spokes["west"], spokes["west-apps"], "east") })
	filling.Go(func() error { return addEdge(ctx, spokes["edge"]) })
	filling.Go(func() error { return f.Hub.Apply(ctx, sampleDR()) })
	filling.Go(func() error { return f.addApplications(ctx) })
	if err := filling.Wait(); err != nil {
		return nil, err
	}
	progress("Every agent has registered and reported; edge is now offline")
	return spokes, nil
}

// addSite sets up a provider whose odf-info ocs-operator wrote, and a remote client of it. Both mirror to peer.
func addSite(ctx context.Context, provider, remote *Spoke, peer string) error {
	local, err := addClient(ctx, provider, odftest.StorageClusterName)
	if err != nil {
		return err
	}
	client, err := addClient(ctx, remote, "storage-client")
	if err != nil {
		return err
	}
	fsid := ID("ceph-" + provider.Name)
	if err := provider.Apply(ctx, odftest.Provider(sampleVersion, fsid, local, client)); err != nil {
		return err
	}
	if err := addMirroring(ctx, provider, peer); err != nil {
		return err
	}
	info := odftest.Info(sampleVersion, fsid, provider.Name+".example.com:50051", local, client)
	written, err := apiserver.Parse(
		odftest.Join(odftest.Claim(infoPath), odftest.InfoConfigMap(odftest.Namespace, info)))
	if err != nil {
		return err
	}
	if err := provider.ApplyAs(ctx, "ocs-operator", written...); err != nil {
		return err
	}
	var enabling errgroup.Group
	enabling.Go(func() error { return provider.Enable(ctx) })
	enabling.Go(func() error { return remote.Enable(ctx) })
	return enabling.Wait()
}

// addMirroring peers a provider, and gives each of its consumers a healthy RADOS namespace.
func addMirroring(ctx context.Context, provider *Spoke, peer string) error {
	consumers, err := provider.Dynamic.Resource(apiserver.Resource("storageconsumers")).List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("list the StorageConsumers: %w", err)
	}
	manifests := []string{odftest.Peer(peer, "Peered"), odftest.NooBaa(true)}
	for _, consumer := range consumers.Items {
		manifests = append(manifests,
			odftest.RadosNamespace(consumer.GetName(), string(consumer.GetUID()), true, "OK", odftest.Noon))
	}
	return provider.Apply(ctx, odftest.Join(manifests...))
}

func addClient(ctx context.Context, spoke *Spoke, name string) (odf.Client, error) {
	if err := spoke.Apply(ctx,
		odftest.Join(odftest.Client(name), odftest.RBDClass(ID("rbd-"+spoke.Name)))); err != nil {
		return odf.Client{}, err
	}
	if err := addWorkloads(ctx, spoke); err != nil {
		return odf.Client{}, err
	}
	client, err := spoke.Dynamic.Resource(apiserver.Resource("storageclients")).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return odf.Client{}, fmt.Errorf("read the new StorageClient: %w", err)
	}
	return odf.Client{Name: name, ClusterID: ID(spoke.Name), ClientID: string(client.GetUID())}, nil
}

func addEdge(ctx context.Context, edge *Spoke) error {
	unmanaged := odf.Client{Name: "lab-client", ClusterID: ID("lab"), ClientID: ID("lab-client")}
	if err := edge.Apply(ctx, odftest.Provider("4.16.9-rhodf", ID("ceph-edge"), unmanaged)); err != nil {
		return err
	}
	if err := edge.Enable(ctx); err != nil {
		return err
	}
	defer edge.Close()
	return edge.Disconnect(ctx)
}
