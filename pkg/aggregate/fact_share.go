package aggregate

import (
	"hash/maphash"
	"reflect"
	"sync/atomic"
)

// Share makes a fact that was just decoded take less memory, and must be called before anything else holds it.
// It returns the fleet's own fact if that is equal. Otherwise the fact gets those fields of the fleet's that are equal,
// and a common copy of each string that many facts have. The fleet may be nil.
//
// A replica reads each cluster from the hub, from the database and from the past, and would hold it as many times.
func Share[F Fact](fleet *Fleet, fact F) F {
	var own Fact
	if fleet != nil {
		if holder, at := fleet.parts.placeOf(fact); holder != nil {
			own = holder.facts[at]
		}
	}
	fields := reflect.ValueOf(fact).Elem()
	if own == nil {
		internStrings(fields)
		return fact
	}
	ownFields, isEqual := reflect.ValueOf(own).Elem(), true
	for i := range fields.NumField() {
		field, ownField := fields.Field(i), ownFields.Field(i)
		if reflect.DeepEqual(field.Addr().Interface(), ownField.Addr().Interface()) {
			field.Set(ownField)
		} else {
			isEqual = false
			internStrings(field)
		}
	}
	if isEqual {
		return own.(F)
	}
	return fact
}

func internStrings(value reflect.Value) {
	if !value.CanSet() {
		return // It is inside a time.Time.
	}
	switch value.Kind() {
	case reflect.String:
		value.SetString(intern(value.String()))
	case reflect.Pointer:
		internStrings(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			internStrings(value.Field(i))
		}
	case reflect.Slice:
		for i := range value.Len() {
			internStrings(value.Index(i))
		}
	case reflect.Map:
		if texts, _ := value.Interface().(map[string]string); len(texts) > 0 {
			interned := make(map[string]string, len(texts))
			for key, text := range texts {
				interned[intern(key)] = intern(text)
			}
			value.Set(reflect.ValueOf(interned))
		}
	}
}

// longestInterned bounds recentStrings to half a megabyte.
const longestInterned = 128

// recentStrings has the last string of each hash. Package unique forgets a string at the next garbage collection unless
// its handle is held, and facts have plain strings.
var (
	recentStrings [4096]atomic.Pointer[string]
	stringSeed    = maphash.MakeSeed()
)

func intern(text string) string {
	if len(text) > longestInterned {
		return text
	}
	slot := &recentStrings[maphash.String(stringSeed, text)%uint64(len(recentStrings))]
	if recent := slot.Load(); recent != nil && *recent == text {
		return *recent
	}
	slot.Store(new(text))
	return text
}
