package store

import "context"

// CopyNamespaces lists the namespaces that may hold a copy of client-info.
func (s *Store) CopyNamespaces(ctx context.Context) (namespaces []string, err error) {
	err = s.attempt(ctx, "read where the copies are", quickTimeout, func(ctx context.Context) error {
		namespaces, err = s.queries.ListCopies(ctx)
		return err
	})
	return namespaces, err
}

// SetCopyNamespaces replaces that list.
func (s *Store) SetCopyNamespaces(ctx context.Context, namespaces []string) error {
	return s.attempt(ctx, "record where the copies are", quickTimeout, func(ctx context.Context) error {
		return s.queries.SetCopies(ctx, append([]string{}, namespaces...)) // A nil slice would be NULL.
	})
}
