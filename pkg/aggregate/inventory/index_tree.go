package inventory

import (
	"iter"
	"strings"

	"github.com/tidwall/btree"
)

// index is a copy-on-write map from a group to its sorted members, so that a change costs a path in a tree and not a
// fleet.
type index[T any] struct{ tree *btree.BTreeG[entry[T]] }

type entry[T any] struct {
	group, member string
	value         *T
}

// degree is small because each change copies a node on every level.
const degree = 16

// branch returns an index that can be edited without changing this one.
func (x index[T]) branch() index[T] {
	if x.tree != nil {
		return index[T]{x.tree.Copy()}
	}
	less := func(a, b entry[T]) bool {
		order := strings.Compare(a.group, b.group)
		return order < 0 || order == 0 && a.member < b.member
	}
	return index[T]{btree.NewBTreeGOptions(less, btree.Options{NoLocks: true, Degree: degree})}
}

// set ignores the empty group: nothing joins on an empty name or ID.
func (x index[T]) set(group, member string, value *T, present bool) {
	switch {
	case group == "":
	case present:
		x.tree.Set(entry[T]{group, member, value})
	default:
		x.tree.Delete(entry[T]{group: group, member: member})
	}
}

func (x index[T]) get(group, member string) *T {
	found, _ := x.tree.Get(entry[T]{group: group, member: member})
	return found.value
}

func (x index[T]) members(group string) []*T {
	var values []*T
	x.tree.Ascend(entry[T]{group: group}, func(e entry[T]) bool {
		if e.group == group {
			values = append(values, e.value)
		}
		return e.group == group
	})
	return values
}

func (x index[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		x.tree.Scan(func(e entry[T]) bool { return yield(e.value) })
	}
}
