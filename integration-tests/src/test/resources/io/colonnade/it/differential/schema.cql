-- One statement a line, run in order on the node and on Cassandra, in the keyspace $ks.
-- $id is a fresh table id. The default compaction depends on Cassandra's settings, so tables that are shown name theirs.

-- The tables that drivers read have the same columns.
SELECT * FROM system_schema.columns WHERE keyspace_name IN ('system_schema', 'system_traces')
SELECT * FROM system_schema.columns WHERE keyspace_name = 'system' AND table_name IN ('local', 'peers', 'peers_v2', 'size_estimates', 'table_estimates')
SELECT * FROM system_virtual_schema.columns WHERE keyspace_name = 'system_virtual_schema'
SELECT key, bootstrapped, cql_version, data_center, rack, native_protocol_version, partitioner, release_version, rpc_address FROM system.local WHERE key = 'local'
SELECT * FROM system.local WHERE key = 'other'
SELECT * FROM system.peers
SELECT * FROM system.peers_v2
SELECT * FROM system.peers_v2 WHERE peer = '10.0.0.1' AND peer_port = 7000
SELECT * FROM system_schema.keyspaces WHERE keyspace_name IN ('system', 'system_schema', '$ks')
SELECT * FROM system_virtual_schema.keyspaces WHERE keyspace_name = 'system_views'
SELECT * FROM system_schema.views WHERE keyspace_name = '$ks'
SELECT * FROM system_schema.indexes WHERE keyspace_name = '$ks'
SELECT * FROM system_schema.tables WHERE table_name = 'missing'
SELECT * FROM system.missing

-- They cannot be changed.
CREATE TABLE system.t (k int PRIMARY KEY)
CREATE TABLE system_schema.t (k int PRIMARY KEY)
ALTER TABLE system.local ADD c int
DROP TABLE system.peers
DROP KEYSPACE system
DROP KEYSPACE system_traces
CREATE TYPE system.u (a int)
CREATE KEYSPACE system WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}

-- Keyspaces
CREATE KEYSPACE $ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}
CREATE KEYSPACE IF NOT EXISTS $ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 2}
CREATE KEYSPACE IF NOT EXISTS $ks WITH replication = {'class': 'NetworkTopologyStrategy', 'nowhere': 2}
CREATE KEYSPACE $ks_2 WITH durable_writes = true
CREATE KEYSPACE $ks_2 WITH replication = 'SimpleStrategy'
CREATE KEYSPACE $ks_2 WITH replication = {'replication_factor': 1}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'Missing'}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'LocalStrategy'}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy', 'replication_factor': -1}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 'x'}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy', 'replication_factor': '3/1'}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1, 'other': 1}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1, 'replication_factor': 2}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'NetworkTopologyStrategy', 'nowhere': 1}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 0}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 'x'}
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy'} AND durable_writes = 'perhaps'
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy'} AND unknown = 1
CREATE KEYSPACE $ks_2 WITH replication = {'class': 'SimpleStrategy'} AND replication = {'class': 'SimpleStrategy'}
CREATE KEYSPACE "with space" WITH replication = {'class': 'SimpleStrategy'}
CREATE KEYSPACE "" WITH replication = {'class': 'SimpleStrategy'}
CREATE KEYSPACE a234567890123456789012345678901234567890123456789 WITH replication = {'class': 'SimpleStrategy'}
ALTER KEYSPACE $ks_2 WITH durable_writes = false
ALTER KEYSPACE IF EXISTS $ks_2 WITH durable_writes = false
DROP KEYSPACE $ks_2
DROP KEYSPACE IF EXISTS $ks_2
ALTER KEYSPACE $ks WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1, 'nowhere': 0} AND durable_writes = no
ALTER KEYSPACE $ks WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 1, 'nowhere': 0} AND durable_writes = 'no'
SELECT * FROM system_schema.keyspaces WHERE keyspace_name = '$ks'
ALTER KEYSPACE $ks WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 3}
DESCRIBE ONLY KEYSPACE $ks

