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
              runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
              summary: The storage facts of a cluster in a DR pair are out of date.
              description: "Paired clusters with stale facts: 2. `drtopo findings` names them."

  - name: what Ramen alerts on, and a warning that hits no application, raise nothing
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x40}
      - {series: 'odf_topology_findings{pod="a", code="SyncBehind", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="SyncBehind", severity="error"}', values: 3+0x40}
      - {series: 'odf_topology_findings{pod="a", code="SyncBehind", severity="warning"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="SyncBehind", severity="warning"}', values: 1+0x40}
      - {series: 'odf_topology_findings{pod="a", code="NotProtected", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="NotProtected", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_findings{pod="a", code="NeverSynced", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="NeverSynced", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_findings{pod="a", code="CannotFence", severity="warning"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="CannotFence", severity="warning"}', values: 0+0x40}
      - {series: 'odf_topology_applications{protection="Unprotected"}', values: 5+0x40}
      - {series: 'odf_topology_applications{protection="Unknown"}', values: 0+0x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 40m, exp_samples: []}

  - name: each cause that Ramen is silent on raises one alert
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x40}
      - {series: 'odf_topology_findings{pod="a", code="PolicyDeleting", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="PolicyDeleting", severity="error"}', values: 4+0x40}
      - {series: 'odf_topology_findings{pod="b", code="PolicyDeleting", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="b", code="PolicyDeleting", severity="error"}', values: 4+0x40}
      - {series: 'odf_topology_findings{pod="a", code="TargetInvalid", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="TargetInvalid", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_findings{pod="a", code="CannotFence", severity="warning"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="CannotFence", severity="warning"}', values: 2+0x40}
      - {series: 'odf_topology_findings{pod="a", code="MirroringUnhealthy", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="MirroringUnhealthy", severity="error"}', values: 2+0x40}
      - {series: 'odf_topology_findings{pod="a", code="WaitingForUser", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{pod="a", code="WaitingForUser", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_applications{protection="Unknown"}', values: 1+0x40}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 4m, exp_samples: []}
      - expr: count by (alertname, code) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="ODFTopologyFailoverBlocked", code="PolicyDeleting"}', value: 1}
          - {labels: '{alertname="ODFTopologyFailoverBlocked", code="TargetInvalid"}', value: 1}
          - {labels: '{alertname="ODFTopologyApplicationsAtRisk", code="CannotFence"}', value: 1}
          - {labels: '{alertname="ODFTopologyErrorFinding", code="MirroringUnhealthy"}', value: 1}
          - {labels: '{alertname="ODFTopologyWaitingForUser"}', value: 1}
          - {labels: '{alertname="ODFTopologyProtectionUnknown"}', value: 1}
    alert_rule_test:
      - alertname: ODFTopologyApplicationsAtRisk
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, code: CannotFence}
            exp_annotations:
              runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
              summary: Something that the replication or failover of applications needs is at fault.
              description: "Applications hit by CannotFence: 2. `drtopo findings` gives the remedy."

  - name: a wait is left to Ramen's alert, until more applications wait than it names
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x40}
      - {series: 'ALERTS{alertname="ApplicationCleanupPending", alertstate="firing"}', values: 1+0x40}
      - {series: 'odf_topology_finding_applications{code="WaitingForUser", severity="error"}', values: 1+0x20 2+0x19}
    promql_expr_test:
      - {expr: 'ALERTS{alertname=~"ODF.*"}', eval_time: 20m, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertname=~"ODF.*", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="ODFTopologyWaitingForUser"}', value: 1}

  - name: a refused failover, a peer that is never ready and a deleted CRD each raise one alert
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x40}
      - {series: 'odf_topology_findings{code="ActionRefused", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_findings{code="PeerNotReady", severity="error"}', values: 1+0x40}
      - {series: 'odf_topology_findings{code="KindNotListed", severity="warning"}', values: 1+0x40}
    promql_expr_test:
      - expr: count by (alertname, code) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="ODFTopologyActionFailed", code="ActionRefused"}', value: 1}
          - {labels: '{alertname="ODFTopologyErrorFinding", code="PeerNotReady"}', value: 1}
          - {labels: '{alertname="ODFTopologyErrorFinding", code="KindNotListed"}', value: 1}

  - name: silence is an alert too
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="ODFTopologyDown"}', value: 1}

  - name: a lost site and an unprotected application page someone, once for two replicas
    interval: 1m
    input_series:
      - {series: odf_topology_degraded, values: 0+0x30}
      - {series: 'odf_topology_down_clusters{pod="a", site="east"}', values: 3+0x30}
      - {series: 'odf_topology_down_clusters{pod="b", site="east"}', values: 3+0x30}
      - series: 'odf_topology_unprotected_applications{application_namespace="shop", managed_cluster="west", policy="p"}'
        values: 1+0x30
    alert_rule_test:
      - alertname: ODFTopologySiteDown
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, site: east}
            exp_annotations:
              runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/outage.md#a-site-is-down
              summary: Clusters that disaster recovery depends on are down.
              description: "Clusters that are down at east: 3. `drtopo impact --down` says what is hit."
      - {alertname: ODFTopologyApplicationUnprotected, eval_time: 9m, exp_alerts: []}
      - alertname: ODFTopologyApplicationUnprotected
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, application_namespace: shop, managed_cluster: west, policy: p}
            exp_annotations:
              runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/concepts.md#how-protection-is-judged
              summary: Applications would not come back if their cluster were lost.
              description: "Such applications in shop: 1. `drtopo applications --protection Unprotected` says why."
