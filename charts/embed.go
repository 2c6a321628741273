// Package charts embeds the agent's chart for pkg/addon, and the alerts for drtopo. It imports nothing else of this
// project.
package charts

import "embed"

// AgentDir is the chart's folder within Agent.
const AgentDir = "odf-topology-agent"

// Agent holds the chart that is rendered once for each managed cluster.
//
//go:embed odf-topology-agent
var Agent embed.FS

// Alerts are the Prometheus rules.
//
//go:embed odf-topology/files/alerts.yaml
var Alerts []byte
