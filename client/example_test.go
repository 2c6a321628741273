package client_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/odf-topology/odf-topology/client"
	"github.com/odf-topology/odf-topology/client/fake"
)

func Example() {
	// In a pod, take client.New(client.InCluster(namespace)) in place of the fake's Client.
	service := fake.New(func(f *fake.Fleet) {
		f.AddProvider("east", "4.20.1", "ceph-east")
		f.AddClient("east-apps", "east", "storage-client")
	})
	defer service.Close()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	cache := client.NewCache(service.Client)
	go func() { _ = cache.Start(ctx) }()
	if err := cache.WaitForSync(ctx); err != nil {
		panic(err)
	}
	cache.OnChange(func(clusters []string) { fmt.Println("reconcile", clusters) })

	cluster, _ := cache.Cluster("east-apps")
	fmt.Println("east-apps is on", *cluster.Providers[0].FSID)
	_, err := cache.ClientInfo("east-apps_other")
	fmt.Println(errors.Is(err, client.ErrNotFound))
	// Output:
	// reconcile [east east-apps]
	// east-apps is on ceph-east
	// true
}
