CREATE SCHEMA troupe;
CREATE TABLE troupe.assets (
    hash text NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY troupe.assets ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE troupe.entities (
    id bigint NOT NULL,
    shard bigint NOT NULL,
    owner bigint NOT NULL,
    term bigint DEFAULT 0 NOT NULL,
    is_persistent boolean NOT NULL,
    components bytea NOT NULL,
    baggage bytea NOT NULL
)
WITH (fillfactor='50');
CREATE SEQUENCE troupe.epochs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE troupe.fences (
    node bigint NOT NULL,
    serial bigint DEFAULT 0 NOT NULL,
    term bigint DEFAULT 0 NOT NULL
);
CREATE TABLE troupe.nodes (
    id bigint NOT NULL,
    expiry timestamp with time zone,
    url text NOT NULL,
    state bigint DEFAULT 0 NOT NULL,
    hears bigint DEFAULT 0 NOT NULL,
    entities bigint DEFAULT 0 NOT NULL,
    workers bigint DEFAULT 0 NOT NULL,
    loads bytea DEFAULT '\x'::bytea NOT NULL
);
CREATE TABLE troupe.revocations (
    fingerprint text NOT NULL,
    expiry_us bigint NOT NULL
);
CREATE TABLE troupe.world (
    only_row boolean DEFAULT true NOT NULL,
    layout_version bigint NOT NULL,
    name text DEFAULT replace((gen_random_uuid())::text, '-'::text, ''::text) NOT NULL,
    next_id bigint,
    fingerprint text DEFAULT ''::text NOT NULL,
    newest_node bigint DEFAULT 0 NOT NULL,
    holders bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    revocations bigint DEFAULT 0 NOT NULL,
    CONSTRAINT world_only_row_check CHECK (only_row)
);
INSERT INTO troupe.assets VALUES ('an asset', '\x610062');
INSERT INTO troupe.entities VALUES (3, 0, -1, 0, true, '\x9203380a020a00120f0832120b0a090a0770687973696373120f0836120b0a090a0770687973696373121008e807120b0a090a0770687973696373b2031d0a1b090000000000000000110000000000000000190000000000000000ba0300c23e060a045a6fc3ab', '\x');
INSERT INTO troupe.entities VALUES (1099511627776, 0, -1, 0, true, '\x9203350a020a00120e0832120a0a080a06636c69656e74120e0836120a0a080a06636c69656e74120f08e807120a0a080a06636c69656e74b2031d0a1b090000000000000000110000000000000000190000000000000000ba0300c23e020a00', '\x');
INSERT INTO troupe.revocations VALUES ('a token', 9000);
INSERT INTO troupe.world VALUES (true, 1, '4ceb6a4ec19b408eafa35c19bc939996', 1099511627781, '', 0, '{}', 1);
SELECT pg_catalog.setval('troupe.epochs', 1, false);
ALTER TABLE ONLY troupe.assets
    ADD CONSTRAINT assets_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY troupe.entities
    ADD CONSTRAINT entities_pkey PRIMARY KEY (id);
ALTER TABLE ONLY troupe.fences
    ADD CONSTRAINT fences_pkey PRIMARY KEY (node);
ALTER TABLE ONLY troupe.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY troupe.revocations
    ADD CONSTRAINT revocations_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY troupe.world
    ADD CONSTRAINT world_pkey PRIMARY KEY (only_row);
CREATE INDEX entities_owner_term_idx ON troupe.entities USING btree (owner, term);