-- Types
CREATE TYPE zip (code text, "Extra" list<int>,)
CREATE TYPE "Address" (zip frozen<zip>, lines frozen<map<int, tuple<text, vector<float, 2>>>>)
CREATE TYPE point (x int, y int)
CREATE TYPE zip (a int)
CREATE TYPE IF NOT EXISTS zip (a int)
CREATE TYPE $ks_2.u (a int)
CREATE TYPE u (a int, a text)
CREATE TYPE u (a counter)
CREATE TYPE u (a zip)
CREATE TYPE u (a frozen<u>)
CREATE TYPE u (a frozen<missing>)
CREATE TYPE u (a frozen<system.zip>)
CREATE TYPE u (a list<list<int>>)
CREATE TYPE u ()
CREATE TYPE int (a int)
CREATE TYPE date (a int)
CREATE TYPE counter (a int)
CREATE TYPE bitstring (a int)
CREATE TYPE ttl (a int)
ALTER TYPE zip ADD code int
ALTER TYPE zip ADD IF NOT EXISTS code int
ALTER TYPE zip ADD again frozen<"Address">
ALTER TYPE zip ADD c counter
ALTER TYPE zip ADD p point
ALTER TYPE zip ALTER code TYPE blob
ALTER TYPE zip RENAME missing TO other
ALTER TYPE zip RENAME IF EXISTS missing TO other
ALTER TYPE zip RENAME code TO "Extra"
ALTER TYPE point RENAME x TO y AND y TO x
ALTER TYPE missing ADD a int
ALTER TYPE IF EXISTS missing ADD a int
DROP TYPE zip
DROP TYPE missing
DROP TYPE IF EXISTS missing
DROP TYPE IF EXISTS $ks_2.missing

-- Tables that cannot be created
CREATE TABLE $ks_2.t (k int PRIMARY KEY)
CREATE TABLE IF NOT EXISTS $ks_2.t (k int PRIMARY KEY)
CREATE TABLE "with space" (k int PRIMARY KEY)
CREATE TABLE t (k int)
CREATE TABLE t ()
CREATE TABLE t ("" int PRIMARY KEY)
CREATE TABLE t (k int PRIMARY KEY, k text)
CREATE TABLE t (k int PRIMARY KEY, c int PRIMARY KEY)
CREATE TABLE t (k int PRIMARY KEY, PRIMARY KEY (k))
CREATE TABLE t (k int, PRIMARY KEY (k, c))
CREATE TABLE t (k int, PRIMARY KEY (k, k))
CREATE TABLE t (k list<int> PRIMARY KEY)
CREATE TABLE t (k point PRIMARY KEY)
CREATE TABLE t (k counter PRIMARY KEY)
CREATE TABLE t (k duration PRIMARY KEY)
CREATE TABLE t (k int, c frozen<list<duration>>, PRIMARY KEY (k, c))
CREATE TABLE t (k int, c int STATIC, PRIMARY KEY (k, c))
CREATE TABLE t (k int PRIMARY KEY, s int STATIC)
CREATE TABLE t (k int PRIMARY KEY, a counter, b int)
CREATE TABLE t (k int PRIMARY KEY, a counter) WITH default_time_to_live = 1
CREATE TABLE t (k int PRIMARY KEY, a list<counter>)
CREATE TABLE t (k int PRIMARY KEY, a tuple<counter>)
CREATE TABLE t (k int PRIMARY KEY, a set<duration>)
CREATE TABLE t (k int PRIMARY KEY, a map<duration, int>)
CREATE TABLE t (k int PRIMARY KEY, a list<set<int>>)
CREATE TABLE t (k int PRIMARY KEY, a list<point>)
CREATE TABLE t (k int PRIMARY KEY, a frozen<int>)
CREATE TABLE t (k int PRIMARY KEY, a vector<float, 0>)
CREATE TABLE t (k int PRIMARY KEY, a missing)
CREATE TABLE t (k int PRIMARY KEY, a zip)
CREATE TABLE t (k int PRIMARY KEY, a text MASKED WITH DEFAULT)
CREATE TABLE t (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (b ASC)
CREATE TABLE t (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (b ASC, a ASC)
CREATE TABLE t (k int, a int, b int, PRIMARY KEY (k, a, b)) WITH CLUSTERING ORDER BY (a ASC, a DESC)
CREATE TABLE t (k int, a int, b int, PRIMARY KEY (k, a)) WITH CLUSTERING ORDER BY (a ASC, b ASC)
CREATE TABLE t (k int PRIMARY KEY) WITH CLUSTERING ORDER BY (k DESC)
CREATE TABLE t (k int PRIMARY KEY) WITH id = 'not an id'

-- Options that are refused
CREATE TABLE t (k int PRIMARY KEY) WITH unknown = 1
CREATE TABLE t (k int PRIMARY KEY) WITH read_repair_chance = 0.1
CREATE TABLE t (k int PRIMARY KEY) WITH comment = 'a' AND comment = 'b'
CREATE TABLE t (k int PRIMARY KEY) WITH comment = {'a': 'b'}
CREATE TABLE t (k int PRIMARY KEY) WITH default_time_to_live = -1
CREATE TABLE t (k int PRIMARY KEY) WITH default_time_to_live = 630720001
CREATE TABLE t (k int PRIMARY KEY) WITH default_time_to_live = 1.5
CREATE TABLE t (k int PRIMARY KEY) WITH gc_grace_seconds = -1
CREATE TABLE t (k int PRIMARY KEY) WITH gc_grace_seconds = 2147483648
CREATE TABLE t (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 0
CREATE TABLE t (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 0.00006
CREATE TABLE t (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 1.1
CREATE TABLE t (k int PRIMARY KEY) WITH bloom_filter_fp_chance = 'low'
CREATE TABLE t (k int PRIMARY KEY) WITH crc_check_chance = 2
CREATE TABLE t (k int PRIMARY KEY) WITH min_index_interval = 0
CREATE TABLE t (k int PRIMARY KEY) WITH max_index_interval = 127
CREATE TABLE t (k int PRIMARY KEY) WITH memtable_flush_period_in_ms = -1
CREATE TABLE t (k int PRIMARY KEY) WITH memtable = 'missing'
CREATE TABLE t (k int PRIMARY KEY) WITH incremental_backups = 2
CREATE TABLE t (k int PRIMARY KEY) WITH speculative_retry = 'sometimes'
CREATE TABLE t (k int PRIMARY KEY) WITH speculative_retry = '100p'
CREATE TABLE t (k int PRIMARY KEY) WITH speculative_retry = 'MIN(50p,90p)'
CREATE TABLE t (k int PRIMARY KEY) WITH caching = 'ALL'
CREATE TABLE t (k int PRIMARY KEY) WITH caching = {'keys': 'SOME'}
CREATE TABLE t (k int PRIMARY KEY) WITH caching = {'rows_per_partition': -1}
CREATE TABLE t (k int PRIMARY KEY) WITH caching = {'other': 'ALL'}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'DateTieredCompactionStrategy'}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 1}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'min_threshold': 33}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 2}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'fanout_size': 2}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'LeveledCompactionStrategy', 'sstable_size_in_mb': 0}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'WEEKS'}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'X4'}
CREATE TABLE t (k int PRIMARY KEY) WITH compaction = {'class': 'UnifiedCompactionStrategy', 'min_threshold': 4}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'chunk_length_in_kb': 16}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'sstable_compression': 'LZ4Compressor'}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': ''}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': 'Missing'}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': 'LZ4Compressor', 'enabled': false}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': 'LZ4Compressor', 'chunk_length_in_kb': 3}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': 'LZ4Compressor', 'min_compress_ratio': 0.5}
CREATE TABLE t (k int PRIMARY KEY) WITH compression = {'class': 'SnappyCompressor', 'compression_level': 3}

