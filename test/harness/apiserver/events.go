package apiserver

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Events lists a namespace's Events, each as "Type Reason Kind/name: message (xCount)".
func (s *Server) Events(ctx context.Context, namespace string) ([]string, error) {
	list, err := s.Kube.CoreV1().Events(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("list Events: %w", err)
	}
	var lines []string
	for _, e := range list.Items {
		lines = append(lines, fmt.Sprintf("%s %s %s/%s: %s (x%d)",
			e.Type, e.Reason, e.InvolvedObject.Kind, e.InvolvedObject.Name, e.Message, e.Count))
	}
	return lines, nil
}
