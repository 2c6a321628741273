package access

import (
	"context"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const (
	probeEvery = time.Second
	// startupRefusals is how many refused probes in a row do not end an outage: an API server that is
	// starting refuses everyone until it has read its roles, and would refuse our callers too.
	startupRefusals = 5
)

// prober finds out whether the hub answers when no review tells.
type prober struct {
	hub      *hub
	refusals int
}

func (p *prober) probe(ctx context.Context) {
	state := p.hub.availability
	if !state.needsProbe() {
		return
	}
	began := state.now()
	// Every user may ask this, and the answer does not matter. It does not queue behind callers' reviews.
	probeCtx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	err := send(probeCtx, p.hub.own, nil, http.MethodPost, accessReviews, ListClusters.review())
	refused := apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err)
	if state.isDown() && refused && p.refusals < startupRefusals {
		p.refusals++
		return
	}
	p.refusals = 0
	if isAnswer(err) {
		state.answered()
	} else if ctx.Err() == nil {
		state.probeFailed(began, err)
	}
}
