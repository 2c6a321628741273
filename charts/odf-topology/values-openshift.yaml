# For a new install on OpenShift.
platform: openshift

tls:
  source: openshift

route:
  enabled: true

database:
  bundled:
    # The cluster's own pull secret covers this registry.
    image: registry.redhat.io/rhel9/postgresql-16:latest
