# One image holds hub, agent and drtopo. The tag defaults to the chart's appVersion.
image:
  repository: odf-topology
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# openshift or kubernetes. OpenShift picks the database's user ID itself. Empty asks the hub, so set it where the chart
# is rendered without one.
platform: ""

# For every pod on the hub.
nodeSelector: {}
tolerations: []
logLevel: info

serve:
  replicas: 2
  # More flags of `hub serve`, such as --retention=720h.
  extraArgs: []
  # For 3,500 clusters and 5,000 applications, on the leader and on a standby alike.
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

tls:
  # generated: a certificate from an authority that the chart makes.
  # openshift: OpenShift's serving certificate.
  # secret: the kubernetes.io/tls Secret that secretName names.
  source: generated
  secretName: ""

database:
  # A Secret with the URL of an existing PostgreSQL. Without one, the chart runs its own.
  existingSecret: ""
  existingSecretKey: uri
  # A Secret with the authority that signed that server's certificate. The server is then verified, with its name.
  caSecret: ""
  caSecretKey: ca.crt
  bundled:
    # Docker's image or Red Hat's, such as registry.redhat.io/rhel9/postgresql-16. Neither opens the other's volume.
    image: docker.io/library/postgres:17
    # A Secret with the key `password`. Without one, a password is generated once.
    passwordSecret: ""
    # The size of a new volume. To grow one, expand its claim.
    storage: 5Gi
    storageClassName: ""
    resources:
      requests: {cpu: 50m, memory: 256Mi}
      limits: {memory: 1Gi}

addon:
  # A hub without the addon API gets no addon, whatever this says.
  enabled: true
  # The addon API, v1beta1 or v1alpha1. Empty asks the hub, so set it where the chart is rendered without one.
  apiVersion: ""
  # One replica works at a time. Another takes over within about a minute of its failure.
  replicas: 1
  # Defaults to the image above.
  agentImage: ""
  # A kubernetes.io/dockerconfigjson Secret in the release's namespace. It is copied to each cluster that has the agent.
  agentImagePullSecret: ""
  # The spec of an AddOnDeploymentConfig for every cluster that names no other.
  deploymentConfig: {}
  placement:
    enabled: false
    clusterSets: [global]
    labelSelector: {}
  # For 1,000 clusters with the addon.
  resources:
    requests: {cpu: 10m, memory: 128Mi}
    limits: {memory: 1Gi}

# Namespaces that get a copy of the client info as a ConfigMap. Any turns feature gate ClientInfoCopies on.
clientInfoCopies:
  namespaces: []

networkPolicy:
  enabled: true
  # Who may connect, beside the release's own namespace and what the options below need. MCO runs in the default.
  from:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: openshift-operators}

route:
  enabled: false
  host: ""

# Lets the DR console reach the service as the logged-in user. Needs tls.source=openshift.
consolePlugin:
  enabled: false

monitoring:
  serviceMonitor: false
  alerts: false
  # Where the alerts' runbook_url leads, if you host the folder docs yourself. It ends in a slash.
  manualURL: ""
  # A ConfigMap that Grafana's sidecar loads.
  dashboard: false
  # Labels by which Prometheus selects these objects.
  labels: {}
  # Where Prometheus runs, for the network policy.
  namespaces: [openshift-monitoring, openshift-user-workload-monitoring]
