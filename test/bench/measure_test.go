//go:build integration

package bench

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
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

func within(figure string, value, limit time.Duration) {
	row(figure, round(value), "", fmt.Sprint("at most ", limit), value <= limit)
}

func peakWithin(b *testing.B, figure string, pid, limit int) {
	now, peak := residentMiB(b, pid)
	row(figure, fmt.Sprint(peak, " MiB"), fmt.Sprint(now, " MiB now"), fmt.Sprint("at most ", limit, " MiB"),
		peak <= limit)
}

// note prints a figure that has no target.
func note(figure string, value any) { fmt.Printf("%-60s %12v\n", figure, value) }

func row(figure string, value, baseline any, target string, met bool) {
	fmt.Printf("%-60s %12v  beside %12v  %-30s %s\n", figure, value, baseline, target,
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

// cpuTime adds up the user and system time of processes, and of their children that have ended.
func cpuTime(pids ...int) (total time.Duration) {
	const tick = 10 * time.Millisecond
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue // It has ended, and counts for its parent.
		}
		_, afterName, _ := strings.Cut(string(stat), ") ")
		for _, field := range strings.Fields(afterName)[11:15] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * tick
		}
	}
	return total
}
