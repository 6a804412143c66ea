CREATE TABLE t (k int, c int, s int static, v int, json int, "Mixed" text, "a""b" int, key int, count int, ttl int, PRIMARY KEY (k, c))
INSERT INTO t (k, c, v, json, "Mixed", "a""b", key, count, ttl) VALUES (1, 1, 2, 3, 'it''s', 4, 5, 6, 7);;;
insert into T (K, C, "Mixed") values (1, 2, $$a 'b' $ c$$)
SELECT * FROM t
SELECT /* a */ v /* b */ FROM t
SELECT json FROM t
SELECT json json FROM t
SELECT JSON * FROM t
SELECT json, key, count, ttl, ttl(ttl), count(count) FROM t
SELECT json AS distinct FROM t
SELECT JSON DISTINCT k FROM t
SELECT JSON "Mixed", v AS "V" , "a""b" FROM t
! SELECT distinct FROM t
! SELECT mixed FROM t
! SELECT "" FROM t
! SELECT * FROM t /* open
! SELECT * FROM t WHERE "Mixed" = 'open
! SELECT * FROM t WHERE k = 1 AND c = #
! SELECT * FROM t -- a comment with no line end
! SELECT * FROM t; SELECT * FROM t
! SELECT FROM t
! SELECT * FROM
! SELECT *, v FROM t
! SELECT * FROM nowhere
! SELECT * FROM nowhere.t
! SELECT * FROM ?
! SELECT v-1 FROM t
SELECT v - 1, v+1, -v, - -v, v - -1 FROM t
! SELECT select FROM t
! SELECT * FROM t WHERE k = v
! SELECT * FROM t WHERE k = "1"
SELECT * FROM t WHERE (k = 1) AND ((c = 1))
! SELECT * FROM t WHERE (k = 1 AND c = 1)
! SELECT * FROM t WHERE k = 1 OR k = 2
! SELECT * FROM t WHERE k = 1 AND c != 1
! SELECT * FROM t WHERE k = 1 AND c BETWEEN 1 AND 2
! SELECT * FROM t WHERE k = 1 AND c NOT IN (1)
! SELECT * FROM t WHERE k = 1 AND c IS NOT NULL
! SELECT * FROM t WHERE "Mixed" LIKE 'a%' ALLOW FILTERING
! SELECT * FROM t WHERE expr(some_index, 'a')
! SELECT * FROM t WHERE abs(k) = 1
! SELECT * FROM t ORDER BY v ANN OF [1.0] LIMIT 1
! SELECT * FROM t LIMIT 0
! SELECT * FROM t LIMIT -1
! SELECT * FROM t LIMIT 99999999999
! SELECT * FROM t LIMIT 1.0
! SELECT * FROM t LIMIT 1 + 1
! SELECT * FROM t LIMIT 1 PER PARTITION LIMIT 1
SELECT * FROM t WHERE k = 1 AND c = -(-1)
SELECT * FROM t WHERE k = 1 AND c = - -1
! SELECT * FROM t WHERE k = 1 AND c = - - 1
SELECT * FROM t WHERE k = 1 AND c = (1)
SELECT * FROM t WHERE k = 1 AND c = ((1))
SELECT * FROM t WHERE k = 1 AND c = (int) 1 + 1
SELECT * FROM t WHERE k = 1 AND c = 7 % 4 - 2 * (3 - 2)
! SELECT * FROM t WHERE k = 1 AND c = count(*)
! SELECT * FROM t WHERE k = 1 AND c = max(1)
! SELECT * FROM t WHERE k = 1 AND c = ttl(v)
! SELECT * FROM t WHERE k = ?
SELECT * FROM t WHERE k = :k AND c = :"Other" <- 1 | 1
! SELECT cast(v AS list<int>) FROM t
! SELECT cast(v AS nothing) FROM t
! SELECT writetime(v + 1) FROM t
! SELECT nothing(v) FROM t
! SELECT elsewhere.now() FROM t
SELECT system.abs(v), "abs"(v), ABS(v) FROM t
! SELECT sum(*) FROM t
! INSERT INTO t (k, c) VALUES (1)
! INSERT INTO t (k, c, c) VALUES (1, 1, 1)
! INSERT INTO t () VALUES ()
! INSERT INTO t VALUES (1, 1)
! INSERT INTO t (k, c) VALUES (1, 1) USING TTL 1 IF NOT EXISTS
! UPDATE t SET v = 1
! UPDATE t SET v = v WHERE k = 1 AND c = 1
! UPDATE t SET v = v 1 WHERE k = 1 AND c = 1
! UPDATE t SET v = key + 1 WHERE k = 1 AND c = 1
! UPDATE t SET v = 1, v = 2 WHERE k = 1 AND c = 1
! UPDATE t SET v = 1 WHERE k = 1 AND c = 1 USING TTL 1
! DELETE FROM t
! DELETE * FROM t WHERE k = 1
! DELETE FROM t USING TTL 1 WHERE k = 1
! BEGIN BATCH SELECT * FROM t; APPLY BATCH
! USE nowhere
! ;
SELECT key, bootstrapped FROM system.local WHERE key = 'local'
SELECT count(*) FROM system.local WHERE key IN ('local', 'other')
SELECT JSON key, collection_count(tokens) - collection_count(tokens) AS none FROM system.local
! SELECT * FROM system.nothing
