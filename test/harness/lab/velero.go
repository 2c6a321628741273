package lab

import (
	"context"
	"errors"
	"path"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// runVelero stands in for Velero. It saves and restores pods alone, in the S3 store that Ramen names.
func (s *Site) runVelero(ctx context.Context) error {
	if !s.works(Velero) {
		return nil
	}
	// Velero's kinds have no status subresource.
	finish := func(work func(object) error) func(object) error {
		return func(request object) error {
			if request.text("status.phase") != "" {
				return nil
			}
			status := fields{"phase": "Completed", "startTimestamp": metav1.Now(), "completionTimestamp": metav1.Now()}
			if err := work(request); err != nil {
				status["phase"], status["failureReason"] = "Failed", err.Error()
			}
			return s.patch(ctx, request, fields{"status": status})
		}
	}
	return errors.Join(
		s.each("BackupStorageLocation", func(location object) error {
			phase := "Available"
			if s.storeAt(location) == nil {
				phase = "Unavailable"
			}
			if location.text("status.phase") == phase {
				return nil
			}
			return s.patch(ctx, location, fields{"status": fields{"phase": phase}})
		}),
		s.each("Backup", finish(s.backUp)),
		s.each("Restore", finish(func(restore object) error { return s.restore(ctx, restore) })))
}

// storeAt is nil for a store that does not answer.
func (s *Site) storeAt(location object) *store {
	for _, site := range s.lab.sites() {
		if location.text("spec.config.s3Url") == "http://"+site.store.address && site.works(S3) {
			return site.store
		}
	}
	return nil
}

func (s *Site) locate(backup object) (in *store, key string, err error) {
	location := s.get("BackupStorageLocation", veleroNamespace, backup.text("spec.storageLocation"))
	if in = s.storeAt(location); in == nil {
		return nil, "", errors.New("the store does not answer")
	}
	return in, path.Join(location.text("spec.objectStorage.prefix"), "backups", backup.GetName(), "pods"), nil
}

// backUp never replaces a backup. Ramen counts on that: on the target it makes a Backup only to name the old one.
func (s *Site) backUp(backup object) error {
	store, key, err := s.locate(backup)
	if err != nil {
		return err
	}
	if _, err := store.get(key); err == nil {
		return errors.New("the store has that backup already")
	}
	var pods []string
	namespaces, _ := backup.field("spec.includedNamespaces").([]any)
	for _, namespace := range namespaces {
		for _, pod := range s.listIn("Pod", namespace.(string)) {
			pods = append(pods, odftest.JSON(fields{
				"apiVersion": "v1", "kind": "Pod", "spec": pod.field("spec"),
				"metadata": fields{"namespace": namespace, "name": pod.GetName(), "labels": pod.GetLabels()},
			}))
		}
	}
	return store.put(key, strings.Join(pods, "\n"))
}

func (s *Site) restore(ctx context.Context, restore object) error {
	store, key, err := s.locate(s.get("Backup", veleroNamespace, restore.text("spec.backupName")))
	if err != nil {
		return err
	}
	pods, err := store.get(key)
	if err != nil {
		return err
	}
	return s.create(ctx, pods)
}
