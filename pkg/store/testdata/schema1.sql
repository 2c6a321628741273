INSERT INTO collector (hub_uid, holder, epoch, lease_expires_at) VALUES ('hub', 'gone', 3, '2026-03-01T09:00:00Z');
INSERT INTO revisions VALUES (1, 11, '2026-03-01T08:00:00Z'), (2, 22, '2026-03-01T09:00:00Z');
INSERT INTO clusters VALUES ('east', 2, NULL, 'east', 'id', '{"region":"east"}', '{"id.openshift.io":"id"}', true, false, 'Agent',
    true, '2026-03-01T09:00:00Z', '2026-03-01T08:00:00Z', true, 2, '[{"key":"notes","error":"it is empty"}]', false, 'Operator', 'other',
    '{"hasClaim":true,"storageClusters":["ns/main"],"storageClients":["uid"],"storageClasses":[{"name":"rbd","provisioner":"p","storageId":"s"}]}');
INSERT INTO providers VALUES ('east/ns/main', 1, NULL, 'east', 'ns', 'main', 'ns_main.config.yaml', '4.21.0', 'internal', 'ceph', 'inside', 'outside',
    '[{"name":"pool","mirrorEnabled":true,"mirroringHealth":"OK"}]', 'Ready', 'HEALTH_OK');
INSERT INTO clients VALUES ('east/ns/main/id/client/0', 1, NULL, 'east', 'ns', 'main', 'id', 'client', 0, 'uid', 'Ready');
INSERT INTO mirror_peers VALUES ('peer', 1, NULL, 'peer', 'async', '[{"cluster":"east","namespace":"ns","name":"main"}]', 'Ready');
INSERT INTO dr_policies VALUES ('policy', 1, NULL, 'policy', '{east,west}', '5m', true, false, true);
INSERT INTO dr_clusters VALUES ('east', 1, 2, 'east', '', 'Available', NULL), ('east', 2, NULL, 'east', 'Fenced', 'Fencing', false);
INSERT INTO applications VALUES ('apps/shop', 1, NULL, 'apps', 'shop', 'policy', 'east', 'west', 'north', true, 'Deployed', true);
INSERT INTO mco VALUES ('mco', 1, NULL, '4.21.0', true, false);
INSERT INTO mco_entries VALUES ('east_client', 1, NULL, 'east_client');
