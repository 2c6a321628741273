-- +goose Up

-- One row: whose database this is, who may write to it, and how far they have got.
CREATE TABLE collector (
    only_row         boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    hub_uid          text        NOT NULL,
    holder           text        NOT NULL,
    epoch            bigint      NOT NULL,
    lease_expires_at timestamptz NOT NULL,
    -- Lets every replica check the continue tokens of every other.
    signing_key      text        NOT NULL DEFAULT gen_random_uuid()::text,
    -- When the collector was last known to be in step with the hub.
    collected_at     timestamptz
);

-- A restore or a failover can make a number be used twice. The random token tells the two apart.
CREATE TABLE revisions (
    number       bigint PRIMARY KEY,
    token        bigint      NOT NULL,
    committed_at timestamptz NOT NULL UNIQUE
);

-- The order in which facts changed. What they changed from and to stands in the fact tables alone.
CREATE TABLE changes (
    revision bigint  NOT NULL,
    position integer NOT NULL,
    kind     text    NOT NULL,
    key      text    NOT NULL,
    clusters text[],
    is_last  boolean NOT NULL,
    PRIMARY KEY (revision, position)
);
CREATE INDEX changes_by_cluster ON changes USING gin (clusters);

-- Each row of the fact tables holds from revision valid_from up to, and not including, valid_to.
-- The present is the rows with no valid_to. Unknown text is empty, and an empty list or map is null.

CREATE TABLE clusters (
    key               text NOT NULL,
    valid_from        bigint NOT NULL,
    valid_to          bigint CHECK (valid_to > valid_from),
    name              text NOT NULL,
    id                text NOT NULL,
    labels            jsonb,
    claims            jsonb,
    joined            boolean NOT NULL,
    available         boolean NOT NULL,
    source            text NOT NULL,
    stale             boolean NOT NULL,
    stale_since       timestamptz,
    observed_at       timestamptz,
    seen_current      boolean NOT NULL,
    keys              integer NOT NULL,
    bad_keys          jsonb,
    info_missing      boolean NOT NULL,
    info_writer       text NOT NULL,
    foreign_report_id text NOT NULL,
    agent             jsonb,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX clusters_present ON clusters (key) WHERE valid_to IS NULL;
CREATE INDEX clusters_past ON clusters (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE providers (
    key             text NOT NULL,
    valid_from      bigint NOT NULL,
    valid_to        bigint CHECK (valid_to > valid_from),
    cluster         text NOT NULL,
    namespace       text NOT NULL,
    name            text NOT NULL,
    info_key        text NOT NULL,
    version         text NOT NULL,
    deployment_type text NOT NULL,
    fsid            text NOT NULL,
    endpoint        text NOT NULL,
    public_endpoint text NOT NULL,
    pools           jsonb,
    phase           text NOT NULL,
    health          text NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX providers_present ON providers (key) WHERE valid_to IS NULL;
CREATE INDEX providers_past ON providers (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE clients (
    key                text NOT NULL,
    valid_from         bigint NOT NULL,
    valid_to           bigint CHECK (valid_to > valid_from),
    provider_cluster   text NOT NULL,
    provider_namespace text NOT NULL,
    provider_name      text NOT NULL,
    cluster_id         text NOT NULL,
    name               text NOT NULL,
    ordinal            integer NOT NULL,
    client_id          text NOT NULL,
    state              text NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX clients_present ON clients (key) WHERE valid_to IS NULL;
CREATE INDEX clients_past ON clients (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE mirror_peers (
    key        text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to   bigint CHECK (valid_to > valid_from),
    name       text NOT NULL,
    type       text NOT NULL,
    peers      jsonb,
    phase      text NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX mirror_peers_present ON mirror_peers (key) WHERE valid_to IS NULL;
CREATE INDEX mirror_peers_past ON mirror_peers (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE dr_policies (
    key                 text NOT NULL,
    valid_from          bigint NOT NULL,
    valid_to            bigint CHECK (valid_to > valid_from),
    name                text NOT NULL,
    clusters            text[],
    scheduling_interval text NOT NULL,
    validated           boolean,
    has_sync_classes    boolean NOT NULL,
    has_async_classes   boolean NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX dr_policies_present ON dr_policies (key) WHERE valid_to IS NULL;
CREATE INDEX dr_policies_past ON dr_policies (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE dr_clusters (
    key        text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to   bigint CHECK (valid_to > valid_from),
    name       text NOT NULL,
    fence      text NOT NULL,
    phase      text NOT NULL,
    fenced     boolean,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX dr_clusters_present ON dr_clusters (key) WHERE valid_to IS NULL;
CREATE INDEX dr_clusters_past ON dr_clusters (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE applications (
    key               text NOT NULL,
    valid_from        bigint NOT NULL,
    valid_to          bigint CHECK (valid_to > valid_from),
    namespace         text NOT NULL,
    name              text NOT NULL,
    policy            text NOT NULL,
    preferred_cluster text NOT NULL,
    failover_cluster  text NOT NULL,
    last_deployed_on  text NOT NULL,
    dry_run           boolean NOT NULL,
    phase             text NOT NULL,
    peer_ready        boolean,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX applications_present ON applications (key) WHERE valid_to IS NULL;
CREATE INDEX applications_past ON applications (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE mco (
    key              text NOT NULL,
    valid_from       bigint NOT NULL,
    valid_to         bigint CHECK (valid_to > valid_from),
    version          text NOT NULL,
    has_client_info  boolean NOT NULL,
    client_info_full boolean NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX mco_present ON mco (key) WHERE valid_to IS NULL;
CREATE INDEX mco_past ON mco (valid_to, key) WHERE valid_to IS NOT NULL;

CREATE TABLE mco_entries (
    key        text NOT NULL,
    valid_from bigint NOT NULL,
    valid_to   bigint CHECK (valid_to > valid_from),
    name       text NOT NULL,
    PRIMARY KEY (key, valid_from)
);
CREATE UNIQUE INDEX mco_entries_present ON mco_entries (key) WHERE valid_to IS NULL;
CREATE INDEX mco_entries_past ON mco_entries (valid_to, key) WHERE valid_to IS NOT NULL;
