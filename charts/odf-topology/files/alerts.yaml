# Every replica exports the same fleet gauges, hence max and not sum.
groups:
  - name: odf-topology
    rules:
      - alert: ODFTopologyStaleDRCluster
        expr: max(odf_topology_stale_clusters{paired="true"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The storage facts of a cluster in a DR pair are out of date.
          description: "Paired clusters with stale facts: {{ $value }}. `drtopo findings` names them."
      - alert: ODFTopologyErrorFinding
        # StaleCluster has the alert above.
        expr: max by (code) (odf_topology_findings{severity="error", code!="StaleCluster"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Something in the fleet can stop disaster recovery from working.
          description: "Findings with code {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyDegraded
        expr: max(odf_topology_degraded) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The topology service may be answering from old facts.
          description: The Degraded condition of /api/v1/status gives the cause.
      - alert: ODFTopologyDown
        expr: absent(odf_topology_degraded)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: No replica of the topology service can be scraped.
          description: The other topology alerts cannot fire meanwhile. Check the pods of Deployment odf-topology.
