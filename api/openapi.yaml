openapi: 3.0.3
info:
  title: odf-topology
  version: v1
  license: {name: Apache-2.0}
  description: |
    Whether protected applications would come back, which cluster stores its data where, and with whom it can pair.

    Every field of an answer is always present: an empty list is `[]` and an unknown value is `null`.
    Later releases may add fields and enum values. An unknown parameter, or a bad value, is a 400 that names it.

    Every answer has the header `Collected-At` (RFC 3339): when the collector was last known to be synced
    with the hub. Answers carry an `ETag`, honour `If-None-Match`, and are gzipped on request.
    The header `Sees-All-Clusters` is `false` if what an answer lacks may only be hidden from the caller.
servers:
  - url: /api/v1
security:
  - bearer: []
paths:
  /clusters:
    get:
      operationId: listClusters
      x-traits: [steady, storageOnly]
      summary: Every ManagedCluster
      description: >-
        Sorted by name.
      parameters:
        - name: role
          in: query
          description: Only clusters with this role.
          schema: {$ref: '#/components/schemas/Role'}
        - name: state
          in: query
          description: Only clusters in this state.
          schema: {$ref: '#/components/schemas/State'}
        - name: stale
          in: query
          description: Only stale clusters, or only current ones.
          schema: {type: boolean}
        - name: labelSelector
          in: query
          description: A Kubernetes label selector.
          schema: {type: string, example: 'region=east,env!=test'}
        - name: view
          in: query
          description: With lean, labels and claims are empty. labelSelector still works.
          schema: {type: string, enum: [full, lean]}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last. The worst health comes first.
          schema: {type: string, enum: [name, version, provider, partner, health]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Every ManagedCluster.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClusterList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /clusters/{name}:
    get:
      operationId: getCluster
      x-traits: [narrow, steady, storageOnly]
      summary: One cluster
      description: >-
        A cluster that the caller may not see answers 404, like one that does not exist.
      parameters:
        - $ref: '#/components/parameters/Name'
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: One cluster.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Cluster'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /clusters/{name}/pairing/{peer}:
    get:
      operationId: getPairing
      x-traits: [narrow, steady]
      summary: Whether two clusters can pair
      description: >-
        Gives every reason that applies, and the same answer in either order. An eligible answer carries the
        manifests to apply.
      parameters:
        - $ref: '#/components/parameters/Name'
        - name: peer
          in: path
          required: true
          description: The other ManagedCluster.
          schema: {type: string, minLength: 1}
        - name: interval
          in: query
          description: The schedule of a Regional-DR policy, in minutes, hours or days. 5m by default. A Metro-DR policy always has 0m.
          schema:
            description: a whole number of minutes, hours or days, such as 10m, 1h or 1d
            type: string
            pattern: '^[1-9][0-9]{0,5}[mhd]$'
            example: 10m
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: Whether two clusters can pair.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Pairing'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /clusters/{name}/candidates:
    get:
      operationId: listCandidates
      x-traits: [steady]
      summary: The clusters that one could pair with
      description: >-
        The eligible pairings. Clusters like this one come first, then those on another site, then those with the
        fewest warnings.
      parameters:
        - $ref: '#/components/parameters/Name'
        - name: mode
          in: query
          description: Only partners for this mode.
          schema: {$ref: '#/components/schemas/Mode'}
        - name: siteLabel
          in: query
          description: The label or claim that names a cluster's site. Unset means topology.kubernetes.io/region.
          schema: {type: string, minLength: 1, maxLength: 317}
        - name: eligible
          in: query
          description: With all, those that cannot pair follow those that can, each with all its reasons.
          schema: {type: string, enum: [only, all]}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [rank, cluster, site, version]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The clusters that one could pair with.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CandidateList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /clusters/{name}/impact:
    get:
      operationId: getImpact
      x-traits: [narrow, listsApplications]
      summary: What is hit if a cluster is lost
      description: >-
        The cluster, the clients of its providers, the clusters that it hosts, and the protected applications that run
        on any of them.
      parameters:
        - $ref: '#/components/parameters/Name'
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: What is hit if a cluster is lost.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Impact'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /impact:
    get:
      operationId: getSiteImpact
      x-traits: [listsApplications]
      summary: What is hit if several clusters are lost at once
      description: >-
        The lost clusters are those that pass each of clusters, labelSelector and down that is given, and one of the
        three is needed. An unknown name, or a selector that leaves nothing, answers 404.
      parameters:
        - $ref: '#/components/parameters/LostClusters'
        - $ref: '#/components/parameters/LostLabels'
        - $ref: '#/components/parameters/LostDown'
        - $ref: '#/components/parameters/ApplicationNamespace'
        - $ref: '#/components/parameters/ApplicationSelector'
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: What is hit if several clusters are lost at once.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Impact'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /runbook:
    get:
      operationId: getRunbook
      x-traits: [needsApplications]
      summary: The commands that fail a site's applications over, or bring them back
      description: >-
        The site is chosen as for /impact. Needs the right to list DRPlacementControls: in all namespaces, or in the
        one that is asked for. The service runs none of the commands.
      parameters:
        - $ref: '#/components/parameters/LostClusters'
        - $ref: '#/components/parameters/LostLabels'
        - $ref: '#/components/parameters/LostDown'
        - $ref: '#/components/parameters/ApplicationNamespace'
        - $ref: '#/components/parameters/ApplicationSelector'
        - name: direction
          in: query
          description: Unset means failover.
          schema: {$ref: '#/components/schemas/Direction'}
        - name: action
          in: query
          description: How the applications leave. Unset means failover. On the way back, test ends only tests.
          schema: {$ref: '#/components/schemas/RunbookAction'}
        - name: script
          in: query
          description: Also give the steps as one script. Not for the past.
          schema: {type: boolean}
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: The commands, in order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Runbook'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /validate:
    post:
      operationId: validateManifests
      x-traits: [unshared, steady, namesApplications]
      summary: Whether manifests would work if they were applied together
      description: >-
        Lays MirrorPeers, DRPolicies, DRClusters and DRPlacementControls over the fleet, and writes nothing. Other
        kinds are left out. DRPlacementControls need the right to list them: in all namespaces, or in the one
        namespace that they are all in. A body above 1 MiB answers 413, and one with nothing to judge 400.
      parameters:
        - name: namespace
          in: query
          description: The namespace of a DRPlacementControl that names none.
          schema: {type: string, minLength: 1, maxLength: 63}
        - $ref: '#/components/parameters/At'
      requestBody:
        required: true
        description: Documents or Lists, in YAML or JSON. The Content-Type is not looked at.
        content:
          application/yaml:
            schema: {type: string, format: binary}
      responses:
        '200':
          description: The verdict on each object.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Validation'}
        default: {$ref: '#/components/responses/Failure'}
  /actions:
    get:
      operationId: listActions
      x-traits: [unshared, needsApplications]
      summary: The failovers, relocations and tests of a period
      description: >-
        The newest first. Needs the rights to list all ManagedClusters, and DRPlacementControls.
      parameters:
        - $ref: '#/components/parameters/PeriodSince'
        - $ref: '#/components/parameters/PeriodUntil'
        - $ref: '#/components/parameters/ApplicationNamespace'
        - $ref: '#/components/parameters/ApplicationSelector'
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The failovers, relocations and tests of a period.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ActionList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /audit:
    get:
      operationId: getAudit
      x-traits: [unshared, needsApplications]
      summary: How each application stood against its objectives in a period
      description: >-
        The worst first. Needs the rights of /actions.
      parameters:
        - $ref: '#/components/parameters/PeriodSince'
        - $ref: '#/components/parameters/PeriodUntil'
        - $ref: '#/components/parameters/ApplicationNamespace'
        - $ref: '#/components/parameters/ApplicationSelector'
      responses:
        '200':
          description: How each application stood against its objectives in a period.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Audit'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /diff:
    get:
      operationId: getDiff
      x-traits: [unshared, steady, listsApplications]
      summary: What got worse and what got better between two moments
      description: >-
        Needs the right to list all ManagedClusters. A moment before the kept history answers 410.
      parameters:
        - name: from
          in: query
          required: true
          description: A revision, an RFC 3339 time, or a span back from now.
          schema: {type: string, minLength: 1, example: 2h}
        - name: to
          in: query
          description: The same. Unset means now.
          schema: {type: string, minLength: 1}
      responses:
        '200':
          description: What differs.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Diff'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /applications:
    get:
      operationId: listApplications
      x-traits: [needsApplications]
      summary: The protected applications, and whether each would come back
      description: >-
        One per DRPlacementControl, sorted by namespace and name. Needs the right to list DRPlacementControls: in all
        namespaces, or in the one that is asked for.
      parameters:
        - name: cluster
          in: query
          description: Only applications that run on this cluster. A name that nothing has answers 404.
          schema: {type: string, minLength: 1}
        - name: policy
          in: query
          description: Only applications under this DRPolicy.
          schema: {type: string, minLength: 1}
        - name: namespace
          in: query
          description: Only DRPlacementControls in this namespace.
          schema: {type: string, minLength: 1, maxLength: 63}
        - $ref: '#/components/parameters/ApplicationSelector'
        - name: protection
          in: query
          description: Only applications with this protection.
          schema: {$ref: '#/components/schemas/Protection'}
        - name: rpo
          in: query
          description: Only applications with this rpo.
          schema: {$ref: '#/components/schemas/RPO'}
        - name: sort
          in: query
          description: With lag, those that are furthest behind come first, and those whose rpo is Met follow by name. The worst protection comes first.
          schema: {type: string, enum: [name, lag, cluster, protection]}
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The protected applications, and whether each would come back.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ApplicationList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /applications/{namespace}/{name}:
    get:
      operationId: getApplication
      x-traits: [narrow, needsApplications]
      summary: One application
      description: >-
        Needs the right to list DRPlacementControls in its namespace. One that runs on a hidden cluster answers 404.
      parameters:
        - {name: namespace, in: path, required: true, description: The DRPlacementControl's namespace., schema: {type: string, minLength: 1}}
        - {name: name, in: path, required: true, description: Its name., schema: {type: string, minLength: 1}}
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: One application.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Application'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /policies:
    get:
      operationId: listPolicies
      x-traits: [steady]
      summary: The DRPolicies
      description: >-
        Those whose clusters the caller may all see, sorted by name.
      parameters:
        - name: cluster
          in: query
          description: Only policies of this cluster.
          schema: {type: string, minLength: 1}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [name, mode, state]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The DRPolicies.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PolicyList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /coverage:
    get:
      operationId: listCoverage
      x-traits: [steady, needsApplications]
      summary: What has no DR at all
      description: >-
        Each namespace with PVCs, but for the platform's own, by cluster. It needs the right to list all applications.
      parameters:
        - name: cluster
          in: query
          description: Only this cluster.
          schema: {type: string, minLength: 1}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [cluster, namespace]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The namespaces.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CoverageList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /summary:
    get:
      operationId: getSummary
      x-traits: [namesApplications]
      summary: The fleet in one screen
      description: >-
        Counts of what the caller may see, and the worst findings.
      parameters:
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: The fleet in one screen.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Summary'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /providers:
    get:
      operationId: listProviders
      x-traits: [steady, storageOnly]
      summary: Every provider
      description: >-
        One per odf-info key that parses, external ones too, or one from legacy claims. Sorted by cluster, namespace
        and name.
      parameters:
        - name: cluster
          in: query
          description: Only providers on this cluster.
          schema: {type: string, minLength: 1}
        - name: fsid
          in: query
          description: Only providers of this Ceph cluster.
          schema: {type: string, minLength: 1}
        - name: deploymentType
          in: query
          description: Only providers of this type.
          schema: {type: string, enum: [internal, external]}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last. The worst health comes first.
          schema: {type: string, enum: [cluster, name, version, health]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Every provider.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ProviderList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /clients:
    get:
      operationId: listClients
      x-traits: [steady, storageOnly]
      summary: Every client that a provider lists
      description: >-
        Sorted by provider, cluster and name.
      parameters:
        - name: cluster
          in: query
          description: Only clients on this cluster.
          schema: {type: string, minLength: 1}
        - name: provider
          in: query
          description: Only clients of the providers on this cluster.
          schema: {type: string, minLength: 1}
        - name: resolution
          in: query
          description: Only clients with this resolution.
          schema: {$ref: '#/components/schemas/Resolution'}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [provider, cluster, name]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: Every client that a provider lists.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClientList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /pairs:
    get:
      operationId: listPairs
      x-traits: [steady]
      summary: The DR pairs that exist
      description: >-
        One per two clusters that a MirrorPeer or DRPolicy names, sorted by their names.
      parameters:
        - name: cluster
          in: query
          description: Only pairs with this cluster as a side.
          schema: {type: string, minLength: 1}
        - name: mode
          in: query
          description: Only pairs in this mode.
          schema: {$ref: '#/components/schemas/Mode'}
        - name: linkPairs
          in: query
          description: The most pairs to list in each providerLink, which each of its pairs repeats. It is 10 if unset.
          schema: {type: integer, minimum: 0, maximum: 1000000}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [clusters, mode, ready, applications]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The DR pairs that exist.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PairList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /topology:
    get:
      operationId: getTopology
      x-traits: [steady]
      summary: The graph of the fleet
      description: >-
        Clusters are the nodes. Edges join providers to their remote clients, the sides of a pair, and providers
        that mirror for their clients.
      parameters:
        - name: cluster
          in: query
          description: Only the connected part that holds this cluster.
          schema: {type: string, minLength: 1}
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: The graph of the fleet.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Topology'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /findings:
    get:
      operationId: listFindings
      x-traits: [namesApplications]
      summary: What is wrong in the fleet
      description: >-
        Sorted by severity, code and clusters.
      parameters:
        - name: cluster
          in: query
          description: Only findings that touch this cluster. A name that nothing has answers 404.
          schema: {type: string, minLength: 1}
        - name: code
          in: query
          description: Only findings with this code.
          schema: {$ref: '#/components/schemas/FindingCode'}
        - name: severity
          in: query
          description: Only findings of this severity.
          schema: {$ref: '#/components/schemas/FindingSeverity'}
        - $ref: '#/components/parameters/Search'
        - name: sort
          in: query
          description: The first is the default. Null comes last.
          schema: {type: string, enum: [severity, code, applications]}
        - $ref: '#/components/parameters/Order'
        - $ref: '#/components/parameters/At'
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: What is wrong in the fleet.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FindingList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /mco/client-info:
    get:
      operationId: getClientInfo
      x-traits: [steady, storageOnly]
      summary: MCO's odf-client-info
      description: >-
        The same keys and the same JSON strings as the Multicluster Orchestrator writes, with no removed entries and
        no size cap.
      parameters:
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: MCO's odf-client-info.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClientInfo'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /mco/client-info/{key}:
    get:
      operationId: getClientInfoEntry
      x-traits: [narrow, steady, storageOnly]
      summary: One entry of MCO's odf-client-info
      description: >-
        The data holds that one key.
      parameters:
        - name: key
          in: path
          required: true
          description: The client's cluster and name, joined by an underscore.
          schema: {type: string, minLength: 1, example: hosted-1_storage-client}
        - $ref: '#/components/parameters/At'
      responses:
        '200':
          description: One entry of MCO's odf-client-info.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ClientInfo'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /changes:
    get:
      operationId: listChanges
      x-traits: [live, steady]
      summary: The changes to stored facts
      description: >-
        Oldest first, up to the list's own revision. A page also ends at about 3 MiB. Needs the right to list all ManagedClusters. A revision that
        was pruned, or that belongs to a lost database, answers 410.
      parameters:
        - name: since
          in: query
          description: >-
            Only changes after this revision, RFC 3339 time, or span back from now such as 2h. Unset means all that
            are kept.
          schema: {type: string, minLength: 1}
        - name: until
          in: query
          description: Only changes up to this revision, time or span. Unset means now.
          schema: {type: string, minLength: 1}
        - name: cluster
          in: query
          description: Only facts that name this cluster.
          schema: {type: string, minLength: 1}
        - name: kind
          in: query
          description: Only facts of this kind.
          schema: {$ref: '#/components/schemas/FactKind'}
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Continue'
      responses:
        '200':
          description: The changes to stored facts.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChangeList'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
  /watch:
    get:
      operationId: watchChanges
      x-traits: [stream]
      summary: The changes as server-sent events
      description: >-
        Each event's data is a Change, and its id resumes the stream just after it. Comments keep the connection
        alive. A stream that cannot go on ends with an event of type `error`, whose data is a Problem. Rights and
        410 are as for /changes.
      parameters:
        - name: since
          in: query
          description: Start after this revision, event id, time or span. Unset means now.
          schema: {type: string, minLength: 1}
        - name: Last-Event-ID
          in: header
          description: The id of the last event received. It overrides since.
          schema: {type: string}
        - name: cluster
          in: query
          description: Only facts that name this cluster.
          schema: {type: string, minLength: 1}
        - name: kind
          in: query
          description: Only facts of this kind.
          schema: {$ref: '#/components/schemas/FactKind'}
      responses:
        '200':
          description: The changes as server-sent events.
          content:
            text/event-stream:
              schema: {type: string}
        default: {$ref: '#/components/responses/Failure'}
  /watch/view:
    get:
      operationId: watchView
      x-traits: [stream]
      summary: A stream that says only that the caller's own view has changed
      description: >-
        Any caller may ask. Each event's data is a ViewChange, and its id is that view. The first comes at once, unless
        Last-Event-ID names the present view, and then at most one a second. Sync times and lags that only tick give
        none. Keep-alives and errors are as for /watch.
      parameters:
        - name: Last-Event-ID
          in: header
          description: The id of the last event received.
          schema: {type: string}
        - $ref: '#/components/parameters/ApplicationNamespace'
        - $ref: '#/components/parameters/ApplicationSelector'
      responses:
        '200':
          description: Server-sent events.
          content:
            text/event-stream:
              schema: {type: string}
        default: {$ref: '#/components/responses/Failure'}
  /status:
    get:
      operationId: getStatus
      x-traits: [narrow, live, steady]
      summary: The state of the service
      description: >-
        Answers even before there is a snapshot.
      responses:
        '200':
          description: The state of the service.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Status'}
        '304': {$ref: '#/components/responses/NotModified'}
        default: {$ref: '#/components/responses/Failure'}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: A token that the hub's API server accepts.}
  parameters:
    Name: {name: name, in: path, required: true, description: The ManagedCluster's name., schema: {type: string, minLength: 1}}
    At:
      name: at
      in: query
      description: >-
        Answer as of this time. Needs the right to list all ManagedClusters. A time before the kept history answers
        410. A time in the future means now, and the answer then has a Warning header.
      schema: {type: string, format: date-time, example: '2026-03-01T08:30:00Z'}
    LostClusters:
      name: clusters
      in: query
      description: The names of lost clusters, with commas between them.
      schema: {type: string, minLength: 1, example: 'east,east-apps'}
    LostLabels:
      name: labelSelector
      in: query
      description: A Kubernetes label selector of lost clusters.
      schema: {type: string, minLength: 1, example: region=east}
    LostDown: {name: down, in: query, description: Every cluster that is not available is lost., schema: {type: boolean}}
    ApplicationSelector:
      name: applicationSelector
      in: query
      description: Only DRPlacementControls with these labels. An impact, a runbook or an audit answers 404 if none has them.
      schema: {type: string, minLength: 1, example: tier=1}
    PeriodSince:
      name: since
      in: query
      description: An RFC 3339 time, or a span back from now. Unset means as far as the history goes.
      schema: {type: string, minLength: 1, example: 90d}
    PeriodUntil:
      name: until
      in: query
      description: The same. Unset means now.
      schema: {type: string, minLength: 1}
    ApplicationNamespace:
      name: namespace
      in: query
      description: Only DRPlacementControls in this namespace. The right to list them there is then enough.
      schema: {type: string, minLength: 1, maxLength: 63}
    Search:
      name: q
      in: query
      description: Only items with this text in a name, a client's name or an ID, in either case.
      schema: {type: string, maxLength: 253}
    Order: {name: order, in: query, description: desc reverses the list., schema: {$ref: '#/components/schemas/SortOrder'}}
    Limit: {name: limit, in: query, description: The most items on a page., schema: {type: integer, minimum: 1, maximum: 5000, default: 500}}
    Continue:
      name: continue
      in: query
      description: The token from the page before. Send the same filters with it. All pages come from one revision.
      schema: {type: string}
  responses:
    NotModified:
      description: The answer still has the ETag given in If-None-Match.
      headers:
        ETag: {schema: {type: string}}
        Collected-At: {schema: {type: string, format: date-time}}
    Failure:
      description: |
        400 a bad parameter; 401 no token or a bad one; 403 a missing right; 404 no such cluster or key;
        410 a revision or time that is no longer kept; 413 a body that is too large;
        429 too many requests or unread answers, with Retry-After;
        500 a fault of the service; 503 no snapshot yet, or the caller or the past cannot be looked up now.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  schemas:
    Problem:
      description: An RFC 9457 problem document.
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause.}
      example: {type: 'about:blank', title: Not Found, status: 404, detail: 'there is no cluster "eest"'}
    Revision: {type: string, description: An opaque name for one state of the stored facts., example: 42-9f3c61d07ab2e845}
    Current:
      type: boolean
      description: >-
        False once the facts are a minute old, and for a past time at which nothing was being collected. Protected then
        reads Unknown, and a failover's ready true reads null.
    SortOrder: {type: string, enum: [asc, desc], description: The direction of a list.}
    Params:
      description: >-
        The values in a message, by name, so that a UI can word it itself. cause tells apart the wordings of one code.
        Several values of one name have commas between them, and a name that is hidden is left out. docs/codes.md
        lists them.
      type: object
      additionalProperties: {type: string}
    Role: {type: string, enum: [provider, client], description: What a cluster does. One with a local client has both roles.}
    State:
      type: string
      enum: [Reported, Unparsable, ClientOnly, ConfigMapMissing, AwaitingReport, NoStorage, Unknown]
      description: What is known of a cluster's storage. docs/concepts.md explains each.
    Source: {type: string, enum: [Agent, View, Claims, ClientInfo, None], description: Where a cluster's facts come from. The best is first.}
    Mode: {type: string, enum: [RDR, MDR], description: Regional-DR (asynchronous) or Metro-DR (synchronous).}
    Resolution: {type: string, enum: [Managed, Unmanaged, Ambiguous], description: 'Whether one, no, or several ManagedClusters have the client''s cluster ID.'}
    Cluster:
      description: A ManagedCluster, and how much is known of its storage.
      type: object
      required: [name, id, labels, claims, available, availabilityUnknown, roles, state, explanation, source, stale, staleSince, observedAt, storageClasses,
        version, provider, clientName, health, paired, partners]
      properties:
        name: {type: string}
        id: {type: string, nullable: true, description: The OpenShift cluster ID.}
        labels: {type: object, additionalProperties: {type: string}}
        claims: {type: object, additionalProperties: {type: string}, description: The ClusterClaims that reached the hub.}
        available: {type: boolean, description: Whether the hub's Available condition is True.}
        availabilityUnknown: {type: boolean, description: 'There is no such condition, as after a restore or in a partial dump.'}
        roles: {type: array, items: {$ref: '#/components/schemas/Role'}}
        state: {$ref: '#/components/schemas/State'}
        explanation: {type: string, nullable: true, description: Why the cluster is shown without a provider of its own.}
        source: {$ref: '#/components/schemas/Source'}
        stale: {type: boolean, description: 'Whether these are the last known facts, of its own source or of its provider''s.'}
        staleSince: {type: string, format: date-time, nullable: true}
        observedAt: {type: string, format: date-time, nullable: true, description: When the content last changed.}
        storageClasses: {type: array, items: {$ref: '#/components/schemas/StorageClass'}, description: As the agent reports them. Empty without an agent.}
        provider: {allOf: [{$ref: '#/components/schemas/ProviderRef'}], nullable: true, description: 'Where its data lies: on itself or on a remote provider. With several, the first that is not stale.'}
        clientName: {type: string, nullable: true, description: Its name as a client of that provider.}
        version: {type: string, nullable: true, description: That provider's ODF version.}
        health:
          type: string
          nullable: true
          description: >-
            Ceph's health there, or HEALTH_ERR if its storage has failed in another way. Null without the agent on the
            provider, and for stale facts unless they show a failure.
        paired: {type: boolean, nullable: true, description: A MirrorPeer or DRPolicy names it. Null while those cannot be listed.}
        partners: {type: array, items: {type: string}, description: The other clusters that those name and the caller may see.}
      example:
        name: east
        id: 89a5d8a3-eaf9-5479-ad38-483dd07a64bb
        labels: {region: east}
        claims: {odfinfo.odf.openshift.io: openshift-storage/odf-info}
        available: true
        availabilityUnknown: false
        roles: [provider, client]
        state: Reported
        explanation: null
        source: Agent
        stale: false
        staleSince: null
        observedAt: '2026-03-01T08:30:00Z'
        storageClasses: [{name: ceph-rbd, provisioner: openshift-storage.rbd.csi.ceph.com, storageId: 5e1c0a}]
        provider: {cluster: east, namespace: openshift-storage, name: ocs-storagecluster, hidden: false}
        clientName: ocs-storagecluster
        version: 4.21.2-rhodf
        health: HEALTH_OK
        paired: true
        partners: [west]
    StorageClass:
      description: A class that applications could be protected on.
      type: object
      required: [name, provisioner, storageId]
      properties:
        name: {type: string}
        provisioner: {type: string}
        storageId: {type: string, nullable: true, description: Ramen's storageid label.}
    Provider:
      description: A StorageCluster.
      type: object
      required: [cluster, namespace, name, version, deploymentType, fsid, endpoint, publicEndpoint, pools, peers, phase, health, stale]
      properties:
        cluster: {type: string}
        namespace: {type: string, nullable: true, description: ODF 4.14's claims do not give it.}
        name: {type: string}
        version: {type: string, nullable: true}
        deploymentType: {type: string, nullable: true, description: internal or external. Legacy claims do not give it.}
        fsid: {type: string, nullable: true, description: The Ceph cluster's ID.}
        endpoint: {type: string, nullable: true}
        publicEndpoint: {type: string, nullable: true, description: The address exported to other sites.}
        pools: {type: array, items: {$ref: '#/components/schemas/Pool'}}
        peers: {type: array, items: {$ref: '#/components/schemas/StorageClusterPeer'}, description: Needs the agent. Empty unless the caller may see all clusters.}
        phase: {type: string, nullable: true, description: The StorageCluster's phase. Needs the agent.}
        health: {type: string, nullable: true, description: Ceph's health. Needs the agent.}
        stale: {type: boolean}
      example:
        cluster: east
        namespace: openshift-storage
        name: ocs-storagecluster
        version: 4.21.2-rhodf
        deploymentType: internal
        fsid: 52b19060-3bd1-54d3-9324-6c20809e8502
        endpoint: '192.0.2.7:50051'
        publicEndpoint: 'east.example.test:50051'
        pools: [{name: ocs-storagecluster-cephblockpool, mirrorEnabled: true, mirroringHealth: OK}]
        peers: [{name: west-peer, state: Peered}]
        phase: Ready
        health: HEALTH_OK
        stale: false
    Pool:
      description: A CephBlockPool.
      type: object
      required: [name, mirrorEnabled, mirroringHealth]
      properties:
        name: {type: string}
        mirrorEnabled: {type: boolean}
        mirroringHealth: {type: string, nullable: true, description: Needs the agent.}
    StorageClusterPeer:
      description: A provider's peering with a remote one.
      type: object
      required: [name, state]
      properties:
        name: {type: string}
        state: {type: string, nullable: true}
    ProviderRef:
      description: Names a provider. If the caller may not see its cluster, the names are null.
      type: object
      required: [cluster, namespace, name, hidden]
      properties:
        cluster: {type: string, nullable: true}
        namespace: {type: string, nullable: true}
        name: {type: string, nullable: true}
        hidden: {type: boolean}
    Client:
      description: A StorageClient, as its provider lists it.
      type: object
      required: [name, clientId, clusterId, cluster, resolution, local, confirmed, state, mirroringHealth, provider, stale, hidden]
      properties:
        name: {type: string, nullable: true}
        clientId: {type: string, nullable: true}
        clusterId: {type: string, nullable: true, description: An unmanaged client's is null unless the caller may see all clusters.}
        cluster: {type: string, nullable: true, description: 'The ManagedCluster with that ID, if there is exactly one.'}
        resolution: {$ref: '#/components/schemas/Resolution'}
        local: {type: boolean, description: Whether it runs on its provider's own cluster.}
        confirmed: {type: boolean, nullable: true, description: Whether its cluster's agent reports a StorageClient with this UID. Null without an agent or a clientId.}
        state: {type: string, nullable: true, description: The StorageConsumer's state. Needs the agent on the provider.}
        mirroringHealth: {type: string, nullable: true, description: The worst of its RADOS namespaces. Needs that agent and ODF 4.19.}
        provider: {$ref: '#/components/schemas/ProviderRef'}
        stale: {type: boolean, description: As stale as its provider.}
        hidden: {type: boolean, description: The caller may not see the client's cluster; the names and IDs are then null.}
      example:
        name: storage-client
        clientId: 53cb9bda-5ca8-5d99-8680-aee999521d9f
        clusterId: 0dbd9141-e52b-5ed1-9513-f08a6fe96303
        cluster: hosted-1
        resolution: Managed
        local: false
        confirmed: true
        state: Ready
        mirroringHealth: OK
        provider: {cluster: east, namespace: openshift-storage, name: ocs-storagecluster, hidden: false}
        stale: false
        hidden: false
    ReasonCode:
      description: Why a pairing, a failover or a manifest is blocked or doubtful. docs/codes.md explains each.
      type: string
      enum: [ActionInProgress, ActionNotStarted, ActionRefused, AgentNotReporting, AlreadyPaired,
        AmbiguousIdentity, ApplicationConflict, ApplicationDeleting, ApplicationError, CannotFence,
        CannotTest, CaptureBehind, ClassMissingOnTarget, ClientInfoOutOfDate, ClusterDenied,
        ClusterDetaching, ClusterNotInPolicy, DRClusterMissing, DanglingPeerRef, DuplicateManifest,
        DuplicateMirrorPeer, EvidenceMissing, ExternalRDR, FenceFailed, FenceFirst,
        HomeDown, HomeInvalid, HubDown, HubOperatorStopped, ImmutableField,
        IntervalTooLong, InvalidManifest, KindUnknown, MCOVersionUnknown, MetroPolicyConflict,
        MirrorPeerMissing, MirroringUnhealthy, MissingFSID, MixedStorageIDs, MultipleStorage,
        NetworkDegraded, NeverCaptured, NeverSynced, NoCommonStorageClass, NoLocalClient,
        NoPublicEndpoint, NoReplicationClass, NoStorage, NoVolumes, NotDROptimized,
        NotInSync, NotJoined, NotProtected, ObjectsNotCaptured, PairDeleting,
        PairExists, PairModeMismatch, PairNotReady, Paused, PeerKindMismatch,
        PeerNotReady, PlacementMissing, PolicyConflict, PolicyDeleting, PolicyMissing,
        PolicyNotValidated, ProviderAlreadyPeered, ReadinessUnknown, ReplicationGroupSplit, SharedProvider,
        SourceDown, Stale, StorageClassesUnknown, StorageIDsDiffer, StorageUnhealthy,
        SyncBehind, TargetDown, TargetFenced, TargetGroupNotReady, TargetHidden,
        TargetInvalid, TargetProviderDown, TargetServiceDown, TargetStorageDown, TestInProgress,
        TwoPrimaries, UnexpectedAction, UnknownToMCO, UnreadableAnnotation, VersionMismatch,
        VersionSkew, VolumeLeftOut, VolumeUnhealthy]
    ReasonSeverity: {type: string, enum: [blocker, warning], description: Only a blocker makes the answer negative.}
    Reason:
      description: One thing that stands in the way.
      type: object
      required: [code, severity, cluster, message, params, remedy]
      properties:
        accepted: {type: boolean, description: The application's annotation accepts this warning., x-go-type-skip-optional-pointer: true}
        code: {$ref: '#/components/schemas/ReasonCode'}
        severity: {$ref: '#/components/schemas/ReasonSeverity'}
        cluster: {type: string, nullable: true, description: The side that it is about. Null if it is about both.}
        message: {type: string}
        # A pointer in Go, since a map would keep programs from comparing two reasons.
        params: {allOf: [{$ref: '#/components/schemas/Params'}], x-go-type: '*Params'}
        remedy: {type: string}
      example: {code: NotJoined, severity: blocker, cluster: west, message: west has not joined the hub., params: {cluster: west}, remedy: Finish importing the cluster.}
    Pairing:
      description: The verdict on two clusters.
      type: object
      required: [clusters, eligible, paired, mode, reasons, mirrorPeer, drPolicy]
      properties:
        clusters: {type: array, items: {type: string}, description: 'The two names, sorted.'}
        eligible: {type: boolean, description: No reason is a blocker.}
        paired: {type: boolean, description: A MirrorPeer or DRPolicy already names these two.}
        mode: {allOf: [{$ref: '#/components/schemas/Mode'}], nullable: true, description: Null when a side has no single FSID.}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}, description: Blockers first.}
        mirrorPeer: {allOf: [{$ref: '#/components/schemas/MirrorPeerManifest'}], nullable: true, description: Null unless eligible and not yet peered.}
        drPolicy: {allOf: [{$ref: '#/components/schemas/DRPolicyManifest'}], nullable: true, description: Null unless eligible and no such policy exists.}
      example:
        clusters: [east, west]
        eligible: true
        paired: false
        mode: RDR
        reasons: []
        mirrorPeer:
          apiVersion: multicluster.odf.openshift.io/v1alpha1
          kind: MirrorPeer
          metadata: {name: east-west-1c9f02ab}
          spec:
            type: async
            manageS3: true
            items:
              - {clusterName: east, storageClusterRef: {name: ocs-storagecluster}}
              - {clusterName: west, storageClusterRef: {name: ocs-storagecluster}}
        drPolicy:
          apiVersion: ramendr.openshift.io/v1alpha1
          kind: DRPolicy
          metadata: {name: east-west-1c9f02ab-5m}
          spec: {drClusters: [east, west], schedulingInterval: 5m}
    ManifestMetadata:
      description: The name of an object to create.
      type: object
      required: [name]
      properties:
        name: {type: string}
    MirrorPeerManifest:
      description: A MirrorPeer, ready to apply on the hub.
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {$ref: '#/components/schemas/ManifestMetadata'}
        spec: {$ref: '#/components/schemas/MirrorPeerSpec'}
    MirrorPeerSpec:
      description: As in MCO's CRD.
      type: object
      required: [type, manageS3, items]
      properties:
        type: {type: string}
        manageS3: {type: boolean}
        items: {type: array, items: {$ref: '#/components/schemas/MirrorPeerItem'}}
    MirrorPeerItem:
      description: One side of a MirrorPeer.
      type: object
      required: [clusterName, storageClusterRef]
      properties:
        clusterName: {type: string}
        storageClusterRef: {$ref: '#/components/schemas/StorageClusterRef'}
    StorageClusterRef:
      description: A client's name, or a StorageCluster's name and namespace.
      type: object
      required: [name]
      properties:
        name: {type: string}
        namespace: {type: string}
    DRPolicyManifest:
      description: A DRPolicy, ready to apply on the hub.
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string}
        kind: {type: string}
        metadata: {$ref: '#/components/schemas/ManifestMetadata'}
        spec: {$ref: '#/components/schemas/DRPolicySpec'}
    DRPolicySpec:
      description: As in Ramen's CRD.
      type: object
      required: [drClusters, schedulingInterval]
      properties:
        drClusters: {type: array, items: {type: string}}
        schedulingInterval: {type: string}
    Candidate:
      description: A possible partner.
      type: object
      required: [cluster, eligible, mode, site, reasons, details]
      properties:
        cluster: {type: string}
        eligible: {type: boolean, description: It is false only with eligible=all.}
        mode: {type: string, enum: [RDR, MDR, Unknown], x-go-type: Mode, description: Only one that is not eligible can be Unknown.}
        details: {allOf: [{$ref: '#/components/schemas/Cluster'}], description: Its row in the lean view of /clusters.}
        site: {type: string, nullable: true, description: The value of its siteLabel or else of its provider's.}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}, description: Those of the pairing.}
    Impact:
      description: What is hit if some clusters are lost.
      type: object
      required: [severity, worstDataLossSeconds, progress, lost, lostState, mayBeDown, clusters, unmanagedClients, applications, applicationCount, exposed, exposedCount, hubLost,
        description, applicationsKnown, collectedAt, current]
      properties:
        severity: {$ref: '#/components/schemas/ImpactSeverity'}
        worstDataLossSeconds: {type: integer, nullable: true, description: Of the applications that have not left. Null if that of one is not known.}
        progress: {type: object, additionalProperties: {type: integer}, description: The applications by their progress. A value that none has is left out.}
        description: {type: string, description: 'For a person: whether the loss has happened. Its wording may change.'}
        collectedAt: {type: string, format: date-time, nullable: true, description: When the facts were last known to match the hub. The ETag leaves it out.}
        current: {$ref: '#/components/schemas/Current'}
        applicationsKnown: {type: boolean, description: 'False if their kind is not served, or not in the files.'}
        lost: {type: array, items: {type: string}, description: 'The clusters that were chosen, by name.'}
        lostState: {allOf: [{$ref: '#/components/schemas/LossState'}], nullable: true, description: Null if nothing is lost.}
        mayBeDown: {type: array, items: {type: string}, description: 'With down, the clusters whose availability is not known. They are not taken for lost.'}
        clusters: {type: array, items: {$ref: '#/components/schemas/HitCluster'}}
        applications: {type: array, items: {$ref: '#/components/schemas/HitApplication'}, description: 'Those that are hit, and those that have failed over from these clusters. Empty without the right to list all DRPlacementControls.'}
        applicationCount: {type: integer}
        unmanagedClients: {type: array, items: {$ref: '#/components/schemas/Client'}, description: The clients that lose their storage and are no single ManagedCluster.}
        exposed: {type: array, items: {$ref: '#/components/schemas/ExposedApplication'}, description: It needs the same right as applications.}
        exposedCount: {type: integer}
        hubLost: {type: boolean, description: The hub is among the clusters that are hit.}
      example:
        lost: [east]
        lostState: Supposed
        mayBeDown: []
        unmanagedClients: []
        clusters: [{name: east, cause: Self, hidden: false}, {name: hosted-1, cause: Client, hidden: false}]
        applications: [{namespace: shop, name: cart, cluster: hosted-1, policy: hosted-5m, failoverTo: hosted-2, hidden: false, ready: true, reasons: [],
          lastSyncTime: '2026-03-01T08:29:00Z', lastCaptureTime: null, dataLossSeconds: 60, unchecked: [], state: Running, action: null, hasLeft: false,
          wave: 0, progress: NotMoved, dataLossIsBound: false, afterFencing: false}]
        severity: None
        worstDataLossSeconds: 60
        progress: {NotMoved: 1}
        applicationCount: 1
        exposed: [{namespace: shop, name: search, cluster: hosted-2, target: hosted-1}]
        exposedCount: 1
        hubLost: false
        description: 'This loss is supposed. Still available: east.'
        applicationsKnown: true
        collectedAt: '2026-03-01T08:30:00Z'
        current: true
    LossState:
      type: string
      enum: [Happened, Partial, Supposed, Unknown]
      description: Whether all, some or none of the lost clusters are down. Unknown if none is known to be, and one may be.
    ExposedApplication:
      description: An application that keeps running, and is left with no cluster to fail over to.
      type: object
      required: [namespace, name, cluster, target]
      properties:
        namespace: {type: string}
        name: {type: string}
        cluster: {type: string, description: Where it runs.}
        target: {type: string, nullable: true, description: The cluster that is hit. Null if the caller may not see it.}
    Cause: {type: string, enum: [Self, Client, Hosted], description: 'It is a lost cluster, a client of one, or has its control plane on a cluster that is hit.'}
    HitCluster:
      description: A cluster that loses its storage.
      type: object
      required: [name, cause, hidden]
      properties:
        name: {type: string, nullable: true}
        cause: {$ref: '#/components/schemas/Cause'}
        hidden: {type: boolean}
    HitApplication:
      description: A DRPlacementControl whose application runs on a hit cluster, or has failed over from one.
      type: object
      required: [afterFencing, namespace, name, cluster, policy, failoverTo, hidden, ready, reasons, lastSyncTime, dataLossSeconds, unchecked,
        state, action, hasLeft,
        lastCaptureTime, wave, progress, dataLossIsBound]
      properties:
        afterFencing: {type: boolean, description: 'All that stands before a failover is the fence of Metro-DR, which is a step and no fault.'}
        wave: {type: integer}
        progress: {$ref: '#/components/schemas/Progress'}
        dataLossIsBound: {type: boolean, description: 'The loss is at most that. The past keeps no sync time that was on time, unless a failover followed.'}
        lastCaptureTime: {type: string, format: date-time, nullable: true, description: When its Kubernetes objects were last captured. In the past it is null unless that was late.}
        state: {$ref: '#/components/schemas/WorkloadState'}
        action: {allOf: [{$ref: '#/components/schemas/ApplicationAction'}], nullable: true, description: Null unless one is asked for or under way.}
        hasLeft: {type: boolean, description: 'It serves on a cluster that is not hit. Nothing is left to judge, so failoverTo, ready and dataLossSeconds are null.'}
        namespace: {type: string}
        name: {type: string}
        cluster: {type: string, description: Where it runs.}
        policy: {type: string, nullable: true}
        failoverTo: {type: string, nullable: true, description: 'The other cluster of its policy. Null if that one, or its provider, is hit too or not Available.'}
        hidden: {type: boolean, description: 'The caller may not see the other cluster, so policy and failoverTo are null.'}
        ready: {type: boolean, nullable: true, description: Whether Ramen would act now. Null if unknown.}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}}
        lastSyncTime: {type: string, format: date-time, nullable: true, description: What was written since then would be lost.}
        dataLossSeconds:
          type: integer
          nullable: true
          description: >-
            How long a stretch of writes a failover would lose, rounded up to a minute: from the last sync until its
            cluster or storage became unavailable, or until now. 0 for Metro-DR, and null if it is not known.
        unchecked: {type: array, items: {$ref: '#/components/schemas/Link'}, description: The links that could not be seen.}
    StepState: {type: string, enum: [Todo, Running, Done, Failed], description: 'A step that is done keeps its place, and has no commands.'}
    ImpactSeverity:
      type: string
      enum: [None, Warning, Error]
      description: Error if an application is down, stuck or blocked. None only if the loss is supposed, and all are ready with no warning.
    RunbookAction: {type: string, enum: [failover, relocate, test], description: 'After a loss, as a planned move, or as a test beside the real copy.'}
    Direction: {type: string, enum: [failover, back], description: 'Away from the lost clusters, or home to them.'}
    Runbook:
      description: What to run on the hub, and what cannot go.
      type: object
      required: [revision, direction, action, lost, lostState, mayBeDown, steps, skipped,
        description, hiddenApplications, applicationsKnown, script, collectedAt, current]
      properties:
        description: {type: string, description: 'For a person: what it is for. Its wording may change.'}
        collectedAt: {type: string, format: date-time, nullable: true, description: When the facts were last known to match the hub. The ETag leaves it out.}
        current: {$ref: '#/components/schemas/Current'}
        applicationsKnown: {type: boolean, description: As in an impact.}
        hiddenApplications: {type: integer, description: 'The applications of these clusters that the caller may not list, in any namespace. The steps leave them out.'}
        script: {type: string, nullable: true, description: A POSIX shell script that runs the steps. Null unless it was asked for.}
        revision: {$ref: '#/components/schemas/Revision'}
        direction: {$ref: '#/components/schemas/Direction'}
        action: {$ref: '#/components/schemas/RunbookAction'}
        lost: {type: array, items: {type: string}, description: 'The clusters that were chosen, by name.'}
        lostState: {allOf: [{$ref: '#/components/schemas/LossState'}], nullable: true, description: Null if nothing is lost.}
        mayBeDown: {type: array, items: {type: string}, description: 'With down, the clusters whose availability is not known. They are not taken for lost.'}
        steps: {type: array, items: {$ref: '#/components/schemas/Step'}}
        skipped: {type: array, items: {$ref: '#/components/schemas/SkippedApplication'}}
    Step:
      description: One step of a runbook.
      type: object
      required: [state, id, title, manual, commands, applications, notes]
      properties:
        state: {$ref: '#/components/schemas/StepState'}
        id: {type: string, description: 'Names the step, whatever its number.'}
        title: {type: string}
        manual: {type: boolean, description: 'A person does it, on a managed cluster. It has no commands.'}
        commands: {type: array, items: {type: string}, description: 'Each is one line for a POSIX shell, and can be run again.'}
        applications: {type: array, items: {type: string}, description: Each as namespace/name.}
        notes: {type: array, items: {type: string}, description: What to know before the step.}
      example:
        id: fence/metro-a
        state: Todo
        title: Fence metro-a
        manual: false
        commands:
          - kubectl patch drcluster/metro-a --type=merge --patch '{"spec":{"clusterFence":"Fenced"}}'
        applications: [bank/ledger]
        notes: ['This cuts every workload on metro-a off from its storage, also those that do not fail over.']
    SkippedApplication:
      description: An application that the steps leave where it is.
      type: object
      required: [namespace, name, reasons, commands]
      properties:
        namespace: {type: string}
        name: {type: string}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}, description: Blockers first.}
        commands: {type: array, items: {type: string}, description: 'Its failover, commented out. Empty if it has nowhere to go, and on the way back.'}
    Validation:
      description: The verdict on manifests.
      type: object
      required: [revision, valid, objects]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        valid: {type: boolean, description: No reason is a blocker.}
        objects: {type: array, items: {$ref: '#/components/schemas/ValidatedObject'}, description: In the order of the body.}
      example:
        revision: 42-9f3c61d07ab2e845
        valid: false
        objects:
          - kind: DRPolicy
            namespace: null
            name: east-west-5m
            valid: false
            reasons: [{code: ImmutableField, severity: blocker, cluster: null, message: 'spec.schedulingInterval cannot be edited.',
              params: {field: schedulingInterval}, remedy: Keep the value that is applied.}]
    ValidatedObject:
      description: One MirrorPeer, DRPolicy, DRCluster or DRPlacementControl of the body.
      type: object
      required: [kind, namespace, name, valid, reasons]
      properties:
        kind: {type: string}
        namespace: {type: string, nullable: true}
        name: {type: string}
        valid: {type: boolean}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}, description: Blockers first.}
    Diff:
      description: What differs between two snapshots.
      type: object
      required: [from, to, appeared, cleared, applications]
      properties:
        from: {$ref: '#/components/schemas/Revision'}
        to: {$ref: '#/components/schemas/Revision'}
        appeared: {type: array, items: {$ref: '#/components/schemas/Finding'}, description: The findings that are new or more severe.}
        cleared: {type: array, items: {$ref: '#/components/schemas/Finding'}, description: 'Those that are gone or less severe, as they were.'}
        applications:
          type: array
          items: {$ref: '#/components/schemas/ApplicationDiff'}
          description: Those whose cluster or protection differs. Needs the right to list all DRPlacementControls.
    Trend:
      type: string
      enum: [Worse, Better, Moved, Added, Removed]
      description: Protection gets worse from Protected through AtRisk and Unknown to Unprotected. Moved leaves it as it was.
    ApplicationDiff:
      description: An application that differs.
      type: object
      required: [namespace, name, trend, before, after]
      properties:
        namespace: {type: string}
        name: {type: string}
        trend: {$ref: '#/components/schemas/Trend'}
        before: {allOf: [{$ref: '#/components/schemas/ApplicationState'}], nullable: true}
        after: {allOf: [{$ref: '#/components/schemas/ApplicationState'}], nullable: true}
    ApplicationState:
      description: An application at one moment.
      type: object
      required: [cluster, protection]
      properties:
        cluster: {type: string, nullable: true}
        protection: {$ref: '#/components/schemas/Protection'}
    WorkloadState:
      type: string
      enum: [Enrolling, Running, Down, Requested, Refused, FailingOver, Relocating, CleaningUp, Testing, Deleting, Unknown]
      description: What an application is doing. docs/concepts.md explains each.
    ActionType:
      type: string
      enum: [Failover, Relocate, Test]
      description: What was asked of Ramen. Test is a failover with dryRun.
    ApplicationAction:
      description: A failover, relocation or test.
      type: object
      required: [type, to, startedAt, step]
      properties:
        type: {$ref: '#/components/schemas/ActionType'}
        to: {type: string, nullable: true, description: 'Null if the spec names no cluster, or the caller may not see it.'}
        startedAt: {type: string, format: date-time, nullable: true, description: 'Null until Ramen begins, or if it gives no usable time.'}
        step: {type: string, nullable: true, description: Ramen's progression. Null until it begins.}
    RPO:
      type: string
      enum: [Met, Warning, Critical, NotApplicable, Unknown]
      description: >-
        Met up to two intervals since the last sync, Warning above two, and Critical past the objective, or with none
        from three. NotApplicable for
        Metro-DR, and where the storage sets its own pace.
    Protection:
      type: string
      enum: [Unprotected, Unknown, AtRisk, Protected]
      description: Whether an application would come back if its cluster were lost now. The first that fits applies.
    Link:
      type: string
      enum: [ApplicationStatus, RamenRelease, Placement, HubOperator, PolicyStatus, DRClusterStatus, Fencing,
        HomeAvailability, TargetAvailability, TargetGroup, TargetServices, MirrorPeer, CephHealth, StorageHealth,
        MirroringHealth, Network, Volumes, Objects, LastSync]
      description: A link of the chain between an application and its copy, in its order. docs/concepts.md explains each.
    CheckResult: {type: string, enum: [Passed, Warning, Failed, Unknown, NotApplicable], description: A check passes only on a state that it knows to be good.}
    Check:
      description: What one link shows. Protection, readiness, the reasons and the unchecked links all follow from these.
      type: object
      required: [link, result, message]
      properties:
        link: {$ref: '#/components/schemas/Link'}
        result: {$ref: '#/components/schemas/CheckResult'}
        message: {type: string, description: 'Its evidence, its faults, or what is missing.'}
    Failover:
      description: Whether Ramen would move an application now.
      type: object
      required: [afterFencing, to, ready, reasons]
      properties:
        afterFencing: {type: boolean, description: 'All that stands before a failover is the fence of Metro-DR, which is a step and no fault.'}
        to: {type: string, nullable: true, description: As failoverTo in an impact.}
        ready: {type: boolean, nullable: true, description: 'False with any blocker, and else null if something that it needs is unknown.'}
        reasons: {type: array, items: {$ref: '#/components/schemas/Reason'}, description: Blockers first.}
    Application:
      description: A DRPlacementControl, and what would happen if its cluster were lost.
      type: object
      required: [namespace, name, policy, mode, phase, progression, workloadNamespaces, cluster, lastSyncTime, interval,
        rpo, failover, protection, unchecked, hidden, state, action,
        lastCaptureTime, virtualMachines, labels, wave, objectives, lastTestedAt]
      properties:
        description: {type: string, description: 'For a person: whether it could fail over. Only in the answer about one application.', x-go-type-skip-optional-pointer: true}
        labels: {type: object, additionalProperties: {type: string}}
        wave: {type: integer, description: A runbook moves lower waves first.}
        objectives: {$ref: '#/components/schemas/Objectives'}
        lastTestedAt: {type: string, format: date-time, nullable: true, description: When the service last saw the copy of a test failover serve.}
        lastCaptureTime: {type: string, format: date-time, nullable: true, description: When its Kubernetes objects were last captured. In the past it is null unless that was late.}
        virtualMachines: {type: array, items: {type: string}, description: Those that its recipe lists.}
        volumes: {type: array, items: {$ref: '#/components/schemas/Volume'}, description: Only in the answer about one application., x-go-type-skip-optional-pointer: true}
        state: {$ref: '#/components/schemas/WorkloadState'}
        action: {allOf: [{$ref: '#/components/schemas/ApplicationAction'}], nullable: true, description: Null unless one is asked for or under way.}
        namespace: {type: string}
        name: {type: string}
        policy: {type: string, nullable: true}
        mode: {allOf: [{$ref: '#/components/schemas/Mode'}], nullable: true, description: Null without its policy.}
        phase: {type: string, nullable: true}
        progression: {type: string, nullable: true}
        workloadNamespaces: {type: array, items: {type: string}}
        cluster: {type: string, nullable: true, description: 'Where Ramen last deployed it, or else the preferred cluster.'}
        lastSyncTime:
          type: string
          format: date-time
          nullable: true
          description: When all its volumes were last in sync. In the past it is null unless the application was behind.
        interval: {type: string, nullable: true, description: Its policy's.}
        rpo: {$ref: '#/components/schemas/RPO'}
        failover: {$ref: '#/components/schemas/Failover'}
        protection: {$ref: '#/components/schemas/Protection'}
        unchecked: {type: array, items: {$ref: '#/components/schemas/Link'}, description: The links that could not be seen.}
        checks:
          type: array
          items: {$ref: '#/components/schemas/Check'}
          description: One for each link, in the order of the chain. Only in the answer about one application.
          x-go-type-skip-optional-pointer: true
        hidden: {type: boolean, description: 'The caller may not see the other cluster, so policy and failover.to are null.'}
      example:
        namespace: openshift-dr-ops
        name: shop
        policy: east-west-5m
        mode: RDR
        phase: Deployed
        progression: Completed
        workloadNamespaces: [shop]
        cluster: east
        state: Running
        action: null
        lastSyncTime: '2026-03-01T08:29:00Z'
        lastCaptureTime: '2026-03-01T08:27:00Z'
        virtualMachines: []
        labels: {tier: '1'}
        wave: 0
        objectives: {rpoSeconds: 900, rtoSeconds: null}
        lastTestedAt: null
        interval: 5m
        rpo: Met
        failover: {to: west, ready: true, afterFencing: false, reasons: []}
        protection: Protected
        unchecked: [Network]
        hidden: false
    ProtectionCounts:
      description: Applications by protection.
      type: object
      required: [Protected, AtRisk, Unprotected, Unknown]
      properties:
        Protected: {type: integer}
        AtRisk: {type: integer}
        Unprotected: {type: integer}
        Unknown: {type: integer}
    PolicyState:
      type: string
      enum: [Deleting, Conflict, NotValidated, Unknown, Validated]
      description: The first that fits applies. Ramen may call a policy that conflicts validated.
    PeerClass:
      description: A StorageClass that Ramen can protect under a policy.
      type: object
      required: [storageClass, mode, replicationId, offloaded]
      properties:
        storageClass: {type: string}
        mode: {$ref: '#/components/schemas/Mode'}
        replicationId: {type: string, nullable: true, description: Null for Metro-DR and where VolSync copies the volumes.}
        offloaded: {type: boolean, description: The storage replicates by itself.}
    Policy:
      description: A DRPolicy.
      type: object
      required: [labels, name, clusters, mode, interval, state, peerClasses, applications]
      properties:
        labels: {type: object, additionalProperties: {type: string}}
        name: {type: string}
        clusters: {type: array, items: {type: string}}
        mode: {$ref: '#/components/schemas/Mode'}
        interval: {type: string, nullable: true}
        state: {$ref: '#/components/schemas/PolicyState'}
        peerClasses: {type: array, items: {$ref: '#/components/schemas/PeerClass'}}
        applications: {$ref: '#/components/schemas/ProtectionCounts'}
    PairCounts:
      description: Pairs by whether they are ready.
      type: object
      required: [ready, notReady, unknown]
      properties:
        ready: {type: integer}
        notReady: {type: integer}
        unknown: {type: integer}
    ClusterCounts:
      description: ManagedClusters. One may count under several of the last three.
      type: object
      required: [total, down, stale, unknown]
      properties:
        total: {type: integer}
        down: {type: integer}
        stale: {type: integer}
        unknown: {type: integer, description: Those whose availability is not known.}
    FindingCounts:
      description: Findings by severity.
      type: object
      required: [error, warning, info]
      properties:
        error: {type: integer}
        warning: {type: integer}
        info: {type: integer}
    Summary:
      description: The fleet in one screen.
      type: object
      required: [revision, hub, applications, pairs, clusters, clustersDown, findings, worstFindings, unknownKinds,
        states, withoutTarget, listsApplications, collectedAt, current]
      properties:
        coverage: {allOf: [{$ref: '#/components/schemas/CoverageCounts'}], description: Absent without the right to list all applications.}
        collectedAt: {type: string, format: date-time, nullable: true, description: When the facts were last known to match the hub. The ETag leaves it out.}
        current: {$ref: '#/components/schemas/Current'}
        states: {type: object, additionalProperties: {type: integer}, description: Applications by state. A state that none has is left out.}
        withoutTarget: {type: integer, description: 'The applications that serve, and whose target or its provider is down. They count as Unprotected.'}
        listsApplications: {type: boolean, description: The caller may list DRPlacementControls across the hub.}
        hub: {type: string, nullable: true, description: The address of the API server of the hub that the facts come from.}
        revision: {$ref: '#/components/schemas/Revision'}
        applications: {$ref: '#/components/schemas/ProtectionCounts'}
        pairs: {$ref: '#/components/schemas/PairCounts'}
        clusters: {$ref: '#/components/schemas/ClusterCounts'}
        clustersDown: {type: array, items: {type: string}, description: 'The first 100, with those that DR depends on first.'}
        findings: {$ref: '#/components/schemas/FindingCounts'}
        worstFindings:
          type: array
          items: {$ref: '#/components/schemas/Finding'}
          description: Up to ten errors and warnings, by severity and then by the applications that they hit.
        unknownKinds:
          type: array
          items: {type: string}
          description: The kinds that cannot be listed, are not served, or of which the files hold no object. Their counts prove nothing.
    Pair:
      description: Two clusters that a MirrorPeer or DRPolicy names.
      type: object
      required: [clusters, sides, mode, ready, mirrorPeers, policies, applications, providerLink]
      properties:
        clusters: {type: array, items: {type: string}, description: 'The names that the caller may see, sorted.'}
        sides: {type: array, items: {$ref: '#/components/schemas/PairSide'}}
        mode: {$ref: '#/components/schemas/Mode'}
        ready: {type: boolean, nullable: true, description: 'Its MirrorPeers are done, its policies valid, and both sides up. Null while one of those is unknown.'}
        mirrorPeers: {type: array, items: {type: string}}
        policies: {type: array, items: {type: string}}
        applications: {type: integer, description: How many DRPlacementControls use its policies.}
        providerLink: {allOf: [{$ref: '#/components/schemas/ProviderLink'}], nullable: true, description: Null unless two known providers mirror for it.}
      example:
        clusters: [hosted-1, hosted-2]
        sides:
          - {cluster: hosted-1, hidden: false, available: true, stale: false, fenced: false, provider: {cluster: east, namespace: openshift-storage, name: ocs-storagecluster, hidden: false}}
          - {cluster: hosted-2, hidden: false, available: true, stale: false, fenced: false, provider: {cluster: west, namespace: openshift-storage, name: ocs-storagecluster, hidden: false}}
        mode: RDR
        ready: true
        mirrorPeers: [hosted]
        policies: [hosted-5m]
        applications: 3
        providerLink: {providers: [east, west], pairs: [[east, west], [hosted-1, hosted-2]], pairCount: 2}
    PairSide:
      description: One cluster of a pair. All but hidden is null for a hidden one.
      type: object
      required: [cluster, hidden, available, stale, fenced, provider]
      properties:
        cluster: {type: string, nullable: true}
        hidden: {type: boolean}
        available: {type: boolean, nullable: true, description: Null if there is no such ManagedCluster or it has no status.}
        stale: {type: boolean, nullable: true}
        fenced: {type: boolean, nullable: true, description: From its DRCluster.}
        provider: {allOf: [{$ref: '#/components/schemas/ProviderRef'}], nullable: true}
    ProviderLink:
      description: The mirroring between two providers, which all these pairs depend on.
      type: object
      required: [providers, pairs, pairCount]
      properties:
        providers: {type: array, items: {type: string}, description: The providers' clusters.}
        pairs: {type: array, items: {type: array, items: {type: string}}, description: As many as linkPairs allows.}
        pairCount: {type: integer, description: How many pairs depend on it.}
    Topology:
      description: The fleet as a graph.
      type: object
      required: [revision, nodes, edges]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        nodes: {type: array, items: {$ref: '#/components/schemas/Node'}}
        edges: {type: array, items: {$ref: '#/components/schemas/Edge'}}
      example:
        revision: 42-9f3c61d07ab2e845
        nodes:
          - {id: east, kind: Cluster, name: east, roles: [provider], state: Reported, available: true, stale: false, hidden: false}
          - {id: hosted-1, kind: Cluster, name: hosted-1, roles: [client], state: ClientOnly, available: true, stale: false, hidden: false}
        edges: [{kind: Client, from: east, to: hosted-1, mode: null, ready: null}]
    NodeKind:
      description: A ManagedCluster; a client with no single ManagedCluster; or a cluster that a pair names and the hub lacks.
      type: string
      enum: [Cluster, UnmanagedClient, AmbiguousClient, MissingCluster]
    Node:
      description: A cluster, or the far end of a link that is not one.
      type: object
      required: [id, kind, name, roles, state, available, stale, hidden]
      properties:
        id: {type: string, description: A cluster's name. The ids of other nodes hold a slash and mean nothing outside this answer.}
        kind: {$ref: '#/components/schemas/NodeKind'}
        name: {type: string, nullable: true}
        roles: {type: array, items: {$ref: '#/components/schemas/Role'}}
        state: {allOf: [{$ref: '#/components/schemas/State'}], nullable: true}
        available: {type: boolean, nullable: true}
        stale: {type: boolean}
        hidden: {type: boolean}
    EdgeKind:
      description: From a provider to its remote client; between the sides of a pair; or between providers that mirror for their clients.
      type: string
      enum: [Client, Pair, ProviderLink]
    Edge:
      description: A link between two nodes.
      type: object
      required: [kind, from, to, mode, ready]
      properties:
        kind: {$ref: '#/components/schemas/EdgeKind'}
        from: {type: string}
        to: {type: string}
        mode: {allOf: [{$ref: '#/components/schemas/Mode'}], nullable: true}
        ready: {type: boolean, nullable: true, description: Of a pair.}
    FindingCode:
      description: What is wrong. docs/codes.md explains each.
      type: string
      enum: [ActionNotStarted, ActionRefused, ActionStuck, AgentNotReporting, ApplicationConflict,
        ApplicationDeleting, ApplicationError, CannotFence, CaptureBehind, ClaimMissingOnHub,
        ClassMissingOnTarget, ClientInfoOutOfDate, ClusterDenied, ClusterDetaching, ClusterFenced,
        ClusterNotInPolicy, DRClusterMissing, DanglingPeerRef, DuplicateClusterID, DuplicateMirrorPeer,
        EvidenceMissing, FenceFailed, ForeignReport, HistoryThrottled, HomeInvalid,
        HubOnProtectedCluster, HubOperatorStopped, InfoOutOfDate, IntervalTooLong, KindNotListed,
        MirrorPeerMissing, MirroringUnhealthy, NetworkDegraded, NeverCaptured, NeverSynced,
        NoDRPartner, NoPublicEndpoint, NoReplicationClass, NoVolumes, NotProtected,
        ObjectsNotCaptured, PairModeMismatch, PairNotReady, PeerNotReady, PlacementMissing,
        PolicyConflict, PolicyDeleting, PolicyMissing, PolicyNotValidated, PolicyWithoutPeerClasses,
        StaleCluster, StorageUnhealthy, SyncBehind, TargetDependsOnHome, TargetGroupNotReady,
        TargetInvalid, TargetServiceDown, TestInProgress, TwoPrimaries, UnconfirmedClient,
        UnknownToMCO, UnmanagedClient, UnparsableInfo, UnreadableAnnotation, VersionMismatch,
        VolumeLeftOut, VolumeUnhealthy, WaitingForUser]
    FindingSeverity: {type: string, enum: [error, warning, info], description: How urgent a finding is.}
    Finding:
      description: One thing that is wrong.
      type: object
      required: [code, severity, clusters, hidden, message, params, remedy, applications, objects]
      properties:
        accepted: {type: boolean, description: 'The annotation of its applications accepts it, so it is only info.', x-go-type-skip-optional-pointer: true}
        code: {$ref: '#/components/schemas/FindingCode'}
        severity: {$ref: '#/components/schemas/FindingSeverity'}
        clusters: {type: array, items: {type: string}, description: All that it touches and the caller may see. Empty if it is about the whole fleet.}
        hidden: {type: boolean, description: It also touches a cluster that the caller may not see.}
        message: {type: string}
        params: {$ref: '#/components/schemas/Params'}
        remedy: {type: string}
        applications: {type: integer, description: How many applications it hits.}
        objects: {type: array, items: {$ref: '#/components/schemas/ObjectRef'}, description: 'What it is about, as far as the caller may see. At most 100.'}
      example: {code: NoDRPartner, severity: info, clusters: [east], hidden: false, message: east has storage and is in no DR pair.,
        params: {cluster: east}, remedy: Look at its candidates., applications: 0, objects: [{kind: ManagedCluster, namespace: null, name: east}]}
    ObjectRef:
      description: An object on the hub.
      type: object
      required: [kind, namespace, name]
      properties:
        kind: {type: string}
        namespace: {type: string, nullable: true}
        name: {type: string}
    ClientInfo:
      description: Entries of MCO's odf-client-info.
      type: object
      required: [revision, data, staleKeys]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        data: {type: object, additionalProperties: {type: string}, description: 'Each value is a JSON object, as a string.'}
        staleKeys: {type: array, items: {type: string}, description: The keys whose provider is stale.}
      example: {revision: 42-9f3c61d07ab2e845, data: {hosted-1_storage-client: '{"clusterId":"0dbd9141-…"}'}, staleKeys: []}
    FactKind: {type: string, enum: [Cluster, Provider, Client, MirrorPeer, DRPolicy, DRCluster, Application, MCO, MCOEntry, CollectorCondition], description: The kinds of stored fact.}
    Action: {type: string, enum: [Added, Modified, Removed], description: What happened to a fact.}
    Change:
      description: A change to one stored fact, not to each answer that is derived from it.
      type: object
      required: [revision, time, kind, key, action, summary, clusters, before, after]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        time: {type: string, format: date-time}
        kind: {$ref: '#/components/schemas/FactKind'}
        key: {type: string, description: Names the fact among those of its kind.}
        action: {$ref: '#/components/schemas/Action'}
        summary: {type: string, description: One line for a person. Its wording may change.}
        clusters: {type: array, items: {type: string}, description: The clusters that it is about.}
        before: {type: object, nullable: true, x-go-type: json.RawMessage, description: 'The fact as it was, in the schema that Facts gives for its kind. Null if it was added.'}
        after: {type: object, nullable: true, x-go-type: json.RawMessage, description: 'The fact as it is, in the same schema. Null if it was removed.'}
      example:
        revision: 42-9f3c61d07ab2e845
        time: '2026-03-01T08:30:00Z'
        kind: DRCluster
        key: east
        action: Modified
        summary: 'DRCluster east: phase Available → Fenced'
        clusters: [east]
        before: {name: east, fence: '', phase: Available, fenced: false}
        after: {name: east, fence: Fenced, phase: Fenced, fenced: true}
    Gap:
      description: A time in which nothing was collected. What changed in it is dated at its end, or is lost.
      type: object
      required: [from, to]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time, nullable: true, description: Null while it lasts.}
    ViewChange:
      description: Something that the caller may see has changed.
      type: object
      required: [view]
      properties:
        view: {type: string, description: An opaque name for all that the caller sees now.}
    Facts:
      description: >-
        The schema of a change's before and after, by its kind. In a fact, text that is not known is empty, and an empty
        list or map is null.
      type: object
      properties:
        Cluster: {$ref: '#/components/schemas/ClusterFact'}
        Provider: {$ref: '#/components/schemas/ProviderFact'}
        Client: {$ref: '#/components/schemas/ClientFact'}
        MirrorPeer: {$ref: '#/components/schemas/MirrorPeerFact'}
        DRPolicy: {$ref: '#/components/schemas/DRPolicyFact'}
        DRCluster: {$ref: '#/components/schemas/DRClusterFact'}
        Application: {$ref: '#/components/schemas/ApplicationFact'}
        MCO: {$ref: '#/components/schemas/MCOFact'}
        MCOEntry: {$ref: '#/components/schemas/MCOEntryFact'}
        CollectorCondition: {$ref: '#/components/schemas/CollectorConditionFact'}
    ClusterFact:
      description: A ManagedCluster, with what its source says of it.
      type: object
      required: [name, id, labels, claims, joined, available, availabilityUnknown, unavailableSince, hostedBy, network, source,
        stale, staleSince, observedAt, seenCurrent, keys, badKeys, infoMissing, infoWriter, foreignReportId, agent, deletedAt,
        denied, lostReport,
        viewsAreDown, annotations]
      properties:
        annotations: {allOf: [{$ref: '#/components/schemas/AnnotationsFact'}], nullable: true}
        viewsAreDown: {type: boolean, description: Its work-manager addon is not available.}
        denied: {type: boolean, description: The hub does not accept it.}
        lostReport:
          type: object
          nullable: true
          description: Set while an agent that has reported does not.
          required: [hadFailed, protection]
          properties:
            protection: {allOf: [{$ref: '#/components/schemas/ProtectionFact'}], nullable: true}
            hadFailed: {type: boolean, description: Its last report said that the cluster could not use its storage.}
        deletedAt: {type: string, format: date-time, nullable: true, description: It is being detached.}
        name: {type: string}
        id: {type: string}
        labels: {type: object, nullable: true, additionalProperties: {type: string}}
        claims: {type: object, nullable: true, additionalProperties: {type: string}}
        joined: {type: boolean}
        available: {type: boolean}
        availabilityUnknown: {type: boolean}
        unavailableSince: {type: string, format: date-time, nullable: true}
        hostedBy: {type: string, description: The cluster that runs its control plane.}
        network: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true, description: Its Submariner addon.}
        source: {type: string, description: A Source.}
        stale: {type: boolean}
        staleSince: {type: string, format: date-time, nullable: true}
        observedAt: {type: string, format: date-time, nullable: true}
        seenCurrent: {type: boolean, description: Its source has been current at some time.}
        keys: {type: integer, description: How many keys odf-info has.}
        badKeys: {type: array, nullable: true, items: {$ref: '#/components/schemas/BadKeyFact'}}
        infoMissing: {type: boolean, description: Its source looked for odf-info and did not find it.}
        infoWriter: {type: string, description: Who wrote the last odf-info that was seen.}
        foreignReportId: {type: string, description: The ID in a report that is another cluster's.}
        agent: {allOf: [{$ref: '#/components/schemas/AgentFact'}], nullable: true}
    ProviderFact:
      description: A StorageCluster.
      type: object
      required: [cluster, namespace, name, infoKey, version, deploymentType, fsid, endpoint, publicEndpoint, pools, phase,
        health, mirroringHealth, peers, drOptimized]
      properties:
        cluster: {type: string}
        namespace: {type: string}
        name: {type: string}
        infoKey: {type: string}
        version: {type: string}
        deploymentType: {type: string}
        fsid: {type: string}
        endpoint: {type: string}
        publicEndpoint: {type: string}
        pools: {type: array, nullable: true, items: {$ref: '#/components/schemas/PoolFact'}}
        phase: {type: string}
        health: {type: string}
        mirroringHealth: {type: string}
        peers: {type: array, nullable: true, items: {$ref: '#/components/schemas/StorageClusterPeerFact'}}
        drOptimized: {type: boolean, nullable: true}
    ClientFact:
      description: A client, as its provider lists it.
      type: object
      required: [providerCluster, providerNamespace, providerName, clusterId, name, ordinal, clientId, state, mirroringHealth]
      properties:
        providerCluster: {type: string}
        providerNamespace: {type: string}
        providerName: {type: string}
        clusterId: {type: string}
        name: {type: string}
        ordinal: {type: integer, description: Tells apart entries with one ID and name.}
        clientId: {type: string}
        state: {type: string}
        mirroringHealth: {type: string}
    MirrorPeerFact:
      description: A MirrorPeer.
      type: object
      required: [name, type, peers, phase, deletedAt, message, failure]
      properties:
        name: {type: string}
        type: {type: string}
        peers: {type: array, nullable: true, items: {$ref: '#/components/schemas/PeerRefFact'}}
        phase: {type: string}
        deletedAt: {type: string, format: date-time, nullable: true}
        message: {type: string}
        failure: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
    DRPolicyFact:
      description: A DRPolicy.
      type: object
      required: [name, clusters, interval, hasSyncClasses, hasAsyncClasses, createdAt, deletedAt, validation,
        peerClasses, selectors, labels, annotations]
      properties:
        labels: {type: object, nullable: true, additionalProperties: {type: string}}
        annotations: {allOf: [{$ref: '#/components/schemas/AnnotationsFact'}], nullable: true}
        name: {type: string}
        clusters: {type: array, nullable: true, items: {type: string}}
        interval: {type: string}
        hasSyncClasses: {type: boolean}
        hasAsyncClasses: {type: boolean}
        createdAt: {type: string, format: date-time, nullable: true}
        deletedAt: {type: string, format: date-time, nullable: true}
        validation: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        peerClasses: {type: array, nullable: true, items: {$ref: '#/components/schemas/PeerClassFact'}}
        selectors: {allOf: [{$ref: '#/components/schemas/ClassSelectorsFact'}], nullable: true}
    DRClusterFact:
      description: A DRCluster.
      type: object
      required: [name, fence, phase, fenced, deletedAt, spec, validation, cidrValidation,
        uid, generation, fenceFailure, missingAnnotations,
        inMaintenance]
      properties:
        inMaintenance: {type: boolean}
        uid: {type: string}
        generation: {type: integer, format: int64}
        fenceFailure: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true, description: 'The condition Fenced, while its reason is an error.'}
        missingAnnotations: {type: array, nullable: true, items: {type: string}, description: The storage annotations that a fence needs up to 4.19.}
        name: {type: string}
        fence: {type: string, description: spec.clusterFence.}
        phase: {type: string}
        fenced: {type: boolean, nullable: true, description: Ramen has confirmed the fence.}
        deletedAt: {type: string, format: date-time, nullable: true}
        spec: {allOf: [{$ref: '#/components/schemas/DRClusterSpecFact'}], nullable: true}
        validation: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        cidrValidation: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
    ApplicationFact:
      description: A DRPlacementControl.
      type: object
      required: [namespace, name, policy, preferredCluster, failoverCluster, lastDeployedOn, dryRun, phase,
        deletedAt, workload, action, progression, actionStartTime, actionEndTime, available, peerReadiness, protected,
        hasSynced, lastSyncTime, rpo, settling, actionMinutes,
        uid, refusal, dataReady, objectsReady, volumes, actionSeenAt,
        isOutdated, hasGroup, groups, capture, placement, replicationGroup, hubIsBehind, labels, annotations, createdAt,
        home, hasTestCopy, lastAction, syncedBeforeAction, lastTestedAt]
      properties:
        hasGroup: {type: boolean}
        groups: {type: array, nullable: true, items: {$ref: '#/components/schemas/GroupFact'}}
        capture: {allOf: [{$ref: '#/components/schemas/CaptureFact'}], nullable: true}
        placement: {type: string, description: 'Present, Missing, Deleting, or empty if it is not known.'}
        replicationGroup: {type: string}
        labels: {type: object, nullable: true, additionalProperties: {type: string}}
        annotations: {allOf: [{$ref: '#/components/schemas/AnnotationsFact'}], nullable: true}
        createdAt: {type: string, format: date-time, nullable: true}
        home: {type: string, description: 'Where a runbook has last said that it belongs, or else its preferred cluster of before any relocation.'}
        hasTestCopy: {type: boolean}
        lastAction: {type: string, description: The last that was no test.}
        syncedBeforeAction: {type: string, format: date-time, nullable: true, description: Its last sync before an unfinished failover.}
        lastTestedAt: {type: string, format: date-time, nullable: true}
        hubIsBehind: {type: boolean}
        uid: {type: string}
        isOutdated: {type: boolean, description: Its conditions are about an earlier generation of its spec.}
        refusal: {type: string, description: Why Ramen cannot begin the action.}
        dataReady: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true, description: 'DataReady of its group, or ClusterDataReady if that has failed.'}
        objectsReady: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true, description: 'KubeObjectsReady of its group, if it captures objects.'}
        volumes: {type: array, nullable: true, items: {type: string}, description: The protected PVCs.}
        actionSeenAt: {type: string, format: date-time, nullable: true, description: 'When an unfinished action was first seen, if Ramen gives no usable start time.'}
        namespace: {type: string}
        name: {type: string}
        policy: {type: string}
        preferredCluster: {type: string}
        failoverCluster: {type: string}
        lastDeployedOn: {type: string}
        dryRun: {type: boolean}
        phase: {type: string}
        deletedAt: {type: string, format: date-time, nullable: true}
        workload: {allOf: [{$ref: '#/components/schemas/WorkloadFact'}], nullable: true}
        action: {type: string}
        progression: {type: string}
        actionStartTime: {type: string, format: date-time, nullable: true}
        actionEndTime: {type: string, format: date-time, nullable: true}
        available: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        peerReadiness: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        protected: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        hasSynced: {type: boolean}
        lastSyncTime: {type: string, format: date-time, nullable: true, description: Null while syncs are on time.}
        rpo: {type: string, description: An RPO. Empty in what an earlier release stored.}
        settling: {type: boolean, description: It is in the first minutes after an enrolment or an action.}
        actionMinutes: {type: integer, description: The highest time limit that an unfinished action has passed.}
    MCOFact:
      description: The Multicluster Orchestrator.
      type: object
      required: [version, hasClientInfo, clientInfoFull, readsService]
      properties:
        version: {type: string}
        hasClientInfo: {type: boolean}
        clientInfoFull: {type: boolean, description: odf-client-info is close to the size cap.}
        readsService: {type: boolean, description: It takes its client-info from this service.}
    MCOEntryFact:
      description: A key of MCO's own odf-client-info.
      type: object
      required: [name, version, fsid, endpoint, publicEndpoint]
      properties:
        name: {type: string}
        version: {type: string}
        fsid: {type: string}
        endpoint: {type: string}
        publicEndpoint: {type: string, nullable: true}
    CollectorConditionFact:
      description: A kind that cannot be listed or is not served, or a cluster whose edits are stored late.
      type: object
      required: [type, subject, since, message]
      properties:
        type: {type: string}
        subject: {type: string}
        since: {type: string, format: date-time, nullable: true}
        message: {type: string}
    ConditionFact:
      description: An upstream condition. Its message is empty for a caller who may not list applications.
      type: object
      required: [status, reason, message, since]
      properties:
        status: {type: string}
        reason: {type: string}
        message: {type: string}
        since: {type: string, format: date-time, nullable: true}
    BadKeyFact:
      description: A key of odf-info that does not parse.
      type: object
      required: [key, error]
      properties:
        key: {type: string}
        error: {type: string}
    AgentFact:
      description: What only the agent can tell.
      type: object
      required: [hasClaim, storageClusters, storageClients, storageClasses]
      properties:
        protection: {allOf: [{$ref: '#/components/schemas/ProtectionFact'}], nullable: true}
        hasClaim: {type: boolean}
        storageClusters: {type: array, nullable: true, items: {type: string}}
        storageClients: {type: array, nullable: true, items: {type: string}}
        storageClasses: {type: array, nullable: true, items: {$ref: '#/components/schemas/StorageClassFact'}}
        failedClients: {type: array, nullable: true, items: {type: string}}
        unreadyClients: {type: array, nullable: true, items: {type: string}}
        hasFailedStorage: {type: boolean}
    GroupFact:
      description: An application's VolumeReplicationGroup on one cluster, as Ramen's view has it.
      type: object
      required: [cluster, view, fault, role, state, isOutdated, captureIsOutdated, usesPeerClasses, volumes]
      properties:
        cluster: {type: string}
        view: {type: string, description: 'Current, NotFound, Failed, Deleting, or empty before its first poll.'}
        fault: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        role: {type: string}
        state: {type: string}
        isOutdated: {type: boolean}
        captureIsOutdated: {type: boolean}
        usesPeerClasses: {type: boolean}
        volumes: {type: array, nullable: true, items: {$ref: '#/components/schemas/VolumeFact'}}
    VolumeFact:
      description: A protected PVC. Its time is stored only while it is behind.
      type: object
      required: [namespace, name, storageClass, fault, isBehind, lastSyncTime]
      properties:
        namespace: {type: string}
        name: {type: string}
        storageClass: {type: string}
        fault: {allOf: [{$ref: '#/components/schemas/ConditionFact'}], nullable: true}
        isBehind: {type: boolean}
        lastSyncTime: {type: string, format: date-time, nullable: true}
    CaptureFact:
      description: The backup of an application's objects. Its time is stored only while it is late.
      type: object
      required: [isEnabled, intervalSeconds, hasCaptured, isLate, lastTime]
      properties:
        isEnabled: {type: boolean}
        intervalSeconds: {type: integer}
        hasCaptured: {type: boolean}
        isLate: {type: boolean}
        lastTime: {type: string, format: date-time, nullable: true}
    AnnotationsFact:
      description: What the owner has stated.
      type: object
      required: [wave, rpoSeconds, rtoSeconds, accepted, unreadable]
      properties:
        wave: {type: integer}
        rpoSeconds: {type: integer}
        rtoSeconds: {type: integer}
        accepted: {type: array, nullable: true, items: {$ref: '#/components/schemas/AcceptanceFact'}}
        unreadable: {type: array, nullable: true, items: {type: string}}
    AcceptanceFact:
      description: A warning that is meant.
      type: object
      required: [code, until]
      properties:
        code: {type: string}
        until: {type: string, format: date-time, nullable: true}
    ProtectionFact:
      description: What the agent sees of the things that protect applications.
      type: object
      required: [ramen, velero, hasKubeVirtPlugin, objectStore, namespaces, volSyncErrors]
      properties:
        ramen: {type: string}
        velero: {type: string}
        hasKubeVirtPlugin: {type: boolean}
        objectStore: {type: string}
        namespaces: {type: array, nullable: true, items: {$ref: '#/components/schemas/NamespaceVolumesFact'}}
        volSyncErrors: {type: array, nullable: true, items: {$ref: '#/components/schemas/VolSyncErrorFact'}}
    NamespaceVolumesFact:
      description: The PVCs of one namespace.
      type: object
      required: [name, protected, unprotected, examples]
      properties:
        name: {type: string}
        protected: {type: integer}
        unprotected: {type: integer}
        examples: {type: array, nullable: true, items: {type: string}}
    VolSyncErrorFact:
      description: A PVC that VolSync fails to copy.
      type: object
      required: [namespace, name, message]
      properties:
        namespace: {type: string}
        name: {type: string}
        message: {type: string}
    PoolFact:
      description: A CephBlockPool.
      type: object
      required: [name, mirrorEnabled, mirroringHealth]
      properties:
        name: {type: string}
        mirrorEnabled: {type: boolean}
        mirroringHealth: {type: string}
    StorageClusterPeerFact:
      description: A peering with a remote provider.
      type: object
      required: [name, state]
      properties:
        name: {type: string}
        state: {type: string}
    PeerRefFact:
      description: One side of a MirrorPeer.
      type: object
      required: [cluster, namespace, name]
      properties:
        cluster: {type: string}
        namespace: {type: string}
        name: {type: string}
    PeerClassFact:
      description: A class that Ramen can protect.
      type: object
      required: [storageClass, sync, replicationId, offloaded]
      properties:
        storageClass: {type: string}
        sync: {type: boolean}
        replicationId: {type: string}
        offloaded: {type: boolean}
    ClassSelectorsFact:
      description: A policy's class selectors, as label selectors.
      type: object
      required: [replication, volumeSnapshot]
      properties:
        replication: {type: string}
        volumeSnapshot: {type: string}
    DRClusterSpecFact:
      description: A DRCluster's addresses and S3 store.
      type: object
      required: [cidrs, s3Profile, region]
      properties:
        cidrs: {type: array, nullable: true, items: {type: string}}
        s3Profile: {type: string}
        region: {type: string}
    WorkloadFact:
      description: What a DRPlacementControl protects.
      type: object
      required: [namespaces, discovered, vmRecipe, vmSelectors, placement, placementKind, placementNamespace, pvcSelector]
      properties:
        namespaces: {type: array, nullable: true, items: {type: string}}
        discovered: {type: boolean}
        vmRecipe: {type: boolean}
        vmSelectors: {type: array, nullable: true, items: {type: string}}
        placement: {type: string}
        placementKind: {type: string}
        placementNamespace: {type: string}
        pvcSelector: {type: string}
    StorageClassFact:
      description: A StorageClass.
      type: object
      required: [name, provisioner, storageId]
      properties:
        name: {type: string}
        provisioner: {type: string}
        storageId: {type: string}
    Status:
      description: The service itself.
      type: object
      required: [user, historyIsFull, version, hub, revision, collectedAt, historyStart, collector, conditions]
      properties:
        user: {type: string, nullable: true, description: Whose token this is. Null without authentication.}
        historyIsFull: {type: boolean, description: 'The history has reached max-history-size, so that sets its start, and not the retention.'}
        hub: {type: string, nullable: true, description: The address of the API server of the hub that the facts come from.}
        historyStart: {type: string, format: date-time, nullable: true, description: The earliest time that can be asked about.}
        version: {type: string}
        revision: {type: string, nullable: true}
        collectedAt: {type: string, format: date-time, nullable: true}
        collector: {type: boolean, description: Whether this replica is the one that collects.}
        conditions: {type: array, items: {$ref: '#/components/schemas/Condition'}}
      example:
        version: v0.1.0
        hub: 'https://api.hub.example.com:6443'
        historyStart: '2026-01-30T08:30:00Z'
        historyIsFull: false
        user: null
        revision: 42-9f3c61d07ab2e845
        collectedAt: '2026-03-01T08:30:00Z'
        collector: true
        conditions: [{type: Available, status: 'True', reason: SnapshotLoaded, message: '', lastTransitionTime: '2026-03-01T08:00:00Z'}]
    Condition:
      description: As in Kubernetes. The types are Available, Progressing and Degraded.
      type: object
      required: [type, status, reason, message, lastTransitionTime]
      properties:
        type: {type: string}
        status: {type: string}
        reason: {type: string}
        message: {type: string}
        lastTransitionTime: {type: string, format: date-time}
    ClusterList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Cluster'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    ProviderList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Provider'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    ClientList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Client'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    CandidateList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Candidate'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    PairList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Pair'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    FindingList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue, collectedAt, current]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Finding'}}
        collectedAt: {type: string, format: date-time, nullable: true, description: When the facts were last known to match the hub. The ETag leaves it out.}
        current: {$ref: '#/components/schemas/Current'}
        continue: {type: string, nullable: true, description: Null on the last page.}
    ChangeList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue, gaps]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Change'}}
        gaps: {type: array, items: {$ref: '#/components/schemas/Gap'}, description: 'The last 1,000 in the whole span, oldest first. Only the first page has them.'}
        continue: {type: string, nullable: true, description: Null on the last page.}
    ApplicationList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue, collectedAt, current]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Application'}}
        collectedAt: {type: string, format: date-time, nullable: true, description: When the facts were last known to match the hub. The ETag leaves it out.}
        current: {$ref: '#/components/schemas/Current'}
        continue: {type: string, nullable: true, description: Null on the last page.}
    Volume:
      description: A PVC that an application protects.
      type: object
      required: [namespace, name, storageClass, lastSyncTime, problem]
      properties:
        namespace: {type: string}
        name: {type: string}
        storageClass: {type: string, nullable: true, description: Ramen gives none for Metro-DR.}
        lastSyncTime: {type: string, format: date-time, nullable: true, description: 'While all are on time, the service gives the oldest of their times.'}
        problem: {type: string, nullable: true}
    Coverage:
      description: The PVCs of one namespace, or a cluster of which they are not known.
      type: object
      required: [cluster, namespace, protected, unprotected, examples, applications, stale]
      properties:
        cluster: {type: string}
        namespace: {type: string, nullable: true, description: 'Null for a cluster with no agent, and for the sum of its namespaces beyond the first 2000.'}
        protected: {type: integer, nullable: true, description: Null if no agent counts them.}
        unprotected: {type: integer, nullable: true, description: Null if no agent counts them.}
        examples: {type: array, items: {type: string}, description: The first few PVCs that nothing protects.}
        applications: {type: array, items: {type: string}, description: Each as namespace/name.}
        stale: {type: boolean}
    CoverageCounts:
      description: PVCs outside the platform's namespaces, and the clusters on which they are not known.
      type: object
      required: [protected, unprotected, unknownClusters]
      properties:
        protected: {type: integer}
        unprotected: {type: integer}
        unknownClusters: {type: integer}
    CoverageList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Coverage'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    Objectives:
      description: Its own, or else its policy's. One that is not stated is null.
      type: object
      required: [rpoSeconds, rtoSeconds]
      properties:
        rpoSeconds: {type: integer, nullable: true, x-go-name: RPOSeconds}
        rtoSeconds: {type: integer, nullable: true, x-go-name: RTOSeconds}
    Progress:
      type: string
      enum: [Stuck, Down, Unknown, NotMoved, Requested, Moving, Serving]
      description: >-
        How far an application has come. NotMoved runs on a hit cluster that is up. Stuck is refused, or has passed its
        time. Serving is also true of the copy of a test.
    ActionOutcome:
      type: string
      enum: [Succeeded, InProgress, Refused, Stuck, Abandoned]
      description: Succeeded once it served. Abandoned if something else was asked for before that.
    RecordedAction:
      description: A failover, relocation or test of the past.
      type: object
      required: [namespace, name, type, from, to, startedAt, secondsToServe, recoverySeconds, dataLossSeconds, metRto, outcome]
      properties:
        namespace: {type: string}
        name: {type: string}
        type: {$ref: '#/components/schemas/ActionType'}
        from: {type: string, nullable: true}
        to: {type: string, nullable: true}
        startedAt: {type: string, format: date-time, description: When it was asked for.}
        secondsToServe: {type: integer, nullable: true, description: 'From the start. Null until it serves, or if that was not recorded.'}
        recoverySeconds: {type: integer, nullable: true, description: 'The same, but from when the hub lost its cluster, if that came first.'}
        dataLossSeconds: {type: integer, nullable: true, description: 'As the impact gave it when the failover began. Null until it serves, or if it is not known.'}
        metRto: {type: boolean, nullable: true, x-go-name: MetRTO, description: Whether recoverySeconds is within the objective of the time. Null for a relocation.}
        outcome: {$ref: '#/components/schemas/ActionOutcome'}
    ActionList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/RecordedAction'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
    Audit:
      description: How each application stood in a period.
      type: object
      required: [since, until, historyStart, historyIsFull, gaps, applications]
      properties:
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
        historyStart: {type: string, format: date-time, description: The time before it counts as not recorded.}
        historyIsFull: {type: boolean, description: As in the status.}
        gaps: {type: array, items: {$ref: '#/components/schemas/Gap'}}
        applications: {type: array, items: {$ref: '#/components/schemas/AuditedApplication'}}
    AuditedApplication:
      description: Each share is of all the time for which it existed in the period, from 0 to 1. Time that was not recorded counts against it.
      type: object
      required: [namespace, name, deleted, objectives, seconds, unrecordedSeconds, withinRpo, ready, covered, worstRecoverySeconds, metRto,
        lastTestedAt, causes, objectivesSince]
      properties:
        objectivesSince: {type: string, format: date-time, nullable: true, description: 'When they last changed in the period. The time before was judged by others, or by none.'}
        namespace: {type: string}
        name: {type: string}
        deleted: {type: boolean}
        objectives: {$ref: '#/components/schemas/Objectives'}
        seconds: {type: integer}
        unrecordedSeconds: {type: integer}
        withinRpo: {type: number, format: double, x-go-name: WithinRPO, description: 'Its lag was within the objective of the time, or with none within two intervals.'}
        ready: {type: number, format: double, description: It could have failed over.}
        covered: {type: number, format: double, description: Both held.}
        worstRecoverySeconds: {type: integer, nullable: true, description: Of its actions in the period.}
        metRto: {type: boolean, nullable: true, x-go-name: MetRTO, description: 'False if one of those missed the objective, and null if none was held to one.'}
        lastTestedAt: {type: string, format: date-time, nullable: true, description: 'Also from before the period. Null if the service has never seen a test serve.'}
        causes: {type: array, items: {$ref: '#/components/schemas/AuditCause'}, description: 'Why it was not covered, the longest first.'}
    AuditCause:
      description: A reason as it was last given.
      type: object
      required: [code, message, seconds]
      properties:
        code: {$ref: '#/components/schemas/ReasonCode'}
        message: {type: string}
        seconds: {type: integer}
    PolicyList:
      description: One page of a list.
      type: object
      required: [revision, total, items, continue]
      properties:
        revision: {$ref: '#/components/schemas/Revision'}
        total: {type: integer, description: The items on all pages.}
        items: {type: array, items: {$ref: '#/components/schemas/Policy'}}
        continue: {type: string, nullable: true, description: Null on the last page.}
