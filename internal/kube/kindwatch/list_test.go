package kindwatch

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAListThatIsCutShortIsNoList(t *testing.T) {
	const whole = `{"kind":"List","metadata":{"resourceVersion":"7"},"items":[{"a":1},{"b":2}]}`
	for end := range len(whole) + 1 {
		var items []string
		metadata, err := readList(json.NewDecoder(strings.NewReader(whole[:end])), func(item []byte) error {
			items = append(items, string(item))
			return nil
		})
		if end < len(whole) {
			require.Error(t, err, whole[:end])
			continue
		}
		require.NoError(t, err)
		require.Equal(t, "7", metadata.ResourceVersion)
		require.Equal(t, []string{`{"a":1}`, `{"b":2}`}, items)
	}
}
