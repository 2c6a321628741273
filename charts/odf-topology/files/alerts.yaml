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
      - alert: ODFTopologyFailoverBlocked
        expr: |
          max by (code) (odf_topology_finding_applications{
            code=~"Policy(Missing|Deleting|NotValidated)|ClusterNotInPolicy|DRClusterMissing|TargetInvalid|Application(Conflict|Error)|PlacementMissing|Target(GroupNotReady|ServiceDown)|HubOperatorStopped|ClassMissingOnTarget|NeverCaptured"
          }) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Applications could not fail over now.
          description: "Applications hit by {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyActionFailed
        expr: max by (code) (odf_topology_findings{severity="error", code=~"Action.*|FenceFailed"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A failover, a relocation or a fence is not going through.
          description: "Findings with code {{ $labels.code }}: {{ $value }}. `drtopo findings` gives the remedy."
      - alert: ODFTopologyApplicationsAtRisk
        expr: |
          max by (code) (odf_topology_finding_applications{severity="warning",
            code=~"CannotFence|MirroringUnhealthy|NetworkDegraded|NoReplicationClass|PairNotReady|HubOnProtectedCluster|PeerNotReady|ClusterFenced|StorageUnhealthy|HomeInvalid|AgentNotReporting|TestInProgress|TwoPrimaries|VolumeUnhealthy|VolumeLeftOut|NoVolumes|CaptureBehind|ObjectsNotCaptured"
          }) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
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
          summary: Ramen waits for a person.
          description: "Applications that wait: {{ $value }}. `drtopo findings --code WaitingForUser` says what to do."
      - alert: ODFTopologyProtectionUnknown
        expr: max(odf_topology_applications{protection="Unknown"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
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
