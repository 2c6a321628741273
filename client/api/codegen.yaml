package: api
output: client/api/models.gen.go
generate:
  models: true
compatibility:
  always-prefix-enum-values: true
output-options:
  # Events and facts are in no route's response.
  skip-prune: true
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR, RPO]
