// Package events records Kubernetes Events with client-go's broadcaster, which counts repeats and limits their rate.
// It must not import client-go's typed clients, since the agent uses it.
package events

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/record"
)

const (
	// maxMessage is in characters.
	maxMessage   = 1000
	writeTimeout = 30 * time.Second
)

// Recorder drops Events until it is started. Recording never blocks.
type Recorder struct {
	component string
	client    *rest.RESTClient
	running   atomic.Pointer[record.EventRecorder]
}

// NewRecorder prepares a recorder whose Events name the component as their source. It makes no request.
func NewRecorder(config *rest.Config, component string) (*Recorder, error) {
	scheme := runtime.NewScheme()
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/api", &corev1.SchemeGroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.Timeout = writeTimeout
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("create a client for Events: %w", err)
	}
	return &Recorder{component: component, client: client}, nil
}

// Start begins to record. Events that are not yet sent when ctx ends are lost.
func (r *Recorder) Start(ctx context.Context) {
	broadcaster := record.NewBroadcaster(record.WithContext(ctx),
		record.WithCorrelatorOptions(record.CorrelatorOptions{SpamKeyFunc: byObjectAndReason}))
	broadcaster.StartRecordingToSink(sink{ctx, r.client})
	var recorder record.EventRecorder = broadcaster.NewRecorder(nil, corev1.EventSource{Component: r.component})
	r.running.Store(&recorder)
	context.AfterFunc(ctx, func() { r.running.Store(nil) })
}

// byObjectAndReason keeps the retries of one failure from using up the object's whole allowance.
func byObjectAndReason(event *corev1.Event) string {
	object := event.InvolvedObject
	return strings.Join([]string{object.Kind, object.Namespace, object.Name, event.Reason}, "/")
}

// Normal records something that was done.
func (r *Recorder) Normal(object corev1.ObjectReference, reason, message string) {
	r.record(object, corev1.EventTypeNormal, reason, message)
}

// Warning records something that was refused or has failed.
func (r *Recorder) Warning(object corev1.ObjectReference, reason, message string) {
	r.record(object, corev1.EventTypeWarning, reason, message)
}

func (r *Recorder) record(object corev1.ObjectReference, eventType, reason, message string) {
	if recorder := r.running.Load(); recorder != nil {
		(*recorder).Event(&object, eventType, reason, printable(message))
	}
}

// printable bounds a message, and keeps text from a cluster from steering the terminal that shows it.
func printable(message string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, fmt.Sprintf("%.*s", maxMessage, message))
}

// sink is a record.EventSink.
type sink struct {
	ctx    context.Context
	client *rest.RESTClient
}

func (s sink) Create(event *corev1.Event) (*corev1.Event, error) {
	return s.send(s.client.Post().Body(event), event)
}

func (s sink) Update(event *corev1.Event) (*corev1.Event, error) {
	return s.send(s.client.Put().Name(event.Name).Body(event), event)
}

func (s sink) Patch(event *corev1.Event, patch []byte) (*corev1.Event, error) {
	return s.send(s.client.Patch(types.StrategicMergePatchType).Name(event.Name).Body(patch), event)
}

func (s sink) send(request *rest.Request, event *corev1.Event) (*corev1.Event, error) {
	stored := &corev1.Event{}
	return stored, request.Namespace(event.Namespace).Resource("events").Do(s.ctx).Into(stored)
}