-- Tables, and how they are shown
CREATE TABLE plain (k int PRIMARY KEY, v varchar, "select" frozen<list<set<int>>>) WITH compaction = {'class': 'LeveledCompactionStrategy'}
CREATE TABLE "Wide" (b text, a frozen<point>, "C" timestamp, d frozen<zip>, m map<text, frozen<"Address">>, z int, "é" blob, u point, t tuple<int, list<text>>, s set<int> STATIC, y vector<float, 3> STATIC, PRIMARY KEY ((b, a), "C", d)) WITH CLUSTERING ORDER BY ("C" DESC) AND id = $id AND comment = 'it''s wide' AND default_time_to_live = '60' AND gc_grace_seconds = 0 AND bloom_filter_fp_chance = 0.0001 AND crc_check_chance = 0 AND caching = {'rows_per_partition': 10} AND speculative_retry = 'max(20.7ms, 99.50percentile)' AND additional_write_policy = 'none' AND read_repair = 'NONE' AND allow_auto_snapshot = false AND incremental_backups = 0 AND min_index_interval = 1 AND max_index_interval = 1 AND memtable_flush_period_in_ms = 5 AND cdc = false AND compression = {'class': 'ZstdCompressor', 'chunk_length_in_kb': 64, 'compression_level': 5, 'min_compress_ratio': 2} AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': 'HOURS', 'compaction_window_size': 6, 'max_threshold': 8}
CREATE TABLE counts (k int, c int, n counter, s counter STATIC, PRIMARY KEY (k, c)) WITH compression = {'enabled': false} AND compaction = {'class': 'org.apache.cassandra.db.compaction.UnifiedCompactionStrategy', 'scaling_parameters': 'T4, L10', 'target_sstable_size': '1GiB'}
CREATE TABLE plain (k int PRIMARY KEY)
CREATE TABLE IF NOT EXISTS plain (k int PRIMARY KEY)
CREATE TABLE IF NOT EXISTS plain (k int, PRIMARY KEY (other))
SELECT * FROM system_schema.tables WHERE keyspace_name = '$ks' AND table_name = 'Wide'
SELECT table_name, additional_write_policy, allow_auto_snapshot, bloom_filter_fp_chance, caching, cdc, comment, compaction, compression, crc_check_chance, default_time_to_live, extensions, flags, gc_grace_seconds, incremental_backups, max_index_interval, memtable, memtable_flush_period_in_ms, min_index_interval, read_repair, speculative_retry FROM system_schema.tables WHERE keyspace_name = '$ks'
SELECT * FROM system_schema.columns WHERE keyspace_name = '$ks'
SELECT * FROM system_schema.types WHERE keyspace_name = '$ks'
SELECT * FROM "Wide"
DESCRIBE KEYSPACE
DESCRIBE $ks
DESCRIBE TABLES
DESCRIBE TYPES
DESCRIBE FUNCTIONS
DESC TABLE plain
DESC counts
DESC $ks."Wide"
DESC TYPE "Address"
DESC "Address"
DESC missing
DESC TABLE missing
DESC TYPE missing
DESC KEYSPACE $ks_2
DESC INDEX missing
DESC MATERIALIZED VIEW missing
DESC FUNCTION missing

