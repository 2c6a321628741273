# Every replica exports the same fleet gauges, hence max and not sum.
groups:
  - name: odf-topology
    rules:
      - alert: ODFTopologySiteDown
        expr: max by (site) (odf_topology_down_clusters) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/outage.md#a-site-is-down
          summary: Clusters that disaster recovery depends on are down.
          description: "Clusters that are down at {{ $labels.site }}: {{ $value }}. `drtopo impact --down` says what is hit."
      - alert: ODFTopologyApplicationUnprotected
        # A new application is Unprotected until its first sync.
        expr: max by (application_namespace, managed_cluster, policy) (odf_topology_unprotected_applications) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/concepts.md#how-protection-is-judged
          summary: Applications would not come back if their cluster were lost.
          description: "Such applications in {{ $labels.application_namespace }}: {{ $value }}. `drtopo applications --protection Unprotected` says why."
      - alert: ODFTopologyStaleDRCluster
        expr: max(odf_topology_stale_clusters{paired="true"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: The storage facts of a cluster in a DR pair are out of date.
          description: "Paired clusters with stale facts: {{ $value }}. `drtopo findings` names them."
      - alert: ODFTopologyFailoverBlocked
        expr: |
          max by (code) (odf_topology_finding_applications{
            code=~"Policy(Missing|Deleting|NotValidated)|ClusterNotInPolicy|DRClusterMissing|TargetInvalid|Application(Conflict|Error)|PlacementMissing|Target(GroupNotReady|ServiceDown)|HubOperatorStopped|ClassMissingOnTarget|NeverCaptured"
          }) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: Applications could not fail over now.
          description: "Applications hit by {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyActionFailed
        expr: max by (code) (odf_topology_findings{severity="error", code=~"Action.*|FenceFailed"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: A failover, a relocation or a fence is not going through.
          description: "Findings with code {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyApplicationsAtRisk
        expr: |
          max by (code) (odf_topology_finding_applications{severity="warning",
            code=~"CannotFence|MirroringUnhealthy|NetworkDegraded|NoReplicationClass|PairNotReady|HubOnProtectedCluster|PeerNotReady|ClusterFenced|StorageUnhealthy|HomeInvalid|AgentNotReporting|TestInProgress|TwoPrimaries|VolumeUnhealthy|VolumeLeftOut|NoVolumes|CaptureBehind|ObjectsNotCaptured|IntervalTooLong|UnreadableAnnotation"
          }) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: Something that the replication or failover of applications needs is at fault.
          description: "Applications hit by {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyWaitingForUser
        # Ramen alerts on two kinds of wait from 4.22, but never on a pause or a missing fence.
        expr: |
          max(odf_topology_finding_applications{code="WaitingForUser"})
            > (count(ALERTS{alertname=~"ApplicationCleanupPending|GlobalActionConsensusBlocked"}) or vector(0))
        for: 5m
        labels: {severity: critical}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: Ramen waits for a person.
          description: "Applications that wait: {{ $value }}. `drtopo findings --code WaitingForUser` says what to do."
      - alert: ODFTopologyProtectionUnknown
        expr: max(odf_topology_applications{protection="Unknown"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: Nothing shows whether some applications could fail over.
          description: "Such applications: {{ $value }}. `drtopo applications --protection Unknown` names them."
      - alert: ODFTopologyErrorFinding
        # The first two lines of codes have alerts above. The third has Ramen's VolumeSynchronizationDelay and
        # WorkloadUnprotected.
        expr: |
          max by (code) (odf_topology_findings{severity="error",
            code!~"Policy(Missing|Deleting|NotValidated)|ClusterNotInPolicy|DRClusterMissing|TargetInvalid|Application(Conflict|Error)|PlacementMissing|Target(GroupNotReady|ServiceDown)|HubOperatorStopped|ClassMissingOnTarget|NeverCaptured",
            code!~"StaleCluster|WaitingForUser|Action.*|FenceFailed",
            code!~"SyncBehind|NotProtected|NeverSynced"
          } or odf_topology_findings{code="KindNotListed"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: Something in the fleet can stop disaster recovery from working.
          description: "Findings with code {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyDegraded
        expr: max(odf_topology_degraded) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: The topology service may be answering from old facts.
          description: The Degraded condition of /api/v1/status gives the cause.
      - alert: ODFTopologyDown
        expr: absent(odf_topology_degraded)
        for: 10m
        labels: {severity: warning}
        annotations:
          runbook_url: https://github.com/odf-topology/odf-topology/blob/main/docs/operations.md#alerts
          summary: No replica of the topology service can be scraped.
          description: The other topology alerts cannot fire meanwhile. Check the pods of Deployment odf-topology.
