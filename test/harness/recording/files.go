package recording

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"github.com/odf-topology/odf-topology/test/harness/servers"
)

const extension = ".json.zst"

// file keeps each version of an object once, since most last for many states.
type file struct {
	*Recording
	States  []storedState     `json:"states"`
	Objects []json.RawMessage `json:"objects"`
}

type storedState struct {
	State
	// Hub has indexes into Objects.
	Hub []int `json:"hub"`
}

func pathOf(release, scenario string) (string, error) {
	root, err := servers.Root()
	return filepath.Join(root, "test", "harness", "recording", "testdata", release, scenario+extension), err
}

// All returns every recording, by release and then by scenario.
func All() ([]*Recording, error) {
	pattern, err := pathOf("*", "*")
	if err != nil {
		return nil, err
	}
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		return nil, fmt.Errorf("find the recordings: nothing matches %s", pattern)
	}
	all := make([]*Recording, len(paths))
	for i, path := range paths {
		if all[i], err = read(path); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Load returns one recording, such as that of healthy-managed on 4.22.
func Load(release, scenario string) (*Recording, error) {
	path, err := pathOf(release, scenario)
	if err != nil {
		return nil, err
	}
	return read(path)
}

func read(path string) (*Recording, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := zstd.DecodeTo(nil, packed)
	if err != nil {
		return nil, fmt.Errorf("unpack %s: %w", path, err)
	}
	stored := file{Recording: &Recording{}}
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	for _, state := range stored.States {
		for _, index := range state.Hub {
			state.State.Hub = append(state.State.Hub, stored.Objects[index])
		}
		stored.Recording.States = append(stored.Recording.States, state.State)
	}
	return stored.Recording, nil
}

// Save replaces the recording of the same release and scenario.
func (r *Recording) Save() error {
	stored, indexes := file{Recording: r}, map[string]int{}
	for _, state := range r.States {
		next := storedState{State: state}
		for _, object := range state.Hub {
			index, known := indexes[string(object)]
			if !known {
				index = len(stored.Objects)
				indexes[string(object)], stored.Objects = index, append(stored.Objects, object)
			}
			next.Hub = append(next.Hub, index)
		}
		stored.States = append(stored.States, next)
	}
	text, err := json.Marshal(stored)
	if err != nil {
		return fmt.Errorf("encode %s: %w", r, err)
	}
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	path, err := pathOf(r.Release, r.Scenario)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, packer.EncodeAll(text, nil), 0o644)
}
