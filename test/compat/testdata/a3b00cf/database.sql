SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.applications (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    namespace text NOT NULL,
    name text NOT NULL,
    policy text NOT NULL,
    preferred_cluster text NOT NULL,
    failover_cluster text NOT NULL,
    last_deployed_on text NOT NULL,
    dry_run boolean NOT NULL,
    phase text NOT NULL,
    peer_ready boolean,
    CONSTRAINT applications_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.changes (
    revision bigint NOT NULL,
    "position" integer NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    clusters text[],
    is_last boolean NOT NULL
);
CREATE TABLE public.clients (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    provider_cluster text NOT NULL,
    provider_namespace text NOT NULL,
    provider_name text NOT NULL,
    cluster_id text NOT NULL,
    name text NOT NULL,
    ordinal integer NOT NULL,
    client_id text NOT NULL,
    state text NOT NULL,
    CONSTRAINT clients_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.clusters (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    id text NOT NULL,
    labels jsonb,
    claims jsonb,
    joined boolean NOT NULL,
    available boolean NOT NULL,
    source text NOT NULL,
    stale boolean NOT NULL,
    stale_since timestamp with time zone,
    observed_at timestamp with time zone,
    seen_current boolean NOT NULL,
    keys integer NOT NULL,
    bad_keys jsonb,
    info_missing boolean NOT NULL,
    info_writer text NOT NULL,
    foreign_report_id text NOT NULL,
    agent jsonb,
    CONSTRAINT clusters_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.collector (
    only_row boolean DEFAULT true NOT NULL,
    hub_uid text NOT NULL,
    holder text NOT NULL,
    epoch bigint NOT NULL,
    lease_expires_at timestamp with time zone NOT NULL,
    signing_key text DEFAULT (gen_random_uuid())::text NOT NULL,
    collected_at timestamp with time zone,
    CONSTRAINT collector_only_row_check CHECK (only_row)
);
CREATE VIEW public.current_clients AS
 WITH holders AS (
         SELECT clusters.id,
            count(*) AS holders,
            min(clusters.name) AS name
           FROM public.clusters
          WHERE ((clusters.valid_to IS NULL) AND (clusters.id <> ''::text))
          GROUP BY clusters.id
        ), resolved AS (
         SELECT c.key,
            c.valid_from,
            c.valid_to,
            c.provider_cluster,
            c.provider_namespace,
            c.provider_name,
            c.cluster_id,
            c.name,
            c.ordinal,
            c.client_id,
            c.state,
            host.stale,
            holders.holders,
                CASE
                    WHEN (host.id = holders.id) THEN host.name
                    WHEN (holders.holders = 1) THEN holders.name
                    ELSE NULL::text
                END AS cluster
           FROM ((public.clients c
             JOIN public.clusters host ON (((host.key = c.provider_cluster) AND (host.valid_to IS NULL))))
             LEFT JOIN holders ON ((holders.id = c.cluster_id)))
          WHERE (c.valid_to IS NULL)
        )
 SELECT NULLIF(r.name, ''::text) AS name,
    NULLIF(r.client_id, ''::text) AS client_id,
    NULLIF(r.cluster_id, ''::text) AS cluster_id,
    r.cluster,
        CASE
            WHEN (r.cluster IS NOT NULL) THEN 'Managed'::text
            WHEN (r.holders IS NULL) THEN 'Unmanaged'::text
            ELSE 'Ambiguous'::text
        END AS resolution,
    COALESCE((r.cluster = r.provider_cluster), false) AS is_local,
        CASE
            WHEN (r.client_id <> ''::text) THEN ((own.agent -> 'storageClients'::text) ? r.client_id)
            ELSE NULL::boolean
        END AS confirmed,
    NULLIF(r.state, ''::text) AS state,
    r.provider_cluster,
    r.provider_namespace,
    r.provider_name,
    r.stale,
    ( SELECT collector.collected_at
           FROM public.collector) AS collected_at
   FROM (resolved r
     LEFT JOIN public.clusters own ON (((own.key = r.cluster) AND (own.valid_to IS NULL))));
CREATE TABLE public.providers (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    cluster text NOT NULL,
    namespace text NOT NULL,
    name text NOT NULL,
    info_key text NOT NULL,
    version text NOT NULL,
    deployment_type text NOT NULL,
    fsid text NOT NULL,
    endpoint text NOT NULL,
    public_endpoint text NOT NULL,
    pools jsonb,
    phase text NOT NULL,
    health text NOT NULL,
    CONSTRAINT providers_check CHECK ((valid_to > valid_from))
);
CREATE VIEW public.current_clusters AS
 WITH served AS (
         SELECT c_1.cluster,
            bool_or(host.stale) AS stale,
            min(host.stale_since) AS stale_since,
            min(host.observed_at) AS observed_at
           FROM (public.current_clients c_1
             JOIN public.clusters host ON (((host.key = c_1.provider_cluster) AND (host.valid_to IS NULL))))
          GROUP BY c_1.cluster
        ), serving AS (
         SELECT DISTINCT providers.cluster
           FROM public.providers
          WHERE (providers.valid_to IS NULL)
        )
 SELECT c.name,
    NULLIF(c.id, ''::text) AS id,
    COALESCE(c.labels, '{}'::jsonb) AS labels,
    COALESCE(c.claims, '{}'::jsonb) AS claims,
    c.available,
    (serving.cluster IS NOT NULL) AS is_provider,
    (served.cluster IS NOT NULL) AS is_client,
        CASE
            WHEN (serving.cluster IS NOT NULL) THEN 'Reported'::text
            WHEN (c.bad_keys IS NOT NULL) THEN 'Unparsable'::text
            WHEN (served.cluster IS NOT NULL) THEN 'ClientOnly'::text
            WHEN (c.info_missing AND (((c.claims ->> 'odfinfo.odf.openshift.io'::text) <> ''::text) OR ((c.agent ->> 'hasClaim'::text) = 'true'::text) OR ((c.agent ->> 'storageClusters'::text) IS NOT NULL))) THEN 'ConfigMapMissing'::text
            WHEN ((c.source = 'None'::text) AND ((c.claims ->> 'odfinfo.odf.openshift.io'::text) <> ''::text)) THEN 'AwaitingReport'::text
            ELSE 'NoStorage'::text
        END AS state,
    c.source,
    (c.stale OR COALESCE(served.stale, false)) AS stale,
    LEAST(c.stale_since, served.stale_since) AS stale_since,
    COALESCE(c.observed_at, served.observed_at) AS observed_at,
    ( SELECT collector.collected_at
           FROM public.collector) AS collected_at
   FROM ((public.clusters c
     LEFT JOIN serving ON ((serving.cluster = c.name)))
     LEFT JOIN served ON ((served.cluster = c.name)))
  WHERE (c.valid_to IS NULL);
CREATE VIEW public.current_providers AS
 SELECT p.cluster,
    NULLIF(p.namespace, ''::text) AS namespace,
    p.name,
    NULLIF(p.version, ''::text) AS version,
    NULLIF(p.deployment_type, ''::text) AS deployment_type,
    NULLIF(p.fsid, ''::text) AS fsid,
    NULLIF(p.endpoint, ''::text) AS endpoint,
    NULLIF(p.public_endpoint, ''::text) AS public_endpoint,
    COALESCE(p.pools, '[]'::jsonb) AS pools,
    NULLIF(p.phase, ''::text) AS phase,
    NULLIF(p.health, ''::text) AS health,
    host.stale,
    ( SELECT collector.collected_at
           FROM public.collector) AS collected_at
   FROM (public.providers p
     JOIN public.clusters host ON (((host.key = p.cluster) AND (host.valid_to IS NULL))))
  WHERE (p.valid_to IS NULL);
CREATE TABLE public.dr_clusters (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    fence text NOT NULL,
    phase text NOT NULL,
    fenced boolean,
    CONSTRAINT dr_clusters_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.dr_policies (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    clusters text[],
    scheduling_interval text NOT NULL,
    validated boolean,
    has_sync_classes boolean NOT NULL,
    has_async_classes boolean NOT NULL,
    CONSTRAINT dr_policies_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.mco (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    version text NOT NULL,
    has_client_info boolean NOT NULL,
    client_info_full boolean NOT NULL,
    CONSTRAINT mco_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.mco_entries (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    CONSTRAINT mco_entries_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.mirror_peers (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    type text NOT NULL,
    peers jsonb,
    phase text NOT NULL,
    CONSTRAINT mirror_peers_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.revisions (
    number bigint NOT NULL,
    token bigint NOT NULL,
    committed_at timestamp with time zone NOT NULL
);
INSERT INTO public.applications VALUES ('apps/shop', 24, 25, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', '', '', false, '', NULL);
INSERT INTO public.applications VALUES ('apps/blog', 32, 33, 'apps', 'blog', 'policy-east-apps-west-apps', 'east-apps', '', '', false, '', NULL);
INSERT INTO public.applications VALUES ('apps/shop', 25, 42, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', '', '', false, 'Deployed', true);
INSERT INTO public.applications VALUES ('apps/shop', 42, 43, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', 'west-apps', '', false, 'Deployed', true);
INSERT INTO public.applications VALUES ('apps/shop', 43, NULL, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', 'west-apps', '', false, 'FailedOver', false);
INSERT INTO public.applications VALUES ('apps/blog', 33, 49, 'apps', 'blog', 'policy-east-apps-west-apps', 'east-apps', '', '', false, 'Deployed', true);
INSERT INTO public.changes VALUES (1, 0, 'MCO', 'mco', NULL, true);
INSERT INTO public.changes VALUES (2, 0, 'Client', 'reporter/openshift-storage/ocs-storagecluster/id-lab/client/0', '{reporter}', false);
INSERT INTO public.changes VALUES (2, 1, 'Cluster', 'reporter', '{reporter}', false);
INSERT INTO public.changes VALUES (2, 2, 'Provider', 'reporter/openshift-storage/ocs-storagecluster', '{reporter}', true);
INSERT INTO public.changes VALUES (3, 0, 'Cluster', 'reporter', '{reporter}', true);
INSERT INTO public.changes VALUES (4, 0, 'Cluster', 'reporter', '{reporter}', true);
INSERT INTO public.changes VALUES (5, 0, 'Cluster', 'east-apps', '{east-apps}', true);
INSERT INTO public.changes VALUES (6, 0, 'Cluster', 'east-apps', '{east-apps}', true);
INSERT INTO public.changes VALUES (7, 0, 'Cluster', 'east-apps', '{east-apps}', true);
INSERT INTO public.changes VALUES (8, 0, 'Cluster', 'west-apps', '{west-apps}', true);
INSERT INTO public.changes VALUES (9, 0, 'Cluster', 'west-apps', '{west-apps}', true);
INSERT INTO public.changes VALUES (10, 0, 'Cluster', 'west-apps', '{west-apps}', true);
INSERT INTO public.changes VALUES (11, 0, 'Cluster', 'metro', '{metro}', true);
INSERT INTO public.changes VALUES (12, 0, 'Cluster', 'metro', '{metro}', true);
INSERT INTO public.changes VALUES (13, 0, 'Cluster', 'metro', '{metro}', false);
INSERT INTO public.changes VALUES (13, 1, 'Provider', 'metro/openshift-storage/external', '{metro}', true);
INSERT INTO public.changes VALUES (14, 0, 'MirrorPeer', 'peer-east-apps-west-apps', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (15, 0, 'MirrorPeer', 'peer-east-apps-west-apps', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (16, 0, 'DRPolicy', 'policy-east-apps-west-apps', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (17, 0, 'DRPolicy', 'policy-east-apps-west-apps', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (18, 0, 'Cluster', 'east', '{east}', true);
INSERT INTO public.changes VALUES (19, 0, 'Cluster', 'east', '{east}', true);
INSERT INTO public.changes VALUES (20, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-east-apps/client/0', '{east,east-apps}', false);
INSERT INTO public.changes VALUES (20, 1, 'Client', 'east/openshift-storage/ocs-storagecluster/id-east/client/0', '{east}', false);
INSERT INTO public.changes VALUES (20, 2, 'Cluster', 'east', '{east}', false);
INSERT INTO public.changes VALUES (20, 3, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true);
INSERT INTO public.changes VALUES (21, 0, 'Cluster', 'west', '{west}', true);
INSERT INTO public.changes VALUES (22, 0, 'Cluster', 'west', '{west}', true);
INSERT INTO public.changes VALUES (23, 0, 'Client', 'west/openshift-storage/ocs-storagecluster/id-west-apps/client/0', '{west,west-apps}', false);
INSERT INTO public.changes VALUES (23, 1, 'Client', 'west/openshift-storage/ocs-storagecluster/id-west/client/0', '{west}', false);
INSERT INTO public.changes VALUES (23, 2, 'Cluster', 'west', '{west}', false);
INSERT INTO public.changes VALUES (23, 3, 'Provider', 'west/openshift-storage/ocs-storagecluster', '{west}', true);
INSERT INTO public.changes VALUES (24, 0, 'Application', 'apps/shop', '{east-apps}', true);
INSERT INTO public.changes VALUES (25, 0, 'Application', 'apps/shop', '{east-apps}', true);
INSERT INTO public.changes VALUES (26, 0, 'MCO', 'mco', NULL, true);
INSERT INTO public.changes VALUES (27, 0, 'MCO', 'mco', NULL, false);
INSERT INTO public.changes VALUES (27, 1, 'MCOEntry', 'east_client', '{east}', false);
INSERT INTO public.changes VALUES (27, 2, 'MCOEntry', 'gone_client', '{gone}', true);
INSERT INTO public.changes VALUES (28, 0, 'Cluster', 'east', '{east}', true);
INSERT INTO public.changes VALUES (29, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-stranger/client/0', '{east}', false);
INSERT INTO public.changes VALUES (29, 1, 'Cluster', 'east', '{east}', false);
INSERT INTO public.changes VALUES (29, 2, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true);
INSERT INTO public.changes VALUES (30, 0, 'Cluster', 'old', '{old}', true);
INSERT INTO public.changes VALUES (31, 0, 'Cluster', 'old', '{old}', false);
INSERT INTO public.changes VALUES (31, 1, 'Provider', 'old/openshift-storage/ocs-storagecluster', '{old}', true);
INSERT INTO public.changes VALUES (32, 0, 'Application', 'apps/blog', '{east-apps}', true);
INSERT INTO public.changes VALUES (33, 0, 'Application', 'apps/blog', '{east-apps}', true);
INSERT INTO public.changes VALUES (34, 0, 'DRCluster', 'old', '{old}', true);
INSERT INTO public.changes VALUES (35, 0, 'DRCluster', 'old', '{old}', true);
INSERT INTO public.changes VALUES (36, 0, 'MirrorPeer', 'peer-east-west', '{east,west}', true);
INSERT INTO public.changes VALUES (37, 0, 'MirrorPeer', 'peer-east-west', '{east,west}', true);
INSERT INTO public.changes VALUES (38, 0, 'DRPolicy', 'policy-east-west', '{east,west}', true);
INSERT INTO public.changes VALUES (39, 0, 'DRPolicy', 'policy-east-west', '{east,west}', true);
INSERT INTO public.changes VALUES (40, 0, 'MCOEntry', 'gone_client', '{gone}', true);
INSERT INTO public.changes VALUES (41, 0, 'Cluster', 'west', '{west}', true);
INSERT INTO public.changes VALUES (42, 0, 'Application', 'apps/shop', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (43, 0, 'Application', 'apps/shop', '{east-apps,west-apps}', true);
INSERT INTO public.changes VALUES (44, 0, 'MCO', 'mco', NULL, true);
INSERT INTO public.changes VALUES (45, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-stranger/client/0', '{east}', false);
INSERT INTO public.changes VALUES (45, 1, 'Cluster', 'east', '{east}', false);
INSERT INTO public.changes VALUES (45, 2, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true);
INSERT INTO public.changes VALUES (46, 0, 'DRCluster', 'metro', '{metro}', true);
INSERT INTO public.changes VALUES (47, 0, 'DRCluster', 'metro', '{metro}', true);
INSERT INTO public.changes VALUES (48, 0, 'Cluster', 'old', '{old}', false);
INSERT INTO public.changes VALUES (48, 1, 'Provider', 'old/openshift-storage/ocs-storagecluster', '{old}', true);
INSERT INTO public.changes VALUES (49, 0, 'Application', 'apps/blog', '{east-apps}', true);
INSERT INTO public.changes VALUES (50, 0, 'DRCluster', 'old', '{old}', true);
INSERT INTO public.changes VALUES (51, 0, 'MirrorPeer', 'peer-east-west', '{east,west}', true);
INSERT INTO public.changes VALUES (52, 0, 'DRPolicy', 'policy-east-west', '{east,west}', true);
INSERT INTO public.clients VALUES ('reporter/openshift-storage/ocs-storagecluster/id-lab/client/0', 2, NULL, 'reporter', 'openshift-storage', 'ocs-storagecluster', 'id-lab', 'client', 0, 'uid-lab', 'Ready');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-east-apps/client/0', 20, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-east-apps', 'client', 0, 'uid-east-apps', '');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-east/client/0', 20, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-east', 'client', 0, 'uid-east', '');
INSERT INTO public.clients VALUES ('west/openshift-storage/ocs-storagecluster/id-west-apps/client/0', 23, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'id-west-apps', 'client', 0, 'uid-west-apps', '');
INSERT INTO public.clients VALUES ('west/openshift-storage/ocs-storagecluster/id-west/client/0', 23, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'id-west', 'client', 0, 'uid-west', '');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-stranger/client/0', 29, 45, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-stranger', 'client', 0, 'uid-stranger', '');
INSERT INTO public.clusters VALUES ('reporter', 2, 3, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', NULL, false, false, 'Agent', true, NULL, '2026-12-26 10:09:43+00', false, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["bf7bb3bd-1ebd-4d29-b287-adbda2a9aa48"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('reporter', 3, 4, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', '{"id.openshift.io": "id-reporter"}', true, true, 'Agent', true, NULL, '2026-12-26 10:09:43+00', false, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["bf7bb3bd-1ebd-4d29-b287-adbda2a9aa48"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('reporter', 4, NULL, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', '{"id.openshift.io": "id-reporter"}', true, true, 'Agent', false, NULL, '2026-12-26 10:09:43+00', true, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["bf7bb3bd-1ebd-4d29-b287-adbda2a9aa48"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('east-apps', 5, 6, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('east-apps', 6, 7, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', '{"id.openshift.io": "id-east-apps"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('east-apps', 7, NULL, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', '{"id.openshift.io": "id-east-apps"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 0, NULL, true, '', '', '{"hasClaim": false, "storageClasses": [{"name": "rbd", "storageId": "storage-east-apps", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east-apps"], "storageClusters": null}');
INSERT INTO public.clusters VALUES ('west-apps', 8, 9, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('west-apps', 9, 10, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', '{"id.openshift.io": "id-west-apps"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('west-apps', 10, NULL, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', '{"id.openshift.io": "id-west-apps"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 0, NULL, true, '', '', '{"hasClaim": false, "storageClasses": [{"name": "rbd", "storageId": "storage-west-apps", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west-apps"], "storageClusters": null}');
INSERT INTO public.clusters VALUES ('metro', 11, 12, 'metro', 'id-metro', '{"clusterID": "id-metro"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('metro', 12, 13, 'metro', 'id-metro', '{"clusterID": "id-metro"}', '{"id.openshift.io": "id-metro", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('metro', 13, NULL, 'metro', 'id-metro', '{"clusterID": "id-metro"}', '{"id.openshift.io": "id-metro", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'View', false, NULL, '2026-12-26 10:09:44.311622+00', true, 1, NULL, false, 'Operator', '', NULL);
INSERT INTO public.clusters VALUES ('east', 18, 19, 'east', 'id-east', '{"clusterID": "id-east"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('east', 19, 20, 'east', 'id-east', '{"clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('west', 21, 22, 'west', 'id-west', '{"clusterID": "id-west"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('west', 22, 23, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('east', 20, 28, 'east', 'id-east', '{"clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('east', 28, 29, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('old', 30, 31, 'old', 'id-old', '{"clusterID": "id-old"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('west', 23, 41, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-west", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('west', 41, NULL, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, false, 'Agent', true, '2026-03-01 09:00:00+00', '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-west", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('east', 29, 45, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 2, '[{"key": "openshift-storage_bad.config.yaml", "error": "yaml: line 1: did not find expected node content"}]', false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.clusters VALUES ('old', 31, 48, 'old', 'id-old', '{"clusterID": "id-old"}', '{"id.openshift.io": "id-old", "version.odf.openshift.io": "4.16.3-rhodf", "cephfsid.odf.openshift.io": "ceph-old", "storageclustername.odf.openshift.io": "ocs-storagecluster/openshift-storage", "count.storageclusters.odf.openshift.io": "1"}', true, true, 'Claims', false, NULL, '2026-12-26 10:09:46.252026+00', true, 1, NULL, false, '', '', NULL);
INSERT INTO public.clusters VALUES ('east', 45, NULL, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}');
INSERT INTO public.collector VALUES (true, 'c2b07210-8026-4235-920a-1d2e91945856', 'recorder', 1, '2026-12-26 10:09:51.877873+00', '6172e3f5-9484-47da-8750-5bef5a29f816', '2026-12-26 10:09:51.847618+00');
INSERT INTO public.dr_clusters VALUES ('old', 34, 35, 'old', 'Fenced', '', NULL);
INSERT INTO public.dr_clusters VALUES ('metro', 46, 47, 'metro', 'Fenced', '', NULL);
INSERT INTO public.dr_clusters VALUES ('metro', 47, NULL, 'metro', 'Fenced', 'Fenced', true);
INSERT INTO public.dr_clusters VALUES ('old', 35, 50, 'old', 'Fenced', 'Fenced', true);
INSERT INTO public.dr_policies VALUES ('policy-east-apps-west-apps', 16, 17, 'policy-east-apps-west-apps', '{east-apps,west-apps}', '5m', NULL, false, false);
INSERT INTO public.dr_policies VALUES ('policy-east-apps-west-apps', 17, NULL, 'policy-east-apps-west-apps', '{east-apps,west-apps}', '5m', true, false, true);
INSERT INTO public.dr_policies VALUES ('policy-east-west', 38, 39, 'policy-east-west', '{east,west}', '10m', NULL, false, false);
INSERT INTO public.dr_policies VALUES ('policy-east-west', 39, 52, 'policy-east-west', '{east,west}', '10m', true, false, true);
INSERT INTO public.goose_db_version VALUES (1, 0, true, '2026-12-26 10:09:43.740923');
INSERT INTO public.goose_db_version VALUES (2, 1, true, '2026-12-26 10:09:43.751234');
INSERT INTO public.goose_db_version VALUES (3, 2, true, '2026-12-26 10:09:43.825867');
INSERT INTO public.mco VALUES ('mco', 1, 26, '', false, false);
INSERT INTO public.mco VALUES ('mco', 26, 27, '4.21.2-rhodf', false, false);
INSERT INTO public.mco VALUES ('mco', 27, 44, '4.21.2-rhodf', true, false);
INSERT INTO public.mco VALUES ('mco', 44, NULL, '4.22.0-rhodf', true, false);
INSERT INTO public.mco_entries VALUES ('east_client', 27, NULL, 'east_client');
INSERT INTO public.mco_entries VALUES ('gone_client', 27, 40, 'gone_client');
INSERT INTO public.mirror_peers VALUES ('peer-east-apps-west-apps', 14, 15, 'peer-east-apps-west-apps', 'async', '[{"name": "client", "cluster": "east-apps", "namespace": ""}, {"name": "client", "cluster": "west-apps", "namespace": ""}]', '');
INSERT INTO public.mirror_peers VALUES ('peer-east-apps-west-apps', 15, NULL, 'peer-east-apps-west-apps', 'async', '[{"name": "client", "cluster": "east-apps", "namespace": ""}, {"name": "client", "cluster": "west-apps", "namespace": ""}]', 'Ready');
INSERT INTO public.mirror_peers VALUES ('peer-east-west', 36, 37, 'peer-east-west', 'async', '[{"name": "client", "cluster": "east", "namespace": ""}, {"name": "client", "cluster": "west", "namespace": ""}]', '');
INSERT INTO public.mirror_peers VALUES ('peer-east-west', 37, 51, 'peer-east-west', 'async', '[{"name": "client", "cluster": "east", "namespace": ""}, {"name": "client", "cluster": "west", "namespace": ""}]', 'Ready');
INSERT INTO public.providers VALUES ('reporter/openshift-storage/ocs-storagecluster', 2, NULL, 'reporter', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.16.9-rhodf', 'internal', 'ceph-reporter', '172.30.0.7:50051', '', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": "OK"}]', 'Ready', 'HEALTH_OK');
INSERT INTO public.providers VALUES ('metro/openshift-storage/external', 13, NULL, 'metro', 'openshift-storage', 'external', 'openshift-storage_external.config.yaml', '4.21.2-rhodf', 'external', 'stretched', '', '', NULL, '', '');
INSERT INTO public.providers VALUES ('west/openshift-storage/ocs-storagecluster', 23, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-west', '', 'west.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK');
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 20, 29, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK');
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 29, 45, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.22.0-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK');
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 45, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK');
INSERT INTO public.providers VALUES ('old/openshift-storage/ocs-storagecluster', 31, 48, 'old', 'openshift-storage', 'ocs-storagecluster', '', '4.16.3-rhodf', '', 'ceph-old', '', '', NULL, '', '');
INSERT INTO public.revisions VALUES (1, 5157946421447005187, '2026-12-26 10:09:43.932388+00');
INSERT INTO public.revisions VALUES (2, 8273758960218900371, '2026-12-26 10:09:43.992155+00');
INSERT INTO public.revisions VALUES (3, 6028212101225492450, '2026-12-26 10:09:44.003089+00');
INSERT INTO public.revisions VALUES (4, 6261646416039351293, '2026-12-26 10:09:44.016102+00');
INSERT INTO public.revisions VALUES (5, 6521266423047448178, '2026-12-26 10:09:44.03056+00');
INSERT INTO public.revisions VALUES (6, 605196919966203640, '2026-12-26 10:09:44.037882+00');
INSERT INTO public.revisions VALUES (7, 2851741607492983909, '2026-12-26 10:09:44.112008+00');
INSERT INTO public.revisions VALUES (8, 5303881228301519083, '2026-12-26 10:09:44.120766+00');
INSERT INTO public.revisions VALUES (9, 8682715324878488035, '2026-12-26 10:09:44.131146+00');
INSERT INTO public.revisions VALUES (10, 7360435163412581044, '2026-12-26 10:09:44.20301+00');
INSERT INTO public.revisions VALUES (11, 245560497183979047, '2026-12-26 10:09:44.215578+00');
INSERT INTO public.revisions VALUES (12, 7478014854528916967, '2026-12-26 10:09:44.230359+00');
INSERT INTO public.revisions VALUES (13, 2345632525096849430, '2026-12-26 10:09:44.317284+00');
INSERT INTO public.revisions VALUES (14, 948106725325163909, '2026-12-26 10:09:44.33226+00');
INSERT INTO public.revisions VALUES (15, 9064550407913035363, '2026-12-26 10:09:44.339896+00');
INSERT INTO public.revisions VALUES (16, 6364871007106174007, '2026-12-26 10:09:44.35036+00');
INSERT INTO public.revisions VALUES (17, 5245784895673579678, '2026-12-26 10:09:44.361619+00');
INSERT INTO public.revisions VALUES (18, 996728968295339223, '2026-12-26 10:09:44.374544+00');
INSERT INTO public.revisions VALUES (19, 2562903618420759557, '2026-12-26 10:09:44.37851+00');
INSERT INTO public.revisions VALUES (20, 6352849416212602328, '2026-12-26 10:09:44.448271+00');
INSERT INTO public.revisions VALUES (21, 1332870926088287052, '2026-12-26 10:09:44.460347+00');
INSERT INTO public.revisions VALUES (22, 204791330814435238, '2026-12-26 10:09:44.471071+00');
INSERT INTO public.revisions VALUES (23, 3315932201901040781, '2026-12-26 10:09:44.550602+00');
INSERT INTO public.revisions VALUES (24, 2059927628068116670, '2026-12-26 10:09:44.626793+00');
INSERT INTO public.revisions VALUES (25, 3174398625350263634, '2026-12-26 10:09:44.632748+00');
INSERT INTO public.revisions VALUES (26, 8297313781832445203, '2026-12-26 10:09:44.703633+00');
INSERT INTO public.revisions VALUES (27, 7051475774598686800, '2026-12-26 10:09:44.721251+00');
INSERT INTO public.revisions VALUES (28, 6007542807318242967, '2026-12-26 10:09:46.152807+00');
INSERT INTO public.revisions VALUES (29, 7588615869173003420, '2026-12-26 10:09:46.182143+00');
INSERT INTO public.revisions VALUES (30, 4914441028908237396, '2026-12-26 10:09:46.248161+00');
INSERT INTO public.revisions VALUES (31, 2310057148253479058, '2026-12-26 10:09:46.257065+00');
INSERT INTO public.revisions VALUES (32, 7226999432695084289, '2026-12-26 10:09:46.273364+00');
INSERT INTO public.revisions VALUES (33, 1612509131588136866, '2026-12-26 10:09:46.290301+00');
INSERT INTO public.revisions VALUES (34, 1608528823956586150, '2026-12-26 10:09:46.304988+00');
INSERT INTO public.revisions VALUES (35, 1529958392341021606, '2026-12-26 10:09:46.326715+00');
INSERT INTO public.revisions VALUES (36, 4039332133291548706, '2026-12-26 10:09:46.352341+00');
INSERT INTO public.revisions VALUES (37, 1365271932382788455, '2026-12-26 10:09:46.359224+00');
INSERT INTO public.revisions VALUES (38, 7814048171525036017, '2026-12-26 10:09:46.375193+00');
INSERT INTO public.revisions VALUES (39, 1451510953308578266, '2026-12-26 10:09:46.402194+00');
INSERT INTO public.revisions VALUES (40, 2343298862262356151, '2026-12-26 10:09:46.419836+00');
INSERT INTO public.revisions VALUES (41, 4638566499974397947, '2026-12-26 10:09:48.185462+00');
INSERT INTO public.revisions VALUES (42, 3873094185976532299, '2026-12-26 10:09:48.207948+00');
INSERT INTO public.revisions VALUES (43, 413792196863732197, '2026-12-26 10:09:48.223282+00');
INSERT INTO public.revisions VALUES (44, 6323048693138650243, '2026-12-26 10:09:48.373967+00');
INSERT INTO public.revisions VALUES (45, 7020150322648876427, '2026-12-26 10:09:49.991607+00');
INSERT INTO public.revisions VALUES (46, 5711408622369661994, '2026-12-26 10:09:50.024255+00');
INSERT INTO public.revisions VALUES (47, 3897258420987413017, '2026-12-26 10:09:50.032654+00');
INSERT INTO public.revisions VALUES (48, 4005954704866337867, '2026-12-26 10:09:50.076924+00');
INSERT INTO public.revisions VALUES (49, 7322454984836953832, '2026-12-26 10:09:50.090435+00');
INSERT INTO public.revisions VALUES (50, 1608050165924298159, '2026-12-26 10:09:50.09974+00');
INSERT INTO public.revisions VALUES (51, 2398910012760497172, '2026-12-26 10:09:50.10885+00');
INSERT INTO public.revisions VALUES (52, 8548330099815527031, '2026-12-26 10:09:50.129461+00');
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 3, true);
ALTER TABLE ONLY public.applications
    ADD CONSTRAINT applications_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (revision, "position");
ALTER TABLE ONLY public.clients
    ADD CONSTRAINT clients_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.collector
    ADD CONSTRAINT collector_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.dr_clusters
    ADD CONSTRAINT dr_clusters_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.dr_policies
    ADD CONSTRAINT dr_policies_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.mco_entries
    ADD CONSTRAINT mco_entries_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.mco
    ADD CONSTRAINT mco_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.mirror_peers
    ADD CONSTRAINT mirror_peers_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_committed_at_key UNIQUE (committed_at);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (number);
CREATE INDEX applications_past ON public.applications USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX applications_present ON public.applications USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX changes_by_cluster ON public.changes USING gin (clusters);
CREATE INDEX clients_past ON public.clients USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX clients_present ON public.clients USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX clusters_past ON public.clusters USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX clusters_present ON public.clusters USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX dr_clusters_past ON public.dr_clusters USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX dr_clusters_present ON public.dr_clusters USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX dr_policies_past ON public.dr_policies USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX dr_policies_present ON public.dr_policies USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX mco_entries_past ON public.mco_entries USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX mco_entries_present ON public.mco_entries USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX mco_past ON public.mco USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX mco_present ON public.mco USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX mirror_peers_past ON public.mirror_peers USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX mirror_peers_present ON public.mirror_peers USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX providers_past ON public.providers USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX providers_present ON public.providers USING btree (key) WHERE (valid_to IS NULL);
