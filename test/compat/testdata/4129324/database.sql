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
    deleted_at timestamp with time zone,
    workload jsonb,
    action text DEFAULT ''::text NOT NULL,
    progression text DEFAULT ''::text NOT NULL,
    action_start_time timestamp with time zone,
    action_end_time timestamp with time zone,
    available jsonb,
    peer_readiness jsonb,
    protected jsonb,
    has_synced boolean DEFAULT false NOT NULL,
    last_sync_time timestamp with time zone,
    rpo text DEFAULT ''::text NOT NULL,
    settling boolean DEFAULT false NOT NULL,
    action_minutes integer DEFAULT 0 NOT NULL,
    CONSTRAINT applications_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.changes (
    revision bigint NOT NULL,
    "position" integer NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    clusters text[],
    is_last boolean NOT NULL,
    bytes integer DEFAULT 1024 NOT NULL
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
    mirroring_health text DEFAULT ''::text NOT NULL,
    CONSTRAINT clients_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.cluster_observations (
    key text NOT NULL,
    revision bigint NOT NULL,
    observed_at timestamp with time zone NOT NULL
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
    availability_unknown boolean DEFAULT false NOT NULL,
    unavailable_since timestamp with time zone,
    hosted_by text DEFAULT ''::text NOT NULL,
    network jsonb,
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
    sync_version bigint DEFAULT 0 NOT NULL,
    CONSTRAINT collector_only_row_check CHECK (only_row)
);
CREATE TABLE public.collector_conditions (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    type text NOT NULL,
    subject text NOT NULL,
    since timestamp with time zone,
    message text NOT NULL,
    CONSTRAINT collector_conditions_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.copies (
    namespace text NOT NULL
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
    created_at timestamp with time zone,
    deleted_at timestamp with time zone,
    validation jsonb,
    peer_classes jsonb,
    selectors jsonb,
    CONSTRAINT dr_policies_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.sync_times (
    key text NOT NULL,
    synced_at timestamp with time zone NOT NULL,
    version bigint NOT NULL
)
WITH (fillfactor='50');
CREATE VIEW public.current_applications AS
 SELECT a.namespace,
    a.name,
    NULLIF(a.policy, ''::text) AS policy,
        CASE
            WHEN (p.key IS NULL) THEN NULL::text
            WHEN p.has_sync_classes THEN 'MDR'::text
            WHEN (p.has_async_classes OR (p.scheduling_interval ~ '[1-9]'::text)) THEN 'RDR'::text
            ELSE 'MDR'::text
        END AS mode,
    NULLIF(a.phase, ''::text) AS phase,
    NULLIF(a.progression, ''::text) AS progression,
    COALESCE((a.workload -> 'namespaces'::text), '[]'::jsonb) AS workload_namespaces,
    COALESCE(NULLIF(
        CASE
            WHEN a.dry_run THEN ''::text
            WHEN (a.phase = 'FailedOver'::text) THEN a.failover_cluster
            WHEN (a.phase = 'Relocated'::text) THEN a.preferred_cluster
            ELSE NULL::text
        END, ''::text), NULLIF(a.last_deployed_on, ''::text), NULLIF(a.preferred_cluster, ''::text)) AS cluster,
        CASE
            WHEN a.has_synced THEN COALESCE(a.last_sync_time, s.synced_at)
            ELSE NULL::timestamp with time zone
        END AS last_sync_time,
    NULLIF(p.scheduling_interval, ''::text) AS scheduling_interval,
    COALESCE(NULLIF(a.rpo, ''::text), 'Unknown'::text) AS rpo,
    a.peer_ready,
    (a.protected ->> 'status'::text) AS protected_status,
    (a.protected ->> 'reason'::text) AS protected_reason,
    ( SELECT collector.collected_at
           FROM public.collector) AS collected_at
   FROM ((public.applications a
     LEFT JOIN public.dr_policies p ON (((p.key = a.policy) AND (p.valid_to IS NULL))))
     LEFT JOIN public.sync_times s ON ((s.key = a.key)))
  WHERE (a.valid_to IS NULL);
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
    mirroring_health text DEFAULT ''::text NOT NULL,
    peers jsonb,
    dr_optimized boolean,
    CONSTRAINT providers_check CHECK ((valid_to > valid_from))
);
CREATE VIEW public.current_clusters AS
 WITH observed AS (
         SELECT c_1.key,
            COALESCE(( SELECT o.observed_at
                   FROM public.cluster_observations o
                  WHERE ((o.key = c_1.key) AND (o.revision > c_1.valid_from))
                  ORDER BY o.revision DESC
                 LIMIT 1), c_1.observed_at) AS observed_at
           FROM public.clusters c_1
          WHERE (c_1.valid_to IS NULL)
        ), served AS (
         SELECT c_1.cluster,
            bool_or(host.stale) AS stale,
            min(host.stale_since) AS stale_since,
            min(observed_1.observed_at) AS observed_at
           FROM ((public.current_clients c_1
             JOIN public.clusters host ON (((host.key = c_1.provider_cluster) AND (host.valid_to IS NULL))))
             JOIN observed observed_1 ON ((observed_1.key = host.key)))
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
    COALESCE(observed.observed_at, served.observed_at) AS observed_at,
    ( SELECT collector.collected_at
           FROM public.collector) AS collected_at
   FROM (((public.clusters c
     JOIN observed ON ((observed.key = c.key)))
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
    deleted_at timestamp with time zone,
    spec jsonb,
    validation jsonb,
    cidr_validation jsonb,
    CONSTRAINT dr_clusters_check CHECK ((valid_to > valid_from))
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
CREATE TABLE public.history_limits (
    name text NOT NULL,
    value bigint NOT NULL,
    overridden bigint,
    CONSTRAINT history_limits_name_check CHECK ((name = ANY (ARRAY['retention'::text, 'max-history-size'::text]))),
    CONSTRAINT history_limits_value_check CHECK ((value > 0))
);
CREATE TABLE public.mco (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    version text NOT NULL,
    has_client_info boolean NOT NULL,
    client_info_full boolean NOT NULL,
    reads_service boolean DEFAULT false NOT NULL,
    CONSTRAINT mco_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.mco_entries (
    key text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to bigint,
    name text NOT NULL,
    version text DEFAULT ''::text NOT NULL,
    fsid text DEFAULT ''::text NOT NULL,
    endpoint text DEFAULT ''::text NOT NULL,
    public_endpoint text,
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
    deleted_at timestamp with time zone,
    message text DEFAULT ''::text NOT NULL,
    failure jsonb,
    CONSTRAINT mirror_peers_check CHECK ((valid_to > valid_from))
);
CREATE TABLE public.revisions (
    number bigint NOT NULL,
    token bigint NOT NULL,
    committed_at timestamp with time zone NOT NULL,
    total_bytes bigint DEFAULT 0 NOT NULL
);
INSERT INTO public.applications VALUES ('apps/orders', 18, 19, 'apps', 'orders', 'policy-east-apps-west-apps', 'east-apps', '', 'east-apps', false, '', NULL, NULL, '{"vmRecipe": false, "placement": "orders", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, NULL, NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/orders', 19, NULL, 'apps', 'orders', 'policy-east-apps-west-apps', 'east-apps', '', 'east-apps', false, 'Deployed', true, NULL, '{"vmRecipe": false, "placement": "orders", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', 'Completed', NULL, NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', '{"since": null, "reason": "", "status": "True", "message": ""}', '{"since": null, "reason": "", "status": "True", "message": ""}', true, NULL, 'Met', false, 0);
INSERT INTO public.applications VALUES ('apps/machines', 20, 21, 'apps', 'machines', 'policy-east-apps-west-apps', 'east-apps', '', 'east-apps', false, '', NULL, NULL, '{"vmRecipe": true, "placement": "machines", "discovered": true, "namespaces": ["disks", "vms"], "pvcSelector": "app=machines", "vmSelectors": ["PROTECTED_VMS=web"], "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, NULL, NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/machines', 21, NULL, 'apps', 'machines', 'policy-east-apps-west-apps', 'east-apps', '', 'east-apps', false, 'Deployed', true, NULL, '{"vmRecipe": true, "placement": "machines", "discovered": true, "namespaces": ["disks", "vms"], "pvcSelector": "app=machines", "vmSelectors": ["PROTECTED_VMS=web"], "placementKind": "", "placementNamespace": ""}', '', 'Completed', NULL, NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', '{"since": null, "reason": "", "status": "True", "message": ""}', '{"since": null, "reason": "", "status": "True", "message": ""}', true, '2026-03-01 08:00:00+00', 'Critical', false, 0);
INSERT INTO public.applications VALUES ('apps/shop', 28, 29, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', '', '', false, '', NULL, NULL, '{"vmRecipe": false, "placement": "shop", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, NULL, NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/blog', 37, 38, 'apps', 'blog', 'policy-east-apps-west-apps', 'east-apps', '', '', false, '', NULL, NULL, '{"vmRecipe": false, "placement": "blog", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, NULL, NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/shop', 29, 49, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', '', '', false, 'Deployed', true, NULL, '{"vmRecipe": false, "placement": "shop", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/shop', 49, NULL, 'apps', 'shop', 'policy-east-apps-west-apps', 'east-apps', 'west-apps', 'west-apps', false, 'FailedOver', false, NULL, '{"vmRecipe": false, "placement": "shop", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', 'Failover', 'Cleaning Up', '2026-03-01 12:00:00+00', '2026-03-01 12:02:30+00', '{"since": null, "reason": "", "status": "True", "message": ""}', '{"since": "2026-03-01T12:00:00Z", "reason": "NotStarted", "status": "False", "message": "Started failover"}', '{"since": "2026-03-01T12:00:00Z", "reason": "Error", "status": "False", "message": "The old primary is not clean"}', false, NULL, 'Unknown', false, 0);
INSERT INTO public.applications VALUES ('apps/blog', 38, 56, 'apps', 'blog', 'policy-east-apps-west-apps', 'east-apps', '', '', false, 'Deployed', true, NULL, '{"vmRecipe": false, "placement": "blog", "discovered": false, "namespaces": ["apps"], "pvcSelector": "", "vmSelectors": null, "placementKind": "", "placementNamespace": ""}', '', '', NULL, NULL, NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', NULL, false, NULL, 'Unknown', false, 0);
INSERT INTO public.changes VALUES (1, 0, 'MCO', 'mco', NULL, true, 81);
INSERT INTO public.changes VALUES (2, 0, 'Client', 'reporter/openshift-storage/ocs-storagecluster/id-lab/client/0', '{reporter}', false, 221);
INSERT INTO public.changes VALUES (2, 1, 'Cluster', 'reporter', '{reporter}', false, 676);
INSERT INTO public.changes VALUES (2, 2, 'Provider', 'reporter/openshift-storage/ocs-storagecluster', '{reporter}', true, 490);
INSERT INTO public.changes VALUES (3, 0, 'Cluster', 'reporter', '{reporter}', true, 1380);
INSERT INTO public.changes VALUES (4, 0, 'Cluster', 'reporter', '{reporter}', true, 1408);
INSERT INTO public.changes VALUES (5, 0, 'Cluster', 'west-apps', '{west-apps}', true, 386);
INSERT INTO public.changes VALUES (6, 0, 'Cluster', 'west-apps', '{west-apps}', true, 801);
INSERT INTO public.changes VALUES (7, 0, 'Cluster', 'west-apps', '{west-apps}', true, 1036);
INSERT INTO public.changes VALUES (8, 0, 'Cluster', 'metro', '{metro}', true, 455);
INSERT INTO public.changes VALUES (9, 0, 'Cluster', 'metro', '{metro}', false, 942);
INSERT INTO public.changes VALUES (9, 1, 'Provider', 'metro/openshift-storage/external', '{metro}', true, 316);
INSERT INTO public.changes VALUES (10, 0, 'MirrorPeer', 'peer-east-apps-west-apps', '{east-apps,west-apps}', true, 232);
INSERT INTO public.changes VALUES (11, 0, 'DRPolicy', 'policy-east-apps-west-apps', '{east-apps,west-apps}', true, 295);
INSERT INTO public.changes VALUES (12, 0, 'DRCluster', 'east-apps', '{east-apps}', false, 194);
INSERT INTO public.changes VALUES (12, 1, 'DRPolicy', 'policy-east-apps-west-apps', '{east-apps,west-apps}', true, 721);
INSERT INTO public.changes VALUES (13, 0, 'DRCluster', 'east-apps', '{east-apps}', true, 448);
INSERT INTO public.changes VALUES (14, 0, 'DRCluster', 'west-apps', '{west-apps}', true, 194);
INSERT INTO public.changes VALUES (15, 0, 'DRCluster', 'west-apps', '{west-apps}', true, 448);
INSERT INTO public.changes VALUES (16, 0, 'Cluster', 'guest', '{guest}', true, 378);
INSERT INTO public.changes VALUES (17, 0, 'Cluster', 'guest', '{guest}', true, 781);
INSERT INTO public.changes VALUES (18, 0, 'Application', 'apps/orders', '{east-apps}', true, 604);
INSERT INTO public.changes VALUES (19, 0, 'Application', 'apps/orders', '{east-apps}', true, 1373);
INSERT INTO public.changes VALUES (20, 0, 'Application', 'apps/machines', '{east-apps}', true, 642);
INSERT INTO public.changes VALUES (21, 0, 'Application', 'apps/machines', '{east-apps}', false, 1472);
INSERT INTO public.changes VALUES (21, 1, 'Cluster', 'east-apps', '{east-apps}', true, 386);
INSERT INTO public.changes VALUES (22, 0, 'Cluster', 'east-apps', '{east-apps}', true, 801);
INSERT INTO public.changes VALUES (23, 0, 'Cluster', 'east-apps', '{east-apps}', true, 1036);
INSERT INTO public.changes VALUES (24, 0, 'Cluster', 'east', '{east}', true, 502);
INSERT INTO public.changes VALUES (25, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-east-apps/client/0', '{east,east-apps}', false, 217);
INSERT INTO public.changes VALUES (25, 1, 'Client', 'east/openshift-storage/ocs-storagecluster/id-east/client/0', '{east}', false, 207);
INSERT INTO public.changes VALUES (25, 2, 'Cluster', 'east', '{east}', false, 1244);
INSERT INTO public.changes VALUES (25, 3, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true, 455);
INSERT INTO public.changes VALUES (26, 0, 'Cluster', 'west', '{west}', true, 451);
INSERT INTO public.changes VALUES (27, 0, 'Client', 'west/openshift-storage/ocs-storagecluster/id-west-apps/client/0', '{west,west-apps}', false, 217);
INSERT INTO public.changes VALUES (27, 1, 'Client', 'west/openshift-storage/ocs-storagecluster/id-west/client/0', '{west}', false, 207);
INSERT INTO public.changes VALUES (27, 2, 'Cluster', 'west', '{west}', false, 1142);
INSERT INTO public.changes VALUES (27, 3, 'Provider', 'west/openshift-storage/ocs-storagecluster', '{west}', true, 455);
INSERT INTO public.changes VALUES (28, 0, 'Application', 'apps/shop', '{east-apps}', true, 591);
INSERT INTO public.changes VALUES (29, 0, 'Application', 'apps/shop', '{east-apps}', true, 1241);
INSERT INTO public.changes VALUES (30, 0, 'MCO', 'mco', NULL, true, 174);
INSERT INTO public.changes VALUES (31, 0, 'MCO', 'mco', NULL, false, 185);
INSERT INTO public.changes VALUES (31, 1, 'MCOEntry', 'east_client', '{east}', false, 82);
INSERT INTO public.changes VALUES (31, 2, 'MCOEntry', 'gone_client', '{gone}', true, 82);
INSERT INTO public.changes VALUES (32, 0, 'Cluster', 'east-apps', '{east-apps}', true, 1242);
INSERT INTO public.changes VALUES (33, 0, 'Cluster', 'east', '{east}', true, 1501);
INSERT INTO public.changes VALUES (34, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-stranger/client/0', '{east}', false, 215);
INSERT INTO public.changes VALUES (34, 1, 'Cluster', 'east', '{east}', false, 1618);
INSERT INTO public.changes VALUES (34, 2, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true, 910);
INSERT INTO public.changes VALUES (35, 0, 'Cluster', 'old', '{old}', true, 368);
INSERT INTO public.changes VALUES (36, 0, 'Cluster', 'old', '{old}', false, 988);
INSERT INTO public.changes VALUES (36, 1, 'Provider', 'old/openshift-storage/ocs-storagecluster', '{old}', true, 277);
INSERT INTO public.changes VALUES (37, 0, 'Application', 'apps/blog', '{east-apps}', true, 591);
INSERT INTO public.changes VALUES (38, 0, 'Application', 'apps/blog', '{east-apps}', true, 1241);
INSERT INTO public.changes VALUES (39, 0, 'DRCluster', 'old', '{old}', true, 188);
INSERT INTO public.changes VALUES (40, 0, 'DRCluster', 'old', '{old}', true, 433);
INSERT INTO public.changes VALUES (41, 0, 'MirrorPeer', 'peer-east-west', '{east,west}', true, 207);
INSERT INTO public.changes VALUES (42, 0, 'MirrorPeer', 'peer-east-west', '{east,west}', true, 419);
INSERT INTO public.changes VALUES (43, 0, 'DRPolicy', 'policy-east-west', '{east,west}', true, 276);
INSERT INTO public.changes VALUES (44, 0, 'DRPolicy', 'policy-east-west', '{east,west}', true, 683);
INSERT INTO public.changes VALUES (45, 0, 'MCOEntry', 'gone_client', '{gone}', true, 82);
INSERT INTO public.changes VALUES (46, 0, 'CollectorCondition', 'NotListed/DRCluster', NULL, true, 290);
INSERT INTO public.changes VALUES (47, 0, 'CollectorCondition', 'NotListed/DRCluster', NULL, true, 290);
INSERT INTO public.changes VALUES (48, 0, 'Cluster', 'west', '{west}', true, 1418);
INSERT INTO public.changes VALUES (49, 0, 'Application', 'apps/shop', '{east-apps,west-apps}', true, 1575);
INSERT INTO public.changes VALUES (50, 0, 'MCO', 'mco', NULL, true, 184);
INSERT INTO public.changes VALUES (51, 0, 'Cluster', 'east-apps', '{east-apps}', true, 1242);
INSERT INTO public.changes VALUES (52, 0, 'Client', 'east/openshift-storage/ocs-storagecluster/id-stranger/client/0', '{east}', false, 215);
INSERT INTO public.changes VALUES (52, 1, 'Cluster', 'east', '{east}', false, 1618);
INSERT INTO public.changes VALUES (52, 2, 'Provider', 'east/openshift-storage/ocs-storagecluster', '{east}', true, 910);
INSERT INTO public.changes VALUES (53, 0, 'DRCluster', 'metro', '{metro}', true, 192);
INSERT INTO public.changes VALUES (54, 0, 'DRCluster', 'metro', '{metro}', true, 441);
INSERT INTO public.changes VALUES (55, 0, 'Cluster', 'old', '{old}', false, 620);
INSERT INTO public.changes VALUES (55, 1, 'Provider', 'old/openshift-storage/ocs-storagecluster', '{old}', true, 277);
INSERT INTO public.changes VALUES (56, 0, 'Application', 'apps/blog', '{east-apps}', false, 650);
INSERT INTO public.changes VALUES (56, 1, 'DRCluster', 'old', '{old}', true, 245);
INSERT INTO public.changes VALUES (57, 0, 'DRPolicy', 'policy-east-west', '{east,west}', false, 407);
INSERT INTO public.changes VALUES (57, 1, 'MirrorPeer', 'peer-east-west', '{east,west}', true, 212);
INSERT INTO public.clients VALUES ('reporter/openshift-storage/ocs-storagecluster/id-lab/client/0', 2, NULL, 'reporter', 'openshift-storage', 'ocs-storagecluster', 'id-lab', 'client', 0, 'uid-lab', 'Ready', 'WARNING');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-east-apps/client/0', 25, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-east-apps', 'client', 0, 'uid-east-apps', '', '');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-east/client/0', 25, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-east', 'client', 0, 'uid-east', '', '');
INSERT INTO public.clients VALUES ('west/openshift-storage/ocs-storagecluster/id-west-apps/client/0', 27, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'id-west-apps', 'client', 0, 'uid-west-apps', '', '');
INSERT INTO public.clients VALUES ('west/openshift-storage/ocs-storagecluster/id-west/client/0', 27, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'id-west', 'client', 0, 'uid-west', '', '');
INSERT INTO public.clients VALUES ('east/openshift-storage/ocs-storagecluster/id-stranger/client/0', 34, 52, 'east', 'openshift-storage', 'ocs-storagecluster', 'id-stranger', 'client', 0, 'uid-stranger', '', '');
INSERT INTO public.cluster_observations VALUES ('east-apps', 32, '2026-03-01 08:01:00+00');
INSERT INTO public.cluster_observations VALUES ('east-apps', 51, '2026-03-01 09:00:00+00');
INSERT INTO public.clusters VALUES ('reporter', 2, 3, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', NULL, false, false, 'Agent', true, NULL, '2026-12-30 07:00:26+00', false, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["428b760a-9ab7-47f9-b8e0-711f0e2779c0"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', true, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('reporter', 3, 4, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', '{"id.openshift.io": "id-reporter"}', true, true, 'Agent', true, NULL, '2026-12-30 07:00:26+00', false, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["428b760a-9ab7-47f9-b8e0-711f0e2779c0"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('reporter', 4, NULL, 'reporter', 'id-reporter', '{"clusterID": "id-reporter"}', '{"id.openshift.io": "id-reporter"}', true, true, 'Agent', false, NULL, '2026-12-30 07:00:26+00', true, 1, NULL, false, 'Agent', '', '{"hasClaim": true, "storageClasses": [{"name": "ocs-storagecluster-ceph-rbd", "storageId": "storage-reporter", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["428b760a-9ab7-47f9-b8e0-711f0e2779c0"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('west-apps', 5, 6, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, true, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('west-apps', 6, 7, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', '{"id.openshift.io": "id-west-apps"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('west-apps', 7, NULL, 'west-apps', 'id-west-apps', '{"clusterID": "id-west-apps"}', '{"id.openshift.io": "id-west-apps"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 0, NULL, true, '', '', '{"hasClaim": false, "storageClasses": [{"name": "rbd", "storageId": "storage-west-apps", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west-apps"], "storageClusters": null}', false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('metro', 8, 9, 'metro', 'id-metro', '{"clusterID": "id-metro"}', '{"id.openshift.io": "id-metro", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('metro', 9, NULL, 'metro', 'id-metro', '{"clusterID": "id-metro"}', '{"id.openshift.io": "id-metro", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'View', false, NULL, '2026-12-30 07:00:27.301844+00', true, 1, NULL, false, 'Operator', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('guest', 16, 17, 'guest', 'id-guest', '{"clusterID": "id-guest"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, true, NULL, 'east', NULL);
INSERT INTO public.clusters VALUES ('guest', 17, NULL, 'guest', 'id-guest', '{"clusterID": "id-guest"}', '{"id.openshift.io": "id-guest"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, 'east', NULL);
INSERT INTO public.clusters VALUES ('east-apps', 21, 22, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, true, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('east-apps', 22, 23, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', '{"id.openshift.io": "id-east-apps"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('east-apps', 23, NULL, 'east-apps', 'id-east-apps', '{"clusterID": "id-east-apps"}', '{"id.openshift.io": "id-east-apps"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 0, NULL, true, '', '', '{"hasClaim": false, "storageClasses": [{"name": "rbd", "storageId": "storage-east-apps", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east-apps"], "storageClusters": null}', false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('east', 24, 25, 'east', 'id-east', '{"clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, '', '{"since": null, "reason": "", "status": "True", "message": ""}');
INSERT INTO public.clusters VALUES ('west', 26, 27, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('east', 25, 33, 'east', 'id-east', '{"clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', '{"since": null, "reason": "", "status": "True", "message": ""}');
INSERT INTO public.clusters VALUES ('east', 33, 34, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', '{"since": null, "reason": "", "status": "True", "message": ""}');
INSERT INTO public.clusters VALUES ('old', 35, 36, 'old', 'id-old', '{"clusterID": "id-old"}', NULL, false, false, 'None', false, NULL, NULL, false, 0, NULL, false, '', '', NULL, true, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('west', 27, 48, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-west", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('east', 34, 52, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 2, '[{"key": "openshift-storage_bad.config.yaml", "error": "yaml: line 1: did not find expected node content"}]', false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', '{"since": null, "reason": "", "status": "True", "message": ""}');
INSERT INTO public.clusters VALUES ('old', 36, 55, 'old', 'id-old', '{"clusterID": "id-old"}', '{"id.openshift.io": "id-old", "version.odf.openshift.io": "4.16.3-rhodf", "cephfsid.odf.openshift.io": "ceph-old", "storageclustername.odf.openshift.io": "ocs-storagecluster/openshift-storage", "count.storageclusters.odf.openshift.io": "1"}', true, true, 'Claims', false, NULL, '2026-12-30 07:00:29.383613+00', true, 1, NULL, false, '', '', NULL, false, NULL, '', NULL);
INSERT INTO public.clusters VALUES ('west', 48, NULL, 'west', 'id-west', '{"clusterID": "id-west"}', '{"id.openshift.io": "id-west", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, false, 'Agent', true, '2026-03-01 09:00:00+00', '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-west", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-west"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, '2026-03-01 09:00:00+00', '', NULL);
INSERT INTO public.clusters VALUES ('east', 52, NULL, 'east', 'id-east', '{"region": "north", "clusterID": "id-east"}', '{"id.openshift.io": "id-east", "odfinfo.odf.openshift.io": "openshift-storage/odf-info"}', true, true, 'Agent', false, NULL, '2026-03-01 08:00:00+00', true, 1, NULL, false, 'Operator', '', '{"hasClaim": true, "storageClasses": [{"name": "rbd", "storageId": "storage-east", "provisioner": "openshift-storage.rbd.csi.ceph.com"}], "storageClients": ["uid-east"], "storageClusters": ["openshift-storage/ocs-storagecluster"]}', false, NULL, '', '{"since": null, "reason": "", "status": "True", "message": ""}');
INSERT INTO public.collector VALUES (true, 'c97c47bf-ffec-42e3-9e1f-1ce0ae74eb40', 'recorder', 3, '2026-12-30 07:00:50.498934+00', 'd138e061-cda8-404a-ac96-b53f375670e6', '2026-12-30 07:00:50.420593+00', 1798614046651210);
INSERT INTO public.collector_conditions VALUES ('NotListed/DRCluster', 46, 47, 'NotListed', 'DRCluster', '2026-12-30 07:00:30.923688+00', 'watch drclusters.ramendr.openshift.io: drclusters.ramendr.openshift.io is forbidden: User "limited" cannot list resource "drclusters" in API group "ramendr.openshift.io" at the cluster scope');
INSERT INTO public.dr_clusters VALUES ('east-apps', 12, 13, 'east-apps', '', '', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-east-apps"}', NULL, NULL);
INSERT INTO public.dr_clusters VALUES ('east-apps', 13, NULL, 'east-apps', '', 'Available', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-east-apps"}', '{"since": null, "reason": "", "status": "True", "message": ""}', NULL);
INSERT INTO public.dr_clusters VALUES ('west-apps', 14, 15, 'west-apps', '', '', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-west-apps"}', NULL, NULL);
INSERT INTO public.dr_clusters VALUES ('west-apps', 15, NULL, 'west-apps', '', 'Available', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-west-apps"}', '{"since": null, "reason": "", "status": "True", "message": ""}', NULL);
INSERT INTO public.dr_clusters VALUES ('old', 39, 40, 'old', 'Fenced', '', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-old"}', NULL, NULL);
INSERT INTO public.dr_clusters VALUES ('metro', 53, 54, 'metro', 'Fenced', '', NULL, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-metro"}', NULL, NULL);
INSERT INTO public.dr_clusters VALUES ('metro', 54, NULL, 'metro', 'Fenced', 'Fenced', true, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-metro"}', '{"since": null, "reason": "", "status": "True", "message": ""}', NULL);
INSERT INTO public.dr_clusters VALUES ('old', 40, 56, 'old', 'Fenced', 'Fenced', true, NULL, '{"cidrs": ["192.0.2.0/24"], "region": "", "s3Profile": "s3profile-old"}', '{"since": null, "reason": "", "status": "True", "message": ""}', NULL);
INSERT INTO public.dr_policies VALUES ('policy-east-apps-west-apps', 11, 12, 'policy-east-apps-west-apps', '{east-apps,west-apps}', '5m', NULL, false, false, '2026-12-30 07:00:27+00', NULL, NULL, NULL, '{"replication": "", "volumeSnapshot": ""}');
INSERT INTO public.dr_policies VALUES ('policy-east-apps-west-apps', 12, NULL, 'policy-east-apps-west-apps', '{east-apps,west-apps}', '5m', true, false, true, '2026-12-30 07:00:27+00', NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', '[{"sync": false, "offloaded": false, "storageClass": "rbd", "replicationId": "replication"}]', '{"replication": "", "volumeSnapshot": ""}');
INSERT INTO public.dr_policies VALUES ('policy-east-west', 43, 44, 'policy-east-west', '{east,west}', '10m', NULL, false, false, '2026-12-30 07:00:29+00', NULL, NULL, NULL, '{"replication": "", "volumeSnapshot": ""}');
INSERT INTO public.dr_policies VALUES ('policy-east-west', 44, 57, 'policy-east-west', '{east,west}', '10m', true, false, true, '2026-12-30 07:00:29+00', NULL, '{"since": null, "reason": "", "status": "True", "message": ""}', '[{"sync": false, "offloaded": false, "storageClass": "rbd", "replicationId": "replication"}]', '{"replication": "", "volumeSnapshot": ""}');
INSERT INTO public.goose_db_version VALUES (1, 0, true, '2026-12-30 07:00:26.638384');
INSERT INTO public.goose_db_version VALUES (2, 1, true, '2026-12-30 07:00:26.657643');
INSERT INTO public.goose_db_version VALUES (3, 2, true, '2026-12-30 07:00:26.804522');
INSERT INTO public.goose_db_version VALUES (4, 3, true, '2026-12-30 07:00:26.81198');
INSERT INTO public.goose_db_version VALUES (5, 4, true, '2026-12-30 07:00:26.847632');
INSERT INTO public.goose_db_version VALUES (6, 5, true, '2026-12-30 07:00:26.860812');
INSERT INTO public.goose_db_version VALUES (7, 6, true, '2026-12-30 07:00:26.864414');
INSERT INTO public.history_limits VALUES ('retention', 2592000000000000, NULL);
INSERT INTO public.mco VALUES ('mco', 1, 30, '', false, false, false);
INSERT INTO public.mco VALUES ('mco', 30, 31, '4.21.2-rhodf', false, false, false);
INSERT INTO public.mco VALUES ('mco', 31, 50, '4.21.2-rhodf', true, false, false);
INSERT INTO public.mco VALUES ('mco', 50, NULL, '4.22.0-rhodf', true, false, false);
INSERT INTO public.mco_entries VALUES ('east_client', 31, NULL, 'east_client', '', '', '', NULL);
INSERT INTO public.mco_entries VALUES ('gone_client', 31, 45, 'gone_client', '', '', '', NULL);
INSERT INTO public.mirror_peers VALUES ('peer-east-apps-west-apps', 10, NULL, 'peer-east-apps-west-apps', 'async', '[{"name": "client", "cluster": "east-apps", "namespace": ""}, {"name": "client", "cluster": "west-apps", "namespace": ""}]', 'Ready', NULL, '', NULL);
INSERT INTO public.mirror_peers VALUES ('peer-east-west', 41, 42, 'peer-east-west', 'async', '[{"name": "client", "cluster": "east", "namespace": ""}, {"name": "client", "cluster": "west", "namespace": ""}]', '', NULL, '', NULL);
INSERT INTO public.mirror_peers VALUES ('peer-east-west', 42, 57, 'peer-east-west', 'async', '[{"name": "client", "cluster": "east", "namespace": ""}, {"name": "client", "cluster": "west", "namespace": ""}]', 'Ready', NULL, '', NULL);
INSERT INTO public.providers VALUES ('reporter/openshift-storage/ocs-storagecluster', 2, NULL, 'reporter', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.16.9-rhodf', 'internal', 'ceph-reporter', '172.30.0.7:50051', '', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": "OK"}]', 'Ready', 'HEALTH_OK', 'OK', '[{"name": "west", "state": "Peered"}]', NULL);
INSERT INTO public.providers VALUES ('metro/openshift-storage/external', 9, NULL, 'metro', 'openshift-storage', 'external', 'openshift-storage_external.config.yaml', '4.21.2-rhodf', 'external', 'stretched', '', '', NULL, '', '', '', NULL, NULL);
INSERT INTO public.providers VALUES ('west/openshift-storage/ocs-storagecluster', 27, NULL, 'west', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-west', '', 'west.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK', '', NULL, NULL);
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 25, 34, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK', '', NULL, NULL);
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 34, 52, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.22.0-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK', '', NULL, NULL);
INSERT INTO public.providers VALUES ('east/openshift-storage/ocs-storagecluster', 52, NULL, 'east', 'openshift-storage', 'ocs-storagecluster', 'openshift-storage_ocs-storagecluster.config.yaml', '4.21.2-rhodf', 'internal', 'ceph-east', '', 'east.example.test:50051', '[{"name": "ocs-storagecluster-cephblockpool", "mirrorEnabled": true, "mirroringHealth": ""}]', 'Ready', 'HEALTH_OK', '', NULL, NULL);
INSERT INTO public.providers VALUES ('old/openshift-storage/ocs-storagecluster', 36, 55, 'old', 'openshift-storage', 'ocs-storagecluster', '', '4.16.3-rhodf', '', 'ceph-old', '', '', NULL, '', '', '', NULL, NULL);
INSERT INTO public.revisions VALUES (1, 6977713570756611929, '2026-12-30 07:00:27.010728+00', 1361);
INSERT INTO public.revisions VALUES (2, 6846318042379738517, '2026-12-30 07:00:27.087445+00', 6588);
INSERT INTO public.revisions VALUES (3, 2667623154642436941, '2026-12-30 07:00:27.094928+00', 8572);
INSERT INTO public.revisions VALUES (4, 8221325105869711068, '2026-12-30 07:00:27.107991+00', 10556);
INSERT INTO public.revisions VALUES (5, 6626696760438916661, '2026-12-30 07:00:27.134653+00', 12222);
INSERT INTO public.revisions VALUES (6, 1897089825309135009, '2026-12-30 07:00:27.147818+00', 13917);
INSERT INTO public.revisions VALUES (7, 2466003604661465729, '2026-12-30 07:00:27.226889+00', 15818);
INSERT INTO public.revisions VALUES (8, 3007692253165118475, '2026-12-30 07:00:27.234438+00', 17553);
INSERT INTO public.revisions VALUES (9, 7305970448262109060, '2026-12-30 07:00:27.307284+00', 20916);
INSERT INTO public.revisions VALUES (10, 797856098600811584, '2026-12-30 07:00:27.328955+00', 22428);
INSERT INTO public.revisions VALUES (11, 3112085480807129916, '2026-12-30 07:00:27.345895+00', 24003);
INSERT INTO public.revisions VALUES (12, 3348257835772381570, '2026-12-30 07:00:27.362044+00', 27183);
INSERT INTO public.revisions VALUES (13, 735192783679519362, '2026-12-30 07:00:27.378117+00', 28717);
INSERT INTO public.revisions VALUES (14, 2484061449690360806, '2026-12-30 07:00:27.383197+00', 30191);
INSERT INTO public.revisions VALUES (15, 8154183990282917789, '2026-12-30 07:00:27.397328+00', 31725);
INSERT INTO public.revisions VALUES (16, 8305141776545973275, '2026-12-30 07:00:27.478712+00', 33383);
INSERT INTO public.revisions VALUES (17, 148868240090447265, '2026-12-30 07:00:27.489552+00', 35066);
INSERT INTO public.revisions VALUES (18, 5185234285586510820, '2026-12-30 07:00:27.558298+00', 36950);
INSERT INTO public.revisions VALUES (19, 7674833584419003095, '2026-12-30 07:00:27.57336+00', 38999);
INSERT INTO public.revisions VALUES (20, 7449052155615509481, '2026-12-30 07:00:27.587602+00', 40921);
INSERT INTO public.revisions VALUES (21, 5646363915526154792, '2026-12-30 07:00:27.597871+00', 44697);
INSERT INTO public.revisions VALUES (22, 4591442511620856217, '2026-12-30 07:00:27.604512+00', 46392);
INSERT INTO public.revisions VALUES (23, 5249799896216494575, '2026-12-30 07:00:27.680805+00', 48293);
INSERT INTO public.revisions VALUES (24, 30864431997895323, '2026-12-30 07:00:27.70132+00', 50075);
INSERT INTO public.revisions VALUES (25, 8634430417024621298, '2026-12-30 07:00:27.70988+00', 56816);
INSERT INTO public.revisions VALUES (26, 5877966745026206512, '2026-12-30 07:00:27.720408+00', 58547);
INSERT INTO public.revisions VALUES (27, 5158417210783924752, '2026-12-30 07:00:27.794208+00', 65237);
INSERT INTO public.revisions VALUES (28, 1796675955746865232, '2026-12-30 07:00:27.81602+00', 67108);
INSERT INTO public.revisions VALUES (29, 2894126822063965992, '2026-12-30 07:00:27.822336+00', 69038);
INSERT INTO public.revisions VALUES (30, 9096304902891195613, '2026-12-30 07:00:27.885572+00', 70411);
INSERT INTO public.revisions VALUES (31, 2345860470865524413, '2026-12-30 07:00:27.911533+00', 74507);
INSERT INTO public.revisions VALUES (32, 6470691525885574100, '2026-12-30 07:00:29.17845+00', 74827);
INSERT INTO public.revisions VALUES (33, 5996377764313551172, '2026-12-30 07:00:29.194546+00', 76866);
INSERT INTO public.revisions VALUES (34, 1416392664927586853, '2026-12-30 07:00:29.270805+00', 82235);
INSERT INTO public.revisions VALUES (35, 5090795304501333911, '2026-12-30 07:00:29.369323+00', 83883);
INSERT INTO public.revisions VALUES (36, 1098870185108444302, '2026-12-30 07:00:29.387986+00', 87340);
INSERT INTO public.revisions VALUES (37, 7261768081525947847, '2026-12-30 07:00:29.4256+00', 89211);
INSERT INTO public.revisions VALUES (38, 3714158518688358314, '2026-12-30 07:00:29.439929+00', 91141);
INSERT INTO public.revisions VALUES (39, 5493755448754556691, '2026-12-30 07:00:29.489673+00', 92609);
INSERT INTO public.revisions VALUES (40, 715651634826884338, '2026-12-30 07:00:29.496951+00', 94134);
INSERT INTO public.revisions VALUES (41, 1170266654039731929, '2026-12-30 07:00:29.523544+00', 95621);
INSERT INTO public.revisions VALUES (42, 8601389975721553706, '2026-12-30 07:00:29.535292+00', 97113);
INSERT INTO public.revisions VALUES (43, 1671783221049264910, '2026-12-30 07:00:29.543765+00', 98669);
INSERT INTO public.revisions VALUES (44, 3922175026269417357, '2026-12-30 07:00:29.553607+00', 100356);
INSERT INTO public.revisions VALUES (45, 57434933048758910, '2026-12-30 07:00:29.570809+00', 101636);
INSERT INTO public.revisions VALUES (46, 5648037647472362434, '2026-12-30 07:00:42.187468+00', 103206);
INSERT INTO public.revisions VALUES (47, 7490954497937549492, '2026-12-30 07:00:46.60609+00', 104486);
INSERT INTO public.revisions VALUES (48, 6133407430532288703, '2026-12-30 07:00:47.03505+00', 106493);
INSERT INTO public.revisions VALUES (49, 726047939744840062, '2026-12-30 07:00:47.229538+00', 108698);
INSERT INTO public.revisions VALUES (50, 7356146828528347308, '2026-12-30 07:00:47.329527+00', 110070);
INSERT INTO public.revisions VALUES (51, 5346983930309151745, '2026-12-30 07:00:48.610719+00', 110390);
INSERT INTO public.revisions VALUES (52, 2733912223611009511, '2026-12-30 07:00:48.638496+00', 115444);
INSERT INTO public.revisions VALUES (53, 5261621334061173735, '2026-12-30 07:00:48.732611+00', 116916);
INSERT INTO public.revisions VALUES (54, 7572812202599692724, '2026-12-30 07:00:48.766296+00', 118445);
INSERT INTO public.revisions VALUES (55, 5342132292193793844, '2026-12-30 07:00:48.914573+00', 121005);
INSERT INTO public.revisions VALUES (56, 7053246614899320402, '2026-12-30 07:00:48.933455+00', 123565);
INSERT INTO public.revisions VALUES (57, 6650757102032603990, '2026-12-30 07:00:48.941126+00', 126125);
INSERT INTO public.sync_times VALUES ('apps/machines', '2026-03-01 08:00:00+00', 1798614046651210);
INSERT INTO public.sync_times VALUES ('apps/orders', '2026-12-30 07:00:27+00', 1798614046651210);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 7, true);
ALTER TABLE ONLY public.applications
    ADD CONSTRAINT applications_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (revision, "position");
ALTER TABLE ONLY public.clients
    ADD CONSTRAINT clients_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.cluster_observations
    ADD CONSTRAINT cluster_observations_pkey PRIMARY KEY (key, revision);
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.collector_conditions
    ADD CONSTRAINT collector_conditions_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.collector
    ADD CONSTRAINT collector_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY public.copies
    ADD CONSTRAINT copies_pkey PRIMARY KEY (namespace);
ALTER TABLE ONLY public.dr_clusters
    ADD CONSTRAINT dr_clusters_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.dr_policies
    ADD CONSTRAINT dr_policies_pkey PRIMARY KEY (key, valid_from);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.history_limits
    ADD CONSTRAINT history_limits_pkey PRIMARY KEY (name);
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
ALTER TABLE ONLY public.sync_times
    ADD CONSTRAINT sync_times_pkey PRIMARY KEY (key);
CREATE INDEX applications_past ON public.applications USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX applications_present ON public.applications USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX changes_by_cluster ON public.changes USING gin (clusters);
CREATE INDEX clients_past ON public.clients USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX clients_present ON public.clients USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX clusters_past ON public.clusters USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX clusters_present ON public.clusters USING btree (key) WHERE (valid_to IS NULL);
CREATE INDEX collector_conditions_past ON public.collector_conditions USING btree (valid_to, key) WHERE (valid_to IS NOT NULL);
CREATE UNIQUE INDEX collector_conditions_present ON public.collector_conditions USING btree (key) WHERE (valid_to IS NULL);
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
