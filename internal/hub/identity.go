package hub

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/odf-topology/odf-topology/pkg/store"
)

var errHubNotAsked = errors.New("the hub has yet to say which one it is")

// identity keeps a database from answering for another hub.
type identity struct {
	// uid is nil until the hub has been asked, and empty until it has answered.
	uid atomic.Pointer[string]
	// address is the hub's. A private database keeps its own hub's in addressFile, since it outlives a kubeconfig.
	address, addressFile string
	isMoved              bool
	noted                sync.Once
}

// usePrivateDatabase compares the addresses, which is all that there is to go by while the hub does not answer.
func (i *identity) usePrivateDatabase(dir, address string) {
	i.address, i.addressFile = address, filepath.Join(dir, "hub-address")
	last, err := os.ReadFile(i.addressFile)
	i.isMoved = err == nil && string(last) != address
}

// learn takes the result of a probe, which is empty if it failed.
func (i *identity) learn(uid string) {
	if uid != "" {
		i.uid.Store(&uid)
	} else {
		i.uid.CompareAndSwap(nil, &uid)
	}
}

// ownsDatabase is called once this hub has been found to own the database.
func (i *identity) ownsDatabase() {
	if i.addressFile == "" {
		return
	}
	i.noted.Do(func() {
		if err := os.WriteFile(i.addressFile, []byte(i.address), 0o600); err != nil {
			slog.Warn("Cannot note the hub's address", "error", err)
		}
	})
}

// check lets a database answer while the hub is down, which is when it is needed most.
func (i *identity) check(owner string) error {
	switch uid := i.uid.Load(); {
	case uid == nil:
		return errHubNotAsked
	case *uid == "" && i.isMoved:
		return fmt.Errorf("%w, by its address", store.ErrOtherHub)
	case *uid != "" && *uid != owner:
		return store.ErrOtherHub
	}
	return nil
}
