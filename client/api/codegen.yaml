package: api
output: client/api/models.gen.go
generate:
  models: true
compatibility:
  always-prefix-enum-values: true
output-options:
  # The routes that the client calls.
  include-operation-ids: [listClusters, getCluster, getPairing, listCandidates, getImpact, listApplications, listPolicies,
    listProviders, listClients, listPairs, listFindings, getClientInfo, listChanges, watchChanges, getStatus]
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR, RPO]
