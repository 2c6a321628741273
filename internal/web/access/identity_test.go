package access

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReadExpiry(t *testing.T) {
	jwt := func(claims string) string {
		return "e30." + base64.RawURLEncoding.EncodeToString([]byte(claims)) + ".c2ln"
	}
	for token, want := range map[string]*float64{
		jwt(`{"exp":1700000000}`):   new(1700000000.0),
		jwt(`{"exp":1700000000.5}`): new(1700000000.5),
		jwt(`{"exp":"1700000000"}`): new(1700000000.0),
		jwt(`{"exp":0}`):            new(0.0),
		jwt(`{"sub":"legacy"}`):     nil,
		jwt(`not JSON`):             nil,
		"sha256~opaque":             nil,
		"a.!.c":                     nil,
	} {
		require.Equal(t, want, readExpiry(token), token)
	}
}
