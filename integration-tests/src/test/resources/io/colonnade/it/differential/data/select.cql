CREATE TABLE t (k int, j text, a int, b int, c int, s int static, v int, PRIMARY KEY ((k, j), a, b, c)) WITH CLUSTERING ORDER BY (a ASC, b DESC, c ASC)
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 1, 1, 1, 3); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 1, 1, 2, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 1, 2, 1, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 1, 3, 2, 2); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 2, 1, 1, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 2, 1, 2, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 2, 2, 1, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 2, 3, 2, 1); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 3, 1, 1, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 3, 1, 2, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'x', 3, 2, 1, null); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 1, 1, 1, 3); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 1, 1, 2, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 1, 2, 1, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 1, 3, 2, 2); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 2, 1, 1, null); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 2, 1, 2, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 2, 2, 1, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 2, 3, 2, 1); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 3, 1, 1, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 3, 1, 2, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (1, 'y', 3, 2, 1, null); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 1, 1, 1, null); INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 1, 1, 2, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 1, 2, 1, 1); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 2, 1, 1, 1); INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 2, 1, 2, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 2, 2, 1, 3); APPLY BATCH
BEGIN BATCH INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 3, 1, 1, 2); INSERT INTO t (k, j, a, b, c, v) VALUES (2, 'x', 3, 1, 2, 3); APPLY BATCH
UPDATE t SET s = 1 WHERE k = 1 AND j IN ('x', 'z')
INSERT INTO t (k, j, s) VALUES (3, '', 3)
SELECT * FROM t
SELECT * FROM t LIMIT 5
SELECT * FROM t PER PARTITION LIMIT 2
SELECT * FROM t PER PARTITION LIMIT ? LIMIT ? <- 3 | 8
SELECT * FROM t PER PARTITION LIMIT ? LIMIT ? <- unset | unset
! SELECT * FROM t LIMIT ? <- null
! SELECT * FROM t PER PARTITION LIMIT 0
SELECT v FROM t WHERE k = 3 AND j = ''
SELECT v, v, s, k FROM t WHERE k = 1 AND j = 'z'
SELECT * FROM t WHERE k = 1 AND j = 'z' AND a > 0
SELECT * FROM t WHERE k = 1 AND j = 'x' AND a = 9
SELECT s FROM t WHERE k = 1 AND j = 'x'
! SELECT s FROM t WHERE k = 1 AND j = 'x' AND a = 1
! SELECT s, count(*) FROM t WHERE k = 1 AND j = 'x' AND a = 1
SELECT * FROM t WHERE k IN (2, 1, 2, 3) AND j IN ('z', 'x', '') PER PARTITION LIMIT 2
SELECT * FROM t WHERE k IN ? AND j IN :names AND a IN ? LIMIT 9 <- [2, 1] | ['x'] | [3, 1]
SELECT * FROM t WHERE k IN () AND j = 'x'
SELECT * FROM t WHERE k = 1 AND j = 'x' AND a IN ()
SELECT count(*) FROM t WHERE k IN () AND j = 'x'
! SELECT * FROM t WHERE k IN (1, null) AND j = 'x'
! SELECT * FROM t WHERE k IN ? AND j = 'x' <- null
SELECT * FROM t WHERE k IN (?, ?) AND j = ? <- 1 | 2 | 'x'
SELECT * FROM t WHERE k IN (?) AND j = ? AND a = ? <- 1 | 'x' | 1
! SELECT * FROM t WHERE k = 1 AND j = null
! SELECT * FROM t WHERE k = 1 AND j = ? <- unset
! SELECT * FROM t WHERE k = 1
SELECT * FROM t WHERE k = 1 ALLOW FILTERING
SELECT * FROM t WHERE k > 1 AND j IN ('x', '') ALLOW FILTERING
! SELECT * FROM t WHERE k = 1 AND k = 1 AND j = 'x'
! SELECT * FROM t WHERE nothing = 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 2
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND a <= 2
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 2 AND a < 2
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a >= 2 AND a <= 2
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND a > 2
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND a > 0
refused: SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > null
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = null
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a IN (1, null)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > ? <- unset
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b > 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b <= 2 AND b > 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a IN (3, 1) AND b >= 2
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a IN (3, 1) AND b IN (1, 2) AND c IN (2, 1)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c < 2
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND b = 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND b = 1 ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND b = 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND b = 1 AND c > 1 ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND b = 1 AND a > 1
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND c = 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND c IN (1, 5) ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) >= (1, 2) AND (a, b) < (3, 2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b, c) > (1, 1, 1) AND (a, b, c) <= (2, 2, 1)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b, c) < (2, 1, 2) AND (a) >= (2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 2) AND a < 3
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND (a, b) <= (2, 2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 2 AND (b, c) > (1, 1)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a IN (1, 2) AND (b, c) <= (2, 1) ORDER BY a DESC
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) = (1, 1) AND c > 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a) = (1) AND (b, c) IN ((1, 2), (3, 2))
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN ((2, 1), (1, 3), (1, 1)) AND (c) >= (2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN ()
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN ((1, 1))
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN ? <- [(1, 1), (2, 2)]
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN (?, ?) <- (1, 1) | (2, 2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) IN ((?, 1), (2, ?)) <- 1 | 2
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > ? <- (2, 2)
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) = :pair <- (2, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > ? <- (2, null)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, null)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 2, 3)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > 1
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) != (1, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b, a) > (1, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, c) > (1, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, a) > (1, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, v) > (1, 2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b, c) > (1, 1)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b, c) > (1, 1) ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b, c) = (1, 1) ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b, c) IN ((1, 1), (2, 1)) ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (b) IN ((1), (2)) ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 1) AND b < 3
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 1) AND b < 3 ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 1) AND c = 1 ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 1) AND (b, c) < (3, 3)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 1) AND (a) > (2)
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) = (1, 1) AND a = 1
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v = 1
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v = 1 ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v > 1 AND v <= 3 AND s = 1 LIMIT 3 ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v IN (1, 2) ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v IN () ALLOW FILTERING
refused: SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v IN (1, null) ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v = null ALLOW FILTERING
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND v = 1 AND v = 2 ALLOW FILTERING
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY a DESC
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY a DESC, b ASC LIMIT 4
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY a, b DESC, c
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 ORDER BY b
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 ORDER BY c DESC
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND (a, b) = (1, 1) ORDER BY c DESC
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a IN (1, 2) ORDER BY b
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY a, b
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY b DESC, a
SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY a, a DESC
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY v
! SELECT a, b, c FROM t WHERE k = 1 AND j = 'x' AND a > 0 ORDER BY nothing
SELECT * FROM t WHERE k = 1 AND j = 'x' ORDER BY a DESC
SELECT * FROM t WHERE k = 1 AND j = 'z' ORDER BY a DESC
! SELECT * FROM t ORDER BY a
SELECT k, j, v FROM t WHERE k IN (1, 2) AND j IN ('x', 'y') ORDER BY a DESC LIMIT 7
SELECT JSON k, b FROM t WHERE k IN (1, 2) AND j = 'x' AND a = 1 ORDER BY b PER PARTITION LIMIT 2
SELECT k, a, count(*) FROM t WHERE k IN (1, 2) AND j = 'x' GROUP BY k, j, a ORDER BY a DESC
SELECT * FROM t WHERE k IN () AND j = 'x' ORDER BY a
! SELECT * FROM t WHERE a = 1
SELECT * FROM t WHERE a = 1 AND b < 3 ALLOW FILTERING
SELECT * FROM t WHERE s = 1 ALLOW FILTERING
SELECT * FROM t WHERE s > 0 AND v = 2 PER PARTITION LIMIT 1 ALLOW FILTERING
SELECT * FROM t WHERE v = 2 PER PARTITION LIMIT 2 LIMIT 5 ALLOW FILTERING
SELECT DISTINCT k, j FROM t
SELECT DISTINCT j, k, s, token(k, j), writetime(s) FROM t LIMIT 4
SELECT DISTINCT s FROM t WHERE k IN (1, 2) AND j IN ('x', 'z')
SELECT DISTINCT k, j FROM t WHERE s = 1 ALLOW FILTERING
SELECT DISTINCT k, j FROM t WHERE k = 1 ALLOW FILTERING
SELECT DISTINCT count(k), count(j), sum(s) FROM t
SELECT DISTINCT k, j, count(*) FROM t GROUP BY k, j LIMIT 1
! SELECT DISTINCT k FROM t
! SELECT DISTINCT k, j, a FROM t
! SELECT DISTINCT * FROM t
! SELECT DISTINCT k, j FROM t WHERE a = 1 ALLOW FILTERING
! SELECT DISTINCT k, j FROM t WHERE v = 1 ALLOW FILTERING
! SELECT DISTINCT k, j FROM t PER PARTITION LIMIT 1
! SELECT DISTINCT k, j FROM t GROUP BY k, j, a
SELECT DISTINCT k, j FROM t WHERE token(k, j) > token(1, 'x')
SELECT DISTINCT k, j FROM t WHERE token(k, j) >= token(1, 'x') AND token(k, j) < 9000000000000000000
SELECT DISTINCT k, j FROM t WHERE token(k, j) <= ? AND token(k, j) > ? <- 0 | -9223372036854775808
SELECT DISTINCT k, j FROM t WHERE token(k, j) > 0 AND token(k, j) <= -9223372036854775808
SELECT DISTINCT k, j FROM t WHERE token(k, j) < -9223372036854775808
SELECT DISTINCT k, j FROM t WHERE token(k, j) = -9223372036854775808
SELECT DISTINCT k, j FROM t WHERE token(k, j) > 9223372036854775807
SELECT DISTINCT k, j FROM t WHERE token(k, j) > 1000 AND token(k, j) < -1000
SELECT DISTINCT k, j FROM t WHERE token(k, j) = token(?, ?) <- 2 | 'x'
SELECT DISTINCT k, j FROM t WHERE token(k, j) > 0 AND k IN (1, 2) AND j IN ('x', 'y')
! SELECT DISTINCT k, j FROM t WHERE token(k, j) > 0 AND k = 1
SELECT DISTINCT k, j FROM t WHERE token(k, j) > 0 AND k = 1 ALLOW FILTERING
! SELECT * FROM t WHERE token(k, j) > 0 AND a = 1
! SELECT * FROM t WHERE token(k) > 0
! SELECT * FROM t WHERE token(j, k) > 0
! SELECT * FROM t WHERE token(k, j) > 0 AND token(k, j) > 1
! SELECT * FROM t WHERE token(k, j) = 0 AND token(k, j) < 1
! SELECT * FROM t WHERE token(k, j) != 0
! SELECT * FROM t WHERE token(k, j) IN (0)
! SELECT * FROM t WHERE token(k, j) > null
! SELECT * FROM t WHERE token(k, j) > 'a'
SELECT count(*), count(v), count(s), max(v), a FROM t
SELECT count(*) FROM t LIMIT 1
SELECT count(*), sum(v) FROM t WHERE v > 1 ALLOW FILTERING
! SELECT count(*) FROM t PER PARTITION LIMIT 1
SELECT k, j, a, s, count(*), sum(v) FROM t GROUP BY k, j
SELECT k, j, a, b, count(*), max(v) FROM t GROUP BY k, j, a
SELECT k, j, a, b, count(*) FROM t GROUP BY k, j, a, b PER PARTITION LIMIT 2 LIMIT 7
SELECT * FROM t GROUP BY k, j, a LIMIT 4
SELECT JSON a, count(*) FROM t WHERE k = 1 AND j = 'x' GROUP BY a ORDER BY a DESC
SELECT b, count(*) FROM t WHERE k = 1 AND j = 'x' AND a = 1 GROUP BY b
SELECT a, count(*) FROM t WHERE k IN (1, 2) AND j = 'x' AND v > 1 GROUP BY k, a PER PARTITION LIMIT 2 ALLOW FILTERING
SELECT count(*) FROM t WHERE k = 9 AND j = 'x' GROUP BY a
! SELECT k, j, count(*) FROM t WHERE j = 'x' GROUP BY k ALLOW FILTERING
! SELECT count(*) FROM t GROUP BY k
! SELECT count(*) FROM t GROUP BY j, k
! SELECT count(*) FROM t GROUP BY k, j, b
! SELECT count(*) FROM t GROUP BY k, j, a, a
! SELECT count(*) FROM t GROUP BY k, j, v
! SELECT count(*) FROM t WHERE k = 1 AND j = 'x' AND a IN (1, 2) GROUP BY b
! SELECT a AS x FROM t WHERE k = 1 AND j = 'x' GROUP BY x
! SELECT a AS x FROM t WHERE k = 1 AND j = 'x' ORDER BY x
DELETE FROM t WHERE k = 1 AND j = 'x' AND (a, b) > (1, 2) AND (a, b) <= (2, 1)
DELETE FROM t WHERE k = 1 AND j = 'y' AND a IN (1, 3) AND b < 2
DELETE FROM t WHERE k IN (2, 5) AND j = 'x' AND a = 2
DELETE FROM t WHERE k = 2 AND j = 'x' AND (a, b, c) IN ((1, 1, 1), (3, 1, 2))
DELETE FROM t WHERE k = 1 AND j = 'y' AND a > 5 AND a < 1
DELETE FROM t WHERE k = 1 AND j = 'y' AND a IN ()
DELETE v, s FROM t WHERE k = 1 AND j = 'x' AND a = 3 AND b = 1 AND c IN (1, 2)
DELETE s FROM t WHERE k = 3 AND j = ''
SELECT * FROM t
! DELETE FROM t WHERE k = 1
! DELETE FROM t WHERE k > 1 AND j = 'x'
! DELETE FROM t WHERE token(k, j) > 0
! DELETE FROM t WHERE k = 1 AND j = 'x' AND b = 1
! DELETE FROM t WHERE k = 1 AND j = 'x' AND a > 1 AND b = 1
! DELETE FROM t WHERE k = 1 AND j = 'x' AND v = 1
! DELETE v FROM t WHERE k = 1 AND j = 'x'
! DELETE v FROM t WHERE k = 1 AND j = 'x' AND a = 1
! DELETE s FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c = 1
! DELETE a FROM t WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c = 1
! UPDATE t SET v = 1 WHERE k = 1 AND j = 'x' AND a = 1
! UPDATE t SET v = 1 WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c > 1
! UPDATE t SET a = 1 WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c = 1
! UPDATE t SET s = 1 WHERE k = 1 AND j = 'x' AND a = 1 AND b = 1 AND c = 1
! UPDATE t SET s = 1, v = 1 WHERE k = 1 AND j = 'x'
UPDATE t SET v = 9, s = 9 WHERE k = 7 AND j = 'x' AND (a, b) IN ((1, 1), (2, 2)) AND c = 1
UPDATE t SET v = 9, s = 9 WHERE k = 8 AND j = 'x' AND a = 1 AND b = 1 AND c IN ()
! INSERT INTO t (k, j) VALUES (9, 'x')
! INSERT INTO t (k, j, a, s) VALUES (9, 'x', 1, 1)
! INSERT INTO t (k, j, v) VALUES (9, 'x', 1)
INSERT INTO t (k, j, a, b, c, s) VALUES (9, 'x', 1, 1, 1, 1)
! INSERT INTO t (k, j, a, b, c) VALUES (9, 'x', 1, 1, null)
! INSERT INTO t JSON '{"k": 9, "j": "y", "s": 1}'
SELECT * FROM t WHERE k IN (7, 8, 9) AND j IN ('x', 'y')
SELECT * FROM t WHERE k IN (1, 1) AND j = 'x' ORDER BY a
SELECT * FROM t WHERE k IN (1, 2) AND j = 'x' AND a IN () ORDER BY a
SELECT a FROM t WHERE k IN (1, 2) AND j = 'x' AND a > 2 AND a < 1 ORDER BY a
SELECT * FROM t WHERE k IN (1, 2) AND j = 'x' AND a = 1 AND b = 1 AND c IN () ORDER BY a
SELECT a FROM t WHERE k IN (1, 2) AND j = 'x' AND a = 1 AND b = 1 AND c IN () ORDER BY a
SELECT count(*) FROM t WHERE k IN () AND j = 'x' ORDER BY a
SELECT * FROM t WHERE k IN (1, 2) AND j = 'x' ORDER BY a LIMIT 1
