CREATE TABLE e (k blob, j text, c int, d text, v int, b blob, PRIMARY KEY ((k, j), c, d)) WITH CLUSTERING ORDER BY (c DESC, d ASC)
INSERT INTO e (k, j, c, d, v) VALUES (0x, '', blobAsInt(0x), '', blobAsInt(0x))
INSERT INTO e (k, j, c, d, v) VALUES (0x, '', 1, '', 1)
INSERT INTO e (k, j, c, d, v, b) VALUES (0x, '', -1, 'a', -1, 0x)
SELECT * FROM e
SELECT JSON * FROM e
SELECT c, d FROM e WHERE k = 0x AND j = '' AND c < 0
SELECT c, d FROM e WHERE k = 0x AND j = '' AND c > blobAsInt(0x)
SELECT c, d FROM e WHERE k = 0x AND j = '' AND c <= blobAsInt(0x) ORDER BY c ASC
SELECT c, d FROM e WHERE k = 0x AND j = '' AND (c, d) >= (-1, '')
SELECT c, d FROM e WHERE k = 0x AND j = '' AND (c, d) < (1, '')
SELECT c, d FROM e WHERE k = 0x AND j = '' AND c IN (blobAsInt(0x), 1)
SELECT c FROM e WHERE v < 0 ALLOW FILTERING
SELECT c FROM e WHERE v = blobAsInt(0x) AND d = '' ALLOW FILTERING
SELECT c FROM e WHERE b = 0x ALLOW FILTERING
SELECT v + 1, -v, abs(v), cast(v AS text), cast(v AS bigint), intAsBlob(v), blobAsInt(b), token(k, j), mask_hash(v) FROM e
SELECT count(v), sum(v), avg(v), min(v), max(v), min(c), max(c), sum(c) FROM e
SELECT c + 1, -c, cast(c AS text), [c], mask_default(c), toJson(c) AS j FROM e
SELECT c, count(*) FROM e GROUP BY k, j, c
UPDATE e SET v = 2 WHERE k = 0x AND j = '' AND c = blobAsInt(0x) AND d = '' IF v = null
UPDATE e SET v = 2 WHERE k = 0x AND j = '' AND c = blobAsInt(0x) AND d = '' IF v < 0
DELETE FROM e WHERE k = 0x AND j = '' AND c > 0
SELECT c, d FROM e
CREATE TABLE d (k decimal, c decimal, f double, u uuid, s set<decimal>, m map<double, text>, du duration, ld list<duration>, PRIMARY KEY (k, c))
INSERT INTO d (k, c, f, s, m) VALUES (1.0, 1.0, -0.0, {1.0, 1.00, 2}, {0.0: 'a', -0.0: 'b', NaN: 'c', 1: 'd', 1.0: 'd'})
INSERT INTO d (k, c, f, du, ld) VALUES (1.00, 2, NaN, 1h, [1d, 24h])
SELECT k, c, f, m, collection_count(s), du, ld FROM d
SELECT JSON m, f, ld FROM d
SELECT k FROM d WHERE k = 1.0 AND c = 1.000
SELECT k FROM d WHERE k IN (1.0, 1.00)
SELECT k FROM d WHERE f = 0.0 ALLOW FILTERING
SELECT k FROM d WHERE f > 1e308 ALLOW FILTERING
SELECT k FROM d WHERE s CONTAINS 2.0 ALLOW FILTERING
SELECT k FROM d WHERE du = 60m AND ld CONTAINS 24h ALLOW FILTERING
SELECT k FROM d WHERE du IN (60m, 1d) ALLOW FILTERING
! SELECT k FROM d WHERE du > 1m ALLOW FILTERING
SELECT max(du), sum(f), avg(f), max(f), min(f), cast(f AS int), round(f) FROM d
SELECT cast(f AS decimal) FROM d WHERE k = 1.0
CREATE TABLE big (k int, c int, d double, f float, de decimal, b bigint, PRIMARY KEY (k, c))
INSERT INTO big (k, c, d, f, de, b) VALUES (1, 1, 1.7e308, 3.4e38, 1, 9223372036854775807)
INSERT INTO big (k, c, d, f, de, b) VALUES (1, 2, 1.7e308, 3.4e38, 2, 9223372036854775807)
INSERT INTO big (k, c, d, f, de, b) VALUES (1, 3, 1.7e308, 0.1, 2.00, 1)
INSERT INTO big (k, c, d, f, de) VALUES (2, 1, Infinity, Infinity, 1e-100000000)
INSERT INTO big (k, c, d, f, de) VALUES (2, 2, 1, -Infinity, ?) <- 1E+100000000
INSERT INTO big (k, c, d, f) VALUES (3, 1, 0.1, 0.1)
INSERT INTO big (k, c, d, f) VALUES (3, 2, 0.2, 0.2)
INSERT INTO big (k, c, d, f) VALUES (3, 3, 0.3, 1e10)
SELECT k, sum(d), avg(d), sum(f), avg(f), sum(b), avg(b) FROM big GROUP BY k
SELECT avg(de), sum(de) FROM big WHERE k = 1
SELECT de + 1, de * de, -de, cast(de AS double), cast(de AS text) FROM big WHERE k = 2
SELECT de / 3, de / 0.0003, 1e-40 / de, 1e40 / (de * 3), de % 0.3 FROM big WHERE k = 1
SELECT cast(d AS bigint), cast(d AS tinyint), cast(f AS smallint), cast(d AS varint), cast(d AS float), round(d), round(f) FROM big
accepted: SELECT cast(de * 1e30 AS varint), cast(de * 1e30 AS bigint) FROM big WHERE k = 1
SELECT b + de FROM big WHERE k = 1
SELECT minTimeuuid(-12219292800000), maxTimeuuid(99999999999999), toUnixTimestamp(minTimeuuid(-1)), toUnixTimestamp(maxTimeuuid(-1)), toDate((timestamp) -1), toTimestamp((date) 0) FROM big WHERE k = 1 LIMIT 1
SELECT (timestamp) '1600-01-31 00:00Z' + 1mo, (date) '2024-02-29' + 1y FROM big WHERE k = 1 LIMIT 1
SELECT cast((timestamp) -99999999999999 AS text), toJson((date) 0) AS j FROM big WHERE k = 1 LIMIT 1
! INSERT INTO big (k, c, de) VALUES (9, 9, 1E+400)
SELECT de / 1e-300, (de - de) / 7, de * 1024 / 1, de / 8 FROM big WHERE k = 1
