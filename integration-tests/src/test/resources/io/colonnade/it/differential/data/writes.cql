CREATE TABLE t (k text PRIMARY KEY, v int, w int) WITH default_time_to_live = 500
INSERT INTO t (k, v) VALUES ('default', 1)
INSERT INTO t (k, v) VALUES ('none', 1) USING TTL 0
INSERT INTO t (k, v) VALUES ('null', 1) USING TTL ? AND TIMESTAMP ? <- null | unset
INSERT INTO t (k, v, w) VALUES ('unset', 1, ?) USING TIMESTAMP :at AND TTL ? <- unset | 77 | unset
UPDATE t USING TTL 1 AND TTL 630720000 AND TIMESTAMP -3 SET w = 2 WHERE k = 'twice'
INSERT INTO t (k, v) VALUES ('tie', 1) USING TIMESTAMP 5
INSERT INTO t (k, v, w) VALUES ('tie', 2, 1) USING TIMESTAMP 5
DELETE w FROM t USING TIMESTAMP ? WHERE k = ? <- 5 | 'tie'
DELETE FROM t USING TIMESTAMP 4 WHERE k = 'tie'
SELECT k, v, w, ttl(v), ttl(w), writetime(v), writetime(w) FROM t
! INSERT INTO t (k) VALUES ('')
! SELECT * FROM t WHERE k = ''
! SELECT * FROM t WHERE k IN ('tie', '')
! INSERT INTO t (k) VALUES ('a') USING TTL -1
! INSERT INTO t (k) VALUES ('a') USING TTL 630720001
! INSERT INTO t (k) VALUES ('a') USING TTL null
! INSERT INTO t (k) VALUES ('a') USING TIMESTAMP ? <- null
! INSERT INTO t (k) VALUES ('a') USING TIMESTAMP -9223372036854775808
! INSERT INTO t (k) VALUES ('a') USING TIMESTAMP 9223372036854775808
BEGIN BATCH APPLY BATCH
BEGIN BATCH USING TIMESTAMP 10 INSERT INTO t (k, v) VALUES ('b1', 1) UPDATE t USING TTL 9 SET v = 2 WHERE k = 'b2' APPLY BATCH
BEGIN UNLOGGED BATCH USING TIMESTAMP ? INSERT INTO t (k, v) VALUES (?, ?); INSERT INTO t JSON ?; INSERT INTO t JSON ?; APPLY BATCH <- 11 | 'b3' | 3 | '{"k": "b4", "v": 4}' | '{"k": "b5", "w": 5}'
BEGIN BATCH INSERT INTO t (k, v) VALUES ('b6', 1) USING TIMESTAMP 3; DELETE FROM t USING TIMESTAMP 2 WHERE k = 'b6'; INSERT INTO t (k, v) VALUES ('b7', 1); DELETE FROM t WHERE k = 'b7'; APPLY BATCH
! BEGIN BATCH INSERT INTO t (k, v) VALUES ('b8', 1); INSERT INTO t (k, v) VALUES (null, 1); APPLY BATCH
SELECT k, v, w, ttl(v), writetime(v) FROM t WHERE k > 'b' AND k < 'c' ALLOW FILTERING
! BEGIN BATCH USING TTL 1 INSERT INTO t (k) VALUES ('a') APPLY BATCH
! BEGIN BATCH USING TIMESTAMP 1 INSERT INTO t (k) VALUES ('a') USING TIMESTAMP 2 APPLY BATCH
! BEGIN COUNTER BATCH INSERT INTO t (k) VALUES ('a') APPLY BATCH
CREATE TABLE n (k int, c int, a counter, b counter, s counter static, PRIMARY KEY (k, c))
UPDATE n SET a = a + 5, b = b - 2, s = s + 1 WHERE k = 1 AND c = 1
UPDATE n SET a = a -1, b += 10, s -= -1 WHERE k = 1 AND c IN (1, 2)
UPDATE n SET a = a + 1, a = a + 2 WHERE k IN (1, 2) AND c = 3
UPDATE n SET a = a + ?, b = b - ? WHERE k = ? AND c = 1 <- unset | 4 | 2
UPDATE n SET a = a + 0 WHERE k = 3 AND c = 1
UPDATE n SET s = s + 9223372036854775807 WHERE k = 4
UPDATE n SET s = s + 1 WHERE k = 4
BEGIN COUNTER BATCH UPDATE n SET a = a + 1 WHERE k = 5 AND c = 1; UPDATE n SET a = a + 1 WHERE k = 5 AND c = 1; UPDATE n SET a = a + 1 WHERE k = 6 AND c = 1; APPLY BATCH
BEGIN UNLOGGED BATCH UPDATE n SET b = b + 1 WHERE k = 5 AND c = 1; APPLY BATCH
SELECT * FROM n
SELECT sum(a), avg(a), max(b), min(b), count(a) FROM n
SELECT a + 1, a * b, -a, abs(b), cast(a AS int), cast(a AS bigint), cast(a AS text), toJson(a) AS j, counterAsBlob(a), ttl(a) FROM n WHERE k = 1
SELECT k, c FROM n WHERE a > 2 AND b IN (8, 10) ALLOW FILTERING
DELETE a FROM n WHERE k = 1 AND c = 1
DELETE FROM n WHERE k = 1 AND c > 2
DELETE FROM n WHERE k = 2
SELECT JSON * FROM n WHERE k IN (1, 2)
! INSERT INTO n (k, c, a) VALUES (1, 1, 1)
! UPDATE n SET a = 1 WHERE k = 1 AND c = 1
! UPDATE n SET a = b + 1 WHERE k = 1 AND c = 1
! UPDATE n SET a = 1 + a WHERE k = 1 AND c = 1
! UPDATE n SET a = a + 1.5 WHERE k = 1 AND c = 1
! UPDATE n SET a = a + null WHERE k = 1 AND c = 1
! UPDATE n SET a = a + ? WHERE k = 1 AND c = 1 <- null
! UPDATE n SET a = a - -9223372036854775808 WHERE k = 1 AND c = 1
! UPDATE n SET a = a * 2 WHERE k = 1 AND c = 1
! UPDATE n USING TTL 1 SET a = a + 1 WHERE k = 1 AND c = 1
! UPDATE n USING TIMESTAMP 1 SET a = a + 1 WHERE k = 1 AND c = 1
! UPDATE n SET a = a + 1 WHERE k = 1 AND c = 1 IF EXISTS
! UPDATE n SET a = a + 1 WHERE k = 1 AND c = 1 IF a = 1
! BEGIN BATCH UPDATE n SET a = a + 1 WHERE k = 1 AND c = 1 APPLY BATCH
! BEGIN UNLOGGED BATCH UPDATE n SET a = a + 1 WHERE k = 1 AND c = 1; INSERT INTO t (k) VALUES ('a') APPLY BATCH
! BEGIN COUNTER BATCH USING TIMESTAMP 1 UPDATE n SET a = a + 1 WHERE k = 1 AND c = 1 APPLY BATCH
! UPDATE n SET a -= 5 5 WHERE k = 1 AND c = 1
! UPDATE n SET a = a + 5 5 WHERE k = 1 AND c = 1
BEGIN BATCH UPDATE t SET v = 1 WHERE k IN (?, ?); UPDATE t SET v = 1 WHERE k = ?; APPLY BATCH <- 'a' | 'b' | 'c'
BEGIN BATCH UPDATE t SET v = 1 WHERE k IN ?; UPDATE t SET v = 1 WHERE k = ?; APPLY BATCH <- ['a', 'b'] | 'c'
! SELECT (frozen<int>) 1 FROM t
