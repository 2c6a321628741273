package runbook

import (
	"maps"
	"slices"
	"strconv"

	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

// writer makes one step for each route, of the moves that it applies to. Nil applies to all.
type writer struct {
	applies func(Move) bool
	write   func(route) script.Step
}

// inWaves makes the steps for one wave after another. Each wave starts once the lower ones serve.
func inWaves(moves []Move, writers ...writer) (steps []step) {
	byWave := groupByWave(moves)
	var lower []string
	for _, wave := range slices.Sorted(maps.Keys(byWave)) {
		for i, w := range writers {
			for _, s := range stage(routesOf(byWave[wave]), w.applies, w.write) {
				if wave != 0 {
					s.ID += "/wave" + strconv.Itoa(wave)
				}
				if wave != 0 || len(byWave) > 1 {
					s.Title = "Wave " + strconv.Itoa(wave) + ": " + s.Title
				}
				if i == 0 {
					s.After = lower
				}
				steps = append(steps, s)
			}
		}
		lower = slices.Concat(lower, keysOf(byWave[wave]))
	}
	return steps
}

// groupByWave keeps a replication group in the lowest wave of its members, since Ramen moves none before all are asked.
func groupByWave(moves []Move) map[int][]Move {
	lowest, byWave := map[string]int{}, map[int][]Move{}
	for _, m := range moves {
		if wave, ok := lowest[m.App.ReplicationGroup]; m.App.ReplicationGroup != "" && (!ok || m.App.Wave() < wave) {
			lowest[m.App.ReplicationGroup] = m.App.Wave()
		}
	}
	for _, m := range moves {
		wave, isInGroup := lowest[m.App.ReplicationGroup]
		if !isInGroup {
			wave = m.App.Wave()
		}
		byWave[wave] = append(byWave[wave], m)
	}
	return byWave
}

func keysOf(moves []Move) (keys []string) {
	for _, m := range moves {
		keys = append(keys, applicationKey(m.App))
	}
	return keys
}
