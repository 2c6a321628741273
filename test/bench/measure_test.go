//go:build integration

package bench

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/process"
)

// atMost prints a figure whose ratio to its baseline has a ceiling, and faster one that must beat its baseline by a
// factor.
// A miss is printed, not failed: the figures depend on the machine.
func atMost(figure string, value, baseline time.Duration, ceiling float64) {
	ratio := float64(value) / float64(baseline)
	row(figure, round(value), round(baseline), fmt.Sprintf("%.2fx, at most %gx", ratio, ceiling), ratio <= ceiling)
}

func faster(figure string, value, baseline time.Duration, factor float64) {
	ratio := float64(baseline) / float64(value)
	row(figure, round(value), round(baseline), fmt.Sprintf("%.0fx faster, at least %gx", ratio, factor),
		ratio >= factor)
}

func row(figure string, value, baseline any, target string, met bool) {
	fmt.Printf("%-52s %12v  beside %12v  %-30s %s\n", figure, value, baseline, target,
		map[bool]string{true: "met", false: "MISSED"}[met])
}

func round(d time.Duration) time.Duration {
	unit := time.Microsecond
	for d > 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}

func timed(run func()) time.Duration {
	started := time.Now()
	run()
	return time.Since(started)
}

func percentile(samples []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(samples))[(len(samples)-1)*p/100]
}

func median(count int, sample func(i int) time.Duration) time.Duration {
	samples := make([]time.Duration, count)
	for i := range samples {
		samples[i] = sample(i)
	}
	return percentile(samples, 50)
}

// residentMiB is a process's resident memory, now and at its peak.
func residentMiB(b *testing.B, pid int) (now, peak int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(b, err)
	field := func(name string) int {
		kiB, err := strconv.Atoi(string(regexp.MustCompile(name + `:\s+(\d+)`).FindSubmatch(status)[1]))
		require.NoError(b, err)
		return kiB >> 10
	}
	return field("VmRSS"), field("VmHWM")
}

// proportionalMiB counts the memory that the processes share only once. One that has just ended counts for nothing.
func proportionalMiB(pids []int) (total int) {
	for _, pid := range pids {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		if match := regexp.MustCompile(`Pss:\s+(\d+)`).FindSubmatch(rollup); match != nil {
			kiB, _ := strconv.Atoi(string(match[1]))
			total += kiB
		}
	}
	return total >> 10
}

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 128, DisableCompression: true}}

// service is a running `hub serve`.
type service struct {
	*process.Process
	b     *testing.B
	base  string
	token string
	// startup is from the start of the process until it was ready.
	startup time.Duration
}

func serve(b *testing.B, kubeconfig, databaseURL string, args ...string) *service {
	address, err := process.FreeAddress()
	require.NoError(b, err)
	s := &service{b: b, base: "http://" + address}
	s.startup = timed(func() {
		s.Process = process.Run(b, "hub",
			append([]string{
				"serve", "--auth=none", "--listen", address, "--kubeconfig", kubeconfig, "--database-url", databaseURL,
			}, args...)...)
		for s.fetch("/readyz", io.Discard) != nil {
			require.False(b, s.Exited())
			time.Sleep(10 * time.Millisecond)
		}
	})
	return s
}

func (s *service) open(path string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(s.b.Context(), http.MethodGet, s.base+path, nil)
	if err != nil {
		return nil, err
	}
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, fmt.Errorf("%s: %s", path, response.Status)
	}
	return response.Body, nil
}

func (s *service) fetch(path string, into io.Writer) error {
	body, err := s.open(path)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(into, body)
	return err
}

// time is one round trip, to the last byte.
func (s *service) time(path string) time.Duration {
	return timed(func() { require.NoError(s.b, s.fetch(path, io.Discard)) })
}

func (s *service) text(path string) string {
	var text strings.Builder
	require.NoError(s.b, s.fetch(path, &text))
	return text.String()
}

// watch opens the change feed. await reads it up to the event that holds a mark.
func (s *service) watch() (await func(mark string), stop func()) {
	body, err := s.open("/api/v1/watch")
	require.NoError(s.b, err)
	lines := bufio.NewReader(body)
	return func(mark string) {
		for line := ""; !strings.Contains(line, mark); {
			line, err = lines.ReadString('\n')
			require.NoError(s.b, err)
		}
	}, func() { _ = body.Close() }
}

func pairingPath(i int) string {
	return "/api/v1/clusters/" + name(i%300*10+5) + "/pairing/" + name(i%300*10+16)
}
