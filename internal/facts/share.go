package facts

import "github.com/odf-topology/odf-topology/pkg/aggregate"

// Share is aggregate.Share for an object that was just decoded.
func Share(fleet *aggregate.Fleet, decoded any) any {
	switch object := decoded.(type) {
	case aggregate.Fact:
		return aggregate.Share(fleet, object)
	case *managedCluster:
		shared := aggregate.Share(fleet,
			&aggregate.Cluster{Name: object.Name, Labels: object.labels, Claims: object.claims})
		object.labels, object.claims = shared.Labels, shared.Claims
	case *report:
		object.agent = aggregate.Share(fleet, &aggregate.Cluster{Name: object.Cluster, Agent: object.agent}).Agent
		object.content.share(fleet)
	case *view:
		object.content.share(fleet)
	}
	return decoded
}

func (c *content) share(fleet *aggregate.Fleet) {
	if c == nil {
		return
	}
	for i, provider := range c.providers {
		c.providers[i] = aggregate.Share(fleet, provider)
	}
	for i, client := range c.clients {
		c.clients[i] = aggregate.Share(fleet, client)
	}
}