-- Altering tables
ALTER TABLE missing ADD a int
ALTER TABLE IF EXISTS missing ADD a int
ALTER TABLE IF EXISTS $ks_2.missing DROP a
ALTER TABLE plain ADD v int
ALTER TABLE plain ADD IF NOT EXISTS v int
ALTER TABLE plain ADD (a int, a int)
ALTER TABLE plain ADD a int STATIC
ALTER TABLE plain ADD a counter
ALTER TABLE plain ADD a zip
ALTER TABLE plain ALTER v TYPE blob
ALTER TABLE plain DROP k
ALTER TABLE plain DROP missing
ALTER TABLE plain DROP IF EXISTS missing
ALTER TABLE plain DROP COMPACT STORAGE
ALTER TABLE plain RENAME v TO w
ALTER TABLE plain RENAME k TO v
ALTER TABLE plain RENAME missing TO w
ALTER TABLE plain WITH id = $id
ALTER TABLE plain WITH CLUSTERING ORDER BY (k DESC)
ALTER TABLE counts ADD a int
ALTER TABLE counts WITH default_time_to_live = 5
ALTER TABLE counts DROP n
ALTER TABLE counts ADD n counter
ALTER TABLE "Wide" DROP u
ALTER TYPE point ADD z int
DROP TYPE point
INSERT INTO plain (k, v) VALUES (1, 'one')
ALTER TABLE plain ADD (a int, b ascii, c list<int>, d timeuuid, e frozen<point>)
ALTER TABLE plain DROP (a, b, c, d, e, v) USING TIMESTAMP 2000000
SELECT * FROM system_schema.dropped_columns WHERE keyspace_name = '$ks' AND table_name = 'plain'
ALTER TABLE plain ADD a bigint
ALTER TABLE plain ADD a varint
ALTER TABLE plain ADD a blob
ALTER TABLE plain ADD c frozen<list<int>>
ALTER TABLE plain ADD c set<int>
ALTER TABLE plain ADD c list<text>
ALTER TABLE plain ADD v ascii
ALTER TABLE plain ADD e tuple<int>
ALTER TABLE plain ADD e frozen<point>
ALTER TABLE plain ADD (a int, b text, c list<int>, d uuid, e tuple<int, int, text>, v text)
ALTER TABLE plain RENAME k TO "Key"
ALTER TABLE plain WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': false} AND speculative_retry = 'always' AND caching = {}
SELECT * FROM plain
ALTER TABLE "Wide" DROP z USING TIMESTAMP 7
ALTER TABLE "Wide" ADD z int STATIC
ALTER TABLE "Wide" ADD z int
ALTER TYPE zip ADD more int
DESC TABLE "Wide" WITH INTERNALS
DESC KEYSPACE $ks

-- Emptying and dropping
TRUNCATE missing
TRUNCATE $ks_2.missing
TRUNCATE TABLE plain
SELECT * FROM plain
DROP TABLE missing
DROP TABLE IF EXISTS missing
DROP TABLE IF EXISTS $ks_2.missing
DROP TABLE "Wide"
DROP TYPE "Address"
DESCRIBE TYPES

-- Without authentication there are no roles.
CREATE ROLE ann
ALTER ROLE ann WITH LOGIN = true
DROP ROLE ann
LIST ROLES
LIST USERS
LIST ALL PERMISSIONS
GRANT SELECT ON plain TO ann
