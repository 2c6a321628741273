package odf

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Limits on one key. A real provider with 500 clients takes 70 KiB, 3,500 nodes and 4 levels.
const (
	MaxBytes   = 1 << 20
	MaxDepth   = 32
	MaxNodes   = 100_000 // With aliases expanded.
	MaxClients = 5_000
	MaxPools   = 1_000
	// MaxFieldBytes bounds each value that is kept: a DNS name with a port fits.
	MaxFieldBytes = 300
	// maxMappingKeys keeps the YAML library's check for duplicate keys, which is quadratic, quick.
	maxMappingKeys = 500
)

// Parse reads one key in any layout from ODF 4.17 on. Unknown fields are ignored.
func Parse(text string) (Info, error) {
	if len(text) > MaxBytes {
		return Info{}, fmt.Errorf("it is %d bytes long, and the limit is %d", len(text), MaxBytes)
	}
	root, err := onlyDocument(text)
	if err != nil {
		return Info{}, err
	}
	budget := MaxNodes
	if err := checkShape(root, 1, &budget); err != nil {
		return Info{}, err
	}
	foldFieldNames(root, reflect.TypeFor[Info]())
	var info Info
	if err := root.Decode(&info); err != nil {
		return Info{}, err
	}
	info.DeploymentType = strings.ToLower(info.DeploymentType)
	if err := info.validate(); err != nil {
		return Info{}, err
	}
	return info, nil
}

func onlyDocument(text string) (*yaml.Node, error) {
	var root *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("it is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case len(document.Content) == 0 || document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d starts a second document, and a key describes one StorageCluster",
				document.Line)
		case document.Content[0].Kind != yaml.MappingNode:
			return nil, errors.New("it is not a YAML mapping")
		default:
			root = document.Content[0]
		}
	}
}

func checkShape(node *yaml.Node, depth int, budget *int) error {
	*budget--
	switch {
	case depth > MaxDepth:
		return fmt.Errorf("line %d is nested deeper than the limit of %d levels", node.Line, MaxDepth)
	case *budget < 0:
		return fmt.Errorf("with its aliases expanded it has more than the limit of %d nodes", MaxNodes)
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*maxMappingKeys:
		return fmt.Errorf("the mapping at line %d has more than the limit of %d keys", node.Line, maxMappingKeys)
	case node.Alias != nil:
		return checkShape(node.Alias, depth+1, budget)
	}
	for _, child := range node.Content {
		if err := checkShape(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// foldFieldNames respells keys such as clusterID, which would otherwise pass as unknown fields and lose their values.
func foldFieldNames(node *yaml.Node, target reflect.Type) {
	if node.Kind == yaml.SequenceNode && target.Kind() == reflect.Slice {
		for _, item := range node.Content {
			foldFieldNames(item, target.Elem())
		}
	}
	if node.Kind != yaml.MappingNode || target.Kind() != reflect.Struct {
		return
	}
	for field := range target.Fields() {
		name := field.Tag.Get("yaml")
		for i := 0; i+1 < len(node.Content); i += 2 {
			if strings.EqualFold(node.Content[i].Value, name) {
				node.Content[i].Value = name
				foldFieldNames(node.Content[i+1], field.Type)
			}
		}
	}
}

func (info *Info) validate() error {
	cluster := &info.StorageCluster
	name := cluster.NamespacedName
	switch {
	case name.Namespace == "" || name.Name == "":
		return errors.New("storageCluster.namespacedName lacks its namespace or name")
	case strings.Contains(name.Namespace+name.Name, "/"):
		return errors.New("storageCluster.namespacedName holds a slash")
	case len(info.Clients) > MaxClients:
		return fmt.Errorf("it lists %d clients, and the limit is %d", len(info.Clients), MaxClients)
	case len(cluster.Pools) > MaxPools:
		return fmt.Errorf("it lists %d pools, and the limit is %d", len(cluster.Pools), MaxPools)
	}
	var problem error
	check := func(field string, values ...string) {
		for _, value := range values {
			switch {
			case problem != nil:
			case len(value) > MaxFieldBytes:
				problem = fmt.Errorf("%s holds a value of %d bytes, and the limit is %d", field, len(value),
					MaxFieldBytes)
			case strings.ContainsRune(value, 0) || !utf8.ValidString(value):
				problem = fmt.Errorf("%s holds a NUL or invalid UTF-8", field)
			}
		}
	}
	check("version", info.Version)
	check("deploymentType", info.DeploymentType)
	check("storageCluster", name.Namespace, name.Name, cluster.Endpoint, cluster.FSID, cluster.UID,
		cluster.Annotations[ExportedAddressAnnotation])
	for _, client := range info.Clients {
		check("clients", client.Name, client.ClusterID, client.ClientID)
	}
	for _, pool := range cluster.Pools {
		check("storageCluster.infoCephBlockPools", pool.Name)
	}
	return problem
}
