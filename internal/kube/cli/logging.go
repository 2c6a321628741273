package cli

import (
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
)

var logLevel slog.LevelVar

// StartLogging sends slog and client-go's klog to standard error. The text handler quotes control characters.
func StartLogging(level slog.Level) {
	SetLogLevel(level)
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: &logLevel}))
	slog.SetDefault(logger)
	klog.SetSlogLogger(logger)
}

// SetLogLevel changes the level of a running program.
func SetLogLevel(level slog.Level) { logLevel.Set(level) }

// LogLevelFlag adds --log-level, with the present value of level as its default.
func LogLevelFlag(flags *pflag.FlagSet, level *slog.Level) {
	flags.Var((*levelValue)(level), "log-level", "debug, info, warn or error")
}

type levelValue slog.Level

func (l *levelValue) String() string { return strings.ToLower(slog.Level(*l).String()) }
func (l *levelValue) Type() string   { return "level" }

func (l *levelValue) Set(text string) error {
	// Below debug, client-go would log request bodies, and those hold tokens.
	var level slog.Level
	if err := level.UnmarshalText([]byte(text)); err != nil || level < slog.LevelDebug {
		return errors.New("use debug, info, warn or error")
	}
	*l = levelValue(level)
	return nil
}
