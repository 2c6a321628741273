package: client
output: pkg/client/client.gen.go
generate:
  client: true
additional-imports:
  - {package: github.com/odf-topology/odf-topology/api, alias: .}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [FSID, DR, MCO, RDR, MDR]
  client-type-name: RawClient
