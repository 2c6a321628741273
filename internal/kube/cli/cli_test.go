package cli

import (
	"log/slog"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"
)

func TestAFlagBeatsTheEnvironmentWhichBeatsTheDefault(t *testing.T) {
	run := func(args ...string) (slog.Level, error) {
		level := slog.LevelInfo
		cmd := &cobra.Command{Run: func(*cobra.Command, []string) {}}
		LogLevelFlag(cmd.Flags(), &level)
		cmd.SetArgs(append([]string{}, args...))
		err := Execute(cmd)
		return level, err
	}
	for _, c := range []struct {
		env  string
		args []string
		want slog.Level
	}{
		{"", nil, slog.LevelInfo}, {"WARN", nil, slog.LevelWarn},
		{"warn", []string{"--log-level=debug"}, slog.LevelDebug},
	} {
		t.Setenv("ODF_TOPOLOGY_LOG_LEVEL", c.env)
		level, err := run(c.args...)
		require.NoError(t, err)
		require.Equal(t, c.want, level)
	}

	t.Setenv("ODF_TOPOLOGY_LOG_LEVEL", "debug-8")
	_, err := run()
	require.ErrorContains(t, err, "ODF_TOPOLOGY_LOG_LEVEL")
}
