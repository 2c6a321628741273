package drtopo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/kube/version"
	"github.com/odf-topology/odf-topology/internal/web"
	"github.com/odf-topology/odf-topology/internal/web/page"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// maxStatusWarnings bounds a condition's message. Standard error has all of them.
const maxStatusWarnings = 20

// filesHandler reads the files, and gives the service's own handler on that one snapshot.
func (p *program) filesHandler(ctx context.Context) (http.Handler, error) {
	// Files have no past, so --at only sets the moment, and is not sent with the question.
	moment := p.at.time
	p.at.time = nil
	if p.mco.Version != "" && !inventory.IsVersion(p.mco.Version) {
		return nil, fmt.Errorf("--mco-version %q is not a version such as 4.21", p.mco.Version)
	}
	if p.direct && (moment != nil || len(p.from) > 0) {
		return nil, errors.New("--direct reads the hub as it is now, so it goes with neither --at nor --from")
	}
	progress := newProgress(p.stderr)
	var warnings []string
	result, err := p.readFleet(ctx, dump.Options{
		Stdin: p.stdin, MCO: p.mco, Moment: moment,
		Progress: func(files, objects int) { progress.show("Reading: file %d, object %d", files, objects) },
		Warn: func(message string) {
			progress.clear()
			p.tell("warning: " + message)
			if len(warnings) < maxStatusWarnings {
				warnings = append(warnings, message)
			}
		},
	})
	progress.clear()
	if err != nil {
		return nil, err
	}
	p.tell(result.String())
	for _, note := range result.Notes {
		p.tell(note)
	}
	p.absentKinds = result.AbsentKinds

	snapshot := &replica.Snapshot{Fleet: result.Fleet, Revision: store.Revision{Number: 1}}
	if len(result.Fleet.NotListed()) > 0 {
		p.damage = errKindsNotListed
	}
	if result.Damaged > 0 {
		p.damage = errors.New("some input is damaged, so the answer may be incomplete or wrong")
	}
	status := p.filesStatus(result, warnings)
	status.Revision = new(snapshot.Revision.String())
	return web.New(web.Options{
		Current: func() (*replica.Snapshot, *time.Time) { return snapshot, nil },
		Status:  func() api.Status { return status },
		Moment:  result.Moment,
		Page:    page.Handler(),
	})
}

// filesStatus says what standard error says, for those who see only the page.
func (p *program) filesStatus(result dump.Result, warnings []string) api.Status {
	status := api.Status{Version: version.String(), CollectedAt: result.Moment}
	if hub := cmp.Or(result.Fleet.HubAddress(), result.Hub); hub != "" {
		status.Hub = &hub
	}
	add := func(conditionType, reason string, lines ...string) {
		status.Conditions = append(status.Conditions, api.Condition{
			Type: conditionType, Status: "True", Reason: reason, Message: strings.Join(lines, "\n"),
			LastTransitionTime: time.Now().UTC(),
		})
	}
	add("Available", "ReadFromFiles", append([]string{result.String()}, result.Notes...)...)
	if p.damage != nil {
		add("Degraded", "DamagedFiles", append([]string{p.damage.Error()}, warnings...)...)
	} else if len(warnings) > 0 {
		add("Degraded", "FilesWithWarnings", warnings...)
	}
	return status
}

// inProcess answers a client with no socket.
type inProcess struct{ handler http.Handler }

func (h inProcess) Do(request *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	h.handler.ServeHTTP(answer, request)
	return answer.Result(), nil
}

func (p *program) connectToFiles(ctx context.Context) (*service.Client, error) {
	handler, err := p.filesHandler(ctx)
	if err != nil {
		return nil, err
	}
	return &service.Client{Server: "http://localhost", HTTP: inProcess{handler}}, nil
}

func (p *program) serveCommand() *cobra.Command {
	var listen string
	cmd := &cobra.Command{
		Use: "serve --from PATH", Args: cobra.NoArgs,
		Short:   "Serve the page and the REST API on files, until interrupted",
		Example: "  drtopo serve --from must-gather.tar.gz",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(p.from) == 0 && !p.direct {
				return errors.New("serve needs --from PATH or --direct; the service has the page at its own address")
			}
			if !web.IsLoopback(listen) {
				return fmt.Errorf("serve asks for no token, so it works on loopback only, and --listen is %q", listen)
			}
			listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", listen)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			defer listener.Close()
			p.announceEnvironment(cmd)
			handler, err := p.filesHandler(cmd.Context())
			if err != nil {
				return err
			}
			p.tell("Open http://" + listener.Addr().String() + "/ (Ctrl-C stops)")
			return web.Serve(cmd.Context(), listener, handler, nil)
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8080",
		"the loopback address to serve on; port 0 takes a free one")
	return cmd
}
