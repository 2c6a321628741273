package: client
output: pkg/client/client.gen.go
generate:
  client: true
additional-imports:
  - {package: github.com/odf-topology/odf-topology/api, alias: .}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR, RPO]
  client-type-name: RawClient
  # A method that is added to the generated interfaces would break whoever implements them, so these routes are
  # generated into internal/requests, and Service calls them.
  exclude-operation-ids: [listApplications, getApplication, listPolicies, getSummary, getSiteImpact, getRunbook,
    validateManifests, getDiff, watchView]
