rule_files: [../../../charts/odf-topology/files/alerts.yaml]
tests:
  - name: a healthy fleet, an unpaired stale cluster and warnings raise nothing
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x30}
      - {series: 'odf_topology_stale_clusters{paired="true"}', values: 0+0x30}
      - {series: 'odf_topology_stale_clusters{paired="false"}', values: 3+0x30}
      - {series: 'odf_topology_findings{code="UnmanagedClient", severity="warning"}', values: 5+0x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}

  - name: two replicas raise each alert once, and only after its delay
    interval: 1m
    input_series:
      - {series: 'odf_topology_degraded{pod="a"}', values: 0+0x30}
      - {series: 'odf_topology_degraded{pod="b"}', values: 1+0x30}
      - {series: 'odf_topology_stale_clusters{pod="a", paired="true"}', values: 2+0x30}
      - {series: 'odf_topology_stale_clusters{pod="b", paired="true"}', values: 2+0x30}
      - {series: 'odf_topology_findings{pod="a", code="StaleCluster", severity="error"}', values: 2+0x30}
      - {series: 'odf_topology_findings{pod="a", code="DanglingPeerRef", severity="error"}', values: 1+0x30}
      - {series: 'odf_topology_findings{pod="b", code="DanglingPeerRef", severity="error"}', values: 1+0x30}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 4m, exp_samples: []}
      - expr: count by (alertname, code) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="ODFTopologyDegraded"}', value: 1}
          - {labels: '{alertname="ODFTopologyStaleDRCluster"}', value: 1}
          - {labels: '{alertname="ODFTopologyErrorFinding", code="DanglingPeerRef"}', value: 1}
    alert_rule_test:
      - alertname: ODFTopologyStaleDRCluster
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The storage facts of a cluster in a DR pair are out of date.
              description: "Paired clusters with stale facts: 2. `drtopo findings` names them."

  - name: silence is an alert too
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="ODFTopologyDown"}', value: 1}
