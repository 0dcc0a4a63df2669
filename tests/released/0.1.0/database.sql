CREATE FUNCTION public.client_tags(cluster uuid, tags text[]) RETURNS bigint[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ARRAY(SELECT hashtextextended(tag.tag, uuid_hash_extended(client_tags.cluster, (0)::bigint)) AS hashtextextended FROM unnest(client_tags.tags) tag(tag));
CREATE FUNCTION public.client_tag(cluster uuid, tags text[], kind text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (public.client_tags(cluster, ARRAY(SELECT tag.tag FROM unnest(client_tag.tags) tag(tag) WHERE starts_with(tag.tag, (client_tag.kind || ':'::text)))))[1];
CREATE FUNCTION public.metric_series(cluster uuid, name text) RETURNS bigint
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((('x'::text || "left"(encode(sha256((uuid_send(cluster) || convert_to(name, 'UTF8'::name))), 'hex'::text), 16)))::bit(64))::bigint;
CREATE TABLE public.alert (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    rule_id uuid NOT NULL,
    resolved_at timestamp with time zone,
    tracked jsonb NOT NULL,
    acknowledgement jsonb
);
CREATE TABLE public.alert_group (
    cluster_id uuid NOT NULL,
    rule_id uuid NOT NULL,
    state jsonb NOT NULL
);
CREATE TABLE public.alert_rule (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    definition jsonb NOT NULL,
    cluster_id uuid GENERATED ALWAYS AS (((definition #>> '{scope,clusterId}'::text[]))::uuid) STORED,
    updated_by text
);
CREATE TABLE public.alert_silence (
    id uuid NOT NULL,
    cluster_id uuid,
    ends_at timestamp with time zone NOT NULL,
    silence jsonb NOT NULL
);
CREATE TABLE public.api_token (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone,
    name text NOT NULL,
    secret_hash bytea NOT NULL,
    grants jsonb,
    last_used_at timestamp with time zone
);
CREATE TABLE public.app_user (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    username text NOT NULL,
    password_hash text,
    grants jsonb DEFAULT '[]'::jsonb NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    last_sign_in_at timestamp with time zone,
    issuer text,
    subject text,
    groups text[] DEFAULT '{}'::text[] NOT NULL
);
CREATE TABLE public.audit (
    id bigint NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    cluster_id uuid,
    dry_run boolean NOT NULL,
    actor text NOT NULL,
    token_name text,
    source_ip text,
    request_id text NOT NULL,
    action text NOT NULL,
    target text NOT NULL,
    outcome text DEFAULT 'unknown'::text NOT NULL,
    error_code text,
    summary text,
    affected_count bigint
);
ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.broker (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    "position" integer NOT NULL,
    url text NOT NULL,
    origin text,
    core jsonb DEFAULT '{}'::jsonb NOT NULL,
    absent_since timestamp with time zone
);
CREATE TABLE public.broker_event (
    cluster_id uuid NOT NULL,
    id bigint NOT NULL,
    stored_at timestamp with time zone DEFAULT now() NOT NULL,
    event jsonb NOT NULL
);
ALTER TABLE public.broker ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.broker_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.broker_state (
    broker_id uuid NOT NULL,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    listing_fault jsonb,
    core_status jsonb,
    subscription jsonb
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.capture (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone,
    first_id bigint DEFAULT 1 NOT NULL,
    last_id bigint DEFAULT 0 NOT NULL,
    total_bytes bigint DEFAULT 0 NOT NULL,
    evicted_count bigint DEFAULT 0 NOT NULL,
    is_traced boolean NOT NULL,
    is_deleted boolean DEFAULT false NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.capture_node (
    capture_id uuid NOT NULL,
    node_id text NOT NULL,
    report jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.captured_message (
    capture_id uuid NOT NULL,
    id bigint NOT NULL,
    start_offset bigint NOT NULL,
    copy_id bigint NOT NULL,
    copy_expiry bigint NOT NULL,
    arrived_at timestamp with time zone NOT NULL,
    keep_until timestamp with time zone NOT NULL,
    is_cut boolean NOT NULL,
    node_id text NOT NULL,
    address text NOT NULL,
    message_key text,
    correlation_key text,
    envelope text NOT NULL,
    body bytea
);
CREATE TABLE public.channel (
    id uuid NOT NULL,
    lease_id uuid,
    lease_until timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    is_enabled boolean NOT NULL,
    is_default boolean NOT NULL,
    name text NOT NULL,
    destination jsonb NOT NULL,
    sealed_url bytea,
    sealed_secret bytea
)
WITH (fillfactor='50');
CREATE TABLE public.client_connection (
    cluster_id uuid NOT NULL,
    connected_at timestamp with time zone,
    node_id integer NOT NULL,
    connection_id text NOT NULL COLLATE pg_catalog."C",
    client_key text NOT NULL COLLATE pg_catalog."C",
    tags bigint[] NOT NULL,
    protocol_tag bigint,
    user_tag bigint
)
WITH (autovacuum_vacuum_scale_factor='0.05');
CREATE TABLE public.client_demand (
    since timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_epoch bigint DEFAULT 0 NOT NULL,
    cluster_id uuid NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.client_node (
    cluster_id uuid NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    rows_held bigint DEFAULT 0 NOT NULL,
    rows_total bigint DEFAULT 0 NOT NULL,
    started_at timestamp with time zone,
    broker_id uuid,
    id integer NOT NULL,
    node text NOT NULL,
    endpoint text,
    sample jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
ALTER TABLE public.client_node ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.client_node_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.client_pod (
    ip inet NOT NULL,
    pod jsonb NOT NULL
);
CREATE TABLE public.client_profile (
    digest bigint NOT NULL,
    sent_count bigint NOT NULL,
    sent_at timestamp with time zone,
    node_id integer NOT NULL,
    connection_id text NOT NULL COLLATE pg_catalog."C",
    profile jsonb NOT NULL
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.05');
CREATE TABLE public.cluster (
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    number integer NOT NULL,
    name text NOT NULL,
    username text NOT NULL,
    sealed_password bytea NOT NULL,
    origin text,
    ca_certificate text,
    client_certificate text,
    sealed_client_key bytea,
    core jsonb DEFAULT '{}'::jsonb NOT NULL,
    environment text,
    server_name text,
    declared jsonb
);
CREATE TABLE public.cluster_claim (
    cluster_id uuid NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    worker_id uuid,
    address text
);
ALTER TABLE public.cluster ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.cluster_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 8388607
    CACHE 1
);
CREATE TABLE public.cluster_state (
    cluster_id uuid NOT NULL,
    queue_count bigint DEFAULT 0 NOT NULL,
    last_queue_id bigint NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.clusters_file (
    singleton boolean DEFAULT true NOT NULL,
    reader_id uuid NOT NULL,
    lease_until timestamp with time zone NOT NULL,
    checked_at timestamp with time zone DEFAULT now() NOT NULL,
    valid_at timestamp with time zone,
    path text NOT NULL,
    fault jsonb,
    watch_faults jsonb DEFAULT '[]'::jsonb NOT NULL,
    CONSTRAINT clusters_file_singleton_check CHECK (singleton)
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.delivery (
    id bigint NOT NULL,
    message_id uuid DEFAULT gen_random_uuid() NOT NULL,
    channel_id uuid,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    finished_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    firing_count integer NOT NULL,
    resolved_count integer NOT NULL,
    is_open boolean NOT NULL,
    closed_at timestamp with time zone GENERATED ALWAYS AS (
CASE
    WHEN (NOT is_open) THEN finished_at
    ELSE NULL::timestamp with time zone
END) STORED,
    state text DEFAULT 'pending'::text NOT NULL,
    channel_name text NOT NULL,
    group_key text NOT NULL,
    heading jsonb NOT NULL,
    notification jsonb NOT NULL,
    last_error text
);
ALTER TABLE public.delivery ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.delivery_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.diagnosis_state (
    cluster_id uuid NOT NULL,
    state jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.event_log (
    cluster_id uuid NOT NULL,
    last_id bigint NOT NULL,
    dropped_count bigint NOT NULL,
    outage_count bigint NOT NULL,
    nodes text[] NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.expectation (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress jsonb NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.finding (
    cluster_id uuid NOT NULL,
    since timestamp with time zone NOT NULL,
    is_incident boolean NOT NULL,
    weight smallint NOT NULL,
    id text NOT NULL,
    finding jsonb NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.1', autovacuum_vacuum_threshold='500');
CREATE TABLE public.finding_acceptance (
    cluster_id uuid NOT NULL,
    accepted_at timestamp with time zone DEFAULT now() NOT NULL,
    finding_id text NOT NULL,
    accepted_by text NOT NULL,
    reason text NOT NULL
);
CREATE TABLE public.flow_client_edge (
    cluster_id uuid NOT NULL,
    member_count bigint NOT NULL,
    in_flight_count bigint NOT NULL,
    is_orphaned boolean NOT NULL,
    node text NOT NULL,
    kind text NOT NULL,
    client jsonb NOT NULL,
    address text,
    queue text,
    rate jsonb NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.5');
CREATE TABLE public.flow_demand (
    since timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_until timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    locked_epoch bigint DEFAULT 0 NOT NULL,
    cluster_id uuid NOT NULL
)
WITH (fillfactor='30', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.flow_node_sample (
    cluster_id uuid NOT NULL,
    node text NOT NULL,
    sample jsonb NOT NULL,
    routes jsonb NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    key_fingerprint bytea NOT NULL,
    public_url text,
    instance_id text DEFAULT "left"((gen_random_uuid())::text, 8) NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);
CREATE TABLE public.login_session (
    expires_at timestamp with time zone NOT NULL,
    user_id uuid NOT NULL,
    secret_hash bytea NOT NULL
);
CREATE TABLE public.login_throttle (
    resets_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    key text NOT NULL
);
CREATE TABLE public.lost_message (
    id bigint NOT NULL,
    cluster_id uuid NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    counted_at timestamp with time zone DEFAULT now() NOT NULL,
    subject bigint NOT NULL,
    loss jsonb NOT NULL
);
ALTER TABLE public.lost_message ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.lost_message_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.message_origin (
    cluster_id uuid NOT NULL,
    message_id bigint NOT NULL,
    place bigint NOT NULL,
    noted_at timestamp with time zone DEFAULT now() NOT NULL,
    origin_address text NOT NULL,
    origin_queue text NOT NULL
);
CREATE TABLE public.metric_block (
    series bigint NOT NULL,
    hour timestamp with time zone NOT NULL,
    source_id integer NOT NULL,
    millis integer[] NOT NULL,
    message_count bigint[] NOT NULL,
    delivering_count integer[] NOT NULL,
    consumer_count integer[] NOT NULL,
    in_rate real[] NOT NULL,
    out_rate real[] NOT NULL,
    freshness smallint[] NOT NULL
)
PARTITION BY RANGE (hour);
CREATE TABLE public.metric_coverage (
    cluster_id uuid NOT NULL,
    broker_id uuid NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL,
    run_started_at timestamp with time zone NOT NULL,
    source_id integer NOT NULL,
    of_sweeps boolean NOT NULL,
    is_open boolean DEFAULT true NOT NULL,
    node_id text NOT NULL,
    broker_name text NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE TABLE public.metric_sample (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
)
PARTITION BY RANGE (at);
CREATE TABLE public.metric_sample_20261229_2200 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.metric_sample_20261229_2300 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.metric_sample_20261230_0000 (
    series bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    message_count bigint NOT NULL,
    source_id integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL
);
CREATE TABLE public.node_sample (
    cluster_id uuid NOT NULL,
    slot timestamp with time zone NOT NULL,
    first_at timestamp with time zone NOT NULL,
    until timestamp with time zone NOT NULL,
    memory_used_bytes bigint,
    memory_limit_bytes bigint,
    disk_used_percent real,
    disk_limit_percent real,
    node_id text NOT NULL
);
CREATE TABLE public.queue (
    id bigint NOT NULL,
    message_count bigint NOT NULL,
    delivering_count bigint NOT NULL,
    scheduled_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    cluster_id uuid NOT NULL,
    in_rate real,
    out_rate real,
    multicast boolean NOT NULL,
    paused boolean NOT NULL,
    temporary boolean NOT NULL,
    internal boolean NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    search_text text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70', autovacuum_vacuum_scale_factor='0.02', autovacuum_analyze_scale_factor='0.05');
CREATE TABLE public.queue_snapshot (
    queue_id bigint NOT NULL,
    message_count bigint NOT NULL,
    delivering_count bigint NOT NULL,
    scheduled_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    messages_added bigint NOT NULL,
    messages_acknowledged bigint NOT NULL,
    messages_expired bigint NOT NULL,
    messages_killed bigint NOT NULL,
    source_id integer NOT NULL,
    in_rate real,
    out_rate real,
    freshness smallint NOT NULL,
    durable boolean NOT NULL,
    paused boolean NOT NULL,
    temporary boolean NOT NULL,
    internal boolean NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0.05', autovacuum_analyze_scale_factor='0.2');
CREATE TABLE public.queue_source (
    read_at timestamp with time zone NOT NULL,
    swept_at timestamp with time zone NOT NULL,
    queue_count bigint NOT NULL,
    message_count bigint NOT NULL,
    consumer_count bigint NOT NULL,
    cluster_id uuid NOT NULL,
    broker_id uuid,
    id integer NOT NULL,
    dismissed boolean DEFAULT false NOT NULL,
    node_id text NOT NULL,
    broker_name text NOT NULL
)
WITH (fillfactor='50', autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='500');
CREATE SEQUENCE public.queue_source_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.queue_source_id_seq OWNED BY public.queue_source.id;
CREATE TABLE public.refinery_schema_history (
    version integer NOT NULL,
    name character varying(255),
    applied_on character varying(255),
    checksum character varying(255)
);
CREATE TABLE public.role (
    name text NOT NULL,
    description text NOT NULL,
    permissions jsonb NOT NULL
);
CREATE TABLE public.run (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    trash_id uuid,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    wish jsonb NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress jsonb NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.run_lane (
    run_id uuid NOT NULL,
    place integer NOT NULL,
    lane jsonb NOT NULL,
    ids bigint[] NOT NULL,
    marks bigint[] NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.schema_floor (
    singleton boolean DEFAULT true NOT NULL,
    version integer NOT NULL,
    CONSTRAINT schema_floor_singleton_check CHECK (singleton)
);
CREATE TABLE public.setting (
    key text NOT NULL,
    value jsonb NOT NULL
);
CREATE TABLE public.trace_flow (
    capture_id uuid NOT NULL,
    id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    latency_millis bigint,
    broker_id bigint,
    is_late boolean NOT NULL,
    is_ambiguous boolean NOT NULL,
    state text,
    message_key text,
    correlation_key text,
    temporary_queue text,
    flow jsonb NOT NULL
);
CREATE TABLE public.trace_sample (
    capture_id uuid NOT NULL,
    flow_id bigint NOT NULL,
    state text NOT NULL,
    request text,
    reply text
);
CREATE TABLE public.trash (
    id uuid NOT NULL,
    cluster_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    is_emptying boolean DEFAULT false NOT NULL,
    created_by text NOT NULL,
    filter text,
    queues text[] NOT NULL
);
CREATE TABLE public.trash_holder (
    trash_id uuid NOT NULL,
    queue text NOT NULL,
    holder jsonb NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.user_group (
    id uuid NOT NULL,
    name text NOT NULL,
    grants jsonb NOT NULL
);
CREATE TABLE public.worker (
    id uuid NOT NULL,
    pid integer NOT NULL,
    address text NOT NULL,
    process jsonb
);
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261229_2200 FOR VALUES FROM ('2026-12-29 22:00:00+00') TO ('2026-12-29 23:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261229_2300 FOR VALUES FROM ('2026-12-29 23:00:00+00') TO ('2026-12-30 00:00:00+00');
ALTER TABLE ONLY public.metric_sample ATTACH PARTITION public.metric_sample_20261230_0000 FOR VALUES FROM ('2026-12-30 00:00:00+00') TO ('2026-12-30 01:00:00+00');
ALTER TABLE ONLY public.queue_source ALTER COLUMN id SET DEFAULT nextval('public.queue_source_id_seq'::regclass);
INSERT INTO public.alert VALUES
	('96b8d142-4933-4230-8e3d-33761d40760d', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '0b5a30d2-8fc9-4a17-8a12-812ee409a3b9', NULL, '{"alert": {"id": "96b8d142-4933-4230-8e3d-33761d40760d", "since": "2026-12-29T22:26:28.302632363Z", "state": "pending", "ending": null, "ruleId": "0b5a30d2-8fc9-4a17-8a12-812ee409a3b9", "firedAt": null, "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": "released.注文", "nodeName": null, "findingKind": "noConsumer", "expectationId": null}, "summary": "released.注文 holds 7 messages and has no consumer.", "ruleName": "Messages not moving", "severity": "warning", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "clearSince": null, "notifiedAt": null, "resolvedAt": null, "clusterName": "http://127.0.0.1:21874/console/jolokia", "missingData": null, "acknowledgement": null}, "nodeIds": [], "announced": null, "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "describedAt": "2026-12-29T22:26:28.302632363Z"}', NULL),
	('2bdc7505-2da3-4119-bab1-7fb809da5af9', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'bfd84b1a-c4cb-474a-9f4a-f57b39dac595', NULL, '{"alert": {"id": "2bdc7505-2da3-4119-bab1-7fb809da5af9", "since": "2026-12-29T22:26:33.376104034Z", "state": "firing", "ending": null, "ruleId": "bfd84b1a-c4cb-474a-9f4a-f57b39dac595", "firedAt": "2026-12-29T22:26:33.376104034Z", "silence": null, "subject": {"key": "{\"name\":\"released.注文\",\"address\":\"released.注文\",\"routingType\":\"ANYCAST\"}", "name": "released.注文", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "nodeId": null, "address": null, "nodeName": null, "findingKind": null, "expectationId": null}, "summary": "The depth of released.注文 is 7, above 5.", "ruleName": "Deep", "severity": "warning", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "clearSince": null, "notifiedAt": "2026-12-29T22:26:33.376104034Z", "resolvedAt": null, "clusterName": "http://127.0.0.1:21874/console/jolokia", "missingData": null, "acknowledgement": null}, "nodeIds": ["bd41fdf8-03d6-11f2-9a30-02fc00000001"], "announced": "warning", "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "describedAt": "2026-12-29T22:26:33.376104034Z"}', NULL);
INSERT INTO public.alert_group VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '0b5a30d2-8fc9-4a17-8a12-812ee409a3b9', '{"omitted": 0, "channels": [], "resolved": [], "ruleName": "Messages not moving", "newsSince": null, "notifiedAt": null, "clusterName": "http://127.0.0.1:21874/console/jolokia"}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'bfd84b1a-c4cb-474a-9f4a-f57b39dac595', '{"omitted": 0, "channels": ["4c4558b2-0ebc-4273-b412-773721bf8e7c"], "resolved": [], "ruleName": "Deep", "newsSince": null, "notifiedAt": "2026-12-29T22:26:33.376104034Z", "clusterName": "http://127.0.0.1:21874/console/jolokia"}');
INSERT INTO public.alert_rule VALUES
	('59d72465-7a5a-41f5-bb75-f17f8edbe22b', '2026-12-29 22:25:48.253534+00', '{"name": "Cluster in trouble", "condition": {"type": "incident", "atLeast": "warning", "categories": ["cluster"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('bb59cca5-d2d8-475d-b77d-68294ed3b9a2', '2026-12-29 22:25:48.253534+00', '{"name": "Producers held up", "condition": {"type": "incident", "atLeast": "warning", "categories": ["producers"]}, "durationSeconds": 60}', DEFAULT, NULL),
	('0b5a30d2-8fc9-4a17-8a12-812ee409a3b9', '2026-12-29 22:25:48.253534+00', '{"name": "Messages not moving", "condition": {"type": "incident", "atLeast": "warning", "categories": ["queue"]}, "durationSeconds": 300}', DEFAULT, NULL),
	('25287e6f-016c-46c1-b3a8-9f60eb8c4ce1', '2026-12-29 22:25:48.253534+00', '{"name": "Messages lost", "condition": {"type": "incident", "atLeast": "warning", "categories": ["loss"]}, "durationSeconds": 0}', DEFAULT, NULL),
	('bfd84b1a-c4cb-474a-9f4a-f57b39dac595', '2026-12-29 22:26:28.757394+00', '{"name": "Deep", "scope": {"clusterId": null, "environment": null}, "queues": "released.注文", "enabled": true, "severity": null, "condition": {"type": "threshold", "value": 5.0, "metric": "depth", "comparison": "above"}, "channelIds": [], "durationSeconds": 0}', DEFAULT, 'admin');
INSERT INTO public.alert_silence VALUES
	('23b173f3-b000-4eca-8efe-d5b5958acb69', NULL, '2027-01-28 22:26:34.456155+00', '{"id": "23b173f3-b000-4eca-8efe-d5b5958acb69", "scope": {"clusterId": null, "environment": null}, "endsAt": "2027-01-28T22:26:34.456155328Z", "queues": "x*", "reason": "Moving house", "ruleId": null, "endedBy": null, "subject": null, "ruleName": null, "createdAt": "2026-12-29T22:26:34.456155328Z", "createdBy": "admin", "manageable": true}');
INSERT INTO public.api_token VALUES
	('2872c47b-8dab-471e-8776-9c7f6d68dd18', '3d898c2f-045f-40e5-991a-13cfbb576366', '2026-12-29 22:25:57.520235+00', NULL, 'test', '\xc43b812656209991f8b5791015f271e40f9d38a9574af7c3aee557275a668a73', '[{"role": "replayer", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "environment": null}]', NULL);
INSERT INTO public.app_user VALUES
	('3d898c2f-045f-40e5-991a-13cfbb576366', '2026-12-29 22:25:48.777692+00', 'admin', '$argon2id$v=19$m=19456,t=2,p=1$RJejq/Sf1TU761OM74bIAA$/QI1MwrqyJyewu1izRc42yS86QIWinXdQg60u2OSzVQ', '[{"role": "admin", "clusterId": null, "environment": null}]', false, '2026-12-29 22:25:51.295422+00', NULL, NULL, '{}'),
	('e6bb2646-83e1-4907-b07b-d20bbd0ff78e', '2026-12-29 22:25:56.628295+00', 'zoë', '$argon2id$v=19$m=19456,t=2,p=1$h50AIj5upxOO7ChrlO35RA$QW8I1ZtWtrNUkHK7HKoeBCaNC6aKSQ49vWfTWVh5scI', '[{"role": "replayer", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "environment": null}]', false, '2026-12-29 22:25:57.10926+00', NULL, NULL, '{}');
INSERT INTO public.audit OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-29 22:25:48.761662+00', '2026-12-29 22:25:48.791925+00', NULL, false, 'system', NULL, NULL, 'start-up', 'user.create', 'admin', 'succeeded', NULL, 'Creates the first administrator.', NULL),
	(2, '2026-12-29 22:25:51.291582+00', '2026-12-29 22:25:51.321803+00', NULL, false, 'admin', NULL, '127.0.0.1', 'fb18a5dc-0136-47e1-97e2-1d414a04a5ce', 'auth.login', 'admin', 'succeeded', NULL, 'Signs in.', NULL),
	(3, '2026-12-29 22:25:51.42753+00', '2026-12-29 22:25:51.473551+00', NULL, false, 'admin', NULL, '127.0.0.1', '10fbed29-a7f5-4c8e-ac0d-0be865b9b1d1', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 5 to 1.', NULL),
	(4, '2026-12-29 22:25:51.547197+00', '2026-12-29 22:25:51.636932+00', NULL, false, 'admin', NULL, '127.0.0.1', '3513daad-44cc-4d90-97b0-8b925baa92d8', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 15 to 1.', NULL),
	(5, '2026-12-29 22:25:51.671896+00', '2026-12-29 22:25:51.680589+00', NULL, false, 'admin', NULL, '127.0.0.1', 'c334bdd7-5d4a-4b35-a2eb-1b827ce2721c', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 5 to 20.', NULL),
	(6, '2026-12-29 22:25:51.711697+00', '2026-12-29 22:25:51.725223+00', NULL, false, 'admin', NULL, '127.0.0.1', '372587d1-f76c-43a2-8086-8ec50cdef874', 'setting.put', 'scrape.ha-interval-seconds', 'succeeded', NULL, 'Changes scrape.ha-interval-seconds from 1 to 5.', NULL),
	(7, '2026-12-29 22:25:51.777944+00', '2026-12-29 22:25:51.807888+00', NULL, false, 'admin', NULL, '127.0.0.1', '52a2bc71-804c-4e8a-b70c-d07475852758', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 1 to 60.', NULL),
	(8, '2026-12-29 22:25:51.848688+00', '2026-12-29 22:25:51.856578+00', NULL, false, 'admin', NULL, '127.0.0.1', 'f255aa73-5c20-4771-b941-83692b77e801', 'setting.put', 'broker.calls-per-second', 'succeeded', NULL, 'Changes broker.calls-per-second from 20 to 100.', NULL),
	(9, '2026-12-29 22:25:51.893056+00', '2026-12-29 22:25:52.735772+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', '3f7d7a2a-1dc2-4123-a1c0-ff50ea90fe02', 'cluster.register', 'http://127.0.0.1:21874/console/jolokia', 'succeeded', NULL, 'Registers http://127.0.0.1:21874/console/jolokia with 1 broker: 127.0.0.1:21874.', NULL),
	(10, '2026-12-29 22:25:54.25531+00', '2026-12-29 22:25:54.297853+00', NULL, false, 'admin', NULL, '127.0.0.1', '3cdd1db3-dd6b-4f49-92b1-57c34c8524a6', 'setting.put', 'capture.interval-seconds', 'succeeded', NULL, 'Changes capture.interval-seconds from 5 to 1.', NULL),
	(11, '2026-12-29 22:25:54.420473+00', '2026-12-29 22:25:54.536416+00', NULL, false, 'admin', NULL, '127.0.0.1', '77244609-dd34-4163-b2a8-d5e26221068e', 'setting.put', 'capture.broker-role', 'succeeded', NULL, 'Changes capture.broker-role from none to amq.', NULL),
	(12, '2026-12-29 22:25:54.613485+00', '2026-12-29 22:25:54.700477+00', NULL, false, 'admin', NULL, '127.0.0.1', '546a8e38-ee65-4b91-b3ac-94f7e4f65c86', 'setting.put', 'scrape.busy-interval-seconds', 'succeeded', NULL, 'Changes scrape.busy-interval-seconds from 60 to 1.', NULL),
	(13, '2026-12-29 22:25:54.889015+00', '2026-12-29 22:25:55.022789+00', NULL, false, 'admin', NULL, '127.0.0.1', 'bc4573a1-9aef-447a-bcfd-b927796cfafa', 'setting.put', 'diagnosis.interval-seconds', 'succeeded', NULL, 'Changes diagnosis.interval-seconds from 30 to 5.', NULL),
	(14, '2026-12-29 22:25:55.221491+00', '2026-12-29 22:25:55.336122+00', NULL, false, 'admin', NULL, '127.0.0.1', 'd2c2e80d-f7e6-4f20-8efe-dcf2ba081dc1', 'setting.put', 'diagnosis.window-seconds', 'succeeded', NULL, 'Changes diagnosis.window-seconds from 60 to 5.', NULL),
	(15, '2026-12-29 22:25:55.410671+00', '2026-12-29 22:25:55.561069+00', NULL, false, 'admin', NULL, '127.0.0.1', '63391f90-8445-422d-b4e6-da68f245819a', 'setting.put', 'alerts.group-wait-seconds', 'succeeded', NULL, 'Changes alerts.group-wait-seconds from 30 to 0.', NULL),
	(16, '2026-12-29 22:25:55.741291+00', '2026-12-29 22:25:55.792365+00', NULL, false, 'admin', NULL, '127.0.0.1', 'cdc1801a-4144-424c-847a-37a6624081cf', 'setting.put', 'alerts.settle-seconds', 'succeeded', NULL, 'Changes alerts.settle-seconds from 60 to 0.', NULL),
	(17, '2026-12-29 22:25:55.905764+00', '2026-12-29 22:25:56.152621+00', NULL, false, 'admin', NULL, '127.0.0.1', '47a6f189-b2ba-43c1-a0f2-7a7d3481c3c2', 'role.create', 'replayer', 'succeeded', NULL, 'Creates the role replayer, with cluster.read, messages.change.', NULL),
	(18, '2026-12-29 22:25:56.239275+00', '2026-12-29 22:25:56.639925+00', NULL, false, 'admin', NULL, '127.0.0.1', '57ffa8e2-b9c6-49ea-ae8d-bfe9feed3412', 'user.create', 'zoë', 'succeeded', NULL, 'Creates the user zoë, with replayer on http://127.0.0.1:21874/console/jolokia.', NULL),
	(19, '2026-12-29 22:25:57.103586+00', '2026-12-29 22:25:57.151658+00', NULL, false, 'zoë', NULL, '127.0.0.1', '4b166f72-3078-426f-b826-266924477c57', 'auth.login', 'zoë', 'succeeded', NULL, 'Signs in.', NULL),
	(20, '2026-12-29 22:25:57.197564+00', '2026-12-29 22:25:57.293556+00', NULL, false, 'admin', NULL, '127.0.0.1', '6eede7a2-203a-4d85-adb8-bacfb00ecd68', 'group.map', 'on-call', 'succeeded', NULL, 'Grants the members of on-call replayer on http://127.0.0.1:21874/console/jolokia, in place of no role.', NULL),
	(21, '2026-12-29 22:25:57.46733+00', '2026-12-29 22:25:57.534665+00', NULL, false, 'admin', NULL, '127.0.0.1', 'cf793ab0-f98f-4c62-9a76-8a91b70be9c4', 'token.create', 'test', 'succeeded', NULL, 'Creates the API token test, narrowed to replayer on http://127.0.0.1:21874/console/jolokia.', NULL),
	(22, '2026-12-29 22:26:28.543894+00', '2026-12-29 22:26:28.567045+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', '9c4256dd-f3b1-4db9-8da4-ce69f318af19', 'finding.accept', 'endlessRedelivery-cbf29ce484222325', 'succeeded', NULL, 'Accepts this, for the reason "Known": With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.', NULL),
	(23, '2026-12-29 22:26:28.604881+00', '2026-12-29 22:26:28.648594+00', NULL, false, 'admin', NULL, '127.0.0.1', '5c33ac13-958c-440c-8242-1d8184e0dddc', 'channel.create', 'Pager', 'succeeded', NULL, 'Adds the default webhook channel Pager, to http://127.0.0.1:41885/.', NULL),
	(24, '2026-12-29 22:26:28.72532+00', '2026-12-29 22:26:28.759009+00', NULL, false, 'admin', NULL, '127.0.0.1', '259dfa78-6147-40b0-a868-7aaa93ce4bc0', 'alert_rule.create', 'Deep', 'succeeded', NULL, 'Creates the rule Deep: depth above 5 for 0 s, for released.注文 on every cluster. It is on.', NULL),
	(25, '2026-12-29 22:26:34.448775+00', '2026-12-29 22:26:34.52679+00', NULL, false, 'admin', NULL, '127.0.0.1', 'b733512d-7f65-4589-b852-9bcfbd65466f', 'silence.create', 'Moving house', 'succeeded', NULL, 'Silences all alerts on x* on every cluster until 2027-01-28 22:26 UTC. It covers 0 open alerts now.', NULL),
	(26, '2026-12-29 22:26:34.987538+00', '2026-12-29 22:26:35.421352+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', '69d7f407-a28b-4c6e-946c-7a46a98ef7c0', 'capture.start', 'released.answer', 'succeeded', NULL, 'Captures released.answer, with 1 tap of up to 24.7 MiB on 1 node, until 2026-12-29 23:26 UTC.', NULL),
	(27, '2026-12-29 22:26:37.340658+00', '2026-12-29 22:26:37.737043+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', '55174d1d-4779-45d6-9da4-6cb297915bb1', 'expectation.create', 'released.ask', 'succeeded', NULL, 'Traces calls to released.ask by tapping released.answer, released.ask, with 2 taps of up to 6.2 MiB on 1 node.', NULL),
	(28, '2026-12-29 22:26:42.905178+00', '2026-12-29 22:26:42.96582+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', 'ad379dfc-896d-4c69-a35a-4bc897840d1f', 'capture.stop', '75b019e0-53e8-4c16-b050-815114b980af', 'succeeded', NULL, 'Stops the capture of released.answer and removes its taps. It keeps its 3 stored messages.', NULL),
	(29, '2026-12-29 22:26:44.90503+00', '2026-12-29 22:26:45.157356+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'admin', NULL, '127.0.0.1', '73a6290c-b12c-453f-8483-080f12b0716f', 'messages.park', 'released.unwanted', 'succeeded', NULL, 'Started the run a7869de9-966a-461a-b3dd-9786f07a60ca. Parks 4 messages from released.unwanted in the trash for 30 days.', 4),
	(30, '2026-12-29 22:26:45.884436+00', '2026-12-29 22:26:45.895833+00', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', false, 'system', NULL, NULL, 'a7869de9-966a-461a-b3dd-9786f07a60ca', 'run.finish', 'released.unwanted', 'succeeded', NULL, '4 messages parked.', 4);
INSERT INTO public.broker OVERRIDING SYSTEM VALUE VALUES
	('fdaa8bec-bb16-4242-a0d1-7ed3fc1afd76', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 1, 'http://127.0.0.1:21874/console/jolokia', NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL);
INSERT INTO public.broker_event VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 1, '2026-12-29 22:25:56.441387+00', '{"at": "2026-12-29T22:25:56.440816434Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SUBSCRIPTION_STARTED", "user": null, "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 2, '2026-12-29 22:25:57.937127+00', '{"at": "2026-12-29T22:25:57.904Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.注文", "address": "released.注文", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.注文", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "28", "_AMQ_ClusterName": "released.注文bd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.注文", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798583157904"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 3, '2026-12-29 22:26:20.926337+00', '{"at": "2026-12-29T22:26:20.879Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "df5d87c9-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "df5d87c9-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "49a1bb5e", "_AMQ_NotifTimestamp": "1798583180879"}, "connectionId": "49a1bb5e", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 4, '2026-12-29 22:26:21.100326+00', '{"at": "2026-12-29T22:26:21.087Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "df911aea-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "df911aea-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "49a1bb5e", "_AMQ_NotifTimestamp": "1798583181087"}, "connectionId": "49a1bb5e", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 5, '2026-12-29 22:26:22.068517+00', '{"at": "2026-12-29T22:26:22.032Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "df5d87c9-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "df5d87c9-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "49a1bb5e", "_AMQ_NotifTimestamp": "1798583182032"}, "connectionId": "49a1bb5e", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 6, '2026-12-29 22:26:22.235975+00', '{"at": "2026-12-29T22:26:22.087Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "df911aea-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "df911aea-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "49a1bb5e", "_AMQ_NotifTimestamp": "1798583182087"}, "connectionId": "49a1bb5e", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 7, '2026-12-29 22:26:34.797264+00', '{"at": "2026-12-29T22:26:34.776Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.ask", "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "49", "_AMQ_ClusterName": "released.askbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798583194776"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 8, '2026-12-29 22:26:34.910945+00', '{"at": "2026-12-29T22:26:34.857Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "54", "_AMQ_ClusterName": "released.answerbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798583194857"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 9, '2026-12-29 22:26:36.668734+00', '{"at": "2026-12-29T22:26:36.619Z", "id": 0, "name": "brokerdeck.capture.74585383.54d1a79a.815114b980af.ed4524efa3d58c4a.divert", "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "67", "_AMQ_ClusterName": "brokerdeck.capture.74585383.54d1a79a.815114b980af.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.74585383.54d1a79a.815114b980af.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798583196619"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 10, '2026-12-29 22:26:38.847521+00', '{"at": "2026-12-29T22:26:38.834Z", "id": 0, "name": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.d0dd64b32cb8fab1.divert", "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.ask", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "78", "_AMQ_ClusterName": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.d0dd64b32cb8fab1.divert", "_AMQ_RoutingName": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.d0dd64b32cb8fab1.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798583198834"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 11, '2026-12-29 22:26:39.529594+00', '{"at": "2026-12-29T22:26:39.527Z", "id": 0, "name": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.ed4524efa3d58c4a.divert", "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": null, "address": "released.answer", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "89", "_AMQ_ClusterName": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.ed4524efa3d58c4a.divert", "_AMQ_RoutingName": "brokerdeck.capture.74585383.54d1a79a.bc90f47797f6.ed4524efa3d58c4a.divert", "_AMQ_Binding_Type": 2, "_AMQ_FilterString": "_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND 524288", "_AMQ_NotifTimestamp": "1798583199527"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 13, '2026-12-29 22:26:40.405318+00', '{"at": "2026-12-29T22:26:40.327Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200327"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 14, '2026-12-29 22:26:40.405318+00', '{"at": "2026-12-29T22:26:40.393Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.askbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:46546", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798583200393"}, "connectionId": "eb5db491", "remoteAddress": "127.0.0.1:46546"}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 26, '2026-12-29 22:26:42.025237+00', '{"at": "2026-12-29T22:26:42.008Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "consumer": null, "sessionId": "ec0d35bc-03d6-11f2-9a30-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ec0d35bc-03d6-11f2-9a30-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "7bd7b1aa", "_AMQ_NotifTimestamp": "1798583202008"}, "connectionId": "7bd7b1aa", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 28, '2026-12-29 22:26:42.636105+00', '{"at": "2026-12-29T22:26:42.622Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "consumer": null, "sessionId": "ec14afcd-03d6-11f2-9a30-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ec14afcd-03d6-11f2-9a30-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "7bd7b1aa", "_AMQ_NotifTimestamp": "1798583202622"}, "connectionId": "7bd7b1aa", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 29, '2026-12-29 22:26:42.636105+00', '{"at": "2026-12-29T22:26:42.627Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "consumer": null, "sessionId": "ec0d35bc-03d6-11f2-9a30-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "ec0d35bc-03d6-11f2-9a30-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "7bd7b1aa", "_AMQ_NotifTimestamp": "1798583202627"}, "connectionId": "7bd7b1aa", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 30, '2026-12-29 22:26:44.756454+00', '{"at": "2026-12-29T22:26:44.748Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "BINDING_ADDED", "user": null, "queue": "released.unwanted", "address": "released.unwanted", "clientId": null, "consumer": null, "sessionId": null, "brokerName": "sandbox", "properties": {"_AMQ_Address": "released.unwanted", "_AMQ_Distance": 0, "_AMQ_NotifType": "BINDING_ADDED", "_AMQ_Binding_ID": "162", "_AMQ_ClusterName": "released.unwantedbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.unwanted", "_AMQ_Binding_Type": 0, "_AMQ_NotifTimestamp": "1798583204748"}, "connectionId": null, "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 12, '2026-12-29 22:26:40.282571+00', '{"at": "2026-12-29T22:26:40.269Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "eb038e45-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "eb038e45-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200269"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 15, '2026-12-29 22:26:40.517747+00', '{"at": "2026-12-29T22:26:40.432Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "eb1c6d77-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "eb1c6d77-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200432"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 16, '2026-12-29 22:26:40.517747+00', '{"at": "2026-12-29T22:26:40.494Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "eb25e35b-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "eb25e35b-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "183ed071", "_AMQ_NotifTimestamp": "1798583200494"}, "connectionId": "183ed071", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 17, '2026-12-29 22:26:40.517747+00', '{"at": "2026-12-29T22:26:40.506Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "eb2742ec-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "eb2742ec-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "183ed071", "_AMQ_NotifTimestamp": "1798583200506"}, "connectionId": "183ed071", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 34, '2026-12-29 22:26:44.994506+00', '{"at": "2026-12-29T22:26:44.875Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "edbae625-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "edbae625-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "48386238", "_AMQ_NotifTimestamp": "1798583204875"}, "connectionId": "48386238", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 18, '2026-12-29 22:26:40.646915+00', '{"at": "2026-12-29T22:26:40.547Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "CONSUMER_CREATED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "eb2742ec-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CREATED", "_AMQ_ClusterName": "released.answerbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "eb2742ec-03d6-11f2-b58a-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_CertSubjectDN": "unavailable", "_AMQ_ConsumerCount": 1, "_AMQ_RemoteAddress": "127.0.0.1:46560", "_AMQ_ValidatedUser": "operator", "_AMQ_NotifTimestamp": "1798583200547"}, "connectionId": "183ed071", "remoteAddress": "127.0.0.1:46560"}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 27, '2026-12-29 22:26:42.163619+00', '{"at": "2026-12-29T22:26:42.058Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "consumer": null, "sessionId": "ec14afcd-03d6-11f2-9a30-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "ID:4df1a2bf-cc95-475a-a91c-e6628cf8c63c:1", "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "ec14afcd-03d6-11f2-9a30-02fc00000001", "_AMQ_Protocol_Name": "AMQP", "_AMQ_ConnectionName": "7bd7b1aa", "_AMQ_NotifTimestamp": "1798583202058"}, "connectionId": "7bd7b1aa", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 19, '2026-12-29 22:26:40.759895+00', '{"at": "2026-12-29T22:26:40.735Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.answer", "address": "released.answer", "clientId": null, "consumer": "0", "sessionId": "eb2742ec-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.answer", "_AMQ_Distance": 0, "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.answerbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.answer", "_AMQ_SessionName": "eb2742ec-03d6-11f2-b58a-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:46560", "_AMQ_NotifTimestamp": "1798583200735"}, "connectionId": "183ed071", "remoteAddress": "127.0.0.1:46560"}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 20, '2026-12-29 22:26:40.759895+00', '{"at": "2026-12-29T22:26:40.748Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "eb2742ec-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "eb2742ec-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "183ed071", "_AMQ_NotifTimestamp": "1798583200748"}, "connectionId": "183ed071", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 21, '2026-12-29 22:26:40.871535+00', '{"at": "2026-12-29T22:26:40.762Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "eb25e35b-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "eb25e35b-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "183ed071", "_AMQ_NotifTimestamp": "1798583200762"}, "connectionId": "183ed071", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 22, '2026-12-29 22:26:40.871535+00', '{"at": "2026-12-29T22:26:40.796Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "eb038e45-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "eb038e45-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200796"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 23, '2026-12-29 22:26:40.871535+00', '{"at": "2026-12-29T22:26:40.803Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "CONSUMER_CLOSED", "user": "operator", "queue": "released.ask", "address": "released.ask", "clientId": "released", "consumer": "0", "sessionId": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "released.ask", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "CONSUMER_CLOSED", "_AMQ_ClusterName": "released.askbd41fdf8-03d6-11f2-9a30-02fc00000001", "_AMQ_RoutingName": "released.ask", "_AMQ_SessionName": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "_AMQ_ConsumerName": "0", "_AMQ_FilterString": null, "_AMQ_ConsumerCount": 0, "_AMQ_RemoteAddress": "127.0.0.1:46546", "_AMQ_NotifTimestamp": "1798583200803"}, "connectionId": "eb5db491", "remoteAddress": "127.0.0.1:46546"}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 24, '2026-12-29 22:26:40.871535+00', '{"at": "2026-12-29T22:26:40.809Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "eb0c40d6-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200809"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 25, '2026-12-29 22:26:40.871535+00', '{"at": "2026-12-29T22:26:40.827Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": "released", "consumer": null, "sessionId": "eb1c6d77-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": "released", "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "eb1c6d77-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "eb5db491", "_AMQ_NotifTimestamp": "1798583200827"}, "connectionId": "eb5db491", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 31, '2026-12-29 22:26:44.871269+00', '{"at": "2026-12-29T22:26:44.815Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "edb93874-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "edb93874-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "48386238", "_AMQ_NotifTimestamp": "1798583204815"}, "connectionId": "48386238", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 32, '2026-12-29 22:26:44.871269+00', '{"at": "2026-12-29T22:26:44.825Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CREATED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "edbae625-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CREATED", "_AMQ_SessionName": "edbae625-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "48386238", "_AMQ_NotifTimestamp": "1798583204825"}, "connectionId": "48386238", "remoteAddress": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 33, '2026-12-29 22:26:44.871269+00', '{"at": "2026-12-29T22:26:44.865Z", "id": 0, "name": null, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "type": "SESSION_CLOSED", "user": "operator", "queue": null, "address": null, "clientId": null, "consumer": null, "sessionId": "edb93874-03d6-11f2-b58a-02fc00000001", "brokerName": "sandbox", "properties": {"_AMQ_User": "operator", "_AMQ_Address": "activemq.notifications", "_AMQ_Distance": 0, "_AMQ_Client_ID": null, "_AMQ_NotifType": "SESSION_CLOSED", "_AMQ_SessionName": "edb93874-03d6-11f2-b58a-02fc00000001", "_AMQ_Protocol_Name": "CORE", "_AMQ_ConnectionName": "48386238", "_AMQ_NotifTimestamp": "1798583204865"}, "connectionId": "48386238", "remoteAddress": null}');
INSERT INTO public.broker_state VALUES
	('fdaa8bec-bb16-4242-a0d1-7ed3fc1afd76', '{"calls": {"perSecond": 2.4915664, "meanWaitSeconds": 0.0008929215}, "fault": null, "active": {"since": "2026-12-29T22:25:53.317459710Z", "lastCycle": 12, "firstCycle": 1}, "report": {"name": "sandbox", "role": "standalone", "phase": "active", "gauges": {"connectionCount": 2, "diskUsedPercent": 74.7, "memoryUsedBytes": 9832, "diskLimitPercent": 100.0, "memoryLimitBytes": 1037959168}, "nodeId": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "origin": "http://127.0.0.1", "members": [], "process": "20166@vm 1798583113435", "version": "2.40.0", "haPolicy": "Primary Only", "startedAt": "2026-12-29T22:25:23.224Z", "replicaSync": false, "sharedStore": false, "writeAccess": "allowed"}, "polledAt": "2026-12-29T22:26:45.060922380Z", "answeredAt": "2026-12-29T22:26:45.060922380Z"}', NULL, '{"tls": false, "fault": null, "address": "127.0.0.1:16874", "checkedAt": "2026-12-29T22:25:54.918727137Z"}', '{"fault": null, "since": "2026-12-29T22:25:56.440858907Z", "announces_deliveries": false}');
INSERT INTO public.capture VALUES
	('75b019e0-53e8-4c16-b050-815114b980af', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:35.40623+00', '2026-12-29 22:26:42.932018+00', 1, 3, 2466, 0, false, false, 'admin', '{"filter": null, "pattern": "released.answer", "ringSize": 100000, "ringBytes": 25886720, "ringSeconds": 3600, "maxBodyBytes": 65536, "quotaMegabytes": 256, "retentionHours": 720}'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:37.695852+00', NULL, 1, 5, 4004, 0, true, false, 'admin', '{"filter": null, "pattern": "released.ask, released.answer", "ringSize": 100000, "ringBytes": 6488064, "ringSeconds": 3600, "maxBodyBytes": 1024, "quotaMegabytes": 256, "retentionHours": 24}');
INSERT INTO public.capture_node VALUES
	('75b019e0-53e8-4c16-b050-815114b980af', 'bd41fdf8-03d6-11f2-9a30-02fc00000001', '{"gaps": [{"to": "2026-12-29T22:26:37.084623914Z", "from": "2026-12-29T22:26:35.406230Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "taps": [], "fault": null, "isClean": true, "lookedAt": "2026-12-29T22:26:44.368186664Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 'bd41fdf8-03d6-11f2-9a30-02fc00000001', '{"gaps": [{"to": "2026-12-29T22:26:39.968327659Z", "from": "2026-12-29T22:26:37.695852Z", "cause": "starting", "address": "released.ask"}, {"to": "2026-12-29T22:26:39.968327659Z", "from": "2026-12-29T22:26:37.695852Z", "cause": "starting", "address": "released.answer"}], "lost": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "taps": [{"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-29T22:26:45.370450044Z", 2], "ring": 74, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 2, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-29T22:26:45.370450044Z"}, "address": "released.ask", "blindSpot": null, "waitingCount": 0}, {"fault": null, "state": "capturing", "ledger": {"run": {"mark": ["2026-12-29T22:26:45.370450044Z", 3], "ring": 85, "salvaged": 0, "confirmed": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "suspected": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "routedBefore": 0}, "routed": 3, "earlier": {"dropped": 0, "expired": 0, "unrouted": 0, "unreadable": 0, "overwritten": 0}, "unrouted": 0, "interruption": null, "completeUntil": "2026-12-29T22:26:45.370450044Z"}, "address": "released.answer", "blindSpot": null, "waitingCount": 0}], "fault": null, "isClean": false, "lookedAt": "2026-12-29T22:26:45.370450044Z", "nodeName": "sandbox", "skippedCount": 0, "clockSkewMillis": 0}');
INSERT INTO public.captured_message VALUES
	('75b019e0-53e8-4c16-b050-815114b980af', 1, 0, 110, 1798586800651, '2026-12-29 22:26:40.651+00', '2027-01-28 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'eb3aa3de-03d6-11f2-b58a-02fc00000001', 'eb2f593d-03d6-11f2-b58a-02fc00000001', '{"nodeName":"sandbox","sourceId":109,"isTimedExactly":true,"kind":"text","userId":"ID:eb3aa3de-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.599Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:eb2f593d-03d6-11f2-b58a-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('75b019e0-53e8-4c16-b050-815114b980af', 2, 745, 117, 1798586800697, '2026-12-29 22:26:40.697+00', '2027-01-28 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'eb4467e0-03d6-11f2-b58a-02fc00000001', 'eb3ee99f-03d6-11f2-b58a-02fc00000001', '{"nodeName":"sandbox","sourceId":116,"isTimedExactly":true,"kind":"text","userId":"ID:eb4467e0-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.669Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:eb3ee99f-03d6-11f2-b58a-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 1, 0, 107, 1798586800557, '2026-12-29 22:26:40.557+00', '2026-12-30 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.ask', 'eb2f593d-03d6-11f2-b58a-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":106,"isTimedExactly":true,"kind":"text","userId":"ID:eb2f593d-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.554Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","eb25e35a-03d6-11f2-b58a-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 2, 769, 111, 1798586800651, '2026-12-29 22:26:40.651+00', '2026-12-30 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'eb3aa3de-03d6-11f2-b58a-02fc00000001', 'eb2f593d-03d6-11f2-b58a-02fc00000001', '{"nodeName":"sandbox","sourceId":109,"isTimedExactly":true,"kind":"text","userId":"ID:eb3aa3de-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.599Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:eb2f593d-03d6-11f2-b58a-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 3, 1514, 114, 1798586800658, '2026-12-29 22:26:40.658+00', '2026-12-30 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.ask', 'eb3ee99f-03d6-11f2-b58a-02fc00000001', NULL, '{"nodeName":"sandbox","sourceId":113,"isTimedExactly":true,"kind":"text","userId":"ID:eb3ee99f-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.656Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSReplyTo":["string","queue://released.answer"],"__AMQ_CID":["string","eb25e35a-03d6-11f2-b58a-02fc00000001"],"delay":["int",0]}}', '\x70696e67'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 4, 2283, 118, 1798586800697, '2026-12-29 22:26:40.697+00', '2026-12-30 22:26:40.715606+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'eb4467e0-03d6-11f2-b58a-02fc00000001', 'eb3ee99f-03d6-11f2-b58a-02fc00000001', '{"nodeName":"sandbox","sourceId":116,"isTimedExactly":true,"kind":"text","userId":"ID:eb4467e0-03d6-11f2-b58a-02fc00000001","sentAt":"2026-12-29T22:26:40.669Z","expiresAt":null,"durable":false,"priority":4,"bodyBytes":4,"properties":{"JMSCorrelationID":["string","ID:eb3ee99f-03d6-11f2-b58a-02fc00000001"],"__AMQ_CID":["string","released"]}}', '\x706f6e67'),
	('75b019e0-53e8-4c16-b050-815114b980af', 3, 1490, 144, 1798586802493, '2026-12-29 22:26:42.493+00', '2027-01-28 22:26:42.730185+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'd854ec9f-6df5-4d76-829e-5ad0094217b7:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":143,"isTimedExactly":true,"kind":"text","userId":"ID:ec6037c1-03d6-11f2-9a30-02fc00000001","sentAt":"2026-12-29T22:26:42.413Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:d854ec9f-6df5-4d76-829e-5ad0094217b7:1:1:1-1"],"n":["int",1]}}', '\x31'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 5, 3028, 146, 1798586802508, '2026-12-29 22:26:42.508+00', '2026-12-30 22:26:42.730185+00', false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'released.answer', 'd854ec9f-6df5-4d76-829e-5ad0094217b7:1:1:1-1', NULL, '{"nodeName":"sandbox","sourceId":143,"isTimedExactly":true,"kind":"text","userId":"ID:ec5fe9a0-03d6-11f2-9a30-02fc00000001","sentAt":"2026-12-29T22:26:42.413Z","expiresAt":null,"durable":true,"priority":4,"bodyBytes":1,"properties":{"JMS_AMQP_HEADER":["boolean",true],"JMS_AMQP_HEADERDURABLE":["boolean",true],"JMS_AMQP_MA_x-opt-jms-dest":["byte",0],"JMS_AMQP_MA_x-opt-jms-msg-type":["byte",5],"JMS_AMQP_MA_x-opt-routing-type":["byte",0],"JMS_AMQP_ORIGINAL_ENCODING":["short",5],"NATIVE_MESSAGE_ID":["string","ID:d854ec9f-6df5-4d76-829e-5ad0094217b7:1:1:1-1"],"n":["int",1]}}', '\x31');
INSERT INTO public.channel VALUES
	('4c4558b2-0ebc-4273-b412-773721bf8e7c', NULL, '2026-12-29 22:26:34.255537+00', '2026-12-29 22:26:28.624519+00', true, true, 'Pager', '{"kind": "webhook", "mail": null, "address": "http://127.0.0.1:41885/", "username": null, "caCertificate": null}', NULL, '\x01ea0aed993c8ea828916e1d848b4f998e1751fe2bdca5bb7238e645057c1b842b6753e064db664239012b9c05b86861893918cd7f1f6bf17d2538093121029316a55715800442235b39b50f3f3309');
INSERT INTO public.cluster OVERRIDING SYSTEM VALUE VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:25:52.569626+00', 1, 'http://127.0.0.1:21874/console/jolokia', 'operator', '\x0154ddc822fae44c9a1054f5b96f1ed620bd2a8e01464c6066b08364c7e831763269dc425a81f6e38c7df0736a9eed87', NULL, NULL, NULL, NULL, '{"address": {"host": null, "port": null}, "password": [], "username": "", "clientKey": null, "transport": "auto", "serverName": null, "caCertificate": null, "clientCertificate": null}', NULL, NULL, NULL);
INSERT INTO public.cluster_claim VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 1, 0, '1750c5d5-7505-422d-bfbe-aa27de6fe178', 'http://127.0.0.1:33441');
INSERT INTO public.cluster_state VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 7, 1099511627783);
INSERT INTO public.delivery OVERRIDING SYSTEM VALUE VALUES
	(1, '3b1935fb-3524-42ed-8102-57e3adb938ce', '4c4558b2-0ebc-4273-b412-773721bf8e7c', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:33.379761+00', NULL, '2026-12-29 22:26:34.255537+00', 1, 1, 0, true, DEFAULT, 'delivered', 'Pager', 'bfd84b1a-c4cb-474a-9f4a-f57b39dac595/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '{"path": "/clusters/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "ruleId": "bfd84b1a-c4cb-474a-9f4a-f57b39dac595", "groupKey": "bfd84b1a-c4cb-474a-9f4a-f57b39dac595/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "ruleName": "Deep", "severity": "warning", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "clusterName": "http://127.0.0.1:21874/console/jolokia"}', '{"path": "/clusters/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "firing": [{"id": "2bdc7505-2da3-4119-bab1-7fb809da5af9", "node": null, "path": "/clusters/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e/queues/detail?name=released.%E6%B3%A8%E6%96%87&address=released.%E6%B3%A8%E6%96%87&routingType=ANYCAST", "queue": "released.注文", "since": "2026-12-29T22:26:33.376104034Z", "subject": "released.注文", "summary": "The depth of released.注文 is 7, above 5.", "severity": "warning", "resolvedAt": null}], "ruleId": "bfd84b1a-c4cb-474a-9f4a-f57b39dac595", "groupKey": "bfd84b1a-c4cb-474a-9f4a-f57b39dac595/9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "resolved": [], "ruleName": "Deep", "severity": "warning", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "clusterName": "http://127.0.0.1:21874/console/jolokia"}', NULL);
INSERT INTO public.diagnosis_state VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '{"nodes": [{"fault": null, "nodeId": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "takenAt": "2026-12-29T22:26:42.287684456Z", "nodeName": "sandbox", "scanning": false}], "unjudgedQueueCount": 0}');
INSERT INTO public.event_log VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 34, 0, 0, '{bd41fdf8-03d6-11f2-9a30-02fc00000001}');
INSERT INTO public.expectation VALUES
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:37.695852+00', 'admin', '{"name": "released.ask", "taps": true, "sampleBytes": 1024, "replyAddress": "released.answer", "deadlineMillis": 30000, "requestAddress": "released.ask"}', '{"lastCopy": 5, "lastFlow": 2, "lastEvent": 34, "copiesLostAt": null, "eventsLostAt": null, "ignoredCount": 1}');
INSERT INTO public.finding VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:00.242655+00', false, 600, 'endlessRedelivery-cbf29ce484222325', '{"id": "endlessRedelivery-cbf29ce484222325", "kind": "endlessRedelivery", "queue": null, "since": "2026-12-29T22:26:00.242654942Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Limit the attempts, so that it becomes a dead letter.", "action": null, "config": {"file": "etc/broker.xml", "snippet": "<address-setting match=\"#\">\n  <max-delivery-attempts>10</max-delivery-attempts>\n</address-setting>"}}, "address": null, "summary": "With no limit on redelivery on released.注文, one bad message can hold a queue up for ever.", "accepted": null, "category": "risk", "evidence": [{"label": "Addresses", "value": "released.注文"}], "nodeName": null, "severity": "warning", "messageCount": null}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:22.200653+00', true, 800, 'noConsumer-8534605cf638bb81', '{"id": "noConsumer-8534605cf638bb81", "kind": "noConsumer", "queue": {"name": "released.注文", "address": "released.注文", "routingType": "ANYCAST"}, "since": "2026-12-29T22:26:22.200653331Z", "stale": false, "nodeId": null, "partOf": null, "remedy": {"text": "Start the application that consumes it. If nothing should, move or purge its messages.", "action": {"kind": "browseMessages"}, "config": null}, "address": "released.注文", "summary": "released.注文 holds 7 messages and has no consumer.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "7 on sandbox"}, {"label": "Consumers", "value": "0"}, {"label": "Oldest waiting message", "value": "20 s"}], "nodeName": null, "severity": "warning", "messageCount": 7}'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:43.121429+00', false, -200, 'tooLittleData-15aa6ac0f80c4bdd', '{"id": "tooLittleData-15aa6ac0f80c4bdd", "kind": "tooLittleData", "queue": {"name": "released.answer", "address": "released.answer", "routingType": "ANYCAST"}, "since": "2026-12-29T22:26:43.121428571Z", "stale": false, "nodeId": null, "partOf": null, "remedy": null, "address": "released.answer", "summary": "released.answer holds 1 message, with too little data to say why: it must be watched for 5 s.", "accepted": null, "category": "queue", "evidence": [{"label": "Messages", "value": "1 on sandbox"}, {"label": "Consumers", "value": "0"}], "nodeName": null, "severity": "info", "messageCount": 1}');
INSERT INTO public.finding_acceptance VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:28.557555+00', 'endlessRedelivery-cbf29ce484222325', 'admin', 'Known');
INSERT INTO public.installation VALUES
	(true, '\xbf05a54e1efe8055b67fbecff0992691516c3292df806bdc453e3999a8f84f52', NULL, '74585383');
INSERT INTO public.login_session VALUES
	('2026-12-30 22:25:51.30037+00', '3d898c2f-045f-40e5-991a-13cfbb576366', '\x90f23b8db615ad00b8114b38bac62f3286251394517418305cc77ac9fcae432b'),
	('2026-12-30 22:25:57.109585+00', 'e6bb2646-83e1-4907-b07b-d20bbd0ff78e', '\x5d9acfa90cd85956c0401e55745733b1ee56f6ca7a1743c5b68922f21d502434');
INSERT INTO public.login_throttle VALUES
	('2026-12-29 22:30:50.607404+00', 0, '127.0.0.1 G6NKKzxmTBr-GQiXra5ynpmRoYQ5J5iEPh3o5JoNCnM'),
	('2026-12-29 22:30:56.740107+00', 0, '127.0.0.1 1bbVK6RJ99TW7NllT3GZq92ugXiO01Pqq3aMDPdyYLI'),
	('2026-12-29 22:30:50.606684+00', 0, '127.0.0.1');
INSERT INTO public.metric_coverage VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'fdaa8bec-bb16-4242-a0d1-7ed3fc1afd76', '2026-12-29 22:25:53.86+00', '2026-12-29 22:26:46.212+00', '2026-12-29 22:25:23.224+00', 1, true, true, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'sandbox'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'fdaa8bec-bb16-4242-a0d1-7ed3fc1afd76', '2026-12-29 22:25:53.86+00', '2026-12-29 22:26:46.212+00', '2026-12-29 22:25:23.224+00', 1, false, true, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'sandbox');
INSERT INTO public.metric_sample_20261229_2200 VALUES
	(7712473138051287924, '2026-12-29 22:25:53.86+00', 0, 1, 0, 0, 0, 0, 0),
	(-8721604100686819108, '2026-12-29 22:25:53.86+00', 0, 1, 0, 0, 0, 0, 0),
	(-6389129443502043123, '2026-12-29 22:25:53.86+00', 0, 1, 0, 0, 0, 0, 0),
	(2195680871772787036, '2026-12-29 22:25:58.366+00', 0, 1, 0, 0, 0, 0, 0),
	(2195680871772787036, '2026-12-29 22:26:22.267+00', 7, 1, 0, 0, 6.369, 0, 0),
	(2195680871772787036, '2026-12-29 22:26:23.109+00', 7, 1, 0, 0, 0, 0, 0),
	(543521452601700465, '2026-12-29 22:26:35.169+00', 0, 1, 0, 0, 0, 0, 0),
	(-3381158278909222421, '2026-12-29 22:26:35.169+00', 0, 1, 0, 0, 0, 0, 0),
	(543521452601700465, '2026-12-29 22:26:41.141+00', 0, 1, 0, 0, 2.049, 2.049, 0),
	(-3381158278909222421, '2026-12-29 22:26:41.141+00', 0, 1, 0, 0, 2.049, 2.049, 0),
	(543521452601700465, '2026-12-29 22:26:42.151+00', 0, 1, 0, 0, 0, 0, 0),
	(-3381158278909222421, '2026-12-29 22:26:42.151+00', 0, 1, 0, 0, 0, 0, 0),
	(-3381158278909222421, '2026-12-29 22:26:43.091+00', 1, 1, 0, 0, 1.033, 0, 0),
	(-3381158278909222421, '2026-12-29 22:26:44.045+00', 1, 1, 0, 0, 0, 0, 0),
	(-7039497005473624888, '2026-12-29 22:26:45.082+00', 4, 1, 0, 0, NULL, NULL, 0),
	(-7039497005473624888, '2026-12-29 22:26:46.212+00', 0, 1, 0, 0, 0, 3.64, 0);
INSERT INTO public.node_sample VALUES
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:25:00+00', '2026-12-29 22:25:53.31445+00', '2026-12-29 22:26:01.81445+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:25:55+00', '2026-12-29 22:25:55.668231+00', '2026-12-29 22:26:04.168231+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:00+00', '2026-12-29 22:26:00.207099+00', '2026-12-29 22:26:08.707099+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:05+00', '2026-12-29 22:26:05.146767+00', '2026-12-29 22:26:13.646767+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:10+00', '2026-12-29 22:26:10.369582+00', '2026-12-29 22:26:18.869582+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:15+00', '2026-12-29 22:26:15.354691+00', '2026-12-29 22:26:23.854691+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:20+00', '2026-12-29 22:26:20.23208+00', '2026-12-29 22:26:28.73208+00', 0, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:25+00', '2026-12-29 22:26:25.23829+00', '2026-12-29 22:26:33.73829+00', 5845, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:30+00', '2026-12-29 22:26:30.128444+00', '2026-12-29 22:26:38.628444+00', 5845, 1037959168, 74.8, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:35+00', '2026-12-29 22:26:35.175529+00', '2026-12-29 22:26:43.675529+00', 5845, 1037959168, 74.9, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:40+00', '2026-12-29 22:26:40.106033+00', '2026-12-29 22:26:48.606033+00', 5845, 1037959168, 74.7, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001'),
	('9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:45+00', '2026-12-29 22:26:45.059879+00', '2026-12-29 22:26:53.559879+00', 9832, 1037959168, 74.7, 100, 'bd41fdf8-03d6-11f2-9a30-02fc00000001');
INSERT INTO public.queue VALUES
	(1099511627777, 0, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, true, '$sys.mqtt.sessions', '$sys.mqtt.sessions', '$sys.mqtt.sessions'),
	(1099511627778, 0, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, false, 'ExpiryQueue', 'ExpiryQueue', 'expiryqueue'),
	(1099511627779, 0, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, false, 'DLQ', 'DLQ', 'dlq'),
	(1099511627780, 7, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, false, 'released.注文', 'released.注文', 'released.注文'),
	(1099511627782, 0, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, false, 'released.ask', 'released.ask', 'released.ask'),
	(1099511627781, 1, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 0, false, false, false, false, 'released.answer', 'released.answer', 'released.answer'),
	(1099511627783, 0, 0, 0, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 0, 3.64, false, false, false, false, 'released.unwanted', 'released.unwanted', 'released.unwanted');
INSERT INTO public.queue_snapshot VALUES
	(1099511627777, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, true),
	(1099511627778, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627779, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627780, 7, 0, 0, 0, 7, 0, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627782, 0, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627781, 1, 0, 0, 0, 3, 2, 0, 0, 1, 0, 0, 0, true, false, false, false),
	(1099511627783, 0, 0, 0, 0, 4, 4, 0, 0, 1, 0, 3.64, 0, true, false, false, false);
INSERT INTO public.queue_source VALUES
	('2026-12-29 22:26:46.181663+00', '2026-12-29 22:26:46.181663+00', 7, 8, 0, '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'fdaa8bec-bb16-4242-a0d1-7ed3fc1afd76', 1, false, 'bd41fdf8-03d6-11f2-9a30-02fc00000001', 'sandbox');
INSERT INTO public.refinery_schema_history VALUES
	(1, 'first_schema', '2026-12-29T22:25:47.75788199Z', '9436587128700471423'),
	(2, 'audit_by_time', '2026-12-29T22:25:47.880243429Z', '13008460543651035822'),
	(3, 'core_settings_and_counts', '2026-12-29T22:25:47.947706094Z', '3234820241542819978'),
	(4, 'broker_events', '2026-12-29T22:25:47.961728482Z', '16689593570984229087'),
	(5, 'flow_and_clients', '2026-12-29T22:25:47.985089789Z', '17990557146422783718'),
	(6, 'roles_and_groups', '2026-12-29T22:25:48.060977594Z', '11043661262776833028'),
	(7, 'schema_floor_and_processes', '2026-12-29T22:25:48.116696267Z', '4414316454548649342'),
	(8, 'declared_clusters', '2026-12-29T22:25:48.124500114Z', '13685073230193291384'),
	(9, 'findings_and_losses', '2026-12-29T22:25:48.138025103Z', '6145375982533779086'),
	(10, 'history', '2026-12-29T22:25:48.173226405Z', '13925019673901496569'),
	(11, 'channels_and_deliveries', '2026-12-29T22:25:48.203930223Z', '17133877740637295209'),
	(12, 'alerts', '2026-12-29T22:25:48.25338658Z', '15841775764416481140'),
	(13, 'captures_and_tracing', '2026-12-29T22:25:48.285559111Z', '10651643684942504577'),
	(14, 'runs_and_trash', '2026-12-29T22:25:48.335028977Z', '11008248274334983246');
INSERT INTO public.role VALUES
	('replayer', '', '["cluster.read", "messages.change"]');
INSERT INTO public.run VALUES
	('a7869de9-966a-461a-b3dd-9786f07a60ca', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', 'a7869de9-966a-461a-b3dd-9786f07a60ca', '2026-12-29 22:26:45.146372+00', '2026-12-29 22:26:45.884436+00', '2026-12-29 22:26:45.884436+00', '"go"', 'admin', '{"kind": "park", "filter": null, "queues": ["released.unwanted"], "target": null, "trashId": "a7869de9-966a-461a-b3dd-9786f07a60ca", "perSecond": 500, "maxBacklog": 1000, "waitSeconds": 60}', '{"left": [], "fault": null, "halts": [], "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "omissions": [], "passedOver": [], "wasStopped": false, "hasOpenBatch": false}');
INSERT INTO public.run_lane VALUES
	('a7869de9-966a-461a-b3dd-9786f07a60ca', 0, '{"batch": null, "action": {"take": {"way": {"MoveTo": "brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca"}, "target": {"name": "brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca", "address": "brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca", "routingType": "ANYCAST"}}}, "canary": null, "cursor": 4, "report": {"halt": null, "left": [], "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "fault": null, "queue": "released.unwanted", "counts": {"done": 4, "bounced": 0, "skipped": 0, "selected": 4, "delivered": 0, "untouched": 0, "unconfirmed": 0}, "target": "brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca", "nodeName": "sandbox", "queueDepth": 0, "targetDepth": 4}, "source": {"name": "released.unwanted", "address": "released.unwanted", "routingType": "ANYCAST"}, "preparation": null}', '{}', '{}');
INSERT INTO public.schema_floor VALUES
	(true, 8);
INSERT INTO public.setting VALUES
	('scrape.ha-interval-seconds', '5'),
	('broker.calls-per-second', '100'),
	('capture.interval-seconds', '1'),
	('capture.broker-role', '"amq"'),
	('scrape.busy-interval-seconds', '1'),
	('diagnosis.interval-seconds', '5'),
	('diagnosis.window-seconds', '5'),
	('alerts.group-wait-seconds', '0'),
	('alerts.settle-seconds', '0');
INSERT INTO public.trace_flow VALUES
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 1, '2026-12-29 22:26:40.557+00', NULL, 94, 106, false, false, 'COMPLETED', 'eb2f593d-03d6-11f2-b58a-02fc00000001', NULL, NULL, '{"id": 1, "late": false, "reply": {"at": "2026-12-29T22:26:40.651Z", "copy": 2, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "sentAt": "2026-12-29T22:26:40.599Z", "address": "released.answer", "expires": false, "brokerId": "109", "nodeName": "sandbox", "estimated": false, "messageId": "ID:eb3aa3de-03d6-11f2-b58a-02fc00000001", "correlationId": "ID:eb2f593d-03d6-11f2-b58a-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-29T22:26:40.557Z", "copy": 1, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "sentAt": "2026-12-29T22:26:40.554Z", "address": "released.ask", "expires": false, "brokerId": "106", "nodeName": "sandbox", "estimated": false, "messageId": "ID:eb2f593d-03d6-11f2-b58a-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-29T22:26:40.557Z", "deadlineAt": "2026-12-29T22:27:10.557Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 94, "replyQueueRemoved": false}'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 2, '2026-12-29 22:26:40.658+00', NULL, 39, 113, false, false, 'COMPLETED', 'eb3ee99f-03d6-11f2-b58a-02fc00000001', NULL, NULL, '{"id": 2, "late": false, "reply": {"at": "2026-12-29T22:26:40.697Z", "copy": 4, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "sentAt": "2026-12-29T22:26:40.669Z", "address": "released.answer", "expires": false, "brokerId": "116", "nodeName": "sandbox", "estimated": false, "messageId": "ID:eb4467e0-03d6-11f2-b58a-02fc00000001", "correlationId": "ID:eb3ee99f-03d6-11f2-b58a-02fc00000001"}, "state": "COMPLETED", "leftAt": null, "reason": null, "replyTo": "released.answer", "request": {"at": "2026-12-29T22:26:40.658Z", "copy": 3, "node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "sentAt": "2026-12-29T22:26:40.656Z", "address": "released.ask", "expires": false, "brokerId": "113", "nodeName": "sandbox", "estimated": false, "messageId": "ID:eb3ee99f-03d6-11f2-b58a-02fc00000001", "correlationId": null}, "inferred": false, "ambiguous": false, "replyPath": "shared", "startedAt": "2026-12-29T22:26:40.658Z", "deadlineAt": "2026-12-29T22:27:10.658Z", "deliveredAt": null, "revisedFrom": null, "latencyMillis": 39, "replyQueueRemoved": false}');
INSERT INTO public.trace_sample VALUES
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 2, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}'),
	('fbf47286-b490-4b1a-86c3-bc90f47797f6', 1, 'COMPLETED', '{"body":"ping","bodyEncoding":"text","bodyTruncated":false}', '{"body":"pong","bodyEncoding":"text","bodyTruncated":false}');
INSERT INTO public.trash VALUES
	('a7869de9-966a-461a-b3dd-9786f07a60ca', '9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e', '2026-12-29 22:26:45.146372+00', '2027-01-28 22:26:45.884436+00', false, 'admin', NULL, '{released.unwanted}');
INSERT INTO public.trash_holder VALUES
	('a7869de9-966a-461a-b3dd-9786f07a60ca', 'brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca', '{"node": "bd41fdf8-03d6-11f2-9a30-02fc00000001", "fault": null, "queue": "brokerdeck.trash.74585383.54d1a79a.a7869de9966a461ab3dd9786f07a60ca", "sources": [{"key": {"name": "released.unwanted", "address": "released.unwanted", "routingType": "ANYCAST"}, "durable": true, "options": {"filter": null, "enabled": null, "ringSize": null, "exclusive": false, "maxConsumers": null, "purgeOnNoConsumers": null}, "last_value_key": null}], "nodeName": "sandbox", "countedAt": "2026-12-29T22:26:45.866889+00:00", "messageCount": 4}');
INSERT INTO public.user_group VALUES
	('c4d1203a-8568-4ac1-a056-eea1fbb725f3', 'on-call', '[{"role": "replayer", "clusterId": "9dd6ecc3-1f32-4793-aaca-0a8be7b0de9e", "environment": null}]');
INSERT INTO public.worker VALUES
	('1750c5d5-7505-422d-bfbe-aa27de6fe178', 20755, 'http://127.0.0.1:33441', '{"host": "vm", "flags": [{"name": "--database-url", "value": null, "source": "variable"}, {"name": "--wait-for-database", "value": "false", "source": "default"}, {"name": "--log-format", "value": "text", "source": "default"}, {"name": "--listen", "value": "127.0.0.1:0", "source": "variable"}, {"name": "--grpc-listen", "value": "127.0.0.1:0", "source": "commandLine"}, {"name": "--requests-per-second", "value": "1000", "source": "default"}, {"name": "--oidc-name", "value": "single sign-on", "source": "default"}, {"name": "--oidc-scopes", "value": "openid profile email", "source": "default"}, {"name": "--oidc-groups-claim", "value": "groups", "source": "default"}, {"name": "--worker-listen", "value": "127.0.0.1:0", "source": "default"}, {"name": "--cluster-domain", "value": "cluster.local", "source": "default"}, {"name": "--metrics-queues", "value": "*", "source": "default"}, {"name": "--metrics-max-queues", "value": "1000", "source": "default"}], "version": "0.1.0", "startedAt": "2026-12-29T22:25:48.455852320Z"}');
SELECT pg_catalog.setval('public.audit_id_seq', 30, true);
SELECT pg_catalog.setval('public.broker_position_seq', 1, true);
SELECT pg_catalog.setval('public.client_node_id_seq', 1, false);
SELECT pg_catalog.setval('public.cluster_number_seq', 1, true);
SELECT pg_catalog.setval('public.delivery_id_seq', 1, true);
SELECT pg_catalog.setval('public.lost_message_id_seq', 1, false);
SELECT pg_catalog.setval('public.queue_source_id_seq', 1, true);
ALTER TABLE ONLY public.alert_group
    ADD CONSTRAINT alert_group_pkey PRIMARY KEY (cluster_id, rule_id);
ALTER TABLE ONLY public.alert
    ADD CONSTRAINT alert_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_rule
    ADD CONSTRAINT alert_rule_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.alert_silence
    ADD CONSTRAINT alert_silence_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.app_user
    ADD CONSTRAINT app_user_issuer_subject_key UNIQUE (issuer, subject);
ALTER TABLE ONLY public.app_user
    ADD CONSTRAINT app_user_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.broker_event
    ADD CONSTRAINT broker_event_pkey PRIMARY KEY (cluster_id, id);
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.broker_state
    ADD CONSTRAINT broker_state_pkey PRIMARY KEY (broker_id);
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_url_key UNIQUE (url);
ALTER TABLE ONLY public.capture_node
    ADD CONSTRAINT capture_node_pkey PRIMARY KEY (capture_id, node_id);
ALTER TABLE ONLY public.capture
    ADD CONSTRAINT capture_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_capture_id_copy_id_copy_expiry_node_id_key UNIQUE (capture_id, copy_id, copy_expiry, node_id);
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_pkey PRIMARY KEY (capture_id, id);
ALTER TABLE ONLY public.channel
    ADD CONSTRAINT channel_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.client_connection
    ADD CONSTRAINT client_connection_pkey PRIMARY KEY (node_id, connection_id);
ALTER TABLE ONLY public.client_demand
    ADD CONSTRAINT client_demand_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_cluster_id_node_key UNIQUE (cluster_id, node);
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.client_pod
    ADD CONSTRAINT client_pod_pkey PRIMARY KEY (ip);
ALTER TABLE ONLY public.client_profile
    ADD CONSTRAINT client_profile_pkey PRIMARY KEY (node_id, connection_id);
ALTER TABLE ONLY public.cluster_claim
    ADD CONSTRAINT cluster_claim_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT cluster_number_key UNIQUE (number);
ALTER TABLE ONLY public.cluster
    ADD CONSTRAINT cluster_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cluster_state
    ADD CONSTRAINT cluster_state_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.clusters_file
    ADD CONSTRAINT clusters_file_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.delivery
    ADD CONSTRAINT delivery_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.diagnosis_state
    ADD CONSTRAINT diagnosis_state_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.expectation
    ADD CONSTRAINT expectation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.finding_acceptance
    ADD CONSTRAINT finding_acceptance_pkey PRIMARY KEY (cluster_id, finding_id);
ALTER TABLE ONLY public.finding
    ADD CONSTRAINT finding_pkey PRIMARY KEY (cluster_id, id);
ALTER TABLE ONLY public.flow_demand
    ADD CONSTRAINT flow_demand_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.flow_node_sample
    ADD CONSTRAINT flow_node_sample_pkey PRIMARY KEY (cluster_id, node);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.login_throttle
    ADD CONSTRAINT login_throttle_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.lost_message
    ADD CONSTRAINT lost_message_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.message_origin
    ADD CONSTRAINT message_origin_pkey PRIMARY KEY (cluster_id, place, message_id);
ALTER TABLE ONLY public.metric_block
    ADD CONSTRAINT metric_block_pkey PRIMARY KEY (series, source_id, hour);
ALTER TABLE ONLY public.metric_coverage
    ADD CONSTRAINT metric_coverage_pkey PRIMARY KEY (source_id, of_sweeps, first_at);
ALTER TABLE ONLY public.metric_sample
    ADD CONSTRAINT metric_sample_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261229_2200
    ADD CONSTRAINT metric_sample_20261229_2200_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261229_2300
    ADD CONSTRAINT metric_sample_20261229_2300_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.metric_sample_20261230_0000
    ADD CONSTRAINT metric_sample_20261230_0000_pkey PRIMARY KEY (series, source_id, at);
ALTER TABLE ONLY public.node_sample
    ADD CONSTRAINT node_sample_pkey PRIMARY KEY (cluster_id, slot, node_id);
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.queue_snapshot
    ADD CONSTRAINT queue_snapshot_pkey PRIMARY KEY (queue_id, source_id);
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.refinery_schema_history
    ADD CONSTRAINT refinery_schema_history_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.role
    ADD CONSTRAINT role_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.run_lane
    ADD CONSTRAINT run_lane_pkey PRIMARY KEY (run_id, place);
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schema_floor
    ADD CONSTRAINT schema_floor_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.setting
    ADD CONSTRAINT setting_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.trace_flow
    ADD CONSTRAINT trace_flow_pkey PRIMARY KEY (capture_id, id);
ALTER TABLE ONLY public.trace_sample
    ADD CONSTRAINT trace_sample_pkey PRIMARY KEY (capture_id, flow_id);
ALTER TABLE ONLY public.trash_holder
    ADD CONSTRAINT trash_holder_pkey PRIMARY KEY (trash_id, queue);
ALTER TABLE ONLY public.trash
    ADD CONSTRAINT trash_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.user_group
    ADD CONSTRAINT user_group_name_key UNIQUE (name);
ALTER TABLE ONLY public.user_group
    ADD CONSTRAINT user_group_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (pid);
CREATE INDEX alert_by_end ON public.alert USING btree (resolved_at, id) WHERE (resolved_at IS NOT NULL);
CREATE INDEX alert_open ON public.alert USING btree (cluster_id) WHERE (resolved_at IS NULL);
CREATE INDEX alert_silence_by_end ON public.alert_silence USING btree (ends_at);
CREATE UNIQUE INDEX app_user_name_key ON public.app_user USING btree (lower(username));
CREATE INDEX audit_by_cluster ON public.audit USING btree (cluster_id, id);
CREATE INDEX audit_by_time ON public.audit USING btree (started_at);
CREATE INDEX broker_by_cluster ON public.broker USING btree (cluster_id);
CREATE INDEX capture_by_cluster ON public.capture USING btree (cluster_id);
CREATE INDEX captured_message_by_correlation ON public.captured_message USING btree (correlation_key) WHERE (correlation_key IS NOT NULL);
CREATE INDEX captured_message_by_end ON public.captured_message USING btree (keep_until);
CREATE INDEX captured_message_by_id ON public.captured_message USING btree (message_key) WHERE (message_key IS NOT NULL);
CREATE UNIQUE INDEX channel_name_key ON public.channel USING btree (lower(name));
CREATE INDEX client_connection_by_protocol ON public.client_connection USING btree (protocol_tag, client_key);
CREATE INDEX client_connection_by_tag ON public.client_connection USING gin (tags) WITH (gin_pending_list_limit='512');
CREATE INDEX client_connection_by_time ON public.client_connection USING btree (cluster_id, connected_at);
CREATE INDEX client_connection_by_user ON public.client_connection USING btree (user_tag, client_key);
CREATE INDEX client_connection_in_order ON public.client_connection USING btree (cluster_id, client_key, node_id, connection_id);
CREATE UNIQUE INDEX cluster_name_key ON public.cluster USING btree (lower(name));
CREATE INDEX delivery_by_channel ON public.delivery USING btree (channel_id, id);
CREATE INDEX delivery_by_cluster ON public.delivery USING btree (cluster_id, id);
CREATE INDEX delivery_by_end ON public.delivery USING btree (closed_at);
CREATE INDEX delivery_due ON public.delivery USING btree (channel_id, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX delivery_open ON public.delivery USING btree (group_key) WHERE is_open;
CREATE INDEX delivery_pending ON public.delivery USING btree (channel_id, group_key, id) WHERE (state = 'pending'::text);
CREATE INDEX flow_client_edge_by_node ON public.flow_client_edge USING btree (cluster_id, node);
CREATE INDEX lost_message_by_cluster ON public.lost_message USING btree (cluster_id, id);
CREATE INDEX lost_message_by_subject ON public.lost_message USING btree (cluster_id, subject, id);
CREATE INDEX lost_message_by_time ON public.lost_message USING btree (cluster_id, opened_at);
CREATE INDEX message_origin_by_age ON public.message_origin USING btree (noted_at);
CREATE INDEX metric_coverage_by_cluster ON public.metric_coverage USING btree (cluster_id);
CREATE INDEX node_sample_by_time ON public.node_sample USING btree (slot);
CREATE INDEX queue_by_depth ON public.queue USING btree (cluster_id, ((- message_count)), "left"(search_text, 200), id);
CREATE INDEX queue_by_name ON public.queue USING btree (cluster_id, "left"(search_text, 200), id);
CREATE INDEX queue_snapshot_by_source ON public.queue_snapshot USING btree (source_id);
CREATE INDEX queue_source_by_cluster ON public.queue_source USING btree (cluster_id);
CREATE INDEX run_by_cluster ON public.run USING btree (cluster_id, created_at, id);
CREATE INDEX run_open ON public.run USING btree (cluster_id) WHERE (ended_at IS NULL);
CREATE INDEX trace_flow_by_start ON public.trace_flow USING btree (capture_id, started_at, id);
CREATE INDEX trace_flow_due ON public.trace_flow USING btree (capture_id, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX trace_flow_open_by_correlation ON public.trace_flow USING btree (correlation_key) WHERE (latency_millis IS NULL);
CREATE INDEX trace_flow_open_by_id ON public.trace_flow USING btree (message_key) WHERE (latency_millis IS NULL);
CREATE INDEX trace_flow_open_by_queue ON public.trace_flow USING btree (temporary_queue) WHERE (latency_millis IS NULL);
CREATE INDEX trash_by_cluster ON public.trash USING btree (cluster_id);
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261229_2200_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261229_2300_pkey;
ALTER INDEX public.metric_sample_pkey ATTACH PARTITION public.metric_sample_20261230_0000_pkey;
ALTER TABLE ONLY public.alert_rule
    ADD CONSTRAINT alert_rule_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.alert_silence
    ADD CONSTRAINT alert_silence_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.api_token
    ADD CONSTRAINT api_token_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker
    ADD CONSTRAINT broker_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker_event
    ADD CONSTRAINT broker_event_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.event_log(cluster_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.broker_state
    ADD CONSTRAINT broker_state_broker_id_fkey FOREIGN KEY (broker_id) REFERENCES public.broker(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.capture
    ADD CONSTRAINT capture_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.capture_node
    ADD CONSTRAINT capture_node_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.captured_message
    ADD CONSTRAINT captured_message_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_connection
    ADD CONSTRAINT client_connection_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.client_node(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_demand
    ADD CONSTRAINT client_demand_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_node
    ADD CONSTRAINT client_node_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.client_profile
    ADD CONSTRAINT client_profile_node_id_fkey FOREIGN KEY (node_id) REFERENCES public.client_node(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_claim
    ADD CONSTRAINT cluster_claim_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_state
    ADD CONSTRAINT cluster_state_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.delivery
    ADD CONSTRAINT delivery_channel_id_fkey FOREIGN KEY (channel_id) REFERENCES public.channel(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.diagnosis_state
    ADD CONSTRAINT diagnosis_state_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.expectation
    ADD CONSTRAINT expectation_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finding_acceptance
    ADD CONSTRAINT finding_acceptance_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finding
    ADD CONSTRAINT finding_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_client_edge
    ADD CONSTRAINT flow_client_edge_cluster_id_node_fkey FOREIGN KEY (cluster_id, node) REFERENCES public.flow_node_sample(cluster_id, node) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_demand
    ADD CONSTRAINT flow_demand_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.flow_node_sample
    ADD CONSTRAINT flow_node_sample_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.login_session
    ADD CONSTRAINT login_session_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.app_user(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lost_message
    ADD CONSTRAINT lost_message_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.message_origin
    ADD CONSTRAINT message_origin_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.metric_coverage
    ADD CONSTRAINT metric_coverage_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.node_sample
    ADD CONSTRAINT node_sample_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue_snapshot
    ADD CONSTRAINT queue_snapshot_source_id_fkey FOREIGN KEY (source_id) REFERENCES public.queue_source(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_broker_id_fkey FOREIGN KEY (broker_id) REFERENCES public.broker(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.queue_source
    ADD CONSTRAINT queue_source_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run
    ADD CONSTRAINT run_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_lane
    ADD CONSTRAINT run_lane_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.run(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trace_flow
    ADD CONSTRAINT trace_flow_capture_id_fkey FOREIGN KEY (capture_id) REFERENCES public.capture(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trace_sample
    ADD CONSTRAINT trace_sample_capture_id_flow_id_fkey FOREIGN KEY (capture_id, flow_id) REFERENCES public.trace_flow(capture_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trash
    ADD CONSTRAINT trash_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.cluster(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trash_holder
    ADD CONSTRAINT trash_holder_trash_id_fkey FOREIGN KEY (trash_id) REFERENCES public.trash(id) ON DELETE CASCADE;
