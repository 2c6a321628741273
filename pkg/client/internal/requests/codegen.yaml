package: requests
output: pkg/client/internal/requests/requests.gen.go
generate:
  client: true
additional-imports:
  - {package: github.com/odf-topology/odf-topology/api, alias: .}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR, RPO]
  include-operation-ids: [listApplications, getApplication, listPolicies, getSummary, getSiteImpact, getRunbook,
    validateManifests, getDiff]
  client-type-name: RawClient
